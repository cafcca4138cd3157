"""`cutcard study`: Plowden and Libby's comparison of ways of deciding."""

from pathlib import Path
from typing import Annotated

import typer

from cutcard.cli.options import (
    GAME,
    OUTPUT,
    CsvOption,
    JsonOption,
    check_destination,
    option,
    switch,
)
from cutcard.cli.output import INTERRUPTED, emit_run, tell
from cutcard.cli.play_options import RUN, WorkersOption
from cutcard.cli.progress import progress_bar
from cutcard.game.player import Player
from cutcard.game.text.files import located, write_atomically
from cutcard.game.text.numbers import parse_whole
from cutcard.game.text.players import read_player
from cutcard.game.text.rules import load_rules

PLAYERS = "The players"
STUDY_RULES = "1D S17 ND SP1"

PlayersArgument = Annotated[
    list[str] | None,
    typer.Argument(
        help="Names like monte_carlo_3; the groups slides, naive, scale, future and variant; "
        "or your own strategy (.py), chart (.csv) or player (.toml). By default: slides scale."
    ),
]
FutureOption = Annotated[
    bool, switch("--future", PLAYERS, "The future work, with and without doubles and splits.")
]
LiteralOption = Annotated[
    bool, switch("--literal-naive", PLAYERS, "Naive hits below its threshold, as printed.")
]
TrialsOption = Annotated[
    int | None, option("--trials", "N", PLAYERS, "For each Monte Carlo estimate.")
]
StudyRulesOption = Annotated[
    str,
    option("--rules", "RULES", GAME, "Changes to the study's game, like H17; a preset or a file."),
]
HandsOption = Annotated[int, option("--hands", "N", GAME, "Hands played from each shuffle.")]
ShufflesOption = Annotated[
    str | None, option("--shuffles", "N", RUN, "The size: 250k by default, or 20k with --future.")
]
SeedOption = Annotated[int, option("--seed", "N", RUN, "Decides the cards and the trials.")]
HtmlOption = Annotated[Path | None, option("--html", "FILE", OUTPUT, "Save a report with charts.")]


def study(
    players: PlayersArgument = None,
    *,
    future: FutureOption = False,
    literal_naive: LiteralOption = False,
    trials: TrialsOption = None,
    rules: StudyRulesOption = STUDY_RULES,
    hands: HandsOption = 4,
    shuffles: ShufflesOption = None,
    seed: SeedOption = 245,
    workers: WorkersOption = None,
    html: HtmlOption = None,
    csv: CsvOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank ways of deciding on the same shuffles, as Plowden and Libby did.

    With no arguments, it runs their whole study.

    \b
    Examples:
      cutcard study perfect_game naive --shuffles 10k --html study.html
      cutcard study mine.csv mimic_dealer --shuffles 10k
    """
    game = load_rules(rules, defaults=load_rules(STUDY_RULES))
    size = None if shuffles is None else parse_whole("--shuffles", shuffles)
    files = [name for name in players or () if Path(name).suffix]
    names = [name for name in players if name not in files] if players else None
    for path, suffixes in ((csv, (".csv",)), (html, (".html", ".htm"))):
        if path:
            check_destination(path, suffixes, *map(Path, files))
    own = {name: _own_player(name) for name in files}

    from cutcard.lab.study import running as lab
    from cutcard.report.study.data import study_json
    from cutcard.report.study.terminal import study_report

    with progress_bar("Playing") as progress:
        result = lab.study(
            names,
            own=own,
            rules=game,
            shuffles=size,
            rounds_per_shoe=hands,
            seed=seed,
            trials=trials,
            literal_naive=literal_naive,
            future=future,
            workers=workers,
            progress=progress,
        )
    emit_run(game, study_report(result), study_json(result), as_json=as_json, csv=csv)
    if html:
        from cutcard.report.study.page import study_page

        write_atomically(html, study_page(result))
        tell(f"Saved {html}")
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


def _own_player(file: str) -> Player:
    arguments = read_player(Path(file))
    with located(file):
        return Player(**arguments)
