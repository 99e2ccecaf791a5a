"""The route for a table with gaps: the components of the covariance matrix that it is expected to have."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from pcalib import checks
from pcalib.checks import Array, Numbers
from pcalib.checks.gaps import enough_seen, supports
from pcalib.eigen import eigh, signs
from pcalib.gaps import FactorModel, guess_gaps
from pcalib.solver import krylov, solve
from pcalib.solver.blocks import blocks_for
from pcalib.solver.em import LEAST_NOISE, closed_form, fit_factors
from pcalib.solver.expected import ExpectedCovariance
from pcalib.solver.patterns import Guesser
from pcalib.solver.spectrum import Components, Spectrum, along, with_zeros
from pcalib.solver.weighing import check_constant_columns

MOST_FOR_A_WHOLE_MATRIX = 400  # columns
MOST_FACTORS_FOR_ALL = 8
MOST_STEPS = 150


class Estimate(NamedTuple):
    """The components, what new rows with gaps need, and the counts of rows used and of cells guessed."""

    spectrum: Spectrum
    guesser: Guesser
    n_samples: int
    n_missing: int


@dataclass(frozen=True)
class Standardized:
    """The columns that vary, standardised by their seen cells, with zeros in their gaps."""

    Z: Array
    seen: Array  # ones and zeros
    varies: np.ndarray  # this and the rest are for every column of X
    mean: Array
    spread: Array

    def in_own_units(self, model: FactorModel) -> FactorModel:
        """The model for all the columns of X. A constant column's gaps get its one value."""
        mean, noise = self.mean.copy(), np.ones(len(self.mean))
        A, spread = np.zeros((len(mean), model.A.shape[1])), self.spread[self.varies]
        mean[self.varies] += model.mean * spread
        A[self.varies] = model.A * spread[:, None]
        noise[self.varies] = model.noise * spread**2
        return FactorModel(mean, A, noise)


def solve_with_gaps(numbers: Numbers, standardize: bool, wanted: int | float) -> Estimate:
    """That count of components, or the fewest that hold that share of the variance."""
    gaps = np.isnan(numbers.finite(or_missing=True))
    is_empty = gaps.all(axis=1)
    if is_empty.any():
        numbers, gaps = checks.sample(numbers._replace(values=numbers.values[~is_empty])), gaps[~is_empty]
    data = _standardized(numbers, gaps, standardize)
    if not gaps.any():
        return _without_gaps(numbers, data, standardize, wanted)
    if isinstance(wanted, int):
        return _with_count(numbers, data, standardize, wanted)
    if wanted == 1:
        return _with_all(numbers, data, standardize)
    estimates = (_with_count(numbers, data, standardize, k) for k in count(1))
    return next(e for e in estimates if e.spectrum.eigenvalues.sum() >= wanted * e.spectrum.variances.sum())


def fill(rows: Numbers, model: FactorModel) -> Numbers:
    """Rows with each gap replaced by its best guess."""
    X = rows.finite(or_missing=True).astype(float).reshape(-1, len(model.mean))
    for block in blocks_for(X, model.A.shape[1] ** 2):
        incomplete = np.isnan(X[block]).any(axis=1)
        if incomplete.any():
            X[block][incomplete] = guess_gaps(X[block][incomplete], model)[0]
    return rows._replace(values=X.reshape(rows.values.shape))


def _standardized(numbers: Numbers, gaps: np.ndarray, standardize: bool) -> Standardized:
    seen = 1.0 - gaps
    counts = seen.sum(axis=0)
    for j in np.flatnonzero(counts < 2):
        numbers.refuse(int(j), "is empty, or has only one value. Leave it out.")
    first = numbers.values[gaps.argmin(axis=0), np.arange(len(counts))].astype(float)
    D = checks.squarable(np.where(gaps, 0, numbers.values - first), numbers)  # a large offset goes first
    offset = D.sum(axis=0) / counts
    D -= offset
    D *= seen
    mean, spread = first + offset, np.sqrt(np.einsum("ij,ij->j", D, D) / (counts - 1))
    varies = ~checks.is_constant(mean, spread, numbers.precision_of(mean, spread))
    check_constant_columns(numbers, varies, spread, standardize)
    if not varies.all():
        D, seen = D[:, varies], seen[:, varies]
    D /= spread[varies]
    return Standardized(D, seen, varies, mean, spread)


def _without_gaps(numbers: Numbers, data: Standardized, standardize: bool, wanted: int | float) -> Estimate:
    """The usual PCA. Probabilistic PCA then has a closed form, and is kept for new rows with gaps."""
    spectrum = solve(numbers, standardize, wanted)
    shares = spectrum.eigenvalues.cumsum() / spectrum.variances.sum()
    k = wanted if isinstance(wanted, int) else int(np.searchsorted(shares, wanted - 1e-10)) + 1
    standard, n_factors = solve(Numbers(data.Z), False, k), min(k, data.Z.shape[1] - 1)
    model = closed_form(standard.eigenvalues[:n_factors], standard.eigenvectors[:, :n_factors])
    guesser = Guesser.of(numbers.values, data.in_own_units(model), data.varies)
    return Estimate(spectrum, guesser, len(data.Z), 0)


def _with_count(numbers: Numbers, data: Standardized, standardize: bool, k: int) -> Estimate:
    n_factors = enough_seen(numbers, data.seen, np.flatnonzero(data.varies), k)
    estimate = _estimate(numbers, data, standardize, n_factors, k)
    if len(estimate.spectrum.eigenvalues) < k:
        raise ValueError(
            f"With gaps, PC{k} is too small to estimate, or X has no such component. "
            "Ask for fewer components, or use standardize=True if the columns have different units."
        )
    return estimate


def _with_all(numbers: Numbers, data: Standardized, standardize: bool) -> Estimate:
    """Every component, for a scree plot. The gaps are guessed from as many factors as the table can bear."""
    p = data.Z.shape[1]
    if p > MOST_FOR_A_WHOLE_MATRIX:
        raise ValueError(
            f"With gaps and over {MOST_FOR_A_WHOLE_MATRIX} columns, say how many components you want, "
            'as in pca(X, 5, missing="estimate").'
        )
    most = int(min(MOST_FACTORS_FOR_ALL, 2 * p // 3, data.seen.sum(axis=0).min() // 8))
    n_factors = next((k for k in range(most, 1, -1) if supports(data.seen, k)), 1)
    n_factors = enough_seen(numbers, data.seen, np.flatnonzero(data.varies), n_factors)
    return _estimate(numbers, data, standardize, n_factors, p)


def _estimate(numbers: Numbers, data: Standardized, standardize: bool, n_factors: int, k: int) -> Estimate:
    """Up to k components, with the gaps guessed from this many factors."""
    model, own_noise = fit_factors(data.Z, data.seen, n_factors)
    expected = ExpectedCovariance(data.Z, data.seen, model, own_noise)

    spectrum = _spectrum(expected, data, standardize, k)
    guesser = _guesser(numbers, data, data.in_own_units(model), expected)
    return Estimate(spectrum, guesser, len(data.Z), int(np.isnan(numbers.values).sum()))


def _spectrum(expected: ExpectedCovariance, data: Standardized, standardize: bool, k: int) -> Spectrum:
    """The components of a matrix that is in the units of Z, in the units of the analysis."""
    varies, spread = data.varies, data.spread[data.varies]
    if standardize:
        weights, unit = 1 / np.sqrt(expected.diagonal), 1.0
    else:
        weights, unit = spread / spread.max(), spread.max() ** 2
    found = _above_the_least_noise(_leading(expected, weights, k), weights)

    variances = with_zeros(expected.diagonal * weights**2 * unit, varies)
    scale = np.ones(len(varies))
    if standardize:
        scale[varies] = spread / weights
    return Spectrum(
        mean=data.mean + with_zeros(expected.mean * spread, varies),
        scale=scale,
        variances=variances,
        rounding=checks.EPSILON**2 * variances,
        eigenvalues=found.values * unit,
        eigenvectors=with_zeros(found.vectors * signs(found.vectors), varies),
        rest=found.rest * unit,
    )


def _above_the_least_noise(found: Components, weights: Array) -> Components:
    """Stop at the first component that the model's floor of noise, or our arithmetic, could have made."""
    floor = 100 * LEAST_NOISE * along(found.vectors, weights**2) + 1e-12 * found.values[0]
    k = int(np.logical_and.accumulate(found.values > floor).sum())
    return Components(found.values[:k], found.vectors[:, :k], found.rest)


def _guesser(numbers: Numbers, data: Standardized, model: FactorModel, C: ExpectedCovariance) -> Guesser:
    """A tall table's covariance matrix is at hand. A wide one's has a smaller root, made from its rows."""
    n, p = data.Z.shape
    if p > min(n, MOST_FOR_A_WHOLE_MATRIX):
        return Guesser.of(numbers.values, model, data.varies)
    root = np.zeros((p, len(data.mean)))
    root[:, data.varies] = np.linalg.cholesky(C.matrix + 1e-12 * np.eye(p)).T * data.spread[data.varies]
    return Guesser(model, root, n)


def _leading(expected: ExpectedCovariance, weights: Array, k: int) -> Components:
    if len(weights) <= max(MOST_FOR_A_WHOLE_MATRIX, 20 * k):
        values, vectors = eigh(expected.matrix * weights * weights[:, None])
        return Components(values[:k], vectors[:, :k], values[k:].clip(0))

    def times(V: Array) -> Array:
        return weights[:, None] * expected.times(weights[:, None] * V)

    steps = krylov.approximations(times, expected.diagonal * weights**2, k)
    for _, (found, residual) in zip(range(MOST_STEPS), steps, strict=False):
        if residual < 1e-5:
            return found
    raise ValueError(f"PC{k} of X cannot be told from the noise around it. Ask for fewer components.")
