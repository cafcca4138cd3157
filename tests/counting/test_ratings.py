from itertools import product
from statistics import NormalDist

import numpy as np
import pytest
from support.reference import cases

from cutcard import Count, Rules, Shoe, analyze_hand, best_tags, effects_of_removal, rate_count
from cutcard.counting.efficiency import playing_decisions
from cutcard.exact.tags import correlation
from cutcard.game.shoe import DECK

ONE_DECK = Rules(decks=1)

# Betting correlation, playing efficiency and insurance correlation, to two digits and for unstated
# rules: Uston APC from lifesagambol.com, and the others from blackjackapprenticeship.com.
PUBLISHED = {
    "hi-lo": (0.97, 0.51, 0.76),
    "ko": (0.98, 0.55, 0.78),
    "hi-opt-i": (0.88, 0.61, 0.85),
    "hi-opt-ii": (0.91, 0.67, 0.91),
    "omega-ii": (0.92, 0.67, 0.85),
    "zen": (0.96, 0.63, 0.85),
    "halves": (0.99, 0.56, 0.72),
    "red-seven": (0.98, 0.54, 0.78),
    "uston-apc": (0.90, 0.69, 0.90),
}


@pytest.mark.parametrize("case", cases("eor"))
def test_effects_of_removal_match_an_independent_program(case):
    removal = effects_of_removal(case.rules, shoe=case.shoe)
    assert removal.ev == pytest.approx(case.ev_cdp1, abs=1e-10)
    assert removal.effects == pytest.approx(case.eor_cdp1, abs=1e-10)


def test_a_card_that_is_not_there_has_no_effect():
    effects = effects_of_removal(ONE_DECK, shoe=Shoe.full(1).without("5555")).effects
    assert [card for card, effect in enumerate(effects, 1) if effect is None] == [5]


@pytest.mark.parametrize("name", PUBLISHED)
def test_ratings_are_near_the_published_ones(name):
    # Red Seven's published figures fit a tag of one half on every seven.
    rating = rate_count(ONE_DECK, Count.parse(name).tags)
    betting, playing, insurance = PUBLISHED[name]
    assert rating.betting_correlation == pytest.approx(betting, abs=0.01)
    assert rating.playing_efficiency == pytest.approx(playing, abs=0.015)
    assert rating.insurance_correlation == pytest.approx(insurance, abs=0.006)


def test_counting_sevens_by_colour_adds_noise():
    count = Count.parse("red-seven")
    by_colour, by_halves = rate_count(ONE_DECK, count), rate_count(ONE_DECK, count.tags)
    squares = 41 - 2**2 / 52  # about their mean, over a deck; colour adds 1
    ratio = by_colour.betting_correlation / by_halves.betting_correlation
    assert ratio == pytest.approx((squares / (squares + 1)) ** 0.5)


def test_a_decisions_effects_are_those_of_its_hands():
    def doubling_11_against_6(shoe):
        hands = ["29", "38", "47", "56"]
        ways = [shoe.count(a) * (shoe.count(b) - (b == "6")) for a, b in hands]
        values = [analyze_hand(ONE_DECK, hand, "6", shoe=shoe) for hand in hands]
        return np.average([each.double - each.hit for each in values], weights=ways)

    decisions, deck = playing_decisions(ONE_DECK), Shoe.full(1)
    advantage = doubling_11_against_6(deck)
    (place,) = np.flatnonzero(np.abs(decisions.advantage - advantage) < 1e-12)
    effects = [doubling_11_against_6(deck.without(card)) - advantage for card in "A23456789T"]
    assert decisions.effects[place] == pytest.approx(effects, abs=1e-12)


def test_efficiency_matches_the_plain_formula():
    decisions, normal = playing_decisions(ONE_DECK), NormalDist()

    def gain(seen):
        deviation = seen * decisions.deviation
        distances = np.abs(decisions.advantage) / deviation
        return decisions.frequency @ (
            deviation * [normal.pdf(z) - z * normal.cdf(-z) for z in distances]
        )

    assert decisions.efficiency(np.full(71, -0.6)) == pytest.approx(gain(0.6) / gain(1), abs=1e-5)
    assert decisions.efficiency(np.zeros(71)) == 0


def test_a_game_without_doubling_has_fewer_decisions():
    assert len(playing_decisions(Rules(double="none")).frequency) == 51


@pytest.mark.parametrize("balanced", [True, False])
@pytest.mark.parametrize(("purpose", "share"), [("betting", 0), ("blend", 0.5), ("playing", 1)])
def test_the_best_tags_of_level_one_match_exhaustive_search(purpose, share, balanced):
    every, deck = np.array(list(product((-1.0, 0.0, 1.0), repeat=10))), np.array(DECK, float)
    allowed = every[every @ deck == 0] if balanced else every
    decisions = playing_decisions(ONE_DECK)
    betting = correlation(allowed, np.array(effects_of_removal(ONE_DECK).effects), deck)
    playing = decisions.efficiency(correlation(allowed, decisions.effects, deck))
    found = best_tags(ONE_DECK, purpose=purpose, balanced=balanced)
    merit = (1 - share) * found.betting_correlation + share * found.playing_efficiency
    assert merit == pytest.approx(((1 - share) * betting + share * playing).max())
    assert found.betting_correlation > 0
