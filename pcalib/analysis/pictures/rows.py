"""The plots with a point for each row: the scores, the biplot, and T² against Q."""

from string import ascii_uppercase

import numpy as np

from pcalib.analysis.colouring import MISSING
from pcalib.analysis.pictures.picture import LONGEST_IN_KEY, Picture
from pcalib.analysis.results import Analysis
from pcalib.drawing import Plot
from pcalib.printing import palette
from pcalib.printing.text import short_names
from pcalib.showing.naming import leaders
from pcalib.showing.regions import view_for

MAX_POINTS = 3000
MAX_ARROWS, MAX_NAMED_ARROWS, LONGEST_NAME = 15, 5, 17
LONGEST_AMONG_MANY = 2  # a name such as B or x1 is as small as the letter that would stand for it
SAME_TIP = 0.06  # of the longest arrow: about the width of its head
NAMED_ROWS, FEW_NAMES, MOST_ROWS_TO_NAME = 3, 15, 200


def _unit_variance(points: np.ndarray) -> np.ndarray:
    spread = points.std(axis=0, ddof=1)
    return points / np.where(spread > 0, spread, 1)


def _to_draw(remoteness: np.ndarray) -> np.ndarray:
    """Every row, or the outermost and a sample of the rest; the outermost come first."""
    order = np.argsort(-remoteness, kind="stable")
    if len(order) <= MAX_POINTS:
        return order
    outer = MAX_POINTS // 100
    sample = np.random.default_rng(0).choice(order[outer:], MAX_POINTS - outer, replace=False)
    return np.concatenate([order[:outer], sample])


def _on_the_plane(analysis: Analysis) -> np.ndarray:
    return _to_draw((_unit_variance(analysis.on_plane(analysis.components.scores)) ** 2).sum(axis=1))


def _excess(analysis: Analysis) -> np.ndarray:
    assert analysis.limits
    return np.maximum(analysis.distances**2 / analysis.limits.t_squared, analysis.errors / analysis.limits.q)


def named_on_the_plane(analysis: Analysis) -> list[int]:
    wanted = analysis.settings.names
    if wanted == "none" or len(analysis.fit.rows) > MOST_ROWS_TO_NAME:
        return []
    return _on_the_plane(analysis)[: None if wanted == "all" else NAMED_ROWS].tolist()


def arrow_count(analysis: Analysis) -> int:
    """The leaders along a long curve are neighbours, whose arrows would lie on one another."""
    fit = analysis.fit
    return 2 if fit.is_ordered and len(fit.columns) > MAX_ARROWS else min(MAX_ARROWS, len(fit.columns))


def named_as_outliers(analysis: Analysis) -> list[int]:
    excess = _excess(analysis)
    return [i for i in _to_draw(excess)[:NAMED_ROWS].tolist() if excess[i] > 1]


def _scatter(plot: Plot, analysis: Analysis, points: np.ndarray, rows: np.ndarray, opacity: float) -> None:
    size = 3.2 if len(rows) <= 100 else 2.5 if len(rows) <= 1000 else 1.7
    index = analysis.colouring.index[rows]
    for i, look in enumerate([MISSING, *analysis.colouring.looks], -1):
        if (index == i).any():
            plot.points(points[rows[index == i]], look.colour, size=size, opacity=opacity, shape=look.shape)


def _name(plot: Plot, analysis: Analysis, points: np.ndarray, rows: list[int]) -> None:
    are_many = len(rows) > FEW_NAMES
    for i, name in zip(rows, short_names(map(analysis.fit.row_name, rows), 20), strict=True):
        side = points[i] / np.abs(points).max(axis=0).clip(1e-300)
        plot.label(points[i], name, "muted", side=side, size=7 if are_many else 11, optional=are_many)


def _plane(analysis: Analysis, reach: np.ndarray) -> Plot:
    """Equal scales that hold these points."""
    xlabel, ylabel = [*map(analysis.components.title, analysis.plotted), "PC2 (no variance)"][:2]
    centre, half = (reach.max(axis=0) + reach.min(axis=0)) / 2, 0.54 * np.ptp(reach, axis=0).max()
    x, y = ((middle - half, middle + half) for middle in centre)
    return Plot(x, y, xlabel=xlabel, ylabel=ylabel, equal=True, height=276)


def plane_pictures(analysis: Analysis) -> list[Picture]:
    rows = _on_the_plane(analysis)
    return [_scores(analysis, rows), _biplot(analysis, rows)]


def _scores(analysis: Analysis, rows: np.ndarray) -> Picture:
    points = analysis.on_plane(analysis.components.scores)
    ellipses = [(i, look, region) for i, (look, region) in enumerate(analysis.ellipses.items()) if region]
    corners = [region.corners.clip(*view_for(points)) for *_, region in ellipses]
    plot = _plane(analysis, np.vstack([points, *corners]))
    _scatter(plot, analysis, points, rows, 0.4 if analysis.settings.ellipses == "mean" else 0.8)
    for i, look, region in ellipses:
        dashed = i >= len(palette.GROUPS)  # the colours have come round again
        plot.ellipse(
            region.covariance, look.colour, centre=region.centre, radius=region.radius, dashed=dashed
        )
    _name(plot, analysis, points, named_on_the_plane(analysis))
    names = " and ".join(analysis.components.names[j] for j in analysis.plotted)
    description = f"A point for each row, placed by its scores on {names}."
    return Picture("scores", "Scores", description, plot, rows, points[rows], analysis.colouring)


def _biplot(analysis: Analysis, rows: np.ndarray) -> Picture:
    """Scores of unit variance, under the loadings, all stretched by one factor to fill the plot."""
    components = analysis.components
    points, loadings = (
        analysis.on_plane(components.scores / components.spreads),
        analysis.on_plane(components.loadings),
    )
    chosen = np.sort(leaders(loadings[:, : len(analysis.plotted)], arrow_count(analysis)))
    tips = loadings[chosen] / np.hypot(*loadings[chosen].T).max() * 0.8 * np.abs(points).max()
    names, letters = [analysis.fit.columns[j] for j in chosen], dict[str, str]()
    longest = LONGEST_NAME if len(names) <= MAX_NAMED_ARROWS else LONGEST_AMONG_MANY
    labels = short_names(names)
    if max(map(len, names)) > longest:  # names would hide the arrows
        labels, letters = _lettered(names, tips)
    plot = _plane(analysis, np.vstack([points, 1.35 * tips]))
    _scatter(plot, analysis, points, rows, 0.4)
    for label, tip in zip(labels, tips, strict=True):
        plot.arrow(tip, label=label, width=1.4)
    description = "The rows, with an arrow for each column."
    return Picture("biplot", "Biplot", description, plot, rows, points[rows], analysis.colouring, letters)


def _lettered(names: list[str], tips: np.ndarray) -> tuple[list[str], dict[str, str]]:
    """Each arrow's label, and their key. Arrows whose heads overlap share the letter of the first."""
    labels, key = list[str](), dict[str, str]()
    near = SAME_TIP * np.hypot(*tips.T).max()
    for name, tip in zip(names, tips, strict=True):
        earlier = (label for label, other in zip(labels, tips, strict=False) if np.hypot(*tip - other) < near)
        shared = next(filter(None, earlier), "")
        if shared and len(both := f"{key[shared]}; {name}") <= LONGEST_IN_KEY:
            key[shared] = both
            labels.append("")
        else:
            labels.append(ascii_uppercase[len(key)])
            key[labels[-1]] = name
    return labels, key


def outlier_pictures(analysis: Analysis) -> list[Picture]:
    if not (limits := analysis.limits):
        return []
    points, rows = np.column_stack([analysis.distances**2, analysis.errors]), _to_draw(_excess(analysis))
    right, top = 1.08 * np.maximum(points.max(axis=0), (limits.t_squared, limits.q))
    plot = Plot(
        (0, right),
        (0, top),
        xlabel="T²: squared distance along the components",
        ylabel="Q: squared distance off them",
        height=240,
        legend={f"limit for {1 - analysis.settings.alpha:.0%} of new rows": "ink dashed"},
    )
    _scatter(plot, analysis, points, rows, 0.8)
    plot.segments(
        [(limits.t_squared, 0), (0, limits.q)],
        [(limits.t_squared, top), (right, limits.q)],
        "ink",
        dashed=True,
    )
    _name(plot, analysis, points, named_as_outliers(analysis))
    description = "A point for each row, placed by its T² and its Q, with a line for each limit."
    return [
        Picture(
            "outliers", "Two ways to be unusual", description, plot, rows, points[rows], analysis.colouring
        )
    ]
