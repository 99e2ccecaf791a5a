"""Figures for chapter 5: a matrix A moulds white data into a cloud with covariance C = AAᵀ."""

from functools import cache

import numpy as np

from pcalib import covariance, eigendecompose
from pcalib.figures.common import draw_principal_axes, first_met, is_tied, plane, rotation, white_cloud
from pcalib.live import (
    Card,
    Drawing,
    Plot,
    Point,
    Scene,
    Slider,
    Toggle,
    Values,
    figure,
    number,
    percent,
    subscript,
)

EXAMPLE = np.array([[2.0, 1.0], [1.0, 1.0]])
COLUMN_COLOURS = ["first", "second"]


def _column(index: int) -> Point:
    return Point(f"Column {index + 1} of A", EXAMPLE[:, index], x=(-3, 3), y=(-3, 3))


def _columns_of(A: list[list[float]]) -> Values:
    return dict(zip(("a1", "a2"), np.transpose(A), strict=True))


def _draw_columns(plot: Plot, A: np.ndarray, letter: str = "a", *, draggable: bool = True) -> None:
    for j, colour in enumerate(COLUMN_COLOURS):
        tip, other = A[:, j], A[:, 1 - j]
        plot.arrow(tip, colour)
        # A name that lay between the two tips could be read as either's.
        plot.label(tip, f"{letter}{subscript(j + 1)}", colour, side=tip + 2 * (tip - other), bold=True)
        if draggable:
            plot.handle(f"a{j + 1}", A[:, j], colour)


def _eigenvalues(A: np.ndarray) -> np.ndarray:
    """The two eigenvalues, possibly complex, the larger in size first.

    By the quadratic formula: np.linalg.eig splits a double root by 1e-8, at times into a complex pair.
    """
    half_trace = np.trace(A) / 2
    root = np.emath.sqrt(round(half_trace**2 - np.linalg.det(A), 12))
    sign = -1 if np.isrealobj(root) and half_trace < 0 else 1
    return half_trace + sign * np.array([root, -root])


def _shape_note(C: np.ndarray) -> str:
    variances, _ = eigendecompose(C)
    if variances[0] < 1e-9:
        return "A is zero, so every point has landed on the origin."
    if variances[1] < 1e-9:
        return "The columns of A lie on one line, and so does the whole cloud: C is singular."
    if is_tied(variances):
        return "C is a multiple of I: the cloud is still round, with the same variance in every direction."
    if abs(C[0, 1]) < 1e-9:
        return "The rows of A are perpendicular, so y₁ and y₂ are uncorrelated and the ellipse stands square."
    return f"The correlation of y₁ and y₂ is {number(C[0, 1] / np.sqrt(C[0, 0] * C[1, 1]))}."


@figure(
    "A round cloud of points, and the tilted cloud that the matrix A makes of it. The columns of A are "
    "arrows that can be dragged. The covariance of the new points always equals A times A transposed.",
    a1=_column(0),
    a2=_column(1),
    presets={
        "Stretch": _columns_of([[2.5, 0], [0, 0.8]]),
        "Shear": _columns_of([[1, 1.5], [0, 1]]),
        "Rotation": _columns_of([[0.6, -0.8], [0.8, 0.6]]),
        "Flatten": _columns_of([[2, -1], [1, -0.5]]),
    },
)
def mould_a_cloud(a1: np.ndarray, a2: np.ndarray) -> Drawing:
    A, X = np.column_stack([a1, a2]), white_cloud()
    Y = X @ A.T

    before, after = plane(3.5, "x", title="Before: white data x"), plane(3.5, "y", title="After: y = Ax")
    for plot, points in ((before, X), (after, Y)):
        plot.points(points, size=2, opacity=0.55)
        plot.ellipse(covariance(points))
    _draw_columns(before, np.eye(2), "e", draggable=False)
    _draw_columns(after, A)

    predicted, measured = Card("From the matrix"), Card("From the 200 points")
    predicted.matrices({"A =": A, "AAᵀ =": A @ A.T}, colours={"A =": COLUMN_COLOURS})
    measured.matrices({"cov(y) =": covariance(Y)})
    C = A @ A.T
    moved = not np.allclose(A, np.eye(2))
    goals = {
        "The points have moved, and are still white": moved and np.allclose(C, np.eye(2)),
        "Very nearly white": moved and np.allclose(C, np.eye(2), atol=0.05),
        "The cloud is flat": A.any() and abs(np.linalg.det(A)) < 1e-9,
        "The correlation is negative": C[0, 1] < -1e-9,
    }
    return Drawing(before, after, predicted, measured, note=_shape_note(C), reached=first_met(goals))


def _keep_symmetric(values: Values, changed: str) -> Values:
    (a, c), (b, d) = values["a1"], values["a2"]
    if not values["locked"]:
        return {}
    return {"a1": [a, b]} if changed == "a2" else {"a2": [c, d]}


def _squares_note(A: np.ndarray, alphas: np.ndarray, variances: np.ndarray) -> str:
    if np.iscomplexobj(alphas):
        return "A moves every line, so its eigenvalues are complex. Their squares are not variances."
    if A[0, 1] != A[1, 0]:
        shortfall = number((A[0, 1] - A[1, 0]) ** 2)
        return f"A is not symmetric, and the squares do not match: their sum is {shortfall} short of λ₁ + λ₂."
    if variances[0] < 1e-9:
        return "A is zero. Every eigenvalue is 0, and the ellipse is a point."
    if is_tied(variances):
        return "The squares match, and they are equal: the ellipse is a circle, which has no axes of its own."
    if variances[1] < 1e-9:
        return "The squares match. One is 0, so the ellipse has collapsed onto the other eigenvector."
    share = percent(variances[0] / variances.sum())
    return (
        "A is symmetric: each α² equals its λ, and the dashed lines run along the axes. "
        f"The long axis holds {share} of the variance."
    )


@figure(
    "The ellipse of C with its two axes, and dashed lines along the eigenvectors of A, whose columns can be "
    "dragged. A table sets the squared eigenvalues of A beside those of C. They agree when A is symmetric.",
    a1=_column(0),
    a2=_column(1),
    locked=Toggle("Keep A symmetric", value=True),
    constrain=_keep_symmetric,
    presets={
        "A negative α": _columns_of([[-0.5, 1.5], [1.5, -0.5]]),
        "Triangular": Scene(_columns_of([[1, 1], [0, 2]]), locked=False),
        "Quarter turn": Scene(_columns_of([[0, -1], [1, 0]]), locked=False),
    },
)
def squared_eigenvalues(a1: np.ndarray, a2: np.ndarray, locked: bool) -> Drawing:
    A = np.column_stack([a1, a2])
    C = A @ A.T
    alphas, (variances, _) = _eigenvalues(A), eigendecompose(C)

    plot = plane(3.2, "y", legend={"eigenvectors of A": "muted dashed", "ellipse of C": "ink line"})
    if np.isrealobj(alphas):
        for alpha in np.unique(alphas):
            # An eigenvector is perpendicular to the rows of A - αI.
            row = max(A - alpha * np.eye(2), key=lambda row: round(row @ row, 9))
            plot.guide(row[::-1].round(9) * (1, -1), dashed=True)
    plot.ellipse(C, fill=0.05)
    draw_principal_axes(plot, C)
    _draw_columns(plot, A)

    card = Card("A is kept symmetric" if locked else "A is free")
    card.matrices({"A =": A, "C =": C}, colours={"A =": COLUMN_COLOURS})
    rows = {"α, of A": alphas, "α²": alphas**2, "λ, of C": variances}
    card.table(
        [
            [name, *(number(value, 2 if value.imag else 3) for value in values)]
            for name, values in rows.items()
        ],
        header=["Eigenvalues", "first", "second"],
        colours=[["ink"] * 3, ["ink"] * 3, ["ink", "pc1", "pc2"]],
        column=110,
    )
    return Drawing(plot, card, note=_squares_note(A, alphas, variances))


TURNS = range(-180, 181)


@cache
def squared_sizes() -> np.ndarray:
    """|α|² for each angle, a row for each eigenvalue."""
    return np.sort(abs(np.linalg.eigvals([EXAMPLE @ rotation(turn) for turn in TURNS])) ** 2).T


@figure(
    "A white cloud is rotated, then stretched by a fixed symmetric matrix. As the angle changes, the points "
    "and the columns of A slide round an ellipse that never moves, while the eigenvalues of A rise and fall.",
    turn=Slider("Rotation θ", -180, 180, step=1, value=30, unit="°"),
    presets={"No rotation": {"turn": 0}, "Quarter turn": {"turn": 90}, "Half turn": {"turn": 180}},
)
def many_a_one_c(turn: float) -> Drawing:
    A = EXAMPLE @ rotation(turn)
    Y, alphas = white_cloud() @ A.T, _eigenvalues(A)
    variances, _ = eigendecompose(covariance(Y))

    cloud = plane(3.5, "y", title="y = SQx: rotate, then stretch")
    cloud.points(Y, size=2, opacity=0.55)
    cloud.ellipse(covariance(Y))
    _draw_columns(cloud, A, draggable=False)

    graph = Plot(
        (-180, 180),
        (-0.9, 7.8),
        title="Only A’s eigenvalues notice θ",
        xlabel="rotation θ (degrees)",
        ylabel="|α|² and λ",
        xticks=range(-180, 181, 90),
        height=284,
    )
    for j, colour in enumerate(("pc1", "pc2")):
        graph.guide((1, 0), colour, through=(0, variances[j]), width=2)
        graph.label(
            (-90, variances[j]),
            f"λ{subscript(j + 1)} = {number(variances[j], 3)}",
            colour,
            side=(0, 1 - 2 * j),
        )
    for squares in squared_sizes():
        graph.curve(TURNS, squares, "ink", width=1.5)
    graph.label((-90, 1), "|α|²", side=(0, 1))
    graph.points([(turn, abs(alpha) ** 2) for alpha in alphas], "ink", size=4, opacity=1)
    graph.handle("turn", (turn, abs(alphas[0]) ** 2))

    found = " and ".join(number(alpha, 2 if alpha.imag else 3) for alpha in alphas)
    verdict = "A is symmetric, so their squares are C’s." if turn % 180 == 0 else "C has not changed."
    reached = "The curves touch the eigenvalues of C" if turn % 180 == 0 else ""
    return Drawing(cloud, graph, note=f"The eigenvalues of A are {found}. {verdict}", reached=reached)


def real_and_forged(real: np.ndarray, forged: np.ndarray) -> Drawing:
    """Two clouds of standardised penguins side by side, each with its own ellipse."""
    plots = []
    for title, Y in (("Real penguins", real), ("Forged penguins", forged)):
        plot = plane(
            3.5, title=title, xlabel="flipper length (standardised)", ylabel="body mass (standardised)"
        )
        plot.points(Y, size=2, opacity=0.6)
        plot.ellipse(covariance(Y), centre=Y.mean(axis=0), radius=2)
        plots.append(plot)
    return Drawing(*plots)
