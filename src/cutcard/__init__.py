"""The mathematics of blackjack: exact odds, best play, house edge and fast simulation.

`__init__.pyi` lists the public names. They load on first use, so that importing cutcard does not
import Numba.
"""

import ast
from importlib import import_module
from pathlib import Path

_HOMES = {
    alias.name: line.module
    for line in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    for alias in line.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'cutcard' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
