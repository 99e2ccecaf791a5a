"""The rule for rows that sum up others, known by their numbers alone."""

import numpy as np

from pcalib.tables.draft import Draft
from pcalib.tables.numbers import Array

MOST_TRIED = 300  # rows from the top, and of each likely kind from further down
COINCIDENCE = 0.002  # numbers that would agree by chance more often than this prove nothing
SUM_ABOVE, SUM_OF_OTHERS, MEAN_ABOVE, MEAN_OF_OTHERS, MEDIAN_ABOVE = range(5)


def find_summaries(draft: Draft, rows: Array) -> dict[int, bool]:
    """The places of rows that are a sum (True) or an average (False) of others, whatever their labels."""
    found, start, reach = dict[int, bool](), 0, len(rows)
    while len(group := rows[start : start + reach]) > 1:
        places, chances = _chances_of_agreeing(draft, group, has_subtotals=start > 1)
        if not len(hits := np.argwhere(chances.T < COINCIDENCE)):
            break
        length = int(places[hits[0, 0]]) + 1
        start += length
        if length > 1:  # to search all the rest for each of a thousand subtotals would be slow
            reach = max(20 * length, MOST_TRIED)
        found[start - 1] = hits[0, 1] in (SUM_ABOVE, SUM_OF_OTHERS)
    return found


def _chances_of_agreeing(draft: Draft, rows: Array, has_subtotals: bool) -> tuple[Array, Array]:
    """The places tried, and how easily luck would make each agree as each kind of summary, if it does."""
    places = _worth_trying(draft.values(rows, draft.numeric[:12][-1:])[:, 0])
    chances = np.ones((5, len(places)))
    chances[MEAN_OF_OTHERS, 1:] = np.inf  # the middle of any even series is the mean of the others
    chances[MEDIAN_ABOVE, :-1] = np.inf
    if has_subtotals:
        chances[[SUM_OF_OTHERS, MEAN_OF_OTHERS]] = np.inf
    else:
        chances[:, 1:-3] *= len(rows)  # luck has many tries between the ends
    for j in range(min(12, len(draft.numeric))):
        column = draft.values(rows, draft.numeric[j : j + 1])[:, 0]
        chances *= _chances_in(column, places, fewest=1 if has_subtotals else 3)
        if np.isinf(chances).all():
            break
    return places, chances


def _worth_trying(column: Array) -> Array:
    """The first rows, the last three, and those between that this column does not rule out."""
    known = ~np.isnan(column)
    sums = np.where(known, column, 0).cumsum()
    is_sum = np.fmin(abs(sums - 2 * column), abs(sums[-1] - 2 * column)) <= 0.005 * abs(column)
    is_mean = abs(sums / known.cumsum() - column) <= 0.51 * np.median(_last_digit(column[:20]))
    every = np.arange(len(column))
    between = [every[MOST_TRIED:][each[MOST_TRIED:]][:MOST_TRIED] for each in (is_sum, is_mean, ~known)]
    return np.unique(np.concatenate([every[:MOST_TRIED], *between, every[-3:]]))


def _chances_in(column: Array, places: Array, fewest: int) -> Array:
    """One column's part in those chances. A gap proves nothing, nor do fewer than `fewest` terms."""
    value, known = column[places], ~np.isnan(column)
    filled = np.where(known, column, 0)
    sums, counts, terms = (_above_and_others(each, places) for each in (filled, known, filled != 0))
    last_digit = _last_digit(value)
    spread = np.fmax(abs(value - column[places - 1]), abs(value - column[places - 2]))
    # A coarsely rounded number agrees more easily, but is itself rare among finer ones, unless it is zero.
    as_coarse = 1 - np.searchsorted(np.sort(last_digit), last_digit) / len(places)
    window = np.where(value == 0, 1, as_coarse) * last_digit
    luck = window / np.fmax(window, spread)

    is_sum = abs(value - sums) <= 0.005 * abs(sums)
    as_sum = np.where(is_sum, np.where(terms < fewest, 1, np.fmin(luck, 0.04)), np.inf)
    above = np.sort(column[:-1][known[:-1]])  # np.median takes longer
    median = (above[len(above) // 2] + above[(len(above) - 1) // 2]) / 2 if len(above) else np.nan
    is_average = abs(value - [*sums / counts.clip(1), np.full(len(places), median)]) <= 0.51 * last_digit
    as_average = np.where(is_average, np.where(counts[[0, 1, 0]] < fewest, 1, luck), np.inf)
    return np.where(known[places], [*as_sum, *as_average], 1)


def _last_digit(values: Array) -> Array:
    """The worth of each number's last decimal place: 0.01 for 2.75."""
    shifted = np.outer(10.0 ** np.arange(10), values)
    return np.asarray(0.1 ** (abs(shifted - shifted.round()) > 1e-4).sum(axis=0))


def _above_and_others(column: Array, places: Array) -> Array:
    """For each place, the sum of the entries above it, and the sum of all but itself."""
    running = np.add.reduceat(column, places, dtype=float).cumsum()
    return np.array([np.append(0, running[:-1]), running[-1] - column[places]])
