"""Six contest problems about cards, locks and timers."""
