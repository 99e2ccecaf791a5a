"""Rows of text under a header, from a file as a spreadsheet or an LMS saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from pathlib import Path

from bs4.dammit import UnicodeDammit

from pcalib.printing.spreadsheet import unguarded
from pcalib.tables import read_sheets
from pcalib.tables.errors import check_limit
from pcalib.tables.workbooks import WORKBOOKS

Row = dict[str, str]
Lines = dict[int, list[str]]  # the cells of each row, by the line on which it starts
IsHeader = Callable[[Collection[str]], bool]
SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 50


def heading(text: str) -> str:
    """A column's name without case, accents, spaces or punctuation."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text.casefold()))


def read_rows(path: Path, is_header: IsHeader, needs: str) -> dict[int, Row]:
    """Rows by line number, with cells by `heading`. Titles above the header are passed over."""
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    tables = []
    for sheet in _sheets(path, is_header):
        for start, cells in islice(sheet.items(), MOST_TITLE_ROWS):
            if is_header(names := [*map(heading, cells)]):
                body = {line: row for line, row in sheet.items() if line > start}
                tables.append(dict(_under(names, body, path)))
                break
    if len(tables) != 1:
        raise ValueError(
            f"{path} has {len(tables)} such sheets; keep one." if tables else f"{path} needs {needs}."
        )
    return tables[0]


def _sheets(path: Path, is_header: IsHeader) -> list[Lines]:
    """The header alone decides the separator. Cells may hold essays, so nothing is guessed from them."""
    check_limit(path.stat().st_size / 1e6, "MB")
    data = path.read_bytes()
    if not data or data[:4] in WORKBOOKS:
        return [dict(zip(each.lines, each.rows, strict=True)) for each in read_sheets(data, path.name)]
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    lines = io.StringIO(text.rstrip("\x1a"), newline=None).readlines()
    for line in islice(filter(str.strip, lines), MOST_TITLE_ROWS):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            if is_header([*map(heading, line.split(separator))]):
                return [dict(_split(lines, separator, path))]
    return []


def _split(lines: list[str], separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"{path}, line {start}: a quotation mark is not closed at the end of its cell ({error})."
        ) from None


def _under(names: list[str], body: Lines, path: Path) -> list[tuple[int, Row]]:
    found = []
    for line, cells in body.items():
        if [*map(heading, cells)] == names:
            continue  # two exports, one pasted under the other
        if any(cells[len(names) :]):
            raise ValueError(
                f"{path}, line {line}: there are more cells than headings. Is a separator not quoted?"
            )
        row: Row = {}
        for name, cell in zip(names, cells, strict=False):
            row.setdefault(name, unicodedata.normalize("NFC", unguarded(cell).replace("\xa0", " ")))
        found.append((line, row))
    return found
