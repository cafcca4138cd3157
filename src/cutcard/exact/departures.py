"""Composition-dependent exceptions: hands whose particular cards overrule the chart.

Each is weighted by how often a player who follows the chart holds it. Their worths then add up to
all that perfect play gains over the chart, but for what it gains after a split.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from cutcard._compiled import Floats
from cutcard.exact.chart_play import ChartPlay
from cutcard.exact.drawing import count_paths
from cutcard.exact.tableau import Played, value_of
from cutcard.game.actions import PLAYS, Action
from cutcard.game.cards import UPCARDS, Hand

_NO_GAIN = 1e-10  # rounding


@dataclass(frozen=True, slots=True)
class ChartException:
    """A hand that is better played against the chart: by `gain` when held, `worth` per round."""

    hand: Hand
    upcard: int
    chart: Action
    best: Action
    gain: float
    worth: float


def chart_exceptions(
    play: ChartPlay, perfect: Played, values: Floats
) -> tuple[ChartException, ...]:
    """Where `play` departs from perfect play, whose first actions have these `values`."""
    found = (*_with_two_cards(play, values), *_with_more_cards(play, perfect))
    return tuple(
        sorted((each for each in found if each.gain > _NO_GAIN), key=lambda each: -each.worth)
    )


def _with_two_cards(play: ChartPlay, values: Floats) -> Iterator[ChartException]:
    deals, charted = play.deals, play.unsplit.actions
    best = deals.best_actions(values)
    worths = value_of(values, best) - value_of(values, charted)
    for cell in map(tuple, np.argwhere((best != charted) & (deals.stakes > 0))):
        hand = deals.tableau.graph.hand(deals.tableau.graph.starts[cell[1]])
        worth = float(worths[cell])
        gain = worth / float(deals.stakes[cell])
        yield ChartException(
            hand, UPCARDS[cell[0]], PLAYS[charted[cell]], PLAYS[best[cell]], gain, worth
        )


def _with_more_cards(play: ChartPlay, perfect: Played) -> Iterator[ChartException]:
    graph, charted = perfect.tableau.graph, play.unsplit.played.hits
    paths = count_paths(graph, play.unsplit.start_hits, charted)[0]
    stakes = play.deals.stakes_of_every_hand()
    for column, place in np.argwhere((perfect.hits != charted) & (paths * stakes > 0)):
        gain = abs(perfect.hit[0, column, place] - perfect.tableau.stand[0, column, place])
        chart, best = (
            Action.HIT if hits[column, place] else Action.STAND for hits in (charted, perfect.hits)
        )
        yield ChartException(
            graph.hand(place),
            UPCARDS[column],
            chart,
            best,
            gain=float(gain / stakes[column, place]),
            worth=float(gain * paths[column, place]),
        )
