"""The rules for rows that sum up others, known by their numbers alone."""

import numpy as np

from pcalib.tables.numbers import Array

COINCIDENCE = 0.002  # numbers that would agree by chance more often than this prove nothing
NEAR = 300  # rows from the start that are tried even as coarsely rounded means
SUM_BEFORE, SUM_OF_OTHERS, MEAN, MEDIAN, DEVIATION = range(5)
SHIFTS = 10.0 ** np.arange(20)[:, None]


def find_summaries(values: Array) -> dict[int, bool]:
    """The places of rows that are a sum (True) or a statistic (False) of those above, or of those below."""
    downward = _walk(values)
    places = np.delete(np.arange(len(values)), list(downward))[::-1]
    upward = _walk(values[places] if downward else values[::-1])
    return downward | {int(places[k]): is_sum for k, is_sum in upward.items()}


def _walk(values: Array) -> dict[int, bool]:
    """Find the first row that sums up those before it, and begin again after that one."""
    found, start, reach = dict[int, bool](), 0, len(values)
    while len(group := values[start : start + reach]) > 1 and (hit := _first_summary(group, start > 1)):
        place, kind = hit
        found[start + place] = kind in (SUM_BEFORE, SUM_OF_OTHERS)
        start += place + 1
        if place:  # to search all the rest for each of a thousand subtotals would be slow
            reach = max(20 * place, NEAR)
    return found


def _first_summary(values: Array, has_subtotals: bool) -> tuple[int, int] | None:
    """The place and the kind of the first row that agrees in every column, and hardly by luck."""
    variety = (np.diff(np.sort(values[:50], axis=0), axis=0) > 0).sum(axis=0)
    columns = [values[:, j] for j in np.argsort(-variety)]  # a varied column rules out most rows at once
    places = _worth_trying(columns[0])
    chances = np.ones((5, len(places)))
    chances[MEDIAN:, :-1] = np.inf
    if has_subtotals:
        chances[SUM_OF_OTHERS] = np.inf
    else:
        chances[:, 1:-3] *= len(values)  # luck has many tries between the ends
    for column in columns:
        chances *= _chances_in(column, places, fewest=1 if has_subtotals else 3)
        if not (agree := (chances < np.inf).any(axis=0)).any():
            return None
        places, chances = places[agree], chances[:, agree]
    hits = np.argwhere(chances.T < COINCIDENCE)
    return (int(places[hits[0, 0]]), int(hits[0, 1])) if len(hits) else None


def _worth_trying(column: Array) -> Array:
    """The first rows, the last three, and those between that this column does not rule out."""
    if len(column) <= NEAR:
        return np.arange(len(column))
    sums, sample = np.nancumsum(column), np.nan_to_num(column[:20])
    is_no_sum = np.fmin(abs(sums - 2 * column), abs(sums[-1] - 2 * column)) > 0.005 * abs(column)
    # Among so many rows, a mean that is rounded more coarsely than a tenth of the spread proves nothing.
    tolerance = 0.6 * min(np.sort(_last_digit(sample))[10], sample.std() / 10)
    is_ruled_out = is_no_sum & (abs(sums / np.isfinite(column).cumsum() - column) > tolerance)
    is_ruled_out[:NEAR] = is_ruled_out[-3:] = False
    return np.flatnonzero(~is_ruled_out)


def _chances_in(column: Array, places: Array, fewest: int) -> Array:
    """How easily luck would make each place agree as each kind of summary: infinity if it does not agree.

    A gap proves nothing, nor do fewer than `fewest` terms.
    """
    value, known = column[places], ~np.isnan(column)
    filled = np.where(known, column, 0)
    sums, counts, terms = (_before_and_others(each, places) for each in (filled, known, filled != 0))
    last_digit = _last_digit(value)
    luck = _luck(column, places, last_digit)

    is_sum = abs(value - sums) <= np.where(terms > 1, 0.005, 1e-9) * abs(sums)
    as_sum = np.where(is_sum, np.where(terms < fewest, 1, np.fmin(luck, 0.04)), np.inf)
    statistics = np.full((3, len(places)), sums[0] / counts[0].clip(1))
    if places[-1] == len(column) - 1 and len(before := np.sort(column[:-1][known[:-1]])) > 1:
        statistics[1] = (before[len(before) // 2] + before[(len(before) - 1) // 2]) / 2  # np.median is slower
        statistics[2] = before.std(ddof=1)
    miss = abs(value - statistics) / last_digit
    is_near = miss <= 0.51 + 1 / np.sqrt(counts[0].clip(1))  # the terms may be rounded too
    chance = np.where(counts[0] < max(2, fewest), 1, luck * np.maximum(1, 4 * miss - 1))
    return np.where(known[places], np.vstack([as_sum, np.where(is_near, chance, np.inf)]), 1)


def _luck(column: Array, places: Array, last_digit: Array) -> Array:
    """The chance of hitting a given number to the last digit, for one that varies as its neighbours do."""
    value, usual = column[places], np.sort(_last_digit(column[:NEAR]))
    spread = np.fmax(abs(value - column[places - 1]), abs(value - column[places - 2]))
    # A coarsely rounded number agrees more easily, but is itself rare among finer ones, unless it is zero.
    as_coarse = 1 - np.searchsorted(usual[:-1], last_digit) / len(usual)
    window = np.where(value == 0, 1, as_coarse) * last_digit
    return np.asarray(window / np.fmax(window, spread))


def _last_digit(values: Array) -> Array:
    """The worth of each number's last decimal place, of its first ten figures: 0.01 for 2.75."""
    shifted = SHIFTS * values
    is_whole = abs(shifted - shifted.round()) <= 1e-10 * abs(shifted)
    return np.asarray(1 / SHIFTS.take(is_whole.argmax(axis=0)))


def _before_and_others(column: Array, places: Array) -> Array:
    """For each place, the sum of the entries before it, and the sum of all but itself."""
    running = column[: places[-1] + 1].cumsum()
    return np.array([running[places], np.full(len(places), column.sum())]) - column[places]


def count_wholes(values: Array, most: int) -> int:
    """How many rows come down to one that sums all that follow in two columns, as a country its regions."""
    sample = values[:200]
    is_large = (sample > 0).all(axis=0) & (sample[:most].sum(axis=0) >= 0.99 * sample[most:].sum(axis=0))
    if is_large.sum() < 2 or len(values) <= 10:  # nearly always, which spares the sums
        return 0
    following = np.nansum(values, axis=0) - values[:most].cumsum(axis=0)
    is_sum = is_large & np.isclose(values[:most], following, rtol=0.01, atol=0)
    return int(np.flatnonzero(is_sum.sum(axis=1) > 1).max(initial=-1)) + 1
