"""An evolved chart and its history as JSON."""

from cutcard.lab.evolution.breeding import Evolution
from cutcard.report.analysis import mistake_json
from cutcard.report.data import chart_json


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
