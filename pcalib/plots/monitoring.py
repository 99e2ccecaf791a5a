"""The two ways in which a row can be unusual: far out along the components, or far off them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pcalib.checks import Array
from pcalib.components import PCA
from pcalib.plots import style
from pcalib.plots.fitted import check_fitted
from pcalib.plots.labels import Labels
from pcalib.plots.points import Points
from pcalib.plots.rows import Rows, row_label
from pcalib.printing.text import counted

MOST_NAMED = 10


def outliers(
    model: PCA,
    X: Any,
    groups: Any = None,
    *,
    alpha: float = 0.05,
    log: bool = False,
    order: Any = None,
    shapes: Any = None,
    colour: Any = None,
    labels: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot each row's Q against its Hotelling's :math:`T^2`, with the limits from `PCA.limits`.

    :math:`T^2` is ``model.mahalanobis(X) ** 2``, the squared distance along the kept components. Q is
    ``model.reconstruction_error(X)``, the squared distance off them. The limits are for new rows. The rows
    that were fitted cross them less often, and an outlier among those widens the limits.

    Parameters
    ----------
    model : PCA
        One that keeps fewer components than the data have, so that something is left for Q.
    X, groups, order, shapes, colour, ax
        As in `scores`.
    alpha : float
        The chance that an ordinary new row crosses a limit, for each of the two.
    log : bool
        Use logarithmic scales, so that one wild row does not squash the rest.
    labels : sequence of length m, or bool, optional
        As in `scores`. By default the ten rows furthest beyond a limit are named, by their names in `X` or
        their places, counted from 0. False names none.

    Examples
    --------
    >>> from pcalib import datasets, pca
    >>> wine = datasets.wine().values
    >>> model = pca(wine[:59], 3, standardize=True)  # the first cultivar
    >>> outliers(model, wine[59:]).get_xlabel()
    'T²: squared distance along 3 components'
    """
    check_fitted(model)
    if model.explained_ratio.sum() > 1 - 1e-12:
        raise ValueError("This PCA keeps all of the variance, so none is left for Q. Use model.keep(k).")
    limits = np.array(model.limits(alpha))
    distances = np.column_stack([model.mahalanobis(X) ** 2, model.reconstruction_error(X)])
    rows = Rows(X, len(distances))
    points = Points(rows, groups, order, shapes, colour)
    named = _worst(rows, distances / limits) if labels is None else rows.labels(labels)
    is_empty = np.isnan(distances[:, 0])
    named = {i: name for i, name in named.items() if not is_empty[i]}

    ax = style.styled_axes(ax, (6.8, 5.0))
    places = distances
    if log:
        ax.set(xscale="log", yscale="log")
        # A logarithmic scale has no place for zero, so such a row is drawn at the foot of the others.
        least = np.where(distances > 0, distances, limits).min(axis=0)
        places = np.maximum(distances, least)
    points.draw(ax, places)
    _draw_limits(ax, limits)
    if named:
        Labels(ax, places[list(named)], list(named.values()), arrows=0)
    _explain(ax, model.n_components, alpha, distances[~is_empty] > limits, is_empty.sum())
    return ax


def _draw_limits(ax: Axes, limits: Array) -> None:
    for line, limit in zip((ax.axvline, ax.axhline), limits, strict=True):
        line(limit, color=style.colour("ink"), linestyle="--", linewidth=1)
    ax.update_datalim(np.array([limits, (0, 0)]))
    ax.margins(0.06)


def _explain(ax: Axes, k: int, alpha: float, over: np.ndarray, n_empty: int) -> None:
    """`over` says whether each row that is shown passes the limit for T², and that for Q."""
    ax.set_xlabel(f"T²: squared distance along {counted(k, 'component')}", **style.text_style())
    ax.set_ylabel(f"Q: squared distance off {'them' if k > 1 else 'it'}", **style.text_style())
    style.note(
        ax,
        f"Dashed: each limit is crossed by {100 * alpha:g}% of new rows, if Gaussian.",
        f"Beyond them: {over[:, 0].sum():,} of {len(over):,} for T², {over[:, 1].sum():,} for Q, "
        f"{over.all(axis=1).sum():,} for both.",
        f"Not shown, having no values: {n_empty:,} of the rows." if n_empty else "",
    )


def _worst(rows: Rows, ratios: Array) -> dict[int, str]:
    """The rows that are furthest beyond either limit, with their names."""
    excess, names = ratios.max(axis=1), rows.own_names()
    furthest = np.argsort(-excess, kind="stable")[:MOST_NAMED]
    return {i: row_label(names[i]) for i in furthest if excess[i] > 1}
