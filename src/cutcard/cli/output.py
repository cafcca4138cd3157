"""Where output goes: results to standard output, as text or JSON; all else to standard error."""

import json
import logging
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments

from cutcard._version import __version__
from cutcard.game.rules import Rules
from cutcard.game.shoe import Shoe
from cutcard.game.text.files import write_atomically
from cutcard.report.figures_csv import figures_csv
from cutcard.report.text import Report, printable

WIDTH = 80
BAD_INPUT = 2
INTERRUPTED = 130


def show(*sections: RenderableType) -> None:
    """Print sections with a blank line between them. Text is never taken as markup."""
    console = Console(width=WIDTH, markup=False, emoji=False, highlight=False)
    for index, section in enumerate(sections):
        if index:
            console.line()
        for line in console.render_lines(section, pad=False):
            console.print(Segments([*_without_padding(line), Segment.line()]), end="")


def print_json(result: Mapping[str, object]) -> None:
    """Print a result as one JSON object, with the version that produced it."""
    text = json.dumps({"version": __version__, **result}, indent=2, allow_nan=False)
    print(text, flush=True)  # Flush here, where Typer ends quietly if the pipe has closed.


def emit_json(rules: Rules, shoe: Shoe, /, **result: object) -> None:
    """Print a result as JSON, with the game that produced it."""
    print_json(_game_json(rules, shoe) | result)


def emit_run(
    rules: Rules, report: Report, data: dict[str, Any], *, as_json: bool, csv: Path | None
) -> None:
    """Print a simulated result and then save it, so that a failure to save cannot lose it."""
    shoe = Shoe.full(rules.decks)
    if as_json:
        emit_json(rules, shoe, **data)
    else:
        show(*report)
    if csv:
        write_atomically(csv, figures_csv(_game_json(rules, shoe) | data))
        tell(f"Saved {csv}")


def tell(message: str) -> None:
    """Say something on standard error, with any control characters escaped."""
    print(printable(message), file=sys.stderr)


@contextmanager
def notices() -> Iterator[None]:
    """Show what the library logs, such as that it is compiling, on standard error."""
    logger, handler = logging.getLogger("cutcard"), logging.StreamHandler()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def _game_json(rules: Rules, shoe: Shoe) -> dict[str, object]:
    game = {"rules": asdict(rules), "rules_text": str(rules), "shoe": shoe.counts}
    return {"version": __version__, **game}


def _without_padding(line: list[Segment]) -> list[Segment]:
    """A line without the invisible spaces with which Rich fills out a table's last column."""
    while line and not (line[-1].style and line[-1].style.bgcolor):
        text, style, _ = line.pop()
        if text.strip():
            return [*line, Segment(text.rstrip(), style)]
    return line
