"""Figures for chapter 15: filling gaps, kernel PCA, and the rotation that independence reveals."""

from functools import cache

import numpy as np

from pcalib import pca
from pcalib.figures.beyond_methods import fit_ppca, gaussian_kernel, kernel_pca
from pcalib.figures.common import direction, noise, plane
from pcalib.figures.from_a_to_c import EXAMPLE
from pcalib.gaps import guess_gaps
from pcalib.live import Angle, Bearings, Choice, Drawing, Plot, Slider, figure, number, percent
from pcalib.live.controls import Steady

ROWS, FEATURES = 50, 8


@cache
def whole_table() -> np.ndarray:
    """Two factors, a level and a tilt, plus noise of standard deviation 0.3."""
    A = np.column_stack([np.ones(FEATURES), np.linspace(-1.2, 1.2, FEATURES)])
    return noise(ROWS, 2, seed=3) @ A.T + 0.3 * noise(ROWS, FEATURES, seed=4)


def hidden_cells(percentage: int) -> np.ndarray:
    """Which cells are hidden. A higher percentage hides the same cells and more."""
    lots = noise(ROWS, FEATURES, seed=5).ravel().argsort().argsort()
    return lots.reshape(ROWS, FEATURES) < lots.size * percentage / 100


@cache
def guesses(percentage: int, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The filled table, and the standard deviation that the model gives each cell's error."""
    X = np.where(hidden_cells(percentage), np.nan, whole_table())
    filled, variances = guess_gaps(X, fit_ppca(X, k))
    return filled, np.sqrt(variances)


@figure(
    "One row of a table with some cells hidden, and the guess and error bar that probabilistic PCA gives for "
    "each. Beside it, all guesses against the hidden truth. With two factors they lie close to the diagonal.",
    k=Slider("Factors k", 0, 6, step=1, value=1),
    hidden=Slider("Cells hidden", 10, 50, step=10, value=30, unit="%"),
    row=Slider("Row shown", 1, ROWS, step=1, value=1),
    presets={"Column means": {"k": 0}, "Two factors": {"k": 2}, "Half hidden": {"hidden": 50}},
)
def fill_the_gaps(k: int, hidden: int, row: int) -> Drawing:
    truth, gaps, (filled, doubt) = whole_table(), hidden_cells(hidden), guesses(hidden, k)
    features, here = np.arange(1, FEATURES + 1), gaps[row - 1]
    true_row, guessed_row = (np.column_stack([features, table[row - 1]]) for table in (truth, filled))
    reach = np.outer(2 * doubt[row - 1], (0, 1))

    profile = Plot(
        (0.5, FEATURES + 0.5),
        (-5, 5),
        title=f"Row {row} of {ROWS}",
        xlabel="feature",
        ylabel="value",
        xticks=features.tolist(),
        height=284,
        legend={"seen": "data dot", "hidden truth": "ink ring", "guess": "first square"},
    )
    profile.segments((guessed_row - reach)[here], (guessed_row + reach)[here], "first", width=2)
    profile.points(true_row[~here], size=4, opacity=1)
    profile.points(guessed_row[here], "first", shape="square", size=3.5, opacity=1)
    profile.points(true_row[here], "ink", shape="ring", size=5, opacity=1)

    legend = {"this row": "first square", "other rows": "data dot"}
    scatter = plane(5, title="Every hidden cell", xlabel="hidden truth", ylabel="guess", legend=legend)
    pairs = np.stack([truth, filled], axis=2)
    scatter.guide((1, 1), dashed=True)
    scatter.points(pairs[gaps], size=2, opacity=0.6)
    scatter.points(pairs[row - 1, here], "first", shape="square", size=3.5, opacity=1)

    errors = (filled - truth)[gaps]
    return Drawing(
        profile,
        scatter,
        note=f"The guesses’ root mean square error is {number(np.sqrt((errors**2).mean()))}, "
        f"and {percent((abs(errors) < 2 * doubt[gaps]).mean(), 0)} of the truths lie within their bars."
        + ("" if here.any() else " This row has no gaps."),
        reached="The error falls no further" if k == 2 else "",
    )


RING = 36
RINGS = {"inner ring": "first dot", "outer ring": "second cross"}


def two_rings(inner: float = 1) -> np.ndarray:
    """RING points near a circle of radius `inner`, and then as many near one of radius 3."""
    circle = np.array([direction(360 * i / RING) for i in range(RING)])
    return np.vstack([inner * circle, 3 * circle]) + 0.1 * noise(2 * RING, seed=1)


def separating(T: np.ndarray) -> list[int]:
    """The components, counted from 1, on which the two rings do not overlap."""
    inner, outer = np.split(T, 2)
    apart = (inner.min(axis=0) > outer.max(axis=0)) | (inner.max(axis=0) < outer.min(axis=0))
    return (np.flatnonzero(apart) + 1).tolist()


def _rings_note(T: np.ndarray) -> str:
    match separating(T):
        case [1 | 2 as j, *_]:
            return f"Component {j} alone separates the rings: a straight line now fits between them."
        case [j, *_]:
            return f"Neither of these two components separates the rings. Component {j} does."
    return f"None of the first {T.shape[1]} components separates the rings."


@figure(
    "Two rings of points, one inside the other, and two of their kernel PCA scores. With a wide kernel the "
    "scores are still two rings. With a narrower one the rings come apart along a single component.",
    width=Slider(
        "Kernel width h", stops=[0.3, 0.4, 0.6, 0.8, 1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 5, 10], value=3
    ),
    inner=Slider("Inner radius", 0.5, 2.5, step=0.1, value=1),
    steady=Bearings(),
    presets={"Very wide": {"width": 10}, "Very narrow": {"width": 0.3}, "Close rings": {"inner": 2.5}},
)
def unroll_two_rings(width: float, inner: float, steady: Steady) -> Drawing:
    X = two_rings(inner)
    T = steady(kernel_pca(gaussian_kernel(X, width), 5))

    data = plane(4, title="The data, and a circle of radius h", legend=RINGS)
    centre = X[RING + RING // 8]
    edge = centre + width * direction(180)
    data.ellipse(np.eye(2), "muted", centre=centre, radius=width, fill=0.08, dashed=True)
    data.segments(centre, edge, "ink")
    data.points(centre, "ink", opacity=1)
    data.label(centre + min(width / 2, 2) * direction(180), "h", side=(0, -1), bold=True)
    data.handle("inner", (inner, 0), "first")
    scores = plane(
        4,
        title="Kernel PCA",
        xlabel="first score (standardised)",
        ylabel="second score (standardised)",
        legend=RINGS,
    )
    for plot, points in ((data, X), (scores, T[:, :2] / T[:, :2].std(axis=0, ddof=1))):
        plot.points(points[:RING], "first")
        plot.points(points[RING:], "second", shape="cross")
    reached = "The first component separates the rings" if 1 in separating(T) else ""
    return Drawing(data, scores, note=_rings_note(T), reached=reached)


ANGLES = range(181)


@cache
def mixture(sources: str = "Uniform") -> np.ndarray:
    """A thousand draws of two independent sources of variance 1, mixed by chapter 5's matrix."""
    rng = np.random.default_rng(0)
    drawn = (
        (rng.random((1000, 2)) - 0.5) * 12**0.5 if sources == "Uniform" else rng.standard_normal((1000, 2))
    )
    return drawn @ EXAMPLE.T


@cache
def whitened(sources: str) -> tuple[np.ndarray, np.ndarray]:
    """The mixture's whitened scores, and their mean fourth power along each of the ANGLES."""
    W = pca(mixture(sources)).whiten(mixture(sources))
    squares = (W @ np.transpose([direction(angle) for angle in ANGLES])) ** 2
    return W, (squares * squares).mean(axis=0)


@figure(
    "The whitened scores of two mixed uniform sources fill a tilted square, with a line to be rotated. "
    "The variance along the line is constant, but the mean fourth power dips when it is parallel to a side.",
    angle=Angle("Direction", 0, 180, value=0),
    sources=Choice("Sources", ["Uniform", "Gaussian"]),
    presets={"Second component": {"angle": 90}, "Gaussian sources": {"sources": "Gaussian"}},
)
def find_the_sources(angle: int, sources: str) -> Drawing:
    (W, fourth), u = whitened(sources), direction(angle)

    cloud = plane(3.5, "w", title="Whitened scores")
    cloud.points(W, size=1.5, opacity=0.5)
    cloud.guide(u, "ink", width=2)
    cloud.handle("angle", 3 * u)

    graph = Plot(
        (0, 180),
        (0, 3.6),
        title="Along the line",
        xlabel="direction (degrees)",
        ylabel="mean power",
        xticks=range(0, 181, 45),
        height=266,
        legend={"fourth power": "first line", "variance": "second dashed"},
    )
    graph.guide((1, 0), "second", through=(0, 1), width=2, dashed=True)
    graph.curve(ANGLES, fourth, "first")
    graph.points([(angle, fourth[angle]), (angle, 1)], "ink", size=4, opacity=1)

    found = sources == "Uniform" and fourth[angle] < 1.81
    if sources == "Gaussian":
        verdict = "It is near 3 in every direction, and its ripples are accidents of the sample."
    elif found:
        verdict = "The line is about parallel to a side of the square: you have found a source."
    else:
        verdict = "This direction still mixes the two sources."
    return Drawing(
        cloud,
        graph,
        note=f"The variance is 1 and the mean fourth power {number(fourth[angle])}. {verdict}",
        reached="A source" if found else "",
    )
