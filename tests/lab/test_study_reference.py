"""The study at full size, against a separate implementation on the same shuffles."""

import json
import math

import pytest
from support.reference import FOLDER

from cutcard import Rules, study
from cutcard.lab.defaults import STUDY_RULES
from cutcard.lab.study.roster import roster

RESULTS = json.loads((FOLDER / "study.json").read_text(encoding="utf-8"))["results"]
NAMES = [name for name in RESULTS if name.removeprefix("h17_") in roster(STUDY_RULES)]
RANDOM = [name for name in NAMES if RESULTS[name]["uses_random_trials"]]
QUICK = ("perfect_game", "naive_50", "naive_literal_50", "mimic_dealer")


def played(name, **arguments):
    rules = Rules.parse("1D H17 ND SP1") if name.startswith("h17_") else STUDY_RULES
    player = name.removeprefix("h17_")
    result = study([player], rules=rules, **arguments)
    return result.players[player], result.by_hand(player)


def test_the_studys_own_players_are_all_checked():
    assert {*QUICK, "combinatorial", "optimal", "monte_carlo_1", "monte_carlo_3"} <= set(NAMES)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in QUICK else pytest.mark.slow)
        for name in NAMES
        if name not in RANDOM
    ],
)
def test_a_deterministic_player_matches_hand_for_hand(name):
    (score, by_hand), known = played(name), RESULTS[name]
    assert (score.wins, score.losses, score.pushes) == (
        known["wins"],
        known["losses"],
        known["pushes"],
    )
    assert [hand.wins for hand in by_hand] == known["wins_by_hand"]
    assert (score.ev, score.ev_error, score.win_rate_error) == pytest.approx(
        (known["ev"], known["ev_se"], known["win_rate_se"]), abs=1e-6
    )


@pytest.mark.parametrize("shuffles", [2000, pytest.param(250_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", RANDOM)
def test_a_monte_carlo_player_is_within_four_standard_errors(name, shuffles):
    (score, _), known = played(name, shuffles=shuffles), RESULTS[name]
    for figure in ("win_rate", "ev"):
        error = math.hypot(getattr(score, f"{figure}_error"), known[f"{figure}_se"])
        assert getattr(score, figure) == pytest.approx(known[figure], abs=4 * error)
