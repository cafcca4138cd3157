"""The estimates that luck is measured by: what a round is worth at each step, dealt from an
infinite shoe and played by the player's chart. A poor estimate costs precision, never correctness.
"""

from typing import NamedTuple

import numpy as np

from cutcard._compiled import Floats, Ints
from cutcard.exact.tableau import SURRENDER
from cutcard.game.rules import Rules
from cutcard.game.shoe import DECK
from cutcard.sim import rule_tables
from cutcard.sim.hand_states import (
    LAST_SPLIT_CARD,
    NATURAL,
    NEXT_STATE,
    NO_CARDS,
    SCORE,
    SPLIT_CARD,
    STATES,
    SURRENDERED,
)
from cutcard.sim.records import RANKS

USUAL_ODDS = np.array(DECK) / sum(DECK)

_STEPS = 12  # of working back from finished hands; longer hands are too rare to matter
_ONE_CARD = NEXT_STATE[NO_CARDS]  # [rank]
_TWO_CARDS = NEXT_STATE[_ONE_CARD]  # [rank, rank]
_FIRST_RANK = np.array([hand.cards[0] - 1 if hand.cards else 0 for hand, _ in STATES])
_NATURAL_STATE = _TWO_CARDS[0, -1]


class LuckValues(NamedTuple):
    """The fields of the same names in the game record."""

    after_first_card: Floats
    after_upcard: Floats
    after_second_card: Floats
    natural_swing: Floats
    after_hit: Floats
    after_double: Floats
    after_dealer_card: Floats


def luck_values(rules: Rules, play: Ints, odds: Floats = USUAL_ODDS) -> LuckValues:
    """The estimates for a player who takes the action `play[upcard, state]`."""
    payoffs, dealer_hits = rule_tables.payoffs(rules), rule_tables.dealer_hits(rules)
    facing = payoffs  # [score, the dealer's state]
    for _ in range(_STEPS):
        facing = np.where(dealer_hits, facing[:, NEXT_STATE] @ odds, payoffs)

    found_by_peek = rules.peek * odds * (SCORE[_TWO_CARDS] == NATURAL)  # [upcard, hole]
    natural_chance = found_by_peek.sum(axis=1, keepdims=True)
    hole_odds = (odds - found_by_peek) / (1 - natural_chance)
    finished = (facing[:, _TWO_CARDS] * hole_odds).sum(axis=2).T  # [upcard, score]
    stand = finished[:, SCORE]
    after_double = 2 * stand[:, NEXT_STATE]
    holding = _playing_on(rules, play, odds, stand, after_double @ odds, finished[:, [SURRENDERED]])

    natural_swing = payoffs[SCORE, _NATURAL_STATE] - holding
    before_peek = holding + natural_chance * natural_swing
    if rules.surrenders_early:
        before_peek = np.where(play == SURRENDER, -0.5, before_peek)
    after_second_card = before_peek[:, _TWO_CARDS]
    after_upcard = (after_second_card @ odds).T
    return LuckValues(
        after_first_card=after_upcard @ odds,
        after_upcard=after_upcard,
        after_second_card=after_second_card,
        natural_swing=natural_swing,
        after_hit=holding[:, NEXT_STATE],
        after_double=after_double,
        after_dealer_card=facing[:, NEXT_STATE],
    )


def edge_and_effects(rules: Rules, play: Ints) -> tuple[float, Floats]:
    """A round's value, and its slope as the unseen cards tend toward each rank."""

    def edge(odds: Floats) -> float:
        return float(luck_values(rules, play, odds).after_first_card @ odds)

    step, usual = 1e-4, edge(USUAL_ODDS)
    nudged = USUAL_ODDS * (1 - step) + step * np.eye(RANKS)
    return usual, (np.array([edge(odds) for odds in nudged]) - usual) / step


def _playing_on(
    rules: Rules, play: Ints, odds: Floats, stand: Floats, double: Floats, surrender: Floats
) -> Floats:
    """[upcard, state]: a hand's value. Resplits, where there are any, are taken as unlimited."""
    resplits = np.array([rules.most_hands(rank + 1) > 2 for rank in range(RANKS)])[_FIRST_RANK]
    split_card = _FIRST_RANK + np.where(resplits, SPLIT_CARD, LAST_SPLIT_CARD)
    holding = stand
    for _ in range(_STEPS):
        hit = holding[:, NEXT_STATE] @ odds
        holding = np.choose(play, (stand, hit, double, 2 * hit[:, split_card], surrender))
    return holding
