"""Charts to and from text: a header of upcards, then rows of a label and ten codes."""

import re
from collections.abc import Sequence
from contextlib import suppress

from cutcard.game.cards import ACE, TEN, UPCARDS, VALUES, Hand, card_name
from cutcard.game.chart import ROWS, Chart, Code, Row
from cutcard.game.errors import CutcardError, check_type, quote
from cutcard.game.text.files import (
    FilePath,
    Line,
    csv_text,
    located,
    parse_table,
    read_table,
    write_atomically,
)

_CARDS = {str(value): value for value in VALUES} | {"t": TEN, "a": ACE, "ace": ACE, "11": ACE}
_CARD = "(10|11|[1-9ta])"

# These do not say what to do when doubling or surrender is not allowed. They mean "else hit".
_SHORT_CODES = {"d": Code.DOUBLE_ELSE_HIT} | dict.fromkeys(
    ("r", "su", "sur"), Code.SURRENDER_ELSE_HIT
)
_CODES = {code.lower(): code for code in Code} | _SHORT_CODES | {"sp": Code.SPLIT}


def read_chart(path: FilePath) -> Chart:
    """The chart in a file."""
    lines = read_table(path)
    with located(path):
        return chart_from_table(lines)


def parse_chart(text: str) -> Chart:
    """The chart in the text of a file, or in what `str(chart)` gives."""
    check_type("A chart's text", text, str, "the contents of a CSV file")
    return chart_from_table(parse_table(text))


def write_chart(chart: Chart, path: FilePath) -> None:
    """Save a chart as CSV."""
    write_atomically(path, chart_csv(chart))


def chart_csv(chart: Chart) -> str:
    """A chart as CSV, with every row written out."""
    header = ("hand", *map(card_name, UPCARDS))
    return csv_text([header, *((str(row), *codes) for row, codes in chart.rows())])


def chart_from_table(lines: Sequence[Line]) -> Chart:
    """The chart in rows of cells, whatever kind of file they came from."""
    header: Line | None = None
    chart: dict[Row, tuple[Code, ...]] = {}
    first_seen: dict[Row, int] = {}
    for line in lines:
        with located(f"line {line.number}"):
            if _upcards(line):
                header = line
            elif header is None:
                _check_title(line)
            else:
                for row, codes in _read_line(line, header).items():
                    first_seen.setdefault(row, line.number)
                    if chart.setdefault(row, codes) != codes:
                        raise CutcardError(f"{row} is also on line {first_seen[row]}, and differs.")
    if header is None:
        raise CutcardError("The chart has no header of the upcards: hand,2,3,4,5,6,7,8,9,T,A.")
    return Chart(chart)


def _words(line: Line) -> list[str]:
    return " ".join(line.cells).split()


def _upcards(line: Line) -> list[int]:
    """The upcards in the order of the columns if this line is a header, or else none."""
    upcards = [_CARDS.get(word.lower(), 0) for word in _words(line)[-len(UPCARDS) :]]
    return upcards if set(upcards) == set(UPCARDS) else []


def _label_and_cells(line: Line) -> tuple[str, list[str]]:
    """Split at the first code, since a label may span cells: `hard 16`, or `A,7` unquoted."""
    words = _words(line)
    start = next((i for i, word in enumerate(words) if _spelling(word) in _CODES), len(words))
    if start > 2 and len(words) >= len(UPCARDS) + 2 and rows_of_label(" ".join(words[:2])):
        start = min(start, max(2, len(words) - len(UPCARDS)))  # The first code may be misspelt.
    return " ".join(words[:start]), words[start:]


def _check_title(line: Line) -> None:
    label, cells = _label_and_cells(line)
    if rows_of_label(label) and len(cells) == len(UPCARDS):
        raise CutcardError("A header must come before this row: hand,2,3,4,5,6,7,8,9,T,A.")


def _read_line(line: Line, header: Line) -> dict[Row, tuple[Code, ...]]:
    label, cells = _label_and_cells(line)
    if not label:
        raise CutcardError("The row must start with a label, such as 'hard 16'.")
    rows = rows_of_label(label)
    if not rows:
        raise CutcardError(
            f"{quote(label)} is not a row. "
            "Rows are like 'hard 16', 'hard 5-8', 'soft 18' or 'pair 8'."
        )
    for heading, cell in zip(header.cells, line.cells, strict=False):
        if heading.lower() in _CARDS and not cell:
            raise CutcardError(f"{label} has an empty cell against {heading}.")
    if len(cells) != len(UPCARDS):
        raise CutcardError(f"{label} has {len(cells)} cells; it needs one for each of ten upcards.")
    against = dict(zip(_upcards(header), cells, strict=True))
    return {row: tuple(_code(against[upcard], row, upcard) for upcard in UPCARDS) for row in rows}


def rows_of_label(label: str) -> list[Row]:
    """The rows that a label stands for: none if it is not understood."""
    label = label.lower().replace("\u2013", "-").replace("_", " ")
    if match := re.fullmatch(rf"pair ?{_CARD}", label):
        return [Row("pair", _CARDS[match[1]])]
    if match := re.fullmatch(r"(hard|soft|pair) ?(\d\d?) ?(?:- ?(\d\d?)|(\+))?", label):
        kind, low, high, upward = match.groups()
        known = {row.number: row for row in ROWS if row.kind == kind}
        numbers = range(int(low), int(high or (max(known) if upward else low)) + 1)
        return [known[number] for number in numbers] if set(numbers) <= set(known) else []
    if not label.isdigit():  # A bare 22 or 18 could be a pair, or a hard or soft total.
        with suppress(CutcardError):
            hand = Hand.parse(label)
            if len(hand.cards) == 2 and (hand.is_pair or hand.is_soft):
                return [Row.of(hand)]
    return []


def _spelling(cell: str) -> str:
    return re.sub(r"^([drp])/(?=.)", r"\1", cell.lower())


def _code(cell: str, row: Row, upcard: int) -> Code:
    code = _CODES.get(_spelling(cell))
    place = f"{quote(cell)} for {row} against {card_name(upcard)}"
    if code is None or code not in row.codes:
        raise CutcardError(f"{place} must be one of {', '.join(row.codes)}.")
    # On totals this high, the author may well have meant "else stand".
    if cell.lower() in _SHORT_CODES and row.number >= (18 if row.kind == "soft" else 17):
        raise CutcardError(
            f"{place} is unclear. Write {code[0]}s (else stand) or {code} (else hit)."
        )
    return code
