"""pcalib beside scikit-learn's and SciPy's defaults: time and peak memory, with input checks on."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
from scipy.spatial.distance import cdist
from sklearn.covariance import EmpiricalCovariance
from sklearn.decomposition import PCA
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler
from statsmodels.multivariate.pca import PCA as StatsmodelsPCA

import pcalib
from benchmarks.timing import duration, megabytes, peak_memory, print_table, race, speedup
from pcalib import datasets
from pcalib.checks import Array

Work = Callable[[], object]
Rows = Iterator[list[str]]
HEADER = ["Work", "pcalib", "Peer", "Speed-up", "Target", "pcalib memory", "Peer memory"]


def factors(n: int, p: int) -> Array:
    """Up to ten shared factors, noise, and means away from zero."""
    rng, k = np.random.default_rng(0), min(10, p // 2)
    X = rng.normal(5, 1, size=(n, p))
    weights = rng.normal(size=(k, p))
    for block in np.array_split(X, n // 50_000 + 1):
        block += rng.normal(size=(len(block), k)) @ weights
    return X


def ill_conditioned(n: int, p: int) -> tuple[Array, Array]:
    """Data whose singular values fall by 1e9, and their eigenvalues."""
    rng, k = np.random.default_rng(0), min(n - 1, p)
    U, V = np.linalg.qr(pcalib.center(rng.normal(size=(n, k)))).Q, np.linalg.qr(rng.normal(size=(p, k))).Q
    singular_values = np.logspace(0, -9, k)
    return U * singular_values @ V.T, singular_values**2 / (n - 1)


def size(X: Array | pd.DataFrame) -> str:
    return "{:,} x {:,}".format(*X.shape)


def compare(name: str, ours: Work, theirs: Work, target: float | None = None, *floors: Work) -> list[str]:
    """One row of a table. Each floor adds a cell that says how many times longer pcalib takes."""
    mine, peer, *least = race(ours, theirs, *floors, rounds=5)
    verdict = "" if target is None else f"{target}x, {'met' if peer / mine >= target else 'missed'}"
    memory = [megabytes(peak_memory(work)) for work in (ours, theirs)]
    distances = [speedup(floor, mine) for floor in least]
    return [name, duration(mine), duration(peer), speedup(mine, peer), verdict, *memory, *distances]


def scaler_and_pca(X: Array | pd.DataFrame) -> PCA:
    return PCA().fit(StandardScaler().fit_transform(X))


def fits() -> Rows:
    for shape in [(150, 4), (5000, 850), (400, 4096), (100, 20_000)]:
        X = factors(*shape)
        yield compare(f"all components, {size(X)}", partial(pcalib.pca, X), partial(PCA().fit, X), 3)
    for shape in [(30_000, 23), (200_000, 100)]:
        X = factors(*shape)
        yield compare(
            f"standardised, {size(X)}", partial(pcalib.pca, X, None, True), partial(scaler_and_pca, X), 2
        )


def near_the_floor() -> Rows:
    for shape, k in [((30_000, 23), None), ((200_000, 100), None), ((5000, 850), 20)]:
        X = factors(*shape)
        ours, theirs = partial(pcalib.pca, X, k), partial(PCA(k).fit, X)
        yield compare(f"{k or 'all'} components, {size(X)}", ours, theirs, 1, partial(np.matmul, X.T, X))


def few_of_many() -> Rows:
    signal, noise = factors(10_000, 3000), np.random.default_rng(0).normal(size=(10_000, 3000))
    tables = {"": signal, " (transposed)": signal.T, " + 1e9": signal + 1e9, " of pure noise": noise}
    for kind, X in tables.items():
        target = None if X is noise else 2
        yield compare(f"10 of {size(X)}{kind}", partial(pcalib.pca, X, 10), partial(PCA(10).fit, X), target)


def with_gaps() -> Rows:
    rng = np.random.default_rng(0)
    wine = datasets.wine().values
    cases = [(wine, 3, 0.05), (wine, 3, 0.3), (factors(5000, 100), 10, 0.2), (factors(100, 2000), 10, 0.1)]
    for whole, k, share in cases:
        X = np.where(rng.random(whole.shape) < share, np.nan, whole)
        ours = partial(pcalib.pca, X, k, True, missing="estimate")
        theirs = partial(StatsmodelsPCA, X, k, missing="fill-em")
        yield compare(f"{k} of {size(X)}, {share:.0%} missing", ours, theirs, 3)


def transforms() -> Rows:
    for shape, k in [((1, 60), 5), ((80_000, 60), 5), ((3000, 500), 100)]:
        for offset, note in [(0, ""), (1e9, ", + 1e9")]:
            training, X = factors(2000, shape[1]) + offset, factors(*shape) + offset
            ours, theirs = pcalib.pca(training, k).transform, PCA(k).fit(training).transform
            yield compare(f"{size(X)} to {k}{note}", partial(ours, X), partial(theirs, X), 1)


def hard_fits() -> Rows:
    for shape in [(150, 4), (30_000, 23), (50_000, 100), (5000, 850), (400, 4096)]:
        X, truth = ill_conditioned(*shape)
        peer = PCA(svd_solver="full")
        row = compare(size(X), partial(pcalib.pca, X), partial(peer.fit, X), 1)
        found = pcalib.pca(X).eigenvalues, peer.explained_variance_[: len(truth)]
        yield row + [f"{np.abs(values / truth - 1).max():.0e}" for values in found]


def distances_and_import() -> Rows:
    X = factors(50_000, 100)
    mean, C, peer = X.mean(axis=0), pcalib.covariance(X), EmpiricalCovariance().fit(X)
    ours, name = partial(pcalib.mahalanobis, X, mean, C), f"Mahalanobis, {size(X)}, against"
    yield compare(f"{name} `cdist`", ours, partial(cdist, X, [mean], "mahalanobis", VI=np.linalg.inv(C)), 3)
    yield compare(f"{name} `EmpiricalCovariance`", ours, partial(peer.mahalanobis, X), 3)
    lines = ["import pcalib", "from sklearn.decomposition import PCA"]
    starts = [partial(subprocess.run, [sys.executable, "-c", line], check=True) for line in lines]
    yield compare("start Python and import", starts[0], starts[1], 5)[:-2] + ["", ""]


def other_shapes() -> Rows:
    for shape in [(700, 35), (2000, 300), (250, 1500)]:
        X = factors(*shape)
        yield compare(f"all components, {size(X)}", partial(pcalib.pca, X), partial(PCA().fit, X))
    floats = pd.DataFrame(factors(60_000, 40)).add_prefix("x")
    mixed = floats.astype(dict.fromkeys(floats.columns[::2], int))
    for kind, frame in [("float", floats), ("mixed", mixed)]:
        name = f"standardised {kind} DataFrame, {size(frame)}"
        yield compare(name, partial(pcalib.pca, frame, None, True), partial(scaler_and_pca, frame))
    wide = pl.DataFrame(factors(100, 20_000))
    yield compare("all components, polars, 100 x 20,000", partial(pcalib.pca, wide), partial(PCA().fit, wide))


def shuffle_and_fit(X: Array) -> list[PCA]:
    rng = np.random.default_rng(0)
    return [PCA().fit(rng.permuted(X, axis=0)) for _ in range(100)]


def score_every_count(X: Array) -> list[Array]:
    return [cross_val_score(PCA(k), X, cv=10) for k in range(1, X.shape[1])]


def resample_and_fit(X: Array) -> list[PCA]:
    rng = np.random.default_rng(0)
    return [PCA().fit(rng.choice(X, len(X))) for _ in range(200)]


def rules() -> Rows:
    """scikit-learn has none of these, so each peer is the loop that one would write around its PCA."""
    peers: list[tuple[Callable[[Array], object], Callable[[Array], object]]] = [
        (pcalib.parallel_analysis, shuffle_and_fit),
        (pcalib.cross_validate, score_every_count),
        (pcalib.bootstrap, resample_and_fit),
    ]
    for X in [factors(120, 12), factors(8000, 25)]:
        for ours, theirs in peers:
            yield compare(f"`{ours.__name__}`, {size(X)}", partial(ours, X), partial(theirs, X))


def memory_at_ten_times() -> Rows:
    for shape in [(300_000, 23), (2_000_000, 100)]:
        X = factors(*shape)
        works = partial(pcalib.pca, X, None, True), partial(scaler_and_pca, X)
        yield [size(X), megabytes(X.nbytes), *(megabytes(peak_memory(work)) for work in works)]


def main() -> None:
    print_table(
        HEADER, fits(), "Fitting, against scikit-learn's PCA (with StandardScaler where standardised)"
    )
    print_table(
        [*HEADER, "Time in Gram products"], near_the_floor(), "Fitting where one Gram product is the floor"
    )
    print_table(HEADER, few_of_many(), "A few components of a table that is large both ways")
    print_table(HEADER, with_gaps(), 'Gaps, against statsmodels\' `PCA(missing="fill-em")`')
    print_table(HEADER, transforms(), "`transform`")
    errors = ["pcalib's worst error", "Peer's worst error"]
    print_table(HEADER + errors, hard_fits(), 'Condition number 1e9, against `svd_solver="full"`')
    print_table(HEADER, distances_and_import(), "Distances and start-up")
    print_table(HEADER, other_shapes(), "Other shapes and inputs")
    print_table(
        HEADER, rules(), "Selection rules and the bootstrap, against a loop around scikit-learn's PCA"
    )
    print_table(
        ["Table", "Data", "pcalib", "Peer"], memory_at_ten_times(), "Peak memory of a standardised fit"
    )


if __name__ == "__main__":
    main()
