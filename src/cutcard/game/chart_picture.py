"""What every picture of a chart shares, and the SVG that notebooks show."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from cutcard.game.cards import UPCARDS, card_name
from cutcard.game.chart import Chart, Code, Row

# Tints of Okabe and Ito's colour-blind-safe palette, a hue for each first choice.
COLOURS: dict[Code, str] = {
    Code.STAND: "#f0e442",
    Code.HIT: "#f7f7f7",
    Code.DOUBLE_ELSE_HIT: "#56b4e9",
    Code.DOUBLE_ELSE_STAND: "#a5d7f3",
    Code.SURRENDER_ELSE_HIT: "#e58a45",
    Code.SURRENDER_ELSE_STAND: "#eeb083",
    Code.SURRENDER_ELSE_SPLIT: "#eeb083",
    Code.SPLIT: "#40b696",
    Code.SPLIT_IF_DAS_ELSE_HIT: "#a6ddce",
    Code.SPLIT_IF_DAS_ELSE_DOUBLE: "#a6ddce",
    Code.SPLIT_IF_DAS_ELSE_STAND: "#a6ddce",
}

_TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
_WIDTH, _HEIGHT, _LABEL, _MARGIN = 26, 22, 48, 12  # of a cell, a row's label and the page
_BLOCK = _LABEL + len(UPCARDS) * _WIDTH
_KEYS_ACROSS = 4


class DisplayRow(NamedTuple):
    """A label such as "17+" or "8,8", and its codes for the upcards 2 to 9, T, A."""

    label: str
    codes: tuple[Code, ...]


class Block(NamedTuple):
    """One of a printed chart's three tables."""

    title: str
    rows: tuple[DisplayRow, ...]


def chart_blocks(chart: Chart) -> tuple[Block, ...]:
    """The hard totals, soft totals and pairs, with like totals at either end merged."""
    blocks = []
    for kind, title in _TITLES.items():
        cells = {row: codes for row, codes in chart.rows() if row.kind == kind}
        blocks.append(Block(title, tuple(_pairs(cells) if kind == "pair" else _totals(cells))))
    return tuple(blocks)


def chart_svg(chart: Chart) -> str:
    """The chart's three tables side by side, above a key to the codes that it uses."""
    blocks = chart_blocks(chart)
    used = [code for code in Code if any(code in codes for _, codes in chart.rows())]
    key_top = 2 * _MARGIN + (2 + max(len(block.rows) for block in blocks)) * _HEIGHT
    width = len(blocks) * _BLOCK + 2 * _MARGIN
    height = key_top + ((len(used) - 1) // _KEYS_ACROSS + 1) * _HEIGHT + _MARGIN

    parts = [f'<rect width="{width}" height="{height}" fill="white"/>']
    for index, block in enumerate(blocks):
        parts += _draw_block(block, _MARGIN + index * _BLOCK)
    for index, code in enumerate(used):
        down, across = divmod(index, _KEYS_ACROSS)
        x = _MARGIN + _LABEL + across * (width - _LABEL) // _KEYS_ACROSS
        y = key_top + down * _HEIGHT
        parts += [_cell(x, y, code), _text(x + _WIDTH + 6, y, code.meaning, "start")]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" role="img">'
        f"<title>Blackjack strategy chart</title>{''.join(parts)}</svg>"
    )


def _pairs(cells: dict[Row, tuple[Code, ...]]) -> Iterator[DisplayRow]:
    for row, codes in cells.items():
        yield DisplayRow(f"{card_name(row.number)},{card_name(row.number)}", codes)


def _totals(cells: dict[Row, tuple[Code, ...]]) -> Iterator[DisplayRow]:
    runs = [
        (codes, [row.number for row in run]) for codes, run in groupby(cells, cells.__getitem__)
    ]
    for index, (codes, totals) in enumerate(runs):
        if len(totals) > 1 and index == 0:
            yield DisplayRow(f"{totals[0]}-{totals[-1]}", codes)
        elif len(totals) > 1 and index == len(runs) - 1:
            yield DisplayRow(f"{totals[0]}+", codes)
        else:
            yield from (DisplayRow(str(total), codes) for total in totals)


def _draw_block(block: Block, left: int) -> Iterator[str]:
    columns = range(left + _LABEL, left + _BLOCK, _WIDTH)
    yield f'<g font-weight="bold">{_text(columns[0], _MARGIN, block.title, "start")}</g>'
    for x, upcard in zip(columns, UPCARDS, strict=True):
        yield _text(x + _WIDTH // 2, _MARGIN + _HEIGHT, card_name(upcard))
    for index, (label, codes) in enumerate(block.rows, 2):
        y = _MARGIN + index * _HEIGHT
        yield _text(columns[0] - 6, y, label, "end")
        yield from (_cell(x, y, code) for x, code in zip(columns, codes, strict=True))


def _cell(x: int, y: int, code: Code) -> str:
    box = f'x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}"'
    return f'<rect {box} fill="{COLOURS[code]}" stroke="white"/>{_text(x + _WIDTH // 2, y, code)}'


def _text(x: int, top: int, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{top + 15}" text-anchor="{anchor}" fill="black">{text}</text>'
