"""The rule for rows that have lost something, or gained a cell."""

import re

import numpy as np

from pcalib.printing.text import counted
from pcalib.tables.draft import Draft
from pcalib.tables.numbers import Array, is_number
from pcalib.tables.sheet import Sheet
from pcalib.tables.table import MARKER

DECIMALS = re.compile(r"[.,]\d*$|$")


def without_ragged(draft: Draft, header: list[int], rows: Array) -> Array:
    """Ask about rows with too few cells or too many, and about a last number that is cut off."""
    sheet, width = draft.sheet, _expected_width(draft, header, rows)
    needed = len(np.trim_zeros(sheet.kinds[[*header, *rows[:100]], :width].max(axis=0, initial=0), "b"))
    ragged = (sheet.widths[rows] < needed) | sheet.kinds[:, width:][rows].any(axis=1)
    if ragged.any():
        cells = counted(sheet.widths[rows[ragged][0]], "cell")
        fault, keep = f"has {cells}, not {width:,}", "Read them from the left"
    else:
        fault, keep = "ends with too few decimals", "The number is complete"
    ragged[-1:] |= _is_cut_off(sheet, rows)
    if ragged.any() and "ragged" not in draft.options:
        i = rows[ragged][0]
        cause = "The file may be cut short" if i == rows[-1] else "A separator may be lost, or one too many"
        drop = {} if ragged.all() else {"drop": f"Leave out such rows ({ragged.sum():,})"}
        draft.ask(i, f"{fault}: {sheet.shown(i)}. {cause}", "ragged", drop | {"keep": keep})
    return rows[~ragged] if draft.options.get("ragged") == "drop" else rows


def _expected_width(draft: Draft, header: list[int], rows: Array) -> int:
    """That of the header, or one more if the first column could be row names, which R gives no heading."""
    sheet = draft.sheet
    if not header or MARKER.fullmatch((names := sheet.row(header[-1]))[0]):
        return draft.width
    labels = sheet.cells(rows[:20], 0)
    are_row_names = len(set(labels)) == len(labels) and all(x.isdigit() or not is_number(x) for x in labels)
    named = len(np.trim_zeros(sheet.kinds[header[-1]], "b"))
    return max(named, min(draft.width, len(names) + are_row_names))


def _is_cut_off(sheet: Sheet, rows: Array) -> bool:
    """Whether the file stops at a number with fewer decimals than its column is always padded to."""
    if not sheet.stops_short or len(sheet.widths) - 1 not in rows[-1:]:
        return False
    cells = filter(is_number, (cell.rstrip(".,") for cell in sheet.cells(rows[-200:], sheet.widths[-1] - 1)))
    decimals = [DECIMALS.findall(cell)[0] for cell in cells]
    lengths = set(map(len, decimals[:-1]))
    is_padded = len(lengths) == 1 and any(each.endswith("0") for each in decimals[:-1])
    return is_padded and len(decimals[-1]) < min(lengths)
