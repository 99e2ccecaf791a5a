"""The rules for the columns: which hold numbers, with what decimal mark, and which name the rows."""

import re
from collections.abc import Iterator

import numpy as np

from pcalib.tables.draft import Draft, is_ordered, pattern
from pcalib.tables.errors import quote
from pcalib.tables.numbers import (
    COMMA,
    COMMA_OR_GROUP,
    FLAG,
    NUMBER,
    OTHER_MARK,
    POINT,
    POINT_OR_GROUP,
    WORD,
    Array,
    is_result,
)
from pcalib.tables.table import UNNAMED, column_names, read_values


class Columns:
    """The columns as they are within the rows of data. `numeric` says which are read as numbers."""

    def __init__(self, draft: Draft, rows: Array, given: list[str], has_header: bool) -> None:
        self.draft, self.sheet, self.rows, self.names = draft, draft.sheet, rows, column_names(given)
        self.kinds = np.ascontiguousarray(self.sheet.kinds.take(rows, axis=0).T)
        self.numbers, self.words = (
            np.einsum("ij->i", each, dtype=np.int32) for each in (self.kinds > WORD, self.kinds == WORD)
        )
        self.unnamed = np.array([has_header and bool(UNNAMED.fullmatch(name)) for name in given])
        self.sparse = 2 * (self.numbers + self.words) < len(rows)
        self.numeric = self.numbers > 0
        if "text" in draft.options:
            self.numeric[[column - 1 for column in draft.options["text"]]] = False
            return
        suspects = (self.words > 0) | self.unnamed | (self.kinds[:, 0] == NUMBER)
        for j in np.flatnonzero(self.numeric & suspects).tolist():
            if reason := self._why_text(j):
                self.numeric[j] = False
                draft.notes.append(f"{quote(self.names[j])} is read as text: {reason}.")

    def _cells(self, marked: Array) -> Iterator[str]:
        for j in np.flatnonzero(marked.any(axis=1)).tolist():
            yield from self.sheet.column(j, self.rows[marked[j]])

    def _first(self, marked: Array) -> tuple[int, int, str]:
        """The row and the column of the first marked cell, and the words that point to it."""
        j = int(marked[:, k := marked.any(axis=0).argmax()].argmax())
        return self.rows[k], j, f"has {quote(self.sheet.row(self.rows[k])[j])} in {quote(self.names[j])}"

    def _why_text(self, j: int) -> str | None:
        cells = self.sheet.column(j, self.rows[self.kinds[j] == WORD])
        words = [cell for cell in cells if not is_result(cell)]
        numbers = self.numbers[j] + len(cells) - len(words)
        if numbers < len(words) or numbers < 4 * len(words) and len(set(map(pattern, words))) > 3:
            return f"it has cells such as {quote(words[0])}"
        if self.unnamed[j] and self.sparse[j]:
            return "it has no name and is mostly empty"
        least = self.rows[self.sheet.values[self.rows[:200], j].argmin(keepdims=True)]
        if re.fullmatch(r"0\d\d+", self.sheet.column(j, least)[0]):
            codes = self.sheet.column(j, self.rows)
            if len(set(map(len, codes))) == 1 and _are_distinct(codes):
                return f"it has codes such as {quote(min(codes))}"
        return None

    def row_names(self) -> list[int]:
        """An unnamed first column, else the first text with no repeats, else a turned table's scale."""
        if indexes := self._indexes():
            self.numeric[indexes] &= "text" in self.draft.options
            return indexes[-1:]
        for j in np.flatnonzero(~self.numeric & ~self.sparse).tolist():
            cells = self.sheet.column(j, self.rows)
            has_fractions = (self.kinds[j] > NUMBER).any()
            has_results = self.numbers[j] and self.words[j] and is_result(cells[0])
            if not has_fractions and not has_results and _are_distinct(cells):
                return [j]
        turned = self.draft.options.get("turned")
        return [0] if turned and (not self.numeric[0] or is_ordered(self.sheet.values[self.rows, 0])) else []

    def _indexes(self) -> list[int]:
        """The unnamed columns at the left, of which pandas adds one each time that it saves a table."""
        indexes: list[int] = []
        for j in np.flatnonzero(self.kinds.any(axis=1)).tolist():
            is_index = self.unnamed[j] and not self.sparse[j] and self.kinds[j].max() <= NUMBER
            if not is_index or self.words[indexes].any():
                break
            indexes.append(j)
        return indexes

    def _of_kind(self, kind: int) -> Array:
        marked: Array = self.kinds == kind
        marked[~self.numeric] = False
        return marked

    def decimal_mark(self) -> str:
        """The mark that some cell leaves no doubt about, as 1.5 and 0,123 do and 1,234 does not."""
        in_csv, commas = self.sheet.delimiter == ",", self._of_kind(COMMA)
        doubtful = self._of_kind(POINT_OR_GROUP) | self._of_kind(COMMA_OR_GROUP)
        point = self._of_kind(POINT).any() or in_csv and self._of_kind(POINT_OR_GROUP).any()
        if not commas.any() and (point or not doubtful.any()):
            return "."
        suspect = self.sheet.delimiter != ";" or doubtful.any()
        if commas.any() and not point and not (suspect and all(map(_could_be_list, self._cells(commas)))):
            return ","
        row, j, place = self._first(commas if commas.any() else doubtful)
        choices = {}
        for mark, name in ((".", "point"), (",", "comma")):
            [[value]] = read_values(self.sheet, np.array([row]), np.array([j]), mark)
            choices[mark] = f"Decimal {name}: it is {'no number' if np.isnan(value) else f'{value:.12g}'}"
        choices |= {"both": "Points and commas are both decimal marks"} if point else {}
        self.draft.ask(row, f"{place}, and the table does not show what that mark means", "decimal", choices)
        return "."

    def settle_strays(self, decimal: str) -> None:
        """Ask about, or note, the cells that are not numbers in columns of numbers."""
        foreign, grouped = map(self._of_kind, OTHER_MARK[decimal])
        if grouped.any():
            row, _, place = self._first(grouped)
            self.draft.notes.append(f"Line {row + 1} {place}, where the mark separates thousands.")
        if not (strays := foreign | self._of_kind(WORD)).any():
            return
        (row, _, place), answer = self._first(strays), self.draft.options.get("stray")
        count = np.count_nonzero(strays)
        fault = f"{place}, among numbers" + f", the first of {count:,} such cells" * int(count > 1)
        choices = {"missing": "Treat such cells as missing", "text": "Treat such columns as text"}
        if flagged := next(filter(FLAG.search, self._cells(strays)), None):
            choices["number"] = f"Drop flags, as from {quote(flagged)}; other such cells are missing"
        if answer:
            self.draft.notes.append(f"Line {row + 1} {fault}. Read as {answer}.")
        else:
            self.draft.ask(row, fault, "stray", choices)
        self.numeric &= ~strays.any(axis=1) | (answer != "text")

    def settle_units(self) -> None:
        """Note signs such as % and $. Ask about a column that mixes them, unless it is nearly empty."""
        if not self.sheet.units.max():
            return
        for j in np.flatnonzero(self.numeric & self.sheet.units.any(axis=0)).tolist():
            units, values = self.sheet.units[self.rows, j], self.sheet.values[self.rows, j]
            sign, name = units.max(), quote(self.names[j])
            other = (units != sign) & ((units > 0) | (abs(values) > 0) & (sign == ord("%")))  # is 0.5 50%?
            self.numeric[j] = not other.any()
            if other.any() and not self.sparse[j]:
                doubt = f"and line {self.rows[units.argmax()] + 1} mix units in {name}. Write it in one unit"
                text = tuple((np.flatnonzero(~self.numeric) + 1).tolist())
                self.draft.ask(self.rows[other.argmax()], doubt, "text", {text: "Treat the column as text"})
            elif other.any():
                self.draft.notes.append(f"{name} is read as text: it mixes units.")
            elif sign:
                self.draft.notes.append(f"{name} is read without its {chr(sign)} sign.")


def _are_distinct(cells: list[str]) -> bool:
    quick_then_sure = cells[:100], cells
    return all(cells) and all(len(set(some)) == len(some) for some in quick_then_sure)


def _could_be_list(cell: str) -> bool:
    """Whether a cell could be the boxes that were ticked in a survey, as "1,3" could."""
    return bool(re.fullmatch(r"[1-9],1?\d", cell)) and int(cell[0]) < int(cell[2:])
