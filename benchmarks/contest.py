"""Time the contest problems on hard inputs, at the contest's limits and at our own."""

import argparse
from statistics import median

from measure import duration, print_table, time_each, use_one_core

from cutcard.contest import bike_lock, bust_pct, card_costs, flush, sand_timers, straights

HARD_INPUTS = {
    bust_pct: [
        ("A:12 2:8 3:6 4:5 5:4 6:4 7:3 8:2 9:2 T:4", "2"),
        (" ".join(f"{rank}:400" for rank in "A23456789TJQK"), "2"),
    ],
    straights: [([4] * 13, 7), ([1000] * 1000, 500)],
    flush: [([13] * 4, 26), ([173, 173, 174], 260)],
    card_costs: [(10**6, 2), (10**18, 2)],
    bike_lock: [("0" * 50, "31415" * 10), ("0" * 5000, "31415" * 1000)],
    sand_timers: [([17, 19, 20], 360, 360), ([58, 59, 60], 1440, 1440)],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    use_one_core()

    def timed(solve, args) -> str:
        return duration(median(time_each(lambda _: solve(*args), range(repeats))[0]))

    rows = [
        (f"`{solve.__name__}`", *(timed(solve, args) for args in inputs))
        for solve, inputs in HARD_INPUTS.items()
    ]
    print_table(("Problem", "At the contest's limits", "At cutcard's"), rows)


if __name__ == "__main__":
    main()
