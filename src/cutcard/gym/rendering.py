"""The table as text. It shows only the cards that are face up."""

from cutcard.game.cards import Hand, card_name
from cutcard.game.round import Round
from cutcard.gym.observations import ACTIONS, action_mask, action_of


def describe(game: Round | None, bets: tuple[float, ...]) -> str:
    """The hands, and then the numbered choices or the result."""
    if game is None:
        offers = ", ".join(f"{number} bet {bet:g}" for number, bet in enumerate(bets))
        return f"Choose  {offers}\n" if bets else "No cards are dealt.\n"
    seat = game.seat
    lines = [f"Dealer  {_hand(game.dealer) if game.done else card_name(game.upcard) + ' ?'}"]
    for place, (hand, stake) in enumerate(zip(seat.hands, seat.stakes, strict=True)):
        notes = ", insured" * (seat.insured and not place) + ", surrendered" * seat.surrendered
        has_turn = len(seat.hands) > 1 and place == game.hand_index and not game.done
        lines.append(f"Player  {_hand(hand)}, bet {stake:g}{notes}{'  <' * has_turn}")
    if game.done:
        lines.append(f"Result  {game.payoff:+g}")
    else:
        numbers = action_mask(game.legal, len(ACTIONS)).nonzero()[0].tolist()
        lines.append("Choose  " + ", ".join(f"{n} {action_of(n, game.legal)}" for n in numbers))
    return "\n".join(lines) + "\n"


def _hand(hand: Hand) -> str:
    return f"{' '.join(str(hand))} ({'soft ' * hand.is_soft}{hand.total})"
