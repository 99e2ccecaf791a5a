"""Ellipses hold what they say they hold, and the outlier plot shows the model's own limits."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from scipy import stats

from pcalib import covariance, datasets, mahalanobis, pca, plots
from pcalib.plots.ellipses import GroupEllipses


@pytest.fixture
def ax():
    return Figure().add_subplot()


def title(ax):
    return ax.get_title("left").replace("\n", " ")


@pytest.mark.parametrize("level", [0.5, 0.95])
@pytest.mark.parametrize("n", [3, 4, 8, 50])
@pytest.mark.parametrize("kind", ["rows", "mean"])
def test_the_stated_level_holds_however_small_the_group(kind, n, level):
    samples = np.random.default_rng(n).normal(size=(4000, n + 1, 2)) @ [[2, 1], [0, 0.3]]
    groups, target = samples[:, :n], samples[:, n] if kind == "rows" else 0
    Z = groups - groups.mean(axis=1, keepdims=True)
    gap = target - groups.mean(axis=1)
    squared = np.vecdot(gap, np.linalg.solve(Z.mT @ Z / (n - 1), gap[..., None])[..., 0])
    held = np.mean(squared <= GroupEllipses(kind, level).radius(n) ** 2)
    assert held == pytest.approx(level, abs=3.5 * np.sqrt(level * (1 - level) / 4000))


@pytest.mark.parametrize(("kind", "words"), [("rows", "new row"), ("mean", "confidence regions")])
def test_each_ellipse_is_drawn_at_hotellings_radius_and_says_what_it_is(ax, kind, words):
    wine = datasets.wine()
    model = pca(wine, standardize=True)
    plots.scores(model, wine, wine.labels, ellipses=kind, level=0.9, ax=ax)
    for name, ellipse, dots in zip(np.unique(wine.labels), ax.patches, ax.collections, strict=True):
        T = model.transform(wine)[wine.labels == name, :2]
        n = len(T)
        squared = 2 * (n - 1) / (n - 2) * stats.f.ppf(0.9, 2, n - 2) * (1 / n + (kind == "rows"))
        rim = ellipse.get_patch_transform().transform([[1, 0], [0, 1], [0.6, 0.8]])
        assert_allclose(mahalanobis(rim, T.mean(axis=0), covariance(T)) ** 2, squared)
        assert_allclose(ellipse.get_edgecolor()[:3], dots.get_facecolor()[0, :3])
    assert words in title(ax) and "90%" in title(ax) and "Widened" not in title(ax)


def test_groups_too_small_for_a_useful_ellipse_are_reported(correlated, ax):
    X = np.vstack([correlated, correlated[[0, 0, 0, 0]]])
    groups = ["pair"] * 2 + ["trio"] * 3 + ["rest"] * 35 + ["copies"] * 4
    plots.scores(pca(X), X, groups, ellipses=True, ax=ax)
    assert len(ax.patches) == 2
    assert "None for 2 groups" in title(ax) and "whole: trio (3 rows)." in title(ax)
    assert np.ptp(ax.get_xlim()) < 3 * np.ptp(pca(X).transform(X)[:, 0])


@pytest.mark.parametrize(("groups", "rows", "apart"), [(3, 10, 10), (3, 10, 0), (4, 5, 12)])
def test_the_level_holds_when_fitting_has_pulled_the_groups_apart(ax, rng, groups, rows, apart):
    means, held = apart * np.eye(groups, 1000), []
    for _ in range(15):
        X = means.repeat(rows, axis=0) + rng.normal(size=(groups * rows, 1000))
        model = pca(X, 2)
        plots.scores(model, X, np.arange(len(X)) // rows, ellipses="mean", ax=ax)
        for ellipse, mean in zip(ax.patches[-groups:], model.transform(means), strict=True):
            held.append(np.hypot(*ellipse.get_patch_transform().inverted().transform(mean)) <= 1)
    assert np.mean(held) >= 0.9
    assert "Widened" in title(ax)


def test_the_level_holds_when_gaps_have_drawn_the_groups_together(ax, rng):
    held = []
    for _ in range(25):
        means = 1.3 * rng.normal(size=(3, 10))
        X = means.repeat(50, axis=0) + rng.normal(size=(150, 10))
        X[rng.random(X.shape) < 0.4] = np.nan
        model = pca(X, 2, missing="estimate")
        plots.scores(model, X, np.arange(150) // 50, ellipses="mean", ax=ax)
        for ellipse, mean in zip(ax.patches[-3:], model.transform(means), strict=True):
            held.append(np.hypot(*ellipse.get_patch_transform().inverted().transform(mean)) <= 1)
    assert np.mean(held) >= 0.9


@pytest.mark.parametrize("share_missing", [0, 0.002, 0.4])
def test_the_title_says_widened_just_when_the_ellipse_is(ax, rng, share_missing):
    X = rng.normal(size=(200, 2)) @ rng.normal(size=(2, 6)) + rng.normal(size=(200, 6))
    X[rng.random(X.shape) < share_missing] = np.nan
    model = pca(X, 2, missing="estimate")
    plots.scores(model, X, ["all"] * 200, ellipses="rows", ax=ax)  # one group, so gaps cannot shift its mean
    plain = (2 * GroupEllipses("rows", 0.95).radius(200)) ** 2 * covariance(model.transform(X)).trace()
    grew = ax.patches[0].width ** 2 + ax.patches[0].height ** 2 > plain * (1 + 1e-9)
    assert grew == ("Widened" in title(ax)) == (share_missing == 0.4)


@pytest.mark.parametrize("log", [False, True])
def test_the_outlier_plot_separates_rows_far_along_from_rows_far_off(ax, log):
    X = np.random.default_rng(0).normal(size=(200, 4)) * [5, 3, 0.1, 0.1]
    model, new = pca(X, 2), np.array([[1, 1, 0.1, 0], [40, 0, 0, 0], [1, 0, 9, 0]])
    plots.outliers(model, new, alpha=0.01, log=log, ax=ax)
    T = model.transform(new)
    expected = [(T**2 / model.eigenvalues).sum(axis=1), ((new - model.inverse_transform(T)) ** 2).sum(axis=1)]
    assert_allclose(ax.collections[0].get_offsets().T, expected)
    assert (ax.lines[0].get_xdata()[0], ax.lines[1].get_ydata()[0]) == model.limits(0.01)
    ax.figure.draw_without_rendering()
    assert [text.get_text() for text in ax.texts if text.get_visible()] == ["2", "1"]
    assert "1% of new rows" in title(ax) and "1 of 3 for T², 1 for Q, 0 for both" in title(ax)


def test_the_limits_are_in_view_when_no_row_is_near_them(correlated, ax):
    model = pca(correlated, 2)
    plots.outliers(model, model.mean, ax=ax)
    assert np.less(model.limits(), [ax.get_xlim()[1], ax.get_ylim()[1]]).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X: plots.scores(pca(X), X, ellipses=0.95), '"rows" or "mean"'),
        (lambda X: plots.scores(pca(X), X, ellipses="mean", level=95), "level must be a fraction"),
        (lambda X: plots.outliers(pca(X), X), "keep"),
        (lambda X: plots.outliers(X, X), "fitted PCA"),
        (lambda X: plots.outliers(pca(X, 2), X, alpha=5), "alpha"),
    ],
)
def test_a_region_with_no_meaning_is_refused(correlated, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(correlated)


def test_groups_that_share_a_colour_differ_in_their_ellipses(rng):
    X = rng.normal(size=(140, 3))
    ax = plots.scores(pca(X), X, np.arange(140) % 14, ellipses="rows")
    assert len({(ellipse.get_edgecolor(), ellipse.get_linestyle()) for ellipse in ax.patches}) == 14


def test_dates_colour_the_points_in_their_order(rng):
    X, days = rng.normal(size=(30, 3)), rng.permutation(30)
    by_date, by_number = (plots.scores(pca(X), X, colour=key) for key in (days.astype("M8[D]"), days))
    assert (by_date.collections[0].get_facecolor() == by_number.collections[0].get_facecolor()).all()


def test_a_row_with_a_gap_is_plotted_where_the_model_puts_it(rng, ax):
    X = rng.normal(size=(60, 4))
    model = pca(X, 2, missing="estimate")
    X[3, 1] = np.nan
    plots.outliers(model, X, ax=ax)
    expected = model.mahalanobis(X[3]) ** 2, model.reconstruction_error(X[3])
    assert_allclose(ax.collections[0].get_offsets()[3], expected)


def test_an_empty_row_is_owned_up_to_and_a_row_at_the_mean_stays_on_a_log_plot(rng, ax):
    X = rng.normal(size=(60, 4))
    model = pca(X, 2, missing="estimate")
    X[0], X[1] = np.nan, model.mean
    plots.outliers(model, X, log=True, labels=True, ax=ax)
    ax.figure.canvas.draw()
    assert "of 59 for T²" in title(ax) and "no values: 1 of the rows" in title(ax)
    assert (ax.collections[0].get_offsets()[1:] > 0).all()


def test_one_row_of_a_frame_keeps_its_name(rng, ax):
    frame = pd.DataFrame(rng.normal(size=(60, 4)), columns=list("abcd")).rename(index={5: "Monday"})
    plots.outliers(pca(frame, 2), frame.loc["Monday"], labels=True, ax=ax)
    assert [text.get_text() for text in ax.texts] == ["Monday"]


def test_a_log_scree_plot_of_like_eigenvalues_has_ticks_to_read_by(ax):
    plots.scree(np.linspace(130, 70, 30), log=True, ax=ax)
    assert sum(70 <= tick <= 130 for tick in ax.get_yticks()) >= 3
