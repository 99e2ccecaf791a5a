"""What chance does to a sample's components, as measured in its resamples.

We look at each resample along the estimate's own axes, held fixed. The variances there give standard errors.
The covariances are accidents, since the estimate has none. They push eigenvalues apart, and tilt the axes.
"""

import numpy as np

from pcalib.checks import Array

CLEAR_GAP = 2.8  # standard errors. Two tied eigenvalues seem further apart than this in 2% of samples
WIDEST_WOBBLE = 0.5  # the sine of an axis's typical angle from the truth, past which its entries say little


class Accidents:
    """The resamples' covariance matrices in the estimate's axes, in which each has variance 1."""

    def __init__(self, eigenvalues: Array, k: int) -> None:
        self.eigenvalues, self.k = eigenvalues, k
        self._variances: list[Array] = []
        self._totals: list[Array] = []
        self._squares = np.zeros((k, len(eigenvalues)))

    def add(self, values: Array, cosines: Array) -> None:
        """Take in resamples by their eigenvalues, and the cosines between our axes and theirs."""
        # Each resample's covariance matrix, in our axes and units, is root @ root.T.
        root = cosines * np.sqrt(values)[:, None] / np.sqrt(self.eigenvalues)[:, None]
        covariances = root[:, : self.k] @ root.mT
        self._variances.append(np.vecdot(root, root))
        self._totals.append(values.sum(axis=1) / self.eigenvalues.sum())
        self._squares += (covariances**2).sum(axis=0)

    @property
    def variances(self) -> Array:
        """Each resample's variance along each axis, over the estimate's."""
        return np.concatenate(self._variances)

    @property
    def errors(self) -> Array:
        """The standard error of each of those variances. It is 1 if a single row makes the variance."""
        return self.variances.std(axis=0, ddof=1)

    @property
    def totals(self) -> Array:
        """Each resample's total variance, over the estimate's."""
        return np.concatenate(self._totals)

    @property
    def covariances(self) -> Array:
        """The typical size of e, the accidental covariance of axis j with each other axis. (k, rank)."""
        spread = np.sqrt(self.eigenvalues)
        typical = np.sqrt(self._squares / len(self.totals)) * spread[: self.k, None] * spread
        np.fill_diagonal(typical, 0)
        return typical

    @property
    def gaps(self) -> Array:
        """Eigenvalue j less each other one, never quite zero. (k, rank)."""
        own = self.eigenvalues[: self.k, None]
        gaps = own - self.eigenvalues
        return np.where(gaps == 0, 1e-16 * own, gaps)


def pushes(accidents: Accidents) -> tuple[Array, Array]:
    """How far up, and how far down, the others may have pushed each eigenvalue, as shares of it.

    A covariance e pushes each of two eigenvalues outwards by sqrt(gap² / 4 + e²) - gap / 2, which is about
    e² / gap. A crowd of tied eigenvalues pushes twice as far as its gaps suggest, so we double that.
    """
    e = accidents.covariances
    half_gaps = (np.abs(accidents.gaps) / 2 - 1.5 * e).clip(0)  # chance may have widened ours
    # The formula above, rearranged so that nothing cancels and nothing is squared.
    push = e * (e / (np.hypot(half_gaps, e) + half_gaps).clip(1e-307))
    allowance = 2 * push / accidents.eigenvalues[: accidents.k, None]
    by_smaller, by_larger = np.triu(allowance), np.tril(allowance)
    return by_smaller.sum(axis=1), by_larger.sum(axis=1)


def allowance_for_ties(accidents: Accidents) -> tuple[Array, np.ndarray]:
    """The factor by which each axis may wobble more than it does in the resamples, and where none will do.

    An axis wobbles inversely with its gaps, and chance may have widened ours: by an accidental covariance,
    or by moving the two variances apart.
    """
    leans = accidents.covariances / np.abs(accidents.gaps)  # in radians, towards each other axis
    error_over_gap = np.maximum(2 * leans, _drift_over_gap(accidents))
    doubt = CLEAR_GAP * error_over_gap.max(axis=1)

    wobble = np.linalg.norm(leans, axis=1)
    may_be_tied = (doubt >= 1) | (wobble > WIDEST_WOBBLE)
    doubt[may_be_tied] = 0  # such an axis gets no interval to stretch
    return 1 / np.sqrt(1 - doubt**2), may_be_tied


def _drift_over_gap(accidents: Accidents) -> Array:
    """The standard error of log(λj / λi), over its size, for each kept j and every i. (k, rank)."""
    k = accidents.k
    C = np.atleast_2d(np.cov(accidents.variances, rowvar=False))
    variance_of_difference = C.diagonal()[:k, None] + C.diagonal() - 2 * C[:k]
    errors = np.sqrt(variance_of_difference.clip(0))
    np.fill_diagonal(errors, 0)

    logs = np.log(accidents.eigenvalues)
    return errors / np.abs(logs[:k, None] - logs).clip(1e-16)
