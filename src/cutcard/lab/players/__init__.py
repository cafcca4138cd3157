"""The study's players, as strategies on the simulator's hook. docs/algorithms.md explains each."""
