"""A ranked set of indices, for the terminal and as JSON."""

from dataclasses import asdict
from typing import Any

from rich.table import Table

from cutcard.counting.indices.finding import IndexRanking, RankedIndex
from cutcard.game.text.indices import COLUMNS, Indices, index_rows
from cutcard.game.text.numbers import with_sign
from cutcard.report.simulation.data import player_json
from cutcard.report.simulation.terminal import count_heading, player_in_words, table_in_words
from cutcard.report.text import Report, game_facts, note, percent, table

FORMAT_VERSION = 1


def indices_report(found: IndexRanking, top: int | None) -> Report:
    setting = game_facts(found.rules)
    setting.add_row("Table", table_in_words(found))
    setting.add_row("Player", player_in_words(found.player))
    if not found.ranked:
        return [setting, "In this game, no index gains anything over the chart."]
    worth = "certainty equivalent at Kelly bets" if found.risk_averse else "win"
    notes = (
        f"Worth is the {worth} that an index adds to those above it, per 100 rounds dealt, in the "
        "units of the bets. Each index settles one question: standing never overrules a surrender "
        "or a split."
    )
    if left_out := len(found.ranked) - len(found.ranked[:top]):
        notes += f"\nThe other {left_out} add {100 * (found.worth() - found.worth(top)):,.4f}."
    return [setting, _ranking(found, top), note(notes)]


def indices_json(found: IndexRanking, top: int | None) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "table": asdict(found.table) | {"cut_card": found.table.cards_dealt(found.rules.decks)},
        "player": player_json(found.player),
        "risk_averse": found.risk_averse,
        "indices": [_cells(each) | {"worth": each.worth} for each in found.ranked[:top]],
        "worth": found.worth(top),
        "worth_of_all": found.worth(),
    }


def _ranking(found: IndexRanking, top: int | None) -> Table:
    title = "Risk-averse indices" if found.risk_averse else "Indices"
    words = ["#", "Hand", "Upcard", "Action", count_heading(found.player)]
    rows = table(title, words, ["Worth", "Share so far"])
    for rank, each in enumerate(found.ranked[:top], 1):
        cells, index = _cells(each), with_sign(each.index)
        rows.add_row(
            str(rank),
            *(str(cells[column]) for column in ("hand", "upcard", "action")),
            f"below {index}" if each.play and each.play.below else f"{index} or more",
            f"{100 * each.worth:,.4f}",
            percent(found.worth(rank) / found.worth(), 1),
        )
    return rows


def _cells(each: RankedIndex) -> dict[str, object]:
    """The index as its row in a CSV file."""
    [row] = index_rows(Indices((each.play,)) if each.play else Indices(insurance=each.index))
    return dict(zip(COLUMNS, row, strict=True))
