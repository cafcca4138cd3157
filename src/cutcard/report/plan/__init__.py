"""A counter's plan, for the terminal and for paper."""
