"""Six contest problems about cards, locks and timers: TopCoder's Blackjack, and its SRM 245."""

from cutcard.contest.buying import card_costs
from cutcard.contest.dealer import bust_pct
from cutcard.contest.hourglasses import sand_timers
from cutcard.contest.lock import bike_lock
from cutcard.contest.ranks import straights
from cutcard.contest.suits import flush

__all__ = ["bike_lock", "bust_pct", "card_costs", "flush", "sand_timers", "straights"]
