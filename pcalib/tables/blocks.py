"""The rules that find the table among the titles, notes and other tables of a sheet."""

import numpy as np

from pcalib.tables.draft import Draft
from pcalib.tables.errors import TableError
from pcalib.tables.header import is_scale
from pcalib.tables.numbers import Array
from pcalib.tables.ratings import point_of
from pcalib.tables.roles import DATA, HEADING, REMARK, TITLE, find_roles, is_worded


def find_block(draft: Draft) -> tuple[list[int], Array]:
    """The rows of words above the table, and the table's rows."""
    sheet, roles = draft.sheet, find_roles(draft)
    if not sheet.numbers[roles == DATA].any():
        beginning = sheet.shown(sheet.lines[0] - 1)
        is_worded_survey = any(map(point_of, sheet.row(sheet.lines[-1] - 1)))
        advice = " Export its ratings as numbers, without their wording." * is_worded_survey
        raise TableError(f"{sheet.name} has no column of numbers. It begins {beginning}.{advice}")
    blocks = _blocks(draft, roles)
    k = _choose(draft, roles, blocks)
    rows = np.concatenate(blocks[k:]) if draft.options.get("block") == "all" else blocks[k]
    draft.survey(rows[sheet.numbers[rows] > 0])
    return _headings(draft, roles, range(blocks[k - 1][-1] + 1 if k else 0, rows[0])), rows


def _headings(draft: Draft, roles: Array, above: range) -> list[int]:
    """Failing a heading, the last line may be a header that is too short, or a comment as numpy writes it."""
    is_short = (roles == TITLE) & (draft.sheet.filled > 1) & (draft.sheet.delimiter != " ")
    last = [i for i in above[-1:] if is_short[i] or is_worded(draft, i)]
    if last and roles[last[0]] == REMARK:  # names may have a line of units under them
        last = [i for i in above[-2:] if is_worded(draft, i)]
    return [i for i in above if roles[i] == HEADING] or last


def _blocks(draft: Draft, roles: Array) -> list[Array]:
    """The runs of data between one title or header and the next."""
    sheet, rows = draft.sheet, np.flatnonzero(roles == DATA)
    starts = [*np.flatnonzero(roles > REMARK)]
    for k in np.flatnonzero(sheet.filled[rows[1:-1] - 1] == 0)[:50] + 1:  # after a blank line
        if is_scale(draft, rows[k], rows[k + 1 :][:50]) or draft.unlike_in_size(rows[k], rows[:k][-50:]):
            starts.append(rows[k])
    runs = [run for run in np.split(rows, np.searchsorted(rows, sorted(starts))) if sheet.numbers[run].any()]
    while runs[1:] and _are_settings(draft, roles, runs[0], runs[1]):
        del runs[0]
    return [trimmed(draft, run) for run in runs]


def _are_settings(draft: Draft, roles: Array, run: Array, following: Array) -> bool:
    """Whether rows hold one number each, as "Year, 2020" does, and have no header of their own."""
    sheet, i = draft.sheet, run[0] - 1
    has_header = i >= 0 and roles[i] == HEADING and sheet.filled[i] == draft.width > 2
    return bool(sheet.numbers[run].max() == 1 < sheet.numbers[following].max() and not has_header)


def trimmed(draft: Draft, rows: Array) -> Array:
    """At either end, a row with no numbers is data only if it has a label and more, or is damaged."""
    sheet = draft.sheet
    if sheet.numbers[rows[:1]].all() and sheet.numbers[rows[-1:]].all():
        return rows
    is_labelled = (sheet.kinds[rows, 0] > 0) & (sheet.filled[rows] > 1)
    solid = np.flatnonzero((sheet.numbers[rows] > 0) | is_labelled | (sheet.widths[rows] != draft.width))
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
        spans = {n + 1: _span(draft, block) for n, block in enumerate(blocks[:20]) if n >= k}
        after = next(line - 1 for line in sheet.lines if line > blocks[k][-1] + 1)
        doubt = f"has {sheet.shown(after)}, which seems to begin a second table"
        draft.ask(after, doubt, "block", {**spans, "all": "Read them all as one table"})
    return k


def _span(draft: Draft, block: Array) -> str:
    return f"Read lines {block[0] + 1} to {block[-1] + 1}, from {draft.sheet.shown(block[0])}"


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
