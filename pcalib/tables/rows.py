"""The rules for rows that are among the data, but are not like the rest."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from pcalib.printing.text import short_name
from pcalib.tables.draft import Draft, pattern
from pcalib.tables.numbers import WORD, Array
from pcalib.tables.reading import Runs, lines_of
from pcalib.tables.summaries import find_summaries


def settle_odd_rows(draft: Draft, rows: Array) -> Array:
    """Leave out a lone sum at either end. Ask about other summaries, and rows that are unlike the body."""
    summaries = {} if draft.options.get("totals") == "keep" else find_summaries(draft, rows)
    if summaries in ({0: True}, {len(rows) - 1: True}):
        rows, summaries = np.delete(rows, list(summaries)), {}
    within = rows[list(summaries)]
    others = np.delete(rows, list(summaries))
    top, bottom = _odd_end(draft, others), _odd_end(draft, others[::-1])
    if summaries and len(bottom) < len(following := others[others > within[-1]]) < 3:
        bottom = following[::-1]  # as a deviation follows a mean
    marked = rows[draft.sheet.marked[rows] & (draft.sheet.kinds[rows, 0] == WORD)]
    if 2 * len(marked) < len(rows):  # a few rows that begin as comments do
        within = np.union1d(within, marked)
    if odd := [*within, *top, *bottom]:
        doubt = "seems to be a sum or an average of other rows" if summaries else "is unlike the other rows"
        choices = dict(_ways_to_leave_out(draft, rows, within, top, bottom))
        draft.ask(odd[0], f"{doubt}, and may not be data: {draft.sheet.shown(odd[0])}", "lines", choices)
    return rows


def _ways_to_leave_out(
    draft: Draft, rows: Array, within: Array, top: Array, bottom: Array
) -> Iterator[tuple[Runs, str]]:
    """All or none of the rows `within`, with any number from each end."""
    for some, above, below in product((within[:0], within), range(len(top) + 1), range(len(bottom) + 1)):
        out = np.unique([*some, *top[:above], *bottom[:below]])
        meaning = f"Leave out line{'s' * (len(out) > 1)} {short_name(', '.join(map(str, out + 1)), 100)}"
        yield lines_of(draft.sheet, rows[~np.isin(rows, out)]), meaning if len(out) else "Keep it as data"


def _odd_end(draft: Draft, inward: Array) -> Array:
    """The first few of these rows, for as long as they are unlike those that follow."""
    if (most := min(8, (len(inward) - 1) // 2, len(inward) - 3)) < 1:
        return inward[:0]
    end, body = inward[:most], inward[most : max(most + 3, min(200, len(inward) - most))]
    odd_in_kind = _unlike_in_label(draft, end, body) | _are_codes(draft, end, body)
    odd_in_kind[: _count_wholes(draft, inward, most)] = True
    count = np.append(odd_in_kind | draft.unlike_in_size(end, body), False).argmin()
    # The top of a sorted table is far from its body too, but no gap parts it from the very next rows.
    while count and not odd_in_kind[count - 1]:
        if draft.unlike_in_size(end[[count - 1]], np.append(end[count:], body))[0]:
            break
        count -= 1
    return end[:count]


def _count_wholes(draft: Draft, inward: Array, most: int) -> int:
    """How many rows come down to one that is the sum of all that follow, in two columns of amounts.

    So is a country above its regions, though its rates and percentages are like theirs.
    """
    values, columns = draft.sheet.values, draft.numeric[:12]
    sample = values[inward[:200]][:, columns]
    is_large = 2.02 * sample[:most] >= _from_each_on(sample)[:most]
    amounts = columns[(sample > 0).all(axis=0) & is_large.any(axis=0)]  # seldom any, which spares the sums
    if len(amounts) < 2 or len(inward) <= 10:
        return 0
    parts = values[np.ix_(inward, amounts)]
    is_sum = np.isclose(parts[:most], _from_each_on(parts)[1 : most + 1], rtol=0.01, atol=0)
    return int(np.flatnonzero(is_sum.sum(axis=1) > 1).max(initial=-1)) + 1


def _from_each_on(values: Array) -> Array:
    """Row i has the sums of rows i, i + 1 and so on."""
    return np.nancumsum(values[::-1], axis=0)[::-1]


def _are_codes(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows have whole numbers in all of three or more columns where the body has fractions."""
    fractions, usual = (draft.sheet.values[each][:, draft.numeric] % 1 for each in (rows, body))
    measured = (usual > 0).mean(axis=0) > 0.8
    return np.asarray((fractions[:, measured] == 0).all(axis=1) & (measured.sum() > 2))


def _unlike_in_label(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows have no label, or a mere word where the body has codes, dates or numbers."""
    sheet = draft.sheet
    j = int(sheet.kinds[body].any(axis=0).argmax())
    if j in draft.numeric:
        only_numbers = WORD not in sheet.kinds[body, j] and "stray" not in draft.options
        return np.array((sheet.kinds[rows, j] == WORD) & only_numbers)
    usual = set(map(pattern, sheet.column(j, body[:20])))
    coded = all("9" in each for each in usual)
    return np.array([coded and "9" not in pattern(x) or all(usual) and not x for x in sheet.column(j, rows)])
