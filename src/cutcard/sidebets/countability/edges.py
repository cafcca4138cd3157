"""The exact edge of a side bet in many shoes at once, in floating point."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from cutcard._compiled import Floats, Ints, kernel
from cutcard.sidebets.terms import Terms

_LANES = 64  # Shoes are worked side by side, so that the inner loops are vectorised.


class Polynomial(NamedTuple):
    """A bet's terms with their pays, as arrays. A factor is so many cards of one kind."""

    weights: Floats  # [term]: its orderings, times what comes back for a bet of 1
    sizes: Ints  # [term]: its cards
    starts: Ints  # [term]: the place of its first factor; one more entry ends the last term
    factors: Ints  # [place] = kind, cards

    @classmethod
    def of(cls, terms: Terms, payoffs: Sequence[Fraction], full: Ints) -> "Polynomial":
        """The terms that can come from a shoe of `full` counts, or from any part of it."""
        returns = [float(payoff + 1) for payoff in payoffs]
        weights, sizes, starts = [], [], [0]
        factors: list[tuple[int, int]] = []
        for cards, result, orderings in terms.rows:
            held = Counter(cards).items()
            if all(count <= full[kind] for kind, count in held):
                weights.append(orderings * returns[result])
                sizes.append(len(cards))
                factors += held
                starts.append(len(factors))
        return cls(
            np.array(weights, np.float64),
            np.array(sizes, np.int64),
            np.array(starts, np.int64),
            np.array(factors, np.int64).reshape(-1, 2),
        )

    @property
    def longest(self) -> int:
        """The most cards that settling the bet can take."""
        return int(self.sizes.max(initial=1))

    def edges(self, counts: Ints) -> Floats:
        """The player's edge in each of `counts[shoe, kind]`, of at least `longest` cards."""
        shoes, kinds = counts.shape
        blocks = -(-shoes // _LANES)
        with_sizes = np.column_stack([counts, counts.sum(axis=1)])
        padded = np.resize(with_sizes, (blocks, _LANES, kinds + 1))  # Spare lanes repeat shoes.
        lanes = np.ascontiguousarray(padded.transpose(0, 2, 1), np.float64)
        falling = np.ones((kinds + 1, self.longest + 1, _LANES))
        sums = np.zeros((blocks, self.longest + 1, _LANES))
        _add_chances(self, lanes, falling, np.empty(_LANES), sums)
        return np.asarray(sums.sum(axis=1).ravel()[:shoes] - 1)


@kernel
def _add_chances(
    polynomial: Polynomial, lanes: Floats, falling: Floats, product: Floats, sums: Floats
) -> None:
    """Fill `sums[block, size, lane]` with what comes back from the terms of each size.

    `lanes[block, kind, lane]` are counts, with the whole shoe as a last kind.
    """
    weights, sizes, starts, factors = polynomial
    for block in range(len(lanes)):
        _fill_falling(lanes[block], falling)
        for term in range(len(weights)):
            weight, size = weights[term], sizes[term]
            for lane in range(_LANES):
                product[lane] = weight
            for place in range(starts[term], starts[term + 1]):
                kind, cards = factors[place, 0], factors[place, 1]
                for lane in range(_LANES):
                    product[lane] *= falling[kind, cards, lane]
            for lane in range(_LANES):
                sums[block, size, lane] += product[lane]
        for size in range(sums.shape[1]):
            for lane in range(_LANES):
                sums[block, size, lane] /= falling[-1, size, lane]


@kernel
def _fill_falling(counts: Floats, falling: Floats) -> None:
    """`falling[kind, cards, lane]` becomes the ways to deal so many cards of a kind, in order."""
    for kind in range(len(counts)):
        for dealt in range(falling.shape[1] - 1):
            for lane in range(_LANES):
                left = counts[kind, lane] - dealt
                falling[kind, dealt + 1, lane] = falling[kind, dealt, lane] * left
