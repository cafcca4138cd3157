"""`cutcard evolve`: breed a strategy chart from random ones."""

from pathlib import Path
from typing import Annotated

import typer

from cutcard.cli.options import (
    DEFAULT_RULES,
    OUTPUT,
    JsonOption,
    RulesOption,
    check_destination,
    option,
)
from cutcard.cli.output import INTERRUPTED, emit_run, tell
from cutcard.cli.play_options import RUN
from cutcard.cli.progress import progress_bar
from cutcard.game.text.rules import load_rules
from cutcard.report.figures import FIGURE_SUFFIXES, save_figure

PopulationOption = Annotated[int, option("--population", "N", RUN, "Charts in a generation.")]
GenerationsOption = Annotated[
    int, option("--generations", "N", RUN, "The most to breed; fewer once gains cease.")
]
SeedOption = Annotated[int | None, option("--seed", "N", RUN, "Decides the whole run.")]
PlotOption = Annotated[
    Path | None, option("--plot", "FILE", OUTPUT, "Draw the progress: .png, .svg or .pdf.")
]
ChartCsvOption = Annotated[Path | None, option("--csv", "FILE", OUTPUT, "Save the evolved chart.")]


def evolve(
    rules: RulesOption = DEFAULT_RULES,
    population: PopulationOption = 80,
    generations: GenerationsOption = 200,
    seed: SeedOption = None,
    plot: PlotOption = None,
    csv: ChartCsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """Breed a chart from random ones with a genetic algorithm.

    \b
    Examples:
      cutcard evolve --generations 10 --seed 1 --plot progress.png
      cutcard evolve --rules "1D H17 LS" --generations 5 --csv young.csv
    """
    game = load_rules(rules)
    if plot:
        check_destination(plot, FIGURE_SUFFIXES)
    if csv:
        check_destination(csv, (".csv",))

    from cutcard.lab import evolution
    from cutcard.report.evolution import evolution_json, evolution_report

    with progress_bar("Evolving") as progress:
        result = evolution.evolve(
            game, population=population, generations=generations, seed=seed, progress=progress
        )
    emit_run(game, evolution_report(result), evolution_json(result), as_json=as_json, csv=None)
    if csv:
        result.chart.write(csv)
        tell(f"Saved {csv}")
    if plot:
        from cutcard.report.evolution_figure import evolution_figure

        save_figure(evolution_figure(result), plot)
        tell(f"Saved {plot}")
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)
