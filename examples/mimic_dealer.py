"""Play as the dealer does, and see what it costs.

cutcard compare base examples/mimic_dealer.py
"""

from cutcard import Action


def play(turn):
    return Action.HIT if turn.total < 17 and turn.can_hit else Action.STAND
