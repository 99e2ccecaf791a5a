"""Step 2, weigh: set constant columns aside, and scale the others so that the largest has variance 1."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pcalib import checks
from pcalib.checks import Array, Numbers
from pcalib.eigen import signs
from pcalib.solver.blocks import is_near_zero, moments, shifted_blocks
from pcalib.solver.spectrum import Components, Spectrum, with_zeros
from pcalib.solver.survey import Survey

NEGLIGIBLE = 0.01  # what is set aside as rounding may have at most this share of the largest variance
TOO_COARSE = (
    "varies only in the last digits that its type can store, so its variation cannot be told from rounding. "
    "If the values are exact, convert them to float64 and subtract the first row."
)


@dataclass(frozen=True)
class Weighed:
    """The columns of X that vary, centred and multiplied by their weights. They are not stored."""

    X: np.ndarray
    surveyed: Survey
    varies: np.ndarray  # for each column of X
    scale: Array  # for each column of X: what Z is divided by
    size: float  # the largest standard deviation in Z
    weights: Array
    variances: Array
    rounding: Array  # the variance that storing its values may have added to each column

    def weighed_covariance(self, C: Array) -> Array:
        C = C if self.varies.all() else C[self.varies][:, self.varies]
        return C * self.weights * self.weights[:, None]

    def weighed_rows(self, deviations: Array) -> Array:
        """D, such that D'D is the covariance matrix. It may overwrite `deviations`."""
        D = deviations if self.varies.all() else deviations[:, self.varies]
        D *= self.weights / (len(D) - 1) ** 0.5
        return D

    def covariance_in(self, basis: Array, only_variances: bool = False) -> Array:
        """The covariance matrix of the coordinates in a basis, measured afresh from the data."""
        directions = with_zeros(basis * self.weights[:, None], self.varies)
        return moments((D @ directions for D in self._centred_blocks()), only_variances)[1]

    def covariance_times(self, V: Array) -> Array:
        """C V, without forming C."""
        directions = with_zeros(V * self.weights[:, None], self.varies)
        if self._can_be_read_as_stored():
            T = directions.T @ self.X.T
            products = (T - T.mean(axis=1, keepdims=True)) @ self.X
        else:
            products = np.zeros(directions.shape[::-1])
            score_sums, column_sums = np.zeros(V.shape[1]), np.zeros(len(directions))
            for D in self._centred_blocks(least=128):
                T = directions.T @ D.T
                products += T @ D
                score_sums += T.sum(axis=1)
                column_sums += np.ones(len(D)) @ D
            products -= np.outer(score_sums, column_sums) / len(self.X)  # the mean itself was rounded
        return products.T[self.varies] * (self.weights[:, None] / (len(self.X) - 1))

    def in_own_units(self, found: Components) -> Spectrum:
        """The last step: undo the weighing, and apply the sign rule."""
        smallest = float(found.values[-1]) * self.size * self.size
        total = float(self.variances.sum()) * self.size * self.size
        if not (smallest > 1e-307 and total < 1e307):
            raise ValueError(f"X {checks.OUT_OF_RANGE} Or use standardize=True.")
        vectors = found.vectors
        vectors *= signs(vectors)
        return Spectrum(
            mean=self.surveyed.mean * self.surveyed.unit,
            scale=self.scale,
            variances=with_zeros(self.variances, self.varies) * self.size**2,
            rounding=with_zeros(self.rounding, self.varies) * self.size**2,
            eigenvalues=found.values * self.size**2,
            eigenvectors=with_zeros(vectors, self.varies),
            rest=found.rest * self.size**2,
        )

    def _can_be_read_as_stored(self) -> bool:
        plain = self.X.dtype == float and self.X.flags.forc and np.ndim(self.surveyed.unit) == 0
        mean, variances = self.surveyed.mean[self.varies], self.surveyed.variances[self.varies]
        return plain and is_near_zero(mean, np.sqrt(variances))

    def _centred_blocks(self, least: int = 1024) -> Iterator[Array]:
        return shifted_blocks(self.X, self.surveyed.mean, self.surveyed.unit, least)


def check_constant_columns(numbers: Numbers, varies: np.ndarray, spread: Array, standardize: bool) -> None:
    """Refuse a table in which nothing varies, or in which a column taken for constant could matter."""
    if varies.all():
        return
    if not varies.any():
        raise ValueError("Every column of X is constant, so there is no variance to analyse.")
    if not standardize:
        for j in np.flatnonzero(~varies & (spread > NEGLIGIBLE**0.5 * spread[varies].max())):
            numbers.refuse(int(j), TOO_COARSE)


def weigh(numbers: Numbers, surveyed: Survey, standardize: bool) -> Weighed:
    unit, mean, spread = surveyed.unit, surveyed.mean, np.sqrt(surveyed.variances)
    own_spread = spread * unit
    precision = numbers.precision_of(mean * unit, own_spread)
    varies = ~checks.is_constant(mean, spread, precision)
    check_constant_columns(numbers, varies, own_spread, standardize)

    scale = np.where(varies, own_spread, 1.0) if standardize else np.ones(len(mean))
    size = 1.0 if standardize else float(own_spread[varies].max())
    if not standardize:
        for j in np.flatnonzero(varies & (own_spread < 1e-120 * size)):
            numbers.refuse(int(j), "is over 1e120 times smaller than another. Use standardize=True.")

    weights = (varies * unit / scale / size)[varies]
    variances = (spread[varies] * weights) ** 2
    rounding = precision[varies] ** 2 * (variances + (mean[varies] * weights) ** 2)
    return Weighed(numbers.values, surveyed, varies, scale, size, weights, variances, rounding)
