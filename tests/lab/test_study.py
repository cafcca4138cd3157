import math

import numpy as np
import pytest

from cutcard import Action, CutcardError, Player, Rules, Table, play_rounds, study
from cutcard.lab.defaults import STUDY_RULES
from cutcard.lab.study.lineup import lineup
from cutcard.lab.study.shuffles import shuffled


def plain_shuffles(state, count, decks):
    for _ in range(count):
        cards = [min(place % 13 + 1, 10) for place in range(52 * decks)]
        for place in range(len(cards) - 1, 0, -1):
            state = (state + 0x9E3779B97F4A7C15) % 2**64
            word = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
            word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
            other = (word ^ word >> 31) % (place + 1)
            cards[place], cards[other] = cards[other], cards[place]
        yield cards


def coin_toss(turn):
    return Action.HIT if np.random.random() < 0.5 else Action.STAND


@pytest.mark.parametrize(("seed", "decks"), [(245, 1), (0, 2), (2**63 - 1, 8)])
def test_any_run_of_shuffles_is_that_of_the_one_stream(seed, decks):
    assert shuffled(seed, 3, 4, decks).tolist() == list(plain_shuffles(seed, 7, decks))[3:]


def test_figures_and_paired_errors_follow_from_the_rounds():
    rules, size = Rules(decks=1), 600
    players = {
        "chart": Player(),
        "counter": Player(count="hi-lo", insurance=0),
    }
    result = study([], own=players, rules=rules, shuffles=size, rounds_per_shoe=3)
    game = {"table": Table(rounds_per_shoe=3), "rounds": 3 * size, "shoes": shuffled(245, 0, size)}
    chart, counter = (
        np.reshape([each.win for each in play_rounds(rules, player=player, **game)], (size, 3))
        for player in players.values()
    )

    def mean_and_error(by_shuffle):
        return pytest.approx((by_shuffle.mean(), by_shuffle.std(ddof=1) / math.sqrt(size)))

    score, last = result.players["chart"], result.by_hand("chart")[2]
    gap = result.difference("chart", "counter")
    assert (score.ev, score.ev_error) == mean_and_error(chart.mean(axis=1))
    assert (last.loss_rate, last.loss_rate_error) == mean_and_error(chart[:, 2] < 0)
    assert (gap.ev, gap.ev_error) == mean_and_error((chart - counter).mean(axis=1))
    assert 0 < gap.ev_error < score.ev_error


def test_random_trials_depend_on_neither_the_workers_nor_the_other_players():
    own = {"coin": Player(play=coin_toss)}
    alone = study([], own=own, shuffles=2200, workers=1)
    among = study(["naive_50"], own=own, shuffles=2200, workers=3)
    assert alone.players["coin"] == among.players["coin"]
    assert alone.players != study([], own=own, shuffles=2200, seed=1).players


def test_ctrl_c_keeps_the_shuffles_that_every_player_finished():
    def interrupt(share):
        if share:
            raise KeyboardInterrupt

    players = ["naive_50", "mimic_dealer"]
    stopped = study(players, shuffles=10**9, progress=interrupt)
    assert stopped.interrupted
    assert stopped.players == study(players, shuffles=stopped.shuffles).players


def test_a_shuffle_that_runs_out_is_an_error(monkeypatch):
    monkeypatch.setattr("cutcard.lab.study.running.HANDS_A_DECK", 20)
    with pytest.raises(CutcardError, match="Play fewer hands"):
        study(["naive_50"], shuffles=10, rounds_per_shoe=20)


def test_the_literal_rule_replaces_naive():
    entries = lineup(["naive", "naive_50"], {}, STUDY_RULES, 1, literal_naive=True, future=False)
    assert list(entries) == [f"naive_literal_{threshold}" for threshold in range(0, 101, 10)]


def test_a_players_full_version_plays_at_the_table_with_more_moves():
    wanted = ["combinatorial", "combinatorial_full", "naive_50"]
    entries = lineup(wanted, {}, STUDY_RULES, 1, literal_naive=False, future=True)
    assert {name: (entry.title, entry.rules) for name, entry in entries.items()} == {
        "combinatorial": ("Combinatorial", STUDY_RULES),
        "naive_50": ("Naive 50%", STUDY_RULES),
        "combinatorial+ds": ("Combinatorial full", Rules(decks=1)),
    }


def test_doubles_and_splits_gain():
    result = study([], own={"chart": Player()}, future=True)
    gain = result.difference("chart+ds", "chart")
    assert result.shuffles == 20_000
    assert gain.ev > 4 * gain.ev_error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": "optimal"}, "players must be like"),
        ({"players": []}, "number of players"),
        ({"own": {"naive_50": Player()}}, "another name"),
        ({"own": {"mine": coin_toss}}, "A player must be like"),
        ({"own": {"mine": Player(bets=2)}}, "one unit"),
        ({"rules": "1D"}, "rules must be like"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(CutcardError, match=message):
        study(**arguments)
