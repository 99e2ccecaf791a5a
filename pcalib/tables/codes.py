"""The rule for numbers, such as -999, that stand for a missing value."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pcalib.tables.numbers import Array
from pcalib.tables.table import Code

NINES = [float("9" * whole + "." + "9" * decimals) for whole in range(1, 10) for decimals in range(5)]
OTHERS = [7, 8, 77, 88, 97, 98, 777, 888, 997, 998, 7777, 8888, 9998, 999.25, 32767]
USUAL = frozenset(sign * code for code in NINES + OTHERS for sign in (1, -1))
SAMPLE = 200  # columns. If so many show no code, the thousands of others are searched only for long ones
FEWEST = 10  # other values that are needed to show that 9 or 88 is out of place


class Sighting(NamedTuple):
    """A code beyond the other values of a column. One that is not clear counts if it is clear elsewhere."""

    column: int
    code: float
    times: int
    is_clear: bool


def could_be_code(values: Array) -> Array:
    is_usual = np.isin(values, list(USUAL))
    return np.asarray(is_usual | (values < 0) & (values == values.round()) | (abs(values) >= 1e20))


def as_written(code: float) -> float:
    """-999, not -999.0, for the option that the user copies."""
    return int(code) if code.is_integer() and abs(code) < 1e10 else code


def find_codes(values: Array, suspects: list[int], columns: Array) -> Iterator[Code]:
    """A code holds for the whole table, unless it is an ordinary value in other columns, as 99 may be."""
    sample = suspects[:: 1 + len(suspects) // SAMPLE]
    if sample != suspects and not any(each.is_clear for k in sample for each in _sightings(values, k)):
        suspects = np.compress((abs(values[:, suspects]) >= 99).any(axis=0), suspects).tolist()
    sightings = [each for k in suspects for each in _sightings(values, k)]
    clear = [each for each in sightings if each.is_clear]
    if clear and _count_outliers(values) > len(clear):  # as in counts, of which one may then be 88
        clear = [each for each in clear if each.code < 0 or each.times > 2]
    if 50 * len(clear) < values.shape[1]:  # among hundreds of columns, luck leaves a few small gaps
        clear = [each for each in clear if abs(each.code) > 9]
    kinds = {_kind(each.code) for each in clear}
    for code in sorted({each.code for each in sightings if _kind(each.code) in kinds}):
        coded = [each.column for each in sightings if each.code == code]
        is_general = code <= -999 or (values == code).any(axis=0).sum() == len(coded)
        number = as_written(code)
        yield number if is_general else (number, tuple((columns[coded] + 1).tolist()))


def _kind(code: float) -> float:
    """Surveys use several small codes together: -1 to -9, or 7 to 9."""
    return float(np.sign(code)) if abs(code) <= 9 else code


def _sightings(values: Array, k: int) -> Iterator[Sighting]:
    distinct, counts = np.unique(values[~np.isnan(values[:, k]), k], return_counts=True)
    is_code = _are_detached(distinct, counts)
    is_signed = -9 <= distinct[0] < 0 and (distinct[0] == -distinct[-1] or is_code[-1] and distinct[-1] <= 9)
    is_code &= ~is_signed | (abs(distinct) > 9)  # as in a design of -1 and 1, or two ragged tails
    rest, others = distinct[~is_code], counts[~is_code]
    for code, times in zip(distinct[is_code].tolist(), counts[is_code].tolist(), strict=True):
        if not len(rest):
            yield Sighting(k, code, times, is_clear=abs(code) >= 999 and code in USUAL)
            continue
        gap, is_long = max(rest[0] - code, code - rest[-1]), code >= 999 or code <= -99 and code in USUAL
        is_below = code < -6 and rest[0] >= 0
        is_far = gap >= max(np.ptp(rest) / 2, abs(code) / 4) or is_below
        is_scale = 2 < len(rest) < 12 and rest[0] in (0, 1) and (np.diff(rest) == 1).all() and others[-1] > 3
        if is_far and is_long:
            yield Sighting(k, code, times, is_clear=others.sum() > 1)
        elif is_scale:
            # Had the scale gone on, each step between would have been used about this often.
            expected = np.sqrt(others[0 if code < 0 else -1] * counts[is_code].sum())
            yield Sighting(k, code, times, is_clear=expected * min(gap - 1, 5) > 6)
        elif is_far and len(rest) > 1:
            is_very_far = gap >= np.ptp(rest) * (1 if times > 1 else 3) or is_below and times > 2
            yield Sighting(k, code, times, is_clear=is_very_far and others.sum() >= FEWEST)


def _are_detached(distinct: Array, counts: Array) -> Array:
    """Which of these sorted values could be codes, and are not joined to the others by steps of 1."""
    is_break = np.diff(distinct) > 1
    if distinct[-1] == 10 and counts[-1] >= max(4, counts.sum() / 20):  # a scale from 0 to 10
        is_break |= (distinct[:-1] == -1) & (distinct[1:] == 0)
    is_code = could_be_code(distinct)
    if (distinct < -9).sum() > 3 or counts[0] < 3:  # a negative number is then nothing special
        is_code &= (distinct >= -9) | (distinct <= -1e20) | np.isin(distinct, list(USUAL))
    runs = np.append(0, is_break.cumsum())
    return ~np.isin(runs, runs[~is_code])


def _count_outliers(values: Array) -> int:
    """In how many columns the greatest value is far from the rest, and is no code."""
    lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
    second = np.fmax.reduce(np.where(values < highest, values, np.nan))
    return int(((highest - second > second - lowest) & (highest > 10) & ~could_be_code(highest)).sum())
