"""Seeds, workers, stopping, comparing, and bad input."""

import signal
import subprocess
import sys
from dataclasses import fields

import pytest
from support.simulated import counter, within

from cutcard import (
    CutcardError,
    Player,
    Rules,
    Table,
    analyze,
    bankroll_paths,
    compare,
    play_rounds,
    simulate,
)

RULES = Rules()
LEAVER = counter(leave_below=0)  # Its shoes are far shorter than the runner expects.
PLAYERS = {"flat": Player(), "counter": counter(), "leaver": LEAVER}

ENDLESS_RUN = """
import signal
from cutcard import Rules, simulate

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
shares = []

def progress(share):
    shares.append(share)
    if len(shares) == 5:
        print("running", flush=True)

result = simulate(Rules(), rounds=10**13, seed=1, workers=2, progress=progress)
print(result.interrupted, result.rounds, result.ev)
"""


def figures(result):
    """Every digit of every public field, as text, since an unknown error is a NaN."""
    return [repr(getattr(result, each.name)) for each in fields(result) if each.compare]


@pytest.mark.parametrize("goal", [{"rounds": 7}, {"rounds": 345_678}, {"precision": 7e-4}], ids=str)
@pytest.mark.parametrize("name", PLAYERS)
def test_any_number_of_workers_gives_the_same_result(name, goal):
    results = [simulate(RULES, player=PLAYERS[name], seed=1, workers=n, **goal) for n in (1, 2, 5)]
    assert figures(results[0]) == figures(results[1]) == figures(results[2])
    assert results[0].rounds == goal.get("rounds", results[0].rounds)
    if "precision" in goal:
        assert results[0].ev_error <= goal["precision"]


def test_a_seed_is_chosen_and_reported():
    first, second = (simulate(RULES, rounds=20_000) for _ in range(2))
    assert first.ev != second.ev
    assert simulate(RULES, rounds=20_000, seed=first.seed) == first


def test_rounds_end_a_run_that_has_not_reached_its_precision():
    shares = []
    result = simulate(RULES, rounds=3e5, precision=1e-8, seed=1, progress=shares.append)
    assert (result.rounds, result.interrupted) == (300_000, False)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="It cannot signal a single process.")
def test_ctrl_c_gives_the_rounds_so_far():
    simulate(RULES, rounds=1)  # so that the kernel is in the cache
    command = [sys.executable, "-c", ENDLESS_RUN]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "running\n"
            process.send_signal(signal.SIGINT)
            interrupted, rounds, ev = process.communicate(timeout=60)[0].split()
        finally:
            process.kill()
    assert (process.returncode, interrupted) == (0, "True")
    assert simulate(RULES, rounds=int(rounds), seed=1).ev == float(ev)


def test_compared_players_get_the_shoes_that_each_would_get_alone():
    one, three = (compare(RULES, PLAYERS, rounds=100_000, seed=1, workers=n) for n in (1, 3))
    assert one.differences == three.differences
    assert one.players["flat"].rounds == 100_000
    assert len({result.shoes for result in one.players.values()}) == 1
    for name, result in one.players.items():
        assert figures(result) == figures(three.players[name])
        alone = simulate(RULES, player=PLAYERS[name], rounds=result.rounds, seed=1)
        assert (alone.shoes, alone.ev) == (result.shoes, pytest.approx(result.ev))
    pairs = [(gap.first, gap.second) for gap in one.differences]
    assert pairs == [("flat", "counter"), ("flat", "leaver"), ("counter", "leaver")]
    for gap in one.differences:
        assert gap.ev == pytest.approx(one.players[gap.first].ev - one.players[gap.second].ev)


@pytest.mark.parametrize("adjusts", [True, False])
def test_a_difference_is_the_exact_one_and_sharper_than_either_value(adjusts):
    game, table = analyze(RULES), Table(rounds_per_shoe=1)
    timid = game.chart.changed("hard 11", "6", "H")
    players = {"best": Player(), "timid": Player(chart=timid)}
    found = compare(RULES, players, table=table, precision=1e-4, seed=1, reduce_variance=adjusts)
    (gap,) = found.differences
    assert gap.ev == within(game.chart_ev - game.ev_of(timid), gap.ev_error)
    assert gap.ev_error < min(1e-4, found.players["best"].ev_error)


def test_a_player_does_not_differ_from_itself():
    (gap,) = compare(RULES, {"a": counter(), "b": counter()}, rounds=50_000, seed=1).differences
    assert (gap.ev, gap.ev_error) == within((0, 0), 1e-12)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rules": "6D"}, "rules"),
        ({"table": 0.75}, "table"),
        ({"player": "hi-lo"}, "player"),
        *(({"rounds": bad}, "rounds") for bad in (0, 2.5, 1e15, "many", float("nan"))),
        *(({"precision": bad}, "precision") for bad in (0, -1, "1%", float("nan"))),
        ({"precision": 1e-9, "rounds": None, "reduce_variance": False}, "Ask for less"),
        *(({"seed": bad}, "seed") for bad in (-1, 2**63, 0.5)),
        ({"workers": 0}, "workers"),
        ({"reduce_variance": "no"}, "reduce_variance"),
        ({"progress": True}, "progress"),
        ({"table": Table(cut_card=313)}, "past the shoe"),
        ({"table": Table(seats=7), "player": Player(spots=2)}, "7 places"),
        ({"shoes": "T6T7"}, "shoes"),
        ({"shoes": []}, "No shoes"),
        ({"shoes": ["T6T7", ""]}, "shoe 2.*no cards"),
        ({"shoes": ["T6X7"]}, "shoe 1.*X"),
        ({"shoes": ["A" * 25]}, "shoe 1"),
        ({"shoes": ["T6T7"], "player": Player(count="red-seven")}, "no suits"),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_bad_input(arguments, message):
    with pytest.raises(CutcardError, match=message):
        simulate(**{"rules": RULES, "rounds": 100, "seed": 1} | arguments)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (compare, {"players": [Player(), Player()]}, "players"),
        (compare, {"players": {"alone": Player()}}, "number of players"),
        (compare, {"players": {"a": Player(), "b": "hi-lo"}}, "player"),
        (play_rounds, {"rounds": 10**6}, "rounds to show"),
        (bankroll_paths, {"paths": 0, "rounds": 10}, "paths"),
        (bankroll_paths, {"paths": 10**5, "rounds": 10**5}, "rounds of a path"),
    ],
)
def test_bad_input_to_the_other_functions(function, arguments, message):
    with pytest.raises(CutcardError, match=message):
        function(RULES, **arguments)
