"""Figures for chapter 12: least squares on the 850 credit columns, small enough to refit in a browser."""

import random
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from pcalib import center, eigendecompose
from pcalib.datasets import wide_credit
from pcalib.figures.common import first_met, reads_as
from pcalib.live import Card, Drawing, Plot, Scene, Seed, Slider, figure, number, percent

SIZES = (50, 100, 200, 400)
COUNTS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 400)
PENALTIES = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
RIDGE_SIZE = 200
CHANCE = 0.5

_split = cache(wide_credit.split)


def auc(Y: np.ndarray, risk: np.ndarray) -> float:
    """The share of (bad, good) pairs in which the bad loan has the higher risk. A tie counts a half."""
    risk = risk.round(9)  # equal loans must tie, whatever the rounding
    good, bad = np.sort(risk[Y == 0]), risk[Y == 1]
    wins = np.searchsorted(good, bad, "left").sum() + np.searchsorted(good, bad, "right").sum()
    return float(wins / (2 * len(good) * len(bad)))


def _standardised(training: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both sets of loans in the 850 columns. A column that is constant in training becomes zeros."""
    loans = wide_credit.records()
    Z = wide_credit.widen(loans[np.concatenate([training, others])], training=loans[training])
    seen = Z[: len(training)]
    scale = np.where(np.ptp(seen, axis=0) > 0, seen.std(axis=0, ddof=1), np.inf)
    Z -= seen.mean(axis=0)
    Z /= scale
    return Z[: len(training)], Z[len(training) :]


def _dot_products(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """``A @ B.T``, which is quicker this way in the browser, where numpy has no BLAS."""
    return np.einsum("ik,jk->ij", A, B)


def _gram(Z: np.ndarray) -> np.ndarray:
    """``Z @ Z.T``, with each dot product worked out once."""
    gram = np.empty((len(Z), len(Z)))
    for i, row in enumerate(Z):
        gram[i, i:] = gram[i:, i] = np.einsum("jk,k->j", Z[i:], row)
    return gram


def _least_squares(Z: np.ndarray, Y: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(Z, Y - Y.mean(), rcond=1e-8)[0]


class Study(NamedTuple):
    """The results for one training set. Each AUC is on the test loans, except for `training`."""

    eigenvalues: np.ndarray
    training: np.ndarray  # for each of COUNTS
    components: np.ndarray  # for each of COUNTS
    ridge: np.ndarray  # for each of PENALTIES, at RIDGE_SIZE only
    recorded: float


@cache
def study(n: int) -> Study:
    """Fit to the first n training loans, by way of the small n x n matrix ZZᵀ."""
    Y, (pool, test) = wide_credit.outcomes(), _split()
    Y_train, Y_test, (Z, Z_test) = Y[pool[:n]], Y[test], _standardised(pool[:n], test)
    eigenvalues, U = eigendecompose(_gram(Z) / (n - 1))
    rank = int(np.sum(eigenvalues > 1e-9 * eigenvalues[0]))
    eigenvalues, U = eigenvalues[:rank], U[:, :rank]

    cuts = [np.arange(rank) < k for k in COUNTS]
    fades = [eigenvalues / (eigenvalues + penalty) for penalty in PENALTIES if n == RIDGE_SIZE]
    shares = np.array([*cuts, *fades]) * (center(Y_train) @ U)
    weights = shares / ((n - 1) * eigenvalues) @ U.T @ Z
    tested = np.array([auc(Y_test, risk) for risk in _dot_products(weights, Z_test)])
    trained = np.array([auc(Y_train, risk) for risk in shares[: len(COUNTS)] @ U.T])

    recorded = slice(len(wide_credit.RECORDED))
    plain = auc(Y_test, Z_test[:, recorded] @ _least_squares(Z[:, recorded], Y_train))
    return Study(eigenvalues, trained, tested[: len(COUNTS)], tested[len(COUNTS) :], plain)


def _stop(stops: tuple[float, ...], value: float) -> int:
    return int(np.abs(np.subtract(stops, value)).argmin())


def _components_note(result: Study, k: int) -> str:
    rank, place = len(result.eigenvalues), _stop(COUNTS, k)
    scores = (
        f"training AUC {number(result.training[place], 3)}, test AUC {number(result.components[place], 3)}"
    )
    if k >= rank:
        return f"These loans have only {rank} components, so this is the fit to all 850 columns: {scores}."
    share = percent(result.eigenvalues[:k].sum() / result.eigenvalues.sum(), 0)
    return (
        f"With k = {k}, which holds {share} of the variance: {scores}. "
        f"The 25 recorded columns test at {number(result.recorded, 3)}."
    )


@figure(
    "Test AUC against the number of components, and against the number of training loans. Training AUC "
    "climbs to 1 as components are added, while test AUC rises to a broad peak and then falls.",
    k=Slider("Components k", stops=COUNTS, value=3),
    n=Slider("Training loans n", stops=SIZES, value=200),
    presets={
        "Twenty components": {"k": 20},
        "Keep everything": {"k": 400},
        "Few loans": {"n": 50},
        "Many loans": {"n": 400},
    },
)
def auc_against_k(k: int, n: int) -> Drawing:
    sizes = SIZES[: _stop(SIZES, n) + 1]  # the largest fit is slow, and waits until the reader asks for it
    results, place = [study(size) for size in sizes], _stop(COUNTS, k)
    result = results[-1]
    kept = np.minimum(COUNTS, len(result.eigenvalues))

    by_count = Plot(
        (0.85, 470),
        (0.6, 1.02),
        title=f"More components, with n = {n}",
        xlabel="components kept, k",
        ylabel="AUC",
        xlog=True,
        xticks=[1, 3, 10, 30, 100, 400],
        legend={"test": "first line", "training": "muted dashed", "25 recorded, test": "second dashed"},
    )
    by_count.guide((1, 0), "second", through=(1, result.recorded), width=2, dashed=True)
    by_count.curve(kept, result.training, "muted", width=1.5, dashed=True)
    by_count.curve(kept, result.components, "first", width=2.5)
    by_count.points((kept[place], result.training[place]), "muted", size=3.5, opacity=1)
    by_count.points((kept[place], result.components[place]), "first", size=6, opacity=1)

    by_size = Plot(
        (42, 470),
        (0.6, 1.02),
        title=f"More loans, with k = {k}",
        xlabel="training loans n",
        ylabel="test AUC",
        xlog=True,
        xticks=SIZES,
        legend={"k components": "first line", "all 850": "alert square", "25 recorded": "second dashed"},
    )
    everything = np.column_stack([sizes, [each.components[-1] for each in results]])
    by_size.line(everything, "alert", width=1.5)
    by_size.points(everything, "alert", size=3, opacity=1, shape="square")
    by_size.curve(sizes, [each.recorded for each in results], "second", dashed=True)
    by_size.points((n, result.recorded), "second", size=3, opacity=1)
    by_size.curve(sizes, [each.components[place] for each in results], "first", width=2.5)
    by_size.points((n, result.components[place]), "first", size=6, opacity=1)
    best = reads_as(result.components[place], result.components.max(), 3)
    reached = f"The best k for {n} loans" if best else ""
    return Drawing(by_count, by_size, note=_components_note(result, k), reached=reached)


@figure(
    "The share of each component's least-squares weight that is kept. PCA keeps all of the first k and none "
    "of the rest, while ridge fades smoothly. A table gives the test AUC of each, which is much alike.",
    k=Slider("Components k", stops=COUNTS[: COUNTS.index(RIDGE_SIZE) + 1], value=20),
    penalty=Slider("Ridge penalty γ", stops=PENALTIES, value=0.1),
    presets={"Hardly any restraint": Scene(k=RIDGE_SIZE, penalty=0.01), "Severe": Scene(k=1, penalty=1000)},
)
def cut_or_fade(k: int, penalty: float) -> Drawing:
    result = study(RIDGE_SIZE)
    rank = len(result.eigenvalues)
    kept, factors = min(k, rank), result.eigenvalues / (result.eigenvalues + penalty)

    plot = Plot(
        (0.9, 230),
        (-0.04, 1.04),
        xlabel="component j",
        ylabel="factor on its weight",
        xlog=True,
        xticks=[1, 3, 10, 30, 100, 200],
        legend={"PCA cuts": "first line", "ridge fades": "third dashed"},
    )
    plot.line([(1, 1), (kept + 0.5, 1), (kept + 0.5, 0), (rank + 0.5, 0)], "first", width=2.5)
    plot.curve(np.arange(1, rank + 1), factors, "third", width=2.5, dashed=True)

    cut, faded = result.components[_stop(COUNTS, k)], result.ridge[_stop(PENALTIES, penalty)]
    card = Card(f"Trained on {RIDGE_SIZE} loans")
    card.table(
        [
            ["PCA", number(kept, 1), number(cut, 3)],
            ["Ridge", number(factors.sum(), 1), number(faded, 3)],
            ["All 850, unrestrained", number(rank, 1), number(result.components[-1], 3)],
        ],
        header=["", "sum of factors", "test AUC"],
        colours=[["first"], ["third"], ["ink"]],
    )
    strong = int(np.sum(factors > 0.5))
    note = f"Ridge keeps over half the weight where λ exceeds γ: in {strong} of the {rank} components."
    best_cut, best_fade = reads_as(cut, result.components.max(), 3), reads_as(faded, result.ridge.max(), 3)
    goals = {
        "Both are at their best": best_cut and best_fade,
        "Ridge is at its best": best_fade,
        "PCA is at its best": best_cut,
    }
    return Drawing(plot, card, note=note, reached=first_met(goals))


LEAK_LOANS = 100  # for training, and as many again for testing
CHOSEN = 10
SHUFFLES = 30


@cache
def leak_table() -> tuple[np.ndarray, np.ndarray]:
    """The training rows above the test rows, with the columns in a random order; and their outcomes."""
    rows = _split()[0][: 2 * LEAK_LOANS]
    Z = np.vstack(_standardised(rows[:LEAK_LOANS], rows[LEAK_LOANS:]))
    return Z[:, random.Random(0).sample(range(Z.shape[1]), Z.shape[1])], wide_credit.outcomes()[rows]


def aucs_after_choosing(Z: np.ndarray, outcomes: np.ndarray, seen: int) -> list[float]:
    """The test AUC for each row of `outcomes`, with columns chosen on the first `seen` loans."""
    Z_c = Z[:seen] - Z[:seen].mean(axis=0)
    strengths = abs(outcomes[:, :seen] @ Z_c) / np.linalg.norm(Z_c, axis=0).clip(1e-9)
    chosen = np.argsort(-strengths.round(9), axis=1, kind="stable")[:, :CHOSEN]
    return [
        auc(Y[LEAK_LOANS:], Z[LEAK_LOANS:, best] @ _least_squares(Z[:LEAK_LOANS, best], Y[:LEAK_LOANS]))
        for Y, best in zip(outcomes, chosen, strict=True)
    ]


@figure(
    "Test AUC in thirty experiments with shuffled outcomes, which nothing can predict. Choosing columns on "
    "the training rows gives about one half. Choosing them on all rows gives clearly more.",
    offered=Slider("Columns on offer", stops=(10, 25, 50, 100, 200, 400, 850), value=850),
    seed=Seed("Shuffle again"),
    presets={"No choice": {"offered": CHOSEN}},
)
def leakage(offered: int, seed: int) -> Drawing:
    Z, Y = leak_table()
    shuffled = Y[np.random.default_rng(seed).random((SHUFFLES, len(Y))).argsort(axis=1)]
    honest, leaky = (aucs_after_choosing(Z[:, :offered], shuffled, seen) for seen in (LEAK_LOANS, len(Y)))

    plot = Plot((0.2, 0.9), (0, 2), xlabel="test AUC, with shuffled outcomes", yticks=[], height=190)
    card = Card(f"{SHUFFLES} shuffles, {CHOSEN} columns chosen in each")
    rows = []
    for level, name, scores, colour, shape in (
        (1, "training rows", honest, "first", "dot"),
        (0, "all rows", leaky, "alert", "triangle"),
    ):
        plot.line([(CHANCE, level), (CHANCE, level + 0.76)], "muted", width=1.25, dashed=True)
        heights = level + np.linspace(0.15, 0.65, SHUFFLES)
        plot.points(np.column_stack([scores, heights]), colour, size=3.5, shape=shape)
        mean = float(np.mean(scores))
        plot.segments((mean, level + 0.08), (mean, level + 0.72), colour, width=3)
        plot.text((0.21, level + 0.86), f"chosen on {name}", colour, anchor="start", bold=True)
        rows.append([name, number(mean), str(np.sum(np.greater(scores, CHANCE)))])
    card.table(rows, header=["Chosen on", "mean AUC", "above 0.5"], colours=[["first"], ["alert"]])

    if offered == CHOSEN:
        note = "Ten columns out of ten is no choice at all, so nothing can leak."
        return Drawing(plot, card, note=note, reached="The gap has closed")
    gain = number(float(np.mean(leaky) - np.mean(honest)))
    return Drawing(plot, card, note=f"There is nothing to predict, yet the leak adds {gain} to the mean AUC.")


def gaps(title: str, intervals: Mapping[str, tuple[float, float, float]]) -> Plot:
    """Each method's lead over the recorded columns, given as (low, estimate, high)."""
    levels = range(len(intervals), 0, -1)
    plot = Plot(
        (-0.13, 0.05),
        (0.4, len(intervals) + 0.6),
        title=title,
        xlabel="test AUC − that of the 25 recorded",
        xticks=[-0.1, -0.05, 0, 0.05],
        yticks=dict(zip(levels, intervals, strict=True)),
        height=160,
    )
    plot.guide((0, 1), "second", width=2, dashed=True)
    for level, (low, estimate, high) in zip(levels, intervals.values(), strict=True):
        plot.segments((low, level), (high, level), "ink", width=2)
        plot.points((estimate, level), "ink", size=4, opacity=1)
    return plot
