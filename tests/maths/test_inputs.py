"""Every reasonable container gives the same answer, and every bad input a message that names the cause."""

import copy
import dataclasses
import io
import pickle
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import pcalib
from pcalib import datasets, eigendecompose, mahalanobis, pca

WHOLE = np.array([[1, 0, 5], [4, 1, 2], [2, 1, 9], [8, 0, 3], [7, 1, 7]])
FRAME = pd.DataFrame(WHOLE, columns=["age", "owner", "debt"])
POLARS = pl.DataFrame(FRAME.to_dict("list"))
WITH_NAMES = {
    "list of dicts": FRAME.to_dict("records"),
    "list of series": [row[::-1] if i else row for i, row in FRAME.iterrows()],
    "dict of lists": FRAME.to_dict("list"),
    "record array": FRAME.to_records(index=False),
    "polars": POLARS,
    "pyarrow": pa.table(FRAME),
    "pyarrow with an index": pa.table(FRAME.set_axis([9, 2, 5, 1, 30])),
}
TABLE_FUNCTIONS = [pca, pcalib.variance, pcalib.covariance, pcalib.correlation, pcalib.standardize]
CONTAINERS = {
    "lists": WHOLE.tolist(),
    "decimals": [[Decimal(cell) for cell in row] for row in WHOLE.tolist()],
    **{
        kind: WHOLE.astype(kind)
        for kind in ["u1", "i2", "u8", "f2", "f4", "f8", ">f8", "longdouble", "object"]
    },
    "column-major": np.asfortranarray(WHOLE, dtype=float),
    "strided": np.repeat(WHOLE * 1.0, 2, axis=1)[:, ::2],
    "nothing masked": np.ma.masked_less(WHOLE, 0),
    "frame": FRAME,
    "mixed frame": FRAME.astype({"age": "float32", "owner": bool, "debt": object}),
    "nullable frame": FRAME.astype({"age": "Int64", "owner": "boolean", "debt": "Float32"}),
}
BAD_COLUMNS = {
    "missing value.*row 2": [1, 2, np.nan, 4, 5],
    "missing value.*row 1": pd.array([1, None, 3, 4, 5], dtype="Int64"),
    "missing value.*row 0": pd.array([None, True, False, True, True], dtype="boolean"),
    "missing value.*row 4": np.array([1, 2, 3, 4, None]),
    "infinite value.*row 3": [1, 2, 3, -np.inf, 5],
    "text 'a'": list("abcde"),
    "text '1'": list("12345"),
    "text 'n/a' in row 1": [1, "n/a", 3, 4, 5],
    "categories": pd.Categorical([1, 2, 3, 1, 2]),
    "complex": np.arange(5) + 1j,
    "datetime": pd.date_range("2020-01-01", periods=5, unit="ns"),
    "Timestamp": pd.date_range("2020-01-01", periods=5, tz="UTC"),
    "timedelta": pd.to_timedelta(range(5)),
    "integers too long": 2**60 + np.arange(5),
}


def result(function, X):
    return function(X).loadings if function is pca else function(X)


@pytest.mark.usefixtures("either_route")
@pytest.mark.parametrize("X", CONTAINERS.values(), ids=CONTAINERS)
def test_containers_agree_and_are_left_unchanged(X):
    before = copy.deepcopy(X)
    for function in TABLE_FUNCTIONS:
        assert_allclose(result(function, X), result(function, WHOLE * 1.0), atol=1e-13)
    assert pca(X).transform(X).dtype == float
    assert_allclose(pca(X).transform(X), pca(WHOLE).transform(WHOLE), atol=1e-13)
    assert_array_equal(np.asarray(X), np.asarray(before))


@pytest.mark.parametrize("X", WITH_NAMES.values(), ids=WITH_NAMES)
def test_containers_with_names_keep_them(X):
    model = pca(X)
    assert model.feature_names == ("age", "owner", "debt")
    assert_allclose(model.loadings, pca(WHOLE).loadings, atol=1e-13)
    swapped = pca(FRAME[["debt", "age", "owner"]])
    assert_allclose(swapped.transform(X), model.transform(WHOLE), atol=1e-13)


@pytest.mark.parametrize(
    ("X", "kind"),
    [
        (FRAME.corr(), "correlation matrix.*eigendecompose"),
        (FRAME.corr().round(2).values.tolist(), "correlation matrix"),
        (np.corrcoef(WHOLE.T).astype("f4"), "correlation matrix"),
        (datasets.cork_correlation(), "correlation matrix"),
        (FRAME.corr().sort_values("debt"), "correlation matrix"),
        (np.tril(FRAME.corr()), "correlation matrix"),
        (FRAME.cov(), "covariance matrix.*eigendecompose"),
        (np.linalg.norm(WHOLE[:, None] - WHOLE, axis=2), "matrix of distances"),
    ],
)
def test_a_matrix_computed_from_the_data_is_not_taken_for_them(X, kind):
    for function in (pca, pcalib.bootstrap, pcalib.cross_validate, pcalib.parallel_analysis):
        with pytest.raises(ValueError, match=kind):
            function(X)
    assert pca(np.roll(np.asarray(X), 1, axis=0)[::-1]).n_samples == len(np.asarray(X))


@pytest.mark.parametrize("shape", [(3, 40), (5000, 40)])
@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize("column", [0, 7])
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_bad_cell_in_new_rows_is_found_even_in_a_constant_column(rng, shape, offset, column, value):
    training, new = rng.normal(size=(60, 40)) + offset, rng.normal(size=shape) + offset
    training[:, 7], new[-1, column] = 1, value
    for k in (1, 3):
        with pytest.raises(ValueError, match=f"Column {column} of X .* row {shape[0] - 1}"):
            pca(training, k).transform(new)


@pytest.mark.usefixtures("either_route")
def test_booleans_count_as_zero_and_one():
    X = np.column_stack([WHOLE > 3, np.ones(5, bool)])
    assert_allclose(pca(X).loadings, pca(X * 1.0).loadings)


@pytest.mark.usefixtures("either_route")
def test_each_column_of_a_frame_has_its_own_precision(rng):
    a, b, c = rng.normal(size=(3, 50))
    frame = pd.DataFrame({"a": a, "rounded a": a.astype(np.float32), "b": b, "nearly b": b + 1e-10 * c})
    assert pca(frame).n_components == 3


@pytest.mark.parametrize("cause", BAD_COLUMNS)
def test_a_bad_column_is_named(cause):
    frame = FRAME.assign(debt=BAD_COLUMNS[cause])
    for function in [*TABLE_FUNCTIONS, pca(FRAME).transform, pcalib.bootstrap, pcalib.cross_validate]:
        with pytest.raises(ValueError, match=f"Column 'debt' of X .*{cause}"):
            function(frame)


@pytest.mark.parametrize("shape", [(5000, 3), (3, 5000)])
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_one_bad_cell_in_a_large_table_is_found(rng, shape, value):
    X = rng.normal(size=shape)
    X[-2, -1] = value
    with pytest.raises(ValueError, match=f"Column {shape[1] - 1} of X .* row {shape[0] - 2}"):
        pca(X)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        ([[1, 2, 3]], "one row"),
        ([], "empty"),
        (FRAME[[]], "empty"),
        (FRAME.astype({"age": float})[:0], "empty"),
        ([1, 2, 3], "2-D"),
        (np.ones((2, 2, 2)), "2-D"),
        ([[1, 2], [3]], "differ in length"),
        ([[1, "2"], [3, 4]], "Column 1 of X has the text '2'"),
        ("data.csv", "text 'data.csv'"),
        (Path("data.csv"), "read_table"),
        (io.StringIO("1,2"), "read_table"),
        (None, "X is None"),
        (iter(WHOLE), "Pass a list of rows"),
        ({"a": [1, 2], "b": [1, 2, 3]}, "Column 'b' of X has 3 values, but the first has 2"),
        (FRAME.to_dict(), "Column 'age' of X has a dict value"),
        ({"a": FRAME.age, "b": FRAME.debt[::-1]}, "Column 'b' of X has other row labels"),
        ([{"a": 1, "b": 2}, {"a": 3}], "Column 'b' of X has a missing value.*row 1.*missing=.estimate"),
        (list(np.ma.masked_equal(WHOLE, 9)), "Column 2 of X has a missing value"),
        (tuple(np.ma.masked_equal(WHOLE * 1.0, 9)), "Column 2 of X has a missing value"),
        (np.ma.masked_equal(WHOLE, 9).view("i8,i8,i8").ravel(), "Column 'f2' of X has a missing value"),
        (POLARS.lazy(), "collect"),
        (POLARS.with_columns(debt=-(2**60) - pl.col("debt")), "Column 'debt' of X has integers too long"),
        (POLARS.with_columns(debt=pl.col("debt").cast(pl.Date)), "Column 'debt' of X has a datetime"),
        (POLARS.with_columns(debt=pl.col("debt").cast(pl.Datetime)), "Column 'debt' of X has a datetime"),
        (POLARS.with_columns(debt=pl.col("debt").cast(pl.Duration)), "Column 'debt' of X has a timedelta"),
        (POLARS.with_columns(debt=pl.col("debt").cast(pl.Time)), "Column 'debt' of X has a time"),
        (POLARS.with_columns(debt=pl.Series([1, None, 3, 4, 5])), "Column 'debt' of X has a missing"),
        (pa.table(FRAME.astype({"debt": "category"})), "Column 'debt' of X holds categories"),
        (pa.table(FRAME.astype({"debt": "M8[s]"})), "Column 'debt' of X has a datetime"),
        (np.ma.masked_equal(WHOLE, 9), "Column 2 of X has a missing value"),
        (sparse.eye(3), "sparse"),
        (np.full((4, 3), 0.1), "Every column of X is constant"),
    ],
)
def test_a_bad_table_is_refused(X, cause):
    with pytest.raises(ValueError, match=cause):
        pca(X)


@pytest.mark.parametrize("wanted", [True, False, np.True_, 0, -1, 0.0, 1.5, 2.0, np.nan, "2", "mle", [1]])
def test_a_senseless_n_components_is_refused(wanted):
    with pytest.raises(ValueError, match="n_components must be"):
        pca(WHOLE, wanted)


@pytest.mark.parametrize(
    ("wanted", "kept"), [(1, 1), (1.0, 2), (np.int8(2), 2), (np.float32(0.8), 1), (None, 2)]
)
def test_counts_and_fractions(B, wanted, kept):
    assert pca(B, wanted).n_components == pca(B).keep(wanted).n_components == kept


def test_all_of_the_variance_includes_the_tiniest_component(B):
    assert pca(B * [1, 1e-12], 1.0).n_components == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pca(WHOLE[:, [0, 1, 1]], 3), "too many: X has rank 2"),
        (lambda: pca(WHOLE, 10**30), "too many: X has rank 3"),
        (lambda: pca(WHOLE, 1).keep(2), "too many"),
        (lambda: pca(WHOLE, 1).keep(0.99), "too much"),
        (lambda: pca(WHOLE, standardize="no"), "True or False"),
        (lambda: pca(WHOLE, missing="drop"), 'missing must be one of "refuse", "estimate"'),
        (lambda: pca(WHOLE, feature_names=3), "each of the 3 columns"),
        (lambda: pcalib.bootstrap(WHOLE, seed="a"), "seed must be a whole number"),
        (lambda: pcalib.cross_validate(WHOLE, seed=1.5), "seed must be a whole number"),
        (lambda: pcalib.parallel_analysis(WHOLE, seed=-1), "seed must be a whole number"),
        (lambda: pca(WHOLE, feature_names=["a"]), "each of the 3 columns"),
        (lambda: pca(WHOLE).transform(WHOLE[:, :1]), "1 columns, but needs 3"),
        (lambda: pca(WHOLE, 2).inverse_transform(WHOLE), "scores has 3 columns, but needs 2"),
        (lambda: pca(FRAME).transform(FRAME.rename(columns={"age": "Age"})), r"missing \['age'\].*\['Age'\]"),
        (lambda: pca(FRAME).transform(FRAME.assign(extra=1)), r"unexpected \['extra'\]"),
        (lambda: pcalib.variance([1, 2], ddof=2), "at least 3"),
        (lambda: pcalib.variance([1, 2], ddof=-1), "ddof"),
        (lambda: eigendecompose([[1, 2], [0, 1]]), "not symmetric"),
        (lambda: eigendecompose(np.array([[1, 2], [0, 1]]) * 1e-200), "not symmetric"),
        (lambda: eigendecompose([[1e12, 0, 0], [0, 1, 0.5], [0, 0.4, 1]]), r"C\[1, 2\]"),
        (lambda: mahalanobis(WHOLE, WHOLE, [[1e20, 0, 0], [0, 1, 0.5], [0, 0.4, 1]]), r"C\[1, 2\]"),
        (lambda: eigendecompose(WHOLE), "square"),
        (lambda: eigendecompose([[1, np.nan], [np.nan, 1]]), "missing"),
        (lambda: mahalanobis([1, 1], [0, 0], [[1, 0.5], [0, 1]]), "not symmetric"),
        (lambda: mahalanobis([1, 1], [0, 0], [[1, 2], [2, 1]]), "not positive definite"),
        (lambda: mahalanobis([1, 1], [0, 0], -np.eye(2)), "not positive definite"),
        (lambda: mahalanobis([1, 1], [0, 0], np.zeros((2, 2))), "singular"),
        (lambda: mahalanobis([1, 1], [0], np.eye(2)), "y has 1 columns"),
        (lambda: mahalanobis(WHOLE, WHOLE[:2], np.eye(3)), "same number of rows"),
    ],
)
def test_a_bad_request_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_asymmetry_from_rounding_is_accepted(rng):
    for _ in range(200):
        Q = np.linalg.qr(rng.normal(size=(3, 3))).Q
        C = Q * [3, 0, -1] @ Q.T
        assert_allclose(eigendecompose(C)[0], [3, 0, -1], atol=1e-14)
        assert_allclose(eigendecompose(Q.T @ C @ Q)[0], [3, 0, -1], atol=1e-14)


def test_duplicate_names_work_in_order_and_are_refused_out_of_it():
    frame = FRAME.set_axis(["a", "a", "b"], axis=1)
    assert_allclose(pca(frame).transform(frame), pca(WHOLE).transform(WHOLE))
    with pytest.raises(ValueError, match="duplicate column name 'a'"):
        pca(frame).transform(frame.iloc[:, ::-1])


def test_names_carry_through():
    assert pca(FRAME).feature_names == ("age", "owner", "debt")
    assert pca(WHOLE, feature_names=np.array(["a", "b", "c"])).feature_names == ("a", "b", "c")
    assert pca(WHOLE).feature_names is None


@pytest.mark.usefixtures("either_route")
@pytest.mark.parametrize(
    "clone", [lambda model: model, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_model_cannot_be_changed(clone):
    model = clone(pca(FRAME, 2))
    assert_array_equal(model.transform(FRAME), pca(FRAME, 2).transform(FRAME))
    for name in ["mean", "scale", "eigenvalues", "eigenvectors", "loadings", "explained_ratio"]:
        with pytest.raises(ValueError, match="read-only"):
            getattr(model, name)[0] = 0
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(model, name, 0)
