"""The kernel's outer loop: play a run of shoes, and add up what happens."""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64

from cutcard._compiled import Floats, Ints, inlined, kernel
from cutcard.game.count import MAX_COUNT
from cutcard.sim.dealing import count_level, new_shoe, shuffle_to, stack_cards
from cutcard.sim.deciding import choose_bet
from cutcard.sim.generator import next_word, start_stream
from cutcard.sim.luck import shoe_value, stage_of
from cutcard.sim.records import GameRecord, ShoeRecord
from cutcard.sim.round import play_round
from cutcard.sim.tally import (
    BET,
    LUCK,
    RESULT,
    SEEN,
    SHOES,
    SLOTS,
    SPOT_SQUARE,
    SQUARE,
    WON,
    WON_SQUARE,
    Tally,
)


class Chunk(NamedTuple):
    """A run of shoes: `batch` for each of the tally's slots in turn, unless a limit comes first."""

    first_shoe: int
    batch: int
    most_shoes: int
    most_rounds: int


class Log(NamedTuple):
    """Room for the first rounds' own figures. Either array may be empty."""

    results: Floats  # [round] = the bet on each spot, and the result for a bet of 1
    scripts: np.ndarray  # [round], of SCRIPT records


@kernel
def play_shoes(
    game: GameRecord,
    shoe: ShoeRecord,
    key: Ints,
    stacked: Ints,
    chunk: Chunk,
    tally: Tally,
    log: Log,
    stop: Ints,
) -> None:
    """Play `chunk`, dealing `stacked[number]` first if there is any, until `stop[0]` is set."""
    if game.play_hook or game.bets_hook or game.insurance_hook:
        _seed_users_functions(key, chunk.first_shoe)
    rounds = 0
    for index in range(min(chunk.batch * SLOTS, chunk.most_shoes)):
        if stop[0] or shoe.fault or rounds == chunk.most_rounds:
            return
        number, slot = chunk.first_shoe + index, u64(index // chunk.batch)
        new_shoe(game, shoe, key, number)
        last_start = game.cut_card
        if len(stacked):
            stack_cards(shoe, stacked[number])
            last_start = min(last_start, np.int64(shoe.ready))
        shuffle_to(shoe, u64(game.shuffle_ahead))
        tally.totals[slot, SHOES] += 1
        level = count_level(game, shoe)
        while True:
            bet = choose_bet(game, shoe, level)
            result = _play_and_tally(game, shoe, level, bet, tally, slot)
            if rounds < len(log.results):
                _log_round(shoe, log, rounds, number, level, result)
            rounds += 1
            level = count_level(game, shoe)
            if _is_over(game, shoe, last_start, level) or rounds == chunk.most_rounds:
                break


@inlined
def _is_over(game: GameRecord, shoe: ShoeRecord, last_start: int, level: u64) -> bool:
    dealt_out = (np.int64(shoe.position) >= last_start) | (shoe.rounds == game.rounds_per_shoe)
    return bool(dealt_out | (level < game.leave_below) | (shoe.fault != 0))


@inlined
def _play_and_tally(
    game: GameRecord, shoe: ShoeRecord, level: u64, bet: float, tally: Tally, slot: u64
) -> float:
    weights = game.later_rounds[stage_of(game, shoe), level]
    drift = -shoe_value(game, shoe, weights) if game.adjusts else 0.0
    play_round(game, shoe)
    if game.adjusts:
        drift += shoe_value(game, shoe, weights)

    result = spot_squares = 0.0
    for seat in range(u64(game.others), u64(game.others + game.spots)):
        result += shoe.spot_results[seat]
        spot_squares += shoe.spot_results[seat] ** 2
    shoe.rounds += 1
    shoe.last_bet, shoe.last_result = bet, bet * result

    tally.totals[slot, WON] += bet * result
    tally.totals[slot, WON_SQUARE] += (bet * result) ** 2
    tally.totals[slot, LUCK] += bet * shoe.luck + drift
    row = level if game.counts_cards else u64(0)
    tally.by_count[slot, row, SEEN] += 1
    tally.by_count[slot, row, BET] += bet
    tally.by_count[slot, row, RESULT] += result - shoe.luck
    tally.by_count[slot, row, SQUARE] += result**2
    tally.by_count[slot, row, SPOT_SQUARE] += spot_squares
    halves = 2 * (result - shoe.naturals * game.blackjack_pays) + tally.outcomes.shape[2] / 2
    if bet > 0:
        tally.outcomes[slot, u64(shoe.naturals), u64(np.int64(halves))] += 1
    return result


@kernel
def _log_round(
    shoe: ShoeRecord, log: Log, index: int, number: int, level: u64, result: float
) -> None:
    log.results[index, 0], log.results[index, 1] = shoe.last_bet, result
    if index < len(log.scripts):
        script = log.scripts[index]
        script.shoe, script.count = number, np.int64(level) - MAX_COUNT
        script.length, script.decisions = shoe.position - shoe.round_start, shoe.decisions
        for place in range(script.length):
            script.cards[place] = shoe.cards[shoe.round_start + u64(place)]
        for place in range(script.decisions):
            script.actions[place] = shoe.actions[place]


@kernel
def _seed_users_functions(key: Ints, first_shoe: int) -> None:
    """Make their `np.random` repeatable, from a stream that no shoe uses."""
    word, _ = next_word(start_stream(key, -1 - first_shoe))
    np.random.seed(word >> u64(32))
