"""A counter's plan: bets, win rate and risk. docs/plan.md gives the method."""
