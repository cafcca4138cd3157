"""Time a full index set and a whole plan from start to exit, on every core.

A small plan goes first, so that the kernels' first compilation is left untimed.
"""

import argparse
import json
import sys
from statistics import median

from measure import duration, print_table, run, time_command, time_each

CUTCARD = [sys.executable, "-m", "cutcard"]
GAME = ["--rules", "6D H17 DAS LS", "--penetration", "5/6", "--json"]
INDICES = [*CUTCARD, "indices", *GAME]
PLAN = [*CUTCARD, "plan", *GAME, "--bankroll", "10000", "--min-bet", "10", "--max-bet", "150"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    run([*PLAN, "--rounds", "100k"])
    indices = time_command(INDICES, repeats)
    seconds, answers = time_each(lambda seed: run([*PLAN, "--seed", str(seed)]), range(repeats))
    plan = json.loads(answers[0])
    win, error = plan["win_per_round"], plan["win_per_round_error"]
    precision = f"{win:.4f} ± {error:.4f} ({error / win:.2%})"
    rows = [
        ("a full index set", duration(median(indices)), ""),
        ("a plan, indices included", duration(median(seconds)), precision),
    ]
    print_table(("Job", "Time", "Win per round"), rows)


if __name__ == "__main__":
    main()
