"""Whether a side bet can be counted. docs/sidebets-counting.md gives the method."""
