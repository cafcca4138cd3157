"""Steps a second of cutcard/Blackjack-v0 and Gymnasium's Blackjack-v1, resets included.

Both are made by `gym.make`, hit below 17, and take turns on one core. Each keeps its best turn.
"""

import time

import gymnasium as gym
from measure import print_table, use_one_core

from cutcard import Table

OURS = "cutcard.gym:cutcard/Blackjack-v0"
STEPS = 10_000
TURNS = 5


def steps_per_second(env: gym.Env) -> float:
    seen, _ = env.reset(seed=1)
    start = time.process_time()
    for _ in range(STEPS):
        seen, _, done, _, _ = env.step(int(seen[0] < 17))
        if done:
            seen, _ = env.reset()
    return STEPS / (time.process_time() - start)


def main() -> None:
    use_one_core()
    envs = {
        "Blackjack-v1": gym.make("Blackjack-v1"),
        "cutcard/Blackjack-v0": gym.make(OURS),
        "shuffled every round": gym.make(OURS, table=Table(rounds_per_shoe=1)),
        "with counts and bets": gym.make(OURS, counts=True, bets=[1, 2, 4]),
    }
    turns = [[steps_per_second(env) for env in envs.values()] for _ in range(TURNS)]
    best = [max(speeds) for speeds in zip(*turns, strict=True)]
    print_table(
        ["Environment", "Steps a second", "Ratio"],
        [(name, f"{s:,.0f}", f"{s / best[0]:.2f}") for name, s in zip(envs, best, strict=True)],
    )


if __name__ == "__main__":
    main()
