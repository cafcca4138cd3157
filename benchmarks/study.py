"""Time `cutcard study` from start to exit, on every core, with its HTML report.

A small run goes first, so that the kernels' first compilation is left untimed.
"""

import argparse
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import duration, print_table, run, time_command

STUDY = [sys.executable, "-m", "cutcard", "study"]
JOBS = {"the whole study": [], "the future work": ["--future"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1)
    repeats = parser.parse_args().repeats
    rows = []
    with TemporaryDirectory() as folder:
        for job, flags in JOBS.items():
            command = [*STUDY, *flags, "--html", str(Path(folder, "study.html"))]
            run([*command, "--shuffles", "10"])
            rows.append((job, duration(median(time_command(command, repeats)))))
    print_table(("Job", "Time"), rows)


if __name__ == "__main__":
    main()
