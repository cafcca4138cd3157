"""Some starting hands against some upcards, with everything that the shoe decides worked out."""

from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cutcard._compiled import Bools, Floats, Ints
from cutcard.exact.chances import deal_chances
from cutcard.exact.dealer_terms import dealer_terms
from cutcard.exact.drawing import TIE, hit_paybacks, start_values
from cutcard.exact.hand_graph import HandGraph, hand_graph
from cutcard.exact.standing import stand_paybacks
from cutcard.game.actions import PLAYS
from cutcard.game.cards import Hand
from cutcard.game.rules import Rules
from cutcard.game.shoe import Shoe

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(PLAYS))  # places on an `action` axis
_Number = TypeVar("_Number", bound=np.number)


class Starts(NamedTuple):
    """Starting hands and upcards, each as one of a seat's `seat_hands`."""

    hands: tuple[Hand, ...]
    upcards: tuple[int, ...]
    seat_hands: int = 1


class Tableau(NamedTuple):
    """Paybacks and chances, as `standing` defines them. Valuing a strategy is now only adding."""

    graph: HandGraph
    stand: Floats  # [mix, upcard, hand]
    chance: Floats  # [mix, upcard, start]
    natural: Floats  # the part of that chance in which the dealer has a natural
    stakes: Floats  # the part in which the hand is played, and a bet can be lost
    orders: Floats  # [mix, start]: how many times each start counts

    @classmethod
    def deal(
        cls, rules: Rules, shoe: Shoe, starts: Starts, pair: int, mixes: Floats, orders: Floats
    ) -> "Tableau":
        graph = hand_graph(starts.hands, may_draw=bool(legal_table(rules, starts)[..., HIT].any()))
        counts = np.array(shoe.counts, float)
        stand = stand_paybacks(counts, graph, dealer_terms(rules.h17, starts.upcards, pair), mixes)
        chance, natural = deal_chances(counts, graph, np.array(starts.upcards), pair, mixes)
        return cls(
            graph, stand, chance, natural, chance - natural if rules.peek else chance, orders
        )

    def only(self, mixes: slice) -> "Tableau":
        """The tableau of just these mixes."""
        return Tableau(self.graph, *(table[mixes] for table in self[1:]))

    def play(self, hits: Bools) -> "Played":
        """What the hands are worth if those of three or more cards follow `hits`."""
        hit = hit_paybacks(self.graph, self.stand, hits)
        values = start_values(self.graph, self.stand, hit, self.stakes, self.orders)
        return Played(self, hits, hit, values)


class Played(NamedTuple):
    """A tableau under one way of hitting and standing."""

    tableau: Tableau
    hits: Bools  # [upcard, hand]
    hit: Floats  # [mix, upcard, hand]: the payback of hitting
    values: Floats  # [upcard, start, action]: for standing, hitting and doubling


@lru_cache(maxsize=4096)
def legal_table(rules: Rules, starts: Starts) -> Bools:
    """[upcard, start, action]: what the rules allow."""
    legal = [
        [rules.legal_actions(hand, upcard, starts.seat_hands) for hand in starts.hands]
        for upcard in starts.upcards
    ]
    return np.array([[[play in actions for play in PLAYS] for actions in row] for row in legal])


def best_actions(values: Floats, legal: Bools, chance: Floats) -> Ints:
    """[upcard, start]: the first legal action that is worth the most, but for rounding."""
    values = np.where(legal[..., : values.shape[-1]], values, -np.inf)
    best: Ints = (values >= (values.max(axis=-1) - TIE * chance)[..., None]).argmax(axis=-1)
    return best


def value_of(values: NDArray[_Number], actions: Ints) -> NDArray[_Number]:
    """[upcard, start]: the value of the action chosen for each."""
    flat = values.reshape(-1, values.shape[-1])
    return flat[np.arange(len(flat)), actions.ravel()].reshape(actions.shape)
