"""What lies behind one cell of a chart: the values of the hands that look it up."""

from cutcard.exact.deals import EVERY_DEAL
from cutcard.exact.hand import HandValues, analyze_hand
from cutcard.game.cards import ACE, Card, Hand
from cutcard.game.chart import Row
from cutcard.game.rules import Rules


def cell_values(rules: Rules, row: Row, upcard: Card) -> list[HandValues]:
    """The values of each two-card hand of `row`, off the top of a full shoe.

    A pair has a row of its own, so it stands for its total only where no other hand makes that.
    """
    hands = [hand for hand in EVERY_DEAL.hands if Row.of(hand) == row]
    hands = hands or [hand for hand in EVERY_DEAL.hands if Row.of_total(hand) == row]
    return [analyze_hand(rules, _as_spoken(hand), upcard) for hand in hands]


def _as_spoken(hand: Hand) -> Hand:
    """The higher card first, as in T6 and A7."""
    return hand if hand.cards[0] == ACE else Hand(hand.cards[::-1])
