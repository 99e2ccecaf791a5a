"""The rules for rows that are among the data, but are not like the rest."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from pcalib.printing.text import short_name
from pcalib.tables.draft import Draft, pattern
from pcalib.tables.numbers import NUMBER, UNITS, WORD, Array
from pcalib.tables.sheet import Runs, Sheet
from pcalib.tables.summaries import find_bounds, find_summaries


def settle_odd_rows(draft: Draft, rows: Array) -> Array:
    """Leave out a lone sum at either end. Ask about other summaries, and rows that are unlike the body."""
    sheet = draft.sheet
    keeps_totals = draft.options.get("totals") == "keep"
    values = draft.leading_values(rows)
    summaries = {} if keeps_totals else find_summaries(values)
    bounds = rows[[] if keeps_totals else find_bounds(values)]
    within, others = rows[sorted(summaries)].tolist(), np.delete(rows, list(summaries))
    if summaries in ({0: True}, {len(rows) - 1: True}):
        rows, within = others, []
    top, bottom = _odd_end(draft, others, bounds), _odd_end(draft, others[::-1], bounds)
    if within and len(top) < len(preceding := others[others < within[0]]) < 3:
        top = preceding  # as a union comes before its country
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
        if len(kept := rows[~np.isin(rows, out)]):
            yield sheet.runs_of(kept), meaning if len(out) else "Keep it as data"


def _odd_end(draft: Draft, inward: Array, bounds: Array) -> Array:
    """The first few of these rows, for as long as they are unlike those that follow."""
    if (most := min(8, (len(inward) - 1) // 2, len(inward) - 3)) < 1:
        return inward[:0]
    end, body = inward[:most], inward[most : max(most + 3, min(200, len(inward) - most))]
    rules = _unlike_in_label, _lack_last_word, _unlike_in_unit, _are_codes, _are_pairs
    is_odd = np.any([np.isin(end, bounds), *(rule(draft, end, body) for rule in rules)], axis=0)
    count = np.append(is_odd | draft.unlike_in_size(end, body), False).argmin()
    # The top of a sorted table is far from its body too, but no gap parts it from the very next rows.
    while count and not (is_odd[count - 1] or draft.unlike_in_size(end[count - 1], inward[count:200])):
        count -= 1
    return end[:count]


def _are_codes(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows have whole numbers in all of three or more columns where the body has fractions."""
    values, usual = (draft.sheet.values[each][:, draft.numeric] for each in (rows, body))
    measured = (usual > np.floor(usual)).mean(axis=0) > 0.7
    return np.asarray((values == np.floor(values))[:, measured].all(axis=1) & (measured.sum() > 2))


def _are_pairs(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows are a word and one cell more, as "Records, 40" and "1, Provisional" are, among full rows."""
    sheet, kinds = draft.sheet, draft.sheet.kinds[rows, :2]
    is_footnote = (kinds[:, 0] >= WORD) & (kinds[:, -1] == WORD)
    is_count = (kinds[:, 0] == WORD) & (kinds[:, -1] == NUMBER)
    return np.asarray((is_footnote | is_count) & (sheet.filled[rows] == 2) & (sheet.numbers[body].min() > 2))


def _unlike_in_unit(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows have percent signs in most of the columns where the body has none."""
    units, usual = (
        draft.sheet.units[each][:, draft.numeric] == 1 + UNITS.index("%") for each in (rows, body)
    )
    plain = ~usual.any(axis=0)
    return np.asarray(2 * units[:, plain].sum(axis=1) > max(2, plain.sum()))


def _unlike_in_label(draft: Draft, rows: Array, body: Array) -> Array:
    """Which rows have no label, or a mere word or number where the body has codes, dates or numbers."""
    sheet, j = draft.sheet, int(draft.sheet.kinds[body].any(axis=0).argmax())
    if j in draft.numeric:
        only_numbers = WORD not in sheet.kinds[body, j] and "stray" not in draft.options
        return np.array((sheet.kinds[rows, j] == WORD) & only_numbers)
    usual = set(map(pattern, sheet.cells(body[:20], j)))
    coded = all("9" in each for each in usual)
    labels = map(pattern, sheet.cells(rows, j))
    return np.array(
        [coded and x not in usual and (x == "9" or "9" not in x) or all(usual) and not x for x in labels]
    )


def _lack_last_word(draft: Draft, rows: Array, body: Array) -> Array:
    """Which labels lack the word that ends all those of the body, as "Ohio" does above "Adams County"."""
    usual, labels = (draft.sheet.cells(each, 0) for each in (body[:20], rows))
    endings = {label.rpartition(" ")[2] for label in usual}
    is_shared = len(endings) == 1 and len(set(usual)) == len(usual) > 2
    return np.array([is_shared and not label.endswith(tuple(endings)) for label in labels])
