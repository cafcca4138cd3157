"""The first decision of a round: every action's value for some hands against some upcards.

A value here is the net gain times the chance of the deal. With a peek, it leaves out the rounds
that the peek ends; `Deals.round_values` adds them.
"""

import numpy as np

from cutcard._compiled import Floats, Ints
from cutcard.exact.chances import deal_chances
from cutcard.exact.drawing import best_hits
from cutcard.exact.running_out import check_round_can_finish
from cutcard.exact.splits import Split
from cutcard.exact.tableau import (
    SPLIT,
    STAND,
    SURRENDER,
    Played,
    Starts,
    Tableau,
    best_actions,
    legal_table,
    value_of,
)
from cutcard.game.actions import PLAYS
from cutcard.game.cards import TEN, UPCARDS, VALUES, Hand
from cutcard.game.rules import Rules
from cutcard.game.shoe import Shoe

EVERY_DEAL = Starts(tuple(Hand((a, b)) for a in VALUES for b in VALUES if a <= b), UPCARDS)

_NOT_SPLIT = np.ones((1, 1))


class Deals:
    """These starts dealt from this shoe. Arrays are [upcard, start], or that and [action]."""

    def __init__(self, rules: Rules, shoe: Shoe, starts: Starts) -> None:
        check_round_can_finish(rules, shoe, starts.hands, starts.upcards)
        self.rules, self.shoe, self.starts = rules, shoe, starts
        self.legal = legal_table(rules, starts)
        orders = np.array([[1.0 if hand.is_pair else 2.0 for hand in starts.hands]])
        self.tableau = Tableau.deal(rules, shoe, starts, TEN, _NOT_SPLIT, orders)
        self.chance = self.tableau.chance[0] * orders
        self.natural = self.tableau.natural[0] * orders
        self.stakes = self.tableau.stakes[0] * orders
        self.splits = {
            start: Split(rules, shoe, hand.cards[0], starts.upcards)
            for start, hand in enumerate(starts.hands)
            if self.legal[0, start, SPLIT]
        }
        self._naturals = [start for start, hand in enumerate(starts.hands) if hand.is_natural]

    def play_perfectly(self) -> tuple[Played, Floats]:
        """The best way to draw, and the value of each first action when followed by best play."""
        played = self.tableau.play(best_hits(self.tableau.graph, self.tableau.stand[0]))
        split_values = {start: split.cdp1_value() for start, split in self.splits.items()}
        return played, self.action_values(played, split_values)

    def action_values(self, played: Played, split_values: dict[int, Floats]) -> Floats:
        """The values of all five actions, given how the player goes on after a hit or a split."""
        values = np.zeros((*self.chance.shape, len(PLAYS)))
        values[..., :SPLIT] = played.values
        for start, value in split_values.items():
            values[:, start, SPLIT] = value
        no_natural = self.chance - self.natural
        half_back = self.chance if self.rules.surrenders_early else no_natural
        values[..., SURRENDER] = half_back / 2 - self.stakes
        for start in self._naturals:
            values[:, start, STAND] = self.rules.blackjack_pays * no_natural[:, start]
        return values

    def stakes_of_every_hand(self) -> Floats:
        """[upcard, hand]: the chance of playing each hand of the graph, dealt in one order."""
        graph = self.tableau.graph
        every_hand = graph._replace(starts=np.arange(len(graph.totals), dtype=graph.starts.dtype))
        counts, upcards = np.array(self.shoe.counts, float), np.array(self.starts.upcards)
        chance, natural = deal_chances(counts, every_hand, upcards, TEN, _NOT_SPLIT)[:, 0]
        return np.asarray(chance - natural * self.rules.peek)

    def best_actions(self, values: Floats) -> Ints:
        return best_actions(values, self.legal, self.chance)

    def round_values(self, values: Floats, actions: Ints) -> Floats:
        """Each deal's share of the round's EV if it takes this action."""
        lost_to_peek = self.chance - self.stakes
        lost_to_peek[:, self._naturals] = 0
        shares: Floats = value_of(values, actions) - lost_to_peek
        return shares
