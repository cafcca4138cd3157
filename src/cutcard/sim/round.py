"""One round in the kernel. It must agree with `game.round.Round` card for card.

The other players take the first seats, and the player's spots the rest. Each spot bets 1 here.
"""

import numpy as np
from numpy import uint64 as u64

from cutcard._compiled import inlined, kernel
from cutcard.exact.tableau import DOUBLE, HIT, SPLIT, SURRENDER
from cutcard.game.actions import Action
from cutcard.sim.dealing import draw, show, take
from cutcard.sim.deciding import ONLY_STAND, Holding, choose_action, choose_insurance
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
from cutcard.sim.records import (
    ACE_RANK,
    NO_RANK,
    RANK_BITS,
    TEN_RANK,
    GameRecord,
    Layout,
    ShoeRecord,
)

_INSURE, _DECLINE = map(list(Action).index, (Action.INSURE, Action.DECLINE))
_USUAL_DRAWS = u64(3)


@inlined
def play_round(game: GameRecord, shoe: ShoeRecord, layout: Layout) -> None:
    """Deal and play a round, and leave its results and its luck in `shoe`."""
    _deal(game, shoe, layout)
    if shoe.upcard == ACE_RANK:
        _offer_insurance(game, shoe, layout)
    if game.early_surrender and game.peeks_for[shoe.upcard] != NO_RANK:
        _offer_early_surrender(game, shoe, layout)
    ended = _peek(game, shoe, layout)
    for seat in range(layout.seats):
        if shoe.surrendered[seat]:
            _finish(shoe, layout, seat, SURRENDERED, 1.0)
        elif ended:
            _finish(shoe, layout, seat, SCORE[shoe.starts[seat]], 1.0)
        else:
            _play_seat(game, shoe, layout, seat)
    _settle(game, shoe, layout, _play_dealer(game, shoe, layout, ended))


@inlined
def _deal(game: GameRecord, shoe: ShoeRecord, layout: Layout) -> None:
    shoe.round_start = shoe.position
    shoe.hands = shoe.decisions = 0
    shoe.any_live, shoe.luck = False, 0.0
    for seat in range(layout.seats):
        shoe.first_cards[seat] = first = draw(game, shoe, layout)
        shoe.surrendered[seat], shoe.spot_results[seat] = False, 0.0
        if _adjusts(shoe, layout, seat):
            shoe.luck += card_luck(game, shoe, game.after_first_card, first)
    shoe.upcard = upcard = draw(game, shoe, layout)
    for seat in range(layout.seats):
        if _adjusts(shoe, layout, seat):
            shoe.luck += card_luck(game, shoe, game.after_upcard[shoe.first_cards[seat]], upcard)
    for seat in range(layout.seats):
        first = shoe.first_cards[seat]
        shoe.second_cards[seat] = second = draw(game, shoe, layout)
        shoe.starts[seat] = NEXT_STATE[NEXT_STATE[NO_CARDS, first], second]
        if _adjusts(shoe, layout, seat):
            shoe.luck += card_luck(game, shoe, game.after_second_card[upcard, first], second)
    shoe.hole = take(game, shoe)


@inlined
def _adjusts(shoe: ShoeRecord, layout: Layout, seat: int) -> bool:
    """Whether this seat's luck is being added up."""
    return bool(layout.adjusts and shoe.adjusts and seat >= layout.others)


@kernel
def _offer_insurance(game: GameRecord, shoe: ShoeRecord, layout: Layout) -> None:
    for seat in range(layout.seats):
        insures = seat >= layout.others and choose_insurance(game, shoe, _as_dealt(shoe, seat))
        _note(shoe, _INSURE if insures else _DECLINE)
        if insures:
            shoe.spot_results[seat] += 1.0 if shoe.hole & u64(RANK_BITS) == TEN_RANK else -0.5
            if shoe.adjusts:
                shoe.luck += 1.5 * hole_surprise(game, shoe, u64(TEN_RANK))


@kernel
def _offer_early_surrender(game: GameRecord, shoe: ShoeRecord, layout: Layout) -> None:
    for seat in range(layout.seats):
        if game.legal[shoe.upcard, shoe.starts[seat]] >> SURRENDER & 1:
            action = choose_action(game, shoe, layout, _as_dealt(shoe, seat))
            shoe.surrendered[seat] = action == SURRENDER
            _note(shoe, SURRENDER if action == SURRENDER else _DECLINE)


@inlined
def _peek(game: GameRecord, shoe: ShoeRecord, layout: Layout) -> bool:
    """Whether the dealer finds a natural. Looking for NO_RANK finds nothing and tells nothing."""
    shoe.ruled_out = wanted = u64(game.peeks_for[shoe.upcard])
    for seat in range(layout.seats):
        if _adjusts(shoe, layout, seat) and not shoe.surrendered[seat]:
            swing = game.natural_swing[shoe.upcard, shoe.starts[seat]]
            shoe.luck += swing * hole_surprise(game, shoe, wanted)
    return bool(shoe.hole & u64(RANK_BITS) == wanted)


@inlined
def _as_dealt(shoe: ShoeRecord, seat: int) -> Holding:
    return Holding(u64(shoe.starts[seat]), seat, 1, shoe.position)


@inlined
def _play_seat(game: GameRecord, shoe: ShoeRecord, layout: Layout, seat: int) -> None:
    state, _, hands, drawn_from = _as_dealt(shoe, seat)
    finished = 0
    while True:
        action = choose_action(game, shoe, layout, Holding(state, seat, hands, drawn_from))
        _note(shoe, action, game.legal[shoe.upcard, state] != ONLY_STAND)
        if action == SPLIT:
            hands += 1
        elif action != HIT:
            score, stake = SURRENDERED if action == SURRENDER else SCORE[state], 1.0
            if action == DOUBLE:
                score, stake = SCORE[_draw_to(game, shoe, layout, seat, state, True)], 2.0
            _finish(shoe, layout, seat, score, stake)
            finished += 1
            if finished == hands:
                return
        if action != HIT:  # A split hand gets its second card in its turn.
            pair = shoe.first_cards[seat]
            state = u64(pair + (SPLIT_CARD if hands < game.most_hands[pair] else LAST_SPLIT_CARD))
            drawn_from = shoe.position
        state = _draw_to(game, shoe, layout, seat, state, False)


@inlined
def _draw_to(
    game: GameRecord, shoe: ShoeRecord, layout: Layout, seat: int, state: u64, doubled: bool
) -> u64:
    rank = draw(game, shoe, layout)
    if _adjusts(shoe, layout, seat):
        values = game.after_double if doubled else game.after_hit
        shoe.luck += draw_luck(game, shoe, values[shoe.upcard, state], rank)
    return u64(NEXT_STATE[state, rank])


@inlined
def _note(shoe: ShoeRecord, action: int, was_asked: bool = True) -> None:
    shoe.actions[shoe.decisions] = action
    shoe.decisions += u64(was_asked)


@inlined
def _finish(shoe: ShoeRecord, layout: Layout, seat: int, score: int, stake: float) -> None:
    shoe.any_live |= (score > BUST) & (score < NATURAL)
    if seat >= layout.others:
        hand = shoe.hands
        shoe.scores[hand], shoe.stakes[hand], shoe.hand_spots[hand] = score, stake, seat
        shoe.hands += u64(1)


@inlined
def _play_dealer(game: GameRecord, shoe: ShoeRecord, layout: Layout, ended: bool) -> u64:
    state = NEXT_STATE[NO_CARDS, shoe.upcard]
    rank = show(game, shoe, layout, shoe.hole)
    if _adjusts(shoe, layout, layout.others) and not ended:
        for hand in range(shoe.hands):
            values = game.after_dealer_card[shoe.scores[hand], state]
            shoe.luck += shoe.stakes[hand] * hole_luck(game, shoe, values, rank)
    state = NEXT_STATE[state, rank]
    if not (layout.adjusts or layout.extras) and shoe.position + _USUAL_DRAWS <= shoe.ready:
        state = _draw_without_guessing(game, shoe, state)
    while game.dealer_hits[state] & shoe.any_live:
        rank = draw(game, shoe, layout)
        if _adjusts(shoe, layout, layout.others):
            for hand in range(shoe.hands):
                values = game.after_dealer_card[shoe.scores[hand], state]
                shoe.luck += shoe.stakes[hand] * card_luck(game, shoe, values, rank)
        state = NEXT_STATE[state, rank]
    return u64(state)


@inlined
def _draw_without_guessing(game: GameRecord, shoe: ShoeRecord, state: int) -> int:
    """The dealer's first draws, by arithmetic: a processor often guesses a branch here wrong.

    With no live hand, no card leaves the shoe and the state returned settles nothing.
    """
    drawn, tags = u64(0), 0
    for ahead in range(_USUAL_DRAWS):
        card, hits = shoe.cards[shoe.position + ahead], game.dealer_hits[state] & shoe.any_live
        drawn += u64(hits)
        tags += game.tags[card] * np.int64(hits)
        state = game.dealer_next[state, card & u64(RANK_BITS)]
    shoe.position += drawn
    shoe.unseen_total -= drawn
    shoe.running_count += tags
    return state


@inlined
def _settle(game: GameRecord, shoe: ShoeRecord, layout: Layout, dealer: u64) -> None:
    shoe.naturals = 0
    for hand in range(shoe.hands):
        payoff = game.payoffs[shoe.scores[hand], dealer]
        seat = shoe.hand_spots[hand] if layout.seats > 1 else 0
        shoe.spot_results[seat] += shoe.stakes[hand] * payoff
        shoe.naturals += (shoe.scores[hand] == NATURAL) & (payoff > 0)
