"""`cutcard plan`: a counter's bets, indices, win rate and risk."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cutcard.cli.options import (
    DEFAULT_RULES,
    GAME,
    OUTPUT,
    CsvOption,
    JsonOption,
    RulesOption,
    check_destination,
    option,
)
from cutcard.cli.output import INTERRUPTED, emit_run, tell
from cutcard.cli.play_options import (
    PLAYER,
    RUN,
    PlayerOptions,
    TableOptions,
    WorkersOption,
    parse_top,
)
from cutcard.cli.progress import progress_bar
from cutcard.game.errors import CutcardError
from cutcard.game.player import Player
from cutcard.game.text.files import write_atomically
from cutcard.game.text.numbers import parse_amount, parse_bets, parse_fraction, parse_whole
from cutcard.game.text.rules import load_rules

if TYPE_CHECKING:
    from cutcard.counting.plan.result import Plan

STAKES = "The stakes"
PlanOption = Annotated[
    Path | None, option("--plan", "FILE", GAME, "Take the game and the player from a saved plan.")
]
Text = str | None


@dataclass(frozen=True)
class StakesOptions:
    bankroll: Annotated[Text, option("--bankroll", "MONEY", STAKES, "All you may lose.")] = None
    min_bet: Annotated[Text, option("--min-bet", "MONEY", STAKES, "The table's minimum.")] = None
    max_bet: Annotated[Text, option("--max-bet", "MONEY", STAKES, "The table's maximum.")] = None
    spread: Annotated[
        Text, option("--spread", "N", STAKES, "The top bet is at most N of the lowest.")
    ] = None
    chip: Annotated[Text, option("--chip", "MONEY", STAKES, "Bet in multiples of this.")] = None
    kelly: Annotated[
        Text, option("--kelly", "SHARE", STAKES, "The Kelly fraction: 1 (the default), or 0.5.")
    ] = None
    risk: Annotated[Text, option("--risk", "CHANCE", STAKES, "Or a risk of ruin, like 5%.")] = None
    rounds_per_hour: Annotated[
        Text, option("--rounds-per-hour", "N", STAKES, "By default 209 alone, 52 with seven.")
    ] = None
    back_count: Annotated[
        bool | None,
        typer.Option(
            "--back-count/--play-all",
            metavar="",
            rich_help_panel=STAKES,
            help="Sit out the poor counts, or not (the default).",
        ),
    ] = None

    def arguments(self) -> dict[str, Any]:
        """The stakes that were given."""
        given = {key: value for key, value in vars(self).items() if value is not None}
        if self.spread:  # People write a spread as 1-12.
            given["spread"] = self.spread.removeprefix("1-").removeprefix("1:")
        for key in given.keys() - {"back_count"}:
            parse = parse_fraction if key in ("kelly", "risk") else parse_amount
            given[key] = parse(_flag(key), given[key])
        return given


@dataclass(frozen=True)
class SurveyOptions:
    top: Annotated[
        Text, option("--top", "N", PLAYER, "The best N indices, or all. By default 22.")
    ] = None
    rounds: Annotated[
        Text, option("--rounds", "N", RUN, "To simulate: by default 100M, or fewer in company.")
    ] = None
    seed: Annotated[int | None, option("--seed", "N", RUN, "Decides the cards.")] = None
    workers: WorkersOption = None

    def arguments(self) -> dict[str, Any]:
        top, rounds = self.top, self.rounds
        return vars(self) | {
            "top": None if top is None else parse_top(top, least=0),
            "rounds": None if rounds is None else parse_whole("--rounds", rounds),
        }


def plan(
    context: typer.Context,
    *,
    rules: RulesOption = DEFAULT_RULES,
    plan: PlanOption = None,
    stakes_options: StakesOptions,
    table_options: TableOptions,
    player_options: PlayerOptions,
    survey_options: SurveyOptions,
    out: Annotated[Path | None, option("--out", "FILE", OUTPUT, "Save the plan: .json.")] = None,
    html: Annotated[Path | None, option("--html", "FILE", OUTPUT, "Save a page to print.")] = None,
    csv: CsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """What a counter should bet, and what that wins and risks.

    The count is Hi-Lo unless you give another. With --bets, it judges your ramp.

    \b
    Examples:
      cutcard plan --bankroll 10k --min-bet 10 --max-bet 150 --out plan.json
      cutcard plan --plan plan.json --bankroll 20k --risk 5%
      cutcard plan --plan plan.json --bets 0:10,2:50,4:150
    """
    for path, suffixes in ((out, (".json",)), (html, (".html", ".htm")), (csv, (".csv",))):
        if path:
            check_destination(path, suffixes, *player_options.files())
    stakes = stakes_options.arguments()
    if player_options.bets is not None:
        stakes["bets"] = parse_bets(player_options.bets)
    settled = {"rules", *vars(table_options), *vars(player_options), *vars(survey_options)}
    if saved := saved_plan(plan, context, settled - {"bets", "workers"}):
        result = saved.changed(**stakes)
    else:
        game, table, survey = load_rules(rules), table_options.table(), survey_options.arguments()
        habits = player_options.arguments()
        player = Player(count=habits.pop("count", "hi-lo"), **habits)

        from cutcard.counting.plan.planning import plan as make_plan

        with progress_bar("Planning") as progress:
            result = make_plan(
                game, table=table, player=player, progress=progress, **survey, **stakes
            )

    from cutcard.report.plan.tables import plan_json, plan_report

    try:
        emit_run(result.rules, plan_report(result), plan_json(result), as_json=as_json, csv=csv)
    finally:  # A closed pipe, as after `| head`, must not lose the simulation.
        _save(result, out, html)
    if result.interrupted and not saved:
        raise typer.Exit(INTERRUPTED)


def saved_plan(
    path: Path | None, context: typer.Context, settled: Collection[str]
) -> "Plan | None":
    """The plan in `path`, if there is one. It refuses the options that the plan has `settled`."""
    if path is None:
        return None
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if parameter.name in settled and source and source.name != "DEFAULT":
            raise CutcardError(
                f"A saved plan already settles {parameter.opts[0]}. "
                "Leave that out, or leave out --plan."
            )

    from cutcard.counting.plan.result import Plan

    return Plan.read(path)


def _save(result: "Plan", out: Path | None, html: Path | None) -> None:
    if out:
        result.write(out)
        tell(f"Saved {out}")
    if html:
        from cutcard.report.plan.page import plan_page

        write_atomically(html, plan_page(result))
        tell(f"Saved {html}")


def _flag(key: str) -> str:
    return f"--{key.replace('_', '-')}"
