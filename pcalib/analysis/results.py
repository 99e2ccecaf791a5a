"""The numbers of an analysis: a fit cut to k components, with the choices that follow."""

import warnings
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from pcalib import PCA
from pcalib.analysis.associations import Association, associations
from pcalib.analysis.colouring import Look, colour_by
from pcalib.analysis.fit import Fit
from pcalib.analysis.settings import Settings
from pcalib.analysis.source import MOST_FOR_A_TABLE
from pcalib.monitoring import MOST_MISSING, too_many_gaps
from pcalib.showing.components import Components
from pcalib.showing.regions import Region, Regions

LEVEL = 0.95
MOST_SHOWN = 8  # components
# Past these, varimax and the limits would keep a browser busy for minutes.
MOST_FOR_OPTIONS, ROTATION_BUDGET = 20, 1e6


class Limits(NamedTuple):
    """The limits for T² and Q, and which rows are beyond each."""

    t_squared: float
    q: float
    beyond: np.ndarray  # (n, 2)


class Analysis:
    """`refusals` says, by topic, why an option that was asked for could not be given."""

    def __init__(self, fit: Fit, settings: Settings) -> None:
        self.fit, self.settings, self.refusals = fit, settings, dict[str, str]()
        rank, (across, up) = fit.model.n_components, settings.axes
        self.k = fit.suggested_k if settings.k is None else min(max(settings.k, 1), rank)
        self.axes = [across, up] if across != up and {across, up} <= set(range(rank)) else [0, 1]
        self.plotted = [j for j in self.axes if j < rank]
        # Those kept and those plotted are reported; the page has room for some of them.
        self.reported = sorted({*range(self.k), *self.plotted})
        self.shown = sorted({*range(min(self.k, MOST_SHOWN)), *self.plotted})
        self.model = _keep(fit, self.k)
        self.rotated = self._count_to_rotate()
        self.components = _components(fit, self.reported[-1] + 1, self.rotated)
        self.keeps_everything = self.k == rank and fit.count is None
        self.distances = _distances(fit, self.k)
        self.errors = np.zeros(len(fit.rows)) if self.keeps_everything else _errors(fit, self.k)
        self.limits = self._limits()
        self.colouring = _colouring(fit, settings.colour)

    def _count_to_rotate(self) -> int:
        if not self.settings.varimax:
            return 0
        most = min(MOST_FOR_OPTIONS, int(np.sqrt(ROTATION_BUDGET / len(self.fit.columns))))
        if 2 <= self.k <= most:
            return self.k
        self.refusals["varimax"] = (
            f"For this table, the page can rotate from 2 to {most} components. Change k."
        )
        return 0

    def _limits(self) -> Limits | None:
        if not self.settings.alpha:
            return None
        try:
            if self.keeps_everything or self.model.explained_ratio.sum() > 1 - 1e-12:
                raise ValueError("All of the variance is kept, so none is left for Q. Keep fewer components.")
            if self.k > MOST_FOR_OPTIONS:
                raise ValueError(f"The page finds them for at most {MOST_FOR_OPTIONS} components.")
            if too_many_gaps(self.model.n_missing, len(self.fit.rows), len(self.fit.columns), self.k):
                raise ValueError(
                    "Too many cells were estimated to learn how far a row may lie from the components: "
                    f"over {MOST_MISSING:.0%} of the rows times the components not kept. "
                    "Untick “Estimate gaps” to set limits from the complete rows."
                )
            limits = _limits(self.fit, self.k, self.settings.alpha)
        except ValueError as error:
            self.refusals["limits"] = str(error)
            return None
        return Limits(*limits, np.column_stack([self.distances**2, self.errors]) > limits)

    def on_plane(self, values: np.ndarray) -> np.ndarray:
        """The two plotted columns of scores or loadings. Data of rank one get zeros for the second."""
        return np.pad(values[:, self.plotted], ((0, 0), (0, 2 - len(self.plotted))))

    @cached_property
    def ellipses(self) -> dict[Look, Region | None]:
        """Each group's ellipse, or None if it has too few rows. Without groups, all the rows are one."""
        if not self.settings.ellipses or len(self.plotted) < 2:
            return {}
        regions, colouring = Regions(self.settings.ellipses, LEVEL), self.colouring
        points, bias = self.on_plane(self.components.scores), _bias(self.components, *self.axes)
        if not colouring.has_groups:
            return {Look("", "ink"): regions.around(points, bias)}
        members = {look: colouring.index == i for i, look in enumerate(colouring.looks)}
        return {look: regions.around(points[rows], bias[rows]) for look, rows in members.items()}

    @cached_property
    def associations(self) -> list[Association]:
        return associations(self.fit, self.components.scores[:, self.reported])

    @property
    def loadings_as(self) -> str:
        """A "table", "bars" or "curves"."""
        suited = "table" if len(self.fit.columns) <= MOST_FOR_A_TABLE else "bars"
        return self.settings.loadings or ("curves" if self.fit.is_ordered else suited)


# The slow steps are remembered, so that a download, or a change that they do not depend on, repeats none.


def _keep(fit: Fit, count: int) -> PCA:
    with warnings.catch_warnings(action="ignore"):  # ties are reported on the page
        return fit.model.keep(count)


@lru_cache(maxsize=1)
def _components(fit: Fit, count: int, rotated: int) -> Components:
    return Components(_keep(fit, count), fit.X, rotated)


@lru_cache(maxsize=1)
def _distances(fit: Fit, k: int) -> np.ndarray:
    return np.asarray(_keep(fit, k).mahalanobis(fit.X))


@lru_cache(maxsize=1)
def _errors(fit: Fit, k: int) -> np.ndarray:
    return np.asarray(_keep(fit, k).reconstruction_error(fit.X))


@lru_cache(maxsize=1)
def _bias(components: Components, across: int, up: int) -> np.ndarray:
    return components.bias([across, up])


_colouring = lru_cache(maxsize=1)(colour_by)


@lru_cache(maxsize=1)
def _limits(fit: Fit, k: int, alpha: float) -> tuple[float, float]:
    return _keep(fit, k).limits(alpha)
