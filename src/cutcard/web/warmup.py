"""Compiling or loading the kernels at start, while the pages are already being served."""

import gc
import logging
from collections.abc import Callable, Mapping
from threading import Thread

import cutcard

Stages = Mapping[str, Callable[[], object]]


def warm_exact() -> None:
    rules = cutcard.Rules()
    game = cutcard.analyze(rules)
    game.ev_of(game.chart)
    cutcard.analyze_hand(rules, "88", "T")
    cutcard.dealer_odds(rules, "T")


def warm_simulator() -> None:
    cutcard.plan(
        cutcard.Rules(), bankroll=10_000, min_bet=10, max_bet=100, top=0, rounds=100_000, workers=1
    )
    # Numba leaves so many lasting objects that each full collection of them would stall a reply.
    gc.collect()
    gc.freeze()


STAGES: Stages = {"exact": warm_exact, "simulator": warm_simulator}  # every page needs the first


class Warmup:
    """Runs the stages in order, in the background. `warming` names those not yet done."""

    def __init__(self, stages: Stages) -> None:
        self.warming = tuple(stages)
        Thread(target=self._run, args=[stages], name="warm-up", daemon=True).start()

    def _run(self, stages: Stages) -> None:
        for name, stage in stages.items():
            try:
                stage()
            except Exception:  # The pages must not wait for ever.
                logging.getLogger("cutcard").exception("Warming up failed at %r.", name)
            self.warming = self.warming[1:]
