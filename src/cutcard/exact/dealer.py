"""How the dealer's hand ends.

Every order of the same cards is equally likely, so a finished hand is a set of cards together with
the number of orders in which the dealer would draw them all. None of that depends on the shoe.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from math import fsum, perm, prod

from cutcard.exact.inputs import checked_shoe
from cutcard.exact.running_out import check_dealer_can_finish
from cutcard.game.cards import ACE, VALUES, Card, best_total, parse_card
from cutcard.game.rules import Rules
from cutcard.game.shoe import Shoe

TOTALS = range(17, 22)
NATURAL = 22  # as an outcome: it beats every total


@dataclass(frozen=True, slots=True)
class DealerOdds:
    """The chance of each end to the dealer's hand. They sum to 1: no peek is assumed.

    `totals[21]` is a 21 of three or more cards; `blackjack` is a natural.
    """

    upcard: int
    totals: dict[int, float]
    blackjack: float
    bust: float


def dealer_odds(rules: Rules, upcard: Card, *, shoe: Shoe | None = None) -> DealerOdds:
    """The dealer's odds with this upcard. `shoe` still includes the upcard.

    >>> round(dealer_odds(Rules(), "7", shoe=Shoe.parse("7 35TJ")).bust, 4)
    0.3333
    """
    card = parse_card(upcard)
    left = checked_shoe(rules, shoe).without([card])
    check_dealer_can_finish(rules, left, card)
    chances: dict[int, list[float]] = {outcome: [] for outcome in (*TOTALS, NATURAL)}
    for drawn, outcome, orders in standing_hands(rules.h17, card):
        if ways := prod(map(perm, left.counts, drawn)):
            chances[outcome].append(orders * ways / perm(len(left), sum(drawn)))
    totals = {outcome: fsum(terms) for outcome, terms in chances.items()}
    bust = max(0.0, 1 - fsum(totals.values()))
    blackjack = totals.pop(NATURAL)
    return DealerOdds(card, totals, blackjack, bust)


@cache
def standing_hands(h17: bool, upcard: int) -> list[tuple[tuple[int, ...], int, int]]:
    """Each way not to bust: the cards drawn as ten counts, the outcome, and how many orders."""
    rules = Rules(h17=h17)
    standing = []
    drawing: Counter[tuple[int, ...]] = Counter({(upcard,): 1})
    while drawing:
        next_hands: Counter[tuple[int, ...]] = Counter()
        for cards, orders in drawing.items():
            for card in VALUES:
                next_hands[upcard, *sorted((*cards[1:], card))] += orders
        drawing = Counter()
        for cards, orders in next_hands.items():
            total = best_total(sum(cards), ACE in cards)
            if rules.dealer_hits(total, soft=total != sum(cards)):
                drawing[cards] = orders
            elif total <= 21:
                outcome = NATURAL if (total, len(cards)) == (21, 2) else total
                standing.append((tuple(map(cards[1:].count, VALUES)), outcome, orders))
    return standing
