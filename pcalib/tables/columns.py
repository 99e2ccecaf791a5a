"""The rules for the columns: which hold numbers, with what decimal mark, and which name the rows."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from pcalib.tables import numbers
from pcalib.tables.draft import Draft, is_ordered, pattern
from pcalib.tables.errors import quote
from pcalib.tables.numbers import NUMBER, OTHER_MARK, UNITS, WORD, Array, is_result, without_flag
from pcalib.tables.ratings import count_points
from pcalib.tables.sheet import as_slice, count
from pcalib.tables.table import UNNAMED, read_values

PADDED = re.compile(r"0\d\d+")
STRAYS = {
    "missing": "Such cells are missing",
    "text": "Such columns are text",
    "number": "Numbers are read without their flags or wording, and other words are missing",
}


class Columns:
    """The columns as they are within the rows of data. `numeric` says which are read as numbers."""

    def __init__(self, draft: Draft, rows: Array, given: list[str], has_header: bool) -> None:
        self.draft, self.sheet, self.rows, self.names = draft, draft.sheet, rows, draft.names
        self.kinds = np.ascontiguousarray(self.sheet.kinds.T[:, as_slice(rows)])
        self.numbers, self.words = count(self.kinds > WORD, axis=1), count(self.kinds == WORD, axis=1)
        self.unnamed = np.array([has_header and bool(UNNAMED.fullmatch(name)) for name in given])
        self.sparse, self.numeric = 2 * (self.numbers + self.words) < len(rows), self.numbers > 0
        self.numeric[self._worded_ratings()] = True
        self.numeric[[column - 1 for column in draft.options.get("text", ())]] = False
        self.padded = self._zero_padded()
        suspects = self.numeric & ((self.words > 0) | self.unnamed)
        suspects[list(self.padded)] = True
        for j in np.flatnonzero(suspects).tolist() if "text" not in draft.options else ():
            if reason := self._why_text(j):
                self.numeric[j] = False
                draft.notes.append(f"{quote(self.names[j])} is read as text: {reason}.")

    def _worded_ratings(self) -> list[int]:
        """The columns of answers such as "1 = Never". With only two points in all, they are classes."""
        points = {
            j: count_points(self.sheet.cells(self.rows[:200][self.kinds[j, :200] == WORD], j))
            for j in np.flatnonzero(~self.numeric & (self.words > 0)).tolist()
        }
        return [j for j in points if points[j]] if sum(points.values()) > 2 else []

    def _zero_padded(self) -> dict[int, str]:
        """The least cell of each column in which that is written as 007 is."""
        whole, top = np.flatnonzero(self.numeric & (self.kinds[:, 0] == NUMBER)), self.rows[:200]
        least = self.sheet.cells(top[self.sheet.values[top][:, whole].argmin(axis=0)], whole)
        return {j: cell for j, cell in zip(whole.tolist(), least, strict=True) if PADDED.fullmatch(cell)}

    def _why_text(self, j: int) -> str | None:
        cells = self.sheet.column(j, self.rows[self.kinds[j] == WORD])
        words = [cell for cell in cells if not is_result(cell)]
        results = self.numbers[j] + len(cells) - len(words)
        if results < len(words) or results < 4 * len(words) and len(set(map(pattern, words))) > 3:
            return f"it has cells such as {quote(words[0])}"
        if self.unnamed[j] and self.sparse[j]:
            return "it has no name and is mostly empty"
        if (least := self.padded.get(j)) and self._has_no_repeats(j):
            lengths = set(map(len, self.sheet.column(j, self.rows)))
            return f"it has codes such as {quote(least)}" if len(lengths) == 1 else None
        return None

    def _has_no_repeats(self, j: int) -> bool:
        quick_then_sure = (self.sheet.column(j, rows) for rows in (self.rows[:100], self.rows))
        return self.kinds[j].all() and all(len(set(cells)) == len(cells) for cells in quick_then_sure)

    def row_names(self) -> list[int]:
        """An unnamed first column, else the first text with no repeats, else a turned table's scale."""
        is_index = self.unnamed & ~self.sparse & (self.kinds.max(axis=1) <= NUMBER)
        # pandas adds an unnamed column at the left each time that it saves a table.
        if indexes := [*takewhile(is_index.item, np.flatnonzero(self.kinds.any(axis=1)).tolist())]:
            names = next((j for j in indexes if self.words[j]), indexes[-1])
            self.numeric[indexes[0] : names + 1] &= "text" in self.draft.options
            return [names]
        for j in np.flatnonzero(~self.numeric & ~self.sparse & (self.kinds.max(axis=1) <= NUMBER)).tolist():
            has_results = self.numbers[j] and self.words[j] and is_result(*self.sheet.cells(self.rows[0], j))
            if not has_results and self._has_no_repeats(j):
                return [j]
        turned = self.draft.options.get("turned")
        return [0] if turned and (not self.numeric[0] or is_ordered(self.sheet.values[self.rows, 0])) else []

    def _of_kind(self, kind: int) -> Array:
        marked: Array = self.kinds == kind
        marked[~self.numeric] = False
        return marked

    def _cells(self, marked: Array) -> Iterator[str]:
        for j in np.flatnonzero(marked.any(axis=1)).tolist():
            yield from self.sheet.cells(self.rows[marked[j]], j)

    def _first(self, marked: Array) -> tuple[int, int, str]:
        """The row and the column of the first marked cell, and the words that point to it."""
        j = int(marked[:, k := marked.any(axis=0).argmax()].argmax())
        return self.rows[k], j, f"has {quote(self.sheet.row(self.rows[k])[j])} in {quote(self.names[j])}"

    def decimal_mark(self) -> str:
        """The mark that some cell leaves no doubt about, as 1.5 and 0,123 do and 1,234 does not."""
        commas, groups = self._of_kind(numbers.COMMA), self._of_kind(numbers.POINT_OR_GROUP)
        doubtful = groups | self._of_kind(numbers.COMMA_OR_GROUP)
        point = self._of_kind(numbers.POINT).any() or self.sheet.delimiter == "," and groups.any()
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
        strays = foreign | self._of_kind(WORD) | self._of_kind(numbers.FLAGGED)
        if not (total := np.count_nonzero(strays)):
            return
        (row, j, place), answer = self._first(strays), self.draft.options.get("stray")
        doubt = "among numbers" if self.numbers[j] else "which may be a rating"
        fault = f"{place}, {doubt}" + f", the first of {total:,} such cells" * int(total > 1)
        choices = {"missing": "Treat such cells as missing", "text": "Treat such columns as text"}
        if flagged := next(filter(_holds_number, self._cells(strays)), None):
            example = f"{quote(flagged)} as {without_flag(flagged)}"
            choices["number"] = f"Read {example}, and so on; cells with no number are missing"
        if answer:
            self.draft.notes.append(f"Line {row + 1} {fault}. {STRAYS[answer]}.")
        else:
            self.draft.ask(row, fault, "stray", choices)
        if answer == "text":
            self.numeric &= ~strays.any(axis=1)
        elif answer == "missing":  # a column that would be left empty is more use as text
            self.numeric &= ((self.kinds > WORD) & ~strays).any(axis=1)

    def settle_side_table(self) -> None:
        """Ask about columns beyond an empty one, if they have their own labels or end before the table."""
        used = np.flatnonzero(self.kinds.any(axis=1))
        for k in np.flatnonzero((np.diff(used) > 1) & self.unnamed[used[:-1] + 1]) + 1:
            main, beside = used[:k], used[k:]
            ends_early = not self.kinds[beside, -2:].any()
            has_labels = not self.numeric[beside[0]] and self._has_no_repeats(beside[0])
            if self.numeric[main].any() and self.numeric[beside].any() and (ends_early or has_labels):
                kept, name = self.text(), quote(self.names[beside[self.numeric[beside]][0]])
                self.numeric[beside] = False
                choices = {self.text(): "Treat those columns as text", kept: "They are data"}
                self.draft.ask(
                    self.rows[0], f"has {name} in what seems a second table at the side", "text", choices
                )

    def settle_units(self) -> None:
        """Note signs such as % and $. Ask about a column that mixes them, unless it is nearly empty."""
        for j in (
            np.flatnonzero(self.numeric & self.sheet.units.any(axis=0)) if self.sheet.units.any() else ()
        ):
            units, values = self.sheet.units[self.rows, j], self.sheet.values[self.rows, j]
            sign, name = f" {UNITS}"[units.max()], quote(self.names[j])
            other = (units < units.max()) & ((units > 0) | (abs(values) > 0) & (sign == "%"))  # is 0.5 50%?
            self.numeric[j] = not other.any()
            if other.any() and not self.sparse[j]:
                doubt = f"and line {self.rows[units.argmax()] + 1} mix units in {name}. Write it in one unit"
                self.draft.ask(
                    self.rows[other.argmax()], doubt, "text", {self.text(): "Treat the column as text"}
                )
            elif units.any():
                how = "as text: it mixes units" if other.any() else f"without its {sign} sign"
                self.draft.notes.append(f"{name} is read {how}.")

    def text(self) -> tuple[int, ...]:
        return tuple((np.flatnonzero(~self.numeric) + 1).tolist())


def _holds_number(cell: str) -> bool:
    bare = without_flag(cell)
    return bare != cell and numbers.is_number(bare)


def _could_be_list(cell: str) -> bool:
    """Whether a cell could be the boxes that were ticked in a survey, as "1,3" could."""
    return bool(re.fullmatch(r"[1-9],1?\d", cell)) and int(cell[0]) < int(cell[2:])
