"""Playing efficiency, as Peter Griffin defined it: a count's share of the gain from varying play.

Part way through a shoe, the advantage of one play over another is nearly normal. Its mean m is
the full shoe's, and its standard deviation b follows from the decision's effects of removal. A
player who knows it, and switches when it changes sign, gains b L(|m| / b), where L is the normal
loss function. A count that correlates r with the effects sees only |r| b of the deviation.

The decisions are insurance, doubling hard 10 and 11, and hitting hard 12 to 16.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from cutcard._compiled import Floats, kernel
from cutcard.exact.deals import EVERY_DEAL, Deals
from cutcard.exact.drawing import count_paths
from cutcard.exact.tableau import DOUBLE, HIT, SPLIT, STAND
from cutcard.exact.tags import spread
from cutcard.game.cards import ACE, TEN, VALUES
from cutcard.game.chart import ROWS, Row
from cutcard.game.rules import Rules
from cutcard.game.shoe import Shoe

SHARE_UNSEEN = 20 / 52

_DOUBLING_ROWS = [ROWS.index(Row("hard", total)) for total in (10, 11)]
_HITTING_ROWS = [ROWS.index(Row("hard", total)) for total in range(12, 17)]

# L(z) = E max(Z - z, 0) is read from a table, since a search needs it millions of times.
_STEP = 0.002
_Z = np.arange(0, 8, _STEP)
_LOSS = np.exp(-(_Z**2) / 2) / math.sqrt(math.tau) - [z * math.erfc(z / 2**0.5) / 2 for z in _Z]


@dataclass(frozen=True, slots=True)
class Decisions:
    """Choices between two plays. The first axis of each array is the decision."""

    frequency: Floats  # per round
    advantage: Floats  # of one play over the other, in the full shoe
    effects: Floats  # [decision, value - 1]: of removing a card, on that advantage
    deviation: Floats  # of the advantage, once only SHARE_UNSEEN of the shoe is left

    def efficiency(self, correlations: Floats) -> Floats:
        """The playing efficiency of each count, given its correlation with each decision."""
        return self._gain(correlations) / self._gain(np.ones(len(self.frequency)))

    def _gain(self, correlations: Floats) -> Floats:
        seen = np.atleast_2d(correlations * self.deviation)
        gains = _expected_gains(seen, self.advantage, self.frequency, _LOSS)
        return gains.reshape(correlations.shape[:-1])


@kernel
def _expected_gains(
    deviations: Floats, advantage: Floats, frequency: Floats, loss: Floats
) -> Floats:
    """[count]: the gain per round, given the deviation that it sees of each decision."""
    gains = np.zeros(len(deviations))
    for count in range(len(deviations)):
        for decision in range(len(advantage)):
            deviation = abs(deviations[count, decision])
            place = abs(advantage[decision]) / (deviation * _STEP)
            if place < len(loss) - 1:
                below = int(place)
                between = loss[below] + (place - below) * (loss[below + 1] - loss[below])
                gains[count] += frequency[decision] * deviation * between
    return gains


def playing_decisions(rules: Rules) -> Decisions:
    """The decisions that this game offers, with their exact effects of removal."""
    shoe = Shoe.full(rules.decks)
    hands = _HandsThatDecide(Deals(rules, shoe, EVERY_DEAL))
    frequency, gain = hands.totals(shoe)
    met = frequency > 0
    advantage = gain[met] / frequency[met]
    smaller = (hands.totals(shoe.without([card])) for card in VALUES)
    effects = np.array([gains[met] / chances[met] - advantage for chances, gains in smaller]).T
    scale = math.sqrt((len(shoe) - 1) * (1 - SHARE_UNSEEN) / SHARE_UNSEEN)
    deviation = scale * spread(effects, np.array(shoe.counts, float))
    return Decisions(frequency[met], advantage, effects, deviation)


class _HandsThatDecide:
    """The unsplit hands that meet each decision when the full shoe is played perfectly."""

    def __init__(self, deals: Deals) -> None:
        played, values = deals.play_perfectly()
        actions = deals.best_actions(values)
        graph, orders = deals.tableau.graph, deals.tableau.orders
        self._rules = replace(deals.rules, split_hands=1)  # No decision needs a split's value.
        self._hits = played.hits
        self._paths = count_paths(graph, ((actions == HIT) * orders)[None], played.hits)[0]
        self._paths[:, graph.starts] += np.isin(actions, (HIT, STAND)) * orders
        self._may_double = deals.legal[..., DOUBLE] & (actions < SPLIT)
        self._hitting = np.equal.outer(graph.rows, _HITTING_ROWS)
        self._doubling = np.equal.outer(graph.rows[graph.starts], _DOUBLING_ROWS)

    def totals(self, shoe: Shoe) -> tuple[Floats, Floats]:
        """[decision]: its chance in this shoe, and its advantage times that chance."""
        deals = Deals(self._rules, shoe, EVERY_DEAL)
        played = deals.tableau.play(self._hits)
        hitting = played.hit[0] - deals.tableau.stand[0]
        doubling = played.values[..., DOUBLE] - played.values[..., HIT]
        ace_up = shoe.count(ACE) / len(shoe)
        insuring = ace_up * (3 * shoe.count(TEN) / (len(shoe) - 1) - 1) / 2
        chances = self._by_decision(ace_up, deals.stakes, deals.stakes_of_every_hand())
        return chances, self._by_decision(insuring, doubling, hitting)

    def _by_decision(self, insuring: float, doubling: Floats, hitting: Floats) -> Floats:
        doubles = (doubling * self._may_double) @ self._doubling
        hits = (hitting * self._paths) @ self._hitting
        return np.concatenate([[insuring], doubles.ravel(), hits.ravel()])
