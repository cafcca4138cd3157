"""Indices to and from CSV: a header, then a row for each index play and one for insurance."""

from collections.abc import Sequence
from typing import NamedTuple

from cutcard.game.actions import Action
from cutcard.game.cards import ACE, card_name, parse_card
from cutcard.game.count import MAX_COUNT
from cutcard.game.errors import CutcardError, check_choice, check_whole, quote, suggestion
from cutcard.game.index_play import IndexPlay
from cutcard.game.player import Player, indices_by_question
from cutcard.game.text.charts import rows_of_label
from cutcard.game.text.files import FilePath, Line, csv_text, located, read_table, write_atomically
from cutcard.game.text.numbers import parse_whole, with_sign

COLUMNS = ("hand", "upcard", "action", "index", "when")
_NEEDED = COLUMNS[:-1]
_INSURANCE = "insurance"
_ABOVE, _BELOW = "at or above", "below"
_IS_BELOW = {_ABOVE: False, ">=": False, _BELOW: True, "<": True}


class Indices(NamedTuple):
    """A player's `indices`, and the count from which to insure."""

    plays: tuple[IndexPlay, ...] = ()
    insurance: int | None = None

    def phrases(self) -> tuple[str, ...]:
        """Each index in words, insurance first."""
        plays = tuple(map(str, self.plays))
        if self.insurance is None:
            return plays
        return (f"insure at {with_sign(self.insurance)} or more", *plays)


def indices_of(player: Player) -> Indices:
    """A player's indices. One who insures by a function has none for insurance."""
    return Indices(tuple(player.indices), None if callable(player.insurance) else player.insurance)


def indices_csv(indices: Indices) -> str:
    """The text of an index file."""
    return csv_text([COLUMNS, *index_rows(indices)])


def read_indices(path: FilePath) -> Indices:
    """The indices in a file."""
    lines = read_table(path)
    with located(path):
        return indices_from_table(lines)


def write_indices(indices: Indices, path: FilePath) -> None:
    """Save indices as CSV."""
    write_atomically(path, indices_csv(indices))


def index_rows(indices: Indices) -> list[tuple[str, str, str, int, str]]:
    """The cells under `COLUMNS`, insurance first."""
    rows = []
    if indices.insurance is not None:
        rows.append((_INSURANCE, card_name(ACE), str(Action.INSURE), indices.insurance, _ABOVE))
    for play in indices.plays:
        when = _BELOW if play.below else _ABOVE
        rows.append((str(play.row), card_name(play.upcard), str(play.action), play.index, when))
    return rows


def is_index_header(line: Line) -> bool:
    return set(_NEEDED) <= set(_cells(line))


def indices_from_table(lines: Sequence[Line]) -> Indices:
    """The indices in rows of cells. Titles may stand above the header, and notes in any column."""
    start = next((place for place, line in enumerate(lines) if is_index_header(line)), None)
    if start is None:
        raise CutcardError(f"The indices have no header: {','.join(COLUMNS)}.")
    header = _checked_header(lines[start])
    plays: list[IndexPlay] = []
    insurance = None
    for line in lines[start + 1 :]:
        with located(f"line {line.number}"):
            cells = _named_cells(line, header)
            if cells["hand"] != _INSURANCE:
                plays = list(indices_by_question([*plays, *_plays(cells)]).values())
            elif insurance in (None, index := _insurance(cells)):
                insurance = index
            else:
                raise CutcardError(f"Insurance already has the index {insurance}. Keep one.")
    if not plays and insurance is None:
        raise CutcardError("The file holds no indices. Write them like: hard 16,T,stand,0")
    return Indices(tuple(plays), insurance)


def _cells(line: Line) -> list[str]:
    return [" ".join(cell.lower().split()) for cell in line.cells]


def _checked_header(line: Line) -> list[str]:
    header = _cells(line)
    for heading in header:
        if heading in COLUMNS and header.count(heading) > 1:
            raise CutcardError(f"The header has {heading} twice. Keep one.")
        if heading not in COLUMNS and (hint := suggestion(heading, set(COLUMNS) - set(header))):
            raise CutcardError(f"{quote(heading)} is not a column.{hint}")
    return header


def _named_cells(line: Line, header: list[str]) -> dict[str, str]:
    if len(line.cells) > len(header):
        raise CutcardError(f"The row has {len(line.cells)} cells, but the header {len(header)}.")
    cells = dict.fromkeys(COLUMNS, "") | dict(zip(header, _cells(line), strict=False))
    for column, cell in cells.items():
        if column not in COLUMNS and cell in _IS_BELOW:  # Skipping it could reverse the play.
            raise CutcardError(f"{quote(cell)} belongs in a column headed 'when'.")
    cells["when"] = check_choice("when", cells["when"] or _ABOVE, _IS_BELOW)
    return cells


def _plays(cells: dict[str, str]) -> list[IndexPlay]:
    rows = rows_of_label(cells["hand"])
    if not rows:
        raise CutcardError(
            f"{quote(cells['hand'])} is not a hand. "
            "Hands are like 'hard 16', 'soft 18', 'pair 8' or 'insurance'."
        )
    index, below = parse_whole("The index", cells["index"]), _IS_BELOW[cells["when"]]
    return [IndexPlay(row, cells["upcard"], cells["action"], index, below) for row in rows]


def _insurance(cells: dict[str, str]) -> int:
    against_ace = parse_card(cells["upcard"] or ACE) == ACE
    if not against_ace or cells["action"] not in ("", Action.INSURE) or _IS_BELOW[cells["when"]]:
        raise CutcardError("Insurance is taken at or above its index, like: insurance,A,insure,3")
    return check_whole("The index", parse_whole("The index", cells["index"]), -MAX_COUNT, MAX_COUNT)
