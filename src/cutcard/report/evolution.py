"""An evolved chart, and how near it came to the best one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cutcard.game.cards import card_name
from cutcard.report.analysis import LONGEST_LIST, chart_json, mistake_json
from cutcard.report.chart_text import chart_text
from cutcard.report.text import Report, facts, game_facts, note, percent, table

if TYPE_CHECKING:
    from cutcard.lab.evolution import Evolution

_NEUTRAL_CELLS = (
    "Choices that never arise stay random, such as soft 12 where aces are always split. "
    "For a chart to learn, use cutcard analyze."
)


def evolution_report(result: Evolution) -> Report:
    summary = facts(
        ("Run", evolution_in_words(result)),
        ("House edge", f"{percent(-result.history[0].mean_ev):>9} with the random charts"),
        ("", f"{percent(-result.ev):>9} with the evolved chart"),
        ("", f"{percent(-result.best_chart_ev):>9} with the best chart"),
        ("Gap", f"{percent(result.gap):>9} of the first bet, per round"),
    )
    chart: Report = [chart_text(result.chart), note(_NEUTRAL_CELLS)]
    return [game_facts(result.rules), *chart, summary, *_mistakes(result)]


def evolution_in_words(result: Evolution) -> str:
    generations = f"{result.generations:,} generation{'' if result.generations == 1 else 's'}"
    ending = ", interrupted" if result.interrupted else ""
    return f"{generations} of {result.population:,} charts, seed {result.seed}{ending}"


def evolution_json(result: Evolution) -> dict[str, object]:
    return {
        "seed": result.seed,
        "population": result.population,
        "generations": result.generations,
        "interrupted": result.interrupted,
        "ev": result.ev,
        "best_chart_ev": result.best_chart_ev,
        "gap": result.gap,
        "chart": chart_json(result.chart),
        "mistakes": list(map(mistake_json, result.mistakes)),
        "history": [
            {"generation": number, **each._asdict()} for number, each in enumerate(result.history)
        ],
    }


def _mistakes(result: Evolution) -> Report:
    if not result.mistakes:
        return ["No cell loses anything against the best chart."]
    shown = result.mistakes[:LONGEST_LIST]
    cells = table("Cells that differ", ["Hand", "Up", "Evolved", "Best"], ["Cost per round"])
    for each in shown:
        codes = each.played.meaning, each.best.meaning
        cells.add_row(str(each.row), card_name(each.upcard), *codes, percent(each.cost, 6))
    counted = f"{len(shown)} of {len(result.mistakes)}"
    return [cells, note(f"{counted}, dearest first. Each cost is that of the cell alone.")]
