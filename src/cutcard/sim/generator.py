"""Random numbers: Blackman and Vigna's xoshiro256++, with a stream of its own for every shoe.

A shoe's stream depends only on the seed and the shoe's number, so neither the number of workers nor
the way that anyone plays can change the cards.
"""

import numpy as np
from numpy import uint64 as u64

from cutcard._compiled import Ints, inlined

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
def start_stream(state: Ints, key: Ints, number: int) -> None:
    """Set `state` to the start of one of a key's streams, as the generator's authors advise."""
    for word in range(4):
        state[word] = split_mix(key[word] + u64(number) * GOLDEN_GAMMA)


@inlined
def next_word(state: Ints) -> u64:
    """64 random bits."""
    a, b, c, d = state[0], state[1], state[2], state[3]
    c, d = c ^ a, d ^ b
    word: u64 = _rotate(a + state[3], 23) + a
    state[0], state[1], state[2], state[3] = a ^ d, b ^ c, c ^ (b << u64(17)), _rotate(d, 45)
    return word


@inlined
def below(state: Ints, limit: u64) -> u64:
    """A whole number from 0 to `limit` - 1, each exactly as likely (Lemire's method)."""
    while True:
        scaled = (next_word(state) >> u64(32)) * limit
        spare = scaled & _LOW_HALF
        if spare >= limit or spare >= (_LOW_HALF + u64(1)) % limit:
            return scaled >> u64(32)


@inlined
def _rotate(word: u64, bits: int) -> u64:
    return (word << u64(bits)) | (word >> u64(64 - bits))
