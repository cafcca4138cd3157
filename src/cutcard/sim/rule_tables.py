"""The rules and a player's strategy as tables by state, which is how they reach the kernel."""

from functools import lru_cache

import numpy as np

from cutcard._compiled import Bools, Floats, Ints
from cutcard.game.actions import PLAYS
from cutcard.game.cards import VALUES
from cutcard.game.chart import Chart, Row
from cutcard.game.count import MAX_COUNT
from cutcard.game.index_play import IndexPlay, indexed_action
from cutcard.game.player import indices_by_question
from cutcard.game.rules import Rules
from cutcard.sim.hand_states import BUST, NATURAL, NEXT_STATE, SCORE, SCORES, STATES, SURRENDERED
from cutcard.sim.records import COUNTS

# The states in which a player may have something to decide.
_DECIDING = [
    (number, state)
    for number, state in enumerate(STATES)
    if len(state.hand.cards) > 1 and state.hand.total < 21
]


def dealer_hits(rules: Rules) -> Bools:
    """[state]"""
    return np.array([rules.dealer_hits(hand.total, hand.is_soft) for hand, _ in STATES])


def dealer_next(rules: Rules) -> Ints:
    """[state, rank]: the dealer's state once that card has had its chance to be drawn."""
    return np.where(dealer_hits(rules)[:, None], NEXT_STATE, np.arange(len(STATES))[:, None])


def payoffs(rules: Rules) -> Floats:
    """[score, the dealer's state]: what a bet of 1 wins."""
    table: Floats = np.sign(np.arange(SCORES)[:, None] - SCORE).astype(float)
    dealer_natural = SCORE == NATURAL
    table[BUST] = -1
    table[NATURAL] = np.where(dealer_natural, 0, rules.blackjack_pays)
    table[SURRENDERED] = np.where(dealer_natural & (not rules.surrenders_early), -1, -0.5)
    return table


@lru_cache(maxsize=64)
def legal_actions(rules: Rules) -> Ints:
    """[upcard, state]: a bit for each of PLAYS that is legal."""
    table = np.ones((len(VALUES), len(STATES)), np.uint8)
    for number, (hand, hands) in _DECIDING:
        for upcard in VALUES:
            legal = rules.legal_actions(hand, upcard, hands)
            table[upcard - 1, number] = sum(1 << PLAYS.index(action) for action in legal)
    return table


@lru_cache(maxsize=64)
def actions(rules: Rules, chart: Chart, indices: tuple[IndexPlay, ...] = ()) -> Ints:
    """[upcard, state, level]: the action, as its place in PLAYS."""
    by_question = indices_by_question(indices)
    turning_points: dict[tuple[Row, int], set[int]] = {}
    for play in indices:
        turning_points.setdefault((play.row, play.upcard), set()).add(play.index)

    table = np.zeros((len(VALUES), len(STATES), COUNTS), np.uint8)
    for number, (hand, hands) in _DECIDING:
        for upcard in VALUES:
            points = [
                turning_points.get((row, upcard), ()) for row in (Row.of(hand), Row.of_total(hand))
            ]
            if not any(points):
                table[upcard - 1, number] = PLAYS.index(chart.action(rules, hand, upcard, hands))
                continue
            for count in sorted({-MAX_COUNT}.union(*points)):
                action = indexed_action(rules, chart, by_question, hand, upcard, hands, count)
                table[upcard - 1, number, count + MAX_COUNT :] = PLAYS.index(action)
    return table
