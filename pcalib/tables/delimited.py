"""Text files: find what separates the cells, and undo their quoting."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from pcalib.tables.errors import AmbiguousTableError, TableError, quote
from pcalib.tables.numbers import is_number
from pcalib.tables.sheet import Sheet
from pcalib.tables.spacing import as_printed, with_whole_names

# In order of trust: a comma may be a decimal mark and a space part of a name, but a tab is only a tab.
DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
END = "\0"
PADDED = re.compile(r"\d {2,}-?\d")


def read_delimited(text: str, name: str, delimiter: str | None) -> Sheet:
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise TableError(f"delimiter must be one character, not {delimiter!r}.")
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    if stops_short := not text.endswith("\n"):
        text = text.rstrip("\x1a") + "\n"
    if declared := re.match(r'(?i)"?sep=(.)"?[,;\t ]*(?=\n)', text):
        delimiter, text = delimiter or declared[1], text[declared.end() :]
    if re.fullmatch(r'(?:"(?:[^"\n]|"")*+"\n++)++', text):  # each line was saved as one cell
        text = re.sub(r'(?m)^"|"$', "", text).replace('""', '"')
    delimiter = delimiter or _find_delimiter(text)
    sheet = Sheet(name, *_without_quoting(text, delimiter), delimiter)
    sheet.stops_short = stops_short
    return sheet


def _without_quoting(text: str, delimiter: str) -> tuple[bytes, str]:
    """The cells as `Sheet` takes them, and what then separates them."""
    rows: Iterable[list[str]] = _split(text, delimiter)
    if delimiter == " ":
        rows = as_printed(text) or with_whole_names(text) or rows
    elif delimiter == "\t" and "\t\t" in text and _is_aligned(text):
        rows = (list(filter(None, row)) for row in rows)
    elif delimiter.isascii() and _quotes_are_needless(text, re.escape(delimiter)):
        return text.replace('"', "").encode(), delimiter
    return b"".join("\0".join(row).replace("\n", "\r").encode() + b"\n" for row in rows), "\0"


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(".*\n", text))


def _quotes_are_needless(text: str, delimiter: str) -> bool:
    quoted_cell = rf'(?<![^\n{delimiter}])"[^"\n{delimiter}]*+"(?=[\n{delimiter}])'
    return '"' not in text or bool(re.fullmatch(rf'(?:[^"]*+{quoted_cell})*+[^"]*', text))


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    """A row for each line. One that takes several lines is followed by empty ones."""
    lines = (line.replace("\t", " ").strip() + "\n" if delimiter == " " else line for line in _lines(text))
    # An open quotation mark swallows END, which gives it away.
    reader, start = csv.reader(chain(lines, [END]), delimiter=delimiter, skipinitialspace=True), 1
    with suppress(csv.Error):
        for row in reader:
            if row == [END]:
                return
            if reader.line_num > start and _swallows_rows(row, delimiter):
                break
            yield from [row, *[[]] * (reader.line_num - start)]
            start = reader.line_num + 1
    raise TableError(
        f"Line {start} opens a quotation mark that is not closed, or has a cell that is too long."
    )


def _swallows_rows(row: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines holds the end of the file, or what look like rows of numbers."""
    inner = (line.split(delimiter) for cell in row for line in cell.split("\n")[1:])
    return row[-1].endswith(END) or any(len(c) >= len(row) > 1 and any(map(is_number, c[1:])) for c in inner)


def _find_delimiter(text: str) -> str:
    lines = [line[:5000] for line in islice(_lines(text), 200)]
    used = [line for line in lines if line.strip()]
    with_commas = [line for line in used[1:] if "," in line]
    if with_commas and "," not in used[0] and all(is_number(line.strip()) for line in used[1:]):
        line = with_commas[0]
        question = f"Line {lines.index(line) + 1}, {quote(line.strip())}, could be one number or two."
        raise AmbiguousTableError(question, "delimiter", {";": "It is one number", ",": "It is two numbers"})

    used = [line for line in used if line[0] not in "#!"] or used  # comments may have any separator
    sample = used[:: max(1, len(used) // 10)]
    splits = {delimiter: _try_splitting(sample, delimiter) for delimiter in DELIMITERS}
    fit = {delimiter: _fit(rows) for delimiter, rows in splits.items()}
    if 2 * sum(map(_has_decimal_commas, splits[" "])) > len(sample):
        fit[","] = 0  # 1,5 2,5 is two numbers
    if 3 * sum(sum(map(is_number, row[-50:])) > 1 for row in splits[" "]) < len(sample):
        fit[" "] = 0  # spaces between words, as in "Site 4"
    if len(set(map(len, splits["\t"]))) > 1 and 2 * sum(map(bool, map(PADDED.search, sample))) > len(sample):
        return " "  # tabs and spaces together line the columns up
    best = max(fit.values())
    return next(delimiter for delimiter in DELIMITERS if fit[delimiter] >= 0.7 * best) if best else ","


def _has_decimal_commas(row: list[str]) -> bool:
    cells = [cell for cell in row[:50] if "," in cell]
    return len(cells) > 1 and all(map(is_number, cells))


def _try_splitting(lines: list[str], delimiter: str) -> list[list[str]]:
    lines = [line.strip(" \n") for line in lines if delimiter in line]
    rows = (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines)
    return [list(map(str.strip, row)) for row in rows if len(row) > 1]


def _fit(rows: list[list[str]]) -> float:
    """High when many lines split, into equally many cells, of which some are numbers."""
    alike = max(Counter(map(len, rows)).values(), default=0)
    return (len(rows) + alike) / 4 + sum(any(map(is_number, row)) for row in rows)


def _is_aligned(text: str) -> bool:
    """Whether doubled tabs only line the cells up: the rows differ in length, and would not without them."""
    rows = (row for row in _split(text, "\t") if len(row) > 1 and any(map(is_number, row)))
    sizes = {(len(row), len(row) - row.count("")) for row in rows}
    return len(sizes) > 1 and len({filled for _, filled in sizes}) == 1
