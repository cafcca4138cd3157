"""The one way to read and write users' files, whichever program or system saved them."""

import codecs
import csv
import io
import os
import re
import shutil
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cutcard.game.errors import CutcardError, quote

FilePath = str | os.PathLike[str]

MAX_BYTES = 1_000_000
_NEWLINE = re.compile(r"\r\n?|\n")
_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?%?", re.IGNORECASE)


class Line(NamedTuple):
    """A row of a table, with the number that an editor shows beside it."""

    number: int
    cells: tuple[str, ...]


@contextmanager
def located(place: FilePath) -> Iterator[None]:
    """Start the message of any `CutcardError` raised inside with a place, such as a file's name."""
    try:
        yield
    except CutcardError as error:
        raise type(error)(f"{_printable(place)}: {error}") from None


def read_text(path: FilePath) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain newlines."""
    with _using(path, "read") as file, file.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise CutcardError(f"it is larger than the limit of {MAX_BYTES:,} bytes.")
        return decode_text(data)


def decode_text(data: bytes) -> str:
    """The text in a file's bytes, as `read_text` gives it."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return _NEWLINE.sub("\n", text)
    raise CutcardError("it is not a text file. Save it as plain text or CSV, in UTF-8.")


def read_toml(path: FilePath) -> dict[str, Any]:
    """The keys and values of a TOML file."""
    text = read_text(path)
    with located(path):
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise CutcardError(f"This is not valid TOML: {error}.") from None


def read_table(path: FilePath) -> list[Line]:
    """The rows of a table in a file, as `parse_table` gives them."""
    text = read_text(path)
    with located(path):
        return parse_table(text)


def parse_table(text: str) -> list[Line]:
    """The rows of a table separated by tabs, semicolons, commas or spaces.

    Cells are stripped. Blank rows are left out, and so are the empty cells that end a row.
    """
    if len(text) > MAX_BYTES:
        raise CutcardError(f"The table is longer than the limit of {MAX_BYTES:,} characters.")
    lines = _NEWLINE.split(text.removeprefix("\ufeff"))
    separator = _separator([line.strip() for line in lines if line.strip()])
    if separator is None:
        rows = [Line(number, tuple(line.split())) for number, line in enumerate(lines, 1)]
    else:
        rows = list(_separated(lines, separator))
    return [row for row in rows if row.cells]


def write_atomically(path: FilePath, data: str | bytes) -> None:
    """Write a file whole or not at all. Text is saved as UTF-8."""
    with _using(path, "write") as file:
        target = Path(os.path.realpath(file))  # A link stays a link.
        if target.exists() and not os.access(target, os.W_OK):
            raise CutcardError("it is read-only.")
        draft = target.with_name(f".cutcard-{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(data.encode() if isinstance(data, str) else data)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV, in which no text becomes a spreadsheet formula and numbers stay numbers."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


@contextmanager
def _using(path: FilePath, verb: str) -> Iterator[Path]:
    """The path of an ordinary file. Any failure inside becomes an error that names it."""
    if not isinstance(path, str | os.PathLike) or path == "":
        raise CutcardError(f"Expected the name of a file to {verb}, not {quote(path)}.")
    try:
        file = Path(path).expanduser()
        if file.exists() and not file.is_file():
            raise CutcardError(f"it is a {'folder' if file.is_dir() else 'device'}, not a file.")
        yield file
    except (OSError, ValueError, RuntimeError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise CutcardError(f"Cannot {verb} {_printable(path)}: {cause}") from None


def _printable(place: FilePath) -> str:
    name = os.fspath(place)
    return name if name.isprintable() and len(name) < 300 else quote(name)


def _separator(lines: list[str]) -> str | None:
    """The first mark that most lines hold. Commas come last: they may be decimal commas."""
    held = (mark for mark in "\t;," if 2 * sum(mark in line for line in lines) > len(lines))
    return next(held, None)


def _separated(lines: list[str], separator: str) -> Iterator[Line]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            yield Line(number, tuple(cells))
            number = reader.line_num + 1  # A quoted cell may span lines.
    except csv.Error as error:
        raise CutcardError(f"line {number}: This is not a table: {error}.") from None


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = _NEWLINE.sub("\n", cell)  # The writer would leave a lone carriage return unquoted.
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text
