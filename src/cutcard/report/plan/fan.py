"""Where a plan's bankroll is likely to be as play goes on."""

from collections.abc import Iterable, Sequence

import numpy as np

from cutcard._compiled import Floats
from cutcard.counting.plan.result import Plan
from cutcard.counting.risk import Risk


def bankroll_fan(plan: Plan, rounds: Iterable[float], quantiles: Sequence[float]) -> Floats:
    """[quantile, moment]: the bankroll after each number of rounds, if play never stops."""
    risk = Risk(plan.win_per_round, plan.sd_per_round)
    wins = [risk.results(float(played), quantiles) for played in rounds]
    return np.asarray(plan.bankroll + np.transpose(wins))
