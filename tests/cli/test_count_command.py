import csv
from pathlib import Path

import pytest


def test_every_named_count_is_listed_under_the_effects(text):
    printed = text("count --rules 1D")
    assert "-0.5701 +0.3925" in printed
    assert "Halves -1 0.5 1 1 1.5 1 0.5 0 -0.5 -1 0 0.992 0.559 0.725" in printed


def test_wide_tags_are_printed_whole(text):
    printed = text(f"count --rules 1D --count {'-19.5,' * 9}-20")
    assert printed.count("-19.5") == 9
    assert "1.000" in printed


def test_json_and_csv_hold_the_same_figures(answer):
    data = answer("count --rules 1D --count -1,1,1,1,1,1,0,0,0,-1 --level 1 --csv out.csv")
    effects, own, best = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert float(effects["T"]) == data["effects"][9]
    assert float(own["playing_efficiency"]) == data["counts"][0]["playing_efficiency"]
    assert [float(best[card]) for card in "A23456789T"] == data["best"]["count"]["tags"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--count 1,1,1,1,1,0,0,0,-1", "ten tags"),
        ("--level 0", "level must be"),
        ("--level 1 --purpose fun", "betting, playing, blend"),
        ("--unbalanced", "Add --level"),
        ("--csv out.txt", ".csv"),
    ],
)
def test_bad_input_is_named(run, flags, cause):
    status, out, err = run(f"count --rules 1D {flags}")
    assert (status, out) == (2, "")
    assert cause in err
