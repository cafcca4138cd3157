import re
from pathlib import Path

import pytest

from cutcard import CutcardError, Rules
from cutcard.sweeps.grid import Grid


def test_every_combination_comes_once():
    grid = Grid.of({"rules": ["2D", "european"], "h17": [True, False], "blackjack_pays": "6:5"})
    games = ["2D H17", "2D S17", "european H17", "european S17"]
    assert [case.rules for case in grid.cases()] == [Rules.parse(f"{game} 6:5") for game in games]


def test_the_example_is_a_grid():
    example = Path(__file__).parents[2] / "examples/common_games.toml"
    assert len(set(Grid.read(example).cases())) == 6 * 3 * 2


def test_a_seed_follows_from_the_case_and_not_from_its_place():
    def seeds(**given):
        return [case.seed for case in Grid.of({"count": "hi-lo", **given}).cases()]

    assert seeds(decks=[2, 6]) == seeds(decks=[6, 2])[::-1]
    assert seeds(spread=[4, 8]) == 2 * seeds()
    assert len({*seeds(decks=[2, 6], seats=[1, 2]), *seeds(seed=2)}) == 5


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "nothing to sweep"),
        ({"deck": [2]}, "Did you mean 'decks'"),
        ({"rules": {"decks": 2}}, "no sections"),
        ({"decks": []}, "from 1 to 1,000 values"),
        ({"decks": range(10**12)}, "from 1 to 1,000 values"),
        ({"decks": [2, 0]}, "decks must be"),
        ({"blackjack_pays": [1.5, "3:2"]}, "come to the same"),
        ({"rules": "6D", "decks": [6, 8]}, "contradict"),
        ({"penetration": 0.75}, "Add count"),
        ({"count": "hi-lo", "spread": 0}, "spread"),
        ({"count": "hi-lo", "rounds": 5}, "rounds must be"),
        ({"count": "hi-lo", "spread": range(1, 999), "top": range(999)}, "997,002 cases"),
        ({"count": "hi-lo", "rounds": 1e10, "top": range(999), "seats": [1, 2]}, "in all"),
    ],
)
def test_a_bad_grid_is_refused(given, cause):
    with pytest.raises(CutcardError, match=re.escape(cause)):
        Grid.of(given)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", "Decks = [2, 6]\nH17 = True\nCOUNT = \u201cHi-Lo\u201d\nspread = 4"),
        (
            "a.csv",
            "My sweep\nkey;values\nDecks;2;6\nH17;yes\ncount;hi-lo\nspread;4\npenetration;0,75",
        ),
        ("a.csv", "decks,h17,count,spread\n2,TRUE,hi-lo,4\n6"),
    ],
)
def test_other_ways_to_save_a_grid(tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    grid = Grid.of({"decks": [2, 6], "h17": True, "count": "hi-lo", "spread": 4})
    assert Grid.read(tmp_path / name) == grid


@pytest.mark.parametrize(
    "text",
    [
        "My sweep of 2025\nhit split aces yes no\nSplit hands 2 4",
        "Hit split aces  Split hands\nyes 2\nno 4",
    ],
)
def test_keys_of_several_words_where_spaces_separate(tmp_path, text):
    (path := tmp_path / "sweep.txt").write_text(text)
    assert Grid.read(path) == Grid.of({"hit_split_aces": [True, False], "split_hands": [2, 4]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Number of decks 2\nh17 yes no", "line 1: 'Number' is not a key"),
        ("Dealer hits soft 17 yes no\ndecks 2 6", "line 1: 'Dealer' is not a key"),
        ("rules 6D H17", "one game or 2"),
    ],
)
def test_rows_that_spaces_leave_unclear(tmp_path, text, cause):
    (path := tmp_path / "sweep.txt").write_text(text)
    with pytest.raises(CutcardError, match=cause):
        Grid.read(path)
