"""Finds a total that was rounded separately from its parts, and so does not quite equal their sum.

If the rounding is coarse, the columns are far from dependent. The sum still shows in the stored values: it
holds with weights of exactly 1, in every row, to within the last digits that were kept.
"""

from collections.abc import Iterator

import numpy as np

from pcalib.checks import Array

STEPS = 10.0 ** np.arange(-6, 7)
ROWS_FOR_A_GUESS = 1000
MARGIN = 1.5  # by which the parts' own variance must pass the misfit; tuned by simulation
MOST_FOR_RUNS = 200  # columns, since trying every run for every column costs their number cubed


def rounded_totals(X: np.ndarray) -> list[int]:
    """The columns of X that are rounded sums of others."""
    n, p = X.shape
    if not 2 < p < n:
        return []
    sample = _sample(X)
    if np.abs(sample).max() > 2**53:  # such numbers keep no last digits to check
        return []
    steps = _steps(sample[:: len(sample) // 50 + 1])
    if not steps.any():
        return []
    left, totals = np.arange(p), []
    while len(left) > 2:  # one at a time, since a subtotal may hide the parts of a grand total
        guesses = ((left[j], left[parts]) for j, parts in _guesses(sample[:, left]))
        total = next((j for j, parts in guesses if _is_rounded_sum(X, steps, j, parts)), None)
        if total is None:
            break
        totals.append(int(total))
        left = left[left != total]
    return totals


def _sample(X: np.ndarray) -> Array:
    n, p = X.shape
    return X[:: max(n // max(ROWS_FOR_A_GUESS, 5 * p), 1)].astype(float)


def _steps(X: Array) -> Array:
    """The power of ten to which each column was rounded, or 0 if it was not."""
    multiples = np.abs(X) / STEPS[:, None, None]
    is_whole = np.abs(multiples - multiples.round()) <= np.minimum(1e-7 * multiples, 0.01)
    return (STEPS[:, None] * is_whole.all(axis=1)).max(axis=0)


def _guesses(X: Array) -> Iterator[tuple[int, np.ndarray]]:
    """Columns, each with others that might be its parts: its neighbours, or those that best predict it."""
    if X.shape[1] <= MOST_FOR_RUNS:
        yield from enumerate(_nearest_runs(X))
    for j, slopes in enumerate(_slopes(X)):
        yield j, np.flatnonzero(slopes > 0.5)  # rounding flattens them, so they fall short of 1


def _nearest_runs(X: Array) -> Iterator[np.ndarray]:
    """For each column, the run of adjacent other columns whose sum is nearest to it."""
    n, p = X.shape
    # The run a:b adds up to column b of this, less column a.
    running = np.column_stack([np.zeros(n), X.cumsum(axis=1)])
    products = running.T @ running
    a, b = np.triu_indices(p + 1, 2)
    run_squared = products[a, a] + products[b, b] - 2 * products[a, b]
    for j, with_column in enumerate(X.T @ running):
        misfit = run_squared - 2 * (with_column[b] - with_column[a])  # |run - column|², less a constant
        best = np.where((a <= j) & (j < b), np.inf, misfit).argmin()
        run = np.arange(a[best], b[best])
        yield run[run != j]


def _slopes(X: Array) -> Array:
    """Row j has the slopes of the regression of column j on the others, and -1 for itself."""
    inverse = _inverse_products(X)
    return -inverse / inverse.diagonal()[:, None]


def _inverse_products(X: Array) -> Array:
    """The inverse of D'D for the centred columns D, nudged so that it exists."""
    D = X - X.mean(axis=0)
    products = D.T @ D
    spreads = np.sqrt(products.diagonal()).clip(1e-100)
    inverse = np.linalg.inv(products / spreads / spreads[:, None] + 1e-9 * np.eye(len(spreads)))
    return inverse / spreads / spreads[:, None]


def _is_rounded_sum(X: np.ndarray, steps: Array, total: int, parts: np.ndarray) -> bool:
    widest = (steps[total] + steps[parts].sum()) / 2  # each error is uniform, within half a step
    if len(parts) < 2:
        return False
    for rows in (X[:8], X):  # a few rows rule out nearly every guess
        errors = rows[:, total] - rows[:, parts].sum(axis=1, dtype=float)
        if np.abs(errors).max() > widest:
            return False
    variance = (steps[total] ** 2 + (steps[parts] ** 2).sum()) / 12
    is_exact = np.abs(errors).max() <= 1e-3 * widest  # then the columns are dependent, which shows by itself
    misfit = np.mean(errors**2)
    if is_exact or misfit > 2 * variance:
        return False
    # Columns with a common cause may add up to another by luck, but it lacks what each has of its own.
    # The part with the most does not count, since a near copy of one column has that too.
    own = np.sort(_own_variances(_sample(X)[:, parts]))[:-1].sum()
    return bool(own > MARGIN * max(misfit, variance))


def _own_variances(X: Array) -> Array:
    """The variance of each column's residual from its regression on the others."""
    n, p = X.shape
    return 1 / _inverse_products(X).diagonal() / (n - p)
