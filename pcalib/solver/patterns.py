"""What a pattern of gaps does to a squared distance, so that it can be undone.

Guessed cells look ordinary, which would hide a row under the limits. But guessing is a linear map, so the
mean and the spread of a filled row's distance follow from the covariance matrix, as a whole row's do.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pcalib.checks import Array
from pcalib.gaps import FactorModel, guess_factors, guess_gaps
from pcalib.solver.blocks import BLOCK_CELLS, batches

FEWEST_ROWS = 300  # a large table's covariances are learnt from a sample, of at least this many rows
LinearMap = Callable[[Array], Array]  # from centred rows to the vectors whose squared length is the distance


class Guesser(NamedTuple):
    """The model that guesses gaps, and a root R of the covariance matrix R'R of n training rows."""

    factors: FactorModel
    root: Array
    n: int

    @classmethod
    def of(cls, X: np.ndarray, factors: FactorModel, varies: np.ndarray) -> "Guesser":
        """For rows like those of X, which may have gaps. `varies` marks the columns that are not constant."""
        rng = np.random.default_rng(0)
        most = max(2 * BLOCK_CELLS // X.shape[1], FEWEST_ROWS)
        n = min(most, len(X))
        sample = X[rng.choice(len(X), n, replace=False)].astype(float)
        gaps = np.isnan(sample)
        if gaps.any():  # guesses vary less than real cells do, so each is given a random error
            sample, error_variances = guess_gaps(sample, factors)
            sample[gaps] += rng.normal(size=gaps.sum()) * np.sqrt(error_variances[gaps])
        centred = (sample - sample.mean(axis=0)) * varies
        return cls(factors, np.linalg.qr(centred, mode="r") / np.sqrt(n - 1), n)

    def as_if_whole(self, values: Array, gaps: np.ndarray, part: LinearMap, always_zero: bool) -> Array:
        """The squared distances `values`, with those of filled rows moved to where whole rows' would be.

        `always_zero` says that a whole row's is only rounding. A row with nothing to judge by gets NaN.
        """
        has_gaps, varies = gaps.any(axis=1), self.root.any(axis=0)
        has_evidence = (~gaps & varies).any(axis=1)
        values = np.where(has_gaps & ~has_evidence, np.nan, values)
        filled = has_gaps & has_evidence
        if filled.any():
            values[filled] = self._moved(values[filled], ~gaps[filled], part, always_zero)
        return values

    def _moved(self, values: Array, seen: np.ndarray, part: LinearMap, always_zero: bool) -> Array:
        """Each value keeps its z-score, on the scale of cube roots, as it moves among the whole rows'."""
        mean, spread = self._moments_after_guessing(seen, part)
        if always_zero:  # there is no spread to match, so only the guesses' own error is discounted
            return np.where(values > 1000 * mean**3, values, 0)
        z = (np.cbrt(values) - mean) / np.where(spread > 0, spread, np.inf)
        whole_mean, whole_spread = cube_root_moments(part(self.root), self.n)
        return (whole_mean + z * whole_spread).clip(0) ** 3

    def _moments_after_guessing(self, seen: np.ndarray, part: LinearMap) -> Array:
        """`cube_root_moments` for each row's pattern of seen cells, worked out once for each pattern."""
        patterns, pattern_of_row = _distinct_rows(seen)
        ends = np.cumsum(batches(len(patterns), 8 * self.root.size))
        moments = [
            cube_root_moments(part(self._roots_after_guessing(batch)), self.n)
            for batch in np.split(patterns, ends[:-1])
        ]
        return np.hstack(moments)[:, pattern_of_row]

    def _roots_after_guessing(self, patterns: np.ndarray) -> Array:
        """For each pattern, a root of the covariance matrix of filled rows.

        The rows of R stand in for centred rows of data: we hide the same cells in them, and guess those.
        """
        mean, A, noise = self.factors
        _, doubts = guess_factors(mean, patterns, self.factors)  # doubts depend on the pattern alone
        weights = A * (patterns / noise)[:, :, None]
        F = self.root @ weights @ doubts
        return np.where(patterns[:, None], self.root, F @ A.T)


def _distinct_rows(seen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """``np.unique(seen, axis=0, return_inverse=True)``, made quick by comparing each row as one string."""
    packed = np.ascontiguousarray(np.packbits(seen, axis=1))
    strings = packed.view(f"V{packed.shape[1]}")[:, 0]
    _, first, inverse = np.unique(strings, return_index=True, return_inverse=True)
    return seen[first], inverse


def cube_root_moments(Y: Array, n: int) -> Array:
    """The mean and the standard deviation of the cube root of |y|², for Gaussian y with covariance Y'Y.

    |y|² is nearly a multiple of a chi-square (Box), whose cube root is nearly normal (Wilson and Hilferty).
    Y'Y comes from n rows, so its eigenvalues are more uneven than the true ones, and that is taken off.
    """
    height, width = Y.shape[-2:]
    total = _sum_of_squares(Y)  # the sum of the eigenvalues, and so the mean of |y|²
    Y = Y / np.sqrt(total.clip(1e-300))[..., None, None]
    products = Y @ Y.mT if height < width else Y.mT @ Y  # the smaller of two with the same eigenvalues

    # The sum of the eigenvalues' squared shares is 1 over the chi-square's degrees of freedom.
    unevenness = _sum_of_squares(products) - 1 / (n - 1)
    unevenness = np.maximum(unevenness, 1 / width)  # equal eigenvalues give the least
    variance = 2 / 9 * unevenness
    return np.cbrt(total) * np.array([1 - variance, np.sqrt(variance)])


def _sum_of_squares(matrices: Array) -> Array:
    return np.einsum("...ij,...ij->...", matrices, matrices)
