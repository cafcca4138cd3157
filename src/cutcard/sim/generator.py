"""Random numbers: Blackman and Vigna's xoshiro256++, with a stream of its own for every shoe.

A shoe's stream depends only on the seed and the shoe's number, so neither the number of workers nor
the way that anyone plays can change the cards.
"""

import numpy as np
from numpy import uint64 as u64

from cutcard._compiled import Ints, inlined, kernel
from cutcard.game.shoe import MAX_CARDS

Stream = tuple[u64, u64, u64, u64]  # passed by value, so that it can stay in registers

GOLDEN_GAMMA = u64(0x9E3779B97F4A7C15)
_FRACTION_BITS = u64(64 - MAX_CARDS.bit_length())  # so that a pick of a card cannot overflow
_FRACTION = (u64(1) << _FRACTION_BITS) - u64(1)


def seed_key(seed: int) -> Ints:
    """The four well-mixed words from which a seed's streams start."""
    return np.random.SeedSequence(seed).generate_state(4, np.uint64)


@kernel
def split_mix(word: u64) -> u64:
    """SplitMix64's output for this state. Its states are GOLDEN_GAMMA apart."""
    word = (word ^ (word >> u64(30))) * u64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> u64(27))) * u64(0x94D049BB133111EB)
    return word ^ (word >> u64(31))


@kernel
def start_stream(key: Ints, number: int) -> Stream:
    """One of a key's streams, started through SplitMix64 as the generator's authors advise."""
    step = u64(number) * GOLDEN_GAMMA
    a, b, c, d = key[0] + step, key[1] + step, key[2] + step, key[3] + step
    return split_mix(a), split_mix(b), split_mix(c), split_mix(d)


@kernel
def next_word(stream: Stream) -> tuple[u64, Stream]:
    """64 random bits, and the stream after them."""
    a, b, c, d = stream
    word = _rotate(a + d, 23) + a
    c, d = c ^ a, d ^ b
    return word, (a ^ d, b ^ c, c ^ (b << u64(17)), _rotate(d, 45))


@inlined
def fair_fraction(stream: Stream, choices: u64) -> tuple[u64, Stream]:
    """A fraction that picks among so many choices with exactly equal chances (Lemire's method)."""
    while True:
        word, stream = next_word(stream)
        fraction = word & _FRACTION
        spare = fraction * choices & _FRACTION
        if spare >= choices or spare >= (_FRACTION + u64(1)) % choices:
            return fraction, stream


@inlined
def pick(fraction: u64, choices: u64) -> tuple[u64, u64]:
    """The choice that a fraction picks, and what is left of it for a further pick.

    Picks in a row are fair and independent if it is fair for the product of their choices.
    """
    scaled = fraction * choices
    return scaled >> _FRACTION_BITS, scaled & _FRACTION


@inlined
def _rotate(word: u64, bits: int) -> u64:
    return (word << u64(bits)) | (word >> u64(64 - bits))
