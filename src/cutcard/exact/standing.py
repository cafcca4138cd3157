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
from cutcard.exact.lanes import LANES, load, spread, store
from cutcard.game.cards import ACE, TEN

_MOST_CARDS = 22  # one more than any hand holds
_CACHE_LINE = 64


class _Block(NamedTuple):
    """Working space for LANES hands at a time. Each array has a lane for each hand."""

    left: Floats  # [value - 1]: the cards not in the hand
    own: Floats  # the ways to pick the hand's cards, but for those of the pair's value
    stakes_lost: Floats  # [outcome]
    products: Floats  # [product]
    shape_chances: Floats  # [shape, mix]
    sums: Floats  # [mix]


@kernel
def stand_paybacks(shoe: Floats, graph: HandGraph, terms: DealerTerms, mixes: Floats) -> Floats:
    """The paybacks as [mix, upcard, hand]. The last axis is padded to whole blocks."""
    hands, upcards = len(graph.totals), len(terms.first_group) - 1
    blocks = (hands + LANES - 1) // LANES
    paybacks = np.empty((len(mixes), upcards, blocks * LANES))
    ways = _ways_to_pick(shoe, 2 * _MOST_CARDS + mixes.shape[1])
    shape_table = _shape_table(ways, terms, graph, mixes)
    block = _Block(
        _rows(10),
        _rows(1),
        _rows(ANY_OUTCOME + 1),
        _rows(len(terms.products)),
        _rows(len(terms.shapes) * len(mixes)),
        _rows(len(mixes)),
    )
    for index in range(blocks):
        lowest_total = 21
        for lane in range(LANES):
            hand = min(index * LANES + lane, hands - 1)
            _take_cards(block, lane, graph.counts[hand], ways, terms.pair)
            _take_total(block, lane, graph.totals[hand])
            _take_shape(block, lane, graph.counts[hand], terms, shape_table)
            lowest_total = min(lowest_total, graph.totals[hand])
        _multiply_out(block, terms)
        for upcard in range(upcards):
            _sum_terms(block, terms, upcard, lowest_total)
            for mix in range(len(mixes)):
                row = (mix * upcards + upcard) * blocks + index
                store(paybacks, row, load(block.sums, mix) * load(block.own, 0))
    return paybacks


@kernel
def deal_chances(shoe: Floats, graph: HandGraph, upcards: Ints, pair: int, mixes: Floats) -> Floats:
    """[0]: the chance of each [mix, upcard, start]; [1]: of that with a dealer's natural too."""
    chances = np.zeros((2, len(mixes), len(upcards), len(graph.starts)))
    left = np.empty(10)
    for start, hand in enumerate(graph.starts):
        for column, upcard in enumerate(upcards):
            chance = 1.0
            for value in range(10):
                left[value] = shoe[value]
            for value in range(10):
                for _ in range(graph.counts[hand, value] + (value == upcard - 1)):
                    chance *= _deal(left, value + 1)
            for extra in range(mixes.shape[1]):
                natural = _chance_of(left, 11 - upcard) if upcard in (ACE, TEN) else 0.0
                for mix in range(len(mixes)):
                    chances[0, mix, column, start] += mixes[mix, extra] * chance
                    chances[1, mix, column, start] += mixes[mix, extra] * chance * natural
                chance *= _deal(left, pair)
    return chances


@inlined
def _chance_of(left: Floats, card: int) -> float:
    return float(left[card - 1] / left.sum()) if left[card - 1] else 0.0


@inlined
def _deal(left: Floats, card: int) -> float:
    chance = _chance_of(left, card)
    left[card - 1] = max(0.0, left[card - 1] - 1)
    return chance


@inlined
def _rows(count: int) -> Floats:
    """Rows of lanes that start on a cache line, which makes them twice as quick to read."""
    space = np.empty(count * LANES + _CACHE_LINE // 8)
    start = -np.int64(space.ctypes.data) % _CACHE_LINE // 8
    return space[start : start + count * LANES].reshape(count, LANES)


@kernel
def _ways_to_pick(shoe: Floats, most: int) -> Floats:
    """[value - 1, n]: the ways to pick n such cards in order. The last row is for any n cards."""
    ways = np.ones((11, most))
    for row in range(11):
        cards = shoe[row] if row < 10 else shoe.sum()
        for picked in range(1, most):
            ways[row, picked] = ways[row, picked - 1] * max(0.0, cards - picked + 1)
    return ways


@kernel
def _shape_table(ways: Floats, terms: DealerTerms, graph: HandGraph, mixes: Floats) -> Floats:
    """[mix, pair cards, all cards]: the part of a deal's chance that its shape decides."""
    most_pairs = np.int64(graph.counts[:, terms.pair - 1].max() + terms.shapes[:, 0].max())
    most_cards = np.int64(graph.most_cards + terms.shapes[:, 1].max())
    table = np.zeros((len(mixes), most_pairs + 1, most_cards + 1))
    for cards in range(most_cards + 1):
        for extra in range(mixes.shape[1]):
            if ways[10, cards + extra] > 0:
                for mix in range(len(mixes)):
                    weight = mixes[mix, extra] / ways[10, cards + extra]
                    for pairs in range(min(most_pairs, cards) + 1):
                        table[mix, pairs, cards] += weight * ways[terms.pair - 1, pairs + extra]
    return table


@inlined
def _size(held: Ints) -> np.uint64:
    size = np.uint64(0)
    for value in range(10):
        size += held[value]
    return size


@inlined
def _take_cards(block: _Block, lane: int, held: Ints, ways: Floats, pair: int) -> None:
    own = 1.0
    for value in range(10):
        block.left[value, lane] = ways[value, 1] - held[value]
        own *= 1.0 if value == pair - 1 else ways[value, held[value]]
    block.own[0, lane] = own


@inlined
def _take_total(block: _Block, lane: int, total: int) -> None:
    """A hand gets 2 back, less 2 if the dealer beats it and 1 if the dealer ties."""
    block.stakes_lost[ANY_OUTCOME, lane] = -2
    for outcome in range(17, ANY_OUTCOME):
        block.stakes_lost[outcome, lane] = (outcome > total) + (outcome >= total)


@inlined
def _take_shape(block: _Block, lane: int, held: Ints, terms: DealerTerms, table: Floats) -> None:
    pairs, cards = held[terms.pair - 1], _size(held)
    for mix in range(len(table)):
        for shape in range(len(terms.shapes)):
            chance = table[mix, pairs + terms.shapes[shape, 0], cards + terms.shapes[shape, 1]]
            block.shape_chances[np.uint64(shape * len(table) + mix), lane] = chance


@inlined
def _multiply_out(block: _Block, terms: DealerTerms) -> None:
    store(block.products, 0, spread(1.0))
    for product in range(1, len(terms.products)):
        smaller, value, taken = terms.products[product]
        ways = load(block.left, value) - taken
        store(block.products, product, load(block.products, smaller) * ways)


@inlined
def _sum_terms(block: _Block, terms: DealerTerms, upcard: int, lowest_total: int) -> None:
    mixes = len(block.sums)
    for mix in range(mixes):
        store(block.sums, mix, spread(0.0))
    for group in range(terms.first_group[upcard], terms.first_group[upcard + 1]):
        outcome, shape, first, end = terms.groups[group]
        if outcome < lowest_total:
            break
        ways = spread(0.0)
        for term in range(first, end):
            low, high = terms.factors[term, 0], terms.factors[term, 1]
            ways += terms.orders[term] * load(block.products, low) * load(block.products, high)
        lost = ways * load(block.stakes_lost, outcome)
        for mix in range(mixes):
            chance = load(block.shape_chances, shape * mixes + mix)
            store(block.sums, mix, load(block.sums, mix) - lost * chance)
