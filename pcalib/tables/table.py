"""A reading says how a sheet is read, and `make_table` applies it. Nothing here guesses."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, zip_longest
from typing import Any

import numpy as np

from pcalib.tables.numbers import FLAGGED, OTHER_MARK, WORD, Array, is_number, read_cell, without_flag
from pcalib.tables.sheet import Runs, Sheet, as_slice

UNNAMED = re.compile(r"|Unnamed: 0(\.\d)?|rownames")
MARKER = re.compile(r"[#%!;/*]+|~A\w*|#?\w+:")  # that opens a line of names, and is not one of them
Code = float | tuple[float, tuple[int, ...]]  # for a missing value: anywhere, or in these columns


@dataclass(frozen=True)
class Reading:
    """Each field is an option of `read_table`. Lines and columns are counted from 1."""

    header: tuple[int, ...]
    lines: Runs
    row_names: tuple[int, ...]
    text: tuple[int, ...]  # the other columns hold numbers
    decimal: str
    stray: str | None
    turned: bool
    missing: tuple[Code, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """The numeric `columns` of a file as read-only `values`, with NaN where a cell is missing.

    `rows` names each row, `lines` says where it stands in the file, `text` holds the other columns by
    name, and `notes` says in words, as `reading` does in numbers, how the file was read.
    """

    _values: Array
    columns: tuple[str, ...]
    _names: tuple[str, ...]
    _lines: Array
    text: Mapping[str, tuple[str, ...]]
    notes: tuple[str, ...]
    reading: Reading | None = None

    @property
    def values(self) -> Array:
        return np.broadcast_to(self._values, self._values.shape)

    @cached_property
    def lines(self) -> tuple[int, ...]:
        return tuple(self._lines.tolist())

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return self._names or tuple(f"line {line}" for line in self.lines)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        text = [f"Columns of text: {', '.join(self.text)}."] if self.text else []
        size = f"Table of {len(self.values):,} rows and {len(self.columns):,} numeric columns."
        return "\n".join([size, *text, *self.notes])


def make_table(sheet: Sheet, reading: Reading, notes: tuple[str, ...]) -> Table:
    rows = sheet.rows_in(reading.lines)
    header = header_cells(sheet, [line - 1 for line in reading.header], rows)
    given = column_names(header, sheet.width, reading.turned)
    names, numeric = distinct(given), np.delete(np.arange(sheet.width), [j - 1 for j in reading.text])
    values = read_values(sheet, rows, numeric, reading.decimal, reading.stray)
    if reading.missing:
        values[is_coded(values, numeric, reading.missing)] = np.nan
    cells = {j - 1: sheet.column(j - 1, rows) for j in reading.text}
    labels = [cells[j - 1] for j in reading.row_names]
    row_names = labels[0] if len(labels) == 1 else tuple(map(" ".join, zip(*labels, strict=True)))
    unnamed = {j - 1 for j in reading.row_names if header and UNNAMED.fullmatch(given[j - 1])}
    text = {names[j]: cells[j] for j in cells if j not in unnamed and (given[j] or any(cells[j]))}
    table = Table(values, tuple(names[j] for j in numeric), row_names, rows + 1, text, notes, reading)
    if not reading.turned:
        return table
    titles = distinct(row[0] or f"line {line}" for row, line in zip(header, reading.header, strict=True))
    text = {title: tuple(row[j] for j in numeric) for title, row in zip(titles, header, strict=True)}
    return Table(values.T, distinct(table.rows), table.columns, numeric + 1, text, notes, reading)


def read_values(sheet: Sheet, rows: Array, columns: Array, decimal: str, stray: str | None = None) -> Array:
    """The numbers in these cells, with NaN for any cell that is not one."""
    kinds, values = (each[as_slice(rows)][:, columns] for each in (sheet.kinds, sheet.values))
    foreign, grouped = OTHER_MARK[decimal]
    for i, j in np.argwhere(np.isin(kinds, (WORD, FLAGGED, foreign))).tolist() if stray else ():
        [cell] = sheet.cells(rows[i], columns[j])
        if not is_number(cell) and len(parts := cell.split()) > 1 and all(map(is_number, parts)):
            values[i, j:] = np.nan  # a separator was lost, so the rest of the row has moved left
        elif stray == "number":
            kinds[i, j], values[i, j], _ = read_cell(without_flag(cell))
    if (is_stray := (kinds == foreign) | (kinds == FLAGGED)).any():
        values[is_stray] = np.nan
    if (is_grouped := kinds == grouped).any():
        values[is_grouped] = np.round(1000 * values[is_grouped])
    return values


def is_coded(values: Array, columns: Array, codes: Iterable[Code]) -> Array:
    """Which of the values, from these columns of the sheet, stand for a missing one."""
    coded = np.zeros(values.shape, bool)
    for code in codes:
        number, within = code if isinstance(code, tuple) else (code, columns + 1)
        coded |= (values == number) & np.isin(columns + 1, within)
    return coded


def header_cells(sheet: Sheet, header: Sequence[int], rows: Array) -> list[list[str]]:
    """The header's rows, set over their columns. R writes one cell too few, and numpy a marker too many."""
    width, aligned = np.bincount(sheet.widths[rows[:100]]).argmax(), []
    for cells in map(sheet.row, header):
        if len(cells) == width - 1 and cells[0] and sheet.kinds[rows, width - 1].any():
            cells.insert(0, "")
        elif len(cells) > width and MARKER.fullmatch(cells[0]):
            cells.pop(0)
        aligned.append([re.sub("^# (?!of )", "", cells[0]), *cells[1:]] + [""] * (sheet.width - len(cells)))
    return aligned


def column_names(header: list[list[str]], width: int, turned: bool) -> list[str]:
    """Turned, a line that tells the columns apart is enough, since the others are kept as text."""
    distinguishing = [row for row in header if turned and len(set(row[1:]) - {""}) == width - 1]
    return joined_names(distinguishing[:1] or header, width)


def joined_names(header: list[list[str]], width: int) -> list[str]:
    """One name for each column. In all rows but the last, a cell spans the empty ones to its right."""
    upper = (_spanned(row, header[-1]) for row in header[:-1])
    parts = zip_longest([""] * width, *upper, *header[-1:])
    return [" ".join(" ".join(filter(None, column)).split()) for column in parts]


def _spanned(row: list[str], lowest: list[str]) -> list[str]:
    """The last span stops with the names that recur: "Area" after "Men, Women, Men, Women" has no year."""
    counts, last = Counter(lowest), max((j for j, cell in enumerate(row) if cell), default=0)
    recurring = [j for j, name in enumerate(lowest) if j >= last and name and counts[name] > 1]
    return list(accumulate(row, _or_left))[: recurring[-1] + 1 if recurring else None]


def _or_left(left: str, cell: str) -> str:
    return cell or left


def distinct(given: Iterable[str]) -> tuple[str, ...]:
    seen = Counter[str]()
    for j, name in enumerate(given, start=1):
        name = name or f"column {j}"
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
    return tuple(seen)
