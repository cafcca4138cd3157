"""A simulation or a comparison for the terminal, as a plot and as JSON."""
