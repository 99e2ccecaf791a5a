"""How a sheet is read. Lines and columns are counted from 1."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pcalib.tables.errors import TableError
from pcalib.tables.numbers import Array
from pcalib.tables.sheet import Sheet

Runs = tuple[tuple[int, int], ...]  # the first and the last line of each run of data
CHOICES = {
    "decimal": (".", ",", "both"),
    "turned": (False, True),
    "stray": ("missing", "text", "number"),
    "totals": ("drop", "keep", "proven"),
    "ragged": ("drop", "keep"),
}


@dataclass(frozen=True)
class Reading:
    """All that `make_table` needs to know. Each field is an option of `read_table`."""

    header: tuple[int, ...]
    lines: Runs
    row_names: tuple[int, ...]
    text: tuple[int, ...]  # the other columns hold numbers
    decimal: str
    stray: str | None
    turned: bool


def rows_of(sheet: Sheet, lines: Sequence[Sequence[int]]) -> Array:
    """The rows in these runs of lines that are not blank."""
    within = np.zeros(len(sheet.filled), bool)
    for first, last in lines:
        within[first - 1 : last] = True
    return np.flatnonzero(within & (sheet.filled > 0))


def lines_of(sheet: Sheet, rows: Array) -> Runs:
    breaks = np.diff(np.cumsum(sheet.filled > 0)[rows]) > 1
    firsts, lasts = rows[np.append(True, breaks)] + 1, rows[np.append(breaks, True)] + 1
    return tuple(zip(firsts.tolist(), lasts.tolist(), strict=True))


def check_option(sheet: Sheet, option: str, value: Any) -> None:
    if option not in (*CHOICES, *Reading.__annotations__, "block"):
        raise TypeError(f"read_table has no option {option!r}.")
    if option in CHOICES and value not in CHOICES[option]:
        raise TableError(f"{option} must be one of {CHOICES[option]}, not {value!r}.")
    if option in ("lines", "row_names", "text") or option == "header" and not isinstance(value, bool):
        places, most = np.array(value, object), sheet.kinds.shape[option in ("row_names", "text")]
        shape, items = ((2,), "pairs of numbers") if option == "lines" else ((), "numbers")
        numbered = all(isinstance(place, int | np.integer) and 0 < place <= most for place in places.flat)
        if not (places.ndim and places.shape[1:] == shape and numbered):
            raise TableError(f"{option} must be a list of {items} from 1 to {most:,}, not {value!r}.")
