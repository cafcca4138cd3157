"""Bet and insure by the share of tens among the unseen cards.

cutcard compare base examples/ten_count.py --rules 2D
"""


def bets(turn):
    return 8 if turn.unseen[9] > 0.34 * turn.unseen_total else 1


def insurance(turn):
    # It pays 2 to 1, so it gains when more than a third of the cards are tens.
    return 3 * turn.unseen[9] > turn.unseen_total
