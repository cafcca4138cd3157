import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bust_pct 6TTTTTTT T", 13),
        ("bust-pct '6:23 9:12 K:5' T", 58),
        ("straights '{0, 3, 1, 2}' 2", 5),
        ("flush '2 2 2 2' 2", 8 / 7),
        ("card_costs 999999999999999999 1", 10**18 - 1),
        ("bike_lock 055 064", 2),
        ("sand_timers 5,7 10 10", [1, 6, 8]),
    ],
)
def test_each_problem(answer, line, expected):
    assert answer(f"contest {line}")["answer"] == expected


def test_the_arguments_are_shown_as_read(answer, text):
    assert answer("contest flush 1,100 1")["arguments"] == {"suits": [1, 100], "number": 1}
    assert text("contest sand_timers 1,2 5 1e1").endswith("max_time 10 Answer none")


def test_a_long_answer_keeps_every_digit(text):
    printed = text(f"contest straights {','.join(['1000'] * 100)} 100")
    assert printed.partition("Answer")[2].replace(" ", "") == str(1000**100)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("poker 1", "sand_timers"),
        ("flush", "SUITS NUMBER"),
        ("flush 2 2 2 2 2", "like 5,7"),
        ("flush 2,,2 2", "entry of suits"),
        ("card_costs 1.5 2", "whole number"),
        ("card_costs -1 2", "n must"),
        ("flush -1,2 1", "entry of suits"),
        ("card_costs 1 2 --jsno", "No such option"),
        ("bust_pct 22 2", "run out"),
    ],
)
def test_bad_input_is_one_line(run, line, cause):
    status, out, err = run(f"contest {line}")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_no_engine_is_loaded():
    code = (
        "import sys, cutcard.cli as c; c.main('contest flush 2,2 2'.split()); print(*sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"Answer" in printed
    assert not {b"numba", b"numpy"} & set(printed.split())
