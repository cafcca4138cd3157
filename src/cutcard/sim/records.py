"""The kernel's data, as NumPy records.

Numba counts references to every array that a function is passed, but a record is a bare pointer.
So all that the kernel reads is in one record, the `game`, and all that it changes in another, the
`shoe`. Indices are unsigned, which spares a test for negative ones.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cutcard.game.count import MAX_COUNT
from cutcard.game.player import MAX_SETTINGS
from cutcard.game.round import MAX_SEATS
from cutcard.game.rules import MAX_SPLIT_HANDS
from cutcard.game.shoe import MAX_CARDS
from cutcard.sim.hand_states import SCORES, STATES

# Numba gives a record's fields as attributes, which a type checker cannot follow.
GameRecord: TypeAlias = Any
ShoeRecord: TypeAlias = Any
Turn: TypeAlias = Any
Records: TypeAlias = Any  # any other record, or an array of them

RANKS = 10
ACE_RANK, TEN_RANK = 0, 9
NO_RANK = 10  # as the rank that the hole card cannot be: there is none
RANK_BITS, RED = 15, 16  # the parts of a card's byte

COUNTS = 2 * MAX_COUNT + 1  # a count's *level* is the count plus MAX_COUNT
STAGES = 32  # of a shoe, from the shuffle to the cut card
BY_COUNT = 255  # in place of an action that an index decides
FLOOR, TRUNCATE, ROUND = range(3)
NO_FAULT, PLAY_FAILED, BET_FAILED, INSURANCE_FAILED = range(4)

LONGEST_HAND = 22
MOST_HANDS = MAX_SEATS * MAX_SPLIT_HANDS
LONGEST_ROUND = (MOST_HANDS + 1) * LONGEST_HAND
MOST_ROUNDS = MAX_CARDS // 4 + 1  # of a shoe
_STATES = len(STATES)


class Layout(NamedTuple):
    """What shapes the kernel's loops. Where these are constants, it compiles to much less."""

    others: int  # players, who take the first seats
    seats: int
    adjusts: bool
    extras: bool  # whether there may be users' functions to call or rounds to write down


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


# What a user's function sees. docs/strategies.md describes each field.
TURN = _record(
    total="i8",
    soft="?",
    pair="?",
    size="i8",
    cards=("i8", LONGEST_HAND),
    upcard="i8",
    hands="i8",
    can_hit="?",
    can_double="?",
    can_split="?",
    can_surrender="?",
    unseen=("i8", RANKS),
    unseen_total="i8",
    count="i8",
    running_count="f8",
    rounds="i8",
    last_bet="f8",
    last_result="f8",
    settings=("f8", MAX_SETTINGS),
    next_cards=("i8", LONGEST_HAND),
)

# What one round came to, for a bet of 1 on each spot.
RESULT_OF_ROUND = _record(
    level="u8",
    bet="f8",
    result="f8",
    spot_squares="f8",
    naturals="i8",
    luck="f8",
    drift="f8",  # the luck of the shoe, in money
)

GAME = _record(
    # The table
    shoe_size="i8",
    cut_card="i8",
    rounds_per_shoe="i8",
    burn="i8",
    shuffle_ahead="i8",
    others="i8",
    spots="i8",
    full_counts=("f8", RANKS),
    # The rules
    peeks_for=("u1", RANKS),  # by the upcard: the hole card that makes a natural, or NO_RANK
    early_surrender="?",
    blackjack_pays="f8",
    most_hands=("u1", RANKS),
    dealer_hits=("u1", _STATES),
    dealer_next=("u1", (_STATES, RANK_BITS + 1)),  # a hand that stands stays as it is
    legal=("u1", (RANKS, _STATES)),  # a bit for each action
    payoffs=("f8", (SCORES, _STATES)),  # by the dealer's state
    # The players. Running counts are doubled, which makes them whole.
    others_play=("u1", (RANKS, _STATES)),
    play=("u1", (RANKS, _STATES)),
    play_by_count=("u1", (RANKS, _STATES, COUNTS)),
    counts_cards="?",
    tags=("i8", 2 * RED),
    starting_count="i8",
    pivot="i8",
    rounding="i8",
    bets=("f8", COUNTS),
    insure_from="u8",
    leave_below="u8",
    play_hook="u8",  # the address of a user's compiled function, or 0
    bets_hook="u8",
    insurance_hook="u8",
    sees_next_cards="?",
    # The luck adjustment: estimates of the round's value after a card of each rank (the last axis)
    adjusts="?",
    after_first_card=("f8", RANKS),
    after_upcard=("f8", (RANKS, RANKS)),  # by the first card
    after_second_card=("f8", (RANKS, RANKS, RANKS)),  # by the upcard and the first card
    natural_swing=("f8", (RANKS, _STATES)),  # what a peek that finds one changes
    after_hit=("f8", (RANKS, _STATES, RANKS)),
    after_double=("f8", (RANKS, _STATES, RANKS)),
    after_dealer_card=("f8", (SCORES, _STATES, RANKS)),
    later_rounds=("f8", (STAGES, COUNTS, RANKS)),  # their value, were all unseen cards of a rank
    stages_a_card="f8",
    stages_a_round="f8",
    # Indexed by a number of cards
    inverse=("f8", MAX_CARDS + 1),
    judged_cards=("i4", 2 * MAX_CARDS + 1),
    new_cards=("u1", MAX_CARDS),
)

SHOE = _record(
    random=("u8", 4),
    # cards[:position] are dealt, cards[:ready] are shuffled, and cards[:end] exist.
    position="u8",
    ready="u8",
    end="u8",
    rounds="i8",
    # What the player knows
    unseen=("f8", RANKS + 1),  # with a 0 for NO_RANK
    unseen_total="u8",
    running_count="i8",
    # The round
    round_start="u8",
    upcard="u8",
    hole="u8",
    ruled_out="u8",  # the rank that a peek has shown the hole card not to be
    first_cards=("u1", MAX_SEATS),
    second_cards=("u1", MAX_SEATS),
    starts=("u1", MAX_SEATS),  # each seat's state after the deal
    surrendered=("u1", MAX_SEATS),
    any_live="?",
    # The player's finished hands
    hands="u8",
    scores=("u1", MOST_HANDS),
    stakes=("f8", MOST_HANDS),
    hand_spots=("u1", MOST_HANDS),
    # Results, for a bet of 1 on each spot
    spot_results=("f8", MAX_SEATS),
    naturals="i8",
    adjusts="?",
    luck="f8",
    last_bet="f8",
    last_result="f8",
    fault="i8",
    answer="f8",  # what a user's function last returned
    turn=TURN,
    decisions="u8",
    actions=("u1", 2 * LONGEST_ROUND),
    cards=("u1", 2 * MAX_CARDS + LONGEST_ROUND),
)

# One round in full, for showing it.
SCRIPT = _record(
    shoe="i8",
    count="i8",
    length="i8",
    decisions="i8",
    cards=("u1", LONGEST_ROUND),
    actions=("u1", 2 * LONGEST_ROUND),
)
