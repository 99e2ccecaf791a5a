"""What each component is made of: loadings as bars or as curves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pcalib import checks
from pcalib.checks import Array, whole
from pcalib.components import PCA
from pcalib.plots import style
from pcalib.plots.rows import title_of
from pcalib.printing import palette
from pcalib.printing.text import short_name
from pcalib.showing.naming import column_names, component_name, leaders
from pcalib.showing.ordering import Scale, read_scale, stretches, suits_curves

QUANTITIES = {"loadings": "Loading", "eigenvectors": "Eigenvector entry", "correlations": "Correlation"}
MOST_COMPONENTS = 10
MOST_BARS = 200
MOST_MARKED = 20
DASHES = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3)))


def loadings(
    model: Any,
    components: Any = None,
    *,
    kind: str = "auto",
    show: str = "loadings",
    positions: Any = None,
    feature_names: Any = None,
    max_bars: int = 40,
    ax: Axes | None = None,
) -> Axes:
    """Plot the loadings :math:`L = P D^{1/2}` of a few components, as bars or as curves.

    Parameters
    ----------
    model : PCA, or loadings as an array_like or DataFrame of shape (p, k)
        An array may come from `varimax`.
    components : int or sequence of int, optional
        Which to draw, counted from 0, and at most 10. By default, the first three of a PCA that kept more
        than six, and otherwise all.
    kind : "auto", "bars" or "curves"
        "auto" draws curves if the columns' names are numbers in order ("850", "850 nm") or maturities
        ("6m", "1y"). Columns that may only be counted ("x_1", "x_2", or no names) get curves if neighbours
        typically correlate above 0.9.
    show : "loadings", "eigenvectors" or "correlations"
        Eigenvectors all have length 1, so they show the shape of a small component beside a large one.
    positions : array_like of shape (p,), optional
        Each column's place along the curves, such as its wavelength.
    feature_names : sequence of length p, optional
        Names for the rows of an array of loadings: usually ``model.feature_names``.
    max_bars : int
        With more columns than this, bars are drawn for the leaders of each component, and the title says so.
    ax : Axes, optional

    Examples
    --------
    >>> from pcalib import datasets, pca
    >>> ax = loadings(pca(datasets.usarrests(), 2, standardize=True))
    >>> [name.get_text() for name in ax.get_yticklabels()]
    ['Murder', 'Assault', 'UrbanPop', 'Rape']
    >>> curves = [[1, 1], [1, 0.5], [1, -0.5], [1, -1]]
    >>> loadings(curves, feature_names=["3m", "6m", "1y", "5y"]).lines[0].get_xdata()
    array([0.25, 0.5 , 1.  , 5.  ])
    """
    if kind not in ("auto", "bars", "curves"):
        raise ValueError(f'kind must be "auto", "bars" or "curves", not {kind!r}.')
    if show not in QUANTITIES:
        raise ValueError(f'show must be "loadings", "eigenvectors" or "correlations", not {show!r}.')
    L, given, titles = _read(model, show)
    if feature_names is not None and np.shape(feature_names) != (len(L),):
        raise ValueError(f"feature_names must list one name for each of the {len(L)} columns.")
    given = given if feature_names is None else tuple(feature_names)
    names = column_names(given, len(L))
    default = 3 if isinstance(model, PCA) and len(titles) > 6 else min(len(titles), MOST_COMPONENTS)
    chosen = _chosen(range(default) if components is None else components, len(titles))
    series = {j: titles[j] for j in chosen}
    scale = read_scale(names) if positions is None else _given_scale(positions, given, len(L))
    if kind == "curves" or (kind == "auto" and (positions is not None or suits_curves(model, scale))):
        ax = _curves(ax, L, series, names, scale)
        ax.set_ylabel(QUANTITIES[show], **style.text_style())
    else:
        ax = _bars(ax, L, series, names, whole(max_bars, "max_bars", 1, MOST_BARS))
        ax.set_xlabel(QUANTITIES[show], **style.text_style())
    return ax


def _read(model: Any, show: str) -> tuple[Array, checks.Names, list[str]]:
    """The p x k numbers to draw, the names of the p columns, and the titles of the k components."""
    if isinstance(model, PCA):
        titles = [component_name(model, j) for j in range(model.n_components)]
        return getattr(model, show), model.feature_names, titles
    table = checks.read(model, "The loadings")
    L = table.floats()
    if L.ndim != 2:
        raise ValueError(f"Pass a fitted PCA, or loadings of shape (p, k), not of shape {L.shape}.")
    titles = [short_name(title) for title in table.columns or ()]
    return L, checks.row_names(model), titles or [f"Component {j + 1}" for j in range(L.shape[1])]


def _chosen(components: Any, k: int) -> list[int]:
    listed = list(components) if np.ndim(components) else [components]
    if not 1 <= len(listed) <= MOST_COMPONENTS:
        raise ValueError(f"components must list from 1 to {MOST_COMPONENTS} components, not {len(listed)}.")
    return [whole(j, "Each of components", 0, k - 1) for j in listed]


def _given_scale(positions: Any, names: checks.Names, p: int) -> Scale:
    if np.shape(positions) != (p,):
        raise ValueError(f"positions needs one number for each of the {p} columns.")
    is_named = names and set(checks.labels(positions) or ()) & set(names)
    values = checks.rows(positions, p, names if is_named else None, "positions")
    return Scale(values.astype(float), title_of(positions) or "Position", True)


def _curves(ax: Axes | None, L: Array, series: dict[int, str], names: list[str], scale: Scale | None) -> Axes:
    ax, few = style.styled_axes(ax, (6.8, 3.8)), len(L) <= MOST_MARKED
    x = scale.positions if scale else np.arange(1.0, len(L) + 1)
    pieces = stretches(x)
    order, breaks = np.concatenate(pieces), np.cumsum([*map(len, pieces)])[:-1]
    entries = []
    for i, (j, title) in enumerate(series.items()):
        look: Any = {"linestyle": DASHES[i % len(DASHES)], "marker": "o" if few else "", "markersize": 3.5}
        across, up = (np.insert(each[order], breaks, np.nan) for each in (x, L[:, j]))
        (line,) = ax.plot(across, up, color=style.colour(palette.component(j)), **look)
        entries.append((line, title))
    ax.axhline(0, color=style.colour("axis"), linewidth=0.8, zorder=1)
    if scale is None and few:
        ax.set_xticks(x, names, rotation=45, ha="right", rotation_mode="anchor", **style.text_style())
    else:
        ax.set_xlabel(scale.title if scale else "Column", **style.text_style())
    ax.xaxis.set_inverted(bool((np.diff(x) < 0).all()))  # as wavenumbers are drawn
    style.side_legend(ax, [("", entries)])
    return ax


def _bars(ax: Axes | None, L: Array, series: dict[int, str], names: list[str], most: int) -> Axes:
    """A lane of bars for each component. The lanes stand side by side on one Axes, and share a scale."""
    drawn = L[:, list(series)]
    shown = np.sort(leaders(drawn, most))
    width, height = max(4.5, 1.8 + 1.25 * len(series)), 1.3 + 0.2 * max(len(shown), 6)
    ax = style.styled_axes(ax, (width, height))

    longest = float(np.abs(drawn).max()) or 1.0
    zeros = 2.5 * longest * np.arange(len(series), dtype=float)
    for zero, (j, title) in zip(zeros, series.items(), strict=True):
        _draw_lane(ax, L[shown, j], zero, title, palette.component(j))
    _mark_scales(ax, zeros, longest)
    _name_bars(ax, [names[i] for i in shown])
    ax.grid(color=style.colour("grid"))
    if len(shown) < len(L):
        style.note(ax, f"{len(shown)} of {len(L):,} columns: the leaders of each component.", pad=20)
    return ax


def _draw_lane(ax: Axes, lengths: Array, zero: float, title: str, role: str) -> None:
    ax.barh(np.arange(len(lengths)), lengths, left=zero, height=0.72, color=style.colour(role))
    ax.axvline(zero, color=style.colour("muted"), linewidth=0.8)
    look = style.text_style(role, fontsize=9.5, ha="center", va="bottom")
    ax.annotate(title, (zero, 1), (0, 3), ax.get_xaxis_transform(), "offset points", **look)


def _mark_scales(ax: Axes, zeros: Array, longest: float) -> None:
    """Each lane has a tick at its zero, and one at a round number on either side."""
    round_numbers = np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, longest))
    tick = round_numbers[round_numbers <= 0.8 * longest].max()
    places = (zeros[:, None] + [-tick, 0, tick]).ravel()
    ax.set_xticks(places, [f"−{tick:g}", "0", f"{tick:g}"] * len(zeros), fontsize=8.5)
    ax.set_xlim(-1.25 * longest, zeros[-1] + 1.25 * longest)


def _name_bars(ax: Axes, names: list[str]) -> None:
    ax.set_yticks(np.arange(len(names)), names, **style.text_style(fontsize=9))
    ax.set_ylim(len(names) - 0.4, -0.6)  # the first is at the top
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
