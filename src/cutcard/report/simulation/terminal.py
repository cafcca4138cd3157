"""A simulation's result for the terminal."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from rich.table import Table

from cutcard.game.count import Count
from cutcard.game.player import Player, count_of
from cutcard.game.text.numbers import bets_text, with_sign
from cutcard.report.text import (
    Report,
    facts,
    game_facts,
    note,
    percent,
    table,
    with_error,
)
from cutcard.sim.results import CountRow, Outcome, Simulation

if TYPE_CHECKING:
    from cutcard.counting.indices.finding import IndexRanking
    from cutcard.counting.plan.result import Plan

RARE = 0.002  # Rarer rows are left to JSON and CSV: they are many, and mostly noise.
ERRORS = "Each ± is one standard error, taken over shoes. Money is in the bets' units."

_Row = TypeVar("_Row", CountRow, Outcome)


def simulation_report(result: Simulation) -> Report:
    setting = game_facts(result.rules)
    setting.add_row("Table", table_in_words(result))
    setting.add_row("Player", player_in_words(result.player))
    setting.add_row("Run", run_in_words(result))
    report: Report = [setting, _figures(result), note(ERRORS)]
    if result.outcomes:
        report += [_outcomes_table(result), *_left_out(result.outcomes, "results")]
    if result.by_count:
        report += [_counts_table(result), *_left_out(result.by_count, "counts")]
    return report


def common(rows: Sequence[_Row]) -> list[_Row]:
    return [row for row in rows if row.frequency >= RARE]


def count_heading(player: Player) -> str:
    count = count_of(player)
    return "True count" if count and count.true_count else "Running count"


def count_in_words(player: Player, count: Count) -> str:
    estimate = f", {player.deck_estimate} decks" if count.true_count else ""
    return f"{count} {count_heading(player).lower()} ({player.rounding}{estimate})"


def table_in_words(result: "Simulation | Plan | IndexRanking") -> str:
    table, size = result.table, 52 * result.rules.decks
    cut, words = table.cards_dealt(result.rules.decks), []
    if table.rounds_per_shoe:
        words.append(f"shuffled after {_several(table.rounds_per_shoe, 'round')}")
    if cut < size or not words:
        words.append(f"cut card at {cut} of {size} cards ({cut / size:.0%})")
    if table.burn:
        words.append(f"{table.burn} burned")
    return ", ".join([*words, _several(table.seats, "seat")])


def player_in_words(player: Player) -> str:
    words = ["your chart" if player.chart else "the best chart"]
    if player.play:
        words.append("your play()")
    if count := count_of(player):
        words.append(count_in_words(player, count))
    if player.indices:
        words.append(_several(len(player.indices), "index play"))
    if callable(player.bets):
        words.append("your bets()")
    else:
        flat = "" if isinstance(player.bets, Mapping) else " flat"
        words.append(f"bets {bets_text(player.bets)}{flat}")
    if player.spots > 1:
        words.append(f"on each of {player.spots} spots")
    if callable(player.insurance):
        words.append("your insurance()")
    elif player.insurance is not None:
        words.append(f"insures from {with_sign(player.insurance)}")
    if player.leave_below is not None:
        words.append(f"leaves below {with_sign(player.leave_below)}")
    if player.sees_next_cards:
        words.append("sees the next cards")
    return "; ".join(words)


def run_in_words(result: Simulation) -> str:
    words = f"{_several(result.rounds, 'round')} dealt"
    if result.rounds_played != result.rounds:
        words += f" ({result.rounds_played:,} played)"
    words += f" from {_several(result.shoes, 'shoe')}, seed {result.seed}"
    return f"{words}; stopped early by Ctrl-C" if result.interrupted else words


def _several(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _figures(result: Simulation) -> Table:
    grid = facts()

    def add(label: str, figure: str, per: str, share: bool = False, signed: bool = False) -> None:
        value, error = getattr(result, figure), getattr(result, f"{figure}_error")
        grid.add_row(label, with_error(value, error, share=share, signed=signed), per)

    luck = ", luck taken out" if result.reduce_variance else ""
    add("Edge", "edge", f"per unit of first bets{luck}", share=True, signed=True)
    add("EV", "ev", f"per round dealt{luck}", signed=True)
    if result.reduce_variance:
        add("Raw EV", "raw_ev", "per round dealt, as really paid", signed=True)
    add("SD", "sd", "per round dealt")
    add("Average bet", "average_bet", "per round played")
    for label, figure in (("Wins", "win_rate"), ("Losses", "loss_rate"), ("Pushes", "push_rate")):
        add(label, figure, "of rounds played", share=True)
    return grid


def _outcomes_table(result: Simulation) -> Table:
    rows = table("How a round ends", [], ["Bets won", "Rounds played"])
    for row in common(result.outcomes):
        frequency = with_error(row.frequency, row.frequency_error, share=True, digits=3)
        rows.add_row(with_sign(row.result), frequency)
    return rows


def _counts_table(result: Simulation) -> Table:
    title = f"By {count_heading(result.player).lower()} before the deal"
    rows = table(title, [], ["Count", "Rounds dealt", "Bet", "Edge per unit", "Variance"])
    for row in common(result.by_count):
        rows.add_row(
            with_sign(row.count),
            with_error(row.frequency, row.frequency_error, share=True, digits=3),
            f"{row.average_bet:.6g}",
            with_error(row.edge, row.edge_error, share=True, signed=True, digits=3),
            with_error(row.variance, row.variance_error, digits=3),
        )
    return rows


def _left_out(rows: Sequence[CountRow | Outcome], what: str) -> Report:
    share = sum(row.frequency for row in rows if row.frequency < RARE)
    words = f"Rarer {what}, {percent(share, 3)} of those rounds, are in --json and --csv."
    return [note(words)] if share else []
