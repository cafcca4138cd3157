"""All that evolution is told about a game: what a cell may say, and what a whole chart is worth."""

import numpy as np

from cutcard._compiled import Floats, Ints
from cutcard.exact.chart_play import CODES, ChartPlay, lookup
from cutcard.exact.deals import EVERY_DEAL, Deals
from cutcard.exact.inputs import checked_shoe
from cutcard.game.actions import PLAYS
from cutcard.game.cards import UPCARDS
from cutcard.game.chart import ROWS, Code
from cutcard.game.rules import Rules


class Fitness:
    """The exact value of charts in one game. Charts are `[chart, upcard, row]`, places in CODES."""

    def __init__(self, rules: Rules) -> None:
        self._deals = Deals(rules, checked_shoe(rules, None), EVERY_DEAL)

    def __call__(self, charts: Ints) -> Floats:
        """[chart, upcard]: each upcard's share of the EV, which only its own column decides."""
        return np.array([ChartPlay(self._deals, cells).by_upcard() for cells in charts])

    def random_charts(self, random: np.random.Generator, count: int) -> Ints:
        """Charts in which each cell is equally likely to hold any code that the rules allow."""
        allowed = self._allowed_codes()
        charts: Ints = (random.random((count, *allowed.shape)) + allowed).argmax(axis=-1)
        return charts

    def _allowed_codes(self) -> Ints:
        """[upcard, row, code]: 1 for stand, hit, and codes that some hand in the row may follow."""
        table = lookup(self._deals.rules, EVERY_DEAL)
        allowed = np.zeros((len(UPCARDS), len(ROWS), len(CODES)), int)
        for place, row in enumerate(ROWS):
            hands = (table.rows == place) | (table.total_rows == place)
            legal = np.asarray(self._deals.legal[:, hands].any(axis=1))
            for code in row.codes:
                wishes = code.preferences(das=True)
                if code in (Code.STAND, Code.HIT):
                    allowed[:, place, CODES.index(code)] = 1
                elif wishes == code.preferences(das=False):  # One game needs no "split if DAS".
                    allowed[:, place, CODES.index(code)] = legal[:, PLAYS.index(wishes[0])]
        return allowed
