"""The rules that tell rows of data from the titles, headers and notes around them."""

import re

import numpy as np

from pcalib.tables.draft import Draft
from pcalib.tables.errors import TableError
from pcalib.tables.header import is_scale
from pcalib.tables.numbers import UNMEASURED, WORD, Array, is_number, read_cell

DATA, REMARK, TITLE, HEADING = range(4)
REMARKS = re.compile(r"(?i)#(\s|#|$)|![a-z]|(sources?|notes?)\s*:")


def find_block(draft: Draft) -> tuple[list[int], Array]:
    """The rows of words above the table, and the table's rows. If there are several tables, ask which."""
    sheet, answer = draft.sheet, draft.options.get("block")
    if not sheet.numbers.any():
        raise TableError(
            f"{sheet.name} has no column of numbers. It begins {sheet.shown(sheet.lines[0] - 1)}."
        )
    draft.survey(np.flatnonzero(sheet.numbers))
    roles = np.full(len(sheet.filled), DATA)
    suspects = (sheet.filled > 0) & (2 * sheet.numbers <= len(draft.numeric)) | sheet.marked
    for i in np.flatnonzero(suspects).tolist():
        roles[i] = _role(draft, i)
    blocks = _blocks(draft, roles)
    if answer not in (None, "all", *range(1, len(blocks) + 1)):
        raise TableError(f"block must be 'all' or a number from 1 to {len(blocks)}, not {answer!r}.")
    header = draft.options.get("header")
    start = min(draft.options["lines"])[0] if "lines" in draft.options else 0
    start = start or (0 if isinstance(header, bool | None) else max(header, default=0) + 1)
    k = answer - 1 if isinstance(answer, int) else sum(block[-1] + 1 < start for block in blocks[:-1])
    if blocks[k + 1 :] and not answer and "lines" not in draft.options:
        if header is None and len(blocks[1]) > 10 * len(blocks[0]):
            _ask_if_all_describe_columns(draft, roles, blocks[0][0] - 1, blocks[1][0])
        spans = {n + 1: f"Read lines {b[0] + 1} to {b[-1] + 1}" for n, b in enumerate(blocks[:20]) if n >= k}
        after = sheet.lines[sheet.lines.index(blocks[k][-1] + 1) + 1] - 1
        doubt = f"has {sheet.shown(after)}, which seems to begin a second table"
        draft.ask(after, doubt, "block", {**spans, "all": "Read them all as one table"})
    rows = np.concatenate(blocks[k:]) if answer == "all" else blocks[k]
    draft.survey(rows[sheet.numbers[rows] > 0])
    above = range(blocks[k - 1][-1] + 1 if k else 0, rows[0])
    # Failing a heading, the line above may be a header that is too short, or a comment as numpy writes it.
    is_short = (roles == TITLE) & (sheet.filled > 1) & (sheet.delimiter != " ")
    last = [i for i in above[-1:] if is_short[i] or _is_worded(draft, i)]
    return [i for i in above if roles[i] == HEADING] or last, rows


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


def _role(draft: Draft, i: int) -> int:
    sheet, row = draft.sheet, draft.sheet.row(i)
    is_full = len(row) == draft.width and sheet.numbers[i] >= len(draft.numeric)  # as "# of trees" may be
    if REMARKS.match(row[0]) and not (is_full and row[0].startswith("# ")):
        return REMARK
    parts = re.split(r"[;|,\s]+", " ".join(row).strip())
    if not sheet.numbers[i] and sum(map(is_number, parts)) >= max(2, 0.7 * len(parts)):
        return DATA  # but damaged: it has another separator
    is_stray = (sheet.numbers[i] or len(draft.numeric) == 1) and sheet.numbers[max(0, i - 1) : i].any()
    if _is_worded(draft, i) and not is_stray:
        return HEADING
    is_lone_word = sheet.filled[i] == 1 and len(draft.numeric) > 2 and WORD in sheet.kinds[i, draft.numeric]
    is_sentence = sheet.delimiter == " " and len(row) > max(3 * sheet.numbers[i], draft.width + 1)
    is_note = len(row) != draft.width and not sheet.numbers[i]
    return TITLE if is_lone_word or is_sentence or is_note else DATA


def _is_worded(draft: Draft, i: int) -> bool:
    """Whether a row has words, more than numbers, over at least half of the columns of numbers."""
    sheet = draft.sheet
    cells = [cell for cell in draft.over_numbers(i) if not UNMEASURED.fullmatch(cell)]
    words = sum(read_cell(cell)[0] == WORD for cell in cells)
    fits = abs(sheet.widths[i] - draft.width) <= 1 and sheet.filled[i] >= min(2, draft.width)
    return bool(fits and words > sheet.numbers[i] and 2 * words >= len(draft.numeric))


def _begins_anew(draft: Draft, rows: Array, i: int) -> bool:
    before, after = rows[rows < i][-50:], rows[rows > i][:50]
    return is_scale(draft, i, after) or len(after) > 0 and draft.unlike_in_size(np.array([i]), before)[0]


def _blocks(draft: Draft, roles: Array) -> list[Array]:
    """The runs of data between one title or header and the next."""
    sheet = draft.sheet
    rows = np.flatnonzero((roles == DATA) & (sheet.filled > 0))
    after_gap = rows[1:][sheet.filled[rows[1:] - 1] == 0][:50]
    starts = [*np.flatnonzero(roles > REMARK), *(i for i in after_gap if _begins_anew(draft, rows, i))]
    blocks: list[Array] = []
    for run in np.split(rows, np.searchsorted(rows, sorted(starts))):
        if sheet.numbers[run].any():
            if len(blocks) == 1 and sheet.numbers[blocks[0]].max() == 1 < sheet.numbers[run].max():
                named = (roles == HEADING) & (sheet.filled == draft.width)
                # Settings, such as "Year, 2020", unless they have a header of their own.
                blocks = blocks if draft.width > 2 and named[: blocks[0][0]][-1:].any() else []
            # At either end, a row with no numbers is data only if it has a label and something more.
            solid = (sheet.numbers[run] > 0) | (sheet.kinds[run, 0] > 0) & (sheet.filled[run] > 1)
            solid |= sheet.widths[run] != draft.width
            blocks.append(run[solid.argmax() : len(run) - solid[::-1].argmax()])
    if not blocks:
        raise TableError(f"{sheet.name} has no rows of numbers.")
    return blocks
