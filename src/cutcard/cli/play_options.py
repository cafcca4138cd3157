"""The groups of options that describe a table, a player and a run."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from cutcard.cli.options import option, switch
from cutcard.cli.progress import progress_bar
from cutcard.game.cards import parse_cards
from cutcard.game.count import COUNTS
from cutcard.game.errors import CutcardError, check_whole
from cutcard.game.table import Table
from cutcard.game.text.files import located, read_text
from cutcard.game.text.numbers import parse_fraction, parse_whole
from cutcard.game.text.players import PlayerArguments, player_arguments, read_player

TABLE = "The table"
PLAYER = "The player"
RUN = "The run"

WorkersOption = Annotated[
    int | None, option("--workers", "N", RUN, "Threads; by default one for each core.")
]
SchedulerOption = Annotated[
    str | None,
    option("--scheduler", "ADDRESS", RUN, "Run on this Dask cluster: tcp://HOST:8786."),
]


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


@dataclass(frozen=True)
class PlayerOptions:
    player: Annotated[
        Path | None, option("--player", "FILE", PLAYER, "A TOML player; these flags override it.")
    ] = None
    chart: Annotated[
        Path | None, option("--chart", "FILE", PLAYER, "A CSV chart to play instead of the best.")
    ] = None
    count: Annotated[
        str | None,
        option("--count", "COUNT", PLAYER, f"Ten tags, ace first, or: {', '.join(COUNTS)}."),
    ] = None
    rounding: Annotated[
        str | None,
        option("--rounding", "HOW", PLAYER, "Of the count: floor (default), truncate or round."),
    ] = None
    deck_estimate: Annotated[
        str | None,
        option(
            "--deck-estimate", "HOW", PLAYER, "Decks left: exact (default), quarter, half or whole."
        ),
    ] = None
    bets: Annotated[
        str | None,
        option("--bets", "RAMP", PLAYER, "One bet, or count:bet like 0:1,2:4,4:8. 0 sits out."),
    ] = None
    indices: Annotated[
        Path | None, option("--indices", "FILE", PLAYER, "A CSV file of index plays.")
    ] = None
    insurance: Annotated[
        int | None, option("--insurance", "N", PLAYER, "Insure at this count or more.")
    ] = None
    leave_below: Annotated[
        int | None, option("--leave-below", "N", PLAYER, "Leave the shoe below this count.")
    ] = None
    spots: Annotated[int | None, option("--spots", "N", PLAYER, "Hands played at once.")] = None
    strategy: Annotated[
        Path | None,
        option("--strategy", "FILE", PLAYER, "Python that defines play, bets or insurance."),
    ] = None
    settings: Annotated[
        list[str] | None,
        option("--setting", "X", PLAYER, "A number for the strategy to read. Repeatable."),
    ] = None
    sees_next_cards: Annotated[
        bool, switch("--sees-next-cards", PLAYER, "Show the strategy the cards to come.")
    ] = False

    def arguments(self) -> PlayerArguments:
        """Those of `Player`'s arguments that were given."""
        given = {key: flag for key, flag in vars(self).items() if flag is not None}
        if not self.sees_next_cards:
            del given["sees_next_cards"]
        if self.settings:
            given["settings"] = [parse_fraction("--setting", text) for text in self.settings]
        from_file = read_player(given.pop("player")) if self.player else {}
        return from_file | player_arguments(given)

    def files(self) -> list[Path]:
        return [flag for flag in vars(self).values() if isinstance(flag, Path)]


@dataclass(frozen=True)
class RunOptions:
    rounds: Annotated[
        str | None, option("--rounds", "N", RUN, "Stop after so many: 1e9, or 10M (the default).")
    ] = None
    precision: Annotated[
        str | None, option("--precision", "ERROR", RUN, "Stop at a standard error, like 0.001%.")
    ] = None
    seed: Annotated[int | None, option("--seed", "N", RUN, "Decides the cards.")] = None
    workers: WorkersOption = None
    scheduler: SchedulerOption = None
    plain: Annotated[bool, switch("--plain", RUN, "Leave the cards' luck in the estimate.")] = False
    shoes: Annotated[
        Path | None, option("--shoes", "FILE", RUN, "Deal these cards, one shoe on each line.")
    ] = None

    def arguments(self) -> dict[str, Any]:
        """The arguments of `simulate` and `compare` that say what to run."""
        rounds, precision = self.rounds, self.precision
        return {
            "rounds": None if rounds is None else parse_whole("--rounds", rounds),
            "precision": None if precision is None else parse_fraction("--precision", precision),
            "seed": self.seed,
            "workers": self.workers,
            "reduce_variance": not self.plain,
            "shoes": None if self.shoes is None else _read_shoes(self.shoes),
        }

    @contextmanager
    def running(self, label: str) -> Iterator[dict[str, Any]]:
        """The arguments that say where to run, and show progress under this label."""
        pool = working_pool(self.scheduler, self.workers)
        with pool as (executor, workers), progress_bar(label) as progress:
            yield {"executor": executor, "workers": workers, "progress": progress}


@contextmanager
def working_pool(
    scheduler: str | None, workers: int | None
) -> Iterator[tuple[Executor | None, int]]:
    """The `executor` and `workers` that `--scheduler` and `--workers` ask for."""
    from cutcard.sim.runner import MAX_WORKERS, worker_count

    count = worker_count(workers)
    if scheduler is None:
        yield None, count
        return

    from cutcard.parallel.cluster import connect

    with connect(scheduler) as (executor, threads):
        yield executor, workers or min(threads, MAX_WORKERS)


def _read_shoes(path: Path) -> list[str]:
    shoes = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        cards = line.partition("#")[0].strip()
        with located(path), located(f"line {number}"):
            if parse_cards(cards):
                shoes.append(cards)
    if not shoes:
        with located(path):
            raise CutcardError("It holds no shoes. Write each on a line, like: T6 9T 5")
    return shoes


def parse_top(text: str, least: int) -> int | Literal["all"]:
    """How many of the best indices `--top` asks for."""
    if text.lower() == "all":
        return "all"
    return check_whole("--top", parse_whole("--top", text), least, 1000)
