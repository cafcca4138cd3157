"""What the player knows and does with it, on stacked shoes. Other programs got these wrong.

A round reads: first card, upcard, second card, hole card, and then the draws.
"""

import math
from dataclasses import replace
from itertools import pairwise

import pytest
from support.simulated import RAMP, within

from cutcard import Count, IndexPlay, Player, Rules, Table, play_rounds

ONE_DECK = Rules(decks=1)
SURRENDER = Rules(surrender="late")
HI_LO = Player(count="hi-lo", bets=RAMP)
UNDIVIDED = replace(HI_LO, count=replace(Count.parse("hi-lo"), true_count=False))
STAND_ON_16 = [IndexPlay("hard 16", "T", "stand", 0)]

PLUS_ONE = "5T67 9"  # Hi-Lo's running count after this round
PLUS_TWO = "5T67 4"


def deal(cards, player=None, rules=ONE_DECK, table=None):
    return play_rounds(rules, table=table, player=player, shoes=[cards], rounds=20, seed=1)


@pytest.mark.parametrize("hole", "26789T")
def test_the_hole_card_is_not_in_the_count(hole):
    player = replace(HI_LO, indices=STAND_ON_16)
    assert deal(f"TT6{hole}", player)[0].actions[0] == "hit"  # at -1
    assert deal(f"4T2{hole} T", player)[0].actions == ("hit", "stand")  # at 0


@pytest.mark.parametrize("to_come", ["TTTT", "2345", "A9T8"])
def test_the_cards_to_come_are_not_in_the_bet(to_come):
    first, second = deal(PLUS_TWO + to_come, HI_LO)
    assert (first.bet, second.count, second.bet) == (1, 2, 4)


@pytest.mark.parametrize(("cards", "running"), [("9A8T", -2), ("T765 T", 0)])
def test_the_hole_card_is_counted_when_the_round_ends(cards, running):
    assert deal(cards + "5", UNDIVIDED)[1].count == running


def test_burnt_cards_are_not_counted():
    first, second = deal("2233 9T9T 5", UNDIVIDED, table=Table(burn=4))
    assert (first.round.shown, first.count, second.count) == ([9, 10, 9, 10], 0, -2)


@pytest.mark.parametrize(
    ("last", "unseen", "count"), [("2737 2 T 3", 53, 1), ("2737 2 3 8 3", 52, 2)]
)
def test_a_running_count_of_two_with_about_a_deck_unseen(last, unseen, count):
    aces_less_sixes = Count([1, 0, 0, 0, 0, -1, 0, 0, 0, 0])
    cards = "TTTT" * 5 + "9T9T" * 4 + "AT88" * 2 + last
    *before, final = deal(cards + "5", Player(count=aces_less_sixes), Rules(decks=2))
    assert 104 - sum(len(each.round.shown) for each in before) == unseen
    assert final.count == count


@pytest.mark.parametrize(("before", "action"), [(PLUS_TWO, "surrender"), (PLUS_ONE, "hit")])
def test_an_index_to_surrender_holds_at_its_count_and_above(before, action):
    player = replace(UNDIVIDED, indices=[IndexPlay("hard 15", "9", "surrender", 2)])
    assert deal(before + "T95T", player, SURRENDER)[1].actions[0] == action


@pytest.mark.parametrize(
    ("cards", "rules", "action"),
    [("TT69", Rules(), "stand"), ("TT69", SURRENDER, "surrender"), ("8T89", SURRENDER, "split")],
)
def test_an_index_to_stand_overrules_neither_surrender_nor_split(cards, rules, action):
    player = replace(UNDIVIDED, indices=STAND_ON_16)
    assert deal(PLUS_TWO + cards, player, rules)[1].actions[0] == action


@pytest.mark.parametrize(("before", "action"), [(PLUS_TWO, "insure"), (PLUS_ONE, "decline")])
def test_a_soft_hand_insures(before, action):
    played = deal(PLUS_TWO + before + "AA2T", replace(UNDIVIDED, insurance=3), Rules())
    assert played[2].actions == (action,)
    assert played[2].win == (0 if action == "insure" else -played[2].bet)


def test_a_natural_at_six_to_five():
    assert deal("A9T9", rules=Rules.parse("6:5"))[0].win == 1.2


def test_a_player_who_leaves_gets_a_fresh_shoe():
    player = replace(UNDIVIDED, leave_below=-4)
    played = play_rounds(Rules(), player=player, shoes=["TTTT" * 5, "9999"], rounds=9)
    assert [(each.shoe, each.count) for each in played] == [(1, 0), (1, -4), (2, 0)]


@pytest.mark.parametrize(("cut_card", "rounds"), [(0, 1), (8, 2), (9, 3)])
def test_a_round_starts_only_before_the_cut_card(cut_card, rounds):
    assert len(deal("TTTT" * 4, table=Table(cut_card=cut_card))) == rounds


def test_half_of_the_sevens_are_red():
    played = play_rounds(Rules(), player=Player(count="red-seven"), rounds=4000, seed=1)
    assert played[0].count == -12
    sevens = red = 0
    for each, following in pairwise(played):
        if each.shoe == following.shoe:
            shown = each.round.shown
            others = sum(HI_LO.count.tags[card - 1] for card in shown)
            counted = following.count - each.count - others
            assert 0 <= counted <= shown.count(7)
            sevens, red = sevens + shown.count(7), red + counted
    assert red == within(sevens / 2, math.sqrt(sevens) / 2)
