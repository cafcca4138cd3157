"""Every deal played by a chart. A chart is held as `cells[upcard, row]`, of places in CODES."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cutcard._compiled import Floats, Ints
from cutcard.exact.deals import Deals
from cutcard.exact.tableau import HIT, STAND, Played, Starts, Tableau, legal_table, value_of
from cutcard.game.actions import PLAYS, Action
from cutcard.game.chart import ROWS, Chart, Code, Row
from cutcard.game.rules import Rules

CODES = tuple(Code)
NO_ACTION = -1

# Whether each code hits a hand of three or more cards.
CODE_HITS = np.array([Action.HIT in code.preferences(das=True) for code in CODES])


def cells_of(chart: Chart) -> Ints:
    return np.array([[CODES.index(code) for code in codes] for _, codes in chart.rows()]).T


def chart_of(cells: Ints) -> Chart:
    return Chart(
        {
            row: [CODES[i] for i in places]
            for row, places in zip(ROWS, cells.T.tolist(), strict=True)
        }
    )


class Lookup(NamedTuple):
    """How starting hands read a chart."""

    rows: Ints  # [start]: the row that it looks up first
    total_rows: Ints  # [start]: the row for its total
    choices: Ints  # [upcard, start, code]: the code's first legal action, or NO_ACTION

    def actions(self, cells: Ints) -> Ints:
        """[upcard, start]: what `Chart.action` gives."""
        first = value_of(self.choices, cells[:, self.rows])
        by_total = value_of(self.choices, cells[:, self.total_rows])
        return np.where(first == NO_ACTION, np.maximum(by_total, STAND), first)


@lru_cache(maxsize=256)
def lookup(rules: Rules, starts: Starts) -> Lookup:
    legal = legal_table(rules, starts)
    choices = np.full((*legal.shape[:2], len(CODES)), NO_ACTION)
    for place, code in enumerate(CODES):
        for action in map(PLAYS.index, reversed(code.preferences(rules.das))):
            choices[legal[..., action], place] = action
    total_rows = np.array([ROWS.index(Row.of_total(hand)) for hand in starts.hands])
    # A pair that is left after a split is at the limit, so it plays by its total.
    rows = np.array([ROWS.index(Row.of(hand)) for hand in starts.hands])
    return Lookup(rows if starts.seat_hands == 1 else total_rows, total_rows, choices)


class Followed(NamedTuple):
    """One tableau's hands, played by a chart."""

    played: Played
    lookup: Lookup
    values: Floats  # [upcard, start, action]
    actions: Ints  # [upcard, start]

    @property
    def start_hits(self) -> Floats:
        """[mix, upcard, start]: in how many orders a start is dealt and then hit."""
        start_hits: Floats = self.played.tableau.orders[:, None] * (self.actions == HIT)
        return start_hits


class ChartPlay:
    """A round played by one chart, with what each other first action would have been worth."""

    def __init__(self, deals: Deals, cells: Ints) -> None:
        self.deals, self.cells = deals, cells
        self._row_hits = CODE_HITS[cells]
        self.splits = {}
        for start, split in deals.splits.items():
            played = self._draw(split.tableau)
            self.splits[start] = self._open(played, split.starts, played.values)
        split_values = {
            start: value_of(hands.values, hands.actions).sum(axis=1)
            for start, hands in self.splits.items()
        }
        played = self._draw(deals.tableau)
        self.unsplit = self._open(played, deals.starts, deals.action_values(played, split_values))

    def by_upcard(self) -> Floats:
        """Each upcard's share of the EV. It depends only on that upcard's cells."""
        shares: Floats = self.deals.round_values(self.unsplit.values, self.unsplit.actions).sum(1)
        return shares

    def _draw(self, tableau: Tableau) -> Played:
        return tableau.play(self._row_hits.take(tableau.graph.rows, axis=1))

    def _open(self, played: Played, starts: Starts, values: Floats) -> Followed:
        table = lookup(self.deals.rules, starts)
        return Followed(played, table, values, table.actions(self.cells))
