"""Ways in which a simulation could give a wrong number without complaint."""

from dataclasses import dataclass
from pathlib import Path

import numba
import numpy as np
import pytest

from cutcard import CutcardError, Player, Rules, simulate


def average_bet(bets):
    return simulate(Rules(), player=Player(bets=bets), rounds=100, seed=1).average_bet


@pytest.mark.parametrize("rounds", [7, 1000, 30_001])
def test_compared_players_stop_at_the_same_round_of_the_last_shoe(answer, rounds):
    Path("same.toml").write_text("bets = 1")
    found = answer(f"compare base same.toml --rounds {rounds} --seed 1")
    assert found["differences"][0]["ev"] == 0


def test_a_strategy_sees_a_variable_that_changed_since_its_last_run():
    stake, extra = 1, np.zeros(1)

    def bets(turn):
        return stake + extra[0]

    assert average_bet(bets) == 1
    stake = 5
    assert average_bet(bets) == 5
    extra[0] = 2
    assert average_bet(bets) == 7


def test_a_strategy_that_is_already_jitted_cannot_read_past_an_array():
    with pytest.raises(CutcardError, match="IndexError"):
        average_bet(numba.njit(lambda turn: turn.unseen[turn.size + 10]))


def test_a_callable_object_is_refused_in_words():
    @dataclass
    class Flat:
        def __call__(self, turn):
            return 1

    with pytest.raises(CutcardError, match="plain function"):
        average_bet(Flat())


@pytest.mark.parametrize(("name", "meant"), [("bet", "bets"), ("insure", "insurance")])
def test_a_misspelt_function_is_not_ignored(run, name, meant):
    Path("mine.py").write_text(f"def play(turn): return None\ndef {name}(turn): return 5\n")
    status, _, err = run("simulate --strategy mine.py")
    assert status == 2
    assert f"Did you mean {meant}()?" in " ".join(err.split())


def test_precision_waits_for_a_player_who_seldom_bets(answer):
    found = answer("simulate --count hi-lo --bets 0:0,12:1 --precision 0.1% --seed 1")
    assert found["rounds_played"] >= 1000
