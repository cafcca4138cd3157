"""Every reported figure, worked out again from the rounds themselves."""

import math
from collections import Counter

import numpy as np
import pytest
from support.simulated import counter

from cutcard import Rules, Table, bankroll_paths, play_rounds, simulate

RULES = Rules(decks=2, surrender="late", blackjack_pays=1.2)
ROUNDS = 2400  # so few that the errors are taken over single shoes
BACK_COUNTER = counter(bets={-1: 0, 0: 1, 2: 5}, spots=2)
GAME = {"table": Table(burn=1), "player": BACK_COUNTER, "seed": 1}


@pytest.fixture(scope="module")
def played():
    return play_rounds(RULES, rounds=ROUNDS, **GAME)


@pytest.fixture(scope="module")
def result():
    return simulate(RULES, rounds=ROUNDS, reduce_variance=False, **GAME)


def test_each_figure_has_its_stated_denominator(played, result):
    dealt = np.array([each.win for each in played])
    bets, wins = np.array([(2 * each.bet, each.win) for each in played if each.bet]).T
    assert 0 < result.rounds_played == len(bets) < result.rounds == ROUNDS
    assert (result.ev, result.sd) == pytest.approx((dealt.mean(), dealt.std()))
    assert (result.average_bet, result.edge) == pytest.approx(
        (bets.mean(), wins.sum() / bets.sum())
    )
    rates = [np.mean(np.sign(wins.round(9)) == sign) for sign in (1, -1, 0)]
    assert [result.win_rate, result.loss_rate, result.push_rate] == pytest.approx(rates)


def test_the_error_is_that_of_a_ratio_over_shoes(played, result):
    shoes = [each.shoe - 1 for each in played]
    surprises = np.bincount(shoes, [each.win - result.ev for each in played])
    error = math.sqrt(len(surprises)) * surprises.std(ddof=1) / ROUNDS
    assert result.ev_error == pytest.approx(error, rel=0.02)


def test_the_distribution_of_results(played, result):
    times = Counter(round(each.win / each.bet, 9) for each in played if each.bet)
    expected = {value: count / result.rounds_played for value, count in times.items()}
    assert {row.result: row.frequency for row in result.outcomes} == pytest.approx(expected)


def test_the_table_by_count(played, result):
    counts = sorted(Counter(each.count for each in played).items())
    assert [(row.count, row.rounds) for row in result.by_count] == counts
    for row in (row for row in result.by_count if row.average_bet):
        units = np.array([each.win / each.bet for each in played if each.count == row.count])
        expected = (len(units) / ROUNDS, units.mean() / 2, units.var())
        assert (row.frequency, row.edge, row.variance) == pytest.approx(expected, abs=1e-9)
    rebuilt = sum(row.frequency * 2 * row.average_bet * row.edge for row in result.by_count)
    assert rebuilt == pytest.approx(result.ev)


def test_bankroll_paths_follow_the_same_rounds(played):
    paths = bankroll_paths(RULES, paths=4, rounds=ROUNDS // 4, **GAME)
    assert not paths[:, 0].any()
    assert np.diff(paths).ravel() == pytest.approx([each.win for each in played], abs=1e-9)


def test_a_long_path_ends_at_the_simulated_win():
    (path,) = bankroll_paths(RULES, paths=1, rounds=200_000, **GAME)
    assert path[-1] == pytest.approx(200_000 * simulate(RULES, rounds=200_000, **GAME).raw_ev)


def test_one_given_shoe_has_no_adjustment_and_no_error():
    result = simulate(RULES, shoes=["A9T9 TT9T"])
    assert (result.rounds, result.reduce_variance, result.by_count) == (2, False, ())
    assert result.ev == pytest.approx((1.2 - 1) / 2)
    assert math.isnan(result.ev_error)
