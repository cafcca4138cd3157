"""The study's shuffles: Fisher and Yates's from the back, on one SplitMix64 stream.

The stream is a counter, so any run of shuffles can be made without those before it.
"""

import numpy as np
from numpy import uint64 as u64

from cutcard._compiled import Ints
from cutcard.sim.generator import GOLDEN_GAMMA, split_mix

_split_mix_each = split_mix.py_func  # type: ignore[attr-defined]  # Uncompiled, it takes arrays.


def shuffled(seed: int, first: int, count: int, decks: int = 1) -> Ints:
    """[shuffle, place]: the cards' values in `count` shuffles, starting at number `first`.

    >>> shuffled(245, 0, 1)[0, :10].tolist()
    [1, 4, 9, 6, 2, 5, 10, 7, 6, 5]
    """
    size = 52 * decks
    steps = np.arange(first * (size - 1), (first + count) * (size - 1), dtype=u64) + u64(1)
    words = _split_mix_each(u64(seed) + steps * GOLDEN_GAMMA).reshape(count, size - 1)
    picks = (words % np.arange(size, 1, -1, dtype=u64)).astype(np.intp)

    in_order = np.minimum(np.arange(size) % 13 + 1, 10).astype(np.uint8)
    cards, rows = np.tile(in_order, (count, 1)), np.arange(count)
    for place, pick in zip(range(size - 1, 0, -1), picks.T, strict=True):
        cards[rows, place], cards[rows, pick] = cards[rows, pick], cards[rows, place]
    return cards
