"""The rules for text that is separated by spaces, where a name may hold spaces too."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from pcalib.tables.errors import TableError
from pcalib.tables.numbers import WORD, is_number, read_cell

SPACED_NAME = re.compile(r"[^\W\d]\.? \S")
SHORTENED = re.compile(r"\[\d+ rows x \d+ columns\]")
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
    # Rows of one length under a shorter header are R's row names and a column of words.
    are_alike = fit_before.issuperset(data)
    for split in (_at_wide_gaps,) if are_alike else (_at_wide_gaps, _after_name):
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
    return [line] if _joins_numbers(cells) else cells


def _joins_numbers(cells: list[str]) -> bool:
    return any(len(parts) > 1 and all(map(is_number, parts)) for parts in map(str.split, cells))


def _after_name(line: str) -> list[str]:
    cells = line.split()
    words = next((k for k, cell in enumerate(cells) if read_cell(cell)[0] != WORD), 0)
    return [" ".join(cells[:words]), *cells[words:]] if words else cells


def as_printed(text: str) -> list[list[str]] | None:
    """A table as R and pandas print it: names, which may hold spaces, and then columns flush right."""
    lines = text.rstrip().split("\n")
    if lines[0].endswith("  \\") or SHORTENED.fullmatch(lines[-1]) and " ..." in text:
        raise TableError("This is a table that pandas has shortened or wrapped. Save it whole, with to_csv.")
    width = len(lines[-1])
    if "  " in lines[0].strip() and lines[0] == lines[0].strip():  # the indent is often lost in pasting
        lines[0] = lines[0].rjust(width)
    corner = re.match(r" +|.*?  +", lines[0])
    names_index = any(line.endswith("  ") and line[0] != " " for line in lines[1:3])
    if not (corner and (lines[0][0] == " " or names_index)) or any(len(line) != width for line in lines[3:]):
        return None
    depth = 1 + (len(lines[0].rstrip()) < width)  # a short top line spans the names under it
    header, body = lines[:depth], lines[depth:2000]
    cuts = [k for k in _word_ends(header) & _word_ends(body) if k > corner.end() and _is_gutter(k, lines)]
    gutters = [k for k in range(corner.end()) if _is_gutter(k, lines)]
    index = [k for k in gutters[-1:] if any(line[:k].strip() for line in body)]
    if not cuts or max(cuts) < max(map(len, lines[:3])):
        return None
    rows = [[line[a:b] for a, b in pairwise([0, *index, *sorted(cuts)])] for line in lines]
    if any(_joins_numbers(row[len(index) :]) for row in rows[depth:2000]):
        return None
    for above, row in pairwise(rows) if index else ():
        row[0] = _with_outer_levels(row[0], above[0])
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def _word_ends(lines: list[str]) -> set[int]:
    return {word.end() for line in lines for word in re.finditer(r"\S+", line)}


def _is_gutter(k: int, lines: list[str]) -> bool:
    return all(line[k : k + 1].isspace() or len(line) <= k for line in lines[:2000])


def _with_outer_levels(name: str, above: str) -> str:
    """pandas prints the outer levels of an index only where they change."""
    outer = above[: len(name) - len(name.lstrip())]
    return outer + name.lstrip() if name.strip() and outer.endswith(" ") else name
