"""A file's cells with its reading drawn on them, and a menu wherever that can be corrected."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pcalib.analysis.corrections import Corrections, for_codes, for_column, for_line
from pcalib.analysis.form import button
from pcalib.analysis.html import Html, joined, tag
from pcalib.analysis.source import Source, from_file
from pcalib.analysis.words import counted
from pcalib.tables.decoding import ENCODINGS
from pcalib.tables.delimited import DELIMITERS
from pcalib.tables.draft import Draft
from pcalib.tables.errors import quote
from pcalib.tables.files import finish, open_sheet
from pcalib.tables.numbers import FLAGGED, WORD
from pcalib.tables.proposal import propose
from pcalib.tables.table import Reading, is_coded, read_values
from pcalib.tables.workbooks import WORKBOOKS

FIRST_LINES, LAST_LINES, FIRST_COLUMNS, LAST_COLUMNS, MOST_LANDMARKS = 40, 8, 24, 4, 12
FIRST_SAMPLES = 200  # columns of a turned table, each of which the reader may want to leave out
MARKS = {".": "point", ",": "comma", "both": "point and comma"}


class Attempt:
    """One try at reading a file. What it learns is kept, to be shown whether or not it gives a table."""

    def __init__(self, data: bytes, name: str, options: dict[str, Any]) -> None:
        self.data, self.name, self.options = data, name, options
        self.draft: Draft | None = None
        self.reading: Reading | None = None

    def source(self) -> Source:
        self.draft = open_sheet(self.data, self.name, **self.options)
        self.reading = propose(self.draft)
        return from_file(finish(self.draft, self.reading), self.name, self.options, self.draft.names)

    def html(self, is_open: bool) -> Html:
        hint = "Press a line's number or a column's heading to say what it is."
        drawn = []
        if self.draft and self.reading:
            drawn = [tag("p.quiet", hint), _Drawing(self.draft, self.reading).html()]
        settings = tag("div.row", *self._settings())
        summary = tag("summary", "Check how the file was read, or correct it")
        return tag("details.reading", summary, settings, *drawn, open=is_open)

    def _settings(self) -> Iterator[Html]:
        afresh = dict.fromkeys(self.options)
        if self.data[:4] not in WORKBOOKS:
            yield _setting("Encoding", "encoding", self.options.get("encoding", "utf-8"), ENCODINGS, {})
        if self.draft and (delimiter := self.draft.sheet.delimiter):
            # Lines and columns mean something else once the cells are split in another way.
            forgotten = {option: None for option in afresh if option != "encoding"}
            yield _setting("Separator", "delimiter", delimiter, DELIMITERS, forgotten)
        if self.reading:
            yield _setting("Decimal mark", "decimal", self.reading.decimal, MARKS, {})
            yield _setting(
                "Observations", "turned", self.reading.turned, {False: "rows", True: "columns"}, {}
            )
        if afresh:
            yield button("Undo my answers", data_do="answer", value=json.dumps(afresh))


def _setting(title: str, option: str, value: Any, names: dict[Any, str], also: dict[str, None]) -> Html:
    corrections = {name: also | {option: other} for other, name in names.items() if other != value}
    return _menu(option, [f"{title}: ", tag("strong", names.get(value, quote(str(value))))], corrections)


def _menu(key: str, label: Iterable[str], corrections: Corrections, **attributes: object) -> Html:
    """A button that opens a list of answers. analysis-grid.js places it."""
    answers = (button(words, data_do="answer", value=json.dumps(each)) for words, each in corrections.items())
    opener = tag(
        "button", *label, type="button", data_do="menu", value=key, aria_expanded="false", **attributes
    )
    return joined([opener, tag("div.menu", *answers, popover=True)])


class _Drawing:
    def __init__(self, draft: Draft, reading: Reading) -> None:
        self.sheet, self.reading = draft.sheet, reading
        self.rows = self.sheet.rows_in(reading.lines)
        self.doubted = [int(re.findall(r"\d+", each.question)[0]) for each in draft.questions]
        used = np.flatnonzero(self.sheet.kinds.any(axis=0))
        self.first = FIRST_SAMPLES if reading.turned else FIRST_COLUMNS
        self.columns = sorted({*used[: self.first].tolist(), *used[-LAST_COLUMNS:].tolist()})
        self.unseen = len(used) - len(self.columns)

    def html(self) -> Html:
        headings = self._with_gap(map(self._heading, self.columns), tag("td", f"{self.unseen:,} more"))
        head = tag("thead", tag("tr", tag("th", "Line", scope="col"), *headings))
        table = tag("table", head, tag("tbody", *self._rows()))
        return tag("div.cells", table, tabindex=0, role="group", aria_label="The cells of the file")

    def _with_gap(self, cells: Iterable[Html], gap: Html) -> list[Html]:
        cells = list(cells)
        return [*cells[: self.first], gap, *cells[self.first :]] if self.unseen else cells

    def _role_of_column(self, j: int) -> str:
        return (
            "names"
            if j + 1 in self.reading.row_names
            else "text"
            if j + 1 in self.reading.text
            else "numbers"
        )

    def _heading(self, j: int) -> Html:
        role = self._role_of_column(j)
        label = [tag("strong", str(j + 1)), f": {role}"]
        corrections = for_column(self.reading, j + 1)
        if role == "numbers":
            values = read_values(self.sheet, self.rows, np.array([j]), self.reading.decimal)
            corrections |= for_codes(self.reading, j + 1, values[:, 0], self.sheet.width)
        menu = _menu(f"column {j + 1}", label, corrections, aria_label=f"Column {j + 1}: {role}")
        return tag("th", menu, scope="col", data_role=role)

    def _rows(self) -> Iterator[Html]:
        """Both ends of the file, and the lines around each place where something changes or is in doubt."""
        lines = np.flatnonzero(self.sheet.filled) + 1
        edges = [line for run in self.reading.lines for line in run]
        landmarks = np.searchsorted(lines, [*self.doubted, *self.reading.header, *edges][:MOST_LANDMARKS])
        near = (landmarks[:, None] + np.arange(-2, 3)).ravel().tolist()
        first = 3 if max(self.doubted[:1], default=0) > 10 else FIRST_LINES  # so that the doubt is in sight
        wanted = {*range(first), *range(len(lines) - LAST_LINES, len(lines)), *near}
        last = -1
        for k in sorted(k for k in wanted if 0 <= k < len(lines)):
            if k > last + 1:
                gap = counted(k - last - 1, "more line")
                yield tag("tr.gap", tag("td", gap, colspan=len(self.columns) + 1 + bool(self.unseen)))
            yield self._row(int(lines[last := k]))

    def _row(self, line: int) -> Html:
        is_data = any(first <= line <= last for first, last in self.reading.lines)
        role = "header" if line in self.reading.header else "data" if is_data else "left out"
        shown = f"{role}?" if line in self.doubted else role
        corrections = for_line(self.reading, line)
        label = [tag("strong", str(line)), f": {shown}"]
        menu = _menu(f"line {line}", label, corrections, aria_label=f"Line {line}: {shown}")
        texts = self.sheet.cells(line - 1, np.array(self.columns))
        cells = map(self._cell, self.columns, texts, self._odd_cells(line - 1) & (role == "data"))
        heading = tag("th", menu, scope="row")
        cells_shown = self._with_gap(cells, tag("td", "…"))
        return tag("tr", heading, *cells_shown, data_role=role, data_doubt=line in self.doubted)

    def _odd_cells(self, i: int) -> np.ndarray:
        """Which of a row's cells are words, flagged numbers or codes for a gap."""
        columns = np.array(self.columns)
        [values] = read_values(self.sheet, np.array([i]), columns, self.reading.decimal)
        is_stray = np.isin(self.sheet.kinds[i, columns], (WORD, FLAGGED))
        return np.asarray(is_stray | is_coded(values, columns, self.reading.missing))

    def _cell(self, j: int, text: str, is_odd: bool) -> Html:
        role = self._role_of_column(j)
        content = tag("mark", text[:200]) if is_odd and role == "numbers" else text[:200]
        return tag("td", content, data_role=role, title=len(text) > 20 and text[:200])
