"""`read_table`: from a file to its numeric columns, with an account of how it was read."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np

from pcalib.printing.text import counted
from pcalib.tables.decoding import decode
from pcalib.tables.delimited import DELIMITERS, read_delimited
from pcalib.tables.draft import Draft
from pcalib.tables.errors import LIMITS, AmbiguousTableError, TableError, check_limit, quote, quote_all
from pcalib.tables.missing import named
from pcalib.tables.proposal import propose
from pcalib.tables.sheet import Sheet
from pcalib.tables.table import Reading, Table, make_table
from pcalib.tables.workbooks import WORKBOOKS, read_workbook


def read_table(path: str | os.PathLike[str] | IO[Any], **options: Any) -> Table:
    """Read the numeric columns of a delimited text file, an xlsx or an xls, from a path or an open file.

    A file that is broken raises `TableError`, a ValueError. One that could be read in two ways raises
    `AmbiguousTableError`, which names the option that settles it. docs/tables.md lists the options.
    """
    if isinstance(path, str | os.PathLike):
        with Path(path).open("rb") as file:
            return read_table(file, **options)
    data, name = path.read(LIMITS["MB"] * 10**6 + 1), Path(str(getattr(path, "name", "The table"))).name
    if isinstance(data, str):
        data, options = data.encode(), options | {"encoding": None}
    return parse_table(data, name, **options)


def parse_table(data: bytes, name: str = "The table", **options: Any) -> Table:
    """`read_table` for the bytes of a file."""
    draft = open_sheet(data, name, **options)
    return finish(draft, propose(draft))


def read_sheets(
    data: bytes, name: str, *, delimiter: str | None = None, encoding: str | None = None
) -> list[Sheet]:
    """The visible sheets that hold anything; a text file has one. The content decides the format."""
    check_limit(len(data) / 1e6, "MB")
    if data[:4] in WORKBOOKS:
        sheets = read_workbook(data, name)
    else:
        sheets = [read_delimited(decode(data, name, encoding or "utf-8"), name, delimiter)]
    if not (sheets := [sheet for sheet in sheets if sheet.filled.any()]):
        raise TableError(f"{name} is empty.")
    return sheets


def open_sheet(data: bytes, name: str, sheet: str | None = None, **options: Any) -> Draft:
    """The named sheet of a workbook or else its only sheet of numbers, or the cells of a text file."""
    delimiter, encoding = options.pop("delimiter", None), options.pop("encoding", None)
    sheets = read_sheets(data, name, delimiter=delimiter, encoding=encoding)
    if sheet is None:
        chosen = [each for each in sheets if (each.numbers > 1).sum() > 1] or sheets
    elif not (chosen := [each for each in sheets if each.name == sheet]):
        raise TableError(f"There is no sheet {sheet!r}, only {', '.join(quote(s.name) for s in sheets)}.")
    if len(chosen) > 1:
        choices = {each.name: f"{each.name}, {len(each.lines):,} rows" for each in chosen}
        raise AmbiguousTableError("Several sheets could hold the data.", "sheet", choices)
    return Draft(chosen[0], options)


def finish(draft: Draft, reading: Reading) -> Table:
    sheet = draft.sheet
    if draft.questions:
        raise draft.questions[0]
    if len(reading.text) == sheet.width:
        raise TableError(f"{sheet.name} has no column of numbers.")
    notes = *_describe(sheet, reading, draft.names), *_left_out(sheet, reading), *_all_gaps(sheet, reading)
    return make_table(sheet, reading, (*notes, *draft.notes))


def _describe(sheet: Sheet, reading: Reading, names: tuple[str, ...]) -> Iterator[str]:
    separator = DELIMITERS.get(sheet.delimiter or "", quote(str(sheet.delimiter)))
    how = [f"as text separated by {separator}" if sheet.delimiter else f"from sheet {quote(sheet.name)}"]
    how += ["with decimal commas"] * (reading.decimal != ".") + ["with no header"] * (not reading.header)
    yield f"Read {', '.join(how + ['turned round'] * reading.turned)}."
    if reading.turned and (lost := [names[j - 1] for j in reading.text if j not in reading.row_names]):
        yield f"Left out in turning: {quote_all(lost, 20)}."
    if reading.missing:
        yield f"Read as missing: {named(reading.missing, names)}."


def _left_out(sheet: Sheet, reading: Reading) -> list[str]:
    used = sheet.rows_in([*reading.lines, *((line, line) for line in reading.header)])
    unused = np.setdiff1d(np.flatnonzero(sheet.filled), used, assume_unique=True)
    notes = [f"Left out line {i + 1}: {sheet.shown(i)}." for i in unused[:8]]
    return notes + [f"Left out {len(unused) - 8:,} more lines."] * (len(unused) > 8)


def _all_gaps(sheet: Sheet, reading: Reading) -> list[str]:
    """Nothing tells a section's heading from a sample that was never measured, so both are kept."""
    rows = sheet.rows_in(reading.lines)
    if not len(empty := rows[sheet.numbers[rows] == 0]):
        return []
    more = f" The same goes for {counted(len(empty) - 1, 'more line')}." * (len(empty) > 1)
    return [f"Line {empty[0] + 1} has no numbers, and is kept as gaps: {sheet.shown(empty[0])}.{more}"]
