"""The rules for rows that sum up others, known by their labels."""

from itertools import pairwise

import numpy as np

from pcalib.tables.draft import Draft
from pcalib.tables.labels import find_at_ends, find_means, find_totals
from pcalib.tables.numbers import WORD, Array
from pcalib.tables.sheet import as_slice


def without_totals(draft: Draft, rows: Array) -> Array:
    """Leave out totals and means. A label is believed only if the numbers agree: Total is also a firm."""
    if (answer := draft.options.get("totals")) == "keep" or len(rows) < 3:
        return rows
    totals, statistics, means = _labelled(draft, rows)
    if not (labelled := sorted(totals | statistics)):
        return rows
    values = draft.values(rows, draft.numeric)
    groups = [group[k > 0 :] for k, group in enumerate(np.split(values, labelled))]
    whole, parts = _sum_and_mean(np.concatenate(groups)), [_sum_and_mean(group) for group in groups]
    whole.append(np.nansum(values, axis=0) / 2)  # the sum of all other rows, whatever their labels
    proven = set[int]()
    for n, k in enumerate(labelled):
        agrees = np.isclose(values[k], whole + parts[n] + parts[n + 1], rtol=0.005, atol=0).any(axis=0)
        follows = k in statistics and k - 1 in proven  # as a deviation does a mean; elsewhere, SE is Sweden
        if follows or 2 * agrees.sum() > np.isfinite(values[k]).sum():
            proven.add(k)
    after = range(max(proven, default=len(rows)) + 1, len(rows))
    doubtful = {*labelled, *(after if len(after) < 3 and proven & statistics else ())} - proven
    for above, below in pairwise(labelled[-10:]):  # as the quartiles stand between "min" and "max"
        if below - above <= 4 and below in statistics - means - proven and above > len(rows) - 12:
            doubtful.update(range(above + 1, below))
    if doubtful and not answer:
        i, keep = rows[min(doubtful)], "proven" if proven else "keep"
        doubt = "seems by its label to describe other rows, though it is not their sum or mean"
        drop = "Leave such rows out" + f" ({len(doubtful):,})" * (len(doubtful) > 1)
        draft.ask(i, f"{doubt}: {draft.sheet.shown(i)}", "totals", {"drop": drop, keep: "Keep them as data"})
    return np.delete(rows, [*proven, *(doubtful if answer == "drop" else ())])


def _labelled(draft: Draft, rows: Array) -> tuple[set[int], set[int], set[int]]:
    """The places of the rows that are labelled as totals, as statistics, and among those as means."""
    totals, at_ends, means, others = set[int](), set[int](), set[int](), set[int]()
    for j in [j for j, kinds in enumerate(draft.sheet.kinds.T[:3]) if WORD in kinds[as_slice(rows)]]:
        labels = draft.sheet.column(j, rows)
        text = "\0".join(labels).lower()
        totals |= find_totals(labels, text)
        at_ends |= find_at_ends(labels)
        for places, found in zip((means, others), find_means(labels, text), strict=True):
            places |= found
    if means and _close_their_groups(draft.values(rows, draft.numeric[:12]), means, means | others | totals):
        return totals, at_ends | means | others, means
    is_at_end = at_ends and (max(at_ends | totals) >= len(rows) - 2 or 0 in at_ends)
    return totals, at_ends if is_at_end else set(), means


def _close_their_groups(values: Array, means: set[int], labelled: set[int]) -> bool:
    """Whether most rows that are called means are those of the rows above. "Average" is also a grade."""
    if len(data := np.delete(values, list(labelled), axis=0)) < 2 * len(means):
        return False
    tolerance = np.ma.masked_invalid(data).std(axis=0).filled(0) / 10
    groups = [(values[a + 1 : b], values[b]) for a, b in pairwise([-1, *sorted(labelled)]) if b in means]
    agreeing = [(abs(_sum_and_mean(group)[1] - mean) < tolerance).sum() for group, mean in groups[:50]]
    return bool(2 * np.median(agreeing) > max(2, values.shape[1]))


def _sum_and_mean(values: Array) -> list[Array]:
    sums = np.nansum(values, axis=0)
    return [sums, sums / np.isfinite(values).sum(axis=0).clip(1)]
