"""The totals of rows of counts, some of which have gaps."""

import numpy as np

ROUNDS = 30


def row_totals(counts: np.ndarray) -> np.ndarray:
    """A gap counts as its column's usual share of the total. Each row needs a count above zero."""
    totals = sums = np.nansum(counts, axis=1)
    if np.isnan(counts).any():
        seen, column_sums = 1.0 - np.isnan(counts), np.nansum(counts, axis=0)
        for _ in range(ROUNDS):
            shares = column_sums / np.maximum(totals @ seen, 1e-300)
            totals = sums * shares.sum() / (seen @ shares)
    return np.asarray(totals)
