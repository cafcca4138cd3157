"""Side bets: what a pay table is worth, and whether it can be counted."""
