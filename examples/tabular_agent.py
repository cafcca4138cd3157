"""Learn blackjack by Monte Carlo control, and grade what was learnt exactly.

python examples/tabular_agent.py
"""

from collections import defaultdict

import gymnasium as gym
import numpy as np

from cutcard.gym import grade


def train(env, episodes, seed=1):
    """Yield the Q-table after each tenth of the episodes."""
    q = defaultdict(lambda: np.zeros(env.action_space.n))
    visits = defaultdict(int)
    random = np.random.default_rng(seed)
    env.reset(seed=seed)
    for episode in range(1, episodes + 1):
        (seen, info), done, choices = env.reset(), False, []
        while not done:
            legal = info["action_mask"].nonzero()[0]
            explores = random.random() > episode / episodes
            action = legal[random.integers(len(legal)) if explores else q[seen][legal].argmax()]
            choices.append((seen, action))
            seen, reward, done, _, info = env.step(action)
        for seen, action in choices:
            visits[seen, action] += 1
            # Later rounds weigh more, since they were played on better.
            q[seen][action] += (reward - q[seen][action]) * 2 / (visits[seen, action] + 1)
        if episode % (episodes // 10) == 0:
            yield episode, q


def main(episodes=500_000):
    env = gym.make("cutcard/Blackjack-v0", rules="6D S17 DAS LS")
    for episode, q in train(env, episodes):
        marks = grade(q, env)
        print(f"{episode:>9,} rounds: EV {marks.ev:+.3%}, regret {marks.regret:.3%}")
    print("The costliest decisions:", *marks.mistakes()[:5], sep="\n  ")


if __name__ == "__main__":
    main()
