"""The strategy lab: ways of deciding, compared on the same cards."""
