"""Time sweeps from start to exit, on every core: many exact games, and ten times as many.

With --scheduler, time instead a minute's sweep and a minute's simulation, both on local threads
and on that cluster. Give the cluster this machine's cores, so that only Dask's cost differs.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import duration, megabytes, print_table

CUTCARD = [sys.executable, "-m", "cutcard"]
THOUSAND_GAMES = {
    "decks": [1, 2, 4, 6, 8],
    "h17": [True, False],
    "das": [True, False],
    "split_hands": [2, 3, 4, 5, 6],
    "surrender": ["none", "late"],
    "blackjack_pays": [1, 1.2, 1.4, 1.5, 2],
}
TEN_TIMES = THOUSAND_GAMES | {"blackjack_pays": [1 + step / 50 for step in range(50)]}
COUNTED = {
    "decks": [2, 4, 6, 8],
    "penetration": [0.6, 0.65, 0.7, 0.75, 0.8],
    "count": "hi-lo",
    "spread": [8, 16],
    "rounds": "30M",
}
SIMULATION = ["simulate", "--count", "hi-lo", "--bets", "0:1,2:4", "--seed", "1", "--json"]


def measured(*args: str) -> tuple[float, float, str]:
    """A command's seconds, peak megabytes and output."""
    start = time.perf_counter()
    with subprocess.Popen([*CUTCARD, *args], stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"cutcard {args[0]} failed.")
    return time.perf_counter() - start, megabytes(usage), printed


def measured_sweep(grid: dict[str, object], *flags: str) -> tuple[float, float, str]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "grid.toml")
        file.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in grid.items()))
        return measured("sweep", str(file), "--out", folder, *flags)


def scaling() -> None:
    rows = []
    for games, grid in (("1,000", THOUSAND_GAMES), ("10,000", TEN_TIMES)):
        seconds, peak, _ = measured_sweep(grid)
        rows.append((games, duration(seconds), f"{peak:.0f} MB"))
    print_table(("Exact games", "Time", "Peak memory"), rows)


def cost_of_dask(scheduler: str, repeats: int) -> None:
    cluster = "--scheduler", scheduler
    measured_sweep(COUNTED | {"decks": 2, "rounds": "1M"}, *cluster)  # The workers load kernels.
    jobs = {
        "a sweep of 20 simulations": lambda *where: measured_sweep(COUNTED, "--json", *where),
        "a billion rounds": lambda *where: measured(*SIMULATION, "--rounds", "1e9", *where),
    }
    rows = []
    for name, job in jobs.items():
        runs = [job(*where) for _ in range(repeats) for where in ((), cluster)]
        if len({printed for _, _, printed in runs}) > 1:
            raise SystemExit(f"The figures of {name} differ from run to run.")
        local, remote = (median(seconds for seconds, _, _ in runs[at::2]) for at in (0, 1))
        rows.append((name, duration(local), duration(remote), f"{remote / local - 1:+.0%}"))
    print_table(("Job", "Threads", "Dask", "Cost"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", metavar="ADDRESS")
    parser.add_argument("--repeats", type=int, default=1)
    args = parser.parse_args()
    measured_sweep({"count": "hi-lo", "rounds": "100k"})  # It compiles the kernels.
    if args.scheduler:
        cost_of_dask(args.scheduler, args.repeats)
    else:
        scaling()


if __name__ == "__main__":
    main()
