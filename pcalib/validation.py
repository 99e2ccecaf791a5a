"""Cross-validation: keep the components that help to predict cells which were held out."""

import warnings
from typing import Any, NamedTuple

import numpy as np

from pcalib import checks
from pcalib.checks import Array, whole
from pcalib.eigen import eigendecompose
from pcalib.resampling import varying_columns
from pcalib.solver import solve
from pcalib.solver.totals import rounded_totals

Folds = list[np.ndarray]
NEARLY_DEPENDENT = 0.01  # the least eigenvalue of the correlations, with room for totals that were rounded


class CrossValidation(NamedTuple):
    """The result of `cross_validate`.

    Attributes
    ----------
    n_components : int or None
        The number with the least error. None, with a `NoMinimumWarning`, if the error never stopped falling.
    errors : ndarray, shape (max_components + 1,) or shorter
        ``errors[k]`` is the mean squared error of a held-out cell with k components, from 0 up.
    """

    n_components: int | None
    errors: Array


def cross_validate(
    X: Any, standardize: bool = False, *, max_components: int | None = None, folds: int = 10, seed: int = 0
) -> CrossValidation:
    r"""Choose the number of components that best predicts cells which the fit has never seen.

    Axes, means and scales come from the other folds. Each cell of a held-out row :math:`z` is then predicted
    from scores fitted, by least squares, to the rest of that row, and never from itself. Its error is

    .. math:: e_j = z_j - P_j P_{-j}^+ z_{-j} = \frac{(z - P P^\top z)_j}{1 - \lVert P_j \rVert^2}

    where :math:`P_j` is row j of the k eigenvectors, and :math:`P_{-j}` is the other rows.

    Where columns are tied by a sum, as with a total or with percentages, enough components can rebuild
    any cell by subtraction, and the error collapses. One column for each such sum is therefore left out.

    Parameters
    ----------
    X : array_like or DataFrame, shape (n, p)
    standardize : bool
        As in `pca`.
    max_components : int, optional
        The default is the most that can be tried: below p, and within the rank of the training rows.
    folds : int
        With fewer rows than this, each row is a fold.
    seed : int
        The same seed gives the same result.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> signal = rng.normal(size=(100, 2)) @ rng.normal(size=(2, 10))
    >>> X = signal + rng.normal(size=(100, 10)) / 2
    >>> cross_validate(X).n_components
    2
    """
    table = checks.observations(X)
    Z, spectrum = varying_columns(table, standardize)
    n = len(Z)
    parts = np.array_split(checks.generator(seed).permutation(n), min(whole(folds, "folds", 2), n))
    limit = _most(Z, parts)
    if max_components is not None:
        limit = whole(max_components, "max_components", 0, limit)

    varies = spectrum.variances > 0
    if totals := rounded_totals(table.values if varies.all() else table.values[:, varies]):
        Z = np.delete(Z, totals, axis=1)
    Z = _without_totals(Z, parts)
    errors = _errors(Z, parts, standardize, limit + 1)  # one further, to see whether the error turns
    if max_components is not None:  # axes past the rank change nothing
        errors = np.pad(errors, (0, max(limit + 1 - len(errors), 0)), mode="edge")
    best = _choose(errors, Z.shape[1])
    errors = errors[: limit + 1]
    if best is None or best > limit:
        message = (
            f"No minimum was found: the error was still falling at {len(errors) - 1} components, the last "
            "tried. Look at .errors for where it levels off, or use parallel_analysis."
        )
        warnings.warn(message, checks.NoMinimumWarning, stacklevel=2)
        return CrossValidation(None, errors)
    return CrossValidation(best, errors)


def _most(Z: Array, parts: Folds) -> int:
    """Below p, and within the rank that the training rows can have."""
    return min(Z.shape[1] - 1, len(Z) - len(parts[0]) - 1)


def _errors(Z: Array, parts: Folds, standardize: bool, k: int) -> Array:
    """The mean squared error of a held-out cell with 0 to k components, or with as many as there are."""
    k = min(k, _most(Z, parts))
    errors, rank = np.zeros(k + 1), 0
    for held_out in parts:
        training = np.delete(Z, held_out, axis=0)
        if (training == training[0]).all():
            raise ValueError(
                "X has too few distinct rows to cross-validate: without one fold it is constant."
            )
        fit = solve(checks.Numbers(training), standardize, max(k, 1))
        new_rows = (Z[held_out] - fit.mean) / fit.scale
        by_column = _held_out_errors(new_rows / Z.size**0.5, fit.eigenvectors)  # so that sums are means
        by_count = fit.scale**2 @ by_column
        errors += by_count.take(np.arange(k + 1), mode="clip")  # axes past this fold's rank change nothing
        rank = max(rank, len(fit.eigenvalues))
    return errors[: rank + 1]


def _without_totals(Z: Array, parts: Folds) -> Array:
    """Leave out each column that is a sum of others, if such sums make the error collapse."""
    p = Z.shape[1]
    if not 2 < p <= _most(Z, parts) + 1:
        return Z
    unit_columns = Z / np.linalg.norm(Z, axis=0)
    R = unit_columns.T @ unit_columns
    if np.linalg.eigvalsh(R)[0] > NEARLY_DEPENDENT:
        return Z
    errors = _errors(unit_columns, parts, True, p)
    independent = _least(errors)
    if independent < p - 1 and _dip_before_collapse(errors, p) is None:
        return Z
    kept = np.arange(p)
    while len(kept) > independent:
        sums = eigendecompose(R[kept][:, kept])[1][:, independent:]
        kept = np.delete(kept, _least_needed(sums))
    return Z[:, kept]


def _least_needed(sums: Array) -> int:
    """Given the combinations of columns that are constant: a total, or else one of the parts."""
    weights = np.linalg.norm(sums, axis=1).round(9)
    takes_part = weights > 0.03 * weights.max()
    is_total = takes_part & (sums @ sums.sum(axis=0) < 0)  # in parts - total = 0, its sign is the odd one out
    if is_total.any():
        return int((weights * is_total).argmax())
    # Losing the part that varies most breaks the sum best, but a few parts cannot spare it.
    if takes_part.sum() > 4:
        return int(weights.argmax())
    return int(np.where(takes_part, weights, np.inf).argmin())


def _choose(errors: Array, p: int) -> int | None:
    """The position of the least error, unless it is there only because the search or the table ended."""
    if (dip := _dip_before_collapse(errors, p)) is not None:
        return dip
    best = _least(errors)
    # Two columns allow only 0 or 1, and an error of zero can fall no further.
    could_fall_further = p > 2 and errors[best] > 1e-12 * errors[0]
    return None if best == len(errors) - 1 and could_fall_further else best


def _least(errors: Array) -> int:
    return int(np.argmax(errors <= errors.min() + 1e-12 * errors[0]))


def _dip_before_collapse(errors: Array, p: int) -> int | None:
    """Where the error was least before it rose, if it then fell lower only with nearly all p components."""
    best = _least(errors)
    # Ledermann's bound: so many factors can match any covariances, so they have found a sum, not a cause.
    if best < 2 or (p - best) ** 2 >= p + best:
        return None
    rise = errors[:best] / np.minimum.accumulate(errors[:best])
    return _least(errors[: rise.argmax()]) if rise.max() > 1 else None


def _held_out_errors(Z: Array, P: Array) -> Array:
    """Each column's sum of squared errors with 0, 1, 2, ... of the axes P, for all counts at once."""
    # The residual with k axes is what lies outside all of them, plus the parts along axes k + 1, k + 2, ...
    T = Z @ P
    outside = Z - T @ P.T
    # Each part adds to the squared residual its square, and twice its product with all that comes after it.
    score_products = T.T @ T
    with_later_parts = P @ (np.tril(score_products) + np.tril(score_products, -1))
    added = P * (with_later_parts + 2 * outside.T @ T)
    squared_residual = _from_k_on(added, last=(outside**2).sum(axis=0)).clip(0)

    slack = _from_k_on(P**2, last=(1 - (P**2).sum(axis=1)).clip(0))  # the formula's 1 - |P_j|²
    # With no slack the other cells say nothing about this one, and the prediction is the mean.
    with_no_axes = squared_residual[:, :1]
    return np.where(slack > 1e-12, squared_residual / slack.clip(1e-12) ** 2, with_no_axes)


def _from_k_on(terms: Array, last: Array) -> Array:
    """Column k of the result is the sum of the columns of `terms` from k on, and of `last`."""
    return np.column_stack([terms, last])[:, ::-1].cumsum(axis=1)[:, ::-1]
