"""A side bet's sheet and its countability."""
