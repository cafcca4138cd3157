"""`cutcard sidebet`: what a side bet's pay table is worth."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from cutcard.cli.options import (
    DEFAULT_RULES,
    GAME,
    CsvOption,
    JsonOption,
    RulesOption,
    SeenOption,
    UnseenOption,
    check_destination,
    option,
    shoe_before_deal,
)
from cutcard.cli.output import emit_json, show, tell
from cutcard.game.files import write_atomically
from cutcard.game.rules import Rules
from cutcard.game.rules_text import load_rules
from cutcard.game.shoe import Shoe
from cutcard.sidebets.bet import SideBet
from cutcard.sidebets.bets import BETS
from cutcard.sidebets.suits import SuitedShoe

BetArgument = Annotated[
    str, typer.Argument(help=f"{', '.join(BETS)}; a TOML pay table; or a Python file.")
]
PaysOption = Annotated[
    str | None, option("--pays", "PAYS", GAME, "To one, rarest outcome first, like 25,12,6.")
]


def sidebet(
    bet: BetArgument,
    pays: PaysOption = None,
    rules: RulesOption = DEFAULT_RULES,
    seen: SeenOption = None,
    unseen: UnseenOption = None,
    csv: CsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """A side bet's exact odds and house edge, for any pay table and shoe.

    \b
    Examples:
      cutcard sidebet 21+3 --rules 8D --pays 100,40,30,10,5
      cutcard sidebet lucky-ladies --rules 2D --seen "Kh 6s 5d"
      cutcard sidebet buster --rules "6D H17" --csv buster.csv
    """
    from cutcard.report.sidebet import sheet_csv, sheet_json, sheet_report
    from cutcard.sidebets.bet_file import load_bet, parse_pays
    from cutcard.sidebets.sheet import analyze_side_bet

    if csv:
        check_destination(csv, [".csv"])
    game, chosen = load_rules(rules), load_bet(bet)
    pay_table = None if pays is None else parse_pays(pays)
    shoe = _shoe(chosen, game, seen, unseen)
    with redirect_stdout(sys.stderr):  # A user's function may print.
        sheet = analyze_side_bet(chosen, game, pays=pay_table, shoe=shoe)
    if as_json:
        emit_json(game, shoe if isinstance(shoe, Shoe) else shoe.by_value(), **sheet_json(sheet))
    else:
        show(*sheet_report(sheet))
    if csv:
        write_atomically(csv, sheet_csv(sheet))
        tell(f"Saved {csv}")


def _shoe(bet: SideBet, rules: Rules, seen: str | None, unseen: str | None) -> Shoe | SuitedShoe:
    if bet.by_value or (seen is not None and unseen is not None):  # Both at once are refused there.
        return shoe_before_deal(rules, seen, unseen, [bet.upcard] if bet.upcard else [])
    if unseen is not None:
        return SuitedShoe.parse(unseen)
    return SuitedShoe.full(rules.decks).without(seen or "")
