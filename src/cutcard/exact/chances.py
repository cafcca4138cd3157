"""The chance of being dealt a hand against an upcard, in the terms of `standing`."""

import numpy as np

from cutcard._compiled import Floats, Ints, inlined, kernel
from cutcard.exact.hand_graph import HandGraph
from cutcard.game.cards import ACE, TEN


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
