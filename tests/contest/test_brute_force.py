"""Each solver against the slow, obvious way, on small inputs."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cutcard import CutcardError, Hand, Rules, Shoe, dealer_odds
from cutcard.contest import bike_lock, bust_pct, card_costs, flush, sand_timers, straights

RANKS = "A23456789TJQK"
few = settings(max_examples=40)


def cards_of(counts):
    return [kind for kind, count in enumerate(counts) for _ in range(count)]


def dealer_busts(upcard, order):
    """None if the cards run out."""
    hand = Hand.parse(upcard)
    for card in Hand.parse(order):
        hand += card
        if hand.total >= 17:
            return hand.is_bust
    return None


@few
@given(st.text(RANKS, max_size=5), st.sampled_from(RANKS))
@example("A5T", "6")
def test_bust_pct_deals_every_order(deck, upcard):
    endings = [dealer_busts(upcard, order) for order in permutations(deck)]
    if None in endings:
        with pytest.raises(CutcardError, match="run out"):
            bust_pct(deck, upcard)
    else:
        assert bust_pct(deck, upcard) == (200 * sum(endings) + len(endings)) // (2 * len(endings))


@few
@given(st.text(RANKS, min_size=16, max_size=50), st.sampled_from(RANKS))
@example("A:400 2:400 3:400 6:400 T:1600", "2")
def test_bust_pct_rounds_the_dealer_odds(deck, upcard):
    odds = dealer_odds(Rules(h17=False), upcard, shoe=Shoe.parse(deck).plus(upcard))
    assert abs(bust_pct(deck, upcard) - 100 * odds.bust) <= 0.5 + 1e-9


@few
@given(st.lists(st.integers(0, 2), min_size=1, max_size=7))
def test_straights_tries_every_choice_of_cards(hand):
    for k in range(1, len(hand) + 1):
        choices = combinations(cards_of(hand), k)
        runs = sum(ranks == tuple(range(ranks[0], ranks[0] + k)) for ranks in choices)
        assert straights(hand, k) == runs


@few
@given(st.lists(st.integers(0, 4), min_size=1, max_size=5).filter(lambda suits: sum(suits) <= 10))
def test_flush_draws_every_hand(suits):
    for number in range(sum(suits) + 1):
        hands = combinations(cards_of(suits), number)
        scores = [max(Counter(hand).values(), default=0) for hand in hands]
        assert flush(suits, number) == float(Fraction(sum(scores), len(scores)))


@cache
def least_cost(n, k):
    """The rounds after the first are the same problem at k times the price."""
    return min((c * c + k * least_cost(n - c, k) for c in range(1, n + 1)), default=0)


@given(st.integers(0, 80), st.integers(1, 12))
def test_card_costs_tries_every_purchase(n, k):
    assert card_costs(n, k) == least_cost(n, k)


def test_card_costs_stays_exact_at_its_limit():
    n = 10**18
    assert card_costs(n, 2) == n * (n + 1) // 2
    assert card_costs(n, n) == (n - 1) ** 2 + n


@cache
def turns_from_zeros(disks):
    """A breadth-first search of every position."""
    blocks = [range(first, first + width) for first in range(disks) for width in (1, 2, 3)]
    queue = [(0,) * disks]
    turns = {queue[0]: 0}
    for row in queue:
        for block, step in product(blocks, (-3, -2, -1, 1, 2, 3)):
            after = tuple([(d + step) % 10 if i in block else d for i, d in enumerate(row)])
            if after not in turns:
                turns[after] = turns[row] + 1
                queue.append(after)
        if len(turns) == 10**disks:
            break
    return turns


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=4))
def test_bike_lock_searches_every_position(disks):
    current, desired = ("".join(map(str, row)) for row in zip(*disks, strict=True))
    shifts = tuple((wanted - shown) % 10 for shown, wanted in disks)
    assert bike_lock(current, desired) == turns_from_zeros(len(disks))[shifts]


def lengths_timed(timers, deadline):
    """Follow every schedule minute by minute. An interval opens only at a flip."""
    lengths = set()
    states = {((0,) * len(timers), None, True)}  # the sand, when it opened, whether one may act
    for now in range(deadline):
        running = {(sand, opened) for sand, opened, _ in states}
        for sand, opened, may_act in states:
            for flips in product((False, True), repeat=len(timers)):
                if may_act and any(flips):
                    parts = zip(timers, sand, flips, strict=True)
                    after = tuple(size - left if flip else left for size, left, flip in parts)
                    running |= {(after, opened), (after, now)}
        states = {(tuple(max(x - 1, 0) for x in sand), at, 1 in sand) for sand, at in running}
        lengths |= {now + 1 - at for _, at, ran_out in states if ran_out and at is not None}
    return lengths


@few
@given(st.lists(st.integers(1, 9), min_size=1, max_size=3), st.integers(1, 16))
def test_sand_timers_follows_every_schedule(timers, deadline):
    missed = set(range(1, deadline + 1)) - lengths_timed(timers, deadline)
    assert sand_timers(timers, deadline, deadline) == sorted(missed)
