"""The exact value of a split, resplits included.

While every split hand follows one fixed strategy, cards that the other hands draw do not change
this hand's expectation: unseen, they might as well be in the shoe. What does matter is what the
course of the split tells us, namely which second cards were pair cards and which were not.

Write x for "one more card is dealt, and it is a pair card". Then "it is not one" is 1 - x, and
each course of a split is a polynomial in x. Summed over all courses and hands they give a *mix*:
whole-number weights on the paybacks of a single hand with 0, 1, 2, ... more pair cards gone.

The strategy is the one called CDP1: play each hand as is best with just the other pair card gone,
and resplit whenever the rules allow.
"""

from functools import cache

import numpy as np
from numpy.polynomial import Polynomial

from cutcard._compiled import Floats
from cutcard.exact.drawing import best_hits
from cutcard.exact.tableau import Starts, Tableau, best_actions, legal_table, value_of
from cutcard.game.cards import VALUES, Hand
from cutcard.game.rules import Rules
from cutcard.game.shoe import Shoe

_PAIR_CARD = Polynomial([0, 1])


class Split:
    """The hands that come of splitting a pair. Their starts are its card and each second card."""

    def __init__(self, rules: Rules, shoe: Shoe, pair: int, upcards: tuple[int, ...]) -> None:
        most_hands = rules.most_hands(pair)
        self.starts = Starts(_second_cards(pair), upcards, most_hands)
        self._legal = legal_table(rules, self.starts)
        is_pair = np.equal(VALUES, pair)
        orders = np.array([np.ones(len(VALUES)), ~is_pair, is_pair], float)
        tableau = Tableau.deal(rules, shoe, self.starts, pair, _mixes(most_hands), orders)
        self._guide = tableau.only(slice(0, 1))
        self.tableau = tableau.only(slice(1, 3))

    def cdp1_value(self) -> Floats:
        """[upcard]: the net gain of all the hands together, times the chance of the deal."""
        guide = self._guide
        hits = best_hits(guide.graph, guide.stand[0])
        actions = best_actions(guide.play(hits).values, self._legal, guide.chance[0])
        value: Floats = value_of(self.tableau.play(hits).values, actions).sum(axis=1)
        return value


@cache
def _second_cards(pair: int) -> tuple[Hand, ...]:
    return tuple(Hand((pair, card)) for card in VALUES)


@cache
def _mixes(most_hands: int) -> Floats:
    """The mixes that decide the strategy, that value unpaired hands, and that value pairs."""
    unpaired = paired = Polynomial([0])
    courses = [(2, 0, 0)]  # so far: the hands, the pair cards dealt, the other cards dealt
    for hands, pairs, others in courses:  # The list grows as we go.
        waiting = hands - others
        if hands < most_hands and waiting:
            courses += [(hands + 1, pairs + 1, others), (hands, pairs, others + 1)]
            continue
        # One x more than `pairs`, since a hand holds only one card of the first pair.
        resplits = _PAIR_CARD ** (pairs + 1)
        # The waiting hands keep whatever they get; each other hand holds one of the other cards.
        at_limit = waiting * resplits * (1 - _PAIR_CARD) ** others
        paired += at_limit
        unpaired += at_limit + others * resplits * (1 - _PAIR_CARD) ** max(0, others - 1)
    mixes = [_PAIR_CARD.coef, unpaired.coef, paired.coef]
    return np.array([np.pad(mix, (0, max(map(len, mixes)) - len(mix))) for mix in mixes])
