"""Propose a reading, one rule after another. Each keeps to what is clear, and asks about the rest."""

import numpy as np

from pcalib.tables.annotations import settle_annotations
from pcalib.tables.blocks import find_block, trimmed
from pcalib.tables.columns import Columns
from pcalib.tables.draft import Draft
from pcalib.tables.errors import TableError
from pcalib.tables.header import find_header
from pcalib.tables.missing import settle_codes
from pcalib.tables.ragged import without_ragged
from pcalib.tables.rows import settle_odd_rows
from pcalib.tables.table import Reading, column_names, distinct, header_cells
from pcalib.tables.totals import without_totals


@np.errstate(all="ignore")  # the rules add up numbers of any size
def propose(draft: Draft) -> Reading:
    """A part that is among the options is taken as it is given."""
    sheet, options = draft.sheet, draft.options
    headings, rows = find_block(draft)
    header = find_header(draft, headings, rows)
    below = trimmed(draft, rows[rows > max(header, default=-1)])
    rows = sheet.rows_in(options["lines"]) if "lines" in options else below
    rows = without_ragged(draft, header, rows[~np.isin(rows, header)])
    if "lines" not in options and len(rows := without_totals(draft, rows)):
        rows = settle_odd_rows(draft, rows)
    if not len(rows):
        raise TableError(f"{sheet.name} has no rows of data left.")
    names = column_names(header_cells(sheet, header, rows), sheet.width, options.get("turned", False))
    draft.names = distinct(names)
    columns = Columns(draft, rows, names, bool(header))
    row_names = options.get("row_names", [j + 1 for j in columns.row_names()])
    columns.numeric[[column - 1 for column in row_names]] = False
    if "text" not in options:
        columns.settle_side_table()
    if "text" not in options and options.get("turned"):
        settle_annotations(draft, columns)
    columns.settle_units()
    decimal = options.get("decimal") or columns.decimal_mark()
    columns.settle_strays(decimal)
    return Reading(
        header=tuple(i + 1 for i in header),
        lines=sheet.runs_of(rows),
        row_names=tuple(row_names),
        text=columns.text(),
        decimal=decimal,
        stray=options.get("stray"),
        turned=options.get("turned", False),
        missing=settle_codes(draft, rows, np.flatnonzero(columns.numeric), decimal),
    )
