"""A simulation's inputs and figures as plain data, for JSON and CSV."""

import inspect
import linecache
import math
from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from cutcard.game.player import Player, Strategy, count_of
from cutcard.game.rules import Rules
from cutcard.game.table import Table
from cutcard.game.text.indices import COLUMNS, Indices, index_rows
from cutcard.report.analysis import chart_json
from cutcard.sim.results import Simulation
from cutcard.sim.simulation import Comparison

_OF_THE_RUN = ("rules", "table", "seed", "interrupted", "shoes", "_tally")


def simulation_json(result: Simulation, asked: Mapping[str, object]) -> dict[str, Any]:
    """Every input and figure. `asked` holds the arguments that said what to run."""
    return _run_json(result, asked) | _player_result_json(result)


def comparison_json(comparison: Comparison, asked: Mapping[str, object]) -> dict[str, Any]:
    results = comparison.players
    return _run_json(next(iter(results.values())), asked) | {
        "players": {name: _player_result_json(result) for name, result in results.items()},
        "differences": [known(asdict(each)) for each in comparison.differences],
    }


def table_json(table: Table, rules: Rules) -> dict[str, object]:
    return asdict(table) | {"cut_card": table.cards_dealt(rules.decks)}


def player_json(player: Player) -> dict[str, object]:
    given = {
        key: _function_json(value) if callable(value) else value
        for key, value in vars(player).items()
    }
    count, indices = count_of(player), index_rows(Indices(tuple(player.indices)))
    return given | {
        "chart": chart_json(player.chart) if player.chart else None,
        "count": asdict(count) if count else None,
        "indices": [dict(zip(COLUMNS, row, strict=True)) for row in indices],
    }


def _run_json(result: Simulation, asked: Mapping[str, object]) -> dict[str, Any]:
    return {
        "table": table_json(result.table, result.rules),
        "asked": dict(asked),
        "seed": result.seed,
        "interrupted": result.interrupted,
        "shoes": result.shoes,
    }


def _player_result_json(result: Simulation) -> dict[str, Any]:
    names = (field.name for field in fields(result) if field.name not in _OF_THE_RUN)
    return known({name: getattr(result, name) for name in names}) | {
        "player": player_json(result.player),
        "outcomes": [known(asdict(row)) for row in result.outcomes],
        "by_count": [known(asdict(row)) for row in result.by_count],
    }


def _function_json(function: Strategy) -> dict[str, object]:
    """The whole of the function's file, since it may use anything there."""
    function = getattr(function, "py_func", function)
    file = function.__code__.co_filename if inspect.isfunction(function) else ""
    linecache.checkcache(file)
    return {"file": file, "source": "".join(linecache.getlines(file))}


def known(figures: dict[str, Any]) -> dict[str, Any]:
    """JSON has no NaN, so a figure that cannot be known is None."""
    return {
        name: None if isinstance(value, float) and not math.isfinite(value) else value
        for name, value in figures.items()
    }
