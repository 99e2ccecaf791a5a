"""Figures for chapter 19: groups in a score plot, the batches that imitate them, and a map from distances."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from pcalib import covariance, datasets, pca
from pcalib.figures.common import first_met, noise, white_cloud
from pcalib.live import Choice, Drawing, Plot, Scene, Seed, Slider, Toggle, figure, number, percent
from pcalib.monitoring import hotelling_limit

STATUSES = {"cancer": "alert dot", "normal": "third triangle", "biopsy": "second square"}
BATCHES = {"1": "first dot", "2": "ink ring", "3": "third triangle", "4": "second square", "5": "data cross"}


def _score_plot(
    T: np.ndarray, shares: np.ndarray, labels: np.ndarray, styles: Mapping[str, str], title: str, reach: float
) -> Plot:
    plot = Plot(
        (-reach, reach),
        (-0.8 * reach, 0.8 * reach),
        title=title,
        xlabel=f"PC1 ({percent(shares[0])})",
        ylabel=f"PC2 ({percent(shares[1])})",
        equal=True,
        legend=styles,
    )
    for name, style in styles.items():
        colour, shape = style.split()
        plot.points(T[labels == name, :2], colour, shape=shape, size=3.5, opacity=0.85)
    return plot


def by_status(T: np.ndarray, shares: np.ndarray, status: np.ndarray) -> Drawing:
    """The first two scores of the bladder samples."""
    return Drawing(
        _score_plot(T, shares, status, STATUSES, "57 samples of bladder", 1.15 * abs(T[:, :2]).max())
    )


GROUP_SIZES = (5, 8, 12, 20, 30, 50, 100, 200, 400)
_HEADINGS = np.array([[math.cos(angle), math.sin(angle)] for angle in np.linspace(0, 2 * np.pi, 720)])


@cache
def _radius_for_a_row(n: int) -> float:
    return math.sqrt(hotelling_limit(2, n, 0.05))


def _are_apart(groups: Sequence[np.ndarray], radius: float) -> bool:
    """Two ellipses are apart if their shadows are, along some direction."""
    reach = sum(np.sqrt((_HEADINGS @ covariance(T) * _HEADINGS).sum(axis=1)) for T in groups)
    return bool((_HEADINGS @ (groups[0].mean(axis=0) - groups[1].mean(axis=0)) > radius * reach).any())


@figure(
    "Two overlapping groups of points, drawn twice: with ellipses for a new row, and with ellipses for the "
    "mean. As the groups grow, the first kind keeps overlapping, while the second shrinks and comes apart.",
    n=Slider("Rows in each group", stops=GROUP_SIZES, value=12),
    gap=Slider("True gap", 0, 6, step=0.25, value=1.0, unit=" s.d."),
    seed=Seed(value=3),
    presets={"Large study": {"n": 400}, "No difference": {"gap": 0.0}, "Wide gap": {"gap": 6.0}},
)
def two_kinds_of_ellipse(n: int, gap: float, seed: int) -> Drawing:
    draws = noise(GROUP_SIZES[-1], 4, seed)[:n]
    groups = [draws[:, :2] - (gap / 2, 0), draws[:, 2:] + np.array([gap / 2, 0])]
    radii = {"a new row": _radius_for_a_row(n), "the mean": _radius_for_a_row(n) / math.sqrt(n + 1)}
    plots = []
    for name, radius in radii.items():
        title = f"95% ellipses for {name}"
        plot = Plot((-6.2, 6.2), (-4.6, 4.6), title=title, xlabel="score 1", ylabel="score 2", equal=True)
        for T, colour, shape in zip(groups, ("first", "second"), ("dot", "square"), strict=True):
            plot.points(T, colour, shape=shape, size=2.5 if n < 100 else 1.5, opacity=0.7 if n < 100 else 0.3)
        for T, colour in zip(groups, ("first", "second"), strict=True):
            plot.ellipse(covariance(T), colour, centre=T.mean(axis=0), radius=radius, width=2, fill=0.12)
        plots.append(plot)

    rows_apart, means_apart = (_are_apart(groups, radius) for radius in radii.values())
    best = (1 + math.erf(gap / 2 / math.sqrt(2))) / 2
    note = (
        f"The ellipses for rows {'are apart' if rows_apart else 'overlap'}, and those for means "
        f"{'are apart' if means_apart else 'overlap'}. At this gap, the best possible rule puts "
        f"{percent(best)} of new rows in the right group."
    )
    goals = {"Even the rows are apart": rows_apart, "The means are apart, and the rows are not": means_apart}
    return Drawing(*plots, note=note, reached=first_met(goals))


BATCH_SIZE, TRUE_EFFECT = 10, 2.0


def _one_gene(cases: int, shift: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each sample's value, whether it is a tumour, and whether it is in the first batch."""
    place = np.arange(BATCH_SIZE)
    tumour = np.concatenate([place < cases, place < BATCH_SIZE - cases])
    first = np.arange(2 * BATCH_SIZE) < BATCH_SIZE
    wobble = 0.2 * white_cloud(2 * BATCH_SIZE)[:, 0]
    # With no wobble in any subgroup's mean, the points obey the formulae exactly.
    for cell in (first & tumour, first & ~tumour, ~first & tumour, ~first & ~tumour):
        wobble[cell] -= wobble[cell].sum() / max(cell.sum(), 1)
    return 6 + TRUE_EFFECT * tumour + shift * (first - 0.5) + wobble, tumour, first


@figure(
    "One gene in two batches of tumours and controls, beside a graph of the apparent difference between "
    "them. As the tumours are moved into one batch, the raw difference takes in the batch effect, and the "
    "difference after centring each batch falls to zero.",
    cases=Slider("Tumours in batch 1", 0, BATCH_SIZE, step=1, value=7),
    shift=Slider("Batch effect β", -3, 3, step=0.5, value=1.5),
    centred=Toggle("Subtract each batch’s mean"),
    presets={"Balanced": {"cases": 5}, "Wholly confounded": {"cases": BATCH_SIZE}},
)
def confounded_design(cases: int, shift: float, centred: bool) -> Drawing:
    values, tumour, first = _one_gene(cases, shift)
    levelled = values - np.where(first, values[first].mean(), values[~first].mean()) + values.mean()
    raw, after = (y[tumour].mean() - y[~tumour].mean() for y in (values, levelled))
    shown = levelled if centred else values

    strip = Plot(
        (-1, 22),
        (3.8, 10.2),
        title="One gene, centred by batch" if centred else "One gene, as measured",
        ylabel="expression (log scale)",
        xticks={4.5: "batch 1", 16.5: "batch 2"},
        legend={"tumour": "alert dot", "control": "third triangle", "group means": "muted dashed"},
        height=238,
    )
    strip.guide((0, 1), "ink", through=(10.5, 6), width=1)
    points = np.column_stack([np.arange(len(values)) + 2 * ~first, shown])
    for members, colour, shape in ((tumour, "alert", "dot"), (~tumour, "third", "triangle")):
        strip.guide((1, 0), colour, through=(0, shown[members].mean()), dashed=True)
        strip.points(points[members], colour, shape=shape, size=4, opacity=0.9)

    graph = Plot(
        (-0.5, BATCH_SIZE + 0.5),
        (-1.4, 5.4),
        title="Tumours less controls",
        xlabel="tumours in batch 1",
        ylabel="difference of means",
        legend={"as measured": "first line", "centred": "second line", "true": "muted dashed"},
    )
    r = np.linspace(-1, 1, 41)
    graph.guide((1, 0), through=(0, TRUE_EFFECT), dashed=True)
    graph.curve(BATCH_SIZE * (1 + r) / 2, TRUE_EFFECT + r * shift, "first")
    graph.curve(BATCH_SIZE * (1 + r) / 2, (1 - r**2) * TRUE_EFFECT, "second")
    graph.points((cases, raw), "first", size=4, opacity=1)
    graph.points((cases, after), "second", size=4, opacity=1)
    graph.handle("cases", (cases, after if centred else raw))

    note = f"The true difference is 2. As measured it is {number(raw)}, and after centring {number(after)}."
    goals = {
        "Both are right, whatever the batch effect": 2 * cases == BATCH_SIZE,
        "Centring has erased the difference": centred and cases in (0, BATCH_SIZE),
    }
    return Drawing(strip, graph, note=note, reached=first_met(goals))


CORRECTIONS = ("None", "Centre each batch", "Protect status")


def _indicators(labels: np.ndarray, names: Sequence[str]) -> np.ndarray:
    return (labels[:, None] == np.array(names)).astype(float)


@cache
def _sheet() -> tuple[np.ndarray, np.ndarray]:
    sheet = datasets.bladder_samples()
    return np.asarray(sheet.labels), sheet["batch"].astype(int).astype(str)


@cache
def corrected_scores(correction: str, is_noise: bool) -> tuple[np.ndarray, np.ndarray]:
    """The first two scores after a correction for batch, and their shares."""
    (status, batch), X = _sheet(), noise(57, 1000) if is_noise else datasets.bladder_genes().values.T
    if correction != "None":
        batches = _indicators(batch, list(BATCHES))
        kept = _indicators(status, list(STATUSES)[1:] if correction == "Protect status" else [])
        effects = np.linalg.pinv(np.hstack([batches, kept])) @ X
        X = X - batches @ effects[: len(BATCHES)]
    model = pca(X, 2)
    return model.transform(X), model.explained_ratio


def _fits(T: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each score's R² on the labels."""
    same = labels[:, None] == labels
    return (same @ T / same.sum(axis=1, keepdims=True)).var(axis=0) / T.var(axis=0)


@figure(
    "The scores of the bladder samples, marked once by status and once by batch, under a choice of "
    "corrections. The correction that protects status separates the three statuses cleanly, and does so "
    "even when every gene has been replaced by random numbers.",
    correction=Choice("Correction", CORRECTIONS),
    is_noise=Toggle("Replace the genes by pure noise"),
    presets={
        "Genes, centred": Scene(correction="Centre each batch"),
        "Genes, protected": Scene(correction="Protect status"),
        "Noise, protected": Scene(correction="Protect status", is_noise=True),
    },
)
def correct_the_batches(correction: str, is_noise: bool) -> Drawing:
    (status, batch), (T, shares) = _sheet(), corrected_scores(correction, is_noise)
    subject, reach = ("Noise", 19) if is_noise else ("Genes", 50)
    plots = [
        _score_plot(T, shares, status, STATUSES, f"{subject}, by status", reach),
        _score_plot(T, shares, batch, BATCHES, "The same points, by batch", reach),
    ]
    on_status, on_batch = ([percent(fit, 0) for fit in _fits(T, labels)] for labels in (status, batch))
    note = (
        f"Status accounts for {on_status[0]} of PC1 and {on_status[1]} of PC2. "
        f"Batch accounts for {on_batch[0]} and {on_batch[1]}."
    )
    made = is_noise and correction == "Protect status"
    return Drawing(*plots, note=note, reached="Three groups, made of nothing" if made else "")


# The cities that are named, with the side on which each name goes.
NAMED_CITIES = {
    "Athens": (0, 1),
    "Rome": (0, -1),
    "Gibraltar": (0, -1),
    "Lisbon": (0, 1),
    "Stockholm": (1, 0),
    "Copenhagen": (1, 0),
    "Vienna": (1, 0),
}


def map_from_roads(places: np.ndarray, eigenvalues: np.ndarray, cities: Sequence[str]) -> Drawing:
    """The cities' first two coordinates, with signs that put north at the top, and all the eigenvalues."""
    at = dict(zip(cities, places[:, :2], strict=True))
    upright = places[:, :2] * np.sign([at["Athens"][0], at["Stockholm"][1]])
    atlas = Plot(
        (-2600, 2800),
        (-2200, 2200),
        title="Europe, from its road distances",
        xlabel="coordinate 1 (km)",
        ylabel="coordinate 2 (km)",
        equal=True,
    )
    atlas.points(upright, size=3, opacity=1)
    for city, side in NAMED_CITIES.items():
        place = upright[list(cities).index(city)]
        atlas.label(place, city, side=side)

    millions = eigenvalues / 1e6
    scree = Plot(
        (0, len(millions) + 1),
        (min(1.3 * millions.min(), -1), 1.08 * millions.max()),
        title="Its eigenvalues",
        xlabel="coordinate",
        ylabel="million km²",
    )
    colours = ["pc1", "pc2", *("alert" if value < 0 else "data" for value in millions[2:].round(9))]
    scree.bars(np.arange(1, len(millions) + 1), millions, colours)
    return Drawing(atlas, scree)
