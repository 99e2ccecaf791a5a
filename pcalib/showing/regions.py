"""Where a group's ellipse lies, so that it holds what it is said to hold."""

from typing import Any, NamedTuple

import numpy as np

from pcalib.checks import Array, fraction
from pcalib.moments import covariance

MEANINGS = {
    "rows": "where a new row of the group falls with {} probability, if Gaussian",
    "mean": "{} confidence regions for the groups' means, if Gaussian",
}
FEWEST_ROWS = 3
# In simulation, a bias of up to this share of the radius costs a few points of coverage at most.
HARMLESS_BIAS = 0.2
HARMLESS_HIDING = 0.02  # of a group's variance, which is 1% of the radius


class Region(NamedTuple):
    """The points within Mahalanobis distance `radius` of `centre`."""

    centre: Array
    covariance: Array
    radius: float
    widened: bool

    @property
    def corners(self) -> Array:
        """The lower left and upper right of the box around it."""
        half = self.radius * np.sqrt(self.covariance.diagonal())
        return np.array([self.centre - half, self.centre + half])


class Regions:
    """Regions for a new row, or for the mean, that allow for how few rows a group may have."""

    def __init__(self, kind: Any, level: float) -> None:
        self.kind = "rows" if kind is True else kind
        if not isinstance(self.kind, str) or self.kind not in MEANINGS:
            raise ValueError(f'ellipses must be "rows" or "mean", not {kind!r}.')
        self.level = fraction(level, "level")

    def radius(self, n: int) -> float:
        r"""The Mahalanobis radius for n rows, from Hotelling's :math:`T^2` in two dimensions.

        For the mean, :math:`r^2 = \frac{2 (n - 1)}{n (n - 2)} F_{2, n - 2}`. A new row differs from the
        sample's mean with n + 1 times as much variance as the true mean does.
        """
        F = (n - 2) / 2 * ((1 - self.level) ** (-2 / (n - 2)) - 1)  # this quantile has a closed form
        for_mean = 2 * (n - 1) / (n * (n - 2)) * F
        return float(np.sqrt(for_mean * (n + 1) if self.kind == "rows" else for_mean))

    def around(self, T: Array, bias: Array) -> Region | None:
        """The region of one group's points, or None if they are too few or in a line.

        `bias` is how far each point has moved, by helping to choose the axes or by having gaps.
        """
        if len(T) < FEWEST_ROWS or np.linalg.matrix_rank(T - T[0], rtol=1e-7) < 2:
            return None
        radius = self.radius(len(T))
        C, grew_for_spread = allowing_for_hidden_spread(T, bias)
        C, grew_for_shift = allowing_for_bias(C, radius, bias.mean(axis=0))
        return Region(T.mean(axis=0), C, radius, grew_for_spread or grew_for_shift)


def allowing_for_hidden_spread(T: Array, bias: Array) -> tuple[Array, bool]:
    """The points' covariance matrix, and whether it had to grow because a bias drew them together."""
    shown, unbiased = covariance(T), covariance(T - bias)
    if unbiased.trace() <= (1 + HARMLESS_HIDING) * shown.trace():
        return shown, False
    return unbiased, True


def allowing_for_bias(C: Array, radius: float, bias: Array) -> tuple[Array, bool]:
    """A matrix whose ellipse holds C's when that is moved by up to `bias`, and whether it had to grow."""
    share = np.sqrt(bias @ np.linalg.solve(C, bias)) / radius
    if share <= HARMLESS_BIAS:
        return C, False
    return (1 + share) * C + (1 + 1 / share) * np.outer(bias, bias) / radius**2, True


def view_for(points: Array) -> tuple[Array, Array]:
    """How far a plot grows for its ellipses. A tiny group's is vast, and must not shrink the rest."""
    reach = 0.5 * np.ptp(points, axis=0).max()
    return points.min(axis=0) - reach, points.max(axis=0) + reach
