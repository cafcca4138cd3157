"""Sheets against published figures, and against dealing out every order of a tiny shoe."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from cutcard import CutcardError, Hand, Rules, Shoe, SideBet, SuitedShoe, analyze_side_bet
from cutcard.sidebets.built_in import BETS
from cutcard.sidebets.suits import CARDS

# House edges as published. 21+3 at 9 to 1 is Eliot Jacobson's; Perfect Pairs, Lucky Ladies and
# Match the Dealer are from wizardofodds.com. All were recomputed by an independent program.
ROYAL_MATCH = {
    (25, 2.5): {1: 0.108597, 2: 0.083271, 4: 0.070792, 6: 0.066658, 8: 0.064597},
    (10, 3): {1: 0.037707, 2: 0.008215, 4: -0.006317, 6: -0.01113, 8: -0.013531},
}
PUBLISHED = [
    ("21+3", "6D", [9] * 5, 0.032386),
    ("21+3", "8D", None, 0.037039),
    ("perfect-pairs", "8D", None, 0.040964),
    ("perfect-pairs", "8D", [30, 10, 5], 0.033735),
    ("perfect-pairs", "8D", [25, 12, 5], 0.079518),
    ("perfect-pairs", "8D", [25, 15, 5], 0.021687),
    ("lucky-ladies", "6D", None, 0.247089),
    ("buster", "6D H17", None, 0.062143),
    ("buster", "6D H17", [250, 50, 15, 4, 2, 2], 0.054230),
    ("bust-it", "8D S17", None, 0.058835),
    ("match-the-dealer", "2D", [19, 4], 0.033124),
    *(
        ("royal-match", f"{decks}D", pays, edge)
        for pays, edges in ROYAL_MATCH.items()
        for decks, edge in edges.items()
    ),
]
BUSTER_PERCENT_S17_H17 = {
    1: [8.77, 6.89],
    2: [8.48, 6.51],
    4: [8.31, 6.29],
    5: [8.27, 6.25],
    6: [8.25, 6.21],
    8: [8.22, 6.17],
}


@pytest.mark.parametrize(("bet", "rules", "pays", "edge"), PUBLISHED)
def test_published_house_edges(bet, rules, pays, edge):
    assert round(float(analyze_side_bet(bet, Rules.parse(rules), pays=pays).house_edge), 6) == edge


@pytest.mark.parametrize(("decks", "edges"), BUSTER_PERCENT_S17_H17.items())
def test_buster_depends_on_decks_and_soft_17(decks, edges):
    sheets = [analyze_side_bet("buster", Rules(decks=decks, h17=h17)) for h17 in (False, True)]
    assert [round(100 * float(sheet.house_edge), 2) for sheet in sheets] == edges


def test_published_buster_probabilities():
    busts = analyze_side_bet("buster", Rules(h17=True)).outcomes[:-1]
    chances = [round(float(line.probability), 6) for line in busts]
    assert chances == [0.000012, 0.000214, 0.002638, 0.020473, 0.089392, 0.173032]


def test_combinations_are_three_card_poker_hands():
    lines = analyze_side_bet("21+3", Rules(decks=1)).outcomes
    assert [line.combinations for line in lines] == [0, 48, 52, 720, 1096, 22100 - 1916]


def test_insurance_is_priced_with_the_ace_out():
    sheet, ten = analyze_side_bet("insurance", Rules()), Fraction(96, 311)
    assert (sheet.hit_rate, sheet.house_edge) == (ten, 1 - 3 * ten)
    assert sheet.sd == pytest.approx(3 * (ten * (1 - ten)) ** 0.5)


def dealt_out(bet, cards, h17):
    """The outcome of one order of the shoe."""
    answer = bet.decide(*cards[: bet.cards]) if bet.decide else None
    if callable(answer):
        answer = answer(*cards[2:4])
    if answer is None and bet.dealer:
        hand, rest = Hand(()), iter(cards[bet.cards :])
        while hand.total < 17 or (h17 and hand.total == 17 and hand.is_soft):
            hand += next(rest).value
        answer = bet.dealer(hand)
    if isinstance(answer, tuple):
        return " + ".join(sorted(answer)) or "push"
    return answer or "loss"


@pytest.mark.parametrize("h17", [False, True])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("21+3", "Qh Qh Qh Qs Kh Ah 2h"),
        ("perfect-pairs", "Qh Qh Qd Qs Kh"),
        ("lucky-ladies", "Qh Qh Ks Ks Ah 9h 5c"),
        ("royal-match", "Qh Kh Kh 2h Ks"),
        ("match-the-dealer", "7h 7h 7h 7s 7d Kh Qh"),
        ("buster", "Ah 2s 3s 4d 6c Kh Qh"),
        ("bust-it", "Ah 2s 4d 6c 6d Kh Qh"),
    ],
)
def test_every_order_of_a_tiny_shoe(name, text, h17):
    cards = [card for word in text.split() for card in CARDS if str(card) == word]
    seen = Counter(dealt_out(BETS[name], order, h17) for order in permutations(cards))
    sheet = analyze_side_bet(name, Rules(h17=h17), shoe=SuitedShoe.parse(text))
    chances = {line.outcome: line.probability for line in sheet.outcomes if line.combinations}
    assert chances == {outcome: Fraction(count, seen.total()) for outcome, count in seen.items()}


def test_a_push_is_no_hit():
    sheet = analyze_side_bet("bust-it", Rules(), shoe=Shoe.parse("A:1 T:4"))
    assert {line.outcome: line.probability for line in sheet.outcomes}["push"] == Fraction(2, 5)
    assert sheet.hit_rate == 0


@pytest.mark.parametrize(
    ("decide", "cards", "message"),
    [
        (lambda card: "pear", 1, "returned 'pear'"),
        (lambda card: False, 1, "returned False"),
        (lambda card: card.colour, 1, "failed on As: AttributeError"),
        (lambda *cards: None, 4, "more than 500,000 deals"),
    ],
)
def test_a_faulty_function_is_explained(decide, cards, message):
    with pytest.raises(CutcardError, match=message):
        analyze_side_bet(SideBet("Mine", ["pair"], [1], cards, decide), Rules())


def test_a_shoe_without_suits_is_refused_where_they_matter():
    with pytest.raises(CutcardError, match="SuitedShoe"):
        analyze_side_bet("21+3", Rules(), shoe=Shoe.full(6))
