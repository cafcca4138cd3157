"""A chart bred by a genetic algorithm, and the exact fitness that guides it."""
