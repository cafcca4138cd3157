"""The best total-dependent chart, by improving a chart until no single cell can do better.

A hand never meets the same row twice, so the EV is linear in each cell. One pass over the hands
therefore scores every code in every cell exactly, with multi-card and split hands counted in.
"""

import numpy as np

from cutcard._compiled import Floats, Ints
from cutcard.exact.chart_play import CODE_HITS, CODES, ChartPlay, Followed, Lookup, lookup
from cutcard.exact.deals import Deals
from cutcard.exact.drawing import add_hit_gains, count_paths
from cutcard.exact.tableau import SPLIT, STAND, Played
from cutcard.game.actions import PLAYS
from cutcard.game.chart import ROWS, Code

# The chart is for one game, so it needs no "split if DAS".
_ALLOWED = np.array(
    [
        [code in row.codes and code.preferences(True) == code.preferences(False) for code in CODES]
        for row in ROWS
    ]
)
_LAST_CHOICE = np.array([PLAYS.index(code.preferences(das=True)[-1]) for code in CODES])
_LIKE_THE_DEALER = np.array(
    [
        CODES.index(Code.HIT if row.kind != "pair" and row.number < 17 else Code.STAND)
        for row in ROWS
    ]
)
_ROUNDING = 1e-15  # a smaller gain in EV is no gain
_TIE_BREAK = 1e-9  # the weight of hands that the chart does not lead to
_BOLD_STEPS = 4  # Changing many cells at once is quick but could go round in circles.
_MOST_STEPS = 200


def best_chart_play(deals: Deals, perfect: Played, values: Floats) -> ChartPlay:
    """Play by the best chart, starting from what perfect play does with two cards."""
    table = lookup(deals.rules, deals.starts)
    fallbacks = _fallback_scores(deals, table, perfect, values)
    cells = np.tile(_LIKE_THE_DEALER, (len(deals.starts.upcards), 1))
    cells = _improved(cells, _start_scores(table, values) + fallbacks, every_cell=True)
    for step in range(_MOST_STEPS):
        play = ChartPlay(deals, cells)
        cells = _improved(cells, _scores(play) + fallbacks, every_cell=step < _BOLD_STEPS)
        if np.array_equal(cells, play.cells):
            break
    return play


def _improved(cells: Ints, scores: Floats, every_cell: bool) -> Ints:
    """The best code in every cell, or only in the cell of each upcard that gains most."""
    top = scores.max(axis=2)
    best = scores.argmax(axis=2)
    gain = top - np.take_along_axis(scores, cells[..., None], axis=2)[..., 0]
    change = gain > _ROUNDING * np.abs(top)
    if not every_cell:
        change &= np.arange(len(ROWS)) == gain.argmax(axis=1, keepdims=True)
    return np.where(change, best, cells)


def _scores(play: ChartPlay) -> Floats:
    """[upcard, row, code]: the EV with that code in that cell, less a constant for the cell."""
    scores = np.zeros((*play.cells.shape, len(CODES)))
    hit_gains = np.zeros(play.cells.shape)
    groups: list[tuple[Followed, Floats]] = [(play.unsplit, np.ones((len(play.cells), 1)))]
    for start, hands in play.splits.items():
        groups.append((hands, (play.unsplit.actions[:, [start]] == SPLIT).astype(float)))
    for hands, dealt in groups:
        if dealt.any():
            tableau, hits, hit, _ = hands.played
            scores += _start_scores(hands.lookup, hands.values * dealt[..., None])
            paths = count_paths(tableau.graph, hands.start_hits * dealt, hits)
            add_hit_gains(hit_gains, tableau.graph, paths, tableau.stand, hit)
    scores += hit_gains[..., None] * CODE_HITS
    return scores


def _start_scores(table: Lookup, values: Floats) -> Floats:
    """The part of the scores that comes from hands of two cards."""
    by_code = np.take_along_axis(values, np.maximum(table.choices, STAND), axis=2)
    scores: Floats = np.equal.outer(np.arange(len(ROWS)), table.rows).astype(float) @ by_code
    return scores


def _fallback_scores(deals: Deals, table: Lookup, perfect: Played, values: Floats) -> Floats:
    """Tiny scores that settle the choices that never arise, and -inf for codes not allowed."""
    tableau = perfect.tableau
    hit_gains = np.zeros((len(values), len(ROWS)))
    add_hit_gains(hit_gains, tableau.graph, np.ones_like(perfect.hit), tableau.stand, perfect.hit)
    scores = hit_gains[..., None] * CODE_HITS
    for start, hand in enumerate(deals.starts.hands):
        if hand.is_pair:
            last_resort = np.where(deals.legal[:, start], values[:, start], -np.inf)
            scores[:, table.rows[start]] = last_resort[:, _LAST_CHOICE]
    return np.where(_ALLOWED, _TIE_BREAK * scores, -np.inf)
