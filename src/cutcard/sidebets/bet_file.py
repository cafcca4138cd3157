"""Side bets and pay tables as people write them: by name, in TOML, or in Python."""

import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from cutcard.game.errors import CutcardError, check_type, quote
from cutcard.game.text.files import located, read_toml
from cutcard.game.text.python import run_python
from cutcard.sidebets.bet import SideBet
from cutcard.sidebets.bets import bet_named

# No leading zeros, so that the thousands of "1,000" are refused and not read as a second pay.
_PAY = re.compile(r"(-?(?:0|[1-9]\d{0,9})(?:\.\d{1,9})?)(?:[:/]([1-9]\d{0,9}))?", re.ASCII)


def load_bet(source: str) -> SideBet:
    """The bet that a built-in name, a TOML pay table or a Python file stands for."""
    if source.lower().endswith(".toml"):
        return _read_pay_table(Path(source))
    return _named_or_python(source, Path())


def parse_pays(text: str) -> list[Fraction]:
    """Pays to one, or as odds.

    >>> [float(pay) for pay in parse_pays("25, 2.5, 3:2")]
    [25.0, 2.5, 1.5]
    """
    pays = []
    for part in re.findall(r"[^\s,;]+", text):
        if not (match := _PAY.fullmatch(part)):
            raise CutcardError(
                f"Write each pay like 1000, 2.5 or 3:2, with commas between, not {quote(part)}."
            )
        pays.append(Fraction(match[1]) / int(match[2] or 1))
    return pays


def _read_pay_table(path: Path) -> SideBet:
    table = read_toml(path)
    with located(path):
        if table.keys() != {"bet", "pays"}:
            raise CutcardError(
                'A pay table has two keys, like bet = "royal-match" and then pays = [25, 2.5]; '
                f"this has {quote(list(table))}."
            )
        check_type("bet", table["bet"], str, '"21+3" or "my_bet.py"')
        return replace(_named_or_python(table["bet"], path.parent), pays=table["pays"])


def _named_or_python(source: str, folder: Path) -> SideBet:
    if not source.lower().endswith(".py"):
        return bet_named(source)
    path = Path(source) if source.startswith("~") else folder / source
    bet = run_python(path, "side_bet").get("bet")
    if not isinstance(bet, SideBet):
        with located(path):
            raise CutcardError("It must define the bet, like: bet = SideBet(...)")
    return bet
