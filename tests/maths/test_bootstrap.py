"""The replicates, and how often the intervals hold. benchmarks/coverage.py tries many more cases."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from benchmarks.coverage import POPULATIONS, simulate
from pcalib import bootstrap, datasets, pca


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("shape", "units"), [((40, 3), 1), ((40, 9), 1), ((40, 3), [1e-9, 1, 1e9]), ((12, 30), 1)]
)
def test_each_replicate_is_the_pca_of_a_resample(rng, shape, units, standardize):
    X = rng.normal(size=shape) * units
    result = bootstrap(X, 3, standardize, repeats=5, seed=3)
    for i, rows in enumerate(np.random.default_rng(3).integers(len(X), size=(5, len(X)))):
        fit = pca(X[rows], standardize=standardize)
        assert_allclose(result.eigenvalues[i], fit.eigenvalues[:3], rtol=1e-9)
        assert_allclose(result.explained_ratio[i], fit.explained_ratio[:3], rtol=1e-9)
        assert_allclose(np.abs(result.eigenvectors[i].T @ fit.eigenvectors).max(axis=1), 1)


@pytest.mark.parametrize("repeats", [3, 20])
def test_a_resample_that_lacks_a_columns_one_odd_row_has_a_constant_column(rng, repeats):
    X = rng.normal(size=(30, 4))
    X[:, 0], X[5, 0], X[7, 1] = 0.1, 0.7, 1e6
    result = bootstrap(X, 3, True, repeats=repeats, seed=1)
    draws = np.random.default_rng(1).integers(30, size=(repeats, 30))
    assert not (draws == 5).any(axis=1).all()
    assert_allclose(result.eigenvalues, [pca(X[rows], 3, True).eigenvalues for rows in draws], rtol=1e-9)


def test_all_the_variance_can_be_kept_though_rounding_was_dropped(rng):
    X = rng.normal(size=(100, 2)) + 20_000
    X = np.column_stack([X, X.sum(axis=1)]).astype(np.float32) + np.float32(200_000)
    assert pca(X).explained_ratio.sum() < 1 - 1e-6
    assert pca(X).keep(1.0).n_components == bootstrap(X, repeats=2).estimate.n_components == 2


def test_flipped_signs_do_not_widen_an_interval(rng):
    X = rng.normal(size=(300, 2)) * [3, 1] @ [[1, -1], [1, 1]]
    result = bootstrap(X)
    assert np.ptp(result.eigenvector_interval, axis=0).max() < 0.1
    assert np.ptp(result.loading_interval, axis=0).max() < 1


def test_swapped_components_are_put_back(rng):
    X = rng.normal(size=(300, 2))
    result = bootstrap(pca(X).whiten(X) * [1.01, 1])
    assert 40 < result.angles.max() <= 45


@pytest.mark.parametrize(
    ("population", "tails", "standardize", "trials"),
    [
        ("wide gaps", "Gaussian", False, 100),
        ("wide gaps", "lognormal", False, 100),
        ("a near tie", "exponential", True, 100),
        ("halving", "Gaussian", False, 50),
        ("from 2 down to 1", "exponential", False, 40),
        ("all tied", "Gaussian", True, 30),
        ("20, 10 and 98 ones", "Gaussian", False, 10),
    ],
)
def test_intervals_hold(population, tails, standardize, trials):
    tallies = simulate(*POPULATIONS[population], tails, standardize, trials)
    assert tallies["eigenvalue"].given[0] >= (0.9 if "98 ones" not in population else 0.6)
    for tally in tallies.values():
        assert tally.misses.max() <= 0.1


def test_the_first_components_of_the_wines_have_useful_intervals():
    result = bootstrap(datasets.wine(), 5, standardize=True)
    low, high = result.eigenvalue_interval
    assert (high / low < [1.4, 1.6, 2, 3, 3]).all()
    assert np.median(np.ptp(result.loading_interval[:, :, 0], axis=0)) < 0.35
    assert np.isnan(result.loading_interval[:, :, 3:]).all()
    assert "PC5: no intervals for the loadings" in repr(result)


def test_with_many_gaussian_rows_the_interval_is_the_classical_one(rng):
    result = bootstrap(rng.normal(size=(20_000, 2)) * [3, 1], repeats=300)
    reach = np.abs(result.eigenvalue_interval / result.estimate.eigenvalues - 1)
    assert_allclose(reach, 1.96 * (2 / 20_000) ** 0.5, rtol=0.15)


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_intervals_follow_the_unit(correlated, unit):
    plain, scaled = bootstrap(correlated), bootstrap(correlated * unit)
    assert_allclose(scaled.eigenvalue_interval / unit**2, plain.eigenvalue_interval, rtol=1e-8)
    assert_allclose(scaled.loading_interval / unit, plain.loading_interval, rtol=1e-8)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda rng: rng.normal(size=(12, 3)), "at least 20 rows"),
        (lambda rng: rng.normal(size=(30, 100)), "noise could account"),
        (lambda rng: np.vstack([rng.normal(size=(50, 3)), [[99, 0, 0]]]), "one or two rows"),
    ],
)
def test_a_withheld_interval_has_its_reason(rng, make, why):
    result = bootstrap(make(rng), 1)
    for kind in ("eigenvalue", "explained_ratio", "eigenvector", "loading"):
        assert np.isnan(getattr(result, f"{kind}_interval")).all()
    (note,) = result.notes
    assert note.startswith("PC1: ") and why in note and note in repr(result)
