"""The rules for the rows that name the columns."""

import re

import numpy as np

from pcalib.tables.draft import Draft, are_years, is_ordered, pattern
from pcalib.tables.numbers import WORD, Array
from pcalib.tables.table import joined_names

UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|[mckµμn]?((?-i:m[23²³])|m|g|l|s|mol|pa|w|j|hz|v)|"
    r"\S*[/%°$€£]\S*|units?|years?|pp[mb]|min|sec|[hy]r|deg[CFKT]?|hpa|[-:=]+"
)


def find_header(draft: Draft, headings: list[int], block: Array) -> list[int]:
    """The best of the rows of words above the block, or else the block's first row if that is no data."""
    if (given := draft.options.get("header")) not in (None, True):
        return sorted({line - 1 for line in given or ()})
    sheet, header, first = draft.sheet, _best_heading(draft, headings), int(block[0])
    are_names = 2 * len({name for i in header for name in draft.over_numbers(i)}) > len(draft.numeric)
    if not (are_names or header and sheet.widths[header[0]] < draft.width <= 3):  # a row of types is not
        is_row = (2 * sheet.numbers[block] > len(draft.numeric)) & (sheet.filled[block] <= draft.width)
        first, body = int(block[is_row.argmax()]), block[is_row.argmax() + 1 :][:50]  # past any settings
        is_data = not len(body) or _is_like(draft, first, body)
        if is_scale(draft, first, body) or given and not (header and is_data):
            return _with_groups(draft, first)
        if not is_data:
            choices = {
                True: "It names the columns",
                tuple(i + 1 for i in header) or False: "It is a row of data",
            }
            doubt = f"has {sheet.shown(first)}, which could be the names of the columns or a row of data"
            draft.ask(first, doubt, "header", choices)
    if not given:
        _ask_if_rivalled(draft, header, headings, first, are_names)
    return header


def _ask_if_rivalled(
    draft: Draft, header: list[int], headings: list[int], first: int, are_names: bool
) -> None:
    """Ask if the header is among more than three lines of words, or a full line above it could be the one."""
    sheet, top, between = draft.sheet, min(header, default=0), slice(max(headings, default=0) + 1, first)
    labelled = int(np.count_nonzero(sheet.kinds[between, 0][~sheet.marked[between]]))
    full = np.flatnonzero(sheet.filled[:top] >= max(2, draft.width - 1)).tolist()
    rivals = [i for i in full if not are_names or i in headings and i < top - 1 and sheet.filled[i:top].all()]
    rivals += [i for i in headings if sheet.marked[i] and i not in header and not _are_units(draft, i)]
    if rivals or len(headings) > max(len(header), 3 - labelled):
        worded = np.flatnonzero((sheet.filled[:first] > 1) & (sheet.numbers[:first] == 0)).tolist()
        lines = {
            (i + 1,): f"Line {i + 1}: {sheet.shown(i)}" for i in header + headings[:8] + worded[:8] + full[:8]
        }
        doubt = "begins the data, and it is not clear which of the lines above names the columns"
        draft.ask(first, doubt, "header", {**lines, False: "None of them"})


def _best_heading(draft: Draft, headings: list[int]) -> list[int]:
    """Of the rows of words that stand together, the one with most names. Units are not names."""
    run = [i for k, i in enumerate(reversed(headings)) if i == headings[-1] - k]  # from the bottom up
    if grouped := [pair for i in run if len(pair := _with_groups(draft, i)) > 1]:
        return grouped[0]
    cells = {i: draft.over_numbers(i) for i in run}
    run = [i for i in run if not _are_units(draft, i)] or run[-1:]
    # In a tie the lower row explains the upper, unless the upper is short enough to be a title.
    run = run[::-1] if draft.width > 3 and draft.sheet.delimiter != " " else run
    return sorted(run, key=lambda i: -len(set(cells[i])))[:1]


def _are_units(draft: Draft, i: int) -> bool:
    cells = draft.over_numbers(i)
    return 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) >= len(cells)


def _with_groups(draft: Draft, row: int) -> list[int]:
    """The row, after the one or two above it if those have merged cells that complete its names."""
    sheet, lower, count = draft.sheet, draft.over_numbers(row), len(draft.numeric)
    for top in range(row - 1, max(row - 3, -1), -1):
        upper, header = set(draft.over_numbers(top)), list(range(top, row + 1))
        if sheet.delimiter == " " and sheet.widths[top] < draft.width - 1:
            break  # spaces do not show which columns a name spans
        if len(upper) == count:
            break  # it names every column, so nothing is merged
        is_incomplete = len(set(lower)) < len(lower) or len(upper) > 1 and 0 < len(lower) < count - 1
        joined = joined_names([*map(sheet.row, header)], sheet.width)
        if is_incomplete and count == len({joined[j] for j in draft.numeric}):
            return [row] if _is_centred(draft, top, row) else header
    return [row]


def _is_centred(draft: Draft, top: int, row: int) -> bool:
    """Whether the upper names stand in the middle of their columns, and so cannot simply span rightwards."""
    upper, lower = (draft.sheet.cells(i, draft.numeric) for i in (top, row))
    first = next((k for k, name in enumerate(upper) if name), 0)
    return any(lower.count(name) > 1 for name in lower[:first]) and lower[first] not in lower[:first]


def is_scale(draft: Draft, row: int, body: Array) -> bool:
    """Whether a row of numbers is clearly a header: years, wavelengths, or pandas' 0, 1, 2."""
    kinds = draft.sheet.kinds
    numbers, *others = (draft.sheet.values[i, kinds[i] > WORD] for i in (row, *body[:10]))
    if len(numbers) < 2 or not others:
        return False
    is_even = is_ordered(numbers) and np.ptp(np.diff(numbers)) <= 0.05 * abs(numbers[1] - numbers[0])
    if are_years(numbers) and not any(map(are_years, others)):
        is_labelled_run = len(numbers) < draft.width and np.ptp(numbers) <= 10 * len(numbers)
        return bool(is_labelled_run or len(numbers) > 2 and is_even)
    is_apart = is_ordered(numbers) and draft.unlike_in_size(row, body)
    if not kinds[row, 0] and kinds[body, 0].all():  # an empty corner
        return bool(is_apart or np.array_equal(numbers, range(len(numbers))))
    return bool(is_apart and len(numbers) > 3 and is_even)


def _is_like(draft: Draft, row: int, body: Array) -> bool:
    """Whether a first row is clearly data: its words recur below, and its numbers do not stand out."""
    sheet = draft.sheet
    for j in {0, *np.flatnonzero(sheet.kinds[row] == WORD).tolist()}:
        word, *below = sheet.cells(np.append(row, body), j)
        if word not in below and not ("9" in pattern(word) and pattern(word) in map(pattern, below)):
            return False
    numbers, *others = (sheet.values[i, sheet.kinds[i] > WORD] for i in (row, *body))
    only_whole_row = not (numbers % 1).any() and all((each % 1).any() for each in others)
    only_ordered_row = len(numbers) > 3 and sum(map(is_ordered, others)) <= len(others) // 10
    stands_out = is_ordered(numbers) and (only_whole_row or only_ordered_row)
    return not stands_out and not draft.unlike_in_size(row, body)
