"""The sums behind T² and Q for a row with gaps, against the covariance matrix worked out in full."""

import numpy as np
import pytest

from pcalib import pca
from pcalib.solver.filled import Beside, Within


def in_full(R, columns, errors, matrix):
    filled = R.copy()
    filled[:, columns] -= errors.T
    eigenvalues = np.linalg.svd(filled @ matrix, compute_uv=False) ** 2
    return eigenvalues.sum(), ((eigenvalues / eigenvalues.sum()) ** 2).sum()


@pytest.mark.parametrize(("r", "p", "g"), [(20, 20, 0), (20, 20, 2), (20, 20, 15), (8, 60, 2), (8, 60, 30)])
@pytest.mark.parametrize("largest", [1, 1e8])
def test_the_sums_are_those_of_the_filled_rows(r, p, g, largest):
    rng = np.random.default_rng(g)
    scale = rng.uniform(1, 9, p)
    R = rng.normal(size=(r, p)) * scale
    R[:, :2] *= largest  # two columns that the components nearly equal, which the short way cannot bear
    P = np.linalg.svd(R / scale).Vh[:3].T
    columns = np.array([np.arange(g), p - 1 - np.arange(g)])
    off = (np.eye(p) - P @ P.T) / scale[:, None]
    for distance, matrix in ((Within(R, P), P), (Beside(R, scale, P), off)):
        errors = 0.7 * distance.root[columns]
        found = np.transpose(distance.spread(columns, errors))
        expected = [in_full(distance.root.T, *each, matrix) for each in zip(columns, errors, strict=True)]
        np.testing.assert_allclose(found, expected, rtol=1e-6)
        lengths = np.linalg.norm(R, axis=0)
        np.testing.assert_allclose(np.linalg.norm(distance.root, axis=1), lengths)


@pytest.mark.parametrize(("largest", "offset"), [(1e3, 0), (1e5, 0), (1e6, 0), (1e9, 0), (1e3, 1e9)])
def test_rows_seen_only_in_a_huge_column_get_an_ordinary_q(largest, offset):
    for rng in map(np.random.default_rng, range(6)):
        X = rng.normal(size=(400, 2)) @ rng.normal(size=(2, 3)) + rng.normal(size=(400, 3)) / 2
        X = X * [largest, 1, 1] + offset
        model, new = pca(X[:200], 2, missing="estimate"), X[200:]
        whole = model.reconstruction_error(new)
        Q = model.reconstruction_error(new * [1, np.nan, np.nan])
        assert np.mean(np.quantile(whole, 0.95) < Q) < 0.15
        assert 0.4 < np.median(Q) / np.median(whole) < 2.5
