"""The dealer's hands laid out as the terms of a sum, for the kernel in `standing`.

The chance of one order of some cards is a ratio: the ways to pick them, value by value, over the
ways to pick that many cards. Thousands of dealer hands share a few hundred products of ways, one
for their low cards and one for their high cards, so a term costs two multiplications.

The cards of one value, the pair's, are kept out of those products. Their ways and the denominator
depend only on a hand's *shape*: how many of them it has, and how many cards in all.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cutcard._compiled import Floats, Ints
from cutcard.exact.dealer import NATURAL, TOTALS, standing_hands
from cutcard.game.cards import VALUES

ANY_OUTCOME = NATURAL + 1  # the term for the upcard alone, from which the others are taken away

_LOW_VALUES = 3
_DIGITS = 32 ** np.arange(len(VALUES))  # A set of cards as one number: its counts are the digits.


class DealerTerms(NamedTuple):
    """Terms in runs of one upcard and shape. A run goes from the best outcome to the worst."""

    pair: int
    products: Ints  # [product] = an earlier product, a value - 1, how many of it that one has
    shapes: Ints  # [shape] = pair cards, all cards
    first_run: Ints  # [upcard], and then the end
    runs: Ints  # [run] = shape, first term, and the end of the terms that reach 17, 18, ... 21
    factors: Ints  # [term] = low product, high product, outcome
    orders: Floats  # [term]


@cache
def dealer_terms(h17: bool, upcards: tuple[int, ...], pair: int) -> DealerTerms:
    """The terms for these upcards, with `pair` as the value that is kept apart."""
    tables = [_hands_with_upcard(h17, upcard) for upcard in upcards]
    column = np.repeat(np.arange(len(upcards)), [len(table) for table in tables])
    table = np.concatenate(tables)
    counts, outcome, orders = table[:, :-2], table[:, -2], table[:, -1]

    shape_codes, shape = np.unique(counts[:, pair - 1] * 32 + counts.sum(1), return_inverse=True)
    counts[:, pair - 1] = 0
    low = counts[:, :_LOW_VALUES] @ _DIGITS[:_LOW_VALUES]
    products, factors = _products(np.column_stack([low, counts @ _DIGITS - low]))

    # One sort key: the upcard, then the shape, then the outcome from the best down.
    run_code = column * len(shape_codes) + shape
    key = run_code * 32 + ANY_OUTCOME - outcome
    order = np.argsort(key, kind="stable")
    run_codes = np.unique(run_code)
    worst_outcomes = np.array([ANY_OUTCOME + 1, *TOTALS])
    bounds = np.searchsorted(key[order], run_codes[:, None] * 32 + ANY_OUTCOME + 1 - worst_outcomes)
    run_column, run_shape = np.divmod(run_codes, len(shape_codes))
    return DealerTerms(
        pair=pair,
        products=products.astype(np.uint16),
        shapes=np.column_stack(np.divmod(shape_codes, 32)).astype(np.uint8),
        first_run=np.searchsorted(run_column, np.arange(len(upcards) + 1)).astype(np.uint32),
        runs=np.column_stack([run_shape, bounds]).astype(np.uint32),
        factors=np.column_stack([factors, outcome])[order].astype(np.uint16),
        orders=orders[order].astype(float),
    )


@cache
def _hands_with_upcard(h17: bool, upcard: int) -> Ints:
    """A row for each hand: ten counts, the outcome, the number of orders."""
    hands = [((0,) * len(VALUES), ANY_OUTCOME, 1), *standing_hands(h17, upcard)]
    table = np.array([(*drawn, outcome, orders) for drawn, outcome, orders in hands])
    table[:, upcard - 1] += 1
    return table


def _products(card_sets: Ints) -> tuple[Ints, Ints]:
    """Steps that build each set's product from a smaller set's, and the step for each set."""
    steps = [(0, 0, 0)]  # the empty product
    step_of = {0: 0}

    def step(cards: int) -> int:
        if cards not in step_of:
            top = (cards.bit_length() - 1) // 5
            smaller = cards - 32**top
            steps.append((step(smaller), top, smaller // 32**top))
            step_of[cards] = len(steps) - 1
        return step_of[cards]

    distinct, which = np.unique(card_sets, return_inverse=True)
    places = np.array([step(cards) for cards in distinct.tolist()])
    return np.array(steps), places[which].reshape(card_sets.shape)
