"""How kernels are compiled and cached.

Numba's own cache notices changes only in a kernel's own file, so editing a function that it calls
would silently keep the old code. Ours is a per-user folder named by a hash of every source that a
kernel can reach. That also lets it work from a read-only install.
"""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import config, event
from numpy.typing import NDArray
from platformdirs import user_cache_path

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
_SHARED_LAYERS = ("game", "exact", "sim")  # lowest first; kernels elsewhere may call on these


def kernel(function: _Function) -> _Function:
    """Compile `function` on first use, and keep the machine code between runs."""
    return _compile(function)


def inlined(function: _Function) -> _Function:
    """A small step of a kernel, merged into its callers so that a call costs nothing.

    Python cannot call it and it cannot make arrays. In return it compiles sooner, and spends no
    time counting references.
    """
    return _compile(function, forceinline=True, _nrt=False, no_cpython_wrapper=True)


def _compile(function: _Function, **options: Any) -> _Function:
    folder = _cache_folder(function.__module__.removeprefix("cutcard.").partition(".")[0])
    settings: Any = config
    usual = settings.CACHE_DIR
    settings.CACHE_DIR = str(folder or usual)
    try:
        options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        jit = numba.njit(cache=folder is not None, **options)
        return cast(_Function, jit(function))
    finally:
        settings.CACHE_DIR = usual


@cache
def _cache_folder(layer: str) -> Path | None:
    """Where this layer's kernels are kept, or None if nothing can be written."""
    root = os.environ.get("CUTCARD_CACHE_DIR") or user_cache_path("cutcard", appauthor=False)
    folder = Path(root) / "kernels" / f"{layer}-{_fingerprint(layer)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def _fingerprint(layer: str) -> str:
    below = _SHARED_LAYERS[: _SHARED_LAYERS.index(layer)] if layer in _SHARED_LAYERS else None
    sources = [Path(__file__)]
    for name in (*(_SHARED_LAYERS if below is None else below), layer):
        sources += sorted((_PACKAGE / name).rglob("*.py"))
    # Numba's settings, such as bounds checks, change the machine code too.
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest = hashlib.sha256(repr(settings).encode())
    for source in sources:
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class _CompileNotice(event.Listener):
    """Logs once that the wait is for the compiler. The command line shows it."""

    told = False

    def on_start(self, event: Any) -> None:
        if not self.told and str(event.data["dispatcher"].__module__).startswith("cutcard."):
            self.told = True
            logging.getLogger("cutcard").info("Compiling for this machine; later runs are quick.")

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())  # type: ignore[no-untyped-call]
