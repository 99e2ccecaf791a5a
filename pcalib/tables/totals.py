"""The rules for rows that sum up others, known by their labels."""

import re

import numpy as np

from pcalib.tables.draft import Draft
from pcalib.tables.numbers import WORD, Array

TOTAL = re.compile(r"(?i)\b(sub-?)?(totals?|sum|summe|gesamt|insgesamt|somme|totale|totaal|suma)\b")
STATISTIC = re.compile(
    r"(?i)(mean|average|avg|median|s\.?[de]\.?m?|st(d|andard)?\.? ?(dev(iation)?|err(or)?)?|variance|cv|n"
    r"|min(imum)?|max(imum)?|count|all|overall|mittelwert|moyenne|media)\W*"
)


def without_totals(draft: Draft, rows: Array) -> Array:
    """Leave out totals and means. A label is believed only if the numbers agree: Total is also a firm."""
    answer, (totals, statistics) = draft.options.get("totals"), _labelled(draft, rows)
    if answer == "keep" or len(rows) < 3 or not (labelled := sorted(totals | statistics)):
        return rows
    values = draft.values(rows, draft.numeric)
    groups = [group[k > 0 :] for k, group in enumerate(np.split(values, labelled))]
    whole, parts = _sum_and_mean(np.concatenate(groups)), [_sum_and_mean(group) for group in groups]
    whole.append(np.nansum(values, axis=0) / 2)  # the sum of all other rows, whatever their labels
    proven = {k for n, k in enumerate(labelled) if _agrees(values[k], whole + parts[n] + parts[n + 1])}
    for k in sorted(statistics):  # a deviation is believed after a mean; elsewhere, SE is Sweden
        if k - 1 in proven:
            proven.add(k)
    after = range(max(proven, default=len(rows)) + 1, len(rows))
    doubtful = sorted({*labelled, *(after if len(after) < 3 and proven & statistics else ())} - proven)
    if doubtful and not answer:
        i, keep = rows[doubtful[0]], "proven" if proven else "keep"
        doubt = f"looks like a total or a statistic, but its numbers do not show it: {draft.sheet.shown(i)}"
        draft.ask(i, doubt, "totals", {"drop": "Leave such rows out", keep: "Keep them as data"})
    return np.delete(rows, [*proven, *(doubtful if answer == "drop" else ())])


def _labelled(draft: Draft, rows: Array) -> tuple[set[int], set[int]]:
    """The places of the rows that are labelled as totals, and of those at an end labelled as statistics."""
    totals, statistics = set[int](), set[int]()
    for j in [j for j, kinds in enumerate(draft.sheet.kinds.T[:3]) if WORD in kinds.take(rows)]:
        labels = draft.sheet.column(j, rows)
        text = "\0".join(labels).lower()
        if any(stem in text for stem in ("tota", "sum", "gesamt", "somme")):  # seldom, and quick to see
            found = {k for k, label in enumerate(labels) if TOTAL.search(label)}
            totals |= found if 2 * len(found) <= len(rows) else set()
        ends = (0, *range(len(rows))[-10:])
        statistics |= {k for k in ends if STATISTIC.fullmatch(labels[k]) and labels.count(labels[k]) == 1}
    is_at_end = statistics and (max(statistics | totals) >= len(rows) - 2 or 0 in statistics)
    return totals, statistics if is_at_end else set()


def _sum_and_mean(values: Array) -> list[Array]:
    sums = np.nansum(values, axis=0)
    return [sums, sums / (~np.isnan(values)).sum(axis=0).clip(1)]


def _agrees(row: Array, summaries: list[Array]) -> bool:
    return bool(2 * np.isclose(row, summaries, rtol=0.005, atol=0).any(axis=0).sum() > (~np.isnan(row)).sum())
