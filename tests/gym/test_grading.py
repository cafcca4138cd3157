"""Exact grades, against brute force over `Round`, the chart engine and the environment itself."""

import random
import runpy
from collections import defaultdict
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from support.brute_force import every_round

from cutcard import Action, CutcardError, Hand, Rules, Shoe, Table, analyze
from cutcard.gym import BlackjackEnv, Stage, grade
from cutcard.gym.observations import SIZES, action_mask, action_of, legal_number, observe


def arbitrary(seed, resplits=None):
    """A fixed but random answer to each observation. It is keen to split, and sometimes illegal."""

    def policy(seen, mask):
        if seen[3] and (seen[4] == Stage.FIRST or resplits):
            return 3
        choices = [n for n in mask.nonzero()[0] if n != 3 or resplits is None]
        return random.Random(f"{seed} {seen}").choice([*choices, *choices, 5])

    return policy


def brute_value(policy, rules, shoe):
    answers = {}

    def player(game):
        seen = observe(game.hand, game.upcard, game.legal, len(game.seat.hands) > 1)
        if (seen, game.legal) not in answers:
            mask = action_mask(game.legal, 6)
            answers[seen, game.legal] = action_of(
                legal_number(policy(seen, mask), mask), game.legal
            )
        return answers[seen, game.legal]

    return sum(chance * game.payoff for chance, game in every_round(rules, shoe, player))


def mimic(seen):
    return int(seen[0] < 17)


@pytest.mark.parametrize(
    ("rules", "shoe", "resplits"),
    [
        (Rules(split_hands=3), "8:6 T:9", True),
        (Rules(split_hands=4), "8:7 T:11", False),
        (Rules(split_hands=3, das=False), "5:5 T:11", None),
        (Rules(split_hands=2, surrender="early"), "A:2 7:3 T:8", None),
        (Rules(split_hands=2, surrender="early-ten", h17=True), "A:2 6:2 T:9", None),
        (Rules(split_hands=1, surrender="early", peek=False), "A:2 4:2 6:2 T:6", None),
        (Rules(split_hands=2, surrender="late", peek=False), "A:2 9:2 T:8", None),
        (Rules(split_hands=3, resplit_aces=True, surrender="late"), "A:4 T:12", True),
        (Rules(split_hands=3, resplit_aces=True, hit_split_aces=True), "A:4 T:12", False),
        (Rules(split_hands=2, hit_split_aces=True), "A:3 5:2 T:9", None),
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", [1, 2])
def test_any_policy_matches_brute_force(rules, shoe, resplits, seed):
    policy, shoe = arbitrary(seed, resplits), Shoe.parse(shoe)
    exact = grade(policy, BlackjackEnv(rules), shoe=shoe).ev
    assert exact == pytest.approx(brute_value(policy, rules, shoe), abs=1e-12)


def test_a_chart_gets_the_value_that_analyze_gives_it():
    rules = Rules(decks=2, surrender="late", hit_split_aces=True)
    game, table = analyze(rules), {}
    hands = [(a, b, *c) for a in range(1, 11) for b in range(1, 11) for c in [(), (1,), (2,)]]
    for hand in map(Hand, hands):
        for upcard, seat_hands in np.ndindex(10, 4):
            legal = rules.legal_actions(hand, upcard + 1, seat_hands + 1)
            if len(legal) > 1:
                action = game.chart.action(rules, hand, upcard + 1, seat_hands + 1)
                table[observe(hand, upcard + 1, legal, seat_hands > 0)] = list(Action).index(action)
    marks = grade(table, BlackjackEnv(rules))
    assert marks.ev == pytest.approx(game.chart_ev, abs=1e-12)
    assert marks.regret == pytest.approx(game.ev - game.chart_ev, abs=1e-12)


@pytest.mark.parametrize("episodes", [12_000, pytest.param(1_000_000, marks=pytest.mark.slow)])
def test_the_mean_reward_is_the_grade(episodes):
    env = BlackjackEnv(Rules(decks=1, surrender="early"), Table(rounds_per_shoe=1))
    table = np.random.default_rng(1).integers(6, size=SIZES)
    table[..., 1, :] = 3
    env.reset(seed=1)
    rewards = []
    for _ in range(episodes):
        seen, done = env.reset()[0], False
        while not done:
            seen, reward, done, _, _ = env.step(table[seen])
        rewards.append(reward)
    assert abs(np.mean(rewards) - grade(table, env).ev) < 4 * np.std(rewards) / episodes**0.5


def test_every_form_of_a_policy_gets_the_same_grade():
    env = gym.make("cutcard/Blackjack-v0", rules=Rules(split_hands=1))
    q = np.zeros((*SIZES, 6))
    q[:17, ..., 1] = 1
    q[..., 4] = 9  # never legal here
    sparse = defaultdict(lambda: np.zeros(6), {s: q[s] for s in np.ndindex(SIZES) if s[0] < 17})
    size = len(sparse)
    forms = [q, sparse, q.__getitem__, lambda seen, legal: mimic(seen) * legal[1]]
    forms.append(lambda seen, *, mask: mimic(seen) * mask[1])
    assert {grade(form, env).ev for form in forms} == {grade(mimic, env).ev}
    assert len(sparse) == size


def test_mending_a_mistake_gains_its_cost():
    env = BlackjackEnv(Rules(split_hands=1))
    marks = grade(mimic, env)
    worst = marks.mistakes()[0]
    best = list(Action).index(worst.best)
    mended = grade(lambda seen: best if seen == worst.observation else mimic(seen), env)
    assert mended.ev - marks.ev == pytest.approx(worst.cost)
    assert worst.cost > 1e-3


def test_the_bet_scales_the_value_and_the_least_is_best():
    rules = Rules(split_hands=1)
    flat = grade(mimic, BlackjackEnv(rules))
    marks = grade(mimic, BlackjackEnv(rules, bets=[2, 5]))
    assert (marks.ev, marks.optimal_ev) == pytest.approx((5 * flat.ev, 2 * flat.optimal_ev))


@pytest.mark.parametrize(
    ("policy", "env", "message"),
    [
        (mimic, BlackjackEnv(counts=True), "unseen counts"),
        (mimic, gym.wrappers.FlattenObservation(BlackjackEnv()), "wrapper"),
        (mimic, gym.make("Blackjack-v1"), "env must be"),
        (lambda _, r=random.Random(1): r.randrange(2), BlackjackEnv(), "deterministic"),  # noqa: B008
        (lambda _: 6, BlackjackEnv(), "0 to 5"),
        (lambda _: [np.nan] * 6, BlackjackEnv(), "a number for each"),
        ({(16, 10, 0): [0, 1]}, BlackjackEnv(), "keys must be"),
        (np.zeros((32, 11, 2, 2)), BlackjackEnv(), "shape"),
        (lambda: 0, BlackjackEnv(), "A policy takes"),
        ("basic", BlackjackEnv(), "function or a Q-table"),
    ],
)
def test_what_cannot_be_valued_is_refused(policy, env, message):
    with pytest.raises(CutcardError, match=message):
        grade(policy, env)


def test_the_example_learns():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "tabular_agent.py"))
    env = BlackjackEnv()
    *_, (_, q) = example["train"](env, 10_000)
    assert grade(q, env).regret < grade({}, env).regret
