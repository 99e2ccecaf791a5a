"""The rules for rows that sum up others, known by their labels."""

from itertools import pairwise

import numpy as np

from pcalib.tables.coincidences import describes
from pcalib.tables.draft import Draft
from pcalib.tables.errors import quote_all
from pcalib.tables.labels import BENCHMARK, MEAN, find_at_ends, find_statistics, find_totals
from pcalib.tables.numbers import WORD, Array
from pcalib.tables.sheet import as_slice


def without_totals(draft: Draft, rows: Array) -> Array:
    """Leave out totals and means. A label is believed only if the numbers agree: Total is also a firm."""
    if (answer := draft.options.get("totals")) == "keep" or len(rows) < 3:
        return rows
    totals, statistics = _labelled(draft, rows)
    if not (labelled := sorted({*totals, *statistics})):
        return rows
    proven = _proven(draft.values(rows, draft.numeric), labelled, statistics)
    places = set(labelled)
    doubtful = (places | _among_statistics(len(rows), labelled, statistics, proven)) - proven
    if doubtful and not answer:
        # Far from any other such row, "SE" may be Sweden although "EU27" is no country.
        lone = {k for k in doubtful if not {k - 1, k + 1} & places}
        names = {k for k in lone if 0 < len(statistics.get(k, "")) <= 3}
        _ask(draft, rows, proven, doubtful, names)
    return np.delete(rows, [*proven, *(doubtful if answer == "drop" else ())])


def _proven(values: Array, labelled: list[int], statistics: dict[int, str]) -> set[int]:
    groups = [group[k > 0 :] for k, group in enumerate(np.split(values, labelled))]
    whole, parts = _sum_and_mean(np.concatenate(groups)), [_sum_and_mean(group) for group in groups]
    whole.append(np.nansum(values, axis=0) / 2)  # the sum of all other rows, whatever their labels
    proven = set[int]()
    for n, k in enumerate(labelled):
        agrees = np.isclose(values[k], whole + parts[n] + parts[n + 1], rtol=0.005, atol=0).any(axis=0)
        follows = k in statistics and k - 1 in proven  # as a deviation does a mean; elsewhere, SE is Sweden
        if follows or 2 * agrees.sum() > np.isfinite(values[k]).sum():
            proven.add(k)
    return proven


def _among_statistics(
    length: int, labelled: list[int], statistics: dict[int, str], proven: set[int]
) -> set[int]:
    """The few rows after the last statistics, or between them, as quartiles are between "min" and "max"."""
    after = range(max(proven, default=length) + 1, length)
    found = set(after if len(after) < 5 and proven & {*statistics} else ())
    for above, below in pairwise(labelled) if labelled[0] > length - 12 else ():
        may_close_group = below in proven or below not in statistics or MEAN.search(statistics[below])
        if below - above <= 4 and not may_close_group:
            found.update(range(above + 1, below))
    return found


def _ask(draft: Draft, rows: Array, proven: set[int], doubtful: set[int], names: set[int]) -> None:
    sheet, i = draft.sheet, rows[min(doubtful - names or doubtful)]
    doubt = f"seems by its label to describe other rows, though it is not their sum or mean: {sheet.shown(i)}"
    drop, keep = f"Leave out {_listed(draft, rows, proven | doubtful)}", "Keep them as data"
    some = f"Leave out only what adds up: {_listed(draft, rows, proven)}" if proven else keep
    if not names or names == doubtful:
        draft.ask(i, doubt, "totals", {"drop": drop} | ({"proven": some} if proven else {}) | {"keep": keep})
        return
    spare = f"Leave them out, but keep {' and '.join(sheet.shown(rows[k]) for k in sorted(names))}"
    left_out = {drop: doubtful, spare: doubtful - names, some: set[int]()}
    kept = {way: np.delete(rows, [*proven, *out]) for way, out in left_out.items()}
    draft.ask(i, doubt, "lines", {sheet.runs_of(each): way for way, each in kept.items() if len(each)})


def _listed(draft: Draft, rows: Array, places: set[int]) -> str:
    labels = (next(filter(None, draft.sheet.row(rows[k]))) for k in sorted(places)[:200])
    count = f" ({len(places):,} rows)" * (len(places) > 1)
    return quote_all(dict.fromkeys(labels), 6) + count


def _labelled(draft: Draft, rows: Array) -> tuple[set[int], dict[int, str]]:
    """The places of the rows that are labelled as totals, and the labels of those that are statistics."""
    totals, at_ends, within = set[int](), dict[int, str](), dict[int, str]()
    for j in [j for j, kinds in enumerate(draft.sheet.kinds.T[:3]) if WORD in kinds[as_slice(rows)]]:
        labels = draft.sheet.column(j, rows)
        text = "\0".join(labels).lower()
        totals |= (found := find_totals(labels, text))
        at_ends |= {k: labels[k] for k in find_at_ends(labels)}
        candidates = [find_statistics(labels, text)]
        if j == 0 and len(blank := np.flatnonzero(draft.sheet.kinds[rows, 0] == 0)) > 2:
            candidates.append(set(blank.tolist()))
        for places in candidates:
            if places and _close_their_groups(draft.leading_values(rows), places | found):
                within |= {k: labels[k] for k in places}
    is_at_end = at_ends and (max({*at_ends, *totals}) >= len(rows) - 2 or 0 in at_ends)
    opens_footer = any(k >= len(rows) - 5 and BENCHMARK.fullmatch(label) for k, label in at_ends.items())
    return totals, within | (at_ends if is_at_end or opens_footer else {})


def _close_their_groups(values: Array, places: set[int]) -> bool:
    """Whether most runs of these rows hold a statistic of the rows above. "Average" is also a grade."""
    is_marked = np.isin(np.arange(len(values)), list(places))
    runs = np.split(values, np.flatnonzero(np.diff(is_marked))[:40] + 1)[int(is_marked[0]) :]
    closed = [
        len(group) > 1 and any((row % 1 > 0).any() and describes(row, group) for row in run[:8])
        for group, run in zip(runs[::2], runs[1::2], strict=False)
    ]
    return 2 * sum(closed) > len(closed)


def _sum_and_mean(values: Array) -> list[Array]:
    sums = np.nansum(values, axis=0)
    return [sums, sums / np.isfinite(values).sum(axis=0).clip(1)]
