"""Pictures of eigenvalues: the scree plot and the covariance ellipse."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter

from pcalib import checks
from pcalib.components import PCA
from pcalib.eigen import eigendecompose
from pcalib.plots import style
from pcalib.plots.ellipses import outline
from pcalib.printing import palette
from pcalib.printing.text import percent
from pcalib.resampling import ParallelAnalysis
from pcalib.selection import all_eigenvalues

MOST_BARS = 60
MOST_DOTS = 100
MOST_ANNOTATED = 10


def scree(
    model: Any, *, cumulative: bool = False, log: bool = False, threshold: Any = None, ax: Axes | None = None
) -> Axes:
    r"""Plot the eigenvalues :math:`\lambda_j` against :math:`j`: as bars, or as a line if there are many.

    Parameters
    ----------
    model : PCA, ParallelAnalysis, or all the eigenvalues as an array_like of shape (p,)
    cumulative : bool
        Plot the running share of the variance, :math:`\sum_{i \le j} \lambda_i / \sum_i \lambda_i`, instead.
    log : bool
        Use a logarithmic scale, on which equal ratios take equal steps and the floor of noise shows.
        Eigenvalues of zero are left out, and the title says so.
    threshold : float or array_like of shape (p,), optional
        A dashed line to compare with: 1 for Kaiser's rule, the thresholds of a parallel analysis, or a share.
    ax : Axes, optional

    Examples
    --------
    >>> ax = scree([3, 1], threshold=2)
    >>> [text.get_text() for text in ax.texts]
    ['75.0%', '25.0%']
    """
    if log and cumulative:
        raise ValueError("A cumulative share has no use for a logarithmic scale. Choose log or cumulative.")
    if isinstance(model, ParallelAnalysis):
        if threshold is None and not cumulative:
            threshold = model.thresholds
        model = model.eigenvalues
    values, shares, zero = _read(model)
    k = len(values)
    limits = None if threshold is None else _read_threshold(threshold, k)
    heights = values
    if cumulative:
        heights = shares = shares.cumsum()

    ax = style.styled_axes(ax, (6.4, 3.8))
    if log:
        heights = heights[heights > zero]
        _use_log_scale(ax, heights)
        if hidden := k - len(heights):
            style.note(ax, f"Not shown: {hidden:,} of the {k:,} eigenvalues, zero to within rounding.")
    _draw_heights(ax, heights, as_bars=k <= MOST_BARS and not log)
    if k <= MOST_ANNOTATED:
        _annotate(ax, heights, shares, offset=(9, 5) if log else (0, 3))
    if limits is not None:
        _draw_threshold(ax, limits, k, legend_above=cumulative)
    _label_axes(ax, cumulative)
    return ax


def _read(model: Any) -> tuple[checks.Array, checks.Array, float]:
    """The eigenvalues, their shares, and the size up to which one counts as zero."""
    if isinstance(model, PCA):  # it has dropped its zeros
        return model.eigenvalues, model.explained_ratio, 0
    values = all_eigenvalues(model)
    return values, values / values.sum(), len(values) * checks.EPSILON * values[0]


def _read_threshold(threshold: Any, k: int) -> checks.Array:
    limits = checks.read(threshold, "threshold").floats()
    if limits.ndim > 1 or 1 < len(limits) < k:
        raise ValueError(f"threshold must be one number, or one for each of the {k} components.")
    return limits


def _draw_threshold(ax: Axes, limits: checks.Array, k: int, legend_above: bool) -> None:
    dashed: Any = {"color": style.colour("ink"), "linestyle": "--", "linewidth": 1.2}
    if len(limits) == 1:
        line = ax.axhline(limits[0], **dashed)
    else:
        (line,) = ax.plot(np.arange(1, k + 1), limits[:k], **dashed)
    place = {"loc": "lower right", "bbox_to_anchor": (1, 1), "borderaxespad": 0} if legend_above else {}
    style.legend(ax, [line], ["Threshold"], **place)


def _label_axes(ax: Axes, cumulative: bool) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(nbins=12, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    if cumulative:
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.set_ylim(0, 1.08)
    ax.margins(y=0.1)
    ax.grid(axis="y", color=style.colour("grid"))
    ax.set_xlabel("Component", **style.text_style())
    ax.set_ylabel("Cumulative share of the variance" if cumulative else "Eigenvalue", **style.text_style())


def _use_log_scale(ax: Axes, heights: checks.Array) -> None:
    ax.set_yscale("log")
    if heights[0] < 1000 * heights[-1]:  # powers of ten alone would be too few to read by
        evenly = MaxNLocator(6, steps=[1, 2, 5, 10])
        ax.yaxis.set_major_locator(evenly if heights[0] < 5 * heights[-1] else LogLocator(subs=(1, 2, 5)))
        ax.yaxis.set_major_formatter("{x:g}")
        ax.yaxis.set_minor_formatter(NullFormatter())


def _draw_heights(ax: Axes, heights: checks.Array, as_bars: bool) -> None:
    """The y limits stay automatic, so that a later ``ax.set_yscale("log")`` finds its own."""
    k = len(heights)
    numbers, colours = np.arange(1, k + 1), [style.colour(palette.component(j)) for j in range(k)]
    if as_bars:
        ax.bar(numbers, heights, color=colours, width=0.72)
    else:
        (line,) = ax.plot(numbers, heights, color=style.colour("data"))
        line.sticky_edges.y.append(0)
        ax.update_datalim([(1, 0)])
        marked = k if k <= MOST_DOTS else len(palette.COMPONENTS)
        ax.scatter(
            numbers[:marked], heights[:marked], color=colours[:marked], s=22 if k <= 30 else 12, zorder=3
        )
    if k <= MOST_BARS:
        ax.set_xlim(0.4, k + 0.6)


def _annotate(ax: Axes, heights: checks.Array, shares: checks.Array, offset: tuple[int, int]) -> None:
    backing = {"facecolor": style.colour("paper"), "edgecolor": "none", "pad": 0.8}
    look = style.text_style("muted", fontsize=8.5, bbox=backing, ha="center", va="bottom")
    for j, height in enumerate(heights):
        ax.annotate(percent(shares[j]), (j + 1, height), offset, textcoords="offset points", **look)


def covariance_ellipse(
    C: Any,
    mean: Any = (0, 0),
    *,
    radius: float = 1.0,
    axes: bool = True,
    colour: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    r"""Draw the points at Mahalanobis distance `radius` from `mean`. A singular `C` gives a line.

    .. math:: (x - \mu)^\top C^{-1} (x - \mu) = r^2

    Parameters
    ----------
    C : array_like, shape (2, 2)
    mean : array_like, shape (2,)
    radius : float
        The ellipse holds :math:`1 - e^{-r^2/2}` of a Gaussian: 39% at 1, and 95% at 2.448.
    axes : bool
        Draw the half-axes, of length :math:`r \sqrt{\lambda_j}`, in their components' colours.
    colour : str, optional
        A role in the palette, or any matplotlib colour.
    ax : Axes, optional

    Examples
    --------
    >>> ellipse = covariance_ellipse([[4, 0], [0, 1]]).patches[0]
    >>> print(ellipse.width, ellipse.height)
    4.0 2.0
    """
    eigenvalues, P = eigendecompose(C)
    if len(P) != 2 or eigenvalues[1] < -1e-6 * eigenvalues[0]:
        raise ValueError("C must be a 2 x 2 covariance matrix, which has no negative eigenvalue.")
    names = checks.labels(C)
    centre = checks.rows(mean, 2, names, "mean").ravel()
    if len(centre) != 2 or not 0 < radius < np.inf:
        raise ValueError("An ellipse needs one point as its mean, and a positive radius.")
    ax, halves = style.styled_axes(ax, (5.0, 4.4)), radius * np.sqrt(eigenvalues.clip(0))
    edge = colour or "ink"
    edge = style.colour(edge) if edge in palette.COLOURS else edge
    ax.add_patch(outline(C, centre, radius, color=edge, linewidth=1.5))
    for j in range(2 if axes else 0):
        ends = np.column_stack([centre, centre + halves[j] * P[:, j]])
        ax.plot(*ends, color=style.colour(palette.component(j)), linewidth=2.2, zorder=3)
    for name, axis in zip(names or (), (ax.xaxis, ax.yaxis), strict=False):
        axis.set_label_text(str(name), **style.text_style())
    ax.set_aspect("equal")
    ax.autoscale_view()
    return ax
