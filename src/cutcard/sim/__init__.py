"""The simulator: compiled rounds, shuffles, statistics and parallel runs.

docs/architecture.md says which module does what, and docs/luck.md explains the luck adjustment.
"""
