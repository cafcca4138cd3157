"""What standing pays back, for every hand of a graph: the exact engine's inner loop.

A *payback* is what comes back on a bet of 1 (2 for a win, 1 for a push), times the chance of being
dealt the hand in one given order and the upcard. So a bust pays back nothing, and hitting pays back
the plain sum over the hands that it draws to.

A *mix* asks for a weighted sum of paybacks in which 0, 1, 2, ... more cards of the pair's value
were dealt too. `splits` explains why; a hand that was not split uses the mix [1].
"""

from typing import NamedTuple

import numpy as np

from cutcard._compiled import Floats, Ints, inlined, kernel
from cutcard.exact.dealer_terms import ANY_OUTCOME, DealerTerms
from cutcard.exact.hand_graph import HandGraph
from cutcard.exact.lanes import LANES, load, new_rows, spread, store

_LONGEST_HAND = 21
_ANY_VALUE = 10  # a row of `ways`


class _Block(NamedTuple):
    """Working space for LANES hands at a time. Each array has a lane for each hand."""

    left: Floats  # [value - 1]: the cards not in the hand
    own_ways: Floats  # the ways to pick the hand's cards, but for those of the pair's value
    pair_ways: Floats  # [n]: the ways to pick those, and n more
    per_way: Floats  # [n]: the chance of one way to pick the hand and any n more cards
    stakes_lost: Floats  # [outcome]
    products: Floats  # [product]
    shape_chances: Floats  # [shape, mix]
    sums: Floats  # [mix]


@kernel
def stand_paybacks(shoe: Floats, graph: HandGraph, terms: DealerTerms, mixes: Floats) -> Floats:
    """The paybacks as [mix, upcard, hand]. The last axis is padded to whole blocks."""
    hands, upcards = len(graph.totals), len(terms.first_run) - 1
    blocks = (hands + LANES - 1) // LANES
    paybacks = np.empty((len(mixes), upcards, blocks * LANES))
    block = _new_block(terms, mixes)
    ways = _ways_to_pick(shoe, _LONGEST_HAND + len(block.per_way))
    for index in range(blocks):
        lowest_total = 21
        for lane in range(LANES):
            hand = min(index * LANES + lane, hands - 1)
            _take_cards(block, lane, graph.counts, hand, ways, terms.pair)
            _take_total(block, lane, graph.totals[hand])
            lowest_total = min(lowest_total, graph.totals[hand])
        _multiply_out(block, terms)
        _weigh_shapes(block, terms, mixes)
        for upcard in range(upcards):
            _sum_terms(block, terms, upcard, lowest_total)
            for mix in range(len(mixes)):
                row = (mix * upcards + upcard) * blocks + index
                store(paybacks, row, load(block.sums, mix) * load(block.own_ways, 0))
    return paybacks


@kernel
def _new_block(terms: DealerTerms, mixes: Floats) -> _Block:
    most_pairs = most_cards = 0
    for shape in range(len(terms.shapes)):
        most_pairs = max(most_pairs, terms.shapes[shape, 0])
        most_cards = max(most_cards, terms.shapes[shape, 1])
    return _Block(
        left=new_rows(10),
        own_ways=new_rows(1),
        pair_ways=new_rows(most_pairs + mixes.shape[1]),
        per_way=new_rows(most_cards + mixes.shape[1]),
        stakes_lost=new_rows(ANY_OUTCOME + 1),
        products=new_rows(len(terms.products)),
        shape_chances=new_rows(len(terms.shapes) * len(mixes)),
        sums=new_rows(len(mixes)),
    )


@kernel
def _ways_to_pick(shoe: Floats, most: int) -> Floats:
    """[value - 1, n]: the ways to pick n such cards in order. Last, 1 over the ways for any n."""
    ways = np.ones((11, most))
    for row in range(11):
        cards = shoe.sum() if row == _ANY_VALUE else shoe[row]
        for picked in range(1, most):
            left = cards - picked + 1
            factor = 1 / left if row == _ANY_VALUE else left
            ways[row, picked] = ways[row, picked - 1] * factor if left > 0 else 0.0
    return ways


@inlined
def _take_cards(block: _Block, lane: int, counts: Ints, hand: int, ways: Floats, pair: int) -> None:
    own_ways, cards = 1.0, 0
    for value in range(10):
        held = counts[hand, value]
        cards += held
        block.left[value, lane] = ways[value, 1] - held
        own_ways *= 1.0 if value == pair - 1 else ways[value, held]
    block.own_ways[0, lane] = own_ways
    for more in range(len(block.pair_ways)):
        block.pair_ways[more, lane] = ways[pair - 1, counts[hand, pair - 1] + more]
    for more in range(len(block.per_way)):
        block.per_way[more, lane] = ways[_ANY_VALUE, cards + more]


@inlined
def _take_total(block: _Block, lane: int, total: int) -> None:
    """A hand gets 2 back, less 2 if the dealer beats it and 1 if the dealer ties."""
    block.stakes_lost[ANY_OUTCOME, lane] = -2
    for outcome in range(17, ANY_OUTCOME):
        block.stakes_lost[outcome, lane] = (outcome > total) + (outcome >= total)


@inlined
def _multiply_out(block: _Block, terms: DealerTerms) -> None:
    steps = terms.products
    store(block.products, 0, spread(1.0))
    for product in range(1, len(steps)):
        smaller, value, taken = steps[product, 0], steps[product, 1], steps[product, 2]
        ways = load(block.left, value) - taken
        store(block.products, product, load(block.products, smaller) * ways)


@inlined
def _weigh_shapes(block: _Block, terms: DealerTerms, mixes: Floats) -> None:
    for shape in range(len(terms.shapes)):
        pairs, cards = terms.shapes[shape, 0], terms.shapes[shape, 1]
        for mix in range(len(mixes)):
            chance = spread(0.0)
            for extra in range(mixes.shape[1]):
                if mixes[mix, extra]:
                    ways = mixes[mix, extra] * load(block.pair_ways, pairs + extra)
                    chance += ways * load(block.per_way, cards + extra)
            store(block.shape_chances, shape * len(mixes) + mix, chance)


@inlined
def _sum_terms(block: _Block, terms: DealerTerms, upcard: int, lowest_total: int) -> None:
    mixes = len(block.sums)
    for mix in range(mixes):
        store(block.sums, mix, spread(0.0))
    for run in range(terms.first_run[upcard], terms.first_run[upcard + 1]):
        # A dealer who ends below every hand in the block takes nothing from them.
        first, end = terms.runs[run, 1], terms.runs[run, 2 + max(0, lowest_total - 17)]
        lost = spread(0.0)
        for term in range(first, end):
            low = load(block.products, terms.factors[term, 0])
            high = load(block.products, terms.factors[term, 1])
            stakes = load(block.stakes_lost, terms.factors[term, 2])
            lost += terms.orders[term] * low * high * stakes
        for mix in range(mixes):
            chance = load(block.shape_chances, terms.runs[run, 0] * mixes + mix)
            store(block.sums, mix, load(block.sums, mix) - lost * chance)
