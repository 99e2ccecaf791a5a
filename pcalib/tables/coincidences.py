"""Whether a row agrees with the sum or the mean of others more closely than luck would explain."""

import math

import numpy as np

from pcalib.tables.numbers import Array

COINCIDENCE = 0.002  # numbers that would agree by chance more often than this prove nothing
NEAR = 300  # rows from the start that are all tried. Later ones must first agree in one column
SHIFTS = 10.0 ** np.arange(20)[:, None]


def first_sum(values: Array, screen: int, has_subtotals: bool) -> tuple[int, bool] | None:
    """The first row that is the sum of those before it or of all others, and whether in every column."""
    running, column = np.nancumsum(values[:, screen]), values[:, screen]
    misses = np.fmin(abs(running - 2 * column), abs(running[-1] - 2 * column))
    places = _places(is_ruled_out=misses > 0.005 * abs(column))
    few_columns = np.array_split(values, 1 + values.size // 500_000, axis=1)  # at a time, to bound the memory
    sums, terms = np.concatenate([_sums_and_terms(each, places) for each in few_columns], axis=-1)
    misses = abs(values[places] - sums)
    misses[misses > np.where(terms > 1, 0.005, 1e-9) * abs(sums)] = np.inf
    misses[(misses < np.inf) & (terms < (1 if has_subtotals else 2))] = np.nan  # proves nothing, like a gap
    agreeing = np.isfinite(misses[: 1 if has_subtotals else 2]).sum(axis=2)
    fewest = np.where(places == len(values) - 1, 1, min(2, values.shape[1]))
    for k, kind in np.argwhere(agreeing.transpose() >= fewest[:, None]):
        place, are_many = int(places[k]), has_subtotals | (terms[kind, k] > 2)
        chance = _chance_of_sum(values[[place - 2, place - 1, place]], misses[kind, k], are_many)
        if chance * _tries(place, len(values), has_subtotals) < COINCIDENCE:
            return place, np.inf not in misses[kind, k]
    return None


def _sums_and_terms(values: Array, places: Array) -> Array:
    filled = np.where(np.isnan(values), 0, values)
    return np.array([_before_and_others(filled, places), _before_and_others(filled != 0, places)])


def _chance_of_sum(three_rows: Array, misses: Array, are_many: Array) -> float:
    """The chance that the last of these rows misses a sum by so little, where its miss is finite."""
    second_last, last, value = three_rows
    spread = np.fmin(abs(value - last), abs(value - second_last))
    luck = _luck(np.fmax(_last_digit(value), 2 * misses), spread)
    luck[abs(value - 2 * last + second_last) < 0.05 * abs(value)] = 1  # 1, 2, 3 is only a series
    if not (others := int(np.isinf(misses).sum())):
        luck[are_many] = luck[are_many].clip(max=0.04)  # a sum of many is seldom like any one row
    elif others == len(value) - 1:
        luck[are_many] /= 5  # likewise, though here one column must prove it
    # A year or a rate is no sum, but then luck could have picked any of the columns.
    return float(luck[np.isfinite(misses)].prod() * math.comb(len(value), others))


def first_statistic(values: Array, order: Array, has_subtotals: bool) -> tuple[int, bool] | None:
    """The first row that is the mean of those before it or, being last, their median or deviation."""
    column, sample = values[:, order[0]], np.nan_to_num(values[:20, order[0]])
    # Among so many rows, a mean that is rounded more coarsely than a tenth of the spread proves nothing.
    tolerance = 0.6 * min(np.sort(_last_digit(sample))[len(sample) // 2], sample.std() / 10)
    places = _places(
        is_ruled_out=abs(np.nancumsum(column) / np.isfinite(column).cumsum() - column) > tolerance
    )
    chances = np.full((3, len(places)), _tries(places, len(values), has_subtotals), float)
    chances[1:, :-1] = np.inf
    if len(order) > 2 and np.ptp(values[-1]) == 0:  # ratings of 1 throughout are no rounded deviation
        chances[2] = np.inf
    for j in order:
        chances *= _chances_in(values[:, j], places, fewest=2 if has_subtotals else 3)
        if not (agree := (chances < np.inf).any(axis=0)).any():
            return None
        places, chances = places[agree], chances[:, agree]
    hits = places[(chances < COINCIDENCE).any(axis=0)]
    return (int(hits[0]), False) if len(hits) else None


def _chances_in(column: Array, places: Array, fewest: int) -> Array:
    """One column's part in the chances for a mean, a median and a deviation: infinity if it disagrees."""
    value, known = column[places], ~np.isnan(column)
    sums, counts = (_before_and_others(each, places)[0] for each in (np.where(known, column, 0), known))
    statistics = np.full((3, len(places)), sums / counts.clip(1))
    if places[-1] == len(column) - 1 and len(before := np.sort(column[:-1][known[:-1]])) > 1:
        statistics[1] = (before[len(before) // 2] + before[(len(before) - 1) // 2]) / 2  # np.median is slower
        statistics[2] = before.std(ddof=1)
    last_digit, usual = _last_digit(value), np.sort(_last_digit(column[:NEAR]))
    miss = abs(value - statistics) / last_digit
    is_near = miss <= 0.51 + 1 / np.sqrt(counts.clip(1))  # the terms may be rounded too
    # A coarsely rounded number agrees more easily, but is itself rare among finer ones, unless it is zero.
    as_coarse = np.where(value == 0, 1, 1 - np.searchsorted(usual[:-1], last_digit) / len(usual))
    spread = np.fmax(abs(value - column[places - 1]), abs(value - column[places - 2]))
    luck = _luck(as_coarse * last_digit, spread)
    chances = np.where(counts < fewest, 1, luck * np.maximum(1, 4 * miss - 1))
    return np.where(known[places], np.where(is_near, chances, np.inf), 1)


def describes(row: Array, group: Array) -> bool:
    """Whether a row is, in most columns, one of the usual statistics of a group."""
    data = np.ma.masked_invalid(group)
    n, mean, deviation = data.count(axis=0), data.mean(axis=0), data.std(axis=0, ddof=1)
    centres = mean, np.ma.median(data, axis=0), np.ma.exp(np.ma.log(data).mean(axis=0))
    spreads = deviation, data.std(axis=0), deviation / np.sqrt(n), 100 * deviation / mean, data.ptp(axis=0)
    statistics = np.ma.array([*centres, *spreads, n, data.min(axis=0), data.max(axis=0)]).filled(np.nan)
    agrees = abs(statistics - row) <= 0.6 * _last_digit(row) + 0.02 * deviation.filled(0)
    is_member = (group == row).all(axis=1).any()  # whole numbers repeat, and are then often the median
    return bool(3 * agrees.sum(axis=1).max() > 2 * max(2, np.isfinite(row).sum()) and not is_member)


def _places(is_ruled_out: Array) -> Array:
    is_ruled_out[:NEAR] = is_ruled_out[-3:] = False
    return np.flatnonzero(~is_ruled_out)


def _tries(places: Array | int, length: int, has_subtotals: bool) -> Array:
    """Luck has many tries between the ends, but after one subtotal more are to be expected."""
    return np.where((places > 0) & (places < length - 3) & (not has_subtotals), length, 1)


def _luck(window: Array, spread: Array) -> Array:
    """The chance of falling within a window, for a number that varies by so much."""
    return np.asarray(window / np.fmax(window, spread))


def _last_digit(values: Array) -> Array:
    """The worth of each number's last decimal place, of its first ten figures: 0.01 for 2.75."""
    shifted = SHIFTS * values
    is_whole = abs(shifted - shifted.round()) <= 1e-10 * abs(shifted)
    return np.asarray(1 / SHIFTS.take(is_whole.argmax(axis=0)))


def _before_and_others(values: Array, places: Array) -> Array:
    """For each place, the sum of the rows before it, and the sum of all but itself."""
    running = np.add.reduceat(values, np.append(0, places), dtype=float)
    running[0] *= places[0] > 0  # reduceat gives an empty stretch its next row
    running = running.cumsum(axis=0)
    return np.array([running[:-1], running[-1] - values[places]])
