"""The rules for the number of components on data whose truth is known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pcalib
from pcalib import (
    bootstrap,
    cross_validate,
    datasets,
    parallel_analysis,
    parallel_analysis_from_eigenvalues,
    pca,
)
from pcalib.solver.totals import rounded_totals


def of_rank(rng, rank, n, p, noise=0.3):
    axes = np.linalg.qr(rng.normal(size=(p, p))).Q[:rank]
    return rng.normal(size=(n, rank)) @ axes * (p / max(rank, 1)) ** 0.5 + noise * rng.normal(size=(n, p))


def test_rules_on_the_cork_stoppers():
    values = pcalib.eigendecompose(datasets.cork_correlation().values)[0]
    assert [pcalib.cumulative_rule(values, share) for share in (0.75, 0.89, 0.95, 1)] == [1, 2, 3, 10]
    assert (pcalib.kaiser_rule(values), pcalib.broken_stick_rule(values)) == (2, 1)
    assert parallel_analysis_from_eigenvalues(values, 100).n_components == 1


def test_boundaries_order_and_left_out_zeros(rng):
    assert pcalib.cumulative_rule([0.1, 0.7, 0.2], 0.9) == 2
    assert pcalib.kaiser_rule([1 + 1e-15, 1, 1 - 1e-15]) == pcalib.broken_stick_rule([3, 1]) == 0
    assert (pcalib.kaiser_rule([6, 4]), pcalib.kaiser_rule([6, 4], p=10)) == (1, 2)
    wide = pca(np.column_stack([rng.normal(size=(12, 15)), np.ones((12, 30))]), standardize=True)
    assert pcalib.kaiser_rule(wide) == (wide.eigenvalues > 1).sum()


def test_the_broken_stick_is_what_breaking_sticks_gives(rng):
    pieces = np.sort(rng.dirichlet(np.ones(5), size=40_000))[:, ::-1]
    assert_allclose(pcalib.broken_stick(5), pieces.mean(axis=0), atol=2e-3)


@pytest.mark.parametrize("rule", [parallel_analysis, cross_validate])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("rank", "n", "p"), [(0, 200, 10), (2, 100, 10), (3, 1500, 20), (3, 40, 90)])
def test_a_known_rank_is_found(rng, rule, standardize, rank, n, p):
    assert rule(of_rank(rng, rank, n, p), standardize).n_components == rank


@pytest.mark.parametrize(("n", "p"), [(30, 6), (8, 20), (1200, 4)])
def test_thresholds_match_a_plain_simulation(rng, n, p):
    simulated = [np.linalg.eigvalsh(np.corrcoef(rng.normal(size=(p, n))))[::-1][: n - 1] for _ in range(1000)]
    expected, tolerance = np.quantile(simulated, 0.95, axis=0), 0.45 * np.std(simulated, axis=0)
    for result in (
        parallel_analysis(rng.normal(size=(n, p)), True, repeats=1000),
        parallel_analysis_from_eigenvalues(np.ones(p), n, repeats=1000),
    ):
        assert (np.abs(result.thresholds - expected) < tolerance).all()


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("shape", [(12, 4), (6, 9)])
@pytest.mark.filterwarnings("ignore::pcalib.NoMinimumWarning")
def test_cross_validation_equals_predicting_each_cell_from_the_others(rng, shape, standardize):
    X = rng.normal(size=shape) * rng.uniform(1, 3, shape[1]) + 5
    n, p = shape
    errors = cross_validate(X, standardize, folds=n).errors
    expected = np.zeros((n, p, len(errors)))
    for i, j, k in np.ndindex(expected.shape):
        fit = pca(np.delete(X, i, axis=0), standardize=standardize)
        z, P = (X[i] - fit.mean) / fit.scale, fit.eigenvectors[:, :k]
        scores = np.linalg.lstsq(np.delete(P, j, axis=0), np.delete(z, j))[0]
        expected[i, j, k] = (
            (z[j] - P[j] @ scores) * fit.scale[j] / (X[:, j].std(ddof=1) if standardize else 1)
        )
    assert_allclose(errors, (expected**2).mean(axis=(0, 1)), rtol=1e-8)


def test_noiseless_data_and_constant_columns(rng):
    X = np.column_stack([of_rank(rng, 2, 50, 8, noise=0), np.full(50, 0.1)])
    assert cross_validate(X, True).n_components == parallel_analysis(X, True).n_components == 2
    assert cross_validate(X, max_components=5).n_components == 2
    assert_allclose(bootstrap(X, standardize=True).eigenvectors[:, -1], 0, atol=1e-12)
    assert cross_validate(X[:, :1]).n_components == parallel_analysis(X[:, :1]).n_components == 0


@pytest.mark.filterwarnings("ignore::pcalib.NoMinimumWarning")
def test_a_seed_fixes_the_result(correlated):
    for run in (
        lambda seed: parallel_analysis(correlated, seed=seed).thresholds,
        lambda seed: parallel_analysis_from_eigenvalues([1.5, 0.5], 30, seed=seed).thresholds,
        lambda seed: cross_validate(correlated, seed=seed).errors,
        lambda seed: bootstrap(correlated, seed=seed).eigenvalues,
    ):
        assert_array_equal(run(1), run(1))
        assert (run(1) != run(2)).any()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X: pcalib.kaiser_rule(pca(X, 1)), "all the eigenvalues"),
        (lambda X: pcalib.kaiser_rule(X), "flat list"),
        (lambda X: pcalib.kaiser_rule([2, -1]), "negative"),
        (lambda X: pcalib.kaiser_rule([2, 1], p=1), "p must be"),
        (lambda X: pcalib.cumulative_rule([2, 1], 90), "share must be a fraction"),
        (lambda X: parallel_analysis_from_eigenvalues([20, 10], 50), "correlation matrix"),
        (lambda X: parallel_analysis(X, repeats=10**9), "repeats"),
        (lambda X: parallel_analysis(X, 3), "True or False"),
        (lambda X: cross_validate(X, folds=1), "folds"),
        (lambda X: cross_validate(X, max_components=4), "from 0 to 3"),
        (lambda X: cross_validate(X[:2]), "too few distinct rows"),
        (lambda X: bootstrap(X, level=95), "level"),
        (lambda X: bootstrap(np.tile(X, 500), repeats=100_000), "Ask for fewer"),
    ],
)
def test_bad_settings_are_refused(correlated, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(correlated)


def with_totals(X, groups):
    return np.column_stack([X, X.reshape(len(X), groups, -1).sum(axis=2)])


def as_percentages(X):
    return 100 * X / X.sum(axis=1, keepdims=True)


SUMS = {
    "a total": lambda X: with_totals(X, 1),
    "a rounded total": lambda X: with_totals(X, 1).round(1),
    "three subtotals": lambda X: with_totals(X, 3).round(2),
    "percentages": as_percentages,
    "rounded percentages": lambda X: as_percentages(X).round(1),
}


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("tied", SUMS.values(), ids=SUMS)
def test_columns_that_add_up_do_not_fool_cross_validation(rng, tied, standardize):
    tables = [rng.normal(size=(200, 2)) @ rng.normal(size=(2, 12)) for _ in range(5)]
    found = [cross_validate(tied(X + rng.normal(20, 0.5, X.shape)), standardize) for X in tables]
    assert all(result.n_components == result.errors.argmin() for result in found)
    assert np.mean([result.n_components for result in found]) == pytest.approx(2, abs=0.45)


def test_a_search_that_ends_before_the_error_turns_gives_no_answer(rng):
    with pytest.warns(pcalib.NoMinimumWarning, match="No minimum was found.* at 56 components"):
        result = cross_validate(datasets.nci60())
    assert result.n_components is None and len(result.errors) == 57
    X = of_rank(rng, 3, 200, 12)
    with pytest.warns(pcalib.NoMinimumWarning, match="at 2 components"):
        assert cross_validate(X, max_components=2).n_components is None
    assert cross_validate(X, max_components=3).n_components == 3


@pytest.mark.parametrize("standardize", [False, True])
def test_three_parts_of_a_whole_with_one_cause(rng, standardize):
    parts = 40 + rng.normal(0, 8, (60, 1)) * [1, -1] + rng.normal(0, 0.7, (60, 2))
    assert cross_validate(np.column_stack([parts, 100 - parts.sum(axis=1)]), standardize).n_components == 1


@pytest.mark.parametrize(("groups", "unit"), [(1, 1), (1, 1000), (1, 0.01), (3, 1)])
def test_totals_that_were_rounded_coarsely_are_left_out(rng, groups, unit):
    parts = rng.normal(size=(400, 2)) @ rng.normal(size=(2, 12)) + rng.normal(20, 0.7, (400, 12))
    X = with_totals(parts, groups).round() * unit
    found, without = cross_validate(X), cross_validate(X[:, :12])
    assert found.n_components == without.n_components == 2
    assert_allclose(found.errors, without.errors)


def test_columns_of_small_whole_numbers_are_not_taken_for_totals(rng):
    for p, top in [(3, 1), (3, 2), (4, 1), (5, 4), (8, 6)] * 4:
        X = (top / 2 + top / 4 * (rng.normal(size=(50, 1)) + rng.normal(size=(50, p)))).round().clip(0, top)
        assert rounded_totals(X) == []


@pytest.mark.parametrize("order", [range(9), [8, 0, 1, 2, 6, 3, 4, 5, 7]])
def test_rounded_subtotals_and_their_grand_total_are_all_found(rng, order):
    parts = rng.normal(size=(200, 1)) @ rng.normal(size=(1, 6)) + rng.normal(10, 0.7, (200, 6))
    X = np.column_stack([with_totals(parts, 2), parts.sum(axis=1)]).round()
    assert {order[j] for j in rounded_totals(X[:, order])} == {6, 7, 8}


@pytest.mark.parametrize(("n", "p"), [(12, 4), (60, 12), (300, 20)])
def test_columns_that_add_up_by_luck_are_not_totals(rng, n, p):
    for _ in range(5):
        one_cause = (rng.normal(size=(n, 1)) + 0.3 * rng.normal(size=(n, p))) * rng.uniform(0.3, 1.5, p)
        assert rounded_totals(one_cause.round()) == []
        X = rng.normal(30, 5, (n, p)).round()
        X[:, 0] = X[:, 1] + rng.choice([-1, 0, 1], n, p=[0.15, 0.7, 0.15])  # a near copy
        X[:, 2] = np.arange(n) % 20 == 0  # and a rare event, which changes no sum by much
        assert rounded_totals(X) == []
