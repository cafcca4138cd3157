"""Walks over a hand graph: when to hit, what hitting pays back, and how often a hand is met.

Paybacks already include each hand's chance (see `standing`), so these walks only add.
"""

import numpy as np

from cutcard._compiled import Bools, Floats, inlined, kernel
from cutcard.exact.hand_graph import HandGraph

# Two values this close, relative to their size, differ only by rounding.
TIE = 1e-12


@inlined
def _after_one_card(graph: HandGraph, paybacks: Floats, hand: int) -> float:
    total = 0.0
    for draw in range(graph.first_draw[hand], graph.first_draw[hand + 1]):
        total += paybacks[graph.draws[draw]]
    return total


@kernel
def best_hits(graph: HandGraph, stand: Floats) -> Bools:
    """[upcard, hand]: whether hitting beats standing, given `stand` as [upcard, hand]."""
    hands = len(graph.totals)
    hits = np.empty((len(stand), hands), np.bool_)
    best = np.empty(hands)
    for upcard in range(len(stand)):
        for hand in range(hands):
            hit = _after_one_card(graph, best, hand)
            hits[upcard, hand] = hit > stand[upcard, hand] * (1 + TIE) and hit > 0
            best[hand] = max(hit, stand[upcard, hand])
    return hits


@kernel
def hit_paybacks(graph: HandGraph, stand: Floats, hits: Bools) -> Floats:
    """[mix, upcard, hand]: the payback of taking a card and then playing on by `hits`."""
    mixes, upcards, hands = len(stand), len(hits), len(graph.totals)
    hit = np.empty((mixes, upcards, hands))
    played = np.empty(hands)
    for mix in range(mixes):
        for upcard in range(upcards):
            for hand in range(hands):
                drawn, stood = _after_one_card(graph, played, hand), stand[mix, upcard, hand]
                hit[mix, upcard, hand] = drawn
                played[hand] = drawn if hits[upcard, hand] else stood
    return hit


@kernel
def start_values(
    graph: HandGraph, stand: Floats, hit: Floats, stakes: Floats, orders: Floats
) -> Floats:
    """[upcard, start, action]: the net gain of standing, hitting and doubling, over all mixes."""
    mixes, upcards, starts = stakes.shape
    values = np.zeros((upcards, starts, 3))
    for mix in range(mixes):
        for upcard in range(upcards):
            for start, hand in enumerate(graph.starts):
                stake, weight = stakes[mix, upcard, start], orders[mix, start]
                one_card = _after_one_card(graph, stand[mix, upcard], hand)
                values[upcard, start, 0] += weight * (stand[mix, upcard, hand] - stake)
                values[upcard, start, 1] += weight * (hit[mix, upcard, hand] - stake)
                values[upcard, start, 2] += weight * 2 * (one_card - stake)
    return values


@kernel
def count_paths(graph: HandGraph, start_hits: Floats, hits: Bools) -> Floats:
    """[mix, upcard, hand]: in how many orders the player draws to each hand.

    `start_hits[mix, upcard, start]` is in how many orders a starting hand is dealt and hit.
    """
    mixes, upcards, hands = len(start_hits), len(hits), len(graph.totals)
    paths = np.zeros((mixes, upcards, hands))
    for mix in range(mixes):
        for upcard in range(upcards):
            reaching = paths[mix, upcard]
            for start, hand in enumerate(graph.starts):
                _pass_on(graph, reaching, hand, start_hits[mix, upcard, start])
            for hand in range(hands - 1, -1, -1):
                if hits[upcard, hand]:
                    _pass_on(graph, reaching, hand, reaching[hand])
    return paths


@inlined
def _pass_on(graph: HandGraph, reaching: Floats, hand: int, paths: float) -> None:
    if paths:
        for draw in range(graph.first_draw[hand], graph.first_draw[hand + 1]):
            reaching[graph.draws[draw]] += paths


@kernel
def add_hit_gains(
    gains: Floats, graph: HandGraph, paths: Floats, stand: Floats, hit: Floats
) -> None:
    """Add to `gains[upcard, row]` what hitting gains over standing, over all paths to the row."""
    mixes, upcards, hands = paths.shape
    for mix in range(mixes):
        for upcard in range(upcards):
            for hand in range(hands):
                if paths[mix, upcard, hand]:
                    gain = hit[mix, upcard, hand] - stand[mix, upcard, hand]
                    gains[upcard, graph.rows[hand]] += paths[mix, upcard, hand] * gain
