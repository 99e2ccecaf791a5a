"""Figures for chapter 10: what a unit does to a PCA, and how to read a correlation circle and a biplot."""

from functools import cache

import numpy as np

from pcalib import PCA, correlation, covariance, datasets, eigendecompose, pca, standardize
from pcalib.drawing.text import compact
from pcalib.figures.common import plane
from pcalib.live import Card, Choice, Drawing, Plot, Scene, Slider, Toggle, figure, number, percent

ARRESTS = ["Murder", "Assault", "UrbanPop", "Rape"]
POWER = Slider("Factor (log₁₀)", -3, 3, step=0.1, value=0)


@cache
def _arrests_matrix(standardised: bool) -> np.ndarray:
    return (correlation if standardised else covariance)(datasets.usarrests())


def rescaled(column: str, power: float, standardised: bool) -> np.ndarray:
    """The matrix that PCA decomposes once a column of the arrests has been multiplied by 10 ** power."""
    factors = np.where(np.equal(ARRESTS, column), 10.0**power, 1)
    C = _arrests_matrix(False) * np.outer(factors, factors)
    deviations = np.sqrt(C.diagonal())
    return C / np.outer(deviations, deviations) if standardised else C


@cache
def first_shares(column: str, standardised: bool) -> np.ndarray:
    """The first component's share of the variance at each stop of the slider."""
    eigenvalues = np.linalg.eigvalsh([rescaled(column, power, standardised) for power in POWER.stops])
    return eigenvalues[:, -1] / eigenvalues.sum(axis=1)


@figure(
    "One column of the US arrests is multiplied by a power of ten. Bars show the four weights of the first "
    "component, and a curve shows its share of the variance. Both follow the unit unless the data are "
    "standardised.",
    column=Choice("Column", ARRESTS, value="Assault"),
    power=POWER,
    standardised=Toggle("Standardise afterwards"),
    presets={
        "Assaults per 1,000": {"column": "Assault", "power": -2},
        "Murders per 10 million": {"column": "Murder", "power": 2},
        "Standardised": {"standardised": True},
    },
)
def change_a_unit(column: str, power: float, standardised: bool) -> Drawing:
    C = rescaled(column, power, standardised)
    eigenvalues, P = eigendecompose(C)
    weights, share = P[:, 0], eigenvalues[0] / eigenvalues.sum()

    graph = Plot(
        (-3.2, 3.2),
        (0, 108),
        title="How much PC1 seems to explain",
        xlabel=f"{column} is multiplied by",
        ylabel="share of the variance (%)",
        xticks={exponent: compact(10.0**exponent) for exponent in range(-3, 4)},
        yticks=range(0, 101, 25),
    )
    graph.curve(POWER.stops, 100 * first_shares(column, standardised), "pc1")
    graph.points((power, 100 * share), "pc1", size=3.5, opacity=1)
    graph.handle("power", (power, 100 * share), "pc1")
    graph.label((power, 100 * share), percent(share), "pc1", side=(1, -2), bold=True)

    bars = Plot(
        (0.4, 4.6),
        (0, 1.12),
        title="What PC1 is made of",
        xlabel="feature",
        ylabel="weight in v₁",
        xticks=dict(enumerate(ARRESTS, 1)),
        yticks=[0, 0.5, 1],
    )
    bars.bars(range(1, 5), weights, "pc1")
    for place, weight in enumerate(weights, 1):
        bars.text((place, weight + 0.055), number(weight))

    widest = int(C.diagonal().argmax())
    if standardised:
        note = f"Standardising divides the factor out again. PC1 holds {percent(share)} in any units."
    else:
        note = (
            f"{ARRESTS[widest]} has the largest variance, {percent(C[widest, widest] / np.trace(C))} of the "
            f"total, and a weight of {number(weights[widest])}. PC1 holds {percent(share)}."
        )
    whole = power > 0 and weights[ARRESTS.index(column)] > 0.995
    return Drawing(graph, bars, note=note, reached=f"{column} is the whole of PC1" if whole else "")


# In the order of the data set's columns.
EVENTS = ["hurdles", "high jump", "shot", "200 m", "long jump", "javelin", "800 m"]


@cache
def event_loadings(without_last: bool) -> np.ndarray:
    """The loadings of the standardised heptathlon, with the signs that they have for all the athletes."""
    X = datasets.heptathlon().values
    L = pca(X[:-1] if without_last else X, standardize=True).loadings
    return L * np.sign((L * event_loadings(False)).sum(axis=0)) if without_last else L


def _circle_note(names: tuple[str, str], cosine: float, true: float, shown: np.ndarray) -> str:
    if names[0] == names[1]:
        return f"Both choices are the {names[0]}. This plane shows {percent(shown[0], 0)} of its variance."
    verdict = "a fair guide" if abs(cosine - true) < 0.15 else "misleading"
    return (
        f"The angle is {verdict}: it suggests {number(cosine)}, and the correlation is {number(true)}. "
        f"This plane shows {percent(shown[0], 0)} of the {names[0]} "
        f"and {percent(shown[1], 0)} of the {names[1]}."
    )


@figure(
    "The seven events of the heptathlon as arrows inside a circle of radius one. A table compares the "
    "cosine of the angle between two chosen arrows with the true correlation. They agree when both arrows "
    "are long.",
    first=Choice("One event", EVENTS, value="high jump"),
    second=Choice("Another", EVENTS, value="800 m"),
    upright=Slider("Upright axis, PC", 2, 4, step=1, value=2),
    without_last=Toggle("Leave out the last athlete"),
    presets={
        "Two long arrows": Scene(first="hurdles", second="long jump"),
        "A short arrow": Scene(first="javelin", second="shot", upright=4),
    },
)
def circle_of_events(first: str, second: str, upright: int, without_last: bool) -> Drawing:
    L = event_loadings(without_last)
    arrows, pair = L[:, [0, upright - 1]], [EVENTS.index(first), EVENTS.index(second)]
    shown, product = (arrows[pair] ** 2).sum(axis=1), arrows[pair[0]] @ arrows[pair[1]]
    cosine, true = product / np.sqrt(shown.prod()), L[pair[0]] @ L[pair[1]]

    plot = Plot(
        (-1.75, 1.85),
        (-1.3, 1.3),
        equal=True,
        xlabel="correlation with PC1",
        ylabel=f"correlation with PC{upright}",
        xticks=[-1, 0, 1],
        yticks=[-1, 0, 1],
    )
    plot.ellipse(np.eye(2), "axis")
    colours = dict.fromkeys(EVENTS, "data") | {second: "second", first: "first"}
    for (name, colour), tip in zip(colours.items(), arrows, strict=True):
        plot.arrow(tip, colour, width=1.25 if colour == "data" else 3)
        plot.label(tip, name, "muted" if colour == "data" else colour, side=tip, bold=colour != "data")

    card = Card()
    card.table(
        [[name, percent(part, 0)] for name, part in zip((first, second), shown, strict=True)],
        header=["Arrow", "squared length"],
        colours=[["first"] * 2, ["second"] * 2],
    )
    card.table(
        [
            ["cosine of the angle", number(cosine)],
            ["dot product", number(product)],
            ["true correlation", number(true)],
        ],
        header=["The pair", ""],
    )
    upwards = {first, second} == {"high jump", "800 m"} and (arrows[pair, 1] > 0.3).all()
    note = _circle_note((first, second), cosine, true, shown)
    return Drawing(plot, card, note=note, reached="Both arrows point clearly upwards" if upwards else "")


STATES = ["California", "Mississippi", "Vermont", "Alaska"]
ARROW_ZOOM = 2.5
NEAREST: dict[float, str] = {0: "The distance is nearest the truth", 1: "The cosine is nearest the truth"}


@cache
def _arrests() -> tuple[np.ndarray, PCA]:
    data = datasets.usarrests()
    return standardize(data), pca(data, 2, standardize=True)


def biplot_coordinates(gamma: float) -> tuple[np.ndarray, np.ndarray]:
    """The points G and the arrows H of the standardised arrests."""
    Z, model = _arrests()
    stretch = model.eigenvalues ** (gamma / 2)
    return Z @ model.eigenvectors / stretch, model.eigenvectors * stretch


def _scaling_note(gamma: float) -> str:
    if gamma == 0:
        return "Distance scaling: the points are scores and the arrows are rows of P. Trust the distances."
    if gamma == 1:
        return (
            "Correlation scaling: the points are whitened and the arrows are loadings. "
            "Trust the angles between long arrows."
        )
    return "In between, neither distances nor angles have a plain meaning. The dot products have not moved."


@figure(
    "A biplot of the US arrests, with a point for each state and an arrow for each feature. A slider moves "
    "the scale from the points to the arrows. Distances and angles change, and dot products stay as they "
    "are.",
    gamma=Slider("Scaling γ", 0, 1, step=0.05, value=0.5),
    state=Choice("State", STATES),
    feature=Choice("Feature", ARRESTS),
    presets={
        "Distance scaling": {"gamma": 0},
        "Correlation scaling": {"gamma": 1},
        "A poor fit": Scene(gamma=1, state="Alaska", feature="Rape"),
    },
)
def biplot_scaling(gamma: float, state: str, feature: str) -> Drawing:
    (G, H), (Z, _) = biplot_coordinates(gamma), _arrests()
    rows = {name: datasets.usarrests().rows.index(name) for name in STATES}
    point, arrow = G[rows[state]], H[ARRESTS.index(feature)]

    plot = plane(3.4, title=f"Arrows are drawn {ARROW_ZOOM} times as long", xlabel="PC1", ylabel="PC2")
    plot.guide(arrow, "first", width=0.75, dashed=True)
    plot.points(G, opacity=0.5)
    for name, tip in zip(ARRESTS, ARROW_ZOOM * H, strict=True):
        plot.arrow(tip, "first" if name == feature else "muted", label=name, width=2)
    plot.segments(point, arrow * (point @ arrow) / (arrow @ arrow), "second", width=2)
    plot.points(G[list(rows.values())], "ink", size=3, opacity=1)
    plot.points(point, "second", size=4.5, opacity=1, shape="square")
    for name, row in rows.items():
        plot.label(
            G[row],
            name,
            "second" if name == state else "ink",
            side=(G[row, 0] / 2, G[row, 1]),
            bold=name == state,
        )

    seen_apart, apart = [
        np.linalg.norm(table[rows["California"]] - table[rows["Vermont"]]) for table in (G, Z)
    ]
    murder, urban = H[[0, 2]] / np.linalg.norm(H[[0, 2]], axis=1, keepdims=True)
    card = Card()
    sections = {
        "Point · arrow": (f"{state}, {feature}", point @ arrow, Z[rows[state], ARRESTS.index(feature)]),
        "Distance": ("California to Vermont", seen_apart, apart),
        "Cosine, correlation": ("Murder with UrbanPop", murder @ urban, _arrests_matrix(True)[0, 2]),
    }
    for heading, (name, seen, true) in sections.items():
        card.table([[name, number(seen), number(true)]], header=[heading, "picture", "data"], column=60)
    return Drawing(plot, card, note=_scaling_note(gamma), reached=NEAREST.get(gamma, ""))
