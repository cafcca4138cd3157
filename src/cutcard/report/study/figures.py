"""The study's charts: all players side by side, Naive by threshold, and each player by hand."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cutcard.lab.study.results import Score, Study
from cutcard.lab.study.roster import THRESHOLDS
from cutcard.report.figures import BLUE, PAGE_GREY
from cutcard.report.study.tables import label

_OUTCOMES = {"win_rate": "#2a7f62", "push_rate": "#b9c2bd", "loss_rate": "#d9793f"}
_WIDTH = 9.5  # inches
_COLUMNS = 4
_WHISKERS = "Whiskers are one standard error, and may be too short to see."


def charts(study: Study) -> Iterator[tuple[str, str, Figure]]:
    """Each chart's title, note and figure."""
    yield "All players side by side", f"Per hand, by EV. {_WHISKERS}", _side_by_side(study)
    for family, title in (("naive", "Naive"), ("naive_literal", "Literal Naive")):
        names = {threshold: f"{family}_{threshold}" for threshold in THRESHOLDS}
        scores = {at: study.players[name] for at, name in names.items() if name in study.players}
        if len(scores) > 1:
            yield f"{title} by threshold", f"Per hand. {_WHISKERS}", _by_threshold(scores)
    note = "Hand 1 is the first after a shuffle. The errors are with the table below."
    yield "Each player by hand", note, _by_hand(study)


def _side_by_side(study: Study) -> Figure:
    scores, places = list(study.players.values()), range(len(study.players))
    figure = _figure(1.1 + 0.27 * len(scores))
    outcomes, evs = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
    _stack(outcomes, scores, places)
    outcomes.set_yticks(places, [_label(study, name) for name in study.players], parse_math=False)
    outcomes.set(xlabel="Share of hands", ylim=(len(scores) - 0.4, -0.6))

    values, errors = _figures(scores, "ev")
    bars = evs.barh(places, values, 0.74, xerr=errors, color=BLUE, error_kw={"lw": 0.8})
    evs.bar_label(bars, [f"{100 * ev:+.2f}" for ev in values], padding=3, size=8)
    evs.axvline(0, color=PAGE_GREY, lw=0.8)
    evs.use_sticky_edges = False
    evs.set(xlabel="EV", xmargin=0.25)
    evs.xaxis.set_major_locator(MaxNLocator(5))
    for axes in (outcomes, evs):
        _tidy(axes)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _by_threshold(scores: dict[int, Score]) -> Figure:
    figure = _figure(3.3)
    outcomes, evs = figure.subplots(1, 2)
    for axes, colours in ((outcomes, _OUTCOMES), (evs, {"ev": BLUE})):
        for name, colour in colours.items():
            values, errors = _figures(list(scores.values()), name)
            axes.errorbar(list(scores), values, errors, fmt="o-", ms=4, color=colour)
        _tidy(axes)
        axes.grid(axis="y", alpha=0.3)
        axes.set(xlabel="Threshold: the % of unseen cards that are safe", xticks=list(scores))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    outcomes.set(ylabel="Share of hands", ylim=(0, None))
    evs.set(ylabel="EV")
    return figure


def _by_hand(study: Study) -> Figure:
    rows, hands = math.ceil(len(study.players) / _COLUMNS), range(1, study.rounds_per_shoe + 1)
    figure = _figure(0.4 + rows * (0.5 + 0.2 * study.rounds_per_shoe))
    for place, name in enumerate(study.players, 1):
        axes = figure.add_subplot(rows, _COLUMNS, place)
        _stack(axes, study.by_hand(name), hands)
        axes.set_title(_label(study, name), loc="left", size=9, pad=3, parse_math=False)
        axes.set(xticks=[], yticks=hands, ylim=(study.rounds_per_shoe + 0.5, 0.5), frame_on=False)
        _tidy(axes)
    return figure


def _figure(height: float) -> Figure:
    layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.07)
    figure = Figure(figsize=(_WIDTH, height), layout=layout)
    keys = [
        Patch(fc=colour, label=name.removesuffix("_rate")) for name, colour in _OUTCOMES.items()
    ]
    figure.legend(handles=keys, loc="outside upper left", ncols=3, frameon=False, fontsize=9)
    return figure


def _stack(axes: Axes, scores: Sequence[Score], places: range) -> None:
    """A bar of wins, pushes and losses for each score."""
    left = np.zeros(len(scores))
    for name, colour in _OUTCOMES.items():
        rates, _ = _figures(scores, name)
        bars = axes.barh(places, rates, 0.8, left, color=colour)
        if name != "push_rate":
            texts = [f"{100 * rate:.1f}" if rate > 0.13 else "" for rate in rates]
            axes.bar_label(bars, texts, label_type="center", color="white", size=8)
        left = left + rates
    axes.set_xlim(0, 1)


def _figures(scores: Sequence[Score], name: str) -> Any:
    """One figure of each score, and its errors."""
    return np.transpose([(getattr(each, name), getattr(each, f"{name}_error")) for each in scores])


def _label(study: Study, name: str) -> str:
    """A name cut to fit, in the characters that the chart's font is sure to have."""
    text = label(study, name).encode("latin-1", "replace").decode("latin-1")
    return text if len(text) <= 28 else f"…{text[-27:]}"


def _tidy(axes: Axes) -> None:
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(PAGE_GREY)
    axes.tick_params(labelsize=9, left=False, color=PAGE_GREY)
