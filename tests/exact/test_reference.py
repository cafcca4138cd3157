"""The engine against the figures of independent programs."""

import pytest
from support.reference import cases

from cutcard import Hand, analyze, analyze_hand, dealer_odds

EXACT = 1e-10
# Their charts say what a pair does at the split limit; ours play it by its total.
CHART = 1e-5

CHARTS = cases("edges", lambda case: case.chart) + cases("charts")


@pytest.mark.parametrize("case", cases("dealer"))
def test_dealer_odds(case):
    for upcard, expected in case.dealer.items():
        odds = dealer_odds(case.rules, upcard, shoe=case.shoe)
        found = [*(odds.totals[total] for total in range(17, 22)), odds.blackjack, odds.bust]
        assert found == pytest.approx(expected, abs=EXACT), upcard


@pytest.mark.parametrize("case", cases("hands"))
def test_hand_values(case):
    expected = {name.removesuffix("_cdp1"): ev for name, ev in case.ev.items() if "cdz" not in name}
    if Hand.parse(case.cards).total == 21:
        expected = {"stand": expected["stand"]}
    elif case.rules.surrender == "late" and len(case.cards) == 2:
        expected["surrender"] = -0.5
    found = analyze_hand(case.rules, case.cards, case.upcard, shoe=case.shoe)
    assert found.values == pytest.approx(expected, abs=EXACT)


@pytest.mark.parametrize("case", cases("edges"))
def test_value_of_perfect_play(case):
    assert analyze(case.rules, shoe=case.shoe).ev == pytest.approx(case.ev_cdp1, abs=EXACT)


@pytest.mark.parametrize("case", CHARTS)
def test_their_chart_has_its_value_and_ours_is_no_worse(case):
    game = analyze(case.rules, shoe=case.shoe)
    assert game.ev_of(case.chart) == pytest.approx(case.ev_chart, abs=CHART)
    assert game.chart_ev >= case.ev_chart - CHART


@pytest.mark.parametrize("case", cases("published_edges", lambda case: case.cut_card is None))
def test_published_house_edges(case):
    game = analyze(case.rules, shoe=case.shoe)
    by_chart = case.strategy == "total-dependent"
    edge = -100 * (game.chart_ev if by_chart else game.ev)
    for source, published in case.house_edge_percent.items():
        if source not in getattr(case, "disputed", ()):
            below, above = allowance(case.rules, source) if by_chart else (0.002, 0.002)
            assert published - below <= edge <= published + above, source


def allowance(rules, source):
    """How far below and above a source's edge under chart play ours may lie, in percent."""
    if source == "wizard_of_odds":  # its edge under perfect play, plus a constant
        return 0.015, 0.015
    if source.startswith("hhoppe") and rules.surrender == "late":
        # Its charts hit a 16 of three or more cards against a ten, where standing is better.
        gain = 0.017 if rules.decks == 1 else 0.008 if rules.decks < 6 else 0.002
        return 0.002 + gain, 0.002
    return 0.002, 0.002
