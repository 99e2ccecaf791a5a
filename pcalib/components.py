"""Principal component analysis."""

import warnings
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from pcalib import checks, monitoring
from pcalib.checks import Array
from pcalib.printing import summary
from pcalib.printing.grid import Grid
from pcalib.printing.named import Named
from pcalib.solver import solve
from pcalib.solver.blocks import by_blocks
from pcalib.solver.filled import Beside, Within
from pcalib.solver.incomplete import fill, solve_with_gaps
from pcalib.solver.patterns import Guesser, Measure
from pcalib.solver.projection import project
from pcalib.solver.spectrum import Spectrum, along

FOR_EACH_COLUMN = ("loadings", "eigenvectors", "correlations", "contributions", "squared_cosines")
FOR_NEW_GAPS = 'Drop such rows, or fit the model with missing="estimate", even if its own rows have no gaps.'


def pca(
    X: Any,
    n_components: int | float | None = None,
    standardize: bool = False,
    *,
    missing: str = "refuse",
    feature_names: Any = None,
) -> "PCA":
    r"""Find the directions in which the data vary most.

    .. math:: \frac{Z^\top Z}{n - 1} = P D P^\top

    where :math:`Z` is the centred, or standardised, data.

    Parameters
    ----------
    X : array_like or DataFrame, shape (n, p)
    n_components : int, float or None
        A count, or the fraction of the variance to reach. None and 1.0 keep as many as the rank of :math:`Z`.
    standardize : bool
        Divide each column by its standard deviation, and so analyse the correlation matrix.
    missing : "refuse" or "estimate"
        What to do about missing cells (NaN). "estimate" fits probabilistic PCA with `n_components` factors
        (up to 8 for None) to the cells that are there, and analyses the covariance matrix that the whole
        table is then expected to have. The model also accepts new rows with gaps. This assumes that, given
        the cells seen, being missing says nothing about a cell's value.
    feature_names : sequence of length p, optional
        Names for the columns. A DataFrame brings its own.

    Examples
    --------
    >>> pca([[2, 1], [2, -1], [-2, 1], [-2, -1]])
    PCA of 4 rows and 2 columns, centred
         Eigenvalue  Std dev  Share  Cumulative
    PC1       5.333    2.309  80.0%       80.0%
    PC2       1.333    1.155  20.0%      100.0%
    """
    X = checks.observations(X, feature_names)
    wanted, standardize = checks.count_or_fraction(n_components), checks.flag(standardize)
    if checks.one_of(missing, "missing", ("refuse", "estimate")) == "estimate":
        spectrum, guesser, n_samples, n_missing = solve_with_gaps(X, standardize, wanted)
        model = as_model(spectrum, X, standardize)
        model = replace(model, n_samples=n_samples, n_missing=n_missing, _guesser=guesser)
    else:
        model = as_model(solve(X, standardize, wanted), X, standardize)
    return model._leading(wanted, f"X has rank {model.n_components} once centred")


def as_model(spectrum: Spectrum, X: checks.Numbers, standardized: bool) -> "PCA":
    """The PCA that holds every component which the solver found in X."""
    return PCA(
        mean=spectrum.mean,
        scale=spectrum.scale,
        eigenvalues=spectrum.eigenvalues,
        eigenvectors=spectrum.eigenvectors,
        column_variances=spectrum.variances,
        feature_names=X.columns,
        n_samples=len(X.values),
        standardized=standardized,
        _rounding=spectrum.rounding,
        _dropped=spectrum.rest,
    )


@dataclass(frozen=True, eq=False, repr=False)
class PCA:
    r"""A fitted analysis of n rows and p columns that keeps k components. Make one with `pca`.

    It cannot be changed. Its methods take m rows or one row alone, and match named columns by name.
    If it was fitted with ``missing="estimate"``, they first replace each gap in a row by its best guess.
    Guesses lie nearer to the mean than real values do, and a row with nothing in it has scores of zero.
    `mahalanobis` and `reconstruction_error` make up for that, so that such rows compare with whole ones.
    They give NaN for a row with nothing in it, which is neither usual nor unusual.

    Attributes
    ----------
    mean : ndarray, shape (p,)
        The mean of each column.
    scale : ndarray, shape (p,)
        :math:`z = (x - \text{mean}) / \text{scale}`. The scale is 1 unless the column was standardised.
    eigenvalues : ndarray, shape (k,)
        :math:`\lambda_j`, the variance of each component's scores, in falling order.
    eigenvectors : ndarray, shape (p, k)
        :math:`P`, with an axis of unit length in each column.
    column_variances : ndarray, shape (p,)
        The variance of each column of :math:`Z`. Their sum is the total variance.
    feature_names : tuple of length p, or None
        The names of the columns, if they had any.
    n_samples : int
        The number of rows fitted.
    standardized : bool
        Whether the columns were standardised.
    n_missing : int
        The number of cells that were estimated.

    Examples
    --------
    >>> model = pca([[2, 1], [2, -1], [-2, 1], [-2, -1]]).keep(1)
    >>> model.n_components, model.explained_ratio
    (1, array([0.8]))
    >>> model.loadings.T.round(2), model.correlations.T
    (array([[2.31, 0.  ]]), array([[1., 0.]]))
    >>> model.transform([4, 3]), model.inverse_transform([4])
    (array([4.]), array([4., 0.]))
    >>> model.whiten([4, 3]).round(2), model.mahalanobis([[4, 3]]).round(2)
    (array([1.73]), array([1.73]))
    >>> model.reconstruction_error([[4, 3]])
    array([9.])
    """

    mean: Array
    scale: Array
    eigenvalues: Array
    eigenvectors: Array
    column_variances: Array
    feature_names: checks.Names
    n_samples: int
    standardized: bool
    _rounding: Array  # these two are the solver's `rounding` and `rest`
    _dropped: Array
    n_missing: int = 0
    _guesser: Guesser | None = None  # for new rows with gaps

    @property
    def n_components(self) -> int:
        """The number of components kept, k."""
        return len(self.eigenvalues)

    @property
    def n_factors(self) -> int:
        """The number of factors from which gaps are guessed, or 0 without ``missing="estimate"``."""
        return 0 if self._guesser is None else self._guesser.factors.A.shape[1]

    @property
    def explained_ratio(self) -> Array:
        r"""Each component's share of the total variance, :math:`\lambda_j / \operatorname{tr} C`, (k,)."""
        return _read_only(np.minimum(self.eigenvalues / self.column_variances.sum(), 1))

    @property
    def loadings(self) -> Array:
        r"""Each eigenvector times its standard deviation, :math:`L = P D^{1/2}`, shape (p, k)."""
        return _read_only(self.eigenvectors * np.sqrt(self.eigenvalues))

    @property
    def correlations(self) -> Array:
        r"""Column i's correlation with score j, :math:`l_{ij} / s_i`, or 0 if it is constant. (p, k)."""
        s = np.sqrt(self.column_variances)[:, None]
        return _read_only((self.loadings / np.where(s > 0, s, 1)).clip(-1, 1))

    @property
    def contributions(self) -> Array:
        r"""Column i's share of component j, :math:`p_{ij}^2`. Each component's add up to 1. (p, k)."""
        return _read_only(self.eigenvectors**2)

    @property
    def squared_cosines(self) -> Array:
        r"""Component j's share of column i's variance, :math:`l_{ij}^2 / s_i^2`. (p, k)."""
        return _read_only(self.correlations**2)

    def transform(self, X: Any) -> Array:
        """The scores: each row's coordinates along the axes.

        :math:`T = Z P`, which takes shape (m, p) to (m, k).
        """
        P = self.eigenvectors / self.scale[:, None]  # cheaper than scaling every row
        return project(self._rows(X), self.mean, P, self.eigenvalues)  # (X - mean) @ P

    def inverse_transform(self, scores: Any) -> Array:
        r"""Rows from scores, :math:`\hat Z = T P^\top`, in the original units. Shape (m, k) to (m, p)."""
        is_named = self._component_names()[0] in (checks.labels(scores) or ())
        T = checks.rows(scores, self.n_components, self._component_names() if is_named else None, "scores")
        return by_blocks(lambda rows: rows @ self.eigenvectors.T * self.scale + self.mean, T)

    def whiten(self, X: Any) -> Array:
        """Scores in standard deviations, :math:`W = T D^{-1/2}`. Shape (m, p) to (m, k)."""
        return self.transform(X) / np.sqrt(self.eigenvalues)

    def mahalanobis(self, X: Any) -> Any:
        r"""Distance from the mean within the kept subspace, :math:`\lVert w \rVert`. (m, p) to (m,)."""
        W = self.whiten(X)
        to_whitened = self.eigenvectors / self.scale[:, None] / np.sqrt(self.eigenvalues)
        return np.sqrt(self._as_if_whole(np.vecdot(W, W), X, partial(Within, W=to_whitened)))

    def reconstruction_error(self, X: Any) -> Any:
        r"""Squared distance from the subspace, :math:`\lVert z - P P^\top z \rVert^2`. (m, p) to (m,)."""

        def squared_distance(rows: Array) -> Array:
            Z = (rows - self.mean) / self.scale
            residual = Z - Z @ self.eigenvectors @ self.eigenvectors.T
            return np.vecdot(residual, residual)

        Q = by_blocks(squared_distance, self._rows(X).finite())
        beside = partial(Beside, scale=self.scale, P=self.eigenvectors)
        variances = self.column_variances
        # Subtracting leaves an error of some ten units in the last place of a row's values.
        rounding = (variances * 5e-30 + (2e-15 * self.mean / self.scale) ** 2)[variances > 0].sum()
        return self._as_if_whole(Q, X, beside, not self._dropped.any(), rounding)

    def limits(self, alpha: float = 0.05) -> tuple[float, float]:
        """Limits for Hotelling's T², ``mahalanobis(new) ** 2``, and for Q, ``reconstruction_error(new)``.

        Each is passed by a share `alpha` of new rows, on average over training samples, if all the rows are
        independent draws from one Gaussian distribution. Skewed or drifting data raise more false alarms.
        The limits allow for the axes having been fitted, so the training rows pass them less often.

        >>> X = np.random.default_rng(0).normal(size=(5200, 4)) * [5, 3, 1, 1]
        >>> model, new = pca(X[:200], 2), X[200:]
        >>> T2_limit, Q_limit = model.limits(alpha=0.05)
        >>> alarms = model.mahalanobis(new) ** 2 > T2_limit
        >>> print(f"{T2_limit:.1f} {alarms.mean():.0%}")
        6.1 6%
        """
        n, k = self.n_samples, self.n_components
        monitoring.check(checks.fraction(alpha, "alpha"), n, k, len(self.mean), self.n_missing)
        left = (self.column_variances - self.squared_cosines.sum(axis=1)).clip(1e-100)
        unexplained = left[self.column_variances > 0] if self.standardized else None
        T2, Q = monitoring.new_row_limits(self.eigenvalues, self._dropped, n, alpha, unexplained)
        rounding = 100 * self._rounding.sum() + 1e-24 * self.column_variances.sum()
        return T2, float(Q + rounding)

    def named(self, result: str, X: Any = None) -> Named:
        """A result with the names of its rows and columns, to print or to turn ``.to_pandas()``.

        `result` is "loadings", "eigenvectors", "correlations", "contributions", "squared_cosines",
        "variances" for the eigenvalues and their shares, or "scores" for those of the rows `X`.

        >>> from pcalib import datasets
        >>> pca(datasets.usarrests(), 2, standardize=True).named("loadings")
        Loadings
                    PC1     PC2
        Murder    0.844  -0.416
        Assault   0.918  -0.187
        UrbanPop  0.438   0.868
        Rape      0.856   0.166
        """
        checks.one_of(result, "result", (*FOR_EACH_COLUMN, "variances", "scores"))
        if (X is None) == (result == "scores"):
            raise ValueError('Only scores need rows: use named("scores", X), or named("loadings") alone.')
        title = result.replace("_", " ").capitalize()
        components = self._component_names()
        if result == "scores":
            T = np.atleast_2d(self.transform(X))
            return Named(title, T, checks.row_names(X) or tuple(range(len(T))), components)
        if result == "variances":
            values = np.column_stack([self.eigenvalues, self.explained_ratio, self.explained_ratio.cumsum()])
            return Named(title, values, components, ("eigenvalue", "share", "cumulative"))
        columns = self.feature_names or tuple(f"x{j + 1}" for j in range(len(self.mean)))
        return Named(title, getattr(self, result), columns, components)

    def keep(self, n_components: int | float) -> "PCA":
        """The same analysis with only its leading components: a count, or a fraction of the variance."""
        wanted, share = checks.count_or_fraction(n_components), self.explained_ratio.sum()
        # With no component dropped, a share that falls short of 1 lacks only the input's rounding.
        if isinstance(wanted, float) and wanted > share + 1e-6 and self._dropped.any():
            raise ValueError(f"n_components={wanted} is too much: this PCA has {share:.1%} of the variance.")
        return self._leading(wanted, f"this PCA has {self.n_components}")

    def _component_names(self) -> tuple[str, ...]:
        return tuple(f"PC{j + 1}" for j in range(self.n_components))

    def _rows(self, X: Any) -> checks.Numbers:
        rows = checks.aligned(X, len(self.mean), self.feature_names)
        if self._guesser is None:
            return rows._replace(for_gaps=FOR_NEW_GAPS)
        return fill(rows, self._guesser.factors)

    def _as_if_whole(
        self, values: Any, X: Any, measure: Measure, always_zero: bool = False, rounding: float = 0
    ) -> Any:
        if self._guesser is None:
            return values
        gaps = np.isnan(checks.aligned(X, len(self.mean), self.feature_names).values)
        moved = self._guesser.as_if_whole(
            np.atleast_1d(values), np.atleast_2d(gaps), measure, always_zero, rounding
        )
        return moved if gaps.ndim == 2 else moved[0]

    def _leading(self, wanted: int | float, limit: str) -> "PCA":
        uncertainty = self._uncertainty()
        k = wanted if isinstance(wanted, int) else self._count_to_reach(wanted, uncertainty)
        if k > self.n_components:
            raise ValueError(f"n_components={k} is too many: {limit}. Ask for fewer.")
        spectrum = np.concatenate([self.eigenvalues, self._dropped])
        _warn_of_ties(spectrum[: k + 1], uncertainty)
        if k == self.n_components:
            return self
        P = self.eigenvectors[:, :k].copy()
        return replace(self, eigenvalues=self.eigenvalues[:k], eigenvectors=P, _dropped=spectrum[k:])

    def _uncertainty(self) -> Array:
        """How far our arithmetic, and the rounding of the input, may have moved each eigenvalue."""
        rounding = along(self.eigenvectors, self._rounding) * (4 / self.n_samples)
        return self.eigenvalues * (1e-10 + np.sqrt(rounding / self.eigenvalues))

    def _count_to_reach(self, share: float, uncertainty: Array) -> int:
        """The fewest components that may hold this share of the variance, or else all of them."""
        if share < 1:
            reached = (self.eigenvalues + uncertainty).cumsum() >= share * self.column_variances.sum()
            if reached[-1]:
                return int(reached.argmax()) + 1
        return self.n_components

    def _summary(self) -> Grid:
        title = summary.title(self.n_samples, self.column_variances, self.standardized, self.n_missing)
        shares = self.explained_ratio
        return summary.table(title, self.eigenvalues, shares, self.eigenvectors, self.feature_names)

    def __post_init__(self) -> None:
        for array in (self.mean, self.scale, self.eigenvalues, self.eigenvectors, self.column_variances):
            _read_only(array)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def __repr__(self) -> str:
        return self._summary().as_text()

    def _repr_html_(self) -> str:
        return self._summary().as_html()


def _warn_of_ties(eigenvalues: Array, uncertainty: Array) -> None:
    gaps = eigenvalues[:-1] - eigenvalues[1:]
    tied = gaps <= uncertainty[: len(gaps)]
    if np.count_nonzero(tied):
        j = tied.argmax() + 1
        message = f"PC{j} and PC{j + 1} have tied eigenvalues, so each axis is arbitrary within their plane."
        warnings.warn(message, checks.TiedEigenvaluesWarning, stacklevel=4)


def _read_only(array: Array) -> Array:
    array.setflags(write=False)
    return array
