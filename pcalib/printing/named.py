"""A result with the names of its rows and columns."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcalib.checks import Array
from pcalib.printing.grid import Grid
from pcalib.printing.text import short_names

MOST_ROWS, ROWS_AT_EACH_END = 60, 10
MOST_COLUMNS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Named:
    """A table of results that prints with its names. `PCA.named` makes one, and numpy takes it as an array.

    Attributes
    ----------
    title : str
    values : ndarray
    rows : tuple
        Their names. A table of over 60 rows is printed in part.
    columns : tuple
        Their names. A table of over 10 columns is printed in part.
    """

    title: str
    values: Array
    rows: tuple[Hashable, ...]
    columns: tuple[Hashable, ...]

    def to_pandas(self) -> Any:
        """The whole table as a DataFrame, to sort, join or save."""
        import pandas as pd

        return pd.DataFrame(self.values, index=pd.Index(self.rows), columns=list(self.columns), copy=True)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def __getitem__(self, column: Hashable) -> Array:
        """One column, by name."""
        if not isinstance(column, str) or column not in self.columns:
            raise ValueError(
                f"Ask for a column, such as {self.columns[0]!r}, or use .values or .to_pandas()."
            )
        return self.values[:, self.columns.index(column)]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        return self._grid().as_text()

    def _repr_html_(self) -> str:
        return self._grid().as_html()

    def _grid(self) -> Grid:
        n, k = self.values.shape
        shown = range(n) if n <= MOST_ROWS else [*range(ROWS_AT_EACH_END), *range(n - ROWS_AT_EACH_END, n)]
        values = self.values[:, :MOST_COLUMNS]
        formats = [_format_for(column) for column in values.T]
        rows = [["", *short_names(self.columns[:MOST_COLUMNS])]]
        names = short_names(self.rows[i] for i in shown)
        rows += [[name, *map(format, values[i], formats)] for name, i in zip(names, shown, strict=True)]
        if n > MOST_ROWS:
            rows.insert(ROWS_AT_EACH_END + 1, ["..."] + [""] * len(formats))
        is_whole = n <= MOST_ROWS and k <= MOST_COLUMNS
        note = "" if is_whole else f" (part of {n:,} x {k:,}; .to_pandas() has it all)"
        return Grid(self.title + note, rows)


def _format_for(column: Array) -> str:
    """One number of decimal places for a whole column, so that its digits line up."""
    largest = np.abs(column).max()
    if largest == 0 or 0.01 <= largest < 100:
        return "z.3f"
    return "z,.1f" if 100 <= largest < 1e9 else "z.2e"
