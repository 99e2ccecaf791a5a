"""Figures for chapter 11: the right angle that a matrix keeps, power iteration, and digits lost."""

import math
from functools import cache

import numpy as np

from pcalib.drawing.text import compact
from pcalib.figures import svd_rounding as rounding
from pcalib.figures.common import direction, first_met, plane, rotation
from pcalib.live import Angle, Choice, Drawing, Plot, Scene, Slider, figure, number, subscript
from pcalib.printing.text import counted

MATRICES = {
    "Our example": np.array([[3.0, 0.0], [4.0, 5.0]]),
    "A shear": np.array([[3.0, 4.5], [0.0, 3.0]]),
    "A turn and a stretch": np.array([[2.0, -5.0], [3.0, 1.0]]),
    "Rank 1": np.array([[4.0, 2.0], [4.0, 2.0]]),
}


def _is_solved(A: np.ndarray, angle: float) -> bool:
    """Whether no other whole angle is nearer to the pair that A keeps perpendicular."""
    (a, b), (_, d) = A.T @ A
    return abs(math.remainder(angle - math.degrees(math.atan2(2 * b, a - d)) / 2, 90)) <= 0.5


def _pair_note(images: np.ndarray) -> str:
    lengths = np.linalg.norm(images, axis=0)
    if lengths.min() < 0.03 * lengths.max():
        return (
            f"One arrow has all but vanished. The singular values are {number(lengths.max(), 1)} and 0, "
            "because this matrix flattens the plane onto a line."
        )
    cosine = round(images[:, 0] @ images[:, 1] / lengths.prod(), 12)
    angle = math.degrees(math.acos(cosine))
    sizes = f"{number(lengths[0])} and {number(lengths[1])}"
    if abs(angle - 90) < 5:
        return f"The images meet at {number(angle, 0)}°, on or near the ellipse’s axes, with lengths {sizes}."
    return f"The images meet at {number(angle, 0)}°, and their lengths are {sizes}. Keep going."


@figure(
    "Two perpendicular unit arrows can be rotated together. Beside them are their images under a matrix, on "
    "the ellipse that it makes of the unit circle. The images are perpendicular when they lie along its "
    "axes.",
    angle=Angle("Rotate the pair", 0, 359, value=0),
    matrix=Choice("Matrix A", list(MATRICES)),
    presets={"Solve our example": Scene(angle=45)},
)
def keep_a_right_angle(angle: float, matrix: str) -> Drawing:
    A, pair = MATRICES[matrix], rotation(angle)
    images = A @ pair

    before = plane(1.5, "x", title="Before: a perpendicular pair", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    after = plane(7.5, "y", title="After: y = Ax")
    before.ellipse(np.eye(2), "muted")
    after.ellipse(A @ A.T, "muted")
    for plot, (one, other), prefix in ((before, pair.T, ""), (after, images.T, "A")):
        plot.polygon([(0, 0), 0.3 * one, 0.3 * (one + other), 0.3 * other], "muted", fill=0.2)
        plot.arrow(one, "first", label=f"{prefix}q₁")
        plot.arrow(other, "second", label=f"{prefix}q₂")
    before.handle("angle", pair[:, 0], "first")
    reached = "As near to the axes as you can get" if _is_solved(A, angle) else ""
    return Drawing(before, after, note=_pair_note(images), reached=reached)


STEPS = 20
AXIS = 30  # the angle of the first eigenvector, in degrees


def angles_from_the_axis(start: float, ratio: float) -> np.ndarray:
    """The signed angle from v₁, in degrees, at the start and after each step of power iteration.

    It works along the eigenvectors, where C is diagonal, so that a start on v₂ stays there on every machine.
    """
    u, angles = direction(start - AXIS).round(15) + 0.0, []
    for _ in range(STEPS + 1):
        angles.append(math.degrees(math.atan2(u[1], u[0])))
        u = u * (1, ratio)
        u = u / np.hypot(*u)
    return np.array(angles)


def _iteration_note(errors: np.ndarray, ratio: float, steps: int) -> str:
    if ratio == 1:
        return "The eigenvalues tie. Every direction is an eigenvector, so the arrow never moves."
    if errors[0] == 0:
        return "The start is already on the first axis, and there it stays."
    if errors[0] == 90:
        return "The start is exactly on the second axis. It has no part along v₁ to grow, so it is stuck."
    away = "less than 0.001" if errors[steps] < 0.001 else compact(float(f"{errors[steps]:.3g}"))
    return (
        f"After {counted(steps, 'step')} the arrow is {away}° from the first axis. "
        f"Each step multiplies the tangent of that angle by {compact(ratio)}."
    )


@figure(
    "A unit arrow is multiplied again and again by a covariance matrix, and swings towards the long axis of "
    "its ellipse. A graph on a logarithmic scale shows the remaining angle, which falls faster for a "
    "thinner ellipse.",
    start=Angle("Start", 0, 359, value=110),
    ratio=Slider("Ratio λ₂/λ₁", 0.05, 1, step=0.05, value=0.5),
    steps=Slider("Steps", 0, STEPS, step=1, value=3),
    presets={
        "A wide gap": {"ratio": 0.1},
        "A near tie": {"ratio": 0.95},
        "An unlucky start": {"start": AXIS + 90},
    },
)
def power_steps(start: float, ratio: float, steps: int) -> Drawing:
    angles = angles_from_the_axis(start, ratio)
    errors = np.minimum(abs(angles), 180 - abs(angles))
    tips, P = np.array([direction(AXIS + angle) for angle in angles[: steps + 1]]), rotation(AXIS)

    plot = plane(1.4, "x", title="Multiply by C, rescale, repeat", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    plot.ellipse(np.eye(2), "axis", width=1)
    plot.ellipse(0.64 * P * (1, ratio) @ P.T, "muted", fill=0.08)
    for j, colour in enumerate(("pc1", "pc2") if ratio < 1 else ()):
        plot.guide(P[:, j], colour, dashed=True)
        plot.label(-1.2 * P[:, j], f"axis {j + 1}", colour, side=P[:, 1 - j] * (-1, 1)[j], bold=True)
    plot.segments((0, 0), tips, "muted")
    plot.points(tips, "ink", opacity=1)
    plot.arrow(tips[0], "first", label="q₀")
    if steps:
        plot.arrow(tips[-1], "ink", label=f"q{subscript(steps)}")
    plot.handle("start", tips[0], "first")

    graph = Plot(
        (-0.5, STEPS + 0.5),
        (1e-3, 200),
        title="What is left to go",
        xlabel="step m",
        ylabel="angle from axis 1 (degrees)",
        ylog=True,
        height=284,
    )
    graph.curve(range(STEPS + 1), errors, "axis", width=1.5)
    graph.points(np.column_stack([range(STEPS + 1), errors])[: steps + 1], "ink", size=3, opacity=1)
    goals = {
        "From this start it never arrives": errors[0] == 90,
        "The first step to come within 1°": steps and errors[steps] <= 1 < errors[steps - 1],
    }
    return Drawing(plot, graph, note=_iteration_note(errors, ratio, steps), reached=first_met(goals))


POWERS = range(11)
ROUTES = {
    "one pass": (rounding.one_pass, "first", "ring", 6),
    "centre first": (rounding.centre_first, "second", "square", 4),
    "then rotate": (rounding.centre_and_rotate, "third", "triangle", 3),
}


@cache
def digits_kept(cause: str) -> dict[str, list[int]]:
    """Each route's correct digits of λ₂, for each power of ten of the "offset" or the "thinness"."""
    clouds = [rounding.cloud(**{cause: 10**power}) for power in POWERS]
    truths = [rounding.exact(X) for X in clouds]
    return {
        name: [rounding.correct_digits(route(X), truth) for X, truth in zip(clouds, truths, strict=True)]
        for name, (route, *_) in ROUTES.items()
    }


def _digits_panel(cause: str, power: int, title: str, xlabel: str) -> Plot:
    plot = Plot(
        (-0.5, 10.5),
        (-3, 17),
        title=title,
        xlabel=xlabel,
        ylabel="correct digits of λ₂",
        xticks={exponent: compact(10.0**exponent) for exponent in POWERS[::5]},
        yticks=range(0, 17, 4),
        legend={name: f"{colour} {shape}" for name, (_, colour, shape, _) in ROUTES.items()},
    )
    plot.guide((0, 1), through=(power, 0), dashed=True)
    for name, (_, colour, shape, size) in ROUTES.items():
        digits = digits_kept(cause)[name]
        plot.curve(POWERS, digits, colour, width=1.25)
        # The squares are pale, so that the marks of two routes that agree can both be seen.
        plot.points(
            list(enumerate(digits)), colour, shape=shape, size=size, opacity=0.55 if shape == "square" else 1
        )
    plot.handle(cause, (power, -1.7))
    return plot


@figure(
    "Two graphs count the correct digits of the smaller eigenvalue by three routes. An offset ruins only "
    "the one-pass formula. A thin cloud ruins both routes that square the data as they stand, and costs the "
    "route that rotates them first half as many digits.",
    offset=Slider("Offset (log₁₀)", 0, 10, step=1, value=4),
    thinness=Slider("Thinness (log₁₀)", 0, 10, step=1, value=4),
    presets={"Far away": {"offset": 10}, "Very thin": {"thinness": 10}},
)
def digits_lost(offset: int, thinness: int) -> Drawing:
    def kept(cause: str, power: int) -> str:
        return ", ".join(f"{name} {digits[power]}" for name, digits in digits_kept(cause).items())

    return Drawing(
        _digits_panel("offset", offset, "A plump cloud, moved far away", "offset added to every value"),
        _digits_panel("thinness", thinness, "A cloud at the origin, made thin", "length over width, roughly"),
        note=f"Correct digits with an offset of {compact(10.0**offset)}: {kept('offset', offset)}. "
        f"With a thinness of {compact(10.0**thinness)}: {kept('thinness', thinness)}.",
    )


def cell_lines(T: np.ndarray, cancers: np.ndarray) -> Drawing:
    """The cell lines on the first three components, with three kinds of cancer marked."""
    marked = {
        "MELANOMA": ("melanoma", "first", "square"),
        "LEUKEMIA": ("leukaemia", "second", "triangle"),
        "COLON": ("colon", "third", "ring"),
    }
    legend = {name: f"{colour} {shape}" for name, colour, shape in marked.values()} | {"other": "data"}
    plots = []
    for j in (1, 2):
        plot = plane(62, xlabel="score on PC1", ylabel=f"score on PC{j + 1}", legend=legend)
        plot.points(T[~np.isin(cancers, list(marked))][:, [0, j]], opacity=0.6)
        for cancer, (_, colour, shape) in marked.items():
            plot.points(T[cancers == cancer][:, [0, j]], colour, shape=shape, size=3.5, opacity=0.9)
        plots.append(plot)
    return Drawing(*plots)
