"""The arithmetic of a hand, which nearly every player needs."""

from cutcard._compiled import inlined
from cutcard.sim.records import Turn


@inlined
def hard_sum(turn: Turn) -> int:
    """The hand's total with every ace as 1."""
    return int(turn.total - 10 * turn.soft)


@inlined
def total_of(hard: int, ace: bool) -> int:
    """The best total of a hand with this hard sum, which may hold an ace."""
    return hard + 10 * (ace & (hard <= 11))


@inlined
def safe_cards(turn: Turn) -> int:
    """How many unseen cards would not bust the hand."""
    safe = 0
    for rank in range(min(10, 21 - hard_sum(turn))):
        safe += turn.unseen[rank]
    return safe
