"""`cutcard indices`: the counts at which to leave the chart."""

from pathlib import Path
from typing import Annotated

from cutcard.cli.options import (
    DEFAULT_RULES,
    OUTPUT,
    JsonOption,
    RulesOption,
    check_destination,
    option,
    switch,
)
from cutcard.cli.output import emit_json, show, tell
from cutcard.cli.play_options import PLAYER, PlayerOptions, TableOptions, parse_top
from cutcard.cli.progress import progress_bar
from cutcard.game.errors import CutcardError
from cutcard.game.player import Player
from cutcard.game.shoe import Shoe
from cutcard.game.text.indices import write_indices
from cutcard.game.text.rules import load_rules

TopOption = Annotated[
    str | None, option("--top", "N", PLAYER, "The best N indices, or all (the default).")
]
RiskAverseOption = Annotated[
    bool, switch("--risk-averse", PLAYER, "Weigh each play's risk, as a Kelly bettor would.")
]
IndexFileOption = Annotated[
    Path | None, option("--csv", "FILE", OUTPUT, "Save the indices, for --indices to read.")
]


def indices(
    *,
    rules: RulesOption = DEFAULT_RULES,
    table_options: TableOptions,
    player_options: PlayerOptions,
    risk_averse: RiskAverseOption = False,
    top: TopOption = None,
    csv: IndexFileOption = None,
    as_json: JsonOption = False,
) -> None:
    """The counts at which to leave the chart, ranked by what each is worth.

    The count is Hi-Lo and the bets spread from 1 to 8, unless you give your own.

    \b
    Examples:
      cutcard indices --rules "6D H17 DAS LS" --top 18 --csv top18.csv
      cutcard indices --rules 2D --count ko --risk-averse --top 10
    """
    game, table = load_rules(rules), table_options.table()
    arguments = player_options.arguments()
    arguments.setdefault("count", "hi-lo")
    player = Player(**arguments)
    if player_options.indices or player_options.insurance is not None or player_options.strategy:
        raise CutcardError(
            "This command finds the indices, so leave out --indices, --insurance and --strategy. "
            "To value your own, use: cutcard compare base mine.csv"
        )
    asked = "all" if top is None else parse_top(top, least=1)
    kept = asked if isinstance(asked, int) else None
    if csv:
        check_destination(csv, (".csv",), *player_options.files())

    from cutcard.counting.indices.finding import find_indices
    from cutcard.report.indices import indices_json, indices_report

    with progress_bar("Finding indices") as progress:
        found = find_indices(
            game, table=table, player=player, risk_averse=risk_averse, progress=progress
        )
    if as_json:
        emit_json(game, Shoe.full(game.decks), **indices_json(found, kept))
    else:
        show(*indices_report(found, kept))
    if csv:
        if not found.ranked:
            raise CutcardError("There are no indices to save.")
        write_indices(found.top(kept), csv)
        tell(f"Saved {csv}")
