"""A sweep's ranking and plots."""
