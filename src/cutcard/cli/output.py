"""Where output goes: results to standard output, as text or JSON; all else to standard error."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments

from cutcard._version import __version__
from cutcard.game.rules import Rules
from cutcard.game.shoe import Shoe

WIDTH = 80


def show(*sections: RenderableType) -> None:
    """Print sections with a blank line between them. Text is never taken as markup."""
    console = Console(width=WIDTH, markup=False, emoji=False, highlight=False)
    for index, section in enumerate(sections):
        if index:
            console.line()
        for line in console.render_lines(section, pad=False):
            console.print(Segments([*_without_padding(line), Segment.line()]), end="")


def emit_json(rules: Rules, shoe: Shoe, /, **result: object) -> None:
    """Print a result as one JSON object, with the version and the game that produced it."""
    game = {"rules": asdict(rules), "rules_text": str(rules), "shoe": shoe.counts}
    text = json.dumps({"version": __version__, **game, **result}, indent=2, allow_nan=False)
    print(text, flush=True)  # Flush here, where Typer ends quietly if the pipe has closed.


def tell(message: str) -> None:
    """Say something on standard error, with any control characters escaped."""
    safe = "".join(char if char.isprintable() else repr(char)[1:-1] for char in message)
    print(safe, file=sys.stderr)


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


def _without_padding(line: list[Segment]) -> list[Segment]:
    """A line without the invisible spaces with which Rich fills out a table's last column."""
    while line and not (line[-1].style and line[-1].style.bgcolor):
        text, style, _ = line.pop()
        if text.strip():
            return [*line, Segment(text.rstrip(), style)]
    return line
