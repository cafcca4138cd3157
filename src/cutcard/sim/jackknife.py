"""A figure's standard error, from how it moves as each independent set of sums is left out."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cutcard._compiled import Bools, Floats

FEWEST_SHOES = 10  # from which an error means anything


def estimate(figure: Callable[..., Floats], *sums: Floats, used: Bools) -> tuple[Any, Any]:
    """A figure and its standard error, from sums whose first axis is the slot.

    `figure` must work along that first axis. `used` marks the slots that hold any shoes; with fewer
    than ten, the error is NaN. So is a figure that divides by zero.
    """
    sums = tuple(array[used] for array in sums)
    slots = len(sums[0])
    wholes = [array.sum(axis=0, keepdims=True) for array in sums]
    with np.errstate(divide="ignore", invalid="ignore"):
        value = figure(*wholes)[0]
        without_each = figure(*(whole - array for whole, array in zip(wholes, sums, strict=True)))
        spread = without_each.var(axis=0) * (1 if slots >= FEWEST_SHOES else np.nan)
    error = np.sqrt((slots - 1) * spread)
    return np.where(np.isinf(value), np.nan, value).tolist(), error.tolist()
