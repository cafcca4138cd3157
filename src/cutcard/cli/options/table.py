"""The options that describe a table."""

from dataclasses import dataclass
from typing import Annotated

from cutcard.cli.options.common import option
from cutcard.game.table import Table

TABLE = "The table"


@dataclass(frozen=True)
class TableOptions:
    penetration: Annotated[
        str | None,
        option("--penetration", "SHARE", TABLE, "How much is dealt: 75% (the default), or 5/6."),
    ] = None
    cut_card: Annotated[int | None, option("--cut-card", "N", TABLE, "The same, in cards.")] = None
    rounds_per_shoe: Annotated[
        int | None, option("--rounds-per-shoe", "N", TABLE, "Shuffle after this many rounds.")
    ] = None
    burn: Annotated[int, option("--burn", "N", TABLE, "Cards burned after a shuffle.")] = 0
    seats: Annotated[int, option("--seats", "N", TABLE, "Players, you included.")] = 1

    def table(self) -> Table:
        return Table(**vars(self))
