"""A side bet of your own: `cutcard sidebet examples/lucky_sevens.py`."""

from cutcard import SideBet


def sevens(first, second, up):
    """Sevens in a row, from the player's first card to the dealer's upcard."""
    if first.rank != 7:
        return None
    if second.rank != 7:
        return "one seven"
    if up.rank != 7:
        return "two sevens"
    return "three suited sevens" if first.suit == second.suit == up.suit else "three sevens"


bet = SideBet(
    "Lucky Sevens",
    outcomes=["three suited sevens", "three sevens", "two sevens", "one seven"],
    pays=[5000, 500, 50, 3],
    cards=3,
    decide=sevens,
)
