"""Time each built-in side bet's sheet from start to exit."""

import argparse
import sys
from statistics import median

from measure import duration, print_table, time_command, use_one_core

from cutcard.sidebets.built_in import BETS

SHEET = [sys.executable, "-m", "cutcard", "sidebet", "--rules", "8D H17"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    use_one_core()
    times = {name: median(time_command([*SHEET, name], repeats)) for name in BETS}
    print_table(("Sheet", "Time"), [(name, duration(time)) for name, time in times.items()])


if __name__ == "__main__":
    main()
