"""Indices: the counts at which plays change. docs/indices.md gives the method."""
