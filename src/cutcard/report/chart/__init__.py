"""A strategy chart, for the terminal and as a picture."""
