"""The rule for numbers, such as -999, that stand for a missing value."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pcalib.tables.numbers import Array
from pcalib.tables.sheet import as_slice

NINES = [float("9" * whole + "." + "9" * decimals) for whole in range(1, 10) for decimals in range(5)]
OTHERS = [7, 8, 77, 88, 777, 888, 7777, 8888, 999.25, 32767, 32768, 65535]
NEAR_NINES = [10**digits - less for digits in range(2, 10) for less in (2, 3)]
USUAL = frozenset(sign * code for code in NINES + NEAR_NINES + OTHERS for sign in (1, -1))
SAMPLE = 200  # columns
BY_LUCK = 0.02  # the share of columns in which a small number may stand apart by chance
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


def find_codes(values: Array) -> dict[float, list[int]]:
    """Each code, and the columns in which it is out of place."""
    lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
    found = (
        _out_of_place(values, lowest, highest),
        _after_seven(values, (lowest == 1) & (highest == 9)),
        _lone_negative(values, lowest < 0),
    )
    codes = sorted({code for each in found for code in each})
    return {code: sorted({k for each in found for k in each.get(code, ())}) for code in codes}


def _lone_negative(values: Array, is_signed: Array) -> dict[float, list[int]]:
    """The only negative number in a table of counts, where no one column shows that -1 is out of place."""
    if not len(places := np.flatnonzero(is_signed)):
        return {}
    signed = values[:, as_slice(places)]
    code = float(np.nanmin(signed))
    is_lone = (signed < 0).sum() == (signed == code).sum() > 2
    is_code = is_lone and code.is_integer() and np.nanmax(signed) >= 5  # -1 to 3 may be a scale
    return {code: places.tolist()} if is_code else {}


def _after_seven(values: Array, is_one_to_nine: Array) -> dict[float, list[int]]:
    """8 and 9 after ratings of 1 to 7: the answers fall off a cliff, and then stop falling."""
    ratings, places = values[:, is_one_to_nine], np.flatnonzero(is_one_to_nine)
    sevens, eights, nines = ((ratings == point).sum() for point in (7, 8, 9))
    if (ratings % 1 > 0).any() or sevens < max(30, 2.5 * eights) or nines < max(4, 0.75 * eights):
        return {}
    found = {code: places[(ratings == code).any(axis=0)].tolist() for code in (8.0, 9.0)}
    return {code: columns for code, columns in found.items() if columns}


def _out_of_place(values: Array, lowest: Array, highest: Array) -> dict[float, list[int]]:
    sightings = [
        each for k in _suspects(values, np.array([lowest, highest])) for each in _sightings(values, k)
    ]
    clear = [each for each in sightings if each.is_clear]
    if clear and _count_outliers(values, lowest, highest) > len(
        clear
    ):  # as in counts, of which one may then be 88
        clear = [each for each in clear if each.code < 0 or each.times > 2]
    if len(clear) < BY_LUCK * values.shape[1]:
        clear = [each for each in clear if abs(each.code) > 9]
    families = set(map(_family, clear))
    codes = {each.code for each in sightings if _family(each) in families}
    return {code: [each.column for each in sightings if each.code == code] for code in codes}


def _suspects(values: Array, ends: Array) -> list[int]:
    """The columns that end in a code. Of thousands, a sample shows whether short ones are worth a search."""
    suspects: list[int] = np.flatnonzero(could_be_code(ends).any(axis=0)).tolist()
    sample = suspects[:: 1 + len(suspects) // SAMPLE]
    if sample == suspects:
        return suspects
    clear = sum(each.is_clear for k in sample for each in _sightings(values, k))
    if clear / len(sample) * len(suspects) > BY_LUCK * values.shape[1]:
        return suspects
    return [k for k in suspects if abs(ends[:, k]).max() >= 77]


def _family(sighting: Sighting) -> float | str:
    """Surveys use small codes together: -1 to -9, or 7 to 9. In another column, 7 may be a count."""
    if abs(sighting.code) > 9:
        return sighting.code
    return "negative" if sighting.code < 0 else f"column {sighting.column}"


def _sightings(values: Array, k: int) -> Iterator[Sighting]:
    distinct, counts = np.unique(values[~np.isnan(values[:, k]), k], return_counts=True)
    is_code = _are_detached(distinct, counts)
    if _is_signed(distinct, is_code):
        is_code &= abs(distinct) > 9
    rest = Rest(distinct[~is_code], counts[~is_code], int(counts[is_code].sum()))
    for code, times in zip(distinct[is_code].tolist(), counts[is_code].tolist(), strict=True):
        if (is_clear := rest.judge(code, times)) is not None:
            yield Sighting(k, code, times, is_clear)


class Rest(NamedTuple):
    """A column's ordinary values in order, how often each occurs, and how many cells could be codes."""

    values: Array
    counts: Array
    coded: int

    def judge(self, code: float, times: int) -> bool | None:
        """Whether a code is clearly out of place. None if it is not out of place at all."""
        if not len(self.values):
            return abs(code) >= 999 and code in USUAL
        gap, spread = max(self.values[0] - code, code - self.values[-1]), np.ptp(self.values)
        has_wrong_sign = self._lacks_sign(code, times, gap)
        is_far = has_wrong_sign or gap >= max(spread / 2, abs(code) / 4)
        if is_far and _is_long(code):
            return bool(self.counts.sum() > 1)
        if self._is_scale():
            # Had the scale gone on, each step between would have been used about this often.
            expected = np.sqrt(self.counts[0 if code < 0 else -1] * self.coded)
            return bool(expected * min(gap - 1, 5) > 6)
        if not is_far or len(self.values) < 2:
            return None
        is_very_far = gap >= spread * (1 if times > 1 else 3) or has_wrong_sign and times > 2
        return bool(is_very_far and self.counts.sum() >= FEWEST)

    def _lacks_sign(self, code: float, times: int, gap: float) -> bool:
        """Whether a code is negative among amounts, as -1 is in rainfall, and is no mere step below them."""
        is_lone_whole_number = times == self.coded and (self.values % 1 > 0).any()
        return bool(code < 0 <= self.values[0] and (gap > 6 or is_lone_whole_number))

    def _is_scale(self) -> bool:
        """Whether the values are ratings: a few steps up from 0 or 1, of which the last is well used."""
        are_steps = self.values[0] in (0, 1) and (np.diff(self.values) == 1).all()
        return bool(are_steps and 2 < len(self.values) < 12 and self.counts[-1] > 3)


def _is_long(code: float) -> bool:
    return code >= 999 or code <= -99 and code in USUAL


def _is_signed(distinct: Array, is_code: Array) -> bool:
    """Whether small numbers lie on both sides of zero, as in a design of -1 and 1, or in two ragged tails."""
    lowest, highest = distinct[0], distinct[-1]
    return bool(-9 <= lowest < 0 and (lowest == -highest or is_code[-1] and highest <= 9))


def _are_detached(distinct: Array, counts: Array) -> Array:
    """Which of these sorted values could be codes, and are not joined to the others by steps of 1."""
    is_break = np.diff(distinct) > 1
    is_scale_to_ten = distinct[-1] == 10 and counts[-1] >= max(4, counts.sum() / 20)
    if is_scale_to_ten or counts[0] > 2 and (distinct % 1 > 0).any():  # then -1 is no next step from 0
        is_break |= (distinct[:-1] == -1) & (distinct[1:] == 0)
    is_code = could_be_code(distinct)
    if (distinct < -9).sum() > 3 or counts[0] < 3:  # a negative number is then nothing special
        is_code &= (distinct >= -9) | (distinct <= -1e20) | np.isin(distinct, list(USUAL))
    runs = np.append(0, is_break.cumsum())
    return ~np.isin(runs, runs[~is_code])


def _count_outliers(values: Array, lowest: Array, highest: Array) -> int:
    """In how many columns the greatest value is far from the rest, and is no code."""
    second = np.fmax.reduce(np.where(values < highest, values, np.nan))
    return int(((highest - second > second - lowest) & (highest > 10) & ~could_be_code(highest)).sum())
