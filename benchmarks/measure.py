"""What the benchmarks share: timing, memory, running a peer, and printing a table."""

import json
import os
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any


def use_one_core() -> None:
    """Keep this process and its children on one core, where the system allows it."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def peak_megabytes() -> float:
    """The most memory that this process has held so far."""
    return megabytes(resource.getrusage(resource.RUSAGE_SELF))


def megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def time_each(work: Callable[[Any], Any], inputs: Iterable[Any]) -> tuple[list[float], list[Any]]:
    """The seconds that `work` takes on each input, and its results."""
    seconds, results = [], []
    for given in inputs:
        start = time.perf_counter()
        results.append(work(given))
        seconds.append(time.perf_counter() - start)
    return seconds, results


def run(command: Sequence[str], stdin: str = "", **environment: str) -> str:
    """What a command prints. If it fails, so does the benchmark."""
    done = subprocess.run(
        command, input=stdin, capture_output=True, text=True, env=os.environ | environment
    )
    if done.returncode:
        raise SystemExit(f"{shlex.join(command)} failed:\n{done.stderr}")
    return done.stdout


def time_command(command: Sequence[str], repeats: int, **environment: str) -> list[float]:
    """The seconds that each of several runs takes, from start to exit."""
    return time_each(lambda _: run(command, **environment), range(repeats))[0]


def ask_peer(command: str, lines: Iterable[str] = ()) -> dict[str, Any]:
    """The JSON that another program prints when given these lines."""
    return json.loads(run(shlex.split(command), "".join(f"{line}\n" for line in lines)))


def duration(seconds: float) -> str:
    """A time in the unit that suits it."""
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table, ready for the docs."""
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")
