"""A counter's plan, for the terminal, for paper and as JSON."""
