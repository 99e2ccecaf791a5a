"""The rules for the rows that name the columns."""

import re

import numpy as np

from pcalib.tables.draft import Draft, is_ordered, pattern
from pcalib.tables.numbers import WORD, Array
from pcalib.tables.table import joined_names

UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|[mckµμn]?((?-i:m[23²³])|m|g|l|s|mol|pa|w|j|hz|v)|"
    r"\S*[/%°$€£]\S*|units?|years?|pp[mb]|min|[-:=]+"
)


def find_header(draft: Draft, headings: list[int], block: Array) -> list[int]:
    """The best of the rows of words above the block, or else the block's first row if that is no data."""
    if (given := draft.options.get("header")) not in (None, True):
        return sorted({line - 1 for line in given or ()})
    sheet, worded = draft.sheet, _best_heading(draft, headings)
    if worded and (_are_names(draft, worded) or sheet.widths[worded[0]] < draft.width <= 3):
        return _unless_in_doubt(draft, worded, headings, block[0])
    is_row = (2 * sheet.numbers[block] > len(draft.numeric)) & (sheet.filled[block] <= draft.width)
    block = block[is_row.argmax() :]  # past any settings
    first, body = int(block[0]), block[1:51]
    if is_scale(draft, first, body) or given and not (worded and _is_like(draft, first, body)):
        return _with_groups(draft, first)
    if not _is_like(draft, first, body):
        choices = {True: "It names the columns", tuple(i + 1 for i in worded) or False: "It is a row of data"}
        doubt = f"has {sheet.shown(first)}, which could be the names of the columns or a row of data"
        draft.ask(first, doubt, "header", choices)
    return _unless_in_doubt(draft, worded, headings, first)


def _are_names(draft: Draft, rows: list[int]) -> bool:
    """Whether these rows tell most of the columns of numbers apart, as a row of types does not."""
    return 2 * len({name for i in rows for name in draft.over_numbers(i)}) > len(draft.numeric)


def _unless_in_doubt(draft: Draft, header: list[int], headings: list[int], first: int) -> list[int]:
    """Ask if the header is among more than three lines of words, or a full line above it could be the one."""
    sheet, between = draft.sheet, slice(max(headings, default=0) + 1, first)
    labelled = int(np.count_nonzero(sheet.kinds[between, 0][~sheet.marked[between]]))
    is_crowded = len(headings) > max(len(header), 3 - labelled)
    top = min(header, default=0)
    full = np.flatnonzero(sheet.filled[:top] >= max(2, draft.width - 1)).tolist()
    rivals = [i for i in full if i in headings and i < top - 1 and sheet.filled[i:top].all()]
    if (is_crowded or rivals or full and not _are_names(draft, header)) and not draft.options.get("header"):
        worded = np.flatnonzero((sheet.filled[:first] > 1) & (sheet.numbers[:first] == 0)).tolist()
        candidates = *header, *headings[:8], *worded[:8], *full[:8]
        lines = {(i + 1,): f"Line {i + 1}: {sheet.shown(i)}" for i in candidates}
        doubt = "begins the data, and it is not clear which of the lines above names the columns"
        draft.ask(first, doubt, "header", {**lines, False: "None of them"})
    return header


def _best_heading(draft: Draft, headings: list[int]) -> list[int]:
    """Of the rows of words that stand together, the one with most names. Units are not names."""
    run = [i for k, i in enumerate(reversed(headings)) if i == headings[-1] - k]  # from the bottom up
    for i in run:
        if len(grouped := _with_groups(draft, i)) > 1:
            return grouped
    run = [i for i in run if not _holds_units(draft.over_numbers(i))] or run[-1:]
    # In a tie the lower row explains the upper, unless the upper is short enough to be a title.
    run = run[::-1] if draft.width > 3 and draft.sheet.delimiter != " " else run
    return sorted(run, key=lambda i: -len(set(draft.over_numbers(i))))[:1]


def _holds_units(cells: list[str]) -> bool:
    return 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) >= len(cells)


def _with_groups(draft: Draft, row: int) -> list[int]:
    """The row, after the one above it if that has merged cells that complete its names."""
    pair, count = [max(0, row - 1), row], len(draft.numeric)
    joined = joined_names([draft.sheet.row(i) for i in pair], draft.sheet.width)
    upper, lower = (len(set(draft.over_numbers(i))) for i in pair)
    is_needed = upper < count and (
        lower < len(draft.over_numbers(row)) or upper > 1 and 0 < lower < count - 1
    )
    return pair if is_needed and len({joined[j] for j in draft.numeric}) == count else [row]


def is_scale(draft: Draft, row: int, body: Array) -> bool:
    """Whether a row of numbers is clearly a header: years, wavelengths, or pandas' 0, 1, 2."""
    kinds = draft.sheet.kinds
    numbers, *others = (draft.sheet.values[i, kinds[i] > WORD] for i in (row, *body[:10]))
    if len(numbers) < 2 or not others:
        return False
    if _are_years(numbers) and not any(map(_are_years, others)):
        is_labelled_run = len(numbers) < draft.width and np.ptp(numbers) <= 10 * len(numbers)
        return bool(is_labelled_run or len(numbers) > 2 and _is_even(numbers))
    apart = is_ordered(numbers) and draft.unlike_in_size(np.array([row]), body)[0]
    if not kinds[row, 0] and kinds[body, 0].all():  # an empty corner
        return bool(apart or np.array_equal(numbers, range(len(numbers))))
    return bool(apart and len(numbers) > 3 and _is_even(numbers))


def _are_years(numbers: Array) -> bool:
    return len(numbers) > 0 and bool(((numbers >= 1800) & (numbers <= 2100) & (numbers % 1 == 0)).all())


def _is_even(numbers: Array) -> bool:
    return is_ordered(numbers) and bool(np.ptp(steps := np.diff(numbers)) <= 0.05 * abs(steps[0]))


def _is_like(draft: Draft, row: int, body: Array) -> bool:
    """Whether a first row is clearly data: its words recur below, and its numbers do not stand out."""
    sheet = draft.sheet
    if not len(body):
        return True
    for j in {0, *np.flatnonzero(sheet.kinds[row] == WORD).tolist()}:
        word, *below = sheet.column(j, np.append(row, body))
        if word not in below and not ("9" in pattern(word) and pattern(word) in map(pattern, below)):
            return False
    numbers, *others = (sheet.values[i, sheet.kinds[i] > WORD] for i in (row, *body))
    only_whole_row = not (numbers % 1).any() and all((each % 1).any() for each in others)
    only_ordered_row = len(numbers) > 3 and sum(map(is_ordered, others)) <= len(others) // 10
    stands_out = is_ordered(numbers) and (only_whole_row or only_ordered_row)
    return not stands_out and not draft.unlike_in_size(np.array([row]), body)[0]
