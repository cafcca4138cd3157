from itertools import count

import pytest

from cutcard import CutcardError
from cutcard.contest import bike_lock, bust_pct, card_costs, flush, sand_timers, straights


@pytest.mark.parametrize(
    ("solve", "args", "cause"),
    [
        (bust_pct, ("", "7"), "run out"),
        (bust_pct, ("35X", "7"), "not a card"),
        (bust_pct, ("35TJ", "77"), "one card"),
        (bust_pct, (None, "7"), "35TJ"),
        (bust_pct, ("T:5201", "7"), "5,200"),
        (straights, ([1, 1], 3), "k must .* 1 to 2"),
        (straights, ([1, -1], 1), "entry of hand"),
        (straights, ("1111", 1), "a list"),
        (straights, ({1: 4}, 1), "a list"),
        (straights, (count(), 1), "1 to 1,000 numbers"),
        (flush, ([], 0), "1 to 520 numbers"),
        (flush, ([2, 2], 5), "number must .* 0 to 4"),
        (flush, ([2, 2.5], 1), "entry of suits"),
        (flush, ([500, 21], 1), "520 cards"),
        (card_costs, (10**18 + 1, 2), "n must"),
        (card_costs, (True, 2), "n must"),
        (card_costs, (5, 0), "k must"),
        (bike_lock, ("123", "1234"), "3 digits"),
        (bike_lock, (123, "123"), "current must"),
        (bike_lock, ("123", "12²"), "desired must"),
        (bike_lock, ("", ""), "current must"),
        (bike_lock, ("1" * 5001, "1" * 5001), "5,000"),
        (sand_timers, ([1, 2, 3, 4], 5, 5), "1 to 3 numbers"),
        (sand_timers, ([0], 5, 5), "entry of timers"),
        (sand_timers, ([5], 6, 5), "max_interval"),
        (sand_timers, ([5], 5, 1441), "max_time"),
    ],
)
def test_bad_input_names_its_cause(solve, args, cause):
    with pytest.raises(CutcardError, match=cause):
        solve(*args)
