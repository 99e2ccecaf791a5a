"""Figures for chapter 8: the six steps, the best plane, and Pearson's line against regression."""

from functools import cache

import numpy as np

from pcalib import center, covariance, datasets, eigendecompose, pca, standardize, variance
from pcalib.figures.common import direction, first_met, is_tied, plane, species_name
from pcalib.live import Card, Choice, Drawing, Plot, Points, Slider, figure, number, percent, subscript
from pcalib.printing.palette import component, group

LOANS = [(25, 5), (35, 9), (45, 7), (45, 9), (50, 10)]
NAMES = "ABCDE"
DEFAULTED = np.array([False, True, False, False, False])
STEPS = ["Set Y aside", "Standardise X to Z", "Form ZᵀZ", "Decompose as PDP⁻¹", "Sort to P*", "Z* = ZP*"]
SORTED_COLOURS = ["pc1", "pc2"]


def _draw_applicants(plot: Plot, points: np.ndarray) -> None:
    plot.points(points, size=3.5, opacity=1)
    # C lies just below D, so each name goes on the side away from the middle.
    is_low = center(points)[:, 1] < -1e-9
    for name, point, low in zip(NAMES, points, is_low, strict=True):
        plot.label(point, name, side=(-1, -1 if low else 1))


def _stage(step: int, X: np.ndarray, Z: np.ndarray, P: np.ndarray) -> Plot:
    """The applicants as this step leaves them. P is sorted."""
    title = f"{step}. {STEPS[step - 1]}"
    if step == 1:
        plot = Plot(
            (0, 65),
            (-25, 40),
            equal=True,
            height=280,
            title=title,
            xlabel="income",
            ylabel="loan, on the same scale",
        )
        _draw_applicants(plot, X)
        return plot
    names = {"xlabel": "first column of Z*", "ylabel": "second column of Z*"} if step == 6 else {}
    plot = plane(2.7, "z", title=title, height=280, **names)
    points, axes = (Z @ P, np.eye(2)) if step == 6 else (Z, P)
    if step >= 3:
        plot.ellipse(covariance(points), fill=0.05)
    if step >= 4:
        for j, axis in enumerate(axes.T):
            colour, name = ("ink", f"column {2 - j}") if step == 4 else (component(j), f"v{subscript(j + 1)}")
            plot.guide(axis, colour, width=0.75, dashed=True)
            plot.arrow(axis, colour)
            plot.label(2.1 * axis, name, colour, side=(1, -1) if j == 0 else (1, 1), bold=True)
    _draw_applicants(plot, points)
    return plot


def _working(step: int, X: np.ndarray, Z: np.ndarray, sums: np.ndarray, P: np.ndarray) -> tuple[Card, Card]:
    """The table in hand after this step, and the small matrices that go with it."""
    table, small = Card(), Card()
    tables = {1: {"X =": X, "Y =": DEFAULTED}, 6: {"Z =": Z, "Z* =": Z @ P}}.get(step, {"Z =": Z})
    table.matrices(tables, colours={"Z* =": SORTED_COLOURS}, places=0 if step == 1 else 2)
    moments = {"means =": X.mean(axis=0), "s =": np.sqrt(variance(X))}
    working = {
        3: {"ZᵀZ =": Z.T @ Z, "R =": covariance(Z)},
        4: {"P =": P[:, ::-1], "D =": np.diag(sums[::-1])},
        5: {"P* =": P, "D* =": np.diag(sums)},
        6: {"cov(Z*) =": covariance(Z @ P)},
    }
    small.matrices(
        working.get(step, moments), colours=dict.fromkeys(("P* =", "D* =", "cov(Z*) ="), SORTED_COLOURS)
    )
    return table, small


def _step_note(step: int, Z: np.ndarray, sums: np.ndarray) -> str:
    if step > 1 and not Z.any(axis=0).all():
        return "A constant column has no spread to divide by. It is left as zeros, and adds no variance."
    if step > 3 and is_tied(sums):
        return "The eigenvalues tie. Any perpendicular axes would do, so we keep the old ones."
    return [
        "No later step sees the outcome. Compare the spreads of the two columns in their raw units.",
        "Each column now has mean 0 and variance 1.",
        f"ZᵀZ is n − 1 = 4 times the correlation matrix. The correlation is {number(Z[:, 0] @ Z[:, 1] / 4)}.",
        "The eigenvectors are the axes of the ellipse. The smaller eigenvalue has arrived first.",
        f"Each column has moved with its eigenvalue. The first holds {percent(sums[0] / 8)} of the variance.",
        f"The scores are uncorrelated, with variances {number(sums[0] / 4)} and {number(sums[1] / 4)}.",
    ][step - 1]


@figure(
    "Five loan applicants, who can be dragged, and what each of the six steps makes of them: the points are "
    "standardised, gain an ellipse and its axes, and are finally seen from those axes. The matrices of the "
    "step stand below.",
    loans=Points("Applicant", LOANS, x=(20, 60), y=(2, 14), step=1),
    step=Slider("Step", 1, 6, step=1, value=1),
    presets={
        "The axes": {"step": 5},
        "The scores": {"step": 6},
        "A falling cloud": {"loans": [(25, 11), (35, 7), (45, 9), (45, 7), (50, 6)]},
    },
)
def six_steps(loans: np.ndarray, step: int) -> Drawing:
    Z = standardize(loans)
    sums, P = eigendecompose(Z.T @ Z)
    if is_tied(sums):
        P = np.eye(2)

    data = Plot(
        (17, 63),
        (1, 15),
        xlabel="income (thousands)",
        ylabel="loan (thousands)",
        legend={"repaid": "data", "defaulted": "alert cross"},
        height=280,
    )
    _draw_applicants(data, loans)
    data.points(loans[DEFAULTED], "alert", shape="cross", size=6, opacity=1)
    for row, loan in enumerate(loans):
        data.handle("loans", loan, "alert" if DEFAULTED[row] else "data", row=row)
    return Drawing(
        data, _stage(step, loans, Z, P), *_working(step, loans, Z, sums, P), note=_step_note(step, Z, sums)
    )


MEASURES = {"flipper_length_mm": "flipper", "bill_depth_mm": "bill depth", "body_mass_g": "mass"}
TIPS = np.arange(-90, 91, 3)
ELEVATION = 18
EDGE_ON = np.sin(np.radians(2))


@cache
def _three_measures() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Standardised penguins in three dimensions, with their eigenvalues and eigenvectors."""
    Z = standardize(np.column_stack([datasets.penguins()[name] for name in MEASURES]))
    return Z, *eigendecompose(covariance(Z))


def _tipped_axes(first: float, second: float) -> np.ndarray:
    """Two directions in the plane and one across it, as columns, after tipping v₁ and v₂ towards v₃."""
    (c1, s1), (c2, s2) = direction(first), direction(second)
    return (
        _three_measures()[2] @ [[1, 0, 0], [0, c2, -s2], [0, s2, c2]] @ [[c1, 0, -s1], [0, 1, 0], [s1, 0, c1]]
    )


def _share_lost(first: np.ndarray | float, second: np.ndarray | float) -> np.ndarray:
    """The variance across the tipped plane: an average of the eigenvalues, over their sum."""
    lambdas = _three_measures()[1]
    a, b = np.sin(np.radians(first)) ** 2, np.sin(np.radians(second)) ** 2
    return (a * lambdas[0] + (1 - a) * (b * lambdas[1] + (1 - b) * lambdas[2])) / lambdas.sum()


def _camera(view: float) -> np.ndarray:
    """The 3 x 2 matrix that takes space to the screen, with the third axis upright."""
    (cos, sin), (level, raised) = direction(view), direction(ELEVATION)
    return np.array([[cos, -sin * raised], [sin, cos * raised], [0, level]])


@figure(
    "Penguins as a cloud in three dimensions, with a plane through their mean and a line from each penguin "
    "to the plane. The plane can be tipped in two ways, and a graph shows that either raises the share of "
    "the variance that is lost.",
    first=Slider("Tip v₁ towards v₃", -90, 90, step=1, value=-20, unit="°"),
    second=Slider("Tip v₂ towards v₃", -90, 90, step=1, value=15, unit="°"),
    view=Slider("Walk round", -180, 180, step=2, value=-40, unit="°"),
    presets={
        "Best plane": {"first": 0, "second": 0},
        "Best, edge on": {"first": 0, "second": 0, "view": 174},
        "Lose v₂": {"first": 0, "second": 90},
        "Lose v₁": {"first": 90, "second": 0},
    },
)
def best_plane(first: float, second: float, view: float) -> Drawing:
    Z, _, P = _three_measures()
    axes, camera = _tipped_axes(first, second), _camera(view)
    heights = Z @ axes[:, 2]
    feet = Z - np.outer(heights, axes[:, 2])

    space = Plot(
        (-3.6, 3.6),
        (-3.6, 3.6),
        equal=True,
        xticks=[],
        yticks=[],
        title="342 penguins, three standardised features",
    )
    for name, end in zip(MEASURES.values(), 3 * camera, strict=True):
        space.segments(-end, end, "axis")
        space.label(end, name, "muted", side=end)
    behind = heights * (axes[:, 2] @ np.cross(*camera.T)) < 0
    space.points(Z[behind] @ camera, size=1.8, opacity=0.6)
    space.polygon([(3.1, 2), (-3.1, 2), (-3.1, -2), (3.1, -2)] @ axes[:, :2].T @ camera, "third", fill=0.14)
    space.segments(Z @ camera, feet @ camera, "alert", width=0.75, opacity=0.4)
    space.points(Z[~behind] @ camera, size=1.8, opacity=0.9)
    for j, tip in enumerate(2.6 * P.T @ camera):
        space.arrow(tip, component(j), label=f"v{subscript(j + 1)}")

    graph = Plot(
        (-98, 98),
        (-17, 97),
        xlabel="tip (degrees)",
        ylabel="variance lost (%)",
        xticks=range(-90, 91, 45),
        yticks=range(0, 81, 20),
        legend={"tipping v₁": "pc1 line", "tipping v₂": "pc2 dashed"},
        height=284,
    )
    lost, least = variance(heights) / 3, _share_lost(0, 0).item()
    graph.curve(TIPS, 100 * _share_lost(TIPS, second), "pc1")
    graph.curve(TIPS, 100 * _share_lost(first, TIPS), "pc2", dashed=True)
    # The two dots meet whenever the tips are equal, so each handle runs on a rail of its own.
    for j, (name, tip, rail) in enumerate((("first", first, 88), ("second", second, -9))):
        graph.segments((-90, rail), (90, rail), component(j), width=3, opacity=0.25)
        graph.segments((tip, rail), (tip, 100 * lost), component(j), opacity=0.6)
        graph.handle(name, (tip, rail), component(j))
        graph.label((tip, rail), f"v{subscript(j + 1)}", component(j), side=(1, 0), bold=True)
    graph.points([(first, 100 * lost), (second, 100 * lost)], "ink", size=3.5, opacity=1)

    verdict = (
        f"The best plane loses {percent(least)}."
        if first or second
        else "It holds v₁ and v₂, and no plane loses less."
    )
    best, edge_on = not (first or second), abs(axes[:, 2] @ np.cross(*camera.T)) < EDGE_ON
    reached = first_met({"The best plane, seen edge on": best and edge_on, "The best plane": best})
    note = f"This plane loses {percent(lost)} of the variance. {verdict}"
    return Drawing(space, graph, note=note, reached=reached)


# For each line: its colour, and the direction in which it measures errors.
LINES = {"PCA": ("pc1", "perpendicular"), "y on x": ("first", "vertical"), "x on y": ("second", "horizontal")}


def _misses(centred: np.ndarray, slope: float) -> dict[str, np.ndarray]:
    """The step from each point to a line through the origin, taken in each of three directions."""
    above = (centred[:, 1] - slope * centred[:, 0])[:, None]
    return {
        "perpendicular": above * (slope, -1) / (1 + slope**2),
        "vertical": above * (0, -1),
        "horizontal": above * (1 / slope, 0),
    }


@cache
def _pearson() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The mean of Pearson's points, their scores and their eigenvectors."""
    points = datasets.pearson().values
    model = pca(points)
    return model.mean, model.transform(points), model.eigenvectors


@figure(
    "Pearson's ten points with three lines: the first principal axis and the two regression lines. As the "
    "points are spread away from the axis, the regression lines swing apart on either side of it. A table "
    "shows that each line is the best by its own measure of error.",
    scatter=Slider("Scatter", 1, 8, step=0.25, value=1, unit="×"),
    shown=Choice("Errors of", list(LINES)),
    presets={
        "Loose: PCA": {"scatter": 6, "shown": "PCA"},
        "Loose: y on x": {"scatter": 6, "shown": "y on x"},
        "Loose: x on y": {"scatter": 6, "shown": "x on y"},
    },
)
def three_lines(scatter: float, shown: str) -> Drawing:
    mean, T, P = _pearson()
    points = mean + T * (1, scatter) @ P.T
    C = covariance(points)
    axis = eigendecompose(C)[1][:, 0]
    slopes = dict(zip(LINES, (axis[1] / axis[0], C[0, 1] / C[0, 0], C[1, 1] / C[0, 1]), strict=True))
    misses = {name: _misses(center(points), slope) for name, slope in slopes.items()}

    legend = {
        name: f"{colour} {'line' if name == shown else 'dashed'}" for name, (colour, _) in LINES.items()
    }
    plot = Plot((-2, 10), (-2, 10), equal=True, xlabel="x", ylabel="y", legend=legend)
    for name, (colour, _) in LINES.items():
        plot.guide(
            (1, slopes[name]), colour, through=mean, width=2.5 if name == shown else 1.5, dashed=name != shown
        )
    way = LINES[shown][1]
    plot.segments(points, points + misses[shown][way], "alert", width=1.5)
    plot.points(points, "ink", size=3, opacity=1)

    card = Card("Slopes, and sums of squared errors")
    rows = [["slope", *(number(slope, 3) for slope in slopes.values())]]
    tints = [["ink", *(colour for colour, _ in LINES.values())]]
    for best, (colour, kind) in LINES.items():
        rows.append([kind, *(number((misses[name][kind] ** 2).sum(), 3) for name in LINES)])
        tints.append(["ink", *(colour if name == best else "muted" for name in LINES)])
    card.table(rows, header=["Line", *LINES], colours=tints, column=68)
    r = number(C[0, 1] / np.sqrt(C[0, 0] * C[1, 1]))
    return Drawing(
        plot,
        card,
        note=f"The correlation is {r}. The {shown} line has the least sum of squared {way} errors.",
    )


def scores_by_species(T: np.ndarray, species: np.ndarray) -> Drawing:
    """The second and third scores against the first, marked with labels that the analysis never saw."""
    shapes = zip(np.unique(species), ("dot", "cross", "triangle"), strict=True)
    styles = {name: (group(j), shape) for j, (name, shape) in enumerate(shapes)}
    legend = {species_name(name): " ".join(style) for name, style in styles.items()}
    plots = []
    for j, ylabel in ((1, "second score"), (2, "third score")):
        plot = Plot((-3.2, 4.2), (-2.6, 3), equal=True, xlabel="first score", ylabel=ylabel, legend=legend)
        for name, (colour, shape) in styles.items():
            plot.points(T[species == name][:, [0, j]], colour, shape=shape, size=2.2)
        plots.append(plot)
    return Drawing(*plots)
