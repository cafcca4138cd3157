"""A shoe that could run out gets an error, and one that cannot gets a number."""

import math
from collections import Counter

import pytest
from hypothesis import given, settings
from support import strategies
from support.brute_force import PerfectPlayer, game_can_run_out, hand_can_run_out

from cutcard import Rules, Shoe, ShoeError, analyze, analyze_hand, dealer_odds
from cutcard.exact import running_out


def answer(function, *args, shoe):
    try:
        return function(*args, shoe=shoe)
    except ShoeError:
        return None


def check_refusal(rules, found, can_run_out):
    if can_run_out:
        assert found is None
    elif not rules.peek:  # The engine does not count on a peek to end the round early.
        assert found is not None


@pytest.mark.parametrize("examples", [400, pytest.param(3000, marks=pytest.mark.slow)])
def test_a_hand_is_refused_just_when_it_could_run_out(examples):
    answered = Counter()

    @settings(max_examples=examples)
    @given(strategies.rules(), strategies.deals(strategies.scraps(most=4)))
    def compare(rules, deal):
        shoe, hand, upcard = deal
        found = answer(analyze_hand, rules, hand, upcard, shoe=shoe)
        check_refusal(rules, found, hand_can_run_out(rules, shoe, hand, upcard))
        if found:
            player = PerfectPlayer(rules, shoe)
            for action, value in found.values.items():
                expected = player.value(hand, upcard, action, peeked=rules.peek)
                assert value == pytest.approx(expected, abs=1e-10), action
        answered[found is not None] += 1

    compare()
    assert min(answered[True], answered[False]) >= examples / 10, answered


@pytest.mark.parametrize("examples", [60, pytest.param(600, marks=pytest.mark.slow)])
def test_a_game_is_refused_just_when_it_could_run_out(examples):
    answered = Counter()

    @settings(max_examples=examples)
    @given(strategies.rules(), strategies.scraps(most=11))
    def compare(rules, shoe):
        game = answer(analyze, rules, shoe=shoe)
        check_refusal(rules, game, game_can_run_out(rules, shoe))
        if game:
            assert game.ev == pytest.approx(PerfectPlayer(rules, shoe).game_value(), abs=1e-10)
            assert math.isfinite(game.chart_ev)
        answered[game is not None] += 1

    compare()
    assert min(answered[True], answered[False]) >= examples / 10, answered


def test_the_dealer_may_take_the_last_card():
    assert dealer_odds(Rules(), "7", shoe=Shoe.parse("735TJ")).bust == pytest.approx(1 / 3)
    assert dealer_odds(Rules(), "7", shoe=Shoe.parse("7T")).totals[17] == 1


@pytest.mark.parametrize("cards", ["7", "723", "754", "35TJ"])
def test_a_dealer_without_the_cards_is_refused(cards):
    with pytest.raises(ShoeError):
        dealer_odds(Rules(), "7", shoe=Shoe.parse(cards))


def test_a_hand_that_the_shoe_cannot_hold_is_refused():
    with pytest.raises(ShoeError, match="cannot hold"):
        analyze_hand(Rules(decks=1), "AAAA", "A")


def test_a_peek_that_must_find_a_natural_leaves_no_hand_to_value():
    shoe = Shoe.parse("A:1 T:20")
    with pytest.raises(ShoeError, match="Take insurance"):
        analyze_hand(Rules(), "TT", "A", shoe=shoe)
    assert analyze_hand(Rules(peek=False), "TT", "A", shoe=shoe).stand == pytest.approx(-1)


def test_tens_that_start_hands_are_not_counted_on_to_bust_them(monkeypatch):
    monkeypatch.setattr(running_out, "_MOST_TURNS", 1000)
    shoe = Shoe([3, 5, 5, 3, 4, 4, 3, 1, 2, 11])
    assert math.isfinite(analyze(Rules(split_hands=8), shoe=shoe).ev)


def test_a_search_that_grows_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(running_out, "_MOST_TURNS", 1)
    with pytest.raises(ShoeError, match="too near running out"):
        analyze_hand(Rules(), "22", "2", shoe=Shoe.parse("2:6 3:3 4:3"))
