"""Time `evolve` at its default size, and see how near it comes to the best chart."""

import argparse
from functools import partial
from statistics import median

from measure import duration, print_table, time_each, use_one_core

from cutcard import Evolution, Rules, evolve

GAMES = ("6D S17 DAS", "1D H17 NDAS LS", "8D ENHC ES RSA")


def evolve_from(rules: Rules, seed: int) -> Evolution:
    return evolve(rules, seed=seed)


def measured(game: str, seeds: int) -> list[str]:
    seconds, runs = time_each(partial(evolve_from, Rules.parse(game)), range(1, seeds + 1))
    generations = [run.generations for run in runs]
    return [
        game,
        f"{min(generations)} to {max(generations)}",
        duration(median(seconds)),
        duration(max(seconds)),
        f"{max(run.gap for run in runs):.6%}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="runs for each game")
    seeds = parser.parse_args().seeds
    use_one_core()
    evolve(Rules(), population=2, generations=1)  # Compile or load the kernels first.
    header = ["Rules", "Generations", "Median time", "Longest", "Largest gap"]
    print_table(header, [measured(game, seeds) for game in GAMES])


if __name__ == "__main__":
    main()
