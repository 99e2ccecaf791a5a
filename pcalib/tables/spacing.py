"""The rules for text that is separated by spaces, where a name may hold spaces too."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from pcalib.tables.numbers import WORD, is_number, read_cell

SPACED_NAME = re.compile(r"[^\W\d]\.? \S")
Splitter = Callable[[str], list[str]]


def with_whole_names(text: str) -> Iterator[list[str]] | None:
    """The cells, if keeping names such as "New York" whole fits more lines to the table and unfits none."""
    if '"' in text:
        return None
    lines = text.expandtabs().split("\n")[:-1]
    sample = [*lines[:: 1 + len(lines) // 50], *islice(filter(SPACED_NAME.search, lines), 200)]
    if not (data := [line for line in sample if sum(map(is_number, line.split()[-9:])) > 1]):
        return None
    usual = _usual_width(data, str.split)
    fit_before = {line for line in sample if len(line.split()) == usual}
    for split in (_at_wide_gaps, _after_name):
        width = _usual_width(data, split)
        if width > 2 and fit_before < {line for line in sample if len(_fitted(line, split, width)) == width}:
            return (_fitted(line, split, width) for line in lines)
    return None


def _usual_width(lines: list[str], split: Splitter) -> int:
    return Counter(len(split(line)) for line in lines).most_common(1)[0][0]


def _fitted(line: str, split: Splitter, width: int) -> list[str]:
    return cells if len(cells := split(line)) == width else line.split()


def _at_wide_gaps(line: str) -> list[str]:
    cells = re.split(r" {2,}", line.strip())
    joins_numbers = any(" " in cell and all(map(is_number, cell.split())) for cell in cells)
    return [line] if joins_numbers else cells


def _after_name(line: str) -> list[str]:
    cells = line.split()
    words = next((k for k, cell in enumerate(cells) if read_cell(cell)[0] != WORD), 0)
    return [" ".join(cells[:words]), *cells[words:]] if words else cells


def as_printed(text: str) -> list[list[str]] | None:
    """A table as R and pandas print it: names, which may hold spaces, and then columns flush right."""
    lines = text.rstrip().split("\n")
    if text[0] != " " or any(line[:1] == " " or len(line) != len(lines[0]) for line in lines[1:]):
        return None
    of_header, *of_rows = ({word.end() for word in re.finditer(r"\S+", line)} for line in lines[:2000])
    corner = len(lines[0]) - len(lines[0].lstrip())
    ends = sorted(set(range(corner + 1, len(lines[0]) + 1)).intersection(*of_rows))
    if not ends or not of_header.issuperset(ends):
        return None
    names, *rows = ([line[a:b].strip() for a, b in pairwise([0, *ends])] for line in lines)
    if not any(" " in first for first, *_ in rows):  # printed without row names
        return [names, *rows]
    return [["", *names], *(first.rsplit(None, 1) + rest for first, *rest in rows)]
