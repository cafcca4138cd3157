"""The ramp search, against trying every ramp."""

from itertools import combinations_with_replacement

import numpy as np
import pytest

from cutcard import CutcardError
from cutcard.counting.plan.ramp import MAX_SIZES, best_ramp, best_score_ramp, bet_sizes

COUNTS = np.arange(-12, 13)
BELL = np.exp(-np.abs(COUNTS) / 1.8)
SHOE = (BELL / BELL.sum(), 0.005 * COUNTS - 0.004, np.full(len(COUNTS), 1.33))
LIMITS = {"min_bet": 10, "max_bet": 150, "chip": 5}


def moments(game, bets):
    frequency, mean, square = game
    win = bets @ (frequency * mean)
    return win, bets**2 @ (frequency * square) - win**2


def small_cases():
    """Games whose edges need not rise with the count, each with every ramp that it allows."""
    random = np.random.default_rng(5)
    for _ in range(300):
        counts = random.integers(1, 7)
        frequency = random.dirichlet(np.ones(counts))
        if counts > 2 and random.random() < 0.2:
            frequency[random.integers(counts)] = 0
        mean = np.linspace(-0.04, 0.05, counts) + random.normal(0, 0.03, counts)
        game = frequency, mean, random.uniform(1, 3, counts)
        low, high, sit_out = random.integers(2, 12), random.integers(12, 36), random.random() < 0.4
        sizes = [0] * sit_out + [low] + [bet for bet in range(low + 1, high + 1) if bet % 5 == 0]
        ramps = np.array(list(combinations_with_replacement(sizes, counts)), dtype=float)
        limits = {"min_bet": low, "max_bet": high, "chip": 5, "may_sit_out": sit_out}
        yield game, limits, ramps, 10 ** random.uniform(2.3, 3.8)


def place(bets, ramps):
    (found,) = np.flatnonzero((ramps == bets).all(axis=1))
    return found


def assert_best(values, found):
    assert values[found] == pytest.approx(values.max(), rel=1e-9)


def test_kelly_gives_the_best_certainty_equivalent_or_else_the_least_ruin():
    too_small = 0
    for game, limits, ramps, bankroll in small_cases():
        found = place(best_ramp(*game, **limits, bankroll=bankroll, kelly=0.5), ramps)
        win, variance = moments(game, ramps)
        worth = win - variance / bankroll
        if worth.max() <= 0 < win.max():
            too_small += 1
            assert_best(win / (variance + 1e-99), found)
        else:
            assert_best(worth, found)
    assert 20 < too_small < 200


def test_a_risk_gives_the_most_win_within_it_or_else_the_least_ruin():
    binding = 0
    for game, limits, ramps, bankroll in small_cases():
        found = place(best_ramp(*game, **limits, bankroll=bankroll, risk=0.1), ramps)
        win, variance = moments(game, ramps)
        safety = win / (variance + 1e-99)
        allowed = np.exp(-2 * safety * bankroll) <= 0.1
        if allowed.any():
            binding += not allowed[win.argmax()]
            assert_best(np.where(allowed, win, -1), found)
        else:
            assert_best(safety if win.max() > 0 else win, found)
    assert binding > 30


def test_the_best_score():
    for game, limits, ramps, _ in small_cases():
        found = place(best_score_ramp(*game, **limits), ramps)
        win, variance = moments(game, ramps)
        assert_best(win / np.sqrt(variance + 1e-99) if win.max() > 0 else win, found)


@pytest.mark.parametrize("bankroll", [1, 100, 1000, 3000])
def test_a_small_bankroll_gets_the_safest_winning_ramp(bankroll):
    bets = best_ramp(*SHOE, **LIMITS, bankroll=bankroll)
    assert moments(SHOE, bets)[0] > 0
    assert (bets == best_ramp(*SHOE, **LIMITS, bankroll=bankroll, risk=1e-9)).all()


def test_fine_chips_and_wide_limits_come_close_to_kellys_own_bets():
    limits = {"min_bet": 0.01, "max_bet": 1e9, "chip": 0.01, "may_sit_out": True}
    bets = best_ramp(*SHOE, **limits, bankroll=1e5)
    assert bets == pytest.approx(1e5 * np.maximum(SHOE[1], 0) / SHOE[2], rel=0.03)
    win, variance = moments(SHOE, best_ramp(*SHOE, **limits, bankroll=1e5, risk=0.05))
    assert 0.049 < np.exp(-2e5 * win / variance) <= 0.05


def test_bet_sizes():
    assert bet_sizes(15, 110, 25).tolist() == [15, 25, 50, 75, 100]
    assert bet_sizes(0.1, 0.3, 0.1, may_sit_out=True).tolist() == [0, 0.1, 0.2, 0.3]
    assert bet_sizes(10, 20, 100).tolist() == [10]
    assert len(bet_sizes(1e-18, 1e18, 1e-18)) <= MAX_SIZES + 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"min_bet": 200}, "above the maximum"),
        ({"chip": 0}, "chip must be more than 0"),
        ({"bankroll": np.nan}, "bankroll"),
        ({"kelly": -1}, "Kelly fraction"),
        ({"risk": 5}, "below 1"),
        ({"kelly": 1, "risk": 0.1}, "not both"),
        ({"mean": [0.1]}, "every count"),
        ({"frequency": SHOE[0] * 100}, "shares"),
        ({"square": -SHOE[2]}, "negative"),
    ],
)
def test_bad_input(change, message):
    game = dict(zip(("frequency", "mean", "square"), SHOE, strict=True))
    with pytest.raises(CutcardError, match=message):
        best_ramp(**game | LIMITS | {"bankroll": 1e4} | change)
