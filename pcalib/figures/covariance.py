"""Figures for chapter 3: covariance as signed area, the variance along a direction, and what r misses."""

from functools import cache

import numpy as np

from pcalib import center, correlation, covariance, standardize, variance
from pcalib.figures.common import (
    direction,
    first_met,
    noise,
    plane,
    reads_as,
    species_name,
    symmetric_root,
    white_cloud,
)
from pcalib.live import Angle, Card, Choice, Drawing, Plot, Points, Slider, figure, number
from pcalib.printing.palette import group

FIVE_POINTS = [(2, 1), (3, 5), (5, 5), (6, 3), (9, 6)]


def _rectangles_note(C: np.ndarray, r: float) -> str:
    if np.isnan(r):
        return "A feature is constant. Every rectangle is flat, the covariance is 0, and r is not defined."
    if abs(r) > 1 - 1e-12:
        return f"The points lie exactly on a {'rising' if r > 0 else 'falling'} line, so r = {number(r, 0)}."
    if abs(C[0, 1]) < 1e-9:
        return "The two kinds of area cancel exactly: x and y are uncorrelated."
    if r > 0:
        return "The positive rectangles win: on balance, y is high where x is high."
    return "The negative rectangles win: on balance, y is low where x is high."


@figure(
    "Five points can be dragged. Each spans a rectangle with the mean, positive to the upper right and "
    "lower left and negative in the other two corners. A table nets their areas to give the covariance and "
    "the correlation.",
    X=Points("Point", FIVE_POINTS, x=(0, 10), y=(0, 8), step=0.5, upright=True),
    presets={
        "Steep line": {"X": [(3, 0), (4, 2), (5, 4), (6, 6), (7, 8)]},
        "Gentle line": {"X": [(1, 3), (3, 3.5), (5, 4), (7, 4.5), (9, 5)]},
        "One far away": {"X": [(0, 3), (1, 2), (2, 1), (3, 0), (10, 8)]},
        "Arch": {"X": [(1, 2), (3, 5), (5, 6), (7, 5), (9, 2)]},
    },
)
def signed_rectangles(X: np.ndarray) -> Drawing:
    mean, C = X.mean(axis=0), covariance(X)
    areas = center(X).prod(axis=1)
    r = correlation(X)[0, 1] if C.diagonal().all() else np.nan

    plot = Plot(
        (-0.6, 10.6),
        (-0.6, 8.6),
        xlabel="x",
        ylabel="y",
        equal=True,
        legend={"positive area": "first line", "negative area": "second dashed", "means": "muted line"},
    )
    for across in ((1, 0), (0, 1)):
        plot.guide(across, through=mean, width=1)
    for row, (point, negative) in enumerate(zip(X, areas < -1e-9, strict=True)):
        corners = [mean, (point[0], mean[1]), point, (mean[0], point[1])]
        plot.polygon(corners, "second" if negative else "first", fill=0.16, width=1.5, dashed=bool(negative))
        plot.handle("X", point, row=row)
    plot.points(X, "ink", size=3.5, opacity=1)

    card = Card()
    rows = {
        "Positive rectangles": areas.clip(min=0).sum(),
        "Negative rectangles": areas.clip(max=0).sum(),
        "Net area": areas.sum(),
        "Covariance: net area / 4": C[0, 1],
        "Variance of x": C[0, 0],
        "Variance of y": C[1, 1],
        "Correlation r": r,
    }
    card.table(
        [[name, number(value)] for name, value in rows.items()],
        colours=[["first"], ["second"], *[["ink"]] * 5],
    )
    moved = np.not_equal(X, FIVE_POINTS).any(axis=1).sum()
    reached = "One point has made the covariance negative" if moved == 1 and C[0, 1] < -1e-9 else ""
    return Drawing(plot, card, note=_rectangles_note(C, r), reached=reached)


def variance_graph(C: np.ndarray, limits: tuple[float, float], title: str) -> Plot:
    """The variance uᵀCu against the angle of u."""
    graph = Plot(
        (0, 180),
        limits,
        title=title,
        xlabel="angle of u (degrees)",
        ylabel="variance along u",
        xticks=range(0, 181, 45),
        height=284,
    )
    angles = np.arange(0, 181, 2)
    directions = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    graph.curve(angles, (directions @ C * directions).sum(axis=1), "ink", width=1.5)
    return graph


def _direction_note(C: np.ndarray, angle: float) -> str:
    u = direction(angle)
    if angle % 90 == 0:
        feature = "x₂" if angle == 90 else "x₁"
        return f"Along this axis the variance is {number(u @ C @ u)}, that of {feature} alone."
    cross = 2 * u[0] * u[1] * C[0, 1]
    note = (
        f"u = ({number(u[0])}, {number(u[1])}). The two variances give {number(u**2 @ C.diagonal())} and the "
        f"covariance gives {number(cross)}, for a variance of {number(u @ C @ u)}."
    )
    return note + (" The shadows have closed up: u is across the line of points." if u @ C @ u < 5e-3 else "")


@figure(
    "A cloud of points casts shadows on a line that can be turned. A graph of the shadows' variance against "
    "the angle is a smooth wave, with one peak and one trough 90° apart, and never goes below "
    "zero.",
    angle=Angle("Angle of u", 0, 180, value=60),
    s12=Slider("Covariance", -2, 2, step=0.1, value=1.3),
    presets={
        "First axis": {"angle": 0},
        "Second axis": {"angle": 90},
        "Uncorrelated": {"s12": 0},
        "On a line": {"s12": 2},
    },
)
def turn_a_direction(angle: float, s12: float) -> Drawing:
    C, u = np.array([[4, s12], [s12, 1]]), direction(angle)
    X = white_cloud(60) @ symmetric_root(C)
    positions = X @ u
    shadows, measured = np.outer(positions, u), variance(positions)

    cloud = plane(6, title="Points, and their shadows along u")
    cloud.guide(u, "first")
    cloud.segments(X, shadows, "axis", opacity=0.7)
    cloud.points(X, size=2.2)
    cloud.points(shadows, "first", size=2.2)
    cloud.handle("angle", 5.3 * u, "first")
    cloud.points(5.3 * u, "first", size=3.5, opacity=1)

    graph = variance_graph(C, (-0.3, 5.6), "The variance of the shadows")
    graph.segments((angle, 0), (angle, measured), "first", width=2)
    graph.points((angle, measured), "first", size=4.5, opacity=1)
    graph.label((angle, measured), number(measured), "first", bold=True)
    least, greatest = np.linalg.eigvalsh(C)
    goals = {
        "The greatest variance": reads_as(measured, greatest),
        "The least variance": reads_as(measured, least),
    }
    return Drawing(cloud, graph, note=_direction_note(C, angle), reached=first_met(goals))


SHAPES = {
    "Arch": "The narrower the strip, the more closely x would fix y.",
    "Ring": "Knowing x tells you roughly the size of y, though not its sign.",
    "Bow tie": "Knowing x tells you how widely y varies.",
    "Grid": "Every strip holds the same mix of y, so here x and y are also independent.",
}
STRIP = 0.15
LEVELS = np.linspace(-2.75, 2.75, 12)


@cache
def uncorrelated_shape(name: str) -> np.ndarray:
    """420 standardised points. Each has a mirror image across the y axis, which makes the covariance 0."""
    i = np.arange(210)
    t, e = (i + 0.5) / len(i), noise(len(i), 1)[:, 0]
    radius = 1 + 0.04 * e
    x, y = {
        "Arch": (t, 0.03 * e - t**2),
        "Ring": (radius * np.sin(np.pi * t), radius * np.cos(np.pi * t)),
        "Bow tie": (t, t * np.sin(2.4 * i)),
        "Grid": (i // 21 + 0.5, i % 21),
    }[name]
    return standardize(np.column_stack([np.r_[x, -x], np.r_[y, y]]))


@figure(
    "A cloud with correlation zero, shaped like an arch, a ring, a bow tie or a grid. An upright strip can "
    "be dragged across it. A histogram of y in the strip changes as the strip moves, for every shape but "
    "the grid.",
    at=Slider("Strip at x", -1.5, 1.5, step=0.1, value=-1.2),
    shape=Choice("Shape", list(SHAPES)),
    presets={"Middle": {"at": 0}, "Independent": {"shape": "Grid"}},
)
def zero_correlation(at: float, shape: str) -> Drawing:
    X = uncorrelated_shape(shape)
    inside = abs(X[:, 0] - at) < STRIP
    r = number(correlation(X)[0, 1])

    cloud = plane(2.75, title=f"Correlation r = {r}", xlabel="x", ylabel="y")
    cloud.rectangles((at - STRIP, -3), (at + STRIP, 3), "first", fill=0.1)
    cloud.points(X[~inside], size=2, opacity=0.55)
    cloud.points(X[inside], "first", size=2.4, opacity=0.9)
    cloud.handle("at", (at, -2.45), "first")

    bars = Plot(
        (0, 100),
        (-2.75, 2.75),
        title="y in the strip (bars) and overall (outline)",
        xlabel="share of the points (%)",
        ylabel="y",
        height=284,
    )
    here, overall = (100 * np.histogram(y, LEVELS)[0] / len(y) for y in (X[inside, 1], X[:, 1]))
    feet = np.column_stack([np.zeros_like(here), LEVELS[:-1]])
    bars.rectangles(feet, np.column_stack([here, LEVELS[1:]]), "first", fill=0.4, width=0)
    bars.curve(overall.repeat(2), LEVELS.repeat(2)[1:-1], "ink", width=1.5)

    y = X[inside, 1]
    return Drawing(
        cloud,
        bars,
        note=f"In the strip y has mean {number(y.mean())} and ranges from {number(y.min(), 1)} to "
        f"{number(y.max(), 1)}. {SHAPES[shape]}",
    )


def bills_by_species(bills: np.ndarray, species: np.ndarray) -> Drawing:
    """Bill depth against bill length for all the penguins together, and then for each species."""
    limits = (30, 62), (12.5, 22.5)
    xlabel, ylabel = "bill length (mm)", "bill depth (mm)"
    groups = {name: bills[species == name] for name in sorted(set(species.tolist()))}
    styles = [(group(j), shape) for j, shape in enumerate(("dot", "cross", "triangle"))]

    legend = {f"all birds, r = {number(correlation(bills)[0, 1])}": "data"}
    together = Plot(*limits, xlabel=xlabel, ylabel=ylabel, legend=legend)
    together.points(bills, size=2.2, opacity=0.6)

    legend = {species_name(name): " ".join(style) for name, style in zip(groups, styles, strict=True)}
    apart = Plot(*limits, xlabel=xlabel, ylabel=ylabel, legend=legend)
    for plot in (together, apart):
        for across in ((1, 0), (0, 1)):
            plot.guide(across, through=bills.mean(axis=0), width=1)
    places = [(34.5, 21.8), (56.5, 21.8), (56.5, 13.4)]
    for birds, (colour, shape), place in zip(groups.values(), styles, places, strict=True):
        apart.points(birds, colour, size=2.2, shape=shape)
        apart.text(place, f"r = {number(correlation(birds)[0, 1])}", colour, bold=True)
    return Drawing(together, apart)
