"""Finds a total that was rounded separately from its parts, and so does not quite equal their sum.

If the rounding is coarse, the columns are far from dependent. The sum still shows in the stored values: it
holds with weights of exactly 1, in every row, to within the last digits that were kept.
"""

import numpy as np

from pcalib.checks import Array

STEPS = 10.0 ** np.arange(-6, 7)
ROWS_FOR_A_STEP = 200


def rounded_totals(X: np.ndarray, Z: Array) -> list[int]:
    """The columns of X that are rounded sums of others. Z is X, centred and perhaps scaled."""
    n, p = X.shape
    if not 2 < p < n:
        return []
    steps = _steps(X[:: n // ROWS_FOR_A_STEP + 1])
    if not steps.any():
        return []
    X = X.astype(float, copy=False)
    slopes, everything = _slopes(Z, X.std(axis=0)), np.ones(p, dtype=bool)
    totals = []
    for j in range(p):
        # Rounding flattens the slopes, so a grand total is tried whatever they say.
        guesses = [np.flatnonzero(chosen & (np.arange(p) != j)) for chosen in (slopes[j] > 0.5, everything)]
        if any(_is_rounded_sum(X, steps, j, parts) for parts in guesses):
            totals.append(j)
    return totals


def _steps(X: np.ndarray) -> Array:
    """The power of ten to which each column was rounded, or 0 if it was not."""
    steps, stored = np.zeros(X.shape[1]), np.abs(X, dtype=float)
    for step in STEPS:
        multiples = stored / step
        is_whole = np.abs(multiples - multiples.round()) <= np.minimum(1e-7 * multiples, 0.01)
        steps[is_whole.all(axis=0)] = step
    return steps


def _slopes(Z: Array, spreads: Array) -> Array:
    """Row j has the slopes of the regression of column j on the others, in the columns' own units."""
    unit_columns = Z / np.linalg.norm(Z, axis=0)
    inverse = np.linalg.inv(unit_columns.T @ unit_columns + 1e-9 * np.eye(len(spreads)))
    return -inverse / inverse.diagonal()[:, None] * spreads[:, None] / spreads


def _is_rounded_sum(X: Array, steps: Array, total: int, parts: np.ndarray) -> bool:
    used = steps[np.append(parts, total)]
    widest, variance = used.sum() / 2, (used**2).sum() / 12  # each error is uniform, within half a step
    if len(parts) < 2 or abs(X[0, total] - X[0, parts].sum()) > widest:
        return False
    errors = X[:, total] - X[:, parts].sum(axis=1)
    is_exact = np.abs(errors).max() < 1e-3 * widest
    fits_the_rounding = np.abs(errors).max() <= widest and np.mean(errors**2) <= 2 * variance
    is_telling = X[:, total].var() > 2 * variance  # or rounding could excuse any column
    return bool(fits_the_rounding and is_telling and not is_exact)
