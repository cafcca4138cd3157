"""Evolution as a picture: how far each generation falls short of the best chart."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from cutcard.lab.evolution.breeding import Evolution
from cutcard.report.evolution.terminal import evolution_in_words
from cutcard.report.figures import BLUE, GREY, ORANGE

_LINEAR_BELOW = 1e-7  # A logarithmic axis alone could not show a gap of zero.


def evolution_figure(result: Evolution) -> Figure:
    fittest, mean = result.best_chart_ev - np.transpose(result.history)
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    heading = f"{result.rules}\n{evolution_in_words(result)}"
    figure.suptitle(heading, x=0.01, ha="left", size=9, color=GREY, linespacing=1.5)
    axes = figure.add_subplot()
    axes.plot(mean, color=ORANGE, lw=1.2, label="mean of the population")
    axes.plot(fittest, color=BLUE, lw=2, label="fittest chart")
    axes.set_yscale("symlog", linthresh=_LINEAR_BELOW, linscale=0.6)
    axes.set_ylim(min(-_LINEAR_BELOW / 4, fittest.min()), 1.5)
    axes.set_title("Gap to the best chart", loc="left", weight="bold")
    axes.set(xlabel="Generation", ylabel="Share of the first bet, per round")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(FuncFormatter(_short_percent))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper right", fontsize=9)
    return figure


def _short_percent(fraction: float, _place: int) -> str:
    return f"{np.format_float_positional(100 * fraction, precision=6, trim='-')}%"
