"""The rules that tell rows of data from the titles, headers and notes around them."""

import re

import numpy as np

from pcalib.tables.draft import Draft
from pcalib.tables.errors import TableError
from pcalib.tables.header import is_scale
from pcalib.tables.numbers import NO_VALUE, UNMEASURED, WORD, Array, is_number, is_result, read_cell

DATA, REMARK, TITLE, HEADING = range(4)
REMARKS = re.compile(r"(?i)#(\s|#|$)|![a-z]|(sources?|notes?)\s*:")


def find_block(draft: Draft) -> tuple[list[int], Array]:
    """The rows of words above the table, and the table's rows."""
    sheet = draft.sheet
    roles = np.where(sheet.filled, DATA, REMARK)
    if sheet.numbers.any():
        draft.survey(np.flatnonzero(sheet.numbers))
        lacks_numbers = (sheet.filled > 0) & (2 * sheet.numbers <= len(draft.numeric))
        for i in np.flatnonzero(lacks_numbers | sheet.marked).tolist():
            roles[i] = _role(draft, i)
    if not sheet.numbers[roles == DATA].any():
        raise TableError(
            f"{sheet.name} has no column of numbers. It begins {sheet.shown(sheet.lines[0] - 1)}."
        )
    blocks = _blocks(draft, roles)
    k = _choose(draft, roles, blocks)
    rows = np.concatenate(blocks[k:]) if draft.options.get("block") == "all" else blocks[k]
    draft.survey(rows[sheet.numbers[rows] > 0])
    above = range(blocks[k - 1][-1] + 1 if k else 0, rows[0])
    # Failing a heading, the last line may be a header that is too short, or a comment as numpy writes it.
    may_be_short = sheet.delimiter != " " and TITLE in roles[above[-1:]] and sheet.filled[above[-1]] > 1
    last = [i for i in above[-1:] if may_be_short or _is_worded(draft, i)]
    return [i for i in above if roles[i] == HEADING] or last, rows


def _role(draft: Draft, i: int) -> int:
    sheet, row = draft.sheet, draft.sheet.row(i)
    is_full = len(row) == draft.width and sheet.numbers[i] >= len(draft.numeric)  # as "# of trees" may be
    if REMARKS.match(row[0]) and not (is_full and row[0].startswith("# ")):
        return REMARK
    parts = re.split(r"[;|,\s]+", " ".join(row).strip())
    if not sheet.numbers[i] and sum(map(is_number, parts)) >= max(2, 0.7 * len(parts)):
        return DATA  # but damaged: it has another separator
    results = [is_result(cell) for cell in draft.over_numbers(i) if not NO_VALUE.fullmatch(cell)]
    could_be_data = sheet.numbers[i] or len(draft.numeric) == 1 or all(results)
    if _is_worded(draft, i) and not (could_be_data and sheet.numbers[max(0, i - 1) : i].any()):
        return HEADING
    stands_alone = sheet.filled[i] == 1 and len(draft.numeric) > 2 or 0 in sheet.filled[max(0, i - 2) : i]
    is_lone_word = stands_alone and results and not any(results) and not sheet.numbers[i]
    is_sentence = sheet.delimiter == " " and len(row) > max(3 * sheet.numbers[i], draft.width + 1)
    is_note = len(row) != draft.width and not sheet.numbers[i]
    return TITLE if is_lone_word or is_sentence or is_note else DATA


def _is_worded(draft: Draft, i: int) -> bool:
    """Whether a row has words, more than numbers, over at least half of the columns of numbers."""
    sheet = draft.sheet
    words = sum(
        read_cell(cell)[0] == WORD and not UNMEASURED.fullmatch(cell) for cell in draft.over_numbers(i)
    )
    fits = abs(sheet.widths[i] - draft.width) <= 1 and sheet.filled[i] >= min(2, draft.width)
    return bool(fits and words > sheet.numbers[i] and 2 * words >= len(draft.numeric))


def _blocks(draft: Draft, roles: Array) -> list[Array]:
    """The runs of data between one title or header and the next."""
    sheet, rows, starts = draft.sheet, np.flatnonzero(roles == DATA), [*np.flatnonzero(roles > REMARK)]
    for k in np.flatnonzero(sheet.filled[rows[1:-1] - 1] == 0)[:50] + 1:  # after a blank line
        if is_scale(draft, rows[k], rows[k + 1 :][:50]) or draft.unlike_in_size(rows[k], rows[:k][-50:]):
            starts.append(rows[k])
    runs = [run for run in np.split(rows, np.searchsorted(rows, sorted(starts))) if sheet.numbers[run].any()]
    # Settings hold one number each, as "Year, 2020" does, and have no header of their own.
    while runs[1:] and sheet.numbers[runs[0]].max() == 1 < sheet.numbers[runs[1]].max():
        if (i := runs[0][0] - 1) >= 0 and roles[i] == HEADING and sheet.filled[i] == draft.width > 2:
            break
        del runs[0]
    return [trimmed(draft, run) for run in runs]


def trimmed(draft: Draft, rows: Array) -> Array:
    """At either end, a row with no numbers is data only if it has a label and more, or is damaged."""
    sheet = draft.sheet
    is_labelled = (sheet.kinds[:, 0] > 0) & (sheet.filled > 1)
    solid = np.flatnonzero(((sheet.numbers > 0) | is_labelled | (sheet.widths != draft.width))[rows])
    return rows[solid[0] : solid[-1] + 1] if len(solid) else rows


def _choose(draft: Draft, roles: Array, blocks: list[Array]) -> int:
    """The block that the options point to, or else the first. If more follow, ask which."""
    sheet, answer, header = draft.sheet, draft.options.get("block"), draft.options.get("header")
    if answer not in (None, "all", *range(1, len(blocks) + 1)):
        raise TableError(f"block must be 'all' or a number from 1 to {len(blocks)}, not {answer!r}.")
    if isinstance(answer, int):
        return answer - 1
    if "lines" in draft.options:
        return sum(block[-1] + 1 < min(draft.options["lines"])[0] for block in blocks[:-1])
    last_of_header = 0 if isinstance(header, bool | None) else max(header, default=0)
    k = sum(block[-1] < last_of_header for block in blocks[:-1])
    if blocks[k + 1 :] and not answer:
        if header is None and len(blocks[1]) > 10 * len(blocks[0]):
            _ask_if_all_describe_columns(draft, roles, blocks[0][0] - 1, blocks[1][0])
        spans = {n + 1: f"Read lines {b[0] + 1} to {b[-1] + 1}" for n, b in enumerate(blocks[:20]) if n >= k}
        after = next(line - 1 for line in sheet.lines if line > blocks[k][-1] + 1)
        doubt = f"has {sheet.shown(after)}, which seems to begin a second table"
        draft.ask(after, doubt, "block", {**spans, "all": "Read them all as one table"})
    return k


def _ask_if_all_describe_columns(draft: Draft, roles: Array, names: int, data: int) -> None:
    """A few unbroken lines under the names, such as a batch and a status, need not be a table."""
    if names >= 0 and roles[names] == HEADING and data - names <= 6 and draft.sheet.filled[names:data].all():
        lines = tuple(range(names + 1, data + 1))
        choices = {
            lines: f"Lines {lines[0]} to {data} describe the columns",
            lines[:1]: "It is a row of data",
        }
        doubt = f"has {draft.sheet.shown(names + 1)}, which could be data or could describe the columns"
        draft.ask(names + 1, doubt, "header", choices)
