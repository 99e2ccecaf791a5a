"""What the rules that propose a reading have to go on, and the questions that they raise."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from pcalib.tables.errors import AmbiguousTableError, TableError
from pcalib.tables.numbers import WORD, Array, is_number
from pcalib.tables.sheet import Sheet
from pcalib.tables.table import read_values

CHOICES = {
    "decimal": (".", ",", "both"),
    "turned": (False, True),
    "stray": ("missing", "text", "number"),
    "totals": ("drop", "keep", "proven"),
    "ragged": ("drop", "keep"),
}


class Draft:
    """A rule in doubt adds a question and carries on with its best answer, so that the page can draw it."""

    def __init__(self, sheet: Sheet, options: Mapping[str, Any]) -> None:
        self.sheet, self.questions, self.notes = sheet, list[AmbiguousTableError](), list[str]()
        self.names: tuple[str, ...] = ()  # of the sheet's columns, once the header is found
        self.options = {option: value for option, value in options.items() if value is not None}
        for option, value in self.options.items():
            self._check(option, value)

    def _check(self, option: str, value: Any) -> None:
        if option not in (*CHOICES, "header", "lines", "row_names", "text", "block", "missing"):
            raise TypeError(f"read_table has no option {option!r}.")
        if option in CHOICES and value not in CHOICES[option]:
            raise TableError(f"{option} must be one of {CHOICES[option]}, not {value!r}.")
        if option in ("lines", "row_names", "text") or option == "header" and not isinstance(value, bool):
            places, most = np.array(value, object), self.sheet.kinds.shape[option in ("row_names", "text")]
            shape, items = ((2,), "pairs of numbers") if option == "lines" else ((), "numbers")
            numbered = all(isinstance(place, int | np.integer) and 0 < place <= most for place in places.flat)
            if not (places.ndim and places.shape[1:] == shape and numbered):
                raise TableError(f"{option} must be a list of {items} from 1 to {most:,}, not {value!r}.")
            if option == "lines" and any(first > last for first, last in value):
                raise TableError(
                    f"lines must give the first line of each run before its last, not {value!r}."
                )

    def survey(self, rows: Array) -> None:
        """Learn from these rows how wide a row of data is, and which of its columns hold numbers."""
        sheet, rows = self.sheet, rows[:: max(1, len(rows) // 200)]
        self.width = int(np.bincount(sheet.widths[rows], sheet.numbers[rows]).argmax())
        kinds = sheet.kinds[rows[sheet.widths[rows] == self.width]]
        self.numeric = np.flatnonzero((kinds > WORD).sum(axis=0) >= (kinds == WORD).sum(axis=0).clip(1))

    def over_numbers(self, i: int) -> list[str]:
        """The cells of row i that are in the columns of numbers, and not blank."""
        return list(filter(None, self.sheet.cells(i, self.numeric)))

    def values(self, rows: Array, columns: Array) -> Array:
        return read_values(self.sheet, rows, columns, self.options.get("decimal", "both"))

    def leading_values(self, rows: Array) -> Array:
        """The first 12 numeric columns, which are enough to show that a row sums up others."""
        return self.values(rows, self.numeric[:12])

    def ask(self, row: int, doubt: str, option: str, choices: Mapping[Any, str]) -> None:
        self.questions.append(AmbiguousTableError(f"Line {row + 1} {doubt}.", option, choices))

    def unlike_in_size(self, rows: Array | int, body: Array) -> Array:
        """Which rows have most of their numbers far outside their columns, or a third of them very far."""
        if len(body) < 3:
            return np.zeros(np.shape(rows), bool)
        values, others = (self.sheet.values[each][..., self.numeric] for each in (rows, body))
        (low, next_lowest), high = np.sort(others, axis=0)[:2], np.fmax.reduce(others)
        distance = np.maximum(low - values, values - high) / np.where(high > low, high - low, np.nan)
        # As a ratio, "LOD, 0.01" is far below 30 to 90. The first step of a curve is not.
        if 0 not in self.numeric:
            is_below = (high > low) & (values < low - 2 * (next_lowest - low)) & (low > 0)
            ratio = np.log(low / values.clip(0)) / np.log(high / low)
            distance = np.where(is_below, np.maximum(distance, ratio.clip(max=10)), distance)
        far, compared = max(2, 24 / len(body)), np.isfinite(distance).sum(axis=-1)  # a short body proves less
        most, some = (distance > far).sum(axis=-1), (distance > 8 + far).sum(axis=-1)
        return np.asarray((most > np.maximum(1, 0.6 * compared)) | (some >= np.maximum(2, compared / 3)))


def pattern(label: str) -> str:
    """A label without its particulars: "m12" gives "a9", a date "9/9/9", and any number "9"."""
    return "9" if is_number(label) else re.sub(r"\d+", "9", re.sub(r"[^\W\d]+( [^\W\d]+)*", "a", label))


def is_ordered(numbers: Array) -> bool:
    return len(numbers) > 1 and bool(abs(np.sign(np.diff(numbers)).sum()) == len(numbers) - 1)


def are_years(numbers: Array) -> bool:
    return len(numbers) > 0 and bool(((numbers >= 1800) & (numbers <= 2100) & (numbers % 1 == 0)).all())
