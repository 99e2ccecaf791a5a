"""Turns any container of real numbers into `Numbers`, or says what is wrong with it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from os import PathLike
from typing import Any

import numpy as np

from pcalib.checks.numbers import EPSILON, Names, Numbers

Columns = list[tuple[Hashable, Any]]
PLAIN_TYPES = {"float64", "int64", "int32", "int16", "int8", "uint32", "uint16", "uint8"}


def read(X: Any, title: str = "X") -> Numbers:
    """The numbers in X, with its column names if it has any. An array is not copied."""
    if isinstance(X, Numbers):
        return X
    if type(X) is np.ndarray and not X.dtype.names:
        return _read_array(X, None, title)
    _refuse_other_things(X, title)
    if _is_frame_of_one_type(X):
        return _read_array(X.to_numpy(), tuple(X.columns.tolist()), title)
    if (values := _as_exact_floats(X)) is not None:
        return _read_array(values, tuple(X.columns), title)
    if columns := _named_columns(X):
        return _read_columns(columns, title)
    names = tuple(X.columns) if hasattr(X, "columns") else None
    return _read_array(getattr(X, "values", X) if names else X, names, title)


def labels(X: Any) -> Names:
    """The column names of a table, or the index of a pandas Series that holds one row."""
    if hasattr(X, "iloc"):
        return tuple(X.index if X.ndim == 1 else X.columns)
    return None if type(X) is np.ndarray else read(X).columns


def row_names(X: Any) -> Names:
    """The index of a DataFrame, or the row names of one of pcalib's own tables. Otherwise None."""
    if hasattr(X, "iloc"):
        return tuple(X.index) if X.ndim == 2 else (X.name,)
    names = getattr(X, "rows", None)
    return tuple(names) if isinstance(names, Sequence) and len(names) else None


def _refuse_other_things(X: Any, title: str) -> None:
    if isinstance(X, str | PathLike) or hasattr(X, "readline"):
        what = f"the text {X[:60]!r}" if isinstance(X, str) else "a file"
        raise ValueError(f"{title} is {what}, not numbers. To open a file, use pcalib.tables.read_table.")
    if hasattr(X, "toarray"):
        raise ValueError(f"{title} is a sparse matrix, which centring would fill. Pass {title}.toarray().")
    if type(X).__name__ == "LazyFrame":
        raise ValueError(f"{title} is a LazyFrame, which holds no numbers yet. Pass {title}.collect().")
    if X is None or isinstance(X, Iterator | Set) or callable(X):
        what = "None" if X is None else f"a {type(X).__name__}"
        raise ValueError(f"{title} is {what}, not numbers. Pass a list of rows, an array or a DataFrame.")


def _is_frame_of_one_type(X: Any) -> bool:
    if not (hasattr(X, "iloc") and X.ndim == 2):
        return False
    dtypes = set(X.dtypes.tolist())
    return len(dtypes) <= 1 and all(isinstance(dtype, np.dtype) for dtype in dtypes)


def _as_exact_floats(X: Any) -> np.ndarray | None:
    """A frame of plain numbers in one step, if no digit is lost. A wide one is slow column by column."""
    is_polars = hasattr(X, "get_columns")
    if not (is_polars or hasattr(X, "iloc") and X.ndim == 2):
        return None
    # In pandas, a capital letter marks a type whose gaps are not NaN.
    types = {str(dtype).lower() if is_polars else str(dtype) for dtype in set(X.dtypes)}
    if not types or not types <= PLAIN_TYPES:
        return None
    values = np.asarray(X.to_numpy(), float)
    has_long_integers = types != {"float64"} and ((values >= 2**53).any() or (values <= -(2**53)).any())
    return None if has_long_integers else values


def _named_columns(X: Any) -> Columns:
    """The columns of a container that keeps them by name, and none for any other."""
    if isinstance(X, Mapping) or (hasattr(X, "iloc") and X.ndim == 2):
        return list(X.items())
    if hasattr(X, "get_columns"):  # polars
        return [(column.name, column) for column in X.get_columns()]
    if hasattr(X, "column_names") and hasattr(X, "schema"):  # pyarrow, which stores an index as a column
        index = (X.schema.pandas_metadata or {}).get("index_columns", [])
        return [pair for pair in zip(X.column_names, X.columns, strict=True) if pair[0] not in index]
    if isinstance(X, np.ndarray) and X.dtype.names:
        return [(name, X[name]) for name in X.dtype.names]
    if isinstance(X, list | tuple) and all(hasattr(row, "keys") for row in X):
        records = [dict(row) for row in X]
        names = dict.fromkeys(name for record in records for name in record)
        return [(name, [record.get(name) for record in records]) for name in names]
    return []


def _read_columns(columns: Columns, title: str) -> Numbers:
    names = tuple(name for name, _ in columns)
    parts = [_read_array(column, (name,), title, one_column=True) for name, column in columns]
    values = np.empty((len(parts[0].values), len(parts)), order="F")
    numbers = Numbers(values, names, np.array([part.precision for part in parts]), title)
    indexes = [(j, column.index) for j, (_, column) in enumerate(columns) if hasattr(column, "iloc")]
    for j, index in indexes:
        if not index.equals(indexes[0][1]):
            numbers.refuse(j, "has other row labels than the rest. Align them with pandas.DataFrame.")
    for j, part in enumerate(parts):
        if part.values.shape != (len(values), 1):
            numbers.refuse(j, f"has {part.values.size} values, but the first has {len(values)}.")
        values[:, j] = part.values[:, 0]
    return numbers


def _read_array(X: Any, names: Names, title: str, one_column: bool = False) -> Numbers:
    values = _as_array(X, title)
    numbers = Numbers(values.reshape(-1, 1) if one_column else values, names, EPSILON, title)
    if not values.size:
        raise ValueError(f"{title} is empty: its shape is {values.shape}.")
    if type(X) is not np.ndarray and _holds_categories(X):
        numbers.refuse(0, "holds categories, not numbers. Leave it out, or code it as 0/1 columns.")
    if values.dtype.kind == "f":
        if values.itemsize > 8:
            return numbers._replace(values=numbers.values.astype(float))
        return numbers if values.itemsize == 8 else numbers._replace(precision=_epsilon(values))
    if values.dtype.kind in "biu":
        return _short_enough(numbers)
    cells = [_number(value, cell, numbers) for cell, value in np.ndenumerate(numbers.values)]
    return numbers._replace(values=np.reshape(cells, numbers.values.shape))


def _epsilon(values: np.ndarray) -> float:
    return float(np.finfo(values.dtype).eps)


def _as_array(X: Any, title: str) -> np.ndarray:
    """X with NaN for whatever is masked, and with its numbers still numbers if it also holds text."""
    X = [_unmasked(row) for row in X] if isinstance(X, list | tuple) else _unmasked(X)
    try:
        values = np.atleast_1d(np.asarray(X))
    except ValueError:
        raise ValueError(f"The rows of {title} differ in length. Give each one value per column.") from None
    return np.atleast_1d(np.asarray(X, dtype=object)) if values.dtype.kind in "SUc" else values


def _unmasked(X: Any) -> Any:
    if not (isinstance(X, np.ndarray) and hasattr(X, "mask")):  # naming np.ma would import it
        return X
    masked: Any = X
    gap: Any = np.nan if X.dtype.kind in "biuf" else None
    return np.where(masked.mask, gap, masked.data)


def _holds_categories(column: Any) -> bool:
    kind = getattr(column, "dtype", None) or getattr(column, "type", None)
    return not isinstance(kind, np.dtype) and str(kind).startswith(("category", "dictionary"))


def _short_enough(numbers: Numbers) -> Numbers:
    """Integers whose variation survives conversion to floating point."""
    values = numbers.values
    if values.itemsize == 8 and max(int(values.max()), -int(values.min())) > 2**53:
        spread, size = np.ptp(values, axis=0).astype(float), np.abs(values.astype(float)).max(axis=0)
        for j in np.flatnonzero((size > 2**53) & (spread > 0) & (spread < 1e-9 * size)):
            advice = "Subtract its smallest value first."
            numbers.refuse(int(j), f"has integers too long for floating point. {advice}")
    return numbers


def _number(value: Any, cell: tuple[int, ...], numbers: Numbers) -> float:
    if value is None or type(value).__name__ in ("NAType", "MaskedConstant"):
        return np.nan
    if isinstance(value, str | bytes):
        advice = "Leave the column out, or convert it to numbers."
        numbers.refuse_cell(cell, f"the text {value[:40]!r}", advice)
    if not isinstance(value, complex | np.complexfloating | np.datetime64 | np.timedelta64):
        with suppress(TypeError, ValueError, OverflowError):
            return float(value)
    advice = "Leave it out, or convert it to real numbers."
    return numbers.refuse_cell(cell, f"a {type(value).__name__} value", advice)
