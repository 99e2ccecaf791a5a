"""How far the components would move in another sample: the bootstrap."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pcalib import checks, intervals
from pcalib.accidents import Accidents
from pcalib.checks import Array, fraction, whole
from pcalib.components import PCA, as_model
from pcalib.printing import stability as printing
from pcalib.resampling import MOST_REPEATS
from pcalib.solver import solve
from pcalib.solver.resamples import fit_resamples

MOST_NUMBERS = 10**8


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap:
    """The result of `bootstrap`. An interval has its lower ends in row 0 and its upper ends in row 1.

    Where no honest interval can be given both ends are NaN, and `notes` says why. Printing shows the notes.

    Attributes
    ----------
    estimate : PCA
        The analysis of the data themselves.
    level : float
        The share of samples in which an interval is meant to hold the truth.
    eigenvalues : ndarray, shape (repeats, k)
        Each replicate's k largest, in falling order.
    explained_ratio : ndarray, shape (repeats, k)
        Their shares of that replicate's variance.
    eigenvectors : ndarray, shape (repeats, p, k)
        Each replicate's axes, in the order and with the signs that match the estimate's.
    loadings : ndarray, shape (repeats, p, k)
        The loadings that go with those axes.
    eigenvalue_interval : ndarray, shape (2, k)
    explained_ratio_interval : ndarray, shape (2, k)
    eigenvector_interval : ndarray, shape (2, p, k)
        Each is for one entry alone, with the true axis turned to point the way of the estimate's.
    loading_interval : ndarray, shape (2, p, k)
        Likewise.
    notes : tuple of str
        The reason for each NaN.
    """

    estimate: PCA
    level: float
    eigenvalues: Array
    explained_ratio: Array
    eigenvectors: Array
    loadings: Array
    eigenvalue_interval: Array
    explained_ratio_interval: Array
    eigenvector_interval: Array
    loading_interval: Array
    notes: tuple[str, ...]

    @property
    def angles(self) -> Array:
        """The degrees between each replicate's axes and the estimate's, shape (repeats, k)."""
        cosines = (self.eigenvectors * self.estimate.eigenvectors).sum(axis=1)
        return np.degrees(np.arccos(cosines.clip(0, 1)))

    def __repr__(self) -> str:
        title = f"{100 * self.level:g}% intervals from {len(self.eigenvalues):,} resamples"
        table = printing.table(
            title,
            np.vstack([self.estimate.eigenvalues, self.eigenvalue_interval]),
            np.vstack([self.estimate.explained_ratio, self.explained_ratio_interval]),
        )
        return "\n".join([table.as_text(), *self.notes])


def bootstrap(
    X: Any,
    n_components: int | float | None = None,
    standardize: bool = False,
    *,
    repeats: int = 200,
    level: float = 0.95,
    seed: int = 0,
) -> Bootstrap:
    r"""Repeat the analysis on rows drawn with replacement, and give intervals for the population's values.

    .. math:: \text{estimate} \pm (z \cdot \text{standard error} + \text{allowance})

    The resamples give the standard errors. The allowance is for the push that neighbouring eigenvalues give
    one another, and for skew; see `pcalib.intervals`. An axis whose eigenvalue may be tied gets NaN.
    The rows must be independent. Each axis of the estimate in turn is paired with the nearest free axis of
    the replicate, turned to point the same way.

    Parameters
    ----------
    X : array_like or DataFrame, shape (n, p)
    n_components, standardize
        As in `pca`. Each resample is centred and standardised afresh.
    repeats : int
        The number of resamples.
    level : float
        The share of samples in which an interval should hold the truth.
    seed : int
        The same seed gives the same result.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(500, 2)) * [3, 1]
    >>> low, high = bootstrap(X).eigenvalue_interval
    >>> (low < [9, 1]) & ([9, 1] < high)
    array([ True,  True])
    """
    repeats, level = whole(repeats, "repeats", 2, MOST_REPEATS), fraction(level, "level")
    table, standardize = checks.observations(X), checks.flag(standardize)
    everything = as_model(solve(table, standardize, 1.0), table, standardize)
    estimate = everything.keep(checks.count_or_fraction(n_components))
    p, k = estimate.eigenvectors.shape
    if repeats * p * k > MOST_NUMBERS:
        raise ValueError(
            f"{repeats:,} repeats of {k:,} components of {p:,} columns are over {MOST_NUMBERS:,} numbers. "
            "Ask for fewer with n_components."
        )

    Z = (table.values - estimate.mean) / estimate.scale * (estimate.column_variances > 0)
    resamples = fit_resamples(Z, everything.eigenvalues, standardize, repeats, checks.generator(seed))
    accidents, batches = Accidents(everything.eigenvalues, k), []
    for values, vectors in resamples:
        cosines = everything.eigenvectors.T @ vectors
        accidents.add(values, cosines)
        batches.append(_replicates(values, vectors, cosines[:, :k]))

    values, shares, axes, loadings = map(np.concatenate, zip(*batches, strict=True))
    found = intervals.from_resamples(estimate, accidents, axes, loadings, level)
    return Bootstrap(estimate, level, values, shares, axes, loadings, *found)


def _replicates(values: Array, vectors: Array, cosines: Array) -> tuple[Array, Array, Array, Array]:
    """The eigenvalues, shares, axes and loadings to report, for a batch of resamples.

    `cosines[r, j, i]` is between the estimate's axis j and axis i of resample r.
    """
    k = cosines.shape[1]
    shares = values / values.sum(axis=1, keepdims=True).clip(1e-307)
    partners = _partners(cosines)
    signs = np.copysign(1.0, np.take_along_axis(cosines, partners[:, :, None], axis=2))
    axes = np.take_along_axis(vectors, partners[:, None], axis=2) * signs.mT
    spreads = np.sqrt(np.take_along_axis(values, partners, axis=1))
    return values[:, :k], shares[:, :k], axes, axes * spreads[:, None]


def _partners(cosines: Array) -> np.ndarray:
    """For each resample, which of its axes goes with each of the estimate's. Each takes the nearest left."""
    size, k, _ = cosines.shape
    closeness, partners = np.abs(cosines), np.empty((size, k), dtype=np.intp)
    for j in range(k):
        partners[:, j] = closeness[:, j].argmax(axis=1)
        closeness[np.arange(size), :, partners[:, j]] = -1  # taken
    return partners
