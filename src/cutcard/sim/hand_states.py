"""Hands as the kernel knows them: a state for each kind of hand that the rules can tell apart.

A card moves a hand from one state to the next, and everything else is a table indexed by state. The
dealer's hand uses the same states. In the kernel a card is its *rank*, which is its value less 1.
"""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from cutcard.game.cards import ACE, VALUES, Hand
from cutcard.game.rules import MAX_SPLIT_HANDS

# What a finished hand is settled by. The totals 17 to 21 lie between STIFF and NATURAL.
BUST, STIFF, NATURAL, SURRENDERED = 0, 1, 7, 8
SCORES = 9

_UNSPLIT, _MAY_RESPLIT, _AT_LIMIT = 1, 2, MAX_SPLIT_HANDS


class State(NamedTuple):
    """One hand that stands for all in its state, as one of a seat's `hands`."""

    hand: Hand
    hands: int

    @property
    def score(self) -> int:
        if self.hand.is_bust:
            return BUST
        if self.hand.is_natural and self.hands == _UNSPLIT:
            return NATURAL
        return STIFF + max(0, self.hand.total - 16)

    def key(self) -> Hashable:
        hand, cards = self.hand, self.hand.cards
        if hand.is_bust:
            return "bust"
        if len(cards) > 2:
            return hand.total, hand.is_soft
        if len(cards) < 2 or hand.is_pair:
            return cards, self.hands
        was_split = self.hands > _UNSPLIT
        return hand.total, hand.is_soft, was_split, was_split and cards[0] == ACE


def _explore() -> tuple[list[State], list[list[int]]]:
    states = [State(Hand(()), _UNSPLIT)]
    for hands in (_MAY_RESPLIT, _AT_LIMIT):
        states += [State(Hand((value,)), hands) for value in VALUES]
    number_of = {state.key(): number for number, state in enumerate(states)}
    following = []
    for state in states:  # The list grows as we go.
        # From the third card on, it no longer matters whether the hand was split.
        hands = state.hands if len(state.hand.cards) < 2 else _UNSPLIT
        drawn = [State(state.hand + card, hands) for card in VALUES]
        for new in drawn:
            if number_of.setdefault(new.key(), len(states)) == len(states):
                states.append(new)
        following.append([number_of[new.key()] for new in drawn])
    return states, following


STATES, _following = _explore()
NEXT_STATE = np.array(_following, np.uint8)  # [state, rank]
SCORE = np.array([state.score for state in STATES], np.uint8)
TOTAL = np.array([state.hand.total for state in STATES], np.uint8)
SOFT = np.array([state.hand.is_soft for state in STATES])
PAIR = np.array([state.hand.is_pair for state in STATES])

NO_CARDS = 0
SPLIT_CARD = 1  # plus its rank: one card of a split pair, which may be split again
LAST_SPLIT_CARD = 11  # the same, where it may not
