"""One round in the kernel. It must agree with `game.round.Round` card for card.

The other players take the first seats, and the player's spots the rest. Each spot bets 1 here.
"""

from numpy import uint64 as u64

from cutcard._compiled import inlined, kernel
from cutcard.exact.tableau import DOUBLE, HIT, SPLIT, SURRENDER
from cutcard.game.actions import Action
from cutcard.sim.dealing import draw, show, take
from cutcard.sim.deciding import Holding, choose_action, choose_insurance
from cutcard.sim.hand_states import (
    BUST,
    LAST_SPLIT_CARD,
    NATURAL,
    NEXT_STATE,
    NO_CARDS,
    SCORE,
    SPLIT_CARD,
    SURRENDERED,
)
from cutcard.sim.luck import card_luck, draw_luck, hole_luck, hole_surprise
from cutcard.sim.records import ACE_RANK, NO_RANK, RANK_BITS, TEN_RANK, GameRecord, ShoeRecord

_INSURE, _DECLINE = map(list(Action).index, (Action.INSURE, Action.DECLINE))
_ONLY_STAND = 1


@inlined
def play_round(game: GameRecord, shoe: ShoeRecord) -> None:
    """Deal and play a round, and leave its results and its luck in `shoe`."""
    seats = u64(game.others + game.spots)
    _deal(game, shoe, seats)
    ended = shoe.upcard in (ACE_RANK, TEN_RANK) and _offer_and_peek(game, shoe, seats)
    for seat in range(seats):
        if shoe.surrendered[seat]:
            _finish(game, shoe, seat, SURRENDERED, 1.0)
        elif ended:
            _finish(game, shoe, seat, SCORE[shoe.starts[seat]], 1.0)
        else:
            _play_seat(game, shoe, seat)
    _settle(game, shoe, _play_dealer(game, shoe, ended))


@inlined
def _deal(game: GameRecord, shoe: ShoeRecord, seats: u64) -> None:
    shoe.round_start, shoe.ruled_out = shoe.position, NO_RANK
    shoe.hands = shoe.decisions = 0
    shoe.any_live, shoe.luck = False, 0.0
    for seat in range(seats):
        shoe.first_cards[seat] = first = draw(game, shoe)
        shoe.surrendered[seat], shoe.spot_results[seat] = False, 0.0
        if shoe.adjusts and seat >= game.others:
            shoe.luck += card_luck(game, shoe, game.after_first_card, first)
    shoe.upcard = upcard = draw(game, shoe)
    if shoe.adjusts:
        for seat in range(u64(game.others), seats):
            shoe.luck += card_luck(game, shoe, game.after_upcard[shoe.first_cards[seat]], upcard)
    for seat in range(seats):
        first = shoe.first_cards[seat]
        shoe.second_cards[seat] = second = draw(game, shoe)
        shoe.starts[seat] = NEXT_STATE[NEXT_STATE[NO_CARDS, first], second]
        if shoe.adjusts and seat >= game.others:
            shoe.luck += card_luck(game, shoe, game.after_second_card[upcard, first], second)
    shoe.hole = take(game, shoe)


@inlined
def _offer_and_peek(game: GameRecord, shoe: ShoeRecord, seats: u64) -> bool:
    """What happens under an ace or a ten before anyone plays. Returns whether it ends the round."""
    if shoe.upcard == ACE_RANK:
        _offer_insurance(game, shoe, seats)
    if not game.peek:
        return False
    if game.early_surrender:
        _offer_early_surrender(game, shoe, seats)
    shoe.ruled_out = natural_rank = u64(TEN_RANK) - shoe.upcard
    if shoe.adjusts:
        for seat in range(u64(game.others), seats):
            if not shoe.surrendered[seat]:
                swing = game.natural_swing[shoe.upcard, shoe.starts[seat]]
                shoe.luck += swing * hole_surprise(game, shoe, natural_rank)
    return bool(shoe.hole & u64(RANK_BITS) == natural_rank)


@kernel
def _offer_insurance(game: GameRecord, shoe: ShoeRecord, seats: u64) -> None:
    for seat in range(seats):
        insures = seat >= game.others and choose_insurance(game, shoe, _as_dealt(shoe, seat))
        _note(shoe, _INSURE if insures else _DECLINE)
        if insures:
            shoe.spot_results[seat] += 1.0 if shoe.hole & u64(RANK_BITS) == TEN_RANK else -0.5
            if shoe.adjusts:
                shoe.luck += 1.5 * hole_surprise(game, shoe, u64(TEN_RANK))


@kernel
def _offer_early_surrender(game: GameRecord, shoe: ShoeRecord, seats: u64) -> None:
    for seat in range(seats):
        if game.legal[shoe.upcard, shoe.starts[seat]] >> SURRENDER & 1:
            shoe.surrendered[seat] = choose_action(game, shoe, _as_dealt(shoe, seat)) == SURRENDER
            _note(shoe, SURRENDER if shoe.surrendered[seat] else _DECLINE)


@inlined
def _as_dealt(shoe: ShoeRecord, seat: u64) -> Holding:
    return Holding(u64(shoe.starts[seat]), seat, 1, shoe.position)


@inlined
def _play_seat(game: GameRecord, shoe: ShoeRecord, seat: u64) -> None:
    state, _, hands, drawn_from = _as_dealt(shoe, seat)
    finished = 0
    while True:
        action = choose_action(game, shoe, Holding(state, seat, hands, drawn_from))
        _note(shoe, action, game.legal[shoe.upcard, state] != _ONLY_STAND)
        if action == SPLIT:
            hands += 1
        elif action != HIT:
            score, stake = SURRENDERED if action == SURRENDER else SCORE[state], 1.0
            if action == DOUBLE:
                score, stake = SCORE[_draw_to(game, shoe, seat, state, True)], 2.0
            _finish(game, shoe, seat, score, stake)
            finished += 1
            if finished == hands:
                return
        if action != HIT:  # A split hand gets its second card in its turn.
            pair = shoe.first_cards[seat]
            state = u64(pair + (SPLIT_CARD if hands < game.most_hands[pair] else LAST_SPLIT_CARD))
            drawn_from = shoe.position
        state = _draw_to(game, shoe, seat, state, False)


@inlined
def _draw_to(game: GameRecord, shoe: ShoeRecord, seat: u64, state: u64, doubled: bool) -> u64:
    rank = draw(game, shoe)
    if shoe.adjusts and seat >= game.others:
        values = game.after_double if doubled else game.after_hit
        shoe.luck += draw_luck(game, shoe, values[shoe.upcard, state], rank)
    return u64(NEXT_STATE[state, rank])


@inlined
def _note(shoe: ShoeRecord, action: int, was_asked: bool = True) -> None:
    shoe.actions[shoe.decisions] = action
    shoe.decisions += u64(was_asked)


@inlined
def _finish(game: GameRecord, shoe: ShoeRecord, seat: u64, score: int, stake: float) -> None:
    shoe.any_live |= (score > BUST) & (score < NATURAL)
    if seat >= game.others:
        hand = shoe.hands
        shoe.scores[hand], shoe.stakes[hand], shoe.hand_spots[hand] = score, stake, seat
        shoe.hands += u64(1)


@inlined
def _play_dealer(game: GameRecord, shoe: ShoeRecord, ended: bool) -> u64:
    state = NEXT_STATE[NO_CARDS, shoe.upcard]
    rank = show(game, shoe, shoe.hole)
    if shoe.adjusts and not ended:
        for hand in range(shoe.hands):
            values = game.after_dealer_card[shoe.scores[hand], state]
            shoe.luck += shoe.stakes[hand] * hole_luck(game, shoe, values, rank)
    state = NEXT_STATE[state, rank]
    while game.dealer_hits[state] & shoe.any_live:
        rank = draw(game, shoe)
        if shoe.adjusts:
            for hand in range(shoe.hands):
                values = game.after_dealer_card[shoe.scores[hand], state]
                shoe.luck += shoe.stakes[hand] * card_luck(game, shoe, values, rank)
        state = NEXT_STATE[state, rank]
    return u64(state)


@inlined
def _settle(game: GameRecord, shoe: ShoeRecord, dealer: u64) -> None:
    shoe.naturals = 0
    for hand in range(shoe.hands):
        payoff = game.payoffs[shoe.scores[hand], dealer]
        shoe.spot_results[shoe.hand_spots[hand]] += shoe.stakes[hand] * payoff
        shoe.naturals += (shoe.scores[hand] == NATURAL) & (payoff > 0)
