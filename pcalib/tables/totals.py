"""The rules for rows that sum up others, known by their labels."""

import re

import numpy as np

from pcalib.tables.draft import Draft
from pcalib.tables.numbers import WORD, Array
from pcalib.tables.sheet import as_slice

TOTAL = re.compile(r"(?i)\b(sub-?)?(totals?|sum|summe|gesamt|insgesamt|somme|totale|totaal|suma)\b")
STATISTIC = re.compile(
    r"(?i)((\S+ ){0,3}(mean|average|avg|median)( of .*| ?\(.*)?"
    r"|s\.?[de]\.?m?|st(d|andard)?\.? ?(dev(iation)?|err(or)?)?|variance|cv|n"
    r"|min(imum)?|max(imum)?|count|all|overall|mittelwert|moyenne|media)\W*"
)


def without_totals(draft: Draft, rows: Array) -> Array:
    """Leave out totals and means. A label is believed only if the numbers agree: Total is also a firm."""
    if (answer := draft.options.get("totals")) == "keep" or len(rows) < 3:
        return rows
    totals, statistics = _labelled(draft, rows)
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
    doubtful = sorted({*labelled, *(after if len(after) < 3 and proven & statistics else ())} - proven)
    if doubtful and not answer:
        i, keep = rows[doubtful[0]], "proven" if proven else "keep"
        doubt = f"looks like a total or a statistic, but its numbers do not show it: {draft.sheet.shown(i)}"
        draft.ask(i, doubt, "totals", {"drop": "Leave such rows out", keep: "Keep them as data"})
    return np.delete(rows, [*proven, *(doubtful if answer == "drop" else ())])


def _labelled(draft: Draft, rows: Array) -> tuple[set[int], set[int]]:
    """The places of the rows that are labelled as totals, and of those at an end labelled as statistics."""
    totals, statistics = set[int](), set[int]()
    for j in [j for j, kinds in enumerate(draft.sheet.kinds.T[:3]) if WORD in kinds[as_slice(rows)]]:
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
    return [sums, sums / np.isfinite(values).sum(axis=0).clip(1)]
