"""The mathematics of blackjack: exact odds, best play, house edge and fast simulation.

The names in `__all__` are the public interface. They load on first use, so that importing
cutcard does not import Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cutcard._version import __version__

if TYPE_CHECKING:
    from cutcard.counting.indices.finding import IndexSet, find_indices
    from cutcard.counting.plan.file import read_plan, write_plan
    from cutcard.counting.plan.planning import plan
    from cutcard.counting.plan.result import Plan
    from cutcard.counting.ratings import CountRating, best_tags, rate_count
    from cutcard.counting.removal import RemovalEffects, effects_of_removal
    from cutcard.counting.risk import Risk
    from cutcard.exact.analysis import Analysis, analyze
    from cutcard.exact.dealer import DealerOdds, dealer_odds
    from cutcard.exact.hand import HandValues, analyze_hand
    from cutcard.exact.variations import RuleEffect, rule_effects
    from cutcard.game.actions import Action
    from cutcard.game.cards import Hand
    from cutcard.game.chart import Chart
    from cutcard.game.count import Count
    from cutcard.game.errors import CutcardError, IllegalActionError, ShoeError
    from cutcard.game.index_play import IndexPlay
    from cutcard.game.player import Player
    from cutcard.game.round import Round
    from cutcard.game.rules import Rules
    from cutcard.game.shoe import Shoe
    from cutcard.game.table import Table
    from cutcard.lab.evolution import Evolution, evolve
    from cutcard.lab.study.results import Study
    from cutcard.lab.study.running import study
    from cutcard.sidebets.bet import SideBet
    from cutcard.sidebets.countability.judging import Countability, countability
    from cutcard.sidebets.sheet import SideBetSheet, analyze_side_bet
    from cutcard.sidebets.suits import SuitedShoe
    from cutcard.sim.history import bankroll_paths, play_rounds
    from cutcard.sim.results import Simulation
    from cutcard.sim.simulation import Comparison, compare, simulate
    from cutcard.sweeps.results import Sweep
    from cutcard.sweeps.running import sweep

_HOMES = {
    "counting.ratings": ("CountRating", "best_tags", "rate_count"),
    "counting.removal": ("RemovalEffects", "effects_of_removal"),
    "exact.analysis": ("Analysis", "analyze"),
    "exact.dealer": ("DealerOdds", "dealer_odds"),
    "exact.hand": ("HandValues", "analyze_hand"),
    "exact.variations": ("RuleEffect", "rule_effects"),
    "game.actions": ("Action",),
    "game.cards": ("Hand",),
    "game.chart": ("Chart",),
    "game.errors": ("CutcardError", "IllegalActionError", "ShoeError"),
    "game.round": ("Round",),
    "game.rules": ("Rules",),
    "game.shoe": ("Shoe",),
    "game.count": ("Count",),
    "game.index_play": ("IndexPlay",),
    "game.player": ("Player",),
    "game.table": ("Table",),
    "sim.history": ("bankroll_paths", "play_rounds"),
    "sim.results": ("Simulation",),
    "sim.simulation": ("Comparison", "compare", "simulate"),
    "lab.evolution": ("Evolution", "evolve"),
    "lab.study.running": ("study",),
    "lab.study.results": ("Study",),
    "counting.risk": ("Risk",),
    "counting.indices.finding": ("IndexSet", "find_indices"),
    "counting.plan.planning": ("plan",),
    "counting.plan.file": ("read_plan", "write_plan"),
    "counting.plan.result": ("Plan",),
    "sidebets.bet": ("SideBet",),
    "sidebets.countability.judging": ("Countability", "countability"),
    "sidebets.sheet": ("SideBetSheet", "analyze_side_bet"),
    "sidebets.suits": ("SuitedShoe",),
    "sweeps.results": ("Sweep",),
    "sweeps.running": ("sweep",),
}

__all__ = [
    "Action",
    "Analysis",
    "Chart",
    "Comparison",
    "Count",
    "CountRating",
    "Countability",
    "CutcardError",
    "DealerOdds",
    "Evolution",
    "Hand",
    "HandValues",
    "IllegalActionError",
    "IndexPlay",
    "IndexSet",
    "Plan",
    "Player",
    "RemovalEffects",
    "Risk",
    "Round",
    "RuleEffect",
    "Rules",
    "Shoe",
    "ShoeError",
    "SideBet",
    "SideBetSheet",
    "Simulation",
    "Study",
    "SuitedShoe",
    "Sweep",
    "Table",
    "__version__",
    "analyze",
    "analyze_hand",
    "analyze_side_bet",
    "bankroll_paths",
    "best_tags",
    "compare",
    "countability",
    "dealer_odds",
    "effects_of_removal",
    "evolve",
    "find_indices",
    "plan",
    "play_rounds",
    "rate_count",
    "read_plan",
    "rule_effects",
    "simulate",
    "study",
    "sweep",
    "write_plan",
]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(import_module(f"cutcard.{home}"), name)
            return value
    raise AttributeError(f"module 'cutcard' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
