"""The rules for rows that sum up others, known by their numbers alone."""

import numpy as np

from pcalib.tables.coincidences import NEAR, describes, first_statistic, first_sum
from pcalib.tables.numbers import Array


def find_summaries(values: Array) -> dict[int, bool]:
    """The places of the rows that sum up those above or below them. True marks a sum in every column."""
    downward = _walk(values)
    places = np.delete(np.arange(len(values)), list(downward))[::-1]
    upward = _walk(values[places] if downward else values[::-1])
    return downward | {int(places[k]): is_sum for k, is_sum in upward.items()}


def find_bounds(values: Array) -> list[int]:
    """The places, at either end, of a row of each column's highest or lowest, or of round full marks."""
    if len(values) < 6:
        return []
    bounds, last = (np.fmin.reduce(values), np.fmax.reduce(values)), len(values) - 1
    with_outer = {0: [0], 1: [0, 1], last - 1: [last - 1, last], last: [last]}
    found = (k for k in with_outer if any(_is_bound(values[k], bound, values) for bound in bounds))
    places = [place for k in found for place in with_outer[k]]
    for pair in ([0, 1], [last - 1, last]):  # beside the highest, the lowest needs no further proof
        if {*pair} & {*places} and np.array_equal(np.sort(values[pair], axis=0), bounds):
            places += pair
    return places


def _is_bound(row: Array, bound: Array, values: Array) -> bool:
    known = ~np.isnan(row)
    if known.sum() < 3 or (row != bound)[known].any():
        return False
    row, values = row[known], values[:, known]
    attained = values == row
    if attained.all(axis=1).sum() > 1:
        return False
    is_tied = attained.sum(axis=0) > 1
    is_round = row.min() >= 10 and not (row % 5).any() and (values % 5 > 0).mean() > 0.5
    if np.ptp(row) == 0:  # where others too get 10 out of 10, someone may get it every time
        return bool(is_round and is_tied.mean() < 0.5)
    # Among ratings and the settings of an experiment, a real row is often the lowest in everything.
    is_varied = [len(np.unique(each)) > 5 or np.ptp(each) > 6 for each in values[:NEAR].T]
    is_scattered = all(half.any() for half in np.array_split(attained, 2))  # unlike the peak of a trend
    return bool(is_round or is_tied.all() and is_scattered and np.mean(is_varied) > 0.5)


def _walk(values: Array) -> dict[int, bool]:
    found = _walk_from(0, values, subtotals=[])
    # A group of one repeats its row, which proves nothing unless other subtotals follow.
    if not found and len(values) > 4 and np.array_equal(values[0], values[1]):
        found = _walk_from(2, values, subtotals=[1])
        return {1: False} | found if found else {}
    return found


def _walk_from(start: int, values: Array, subtotals: list[int]) -> dict[int, bool]:
    """Find the first row that sums up those before it, and begin again after that one."""
    found, reach = dict[int, bool](), len(values)
    while len(group := values[start : start + reach]):
        if merged := _count_summed(group[0], values[subtotals[::-1]]):
            del subtotals[-merged:]
            place, is_sum = 0, False
        elif hit := _first_summary(group, has_subtotals=any(found)):
            place, is_sum = hit
        else:
            break
        found[start + place] = is_sum
        subtotals.append(start + place)
        start += place + 1
        while place > 1 and start < len(values) and describes(values[start], group[:place]):
            found[start] = False
            start += 1
        if place:  # to search all the rest for each of a thousand subtotals would be slow
            reach = max(20 * place, NEAR)
    return found


def _count_summed(row: Array, subtotals: Array) -> int:
    """Of how many of these subtotals a row is the total, in most columns; 0 if it is not."""
    if len(subtotals) < 2:
        return 0
    agrees = (row != 0) & np.isclose(row, subtotals.cumsum(axis=0)[1:], rtol=0.005, atol=0)
    counts = np.flatnonzero(2 * agrees.sum(axis=1) > len(row)) + 2
    return int(counts.max(initial=0))


def _first_summary(values: Array, has_subtotals: bool) -> tuple[int, bool] | None:
    if len(values) < 2:
        return None
    variety = (np.diff(np.sort(values[:50], axis=0), axis=0) > 0).sum(axis=0)
    order = np.argsort(-variety)  # a varied column rules out most rows at once
    hits = first_sum(values, order[0], has_subtotals), first_statistic(values, order, has_subtotals)
    return min(filter(None, hits), key=lambda hit: hit[0], default=None)
