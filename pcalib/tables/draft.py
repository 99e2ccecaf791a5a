"""What the rules that propose a reading have to go on, and the questions that they raise."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from pcalib.tables.errors import AmbiguousTableError
from pcalib.tables.numbers import WORD, Array, is_number
from pcalib.tables.sheet import Sheet
from pcalib.tables.table import read_values


class Draft:
    """A rule in doubt adds a question and carries on with its best answer, so that the page can draw it."""

    def __init__(self, sheet: Sheet, options: Mapping[str, Any]) -> None:
        self.sheet, self.options = sheet, options
        self.questions: list[AmbiguousTableError] = []
        self.notes: list[str] = []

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

    def ask(self, row: int, doubt: str, option: str, choices: Mapping[Any, str]) -> None:
        self.questions.append(AmbiguousTableError(f"Line {row + 1} {doubt}.", option, choices))

    def unlike_in_size(self, rows: Array, body: Array) -> Array:
        """Which rows have most of their numbers far outside their columns. A short body proves less."""
        values, others = (self.sheet.values[each][:, self.numeric] for each in (rows, body))
        low, high = np.fmin.reduce(others), np.fmax.reduce(others)
        margin, compared = (high - low) * max(2, 24 / len(body)), (high > low) & ~np.isnan(values)
        outside = compared & ((values < low - margin) | (values > high + margin))
        return (outside.sum(axis=1) > np.maximum(1, 0.6 * compared.sum(axis=1))) & (len(body) > 2)


def pattern(label: str) -> str:
    """A label without its particulars: "m12" gives "a9", a date "9/9/9", and any number "9"."""
    return "9" if is_number(label) else re.sub(r"\d+", "9", re.sub(r"[^\W\d]+( [^\W\d]+)*", "a", label))


def is_ordered(numbers: Array) -> bool:
    return len(numbers) > 1 and bool(abs(np.sign(np.diff(numbers)).sum()) == len(numbers) - 1)
