"""Card counting: counts, indices, bet ramps, risk and the plan that joins them."""
