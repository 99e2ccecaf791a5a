"""Figures for chapter 7: distance measured in a cloud's own standard deviations."""

import math

import numpy as np

from pcalib import covariance, eigendecompose, mahalanobis
from pcalib.figures.common import plane, rotation, white_cloud
from pcalib.figures.from_a_to_c import EXAMPLE
from pcalib.live import Card, Drawing, Plot, Point, Points, Slider, Toggle, Values, figure, number, subscript

C = EXAMPLE @ EXAMPLE.T
MEAN = np.array([1.0, 2.0])
TILT = float(np.degrees(np.arctan(2)) / 2)  # of the long axis of C


def _draw_cloud(plot: Plot, points: np.ndarray, radii: tuple[int, ...]) -> None:
    plot.points(points, size=1.8, opacity=0.45)
    for radius in radii:
        plot.ellipse(covariance(points), "muted", centre=points.mean(axis=0), radius=radius, width=1)


def _part_whitened(Y: np.ndarray, stage: float) -> np.ndarray:
    """The rows once centred (stage 1), rotated (2) and rescaled (3), or on the way there."""
    centring, turning, scaling = np.clip(stage - np.arange(3), 0, 1)
    eigenvalues, _ = eigendecompose(C)
    return (Y - centring * MEAN) @ rotation(turning * TILT) / eigenvalues ** (scaling / 2)


STAGES: dict[float, tuple[str, str]] = {
    0: ("Nothing done yet", "y"),
    1: ("Centred: y − ȳ", ""),
    2: ("Rotated: t = Pᵀ(y − ȳ)", "t"),
    3: ("Rescaled: each score ÷ √λ", "w"),
}


@figure(
    "A tilted cloud with contours of Mahalanobis distance and a point that can be dragged. In a second "
    "panel the cloud is centred, rotated and rescaled until the contours are circles, and a ruler gives the "
    "Mahalanobis distance.",
    point=Point("The point", (3, 1), x=(-7, 7), y=(-7, 7)),
    stage=Slider("Whitening", 0, 3, step=0.05, value=0),
    presets={"1. Centre": {"stage": 1}, "2. Rotate": {"stage": 2}, "3. Rescale": {"stage": 3}},
)
def whiten_step_by_step(point: np.ndarray, stage: float) -> Drawing:
    Y, ends = white_cloud() @ EXAMPLE.T + MEAN, np.array([MEAN, point])
    moved, distance = _part_whitened(ends, stage), mahalanobis(point, MEAN, C)
    ruler = math.dist(*moved)

    title, letter = STAGES.get(stage, (("Centring…", "Rotating…", "Rescaling…", "")[int(stage)], ""))
    names = {} if letter else {"xlabel": "first coordinate", "ylabel": "second coordinate"}
    before, after = (
        plane(8, "y", title="Contours at distances 1, 2 and 3"),
        plane(8, letter, title=title, **names),
    )
    for plot, points, pair in ((before, Y, ends), (after, _part_whitened(Y, stage), moved)):
        _draw_cloud(plot, points, (1, 2, 3))
        plot.line(pair, "first")
        plot.points(pair, "first", size=3.5, opacity=1)
    before.handle("point", point, "first")
    before.label(point, f"Mahalanobis {number(distance)}", "first", side=point - MEAN, bold=True)
    after.label(moved[1], f"ruler {number(ruler)}", "first", side=moved[1] - moved[0], bold=True)

    if stage == 3:
        note = f"The cloud is white, and the ruler reads {number(ruler)}: the Mahalanobis distance."
    elif stage > 2:
        note = f"The long axis is shrinking and the short one growing. The ruler now reads {number(ruler)}."
    else:
        note = f"So far the cloud has kept its shape, with the ruler at {number(ruler)}."
    if abs(moved).max() > 8:
        note += " The point has left the picture."
    reached = "Over 4 by the ruler, yet under 2" if ruler > 4 and distance < 2 else ""
    return Drawing(before, after, note=note, reached=reached)


COLUMN_COLOURS = ["first", "second"]


def _map(B: np.ndarray | list[list[float]]) -> Values:
    return {"columns": np.transpose(B)}


def _distance_after(B: np.ndarray, ends: np.ndarray, cloud: np.ndarray) -> tuple[float, str]:
    """The distance between two mapped points, from the mapped cloud alone, and what became of it."""
    if abs(np.linalg.det(B)) > 1e-9:
        rigid = np.allclose(B.T @ B, np.eye(2))
        fate = (
            "B is orthogonal, so both distances are kept."
            if rigid
            else "B is invertible. It distorts the plane, but keeps the Mahalanobis distance."
        )
        return mahalanobis(ends[0], ends[1], covariance(cloud)), fate
    if not B.any():
        return np.nan, "B is zero. Every point has landed on the origin, and there is nothing to measure."
    eigenvalues, _ = eigendecompose(covariance(cloud))
    along = number(math.dist(*ends) / np.sqrt(eigenvalues[0]))
    return np.nan, (
        "B is not invertible, and nor is the new covariance. Along the line that is left, the points are "
        f"{along} standard deviations apart."
    )


@figure(
    "A cloud and two marked points, before and after a matrix B whose columns can be dragged. A table gives "
    "both distances between the points. The Euclidean one changes with B, and the Mahalanobis one stays the "
    "same unless B flattens the cloud.",
    pair=Points("Point", [(2, 1), (2, -1)], x=(-4, 4), y=(-4, 4)),
    columns=Points("Column of B", [(1.2, -0.6), (-0.6, 1.7)], x=(-3, 3), y=(-3, 3)),
    presets={
        "KLT": _map(rotation(-TILT)),
        "New units": _map([[0.5, 0], [0, 2]]),
        "Back to white": _map([[1, -1], [-1, 2]]),
        "Keep t₁ only": _map(rotation(-TILT) * [[1], [0]]),
    },
)
def before_and_after(pair: np.ndarray, columns: np.ndarray) -> Drawing:
    B, Y = columns.T, white_cloud() @ EXAMPLE.T
    mapped = pair @ B.T

    before = plane(4.5, "y", title="Before")
    after = plane(4.5, title="After the map B", xlabel="first entry of By", ylabel="second entry of By")
    for plot, points, ends, names in ((before, Y, pair, "xy"), (after, Y @ B.T, mapped, ("Bx", "By"))):
        _draw_cloud(plot, points, (1, 2))
        plot.line(ends, "ink", dashed=True)
        plot.points(ends, "ink", size=4, opacity=1)
        for end, name in zip(ends, names, strict=True):
            plot.label(end, name, side=(1, 0), bold=True)
    for j, colour in enumerate(COLUMN_COLOURS):
        before.handle("pair", pair[j], row=j)
        after.arrow(B[:, j], colour, label=f"b{subscript(j + 1)}")
        after.handle("columns", B[:, j], colour, row=j)

    distance, note = _distance_after(B, mapped, Y @ B.T)
    table, matrices = Card(), Card()
    table.table(
        [
            ["Euclidean", *(number(math.dist(*ends), 3) for ends in (pair, mapped))],
            ["Mahalanobis", number(mahalanobis(pair[0], pair[1], C), 3), number(distance, 3)],
        ],
        header=["Distance", "before", "after"],
    )
    matrices.matrices({"B =": B, "BCBᵀ =": covariance(Y @ B.T)}, colours={"B =": COLUMN_COLOURS}, places=1)
    return Drawing(before, after, table, matrices, note=note)


POINTS = 100
# With two features, a share exp(-d²/2) of a normal cloud lies beyond the distance d.
CUT_OFF = float(np.sqrt(-2 * np.log(0.025)))


@figure(
    "A cloud of 100 points, some of which form a clump of outliers that can be dragged, with the ellipse "
    "beyond which points are flagged. As the clump grows the ellipse swells towards it, until the outliers "
    "lie inside. A second panel shows every point's distance against the cut-off.",
    place=Point("The outliers", (4, -5), x=(-9, 9), y=(-9, 9), step=0.25),
    m=Slider("Outliers, m", 1, 25, step=1, value=1),
    clean=Toggle("Fit without the outliers"),
    presets={
        "Five": {"m": 5},
        "Fifteen": {"m": 15},
        "Fifteen, left out of the fit": {"m": 15, "clean": True},
    },
)
def masking(place: np.ndarray, m: int, clean: bool) -> Drawing:
    ordinary = (white_cloud(POINTS) @ EXAMPLE.T)[m:]
    Y = np.vstack([np.tile(place, (m, 1)), ordinary])
    fitted = ordinary if clean else Y
    mean, spread = fitted.mean(axis=0), covariance(fitted)
    distances = mahalanobis(Y, mean, spread)

    cloud = plane(10, "y", legend={"ordinary": "data", "outliers": "alert cross", "cut-off": "ink dashed"})
    cloud.ellipse(spread, centre=mean, radius=CUT_OFF, fill=0.05, dashed=True)
    cloud.points(ordinary, size=2)
    cloud.points(place, "alert", shape="cross", size=4, opacity=1)
    cloud.label(place, f"m = {m}", "alert", side=(0, -1), bold=True)
    cloud.handle("place", place, "alert")

    graph = Plot(
        (-2, POINTS + 3),
        (0, 10.5),
        title="Distance from the mean",
        xlabel="row",
        ylabel="Mahalanobis distance",
        height=280,
    )
    marks = np.column_stack([np.arange(1, POINTS + 1), distances.clip(max=10.2)])
    graph.guide((1, 0), "ink", through=(0, CUT_OFF), dashed=True)
    graph.points(marks[m:], size=2)
    graph.points(marks[:m], "alert", shape="triangle" if distances[0] > 10.2 else "cross", size=3, opacity=1)

    who = "The outlier is" if m == 1 else f"The {m} outliers are"
    reached = ""
    if distances[0] > CUT_OFF:
        verdict = "and flagged." + (" That is above the top of the graph." if distances[0] > 10.2 else "")
    elif mahalanobis(place, ordinary.mean(axis=0), covariance(ordinary)) > CUT_OFF:
        verdict = "and masked: a fit to the other points would raise the flag."
        reached = "The outliers have slipped inside"
    else:
        verdict = "and rightly so, for this is an ordinary place to be."
    side = "beyond" if distances[0] > CUT_OFF else "within"
    return Drawing(
        cloud,
        graph,
        note=f"{who} at distance {number(distances[0])}, {side} the cut-off of {number(CUT_OFF)}, {verdict}",
        reached=reached,
    )


def classical_and_robust(classical: np.ndarray, robust: np.ndarray, cut_off: float, planted: int) -> Drawing:
    """Each row's distance under two fits. The first `planted` rows are known to be outliers."""
    plots = []
    for title, distances in (("Fitted to all rows", classical), ("Fitted robustly", robust)):
        plot = Plot(
            (0, len(distances) + 2),
            (0.1, 100),
            title=title,
            xlabel="row",
            ylabel="distance (log scale)",
            ylog=True,
            legend={"planted": "alert cross", "ordinary": "data", "cut-off": "ink dashed"},
        )
        marks = np.column_stack([np.arange(1, len(distances) + 1), distances])
        plot.guide((1, 0), "ink", through=(0, cut_off), dashed=True)
        plot.points(marks[planted:])
        plot.points(marks[:planted], "alert", shape="cross", opacity=1)
        plots.append(plot)
    return Drawing(*plots)
