"""The rules for rows that are among the data, but are not like the rest."""

from itertools import product
from textwrap import shorten

import numpy as np

from pcalib.tables.draft import Draft, pattern
from pcalib.tables.numbers import WORD, Array, is_number
from pcalib.tables.reading import lines_of
from pcalib.tables.totals import find_summaries


def without_ragged(draft: Draft, header: list[int], rows: Array) -> Array:
    """Ask about rows with too few cells or too many."""
    sheet, width = draft.sheet, draft.width
    if header and (names := sheet.row(header[-1]))[0] != "#":
        labels = sheet.column(0, rows[:20])  # R gives its row names no header
        corner = len(set(labels)) == len(labels) and all(x.isdigit() or not is_number(x) for x in labels)
        width = max(min(width, len(names) + corner), len(np.trim_zeros(sheet.kinds[header[-1]], "b")))
    needed = len(np.trim_zeros(sheet.kinds[[*header, *rows[:100]], :width].max(axis=0, initial=0), "b"))
    ragged = (sheet.widths[rows] < needed) | sheet.kinds[rows, width:].any(axis=1)
    if ragged.any() and "ragged" not in draft.options:
        i = rows[ragged][0]
        cause = "The file may be cut short" if i == rows[-1] else "A separator may be lost, or one too many"
        choices = {"drop": f"Leave out such rows ({ragged.sum():,})", "keep": "Read them from the left"}
        cells = "1 cell" if sheet.widths[i] == 1 else f"{sheet.widths[i]} cells"
        draft.ask(i, f"has {cells}, not {width}: {sheet.shown(i)}. {cause}", "ragged", choices)
    return rows[~ragged] if draft.options.get("ragged") == "drop" else rows


def settle_odd_rows(draft: Draft, rows: Array) -> Array:
    """Leave out a sum at either end. Ask about other summaries, and about rows that are unlike the body."""
    summaries = {} if draft.options.get("totals") == "keep" else find_summaries(draft, rows)
    sums = [k for k in (0, len(rows) - 1) if list(summaries) == [k] and summaries[k]]
    doubted, rows = rows[[k for k in summaries if k not in sums]], np.delete(rows, sums)
    following = np.count_nonzero(rows > doubted[-1]) if len(doubted) else 0  # as a deviation follows a mean
    top, bottom = _count_odd(draft, rows), max(_count_odd(draft, rows[::-1]), following * (following < 3))
    doubt = "seems to be a sum or an average of other rows" if len(doubted) else "is unlike the other rows"
    marked = rows[draft.sheet.marked[rows] & (draft.sheet.kinds[rows, 0] == WORD)]
    doubted = np.union1d(doubted, marked) if 2 * len(marked) < len(rows) else doubted
    if len(doubted) or top or bottom:
        i, choices = doubted[0] if len(doubted) else rows[0 if top else -1], {}
        for within, above, below in product((doubted[:0], doubted), range(top + 1), range(bottom + 1)):
            kept = np.setdiff1d(rows[above : len(rows) - below], within, assume_unique=True)
            out = np.setdiff1d(rows, kept, assume_unique=True) + 1
            meaning = f"Leave out line{'s' * (len(out) > 1)} {shorten(', '.join(map(str, out)), 100)}"
            choices[lines_of(draft.sheet, kept)] = meaning if len(out) else "Keep it as data"
        draft.ask(i, f"{doubt}, and may not be data: {draft.sheet.shown(i)}", "lines", choices)
    return rows


def _count_odd(draft: Draft, inward: Array) -> int:
    if (most := min(8, (len(inward) - 1) // 2, len(inward) - 3)) < 1:
        return 0
    end, body = inward[:most], inward[most : max(most + 3, min(200, len(inward) - most))]
    odd = _unlike_in_label(draft, end, body) | draft.unlike_in_size(end, body)
    ends, others = (draft.sheet.values[each][:, draft.numeric] % 1 for each in (end, body))
    fractional = (others > 0).mean(axis=0) > 0.8
    odd |= (ends[:, fractional] == 0).all(axis=1) & (fractional.sum() > 2)  # codes among measurements
    return int(np.append(odd, False).argmin())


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
