"""Random numbers: Blackman and Vigna's xoshiro256++, with a stream of its own for every shoe.

A shoe's stream depends only on the seed and the shoe's number, so neither the number of workers nor
the way that anyone plays can change the cards.
"""

import numpy as np
from numpy import uint64 as u64

from cutcard._compiled import Ints, inlined

Stream = tuple[u64, u64, u64, u64]  # passed by value, so that it can stay in registers

GOLDEN_GAMMA = u64(0x9E3779B97F4A7C15)
_LOW_HALF = u64(0xFFFFFFFF)


def seed_key(seed: int) -> Ints:
    """The four well-mixed words from which a seed's streams start."""
    return np.random.SeedSequence(seed).generate_state(4, np.uint64)


@inlined
def split_mix(word: u64) -> u64:
    """SplitMix64's output for this state. Its states are GOLDEN_GAMMA apart."""
    word = (word ^ (word >> u64(30))) * u64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> u64(27))) * u64(0x94D049BB133111EB)
    return word ^ (word >> u64(31))


@inlined
def start_stream(key: Ints, number: int) -> Stream:
    """One of a key's streams, started through SplitMix64 as the generator's authors advise."""
    step = u64(number) * GOLDEN_GAMMA
    a, b, c, d = key[0] + step, key[1] + step, key[2] + step, key[3] + step
    return split_mix(a), split_mix(b), split_mix(c), split_mix(d)


@inlined
def next_word(stream: Stream) -> tuple[u64, Stream]:
    """64 random bits, and the stream after them."""
    a, b, c, d = stream
    word = _rotate(a + d, 23) + a
    c, d = c ^ a, d ^ b
    return word, (a ^ d, b ^ c, c ^ (b << u64(17)), _rotate(d, 45))


@inlined
def below(stream: Stream, limit: u64) -> tuple[u64, Stream]:
    """A whole number from 0 to `limit` - 1, each exactly as likely (Lemire's method)."""
    while True:
        word, stream = next_word(stream)
        scaled = (word >> u64(32)) * limit
        spare = scaled & _LOW_HALF
        if spare >= limit or spare >= (_LOW_HALF + u64(1)) % limit:
            return scaled >> u64(32), stream


@inlined
def _rotate(word: u64, bits: int) -> u64:
    return (word << u64(bits)) | (word >> u64(64 - bits))
