"""The table as prepared, and its components."""

import warnings
from contextlib import suppress
from functools import cached_property

import numpy as np

import pcalib
from pcalib.analysis.noise import Noise, find_noise
from pcalib.analysis.settings import Preparation
from pcalib.analysis.source import Source
from pcalib.analysis.totals import row_totals
from pcalib.analysis.words import listed
from pcalib.showing.ordering import Scale, read_scale, suits_curves
from pcalib.solver.incomplete import MOST_FOR_A_WHOLE_MATRIX

MAX_SHORTER_SIDE = 1000
# More numbered columns than this may be genes, and are taken for a curve only if neighbours are alike.
MOST_NUMBERED = 500
# A wide table with gaps cannot have every component. It gets the first of these counts that it can bear.
COUNTS_WITH_GAPS = (8, 5, 3, 2)
# A column that varies by less than this share of its size is constant, as a computed total of 100% is.
ROUNDING = 1e-13
LEAST_SEEN = 0.01  # the share of a row's total from which the rest can be estimated


class TooFewCompleteRowsError(ValueError):
    """Estimating the gaps may be the way out."""


def _varies(values: np.ndarray) -> np.ndarray:
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    return np.asarray(high - low > ROUNDING * np.abs(high))


class Fit:
    """The components of the chosen columns, less the constant ones.

    `X` holds the numbers analysed, which come from `rows` and `places` of the table. `count` is the number
    of components asked for, or None for all.
    """

    def __init__(self, source: Source, preparation: Preparation) -> None:
        self.source, self.preparation = source, preparation
        chosen, names = preparation.columns, source.table.columns
        if len(chosen) < 2:
            raise ValueError("PCA needs at least two columns of numbers. Choose more.")
        values = source.table.values[:, chosen]
        if preparation.even_totals:
            values = self._with_even_totals(values)
        counts = np.isnan(values).sum(axis=0).tolist()
        self.gaps = {names[j]: count for j, count in zip(chosen, counts, strict=True) if count}
        self.rows, varies = self._usable(values)
        self.places: list[int] = np.compress(varies, chosen).tolist()
        self.columns = [names[j] for j in self.places]
        self.constant = [names[j] for j in np.compress(~varies, chosen)]
        self.X = values[np.ix_(self.rows, varies)]
        self._check_size()
        self.logged = sorted(set(preparation.logs).intersection(self.places))
        self.shifted = source.logs.shifted(self.logged)
        logged, shifted = np.isin(self.places, self.logged), np.isin(self.places, self.shifted)
        self.X[:, logged] = np.log(self.X[:, logged] + shifted[logged])
        self.count: int | None = None
        with warnings.catch_warnings(action="ignore"):  # ties are reported on the page
            self.model = self._with_gaps() if np.isnan(self.X).any() else self._pca()

    def _with_even_totals(self, values: np.ndarray) -> np.ndarray:
        """A row that its gaps will exclude has no say in the totals of the others."""
        seen = ~np.isnan(values)
        rows = np.flatnonzero(seen.any(axis=1) if self.preparation.estimate else seen.all(axis=1))
        if not len(rows):
            return values
        counts, sums = values[rows], np.nansum(values[rows], axis=1)
        if signed := self.names(np.compress((counts < 0).any(axis=0), self.preparation.columns).tolist()):
            raise ValueError(f"Totals cannot be evened out over negative values. Untick {listed(signed)}.")
        self._refuse_totals(rows[sums == 0], "is zero")
        totals = row_totals(counts)
        self._refuse_totals(rows[sums < LEAST_SEEN * totals], "is nearly all gaps")
        evened = values.copy()
        evened[rows] *= np.median(totals) / totals[:, None]
        return evened

    def _refuse_totals(self, rows: np.ndarray, fault: str) -> None:
        if names := [self.source.row_name(i) for i in rows.tolist()]:
            raise ValueError(
                f"The totals cannot be evened out, because that of {listed(names)} {fault}. "
                "Leave it out, under “Check how the file was read”."
            )

    def _usable(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows to analyse, and whether each column varies in them."""
        if self.preparation.estimate:
            varies = _varies(values)
            return np.flatnonzero(~np.isnan(values[:, varies]).all(axis=1)), varies
        rows = np.flatnonzero(~np.isnan(values).any(axis=1))
        if len(rows) < 3 <= len(values):
            worst = max(self.gaps, key=self.gaps.__getitem__)
            raise TooFewCompleteRowsError(
                f"This page needs three complete rows, and there are {len(rows)}. "
                f"“{worst}” has the most gaps. Try without it, or estimate the gaps."
            )
        return rows, _varies(values[rows]) if len(rows) else np.ones(values.shape[1], bool)

    def _check_size(self) -> None:
        if len(self.rows) < 3:
            raise ValueError(f"This page needs three rows of numbers, and there are {len(self.rows)}.")
        if len(self.columns) < 2:
            raise ValueError("Fewer than two of the chosen columns vary, so there is nothing to combine.")
        if min(self.X.shape) > MAX_SHORTER_SIDE:
            raise ValueError(
                f"The table has over {MAX_SHORTER_SIDE:,} of both rows and columns, which is too much "
                "for this page. Choose fewer columns, or call pcalib.pca in a notebook."
            )

    def _pca(self, missing: str = "refuse") -> pcalib.PCA:
        standardise = self.preparation.standardise
        return pcalib.pca(self.X, self.count, standardise, missing=missing, feature_names=self.columns)

    def _with_gaps(self) -> pcalib.PCA:
        if scarce := np.compress((~np.isnan(self.X)).sum(axis=0) < 3, self.columns).tolist():
            raise ValueError(f"To estimate its gaps, a column needs three values. Untick {listed(scarce)}.")
        if len(self.columns) > MOST_FOR_A_WHOLE_MATRIX:
            for count in COUNTS_WITH_GAPS:
                self.count = count
                with suppress(ValueError):
                    return self._pca("estimate")
            self.count = 1
        try:
            return self._pca("estimate")
        except ValueError as error:
            raise ValueError(f"The gaps in this table (X) cannot be estimated. {error}") from error

    @cached_property
    def noise(self) -> Noise | None:
        return find_noise(self.X, self.model)

    @property
    def suggested_k(self) -> int:
        """What parallel analysis keeps, but no fewer than the plots show unless that would be all."""
        rank = self.model.n_components
        return min(rank, max(self.noise.n_components if self.noise else 0, 2 if rank > 2 else 1))

    @cached_property
    def scale(self) -> Scale | None:
        """The scale that the columns' names spell out, if they do."""
        return read_scale(self.columns)

    @cached_property
    def is_ordered(self) -> bool:
        """Whether the columns lie along a scale, as wavelengths and maturities do."""
        scale = self.scale
        if scale and len(self.columns) > MOST_NUMBERED:
            scale = scale._replace(certain=False)
        return suits_curves(self.model, scale)

    @cached_property
    def lost_rows(self) -> list[int]:
        return np.delete(np.arange(len(self.source.table.rows)), self.rows).tolist()

    @cached_property
    def unchosen(self) -> list[int]:
        return sorted(set(range(len(self.source.table.columns))) - set(self.preparation.columns))

    def names(self, places: list[int]) -> list[str]:
        return [self.source.table.columns[j] for j in places]

    def row_name(self, i: int) -> str:
        return self.source.row_name(self.rows[i])
