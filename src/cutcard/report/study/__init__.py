"""A study for the terminal, as a page and as JSON."""
