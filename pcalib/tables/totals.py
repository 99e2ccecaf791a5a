"""The rules for rows that sum up others, known by their labels or by their numbers alone."""

import re

import numpy as np

from pcalib.tables.digits import TENS
from pcalib.tables.draft import Draft
from pcalib.tables.numbers import WORD, Array

TOTAL = re.compile(r"(?i)\b(sub-?)?(totals?|sum|summe|gesamt|insgesamt|somme|totale|totaal|suma)\b")
STATISTIC = re.compile(
    r"(?i)(mean|average|avg|median|s\.?[de]\.?m?|st(d|andard)?\.? ?(dev(iation)?|err(or)?)?|variance|cv|n"
    r"|min(imum)?|max(imum)?|count|all|overall|mittelwert|moyenne|media)\W*"
)
LONGEST_GROUP = 300  # rows; further down, only the last few are tried as summaries
COINCIDENCE = 0.002  # numbers that would agree by chance more often than this prove nothing


def without_totals(draft: Draft, rows: Array) -> Array:
    """Leave out totals and means. A label is believed only if the numbers agree: Total is also a firm."""
    answer, (totals, statistics) = draft.options.get("totals"), _labelled(draft, rows)
    if answer == "keep" or len(rows) < 3 or not (labelled := sorted(totals | statistics)):
        return rows
    values = draft.values(rows, draft.numeric)
    groups = [group[k > 0 :] for k, group in enumerate(np.split(values, labelled))]
    whole, parts = _summaries(np.concatenate(groups)), [_summaries(group) for group in groups]
    whole.append(np.nansum(values, axis=0) / 2)  # the sum of all other rows, whatever their labels
    proven = {k for n, k in enumerate(labelled) if _agrees(values[k], whole + parts[n] + parts[n + 1])}
    for k in sorted(statistics):  # a deviation is believed after a mean; elsewhere, SE is Sweden
        proven |= {k} if k - 1 in proven else set()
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
        places = np.flatnonzero(draft.sheet.kinds[rows, j] == WORD)
        labels = draft.sheet.column(j, rows[places])
        text = "\0".join(labels).lower()
        if any(stem in text for stem in ("tota", "sum", "gesamt", "somme")):  # seldom, and quick to see
            found = set(places[[bool(TOTAL.search(label)) for label in labels]].tolist())
            totals |= found if 2 * len(found) <= len(rows) else set()
        last = zip([*places[:1], *places[-10:]], labels[:1] + labels[-10:], strict=True)
        statistics |= {k for k, label in last if STATISTIC.fullmatch(label) and labels.count(label) == 1}
    is_at_end = statistics and (max(statistics | totals) >= len(rows) - 2 or 0 in statistics)
    return totals, statistics if is_at_end else set()


def _summaries(values: Array) -> list[Array]:
    sums = np.nansum(values, axis=0)
    return [sums, sums / (~np.isnan(values)).sum(axis=0).clip(1)]


def _agrees(row: Array, summaries: list[Array]) -> bool:
    return bool(2 * np.isclose(row, summaries, rtol=0.005, atol=0).any(axis=0).sum() > (~np.isnan(row)).sum())


def find_summaries(draft: Draft, rows: Array) -> dict[int, bool]:
    """The places of rows that are a sum (True) or an average (False) of others, whatever their labels."""
    found, start = dict[int, bool](), 0
    while len(group := rows[start : start + LONGEST_GROUP] if start > 1 else rows[start:]) > 1:
        # Once a table is seen to have subtotals, a small group and less proof will do.
        has_groups = start > 1
        places, chances = _chances_of_agreeing(draft, group, fewest=1 if has_groups else 3)
        tries = np.where((places == 0) | (places >= len(group) - 3) | has_groups, 1, len(places))
        if not len(hits := np.argwhere(chances.T * tries[:, None] < COINCIDENCE)):
            break
        start += int(places[hits[0, 0]]) + 1
        found[start - 1] = hits[0, 1] < 2
    return found


def _chances_of_agreeing(draft: Draft, rows: Array, fewest: int) -> tuple[Array, Array]:
    """How easily luck would make a row the sum, or an average, of the rows above it or of all the others."""
    places = np.union1d(np.arange(min(len(rows), LONGEST_GROUP)), np.arange(max(0, len(rows) - 3), len(rows)))
    chances = np.ones((5, len(places)))  # sum above, sum of others, mean above, mean of others, median above
    chances[3, 1:] = np.inf  # the middle of any even series is the mean of the others
    chances[4, :-1] = np.inf  # only the last row is tried as a median
    chances[1::2] *= 1 if fewest > 1 else np.inf  # a subtotal is of the rows above it
    for j in range(min(12, len(draft.numeric))):
        column = draft.values(rows, draft.numeric[j : j + 1])[:, 0]
        value, filled = column[places], np.where(known := ~np.isnan(column), column, 0)
        sums, counts, terms = (_above_and_others(each, places) for each in (filled, known, filled != 0))
        step, spread = _last_digit(value), np.fmax(*(abs(value - column[places - k]) for k in (1, 2)))
        luck = step / np.fmax(step, spread)
        is_sum = abs(value - sums) <= 0.005 * abs(sums)
        above = column[:-1][known[:-1]]
        middles = [*sums / counts.clip(1), np.full(len(places), np.median(above) if len(above) else np.nan)]
        is_middle = abs(value - middles) <= 0.51 * step
        as_sum = np.where(is_sum, np.where(terms < fewest, 1, np.fmin(luck, 0.04)), np.inf)
        as_middle = np.where(is_middle, np.where(counts[[0, 1, 0]] < fewest, 1, luck), np.inf)
        chances *= np.where(known[places], [*as_sum, *as_middle], 1)
        if np.isinf(chances).all():
            break
    return places, chances


def _last_digit(values: Array) -> Array:
    """The worth of each number's last decimal place: 0.01 for 2.75."""
    shifted = np.outer(TENS[:10], values)
    return 1 / TENS.take((abs(shifted - shifted.round()) > 1e-4).sum(axis=0))


def _above_and_others(column: Array, places: Array) -> Array:
    running = np.add.reduceat(column, places, dtype=float).cumsum()
    return np.array([np.append(0, running[:-1]), running[-1] - column[places]])
