"""The rules for rows that are among the data, but are damaged or unlike the rest."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from pcalib.printing.text import counted, short_name
from pcalib.tables.draft import Draft, pattern
from pcalib.tables.numbers import NUMBER, WORD, Array, is_number
from pcalib.tables.sheet import Runs, Sheet
from pcalib.tables.summaries import count_wholes, find_summaries


def without_ragged(draft: Draft, header: list[int], rows: Array) -> Array:
    """Ask about rows with too few cells or too many, and about a last number that is cut off."""
    sheet, width = draft.sheet, draft.width
    if header and (names := sheet.row(header[-1]))[0] != "#":
        labels = sheet.cells(rows[:20], 0)  # R gives its row names no heading
        are_names = len(set(labels)) == len(labels) and all(x.isdigit() or not is_number(x) for x in labels)
        width = max(_reach(sheet.kinds[header[-1:]]), min(width, len(names) + are_names))
    needed = _reach(sheet.kinds[[*header, *rows[:100]], :width])
    ragged = (sheet.widths[rows] < needed) | sheet.kinds[:, width:][rows].any(axis=1)
    fault, keep = "ends with too few decimals", "The number is complete"
    if ragged.any():
        fault = f"has {counted(sheet.widths[rows[ragged][0]], 'cell')}, not {width:,}"
        keep = "Read them from the left"
    ragged[-1:] |= sheet.stops_short and len(sheet.widths) - 1 in rows[-1:] and _is_cut_off(sheet, rows)
    if ragged.any() and "ragged" not in draft.options:
        i = rows[ragged][0]
        cause = "The file may be cut short" if i == rows[-1] else "A separator may be lost, or one too many"
        drop = {} if ragged.all() else {"drop": f"Leave out such rows ({ragged.sum():,})"}
        draft.ask(i, f"{fault}: {sheet.shown(i)}. {cause}", "ragged", drop | {"keep": keep})
    return rows[~ragged] if draft.options.get("ragged") == "drop" else rows


def _reach(kinds: Array) -> int:
    """The number of the last column that has anything in these rows."""
    return int(np.flatnonzero(kinds.any(axis=0)).max(initial=-1)) + 1


def _is_cut_off(sheet: Sheet, rows: Array) -> bool:
    """Whether the last number has fewer decimals than its column is always padded to."""
    cells = filter(is_number, (cell.rstrip(".,") for cell in sheet.cells(rows[-200:], sheet.widths[-1] - 1)))
    *above, last = [re.findall(r"[.,]\d*$|$", cell)[0] for cell in cells] or [""]
    is_padded = len(set(map(len, above))) == 1 and any(each.endswith("0") for each in above)
    return is_padded and len(last) < len(above[0])


def settle_odd_rows(draft: Draft, rows: Array) -> Array:
    """Leave out a lone sum at either end. Ask about other summaries, and rows that are unlike the body."""
    sheet = draft.sheet
    values = draft.values(rows, draft.numeric[:12])
    summaries = {} if draft.options.get("totals") == "keep" else find_summaries(values)
    within, others = rows[sorted(summaries)].tolist(), np.delete(rows, list(summaries))
    if summaries in ({0: True}, {len(rows) - 1: True}):
        rows, within = others, []
    values = np.delete(values, list(summaries), axis=0) if summaries else values
    top, bottom = _odd_end(draft, others, values), _odd_end(draft, others[::-1], values[::-1])
    if within and len(bottom) < len(following := others[others > within[-1]]) < 3:
        bottom = following[::-1]  # as a deviation follows a mean
    doubt = "seems to be a sum or an average of other rows" if within else "is unlike the other rows"
    if 2 * len(marked := rows[sheet.marked[rows]]) < len(rows):  # a few rows that begin as comments do
        within += marked[sheet.kinds[marked, 0] == WORD].tolist()
    if odd := [*within, *top, *bottom]:
        choices = dict(_ways_to_leave_out(sheet, rows, within, top, bottom))
        draft.ask(odd[0], f"{doubt}, and may not be data: {sheet.shown(odd[0])}", "lines", choices)
    return rows


def _ways_to_leave_out(
    sheet: Sheet, rows: Array, within: list[int], top: Array, bottom: Array
) -> Iterator[tuple[Runs, str]]:
    """All or none of the rows `within`, with any number from each end."""
    for some, above, below in product(([], within), range(len(top) + 1), range(len(bottom) + 1)):
        out = np.unique([*some, *top[:above], *bottom[:below]])
        meaning = f"Leave out line{'s' * (len(out) > 1)} {short_name(', '.join(map(str, out + 1)), 100)}"
        yield sheet.runs_of(rows[~np.isin(rows, out)]), meaning if len(out) else "Keep it as data"


def _odd_end(draft: Draft, inward: Array, values: Array) -> Array:
    """The first few of these rows, for as long as they are unlike those that follow."""
    if (most := min(8, (len(inward) - 1) // 2, len(inward) - 3)) < 1:
        return inward[:0]
    end, body = inward[:most], inward[most : max(most + 3, min(200, len(inward) - most))]
    odd_in_kind = _unlike_in_label(draft, end, body) | _are_codes(draft, end, body)
    odd_in_kind |= _are_counts(draft, end, body)
    odd_in_kind[: count_wholes(values, most)] = True
    count = np.append(odd_in_kind | draft.unlike_in_size(end, body), False).argmin()
    # The top of a sorted table is far from its body too, but no gap parts it from the very next rows.
    while count and not (odd_in_kind[count - 1] or draft.unlike_in_size(end[count - 1], inward[count:200])):
        count -= 1
    return end[:count]


def _are_codes(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows have whole numbers in all of three or more columns where the body has fractions."""
    values, usual = (draft.sheet.values[each][:, draft.numeric] for each in (rows, body))
    measured = (usual > np.floor(usual)).mean(axis=0) > 0.7
    return np.asarray((values == np.floor(values))[:, measured].all(axis=1) & (measured.sum() > 2))


def _are_counts(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows are a word and one number, as "Records, 40" is, where every other row has several."""
    sheet = draft.sheet
    is_pair = (sheet.filled[rows] == 2) & (sheet.kinds[rows, :2] == [WORD, NUMBER][: sheet.width]).all(axis=1)
    return np.asarray(is_pair & (sheet.numbers[body].min() > 2))


def _unlike_in_label(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows have no label, or a mere word where the body has codes, dates or numbers."""
    sheet, j = draft.sheet, int(draft.sheet.kinds[body].any(axis=0).argmax())
    if j in draft.numeric:
        only_numbers = WORD not in sheet.kinds[body, j] and "stray" not in draft.options
        return np.array((sheet.kinds[rows, j] == WORD) & only_numbers)
    usual = set(map(pattern, sheet.cells(body[:20], j)))
    coded = all("9" in each for each in usual)
    return np.array([coded and "9" not in pattern(x) or all(usual) and not x for x in sheet.cells(rows, j)])
