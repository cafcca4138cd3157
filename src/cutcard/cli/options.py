"""The options that commands share, and what they mean."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from cutcard.game.cards import VALUES, Cards
from cutcard.game.errors import CutcardError
from cutcard.game.rules import Rules
from cutcard.game.shoe import Shoe
from cutcard.game.text.files import located

GAME = "The game"
OUTPUT = "Output"
DEFAULT_RULES = "6D S17 DAS"


def option(flag: str, metavar: str, panel: str, help: str) -> object:
    """An option that takes a value, listed under the heading `panel` in `--help`."""
    return typer.Option(flag, metavar=metavar, rich_help_panel=panel, help=help)


def switch(flag: str, panel: str, help: str) -> object:
    """An option that is off unless it is given."""
    return typer.Option(flag, metavar="", rich_help_panel=panel, help=help)


RulesOption = Annotated[
    str, option("--rules", "RULES", GAME, 'Rules like "2D H17 LS 6:5", a preset or a TOML file.')
]
SeenOption = Annotated[
    str | None,
    option("--seen", "CARDS", GAME, "Cards gone from the full shoe, besides any hand and upcard."),
]
UnseenOption = Annotated[
    str | None,
    option(
        "--unseen",
        "CARDS",
        GAME,
        'Exactly the cards left, besides any hand and upcard: 35TJ, or counts like "5:4 T:16".',
    ),
]
JsonOption = Annotated[bool, switch("--json", OUTPUT, "Print only JSON, with values as fractions.")]
CsvOption = Annotated[Path | None, option("--csv", "FILE", OUTPUT, "Save the inputs and figures.")]


def shoe_before_deal(rules: Rules, seen: str | None, unseen: str | None, up: Cards = ()) -> Shoe:
    """The shoe that `--seen` or `--unseen` describes, before the cards now face `up` came out."""
    if seen is not None and unseen is not None:
        raise CutcardError("Give --seen (the cards gone) or --unseen (the cards left), not both.")
    if unseen is not None:
        return Shoe.parse(unseen).plus(up)
    gone = Shoe.parse(seen or "")
    return Shoe.full(rules.decks).without(v for v in VALUES for _ in range(gone.count(v)))


def check_destination(path: Path, suffixes: Sequence[str], *sources: Path | None) -> None:
    """Refuse a file that could not be written, or is among the `sources`, before any work."""
    with located(path):
        if path.suffix.lower() not in suffixes:
            raise CutcardError(f"The file's name must end in one of {', '.join(suffixes)}.")
        try:
            target = path.expanduser()
            if not target.parent.is_dir():
                raise CutcardError("Its folder does not exist.")
            read = [source.expanduser() for source in sources if source]
            if target.exists() and any(file.exists() and target.samefile(file) for file in read):
                raise CutcardError("That would overwrite the file being read. Choose another name.")
        except (OSError, RuntimeError):
            raise CutcardError("No file can be written under that name.") from None
