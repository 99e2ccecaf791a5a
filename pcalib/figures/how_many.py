"""Figures for chapter 9: the eigenvalues of noise, five rules on data of known rank, and wobbling axes."""

import warnings
from functools import lru_cache

import numpy as np

import pcalib
from pcalib.figures.common import direction, plane, rotation, white_cloud
from pcalib.figures.how_many_threshold import noise_edge
from pcalib.live import Drawing, Plot, Scene, Seed, Slider, Toggle, figure, number, percent

SHADES = 40


def noise_correlation(n: int, p: int, seed: int) -> np.ndarray:
    """The correlation matrix of n rows of p independent normal features."""
    return pcalib.correlation(np.random.default_rng(seed).standard_normal((n, p)))


def _shade_cells(plot: Plot, R: np.ndarray) -> None:
    """A square for each correlation, which fades into the page, light or dark, as it nears zero."""
    half_side = 0.47 * plot.plot_height / len(R)
    shades = np.round(SHADES * R)
    for shade in sorted(set(shades.ravel().tolist()) - {0}):
        colour, cells = "first" if shade > 0 else "second", np.argwhere(shades == shade)
        plot.points(cells, colour, shape="square", size=round(half_side, 1), opacity=abs(shade) / SHADES)


@figure(
    "The correlation matrix of pure noise, and its eigenvalues as bars. Although every true eigenvalue is "
    "1, the bars slope from well above 1 to well below it. The slope flattens as rows are added.",
    n=Slider("Rows n", stops=[20, 30, 50, 100, 200, 500, 1000, 2000], value=50),
    p=Slider("Features p", 2, 30, step=1, value=20),
    seed=Seed(),
    presets={"Few rows": {"n": 20}, "Many rows": {"n": 2000}, "Like the corks": Scene(n=100, p=10)},
)
def scree_of_noise(n: int, p: int, seed: int) -> Drawing:
    R = noise_correlation(n, p, seed)
    eigenvalues = pcalib.eigendecompose(R)[0].clip(0)
    kept = pcalib.kaiser_rule(eigenvalues)

    matrix = Plot(
        (-0.5, p - 0.5),
        (p - 0.5, -0.5),
        title="Correlations that arose by chance",
        xlabel="feature",
        ylabel="feature",
        equal=True,
        height=234,
        xticks=[],
        yticks=[],
        legend={"positive": "first square", "negative": "second square"},
    )
    _shade_cells(matrix, R)

    scree = Plot(
        (0.2, 30.8),
        (0, 6),
        title="Their eigenvalues",
        xlabel="component j",
        ylabel="eigenvalue",
        xticks=[1, 10, 20, 30],
        legend={"Kaiser keeps": "alert square", "the truth": "ink line", "noise edge": "second dashed"},
    )
    scree.bars(range(1, p + 1), eigenvalues, ["alert"] * kept + ["data"] * (p - kept))
    scree.guide((1, 0), "ink", through=(0, 1))
    scree.guide((1, 0), "second", through=(0, noise_edge(p / n)), width=2, dashed=True)
    note = (
        f"The features are independent, yet the first eigenvalue is {number(eigenvalues[0])}, or "
        f"{percent(eigenvalues[0] / p)} of the variance, and Kaiser’s rule keeps {kept} of {p}."
    )
    return Drawing(
        matrix, scree, note=note, reached="The first eigenvalue is above 4" if eigenvalues[0] > 4 else ""
    )


FEATURES = 12
SHUFFLES = 40


def known_rank(rank: int, noise: float, n: int, dominant: bool, seed: int) -> np.ndarray:
    """Rows Ax + noise, where the columns of A are `rank` perpendicular waves across the features."""
    lengths = np.array([9.0 if dominant else 3.0, 2.7, 2.4, 2.1, 1.8])[:rank]
    phases = 2 * np.pi * np.outer(np.arange(FEATURES), [1, 1, 2, 2, 3][:rank]) / FEATURES
    A = np.cos(phases - np.pi / 2 * (np.arange(rank) % 2)) * np.sqrt(2 / FEATURES) * lengths
    white = np.random.default_rng(seed).standard_normal((n, FEATURES + 5))
    return white[:, FEATURES : FEATURES + rank] @ A.T + noise * white[:, :FEATURES]


def least_error(X: np.ndarray) -> int:
    """Cross-validation's answer. If its error never stops falling, the bar shows the last count tried."""
    with warnings.catch_warnings(action="ignore", category=pcalib.NoMinimumWarning):
        count, errors = pcalib.cross_validate(X, folds=5)
    return len(errors) - 1 if count is None else count


@lru_cache(maxsize=32)
def verdicts(
    rank: int, noise: float, n: int, dominant: bool, seed: int
) -> tuple[dict[str, int], np.ndarray, np.ndarray]:
    """What each rule keeps of a table of known rank, its eigenvalues, and the parallel thresholds."""
    X = known_rank(rank, noise, n, dominant, seed)
    parallel = pcalib.parallel_analysis(X, repeats=SHUFFLES)
    counts = {
        "90% share": pcalib.cumulative_rule(parallel.eigenvalues),
        "Kaiser": pcalib.kaiser_rule(parallel.eigenvalues),
        "broken stick": pcalib.broken_stick_rule(parallel.eigenvalues),
        "parallel": parallel.n_components,
        "cross-validation": least_error(X),
    }
    return counts, parallel.eigenvalues, parallel.thresholds


def _verdict_note(counts: dict[str, int], rank: int) -> str:
    groups = {
        "Right": [name for name, count in counts.items() if count == rank],
        "Too many": [name for name, count in counts.items() if count > rank],
        "Too few": [name for name, count in counts.items() if count < rank],
    }
    return " ".join(
        [f"The true rank is {rank}."]
        + [f"{word}: {', '.join(names)}." for word, names in groups.items() if names]
    )


@figure(
    "A scree plot of twelve features made from a known number of hidden causes plus noise, with the "
    "thresholds of three rules. Beside it, bars show how many components each of five rules keeps, against "
    "the true number.",
    rank=Slider("True rank", 0, 5, step=1, value=3),
    noise=Slider("Noise σ", 0.2, 2, step=0.1, value=0.5),
    n=Slider("Rows n", stops=[20, 30, 50, 100, 200, 400], value=100),
    dominant=Toggle("Make the first cause a giant"),
    seed=Seed(),
    presets={"Loud noise": {"noise": 1.5}, "One giant": {"dominant": True}, "Nothing there": {"rank": 0}},
)
def five_rules(rank: int, noise: float, n: int, dominant: bool, seed: int) -> Drawing:
    counts, eigenvalues, thresholds = verdicts(rank, noise, n, dominant, seed)
    j, to_percent = np.arange(1, FEATURES + 1), 100 / eigenvalues.sum()

    scree = Plot(
        (0.5, FEATURES + 0.5),
        (0.01, 130),
        title="The scree and three thresholds",
        xlabel="component j",
        ylabel="share of the variance (%)",
        xticks=[1, 3, 6, 9, 12],
        ylog=True,
        legend={"Kaiser": "first line", "broken stick": "second dashed", "parallel": "third cross"},
    )
    scree.curve(j, 100 / FEATURES, "first", width=1.5)
    scree.curve(j, 100 * pcalib.broken_stick(FEATURES), "second", dashed=True)
    scree.points(np.column_stack([j, to_percent * thresholds]), "third", shape="cross", size=3, opacity=1)
    shares = np.column_stack([j, (to_percent * eigenvalues).clip(0.01)])
    scree.line(shares, width=1)
    scree.points(shares, "ink", size=3.5, opacity=1)

    answers = Plot(
        (0, FEATURES + 1),
        (5.6, 0.4),
        title="What each rule keeps",
        xlabel="components",
        xticks=range(0, 13, 3),
        yticks=dict(enumerate(counts, 1)),
        legend={"right": "data square", "wrong": "alert square", "true rank": "ink dashed"},
    )
    for row, count in enumerate(counts.values(), 1):
        colour = "data" if count == rank else "alert"
        answers.rectangles((0, row - 0.25), (count, row + 0.25), colour, fill=0.6)
        answers.text((count + 0.35, row), str(count), anchor="start", bold=True)
    answers.guide((0, 1), "ink", through=(rank, 0), dashed=True, width=1.5)
    return Drawing(scree, answers, note=_verdict_note(counts, rank))


RESAMPLES = 100
MOST_ROWS = 1600
TILT = 30
RATIO = Slider("Ratio λ₂/λ₁", 0.05, 0.95, step=0.05, value=0.25)


def predicted_wobble(ratio: np.ndarray | float, n: int) -> np.ndarray:
    """The standard deviation of the first axis's angle in degrees, to first order, for normal data."""
    return np.degrees(np.sqrt(ratio / n) / (1 - ratio))


def resampled_axes(ratio: float, n: int, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A cloud with λ₂/λ₁ = `ratio`, the degrees by which each resample turns its axis, and their rows."""
    upright = white_cloud(n, 2, seed) * (1, np.sqrt(ratio))
    # pcalib.bootstrap would pair each axis with the nearest one, and so hide the swaps that matter here.
    rows = (n * np.random.default_rng(seed).random((RESAMPLES, n))).astype(int)
    x, y = (column[rows] - column[rows].mean(axis=1, keepdims=True) for column in upright.T)
    turns = np.degrees(np.arctan2(2 * (x * y).sum(axis=1), (x * x - y * y).sum(axis=1))) / 2
    return upright @ rotation(TILT).T, turns, rows


@figure(
    "A cloud of points with a fan of lines, each the first axis of one resample. A graph shows the typical "
    "angle of the fan against the ratio of the eigenvalues. The fan opens wide as the two eigenvalues "
    "approach.",
    ratio=RATIO,
    n=Slider("Rows n", stops=[25, 50, 100, 200, 400, 800, MOST_ROWS], value=100),
    seed=Seed(),
    presets={
        "Nearly round": {"ratio": 0.9},
        "Four times the rows": lambda now: {"n": min(4 * now["n"], MOST_ROWS)},
    },
)
def wobbling_axes(ratio: float, n: int, seed: int) -> Drawing:
    X, turns, _ = resampled_axes(ratio, n, seed)
    wobble = float(np.sqrt(np.mean(turns**2)))

    cloud = plane(3.2, title=f"The first axes of {RESAMPLES} resamples")
    for axis in map(direction, TILT + turns):
        cloud.segments(-3 * axis, 3 * axis, "pc1", opacity=0.2)
    cloud.points(X, size=2.2)
    cloud.guide(direction(TILT), "ink", width=1.5)

    graph = Plot(
        (0, 1),
        (0, 60),
        title="How far the axis wobbles",
        xlabel="ratio λ₂/λ₁",
        ylabel="typical angle (degrees)",
        height=266,
        legend={"formula": "ink line", "these resamples": "pc1"},
    )
    ratios = np.linspace(0, 0.98, 99)
    graph.curve(ratios, predicted_wobble(ratios, n), width=1.5)
    graph.points((ratio, wobble), "pc1", size=4, opacity=1)
    graph.handle("ratio", (ratio, wobble), "pc1")

    predicted = float(predicted_wobble(ratio, n))
    verdict = (
        f"The formula gives {number(predicted, 1)}°."
        if predicted < 25
        else "The formula is for small angles, and no longer applies: these data hardly have a first axis."
    )
    return Drawing(
        cloud,
        graph,
        note=f"The root mean square angle from the sample’s own axis is {number(wobble, 1)}°. {verdict}",
    )
