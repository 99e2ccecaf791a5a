"""The PCA of each of many resamples of one table, a batch at a time."""

from collections.abc import Iterator

import numpy as np

from pcalib.checks import Array, Numbers
from pcalib.solver import solve
from pcalib.solver.blocks import batches, blocks_for

Fits = tuple[Array, Array]  # each resample's eigenvalues, falling, and its eigenvectors


def fit_resamples(
    Z: Array, eigenvalues: Array, standardize: bool, repeats: int, rng: "np.random.Generator"
) -> Iterator[Fits]:
    """Draw rows of Z with replacement, and fit them. Z's own `eigenvalues` tell how much care that needs."""
    n, p = Z.shape
    squaring_is_safe = n > p and eigenvalues[-1] > 1e-8 * eigenvalues[0]
    if squaring_is_safe:
        # A resample's mean is near the median, whether or not it has drawn an outlier.
        Z = np.subtract(Z, np.median(Z, axis=0), order="C")
    fit = _by_covariances if squaring_is_safe else _one_by_one
    for size in batches(repeats, n // 2 + 4 * p * min(n, p)):
        yield fit(Z, rng.integers(n, size=(size, n)), standardize)


def _by_covariances(Z: Array, draws: np.ndarray, standardize: bool) -> Fits:
    C = _covariances(Z, draws)
    if standardize:
        s = np.sqrt(C.diagonal(axis1=1, axis2=2))
        s[s == 0] = 1
        C = C / s[:, None] / s[:, :, None]
    negated, vectors = np.linalg.eigh(-C)  # so that the largest comes first
    return (0.0 - negated).clip(0), vectors


def _covariances(Z: Array, draws: np.ndarray) -> Array:
    """The covariance matrix of the rows that each row of `draws` numbers. Z is already nearly centred."""
    (size, n), p = draws.shape, Z.shape[1]
    # Multiplying out each row once repays its cost only if enough resamples share it.
    sums, products = _by_counting(Z, draws) if size >= p else _by_copying(Z, draws)
    C = (products - sums[:, :, None] * sums[:, None] / n) / (n - 1)
    # A column that a resample leaves constant has only rounding, which standardising would magnify.
    varies = C.diagonal(axis1=1, axis2=2) > 1e-14 * products.diagonal(axis1=1, axis2=2) / n
    return C * varies[:, None] * varies[:, :, None]


def _by_copying(Z: Array, draws: np.ndarray) -> tuple[Array, Array]:
    """Each resample's column sums, and its sums of products."""
    ones, sums, products = np.ones(len(Z)), [], []
    for drawn in draws:
        sample: Array = np.take(Z, drawn, axis=0)
        sums.append(ones @ sample)
        products.append(sample.T @ sample)
    return np.array(sums), np.array(products)


def _by_counting(Z: Array, draws: np.ndarray) -> tuple[Array, Array]:
    """The same with no resample made: each row's products count as many times as the row was drawn."""
    n, p = Z.shape
    counts = np.array([np.bincount(drawn, minlength=n) for drawn in draws], dtype=float)
    i, j = np.triu_indices(p)  # each pair of columns once
    upper = np.zeros((len(i), len(draws)))
    for rows in blocks_for(Z, 2 * len(i)):
        columns = Z[rows].T.copy()
        upper += (columns[i] * columns[j]) @ counts[:, rows].T
    products = np.empty((len(draws), p, p))
    products[:, i, j] = products[:, j, i] = upper.T
    return counts @ Z, products


def _one_by_one(Z: Array, draws: np.ndarray, standardize: bool) -> Fits:
    """Repeated rows lower the rank. A component that a resample lacks is left as zeros."""
    n, p = Z.shape
    values, vectors = np.zeros((len(draws), min(n, p))), np.zeros((len(draws), p, min(n, p)))
    for i, drawn in enumerate(draws):
        sample = Z[drawn]
        if (sample != sample[0]).any():
            fit = solve(Numbers(sample), standardize, 1.0)
            rank = len(fit.eigenvalues)
            values[i, :rank], vectors[i, :, :rank] = fit.eigenvalues, fit.eigenvectors
    return values, vectors
