"""Every deal played by a policy, which is freer than a chart.

A policy answers *questions*. It may tell apart offers, first decisions, split hands, pairs that
can still be split, and hands that have drawn; of the last it sees only the total and its softness.
It never sees another split hand, which is what keeps its value exact (see `splits`).
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutcard._compiled import Floats, Ints
from cutcard.exact.deals import Deals
from cutcard.exact.splits import Split
from cutcard.exact.tableau import HIT, SPLIT, STAND, SURRENDER, Played, Tableau, value_of
from cutcard.game.actions import Action
from cutcard.game.cards import ACE, UPCARDS, VALUES, Hand
from cutcard.game.chart import ROWS
from cutcard.game.rules import peeks_under

# Numbers the question put to (a hand, an upcard, the legal actions, whether it was split).
Numbering = Callable[[Hand, int, tuple[Action, ...], bool], int]

_NOT_ASKED = -1  # the last answer, which is always to stand


class _SplitQuestions(NamedTuple):
    """One pair's split hands, for a player who never resplits and for one who always does."""

    pair: int
    once: Tableau
    below_limit: Ints  # [upcard, start]
    again: Tableau
    at_limit: Ints


class PolicyPlay:
    """The questions that a round can ask, and the value of any answers. Needs every upcard."""

    def __init__(self, deals: Deals, number: Numbering) -> None:
        self.deals, self._number = deals, number
        rules, hands = deals.rules, deals.starts.hands
        self._first = self._questions(hands, 1)
        self._drawn, self._drawn_after_split = map(self._drawn_questions, (1, 2))
        self._splits = {start: self._split_questions(start) for start in deals.splits}
        self._insurance = self._offers(Action.INSURE, (ACE,))
        early = tuple(up for up in UPCARDS if rules.surrenders_early and peeks_under(rules, up))
        offers = self._offers(Action.SURRENDER, early)
        self._early_surrender = np.where(deals.legal[..., SURRENDER], offers, _NOT_ASKED)

    @property
    def insurance_gains(self) -> Floats:
        """[upcard, start]: what insuring adds to the round's value."""
        gains: Floats = self.deals.natural - (self.deals.chance - self.deals.natural) / 2
        return np.where(self._insurance != _NOT_ASKED, gains, 0.0)

    def by_upcard(self, answers: Ints) -> Floats:
        """Each upcard's share of the EV, given each question's answer as a place in `Action`.

        An offer is declined by STAND.
        """
        deals, answers = self.deals, np.append(answers, STAND)
        splits = {start: self._split_value(each, answers) for start, each in self._splits.items()}
        values = deals.action_values(_draw(deals.tableau, answers[self._drawn]), splits)
        if deals.rules.peek:  # Whoever surrenders in play has waited for the peek.
            values[..., SURRENDER] = -deals.stakes / 2
        shares = deals.round_values(values, answers[self._first])
        shares = np.where(answers[self._early_surrender] == STAND, shares, -deals.chance / 2)
        shares += self.insurance_gains * (answers[self._insurance] != STAND)
        return np.asarray(shares.sum(axis=1))

    def _split_value(self, split: _SplitQuestions, answers: Ints) -> Floats:
        def value(tableau: Tableau, actions: Ints) -> Floats:
            played = _draw(tableau, answers[self._drawn_after_split])
            return np.asarray(value_of(played.values, actions).sum(axis=1))

        actions = answers[split.below_limit]
        resplits = actions[:, split.pair - 1] == SPLIT
        once = value(split.once, np.where(actions == SPLIT, STAND, actions))
        if not resplits.any():
            return once
        return np.where(resplits, value(split.again, answers[split.at_limit]), once)

    def _split_questions(self, start: int) -> _SplitQuestions:
        deals, again = self.deals, self.deals.splits[start]
        pair, hands = deals.starts.hands[start].cards[0], again.starts.hands
        once = Split(replace(deals.rules, split_hands=2), deals.shoe, pair, UPCARDS)
        at_limit = self._questions(hands, again.starts.seat_hands)
        below_limit = self._questions(hands, 2)
        return _SplitQuestions(pair, once.tableau, below_limit, again.tableau, at_limit)

    def _drawn_questions(self, seat_hands: int) -> Ints:
        """[upcard, row]: one hand of three cards stands for all the longer hands of its row."""
        graph = self.deals.tableau.graph
        places = np.flatnonzero(graph.counts.sum(axis=1) == 3)
        # Highest first, lest a hand pass for split aces. Three aces can be nothing else.
        hands = [Hand(tuple(np.repeat(VALUES, graph.counts[i]).tolist()[::-1])) for i in places]
        hand_of = dict(zip(graph.rows[places].tolist(), hands, strict=True))
        questions = np.full((len(UPCARDS), len(ROWS)), _NOT_ASKED)
        if seat_hands <= self.deals.rules.split_hands:
            questions[:, list(hand_of)] = self._questions(list(hand_of.values()), seat_hands)
        return questions

    def _questions(self, hands: Sequence[Hand], seat_hands: int) -> Ints:
        """[upcard, hand]: the question put to each, as one of a seat's `seat_hands`."""

        def question(hand: Hand, upcard: int) -> int:
            legal = self.deals.rules.legal_actions(hand, upcard, seat_hands)
            if len(legal) == 1:
                return _NOT_ASKED
            return self._number(hand, upcard, legal, seat_hands > 1)

        return np.array([[question(hand, upcard) for hand in hands] for upcard in UPCARDS])

    def _offers(self, offer: Action, upcards: tuple[int, ...]) -> Ints:
        questions = np.full(self.deals.chance.shape, _NOT_ASKED)
        for upcard in upcards:
            questions[UPCARDS.index(upcard)] = [
                self._number(hand, upcard, (offer, Action.DECLINE), False)
                for hand in self.deals.starts.hands
            ]
        return questions


def _draw(tableau: Tableau, answers: Ints) -> Played:
    return tableau.play((answers == HIT).take(tableau.graph.rows, axis=1))
