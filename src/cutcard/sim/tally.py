"""Sums over simulated rounds.

Rounds of one shoe are correlated, but shoes are independent. So whole shoes are added into SLOTS
separate sets of sums, from which `jackknife` finds any figure's error. Tallies merge by adding.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64

from cutcard._compiled import Bools, Floats, inlined
from cutcard.sim.records import GameRecord, Records

SLOTS = 256

SHOES, WON, WON_SQUARE, LUCK = range(4)  # in money
SEEN, BET, RESULT, SQUARE, SPOT_SQUARE = range(5)  # results are for a bet of 1 on each spot


class Tally(NamedTuple):
    """Each array's first axis is the slot."""

    totals: Floats  # [slot, SHOES ... LUCK]
    by_count: Floats  # [slot, level, SEEN ... SPOT_SQUARE]; RESULT has its luck taken out
    outcomes: Floats  # [slot, naturals paid, the rest of the result in half bets from the middle]

    @classmethod
    def empty(cls, levels: int, spots: int, split_hands: int) -> "Tally":
        most_halves = spots * (4 * split_hands + 2)  # every hand doubled, and insurance won
        return cls(
            np.zeros((SLOTS, 4)),
            np.zeros((SLOTS, levels, 5)),
            np.zeros((SLOTS, spots + 1, 2 * most_halves + 1)),
        )

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(np.add, self, other))

    @property
    def rounds(self) -> int:
        return int(self.by_count[..., SEEN].sum())

    @property
    def rounds_played(self) -> int:
        return int(self.outcomes.sum())

    @property
    def used(self) -> Bools:
        """[slot]: whether it holds any shoes."""
        return self.totals[:, SHOES] > 0

    @property
    def shoes(self) -> int:
        return int(self.totals[:, SHOES].sum())


@inlined
def add_shoe(game: GameRecord, results: Records, rounds: int, tally: Tally, slot: u64) -> None:
    """Add a whole shoe's rounds at once, so that these scattered sums never hold up the dealing."""
    totals, by_count, outcomes = tally.totals[slot], tally.by_count[slot], tally.outcomes[slot]
    won = won_square = luck = 0.0
    for index in range(rounds):
        each = results[index]
        bet, result = each.bet, each.result
        won += bet * result
        won_square += (bet * result) ** 2
        luck += bet * each.luck + each.drift
        sums = by_count[each.level if game.counts_cards else u64(0)]
        sums[SEEN] += 1
        sums[BET] += bet
        sums[RESULT] += result - each.luck
        sums[SQUARE] += result**2
        sums[SPOT_SQUARE] += each.spot_squares
        halves = 2 * (result - each.naturals * game.blackjack_pays) + outcomes.shape[1] / 2
        outcomes[u64(each.naturals)][u64(np.int64(halves))] += bet > 0
    totals[SHOES] += 1
    totals[WON] += won
    totals[WON_SQUARE] += won_square
    totals[LUCK] += luck
