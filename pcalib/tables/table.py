"""Apply a reading to a sheet. Nothing here guesses."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from pcalib.tables.numbers import FLAG, OTHER_MARK, WORD, Array, is_number, read_cell
from pcalib.tables.reading import Reading, rows_of
from pcalib.tables.sheet import Sheet

UNNAMED = re.compile(r"|Unnamed: 0(\.\d)?|rownames")


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """The numeric `columns` of a file as read-only `values`, with NaN where a cell is missing.

    `rows` names each row, `lines` says where it stands in the file, `text` holds the other columns by
    name, and `notes` says in words, as `reading` does in numbers, how the file was read.
    """

    values: NDArray[np.float64]
    columns: tuple[str, ...]
    rows: tuple[str, ...]
    lines: tuple[int, ...]
    text: Mapping[str, tuple[str, ...]]
    notes: tuple[str, ...]
    reading: Reading | None = None

    def __post_init__(self) -> None:
        vars(self).update(values=self.values.view(), text=MappingProxyType(self.text))
        self.values.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, tuple((vars(self) | {"text": dict(self.text)}).values())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        text = [f"Columns of text: {', '.join(self.text)}."] if self.text else []
        size = f"Table of {len(self.rows):,} rows and {len(self.columns):,} numeric columns."
        return "\n".join([size, *text, *self.notes])


def make_table(sheet: Sheet, reading: Reading, notes: Sequence[str]) -> Table:
    rows = rows_of(sheet, reading.lines)
    header = header_cells(sheet, [line - 1 for line in reading.header], rows)
    given = joined_names(header, sheet.width)
    names, lines = column_names(given), tuple((rows + 1).tolist())
    numeric = np.delete(np.arange(len(names)), [column - 1 for column in reading.text])
    cells = {column - 1: tuple(sheet.column(column - 1, rows)) for column in reading.text}
    labels = [cells[column - 1] for column in reading.row_names]
    labelled = labels[0] if len(labels) == 1 else tuple(map(" ".join, zip(*labels, strict=True)))
    labelled = labelled or tuple(("line %d\n" * len(lines) % lines).splitlines())
    unnamed = {j for j in cells if header and UNNAMED.fullmatch(given[j]) and j + 1 in reading.row_names}
    table = Table(
        values=read_values(sheet, rows, numeric, reading.decimal, reading.stray),
        columns=tuple(names[j] for j in numeric),
        rows=labelled,
        lines=lines,
        text={names[j]: cells[j] for j in cells if j not in unnamed and (given[j] or any(cells[j]))},
        notes=tuple(notes),
        reading=reading,
    )
    if not reading.turned:
        return table
    titles = _distinct(row[0] or f"line {line}" for row, line in zip(header, reading.header, strict=True))
    text = {title: tuple(row[j] for j in numeric) for title, row in zip(titles, header, strict=True)}
    turned = replace(table, values=table.values.T, rows=table.columns, columns=tuple(_distinct(table.rows)))
    return replace(turned, lines=tuple((numeric + 1).tolist()), text=text)


def read_values(sheet: Sheet, rows: Array, columns: Array, decimal: str, stray: str | None = None) -> Array:
    """The numbers in these cells, with NaN for any cell that is not one."""
    run = slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] == len(rows) - 1 else rows  # spares a copy
    kinds, values = sheet.kinds[run][:, columns], sheet.values[run].take(columns, axis=1)
    foreign, grouped = OTHER_MARK[decimal]
    for i, j in np.argwhere((kinds == WORD) | (kinds == foreign)).tolist() if stray else ():
        [cell] = sheet.cells(rows[i], columns[j])
        if not is_number(cell) and len(parts := cell.split()) > 1 and all(map(is_number, parts)):
            values[i, j:] = np.nan  # a separator was lost, so the rest of the row has moved left
        elif stray == "number":
            kinds[i, j], values[i, j], _ = read_cell(FLAG.sub("", cell))
    if (is_foreign := kinds == foreign).any():
        values[is_foreign] = np.nan
    if (is_grouped := kinds == grouped).any():
        values[is_grouped] = np.round(1000 * values[is_grouped])
    return values


def header_cells(sheet: Sheet, header: Sequence[int], rows: Array) -> list[list[str]]:
    """The header's rows, set over their columns. R writes one cell too few, and numpy a # too many."""
    width, aligned = int(np.median(sheet.widths[rows[:100]])), []
    for cells in map(sheet.row, header):
        if len(cells) == width - 1 and sheet.kinds[rows, width - 1].any():
            cells.insert(0, "")
        elif len(cells) > width and cells[0] == "#":
            cells.pop(0)
        cells[0] = cells[0].removeprefix("# ")
        aligned.append(cells + [""] * (sheet.width - len(cells)))
    return aligned


def joined_names(header: list[list[str]], width: int) -> list[str]:
    """One name for each column. In all rows but the last, a cell spans the empty ones to its right."""
    columns = zip_longest([""] * width, *map(_spanned, header[:-1]), *header[-1:], fillvalue="")
    return [" ".join(" ".join(column).split()) for column in columns]


def _spanned(cells: list[str]) -> Iterator[str]:
    return accumulate(cells, lambda left, cell: cell or left)


def column_names(given: Iterable[str]) -> list[str]:
    return list(_distinct(name or f"column {j}" for j, name in enumerate(given, start=1)))


def _distinct(names: Iterable[str]) -> Iterator[str]:
    seen = Counter[str]()
    for name in names:
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] = 1
        yield name
