"""Probabilistic PCA, which guesses the missing cells of a table. Chapter 15 derives it.

Each row is taken to be x = mean + A f + e, with k white factors f and independent noise e.
"""

from typing import Any, NamedTuple

import numpy as np

from pcalib.checks import Array


class FactorModel(NamedTuple):
    """The mean (p,), the matrix A (p, k), and the variance of the noise in each column (p,)."""

    mean: Array
    A: Array
    noise: Array


class Sums(NamedTuple):
    """What a regression of each column on (1, f) needs, summed over the rows where that column was seen."""

    ff: Array  # (p, k + 1, k + 1)
    fx: Array  # (p, k + 1)
    xx: Array  # (p,)
    ff_of_all_rows: Array  # (k + 1, k + 1)


def guess_factors(
    X: Array,
    seen: Array,
    model: FactorModel,
) -> tuple[Array, Array]:
    """Each row's best guess of f from its seen cells, and its doubt."""
    mean, A, noise = model
    B = A / noise[:, None]
    # A'B for each row, using only the features that it has.
    evidence = sum_over(seen, A[:, :, None] * B[:, None, :])
    doubts = invert_each(np.eye(A.shape[1]) + evidence)
    F = np.einsum("nij,nj->ni", doubts, (seen * (X - mean)) @ B)
    return F, doubts


def guess_gaps(X: Array, model: FactorModel) -> tuple[Array, Array]:
    """X with each NaN guessed, and the variance of each guess's error."""
    mean, A, noise = model
    seen = ~np.isnan(X)
    F, doubts = guess_factors(np.nan_to_num(X), seen, model)
    errors = np.tensordot(doubts, A[:, :, None] * A[:, None, :], ([1, 2], [1, 2])) + noise
    return np.where(seen, X, mean + F @ A.T), np.where(seen, 0, errors)


def expect(X: Array, seen: Array, model: FactorModel) -> Sums:
    """The E step: the sums that we expect, not knowing f. X has zeros in its gaps."""
    F, doubts = guess_factors(X, seen, model)
    F = np.column_stack([np.ones(len(F)), F])
    ff = F[:, :, None] * F[:, None, :]
    ff[:, 1:, 1:] += doubts  # guesses are tidier than real factors
    return Sums(sum_over(seen.T, ff), X.T @ F, np.einsum("ij,ij->j", X, X), ff.sum(axis=0))


def maximise(sums: Sums) -> FactorModel:
    """The M step: regress each column on the factors. The noise is each column's own residual variance."""
    slopes = np.einsum("pij,pj->pi", invert_each(sums.ff), sums.fx)
    noise = (sums.xx - np.vecdot(slopes, sums.fx)) / sums.ff[:, 0, 0]
    # The guessed factors are not quite white. Whitening them changes no guess, and saves most of the rounds.
    whitened = slopes @ np.linalg.cholesky(sums.ff_of_all_rows / sums.ff_of_all_rows[0, 0])
    return FactorModel(whitened[:, 0], whitened[:, 1:], noise)


def sum_over(chosen: Array, matrices: Array) -> Array:
    """For each row of zeros and ones in `chosen`, the sum of the matrices that it picks."""
    # The browser's numpy multiplies by plain loops, which are far quicker with each column in one piece.
    sums = chosen @ np.asfortranarray(matrices.reshape(len(matrices), -1))
    return sums.reshape(len(chosen), *matrices.shape[1:])


def invert_each(matrices: Array) -> Array:
    """The inverses of many positive definite matrices. For small ones this is far quicker than numpy's."""
    if matrices.shape[1] > 12 or len(matrices) < 40:
        return np.linalg.inv(matrices).astype(float, copy=False)
    M: Any = matrices.transpose(1, 2, 0).copy()
    for j in range(len(M)):  # Gauss-Jordan elimination in place, on all the matrices at once
        pivot, column = M[j, j].copy(), M[:, j].copy()
        column[j] = 0
        M[:, j], M[j, j] = 0, 1
        M[j] /= pivot
        M -= column[:, None] * M[j]
    return M.transpose(2, 0, 1)
