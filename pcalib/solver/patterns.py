"""What a pattern of gaps does to a squared distance, so that it can be undone.

Guessed cells look ordinary, which would hide a row under the limits. But guessing is a linear map, so the
mean and the spread of a filled row's distance follow from the covariance matrix, as a whole row's do.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pcalib.checks import Array
from pcalib.gaps import FactorModel, guess_factors, guess_gaps
from pcalib.solver.blocks import BLOCK_CELLS
from pcalib.solver.filled import Beside, Spread, Within, in_batches

FEWEST_ROWS = 300  # a large table's covariances are learnt from a sample, of at least this many rows
Distance = Within | Beside
Measure = Callable[[Array], Distance]  # sets up T² or Q for a root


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

    def as_if_whole(
        self, values: Array, gaps: np.ndarray, measure: Measure, always_zero: bool, rounding: float
    ) -> Array:
        """The squared distances `values`, with those of filled rows moved to where whole rows' would be.

        `always_zero` says that a whole row's is only rounding. A row with nothing to judge by gets NaN.
        A distance below `rounding` cannot be told from zero.
        """
        has_gaps, varies = gaps.any(axis=1), self.root.any(axis=0)
        has_evidence = (~gaps & varies).any(axis=1)
        values = np.where(has_gaps & ~has_evidence, np.nan, values)
        filled = has_gaps & has_evidence
        if filled.any():
            values[filled] = self._moved(
                values[filled], gaps[filled], measure(self.root), always_zero, rounding
            )
        return values

    def _moved(
        self, values: Array, gaps: np.ndarray, distance: Distance, always_zero: bool, rounding: float
    ) -> Array:
        """Each value keeps its z-score, on the scale of cube roots, as it moves among the whole rows'."""
        patterns, pattern_of_row = _distinct_rows(gaps)
        mean, spread = self._moments(patterns, distance)[:, pattern_of_row]
        if always_zero:  # there is no spread to match, so only the guesses' own error is discounted
            return np.where(values > 1000 * mean**3, values, 0)
        # If the guesses leave only rounding, stretching it would raise false alarms, so the row is typical.
        is_telling = (spread > 0) & (mean**3 > rounding)
        z = (np.cbrt(values) - mean) / np.where(is_telling, spread, np.inf)
        whole_mean, whole_spread = self._moments(np.zeros_like(gaps[:1]), distance)
        return (whole_mean + z * whole_spread).clip(0) ** 3

    def _moments(self, patterns: np.ndarray, distance: Distance) -> Array:
        """`cube_root_moments` for each pattern of gaps.

        The rows of R stand in for centred rows of data: we hide the same cells in them, and guess those.
        """
        (mean, A, noise), root = self.factors, distance.root
        B = A / noise[:, None]
        from_every_cell = B.T @ root
        moments = np.empty((2, len(patterns)))
        for batch in _with_equal_counts(patterns, distance):
            gaps = patterns[batch]
            columns = np.nonzero(gaps)[1].reshape(len(gaps), -1)
            hidden = root[columns]
            _, doubts = guess_factors(mean, ~gaps, self.factors)  # doubts depend on the pattern alone
            F = doubts @ (from_every_cell - B[columns].mT @ hidden)
            spread = distance.spread(columns, hidden - A[columns] @ F)
            moments[:, batch] = cube_root_moments(spread, self.n, distance.width)
        return moments


def _with_equal_counts(patterns: np.ndarray, distance: Distance) -> Iterator[np.ndarray]:
    """Batches of patterns that have as many gaps as one another, and so can be stacked."""
    counts = patterns.sum(axis=1)
    for count in set(counts.tolist()):
        cells_each = (count + distance.k) * distance.root.shape[1]
        yield from in_batches(np.flatnonzero(counts == count), cells_each)


def _distinct_rows(gaps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """``np.unique(gaps, axis=0, return_inverse=True)``, made quick by comparing each row as one string."""
    packed = np.ascontiguousarray(np.packbits(gaps, axis=1))
    strings = packed.view(f"V{packed.shape[1]}")[:, 0]
    _, first, inverse = np.unique(strings, return_index=True, return_inverse=True)
    return gaps[first], inverse


def cube_root_moments(spread: Spread, n: int, width: int) -> Array:
    """The mean and the standard deviation of the cube root of |y|², for Gaussian y with `width` entries.

    |y|² is nearly a multiple of a chi-square (Box), whose cube root is nearly normal (Wilson and Hilferty).
    The covariances come from n rows, so their eigenvalues are more uneven than the true ones, and that is
    taken off.
    """
    # The unevenness is 1 over the chi-square's degrees of freedom. Equal eigenvalues give the least.
    unevenness = np.maximum(spread.unevenness - 1 / (n - 1), 1 / width)
    variance = 2 / 9 * unevenness
    return np.cbrt(spread.total) * np.array([1 - variance, np.sqrt(variance)])
