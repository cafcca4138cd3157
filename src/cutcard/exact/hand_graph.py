"""The hands that a player can draw to. A hand is a set of cards, whatever their order.

There are 3,072 hands of two or more cards that are not bust. How they lead to each other does not
depend on the shoe or the rules.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from cutcard._compiled import Ints
from cutcard.game.cards import UPCARDS, VALUES, Hand
from cutcard.game.chart import ROWS, Row

_BUST = -1


class HandGraph(NamedTuple):
    """Some starting hands and all that they can become. A hand comes after those it draws to."""

    counts: Ints  # [hand, value - 1]
    totals: Ints
    rows: Ints  # each total's place in the chart's ROWS
    first_draw: Ints  # A hand can draw to draws[first_draw[hand] : first_draw[hand + 1]].
    draws: Ints
    starts: Ints

    def hand(self, place: int) -> Hand:
        """The hand at this place, with its cards as players say them: aces, then high to low."""
        cards = np.repeat(VALUES, self.counts[place]).tolist()
        return Hand(tuple(sorted(cards, key=UPCARDS.index, reverse=True)))


@lru_cache(maxsize=256)
def hand_graph(starts: tuple[Hand, ...], may_draw: bool = True) -> HandGraph:
    """The graph that grows from these hands, or those hands alone if they may not draw."""
    place_of, counts, totals, rows, draws = _all_hands()
    start_places = [place_of[tuple(sorted(hand.cards))] for hand in starts]
    related = np.greater_equal if may_draw else np.equal
    kept = np.any(related(counts[:, None], counts[start_places]).all(axis=2), axis=1)
    new_place = (np.cumsum(kept) - 1).astype(np.uint16)
    draws = draws[kept]
    survives = (draws != _BUST) & may_draw
    return HandGraph(
        counts=counts[kept],
        totals=totals[kept],
        rows=rows[kept],
        first_draw=np.append(0, np.cumsum(survives.sum(axis=1))).astype(np.uint32),
        draws=new_place[draws[survives]],
        starts=new_place[start_places],
    )


@cache
def _all_hands() -> tuple[dict[tuple[int, ...], int], Ints, Ints, Ints, Ints]:
    card_sets: list[tuple[int, ...]] = [(value,) for value in VALUES]
    for cards in card_sets:  # The list grows as we go.
        card_sets += [(*cards, card) for card in VALUES[cards[-1] - 1 : 21 - sum(cards)]]
    hands = [Hand(cards) for cards in card_sets if len(cards) > 1]
    hands.sort(key=lambda hand: (-sum(hand.cards), -hand.total))
    place_of = {hand.cards: place for place, hand in enumerate(hands)}

    draws = np.full((len(hands), len(VALUES)), _BUST)
    for place, hand in enumerate(hands):
        if hand.total < 21:
            for card in VALUES[: 21 - sum(hand.cards)]:
                draws[place, card - 1] = place_of[tuple(sorted((*hand.cards, card)))]
    counts = np.array([list(map(hand.cards.count, VALUES)) for hand in hands], np.uint8)
    totals = np.array([hand.total for hand in hands], np.uint8)
    rows = np.array([ROWS.index(Row.of_total(hand)) for hand in hands], np.uint8)
    return place_of, counts, totals, rows, draws
