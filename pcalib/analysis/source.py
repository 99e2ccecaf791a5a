"""A table to analyse, with what can be told about its columns before any analysis."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pcalib import datasets
from pcalib.analysis.logs import Logs
from pcalib.analysis.roles import MOST_GROUPS, names_groups, role
from pcalib.tables import Table

# Pixels and genes share one unit, so those two open unstandardised.
EXAMPLES = {
    "penguins": ("Penguins", True),
    "usarrests": ("US arrests", True),
    "wine": ("Wines", True),
    "heptathlon": ("Heptathlon", True),
    "credit": ("Loans", True),
    "digits": ("Digits", False),
    "nci60": ("Genes", False),
}
MOST_FOR_A_TABLE = 40  # columns
ENDS = 20  # the columns at each end of a table that may be known as IDs by their values alone
MAX_COLUMNS = 65_000  # enough for every human gene


@dataclass(frozen=True)
class Source:
    """`loading` is the Python that puts the same numbers in a variable `table`.

    `text_in_python` then gives its columns of text by name. `options` are those with which a file was
    read, and are None for an example. `file_columns` names the file's columns, which those options number.
    """

    name: str
    table: Table
    loading: str
    standardise: bool = True
    options: dict[str, Any] | None = None
    text_in_python: str = "table.text"
    file_columns: tuple[str, ...] = ()

    @cached_property
    def roles(self) -> dict[int, str]:
        """The columns of whole numbers that look like an "ID" or a "label", and not like a measurement."""
        values, names = self.table.values, self.table.columns
        gaps = np.isnan(values)
        whole = ((values == np.floor(values)) | gaps).all(axis=0) & ~gaps.all(axis=0)
        # Among thousands of genes, some would count a few rows by chance.
        at_an_end = {*range(ENDS), *range(len(names) - ENDS, len(names))}
        found = {j: role(names[j], values[:, j], j in at_an_end) for j in np.flatnonzero(whole).tolist()}
        return {j: kind for j, kind in found.items() if kind}

    @cached_property
    def sparse(self) -> list[int]:
        """The columns that would cost more than half of the rows."""
        return np.flatnonzero(np.isnan(self.table.values).mean(axis=0) > 0.5).tolist()

    @cached_property
    def ticked(self) -> tuple[int, ...]:
        """The columns to begin with: all but the doubtful ones, provided that two remain."""
        every, doubtful = range(len(self.table.columns)), {*self.roles, *self.sparse}
        return tuple(j for j in every if j not in doubtful or len(every) - len(doubtful) < 2)

    @cached_property
    def logs(self) -> Logs:
        return Logs(self.table.values)

    @cached_property
    def may_be_counts(self) -> bool:
        """Whether each row could be many amounts in one unit, so that its total means something."""
        return bool((~(self.table.values < 0).any(axis=0)).sum() > MOST_FOR_A_TABLE)

    @property
    def is_turned(self) -> bool:
        return bool(self.options and self.options.get("turned"))

    @property
    def names_its_rows(self) -> bool:
        return self.table.rows[0] != f"line {self.table.lines[0]}"

    def row_name(self, i: int) -> str:
        """The row's name, or else its numeric ID, or else its line."""
        if self._naming_column is None:
            return self.table.rows[i]
        name, value = self.table.columns[self._naming_column], self.table.values[i, self._naming_column]
        return self.table.rows[i] if np.isnan(value) else f"{name} {value:.0f}"

    @cached_property
    def _naming_column(self) -> int | None:
        for j in () if self.names_its_rows else self.roles:
            ids = self.table.values[:, j]
            if self.roles[j] == "ID" and len(np.unique(ids, equal_nan=False)) == len(ids):
                return j
        return None

    @cached_property
    def group_counts(self) -> dict[str, int]:
        """The columns of text in which entries repeat, with the number of different entries."""
        counts = {name: len(set(cells)) for name, cells in self.table.text.items()}
        return {name: count for name, count in counts.items() if 1 < count < len(self.table.rows)}

    @property
    def first_colouring(self) -> str:
        table = self.table
        text = (name for name, count in self.group_counts.items() if count <= MOST_GROUPS)
        mostly_filled = (name for name in text if 2 * table.text[name].count("") < len(table.rows))
        labels = (j for j, kind in self.roles.items() if kind == "label" and names_groups(table.values[:, j]))
        return next(mostly_filled, "") or next((table.columns[j] for j in labels), "")


def from_file(table: Table, name: str, options: dict[str, Any], file_columns: tuple[str, ...]) -> Source:
    if len(table.columns) > MAX_COLUMNS:
        raise ValueError(f"{name} has {len(table.columns):,} columns, and this page takes {MAX_COLUMNS:,}.")
    arguments = ", ".join([repr(name), *(f"{option}={value!r}" for option, value in options.items())])
    loading = f"from pcalib.tables import read_table\n\ntable = read_table({arguments})"
    return Source(name, table, loading, options=options, file_columns=file_columns)


def from_example(name: str) -> Source:
    if name not in EXAMPLES:
        raise ValueError(f"There is no example {name!r}.")
    data = getattr(datasets, name)()
    text = {} if data.labels is None else {data.label_name: data.labels}
    table = Table(
        data.values,
        data.columns,
        tuple(f"row {row}" if row.isdigit() else row for row in data.rows),
        np.arange(1, data.n + 1),
        text={column: tuple(map(str, cells)) for column, cells in {**text, **data.categories}.items()},
        notes=(data.description,),
    )
    loading = f"from pcalib import datasets\n\ntable = datasets.{name}()"
    text_in_python = (
        f"{{{data.label_name!r}: table.labels, **table.categories}}" if text else "table.categories"
    )
    return Source(data.title, table, loading, standardise=EXAMPLES[name][1], text_in_python=text_in_python)
