"""The rule for numbers, such as -999, that stand for a missing value."""

from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from pcalib.printing.text import counted, in_series
from pcalib.tables.draft import Draft
from pcalib.tables.errors import TableError, quote
from pcalib.tables.numbers import Array
from pcalib.tables.sheet import as_slice
from pcalib.tables.table import Code, is_coded, read_values

NINES = [float("9" * whole + "." + "9" * decimals) for whole in range(1, 10) for decimals in range(5)]
OTHERS = [77, 88, 97, 98, 777, 888, 997, 998, 7777, 8888, 9998, 999.25, 32767, 32768, 1e20, 1e30]
CODES = frozenset([-7, -8, *NINES, *OTHERS, *(-code for code in NINES + OTHERS)])
FEWEST = 10  # other values that are needed to show that 9 or 88 is out of place


class Sighting(NamedTuple):
    """A code beyond the other values of a column. One that is not clear counts if it is clear elsewhere."""

    code: float
    times: int
    is_clear: bool


def settle_codes(draft: Draft, rows: Array, columns: Array, decimal: str) -> tuple[Code, ...]:
    """Ask about the usual codes, where they lie far from the other values of a column."""
    if "missing" in draft.options:
        return _as_codes(draft.options["missing"], draft.sheet.width)
    cells = draft.sheet.values[as_slice(rows)]
    lowest, highest = (end.reduce(cells)[columns].tolist() for end in (np.fmin, np.fmax))
    suspects = [k for k, ends in enumerate(zip(lowest, highest, strict=True)) if not CODES.isdisjoint(ends)]
    if not suspects:
        return ()
    values = read_values(draft.sheet, rows, columns, decimal)
    if codes := tuple(_find_codes(values, suspects, columns)):
        _ask(draft, rows, columns, is_coded(values, columns, codes), codes)
    return codes


def _as_codes(given: Any, width: int) -> tuple[Code, ...]:
    if isinstance(given, list | tuple) and all(_is_code(each, width) for each in given):
        return tuple((each[0], tuple(each[1])) if isinstance(each, list | tuple) else each for each in given)
    raise TableError(
        f"missing must be a list such as [-999], or [(99, [3, 4])] for some columns, not {given!r}."
    )


def _is_code(given: Any, width: int) -> bool:
    match given:
        case [Real(), [*columns]] if columns:
            return all(column in range(1, width + 1) for column in columns)
    return isinstance(given, Real)


def _find_codes(values: Array, suspects: list[int], columns: Array) -> Iterator[Code]:
    """A code holds for the whole table, unless it is an ordinary value in other columns, as 99 may be."""
    sightings = {k: list(_outlying_codes(values[:, k])) for k in suspects}
    clear = [each for found in sightings.values() for each in found if each.is_clear]
    is_wild = bool(clear) and _count_outliers(values) > len(clear)  # as counts are, and then one may be 88
    for code in sorted({each.code for each in clear if each.code < 0 or each.times > 2 or not is_wild}):
        coded = [k for k in suspects if any(each.code == code for each in sightings[k])]
        is_general = code <= -999 or (values == code).any(axis=0).sum() == len(coded)
        number = int(code) if code.is_integer() and abs(code) < 1e10 else code
        yield number if is_general else (number, tuple((columns[coded] + 1).tolist()))


def _outlying_codes(column: Array) -> Iterator[Sighting]:
    distinct, counts = np.unique(column[~np.isnan(column)], return_counts=True)
    is_code = np.isin(distinct, list(CODES))
    rest, others = distinct[~is_code], counts[~is_code].sum()
    for code, count in zip(distinct[is_code].tolist(), counts[is_code].tolist(), strict=True):
        is_long = code <= -99 or code >= 999
        if not others:
            yield Sighting(code, count, is_clear=abs(code) >= 999)
            continue
        gap, spread = max(rest[0] - code, code - rest[-1]), np.ptp(rest)
        if code < 0 <= rest[0] or gap >= max(spread / 2, abs(code) / 4):
            is_far = gap >= spread * (1 if count > 1 or code < 0 else 3) or code < 0 and count > 2
            yield Sighting(code, count, is_clear=others > 1 if is_long else is_far and others >= FEWEST)


def _count_outliers(values: Array) -> int:
    """In how many columns the greatest value is far from the rest, and is no code."""
    lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
    second = np.fmax.reduce(np.where(values < highest, values, np.nan))
    return int(((highest - second > second - lowest) & (highest > 10) & ~np.isin(highest, list(CODES))).sum())


def _ask(draft: Draft, rows: Array, columns: Array, coded: Array, codes: tuple[Code, ...]) -> None:
    k, j = divmod(int(coded.argmax()), len(columns))
    [cell] = draft.sheet.cells(rows[k], columns[j])
    doubt = f"has {quote(cell)} in column {columns[j] + 1}, which may be a code for a missing value"
    choices = {codes: f"Treat {named(codes)} as missing ({counted(int(coded.sum()), 'cell')})"}
    if len(codes) > 1:
        choices |= {(code,): f"Treat only {named((code,))} as missing" for code in codes[:4]}
    draft.ask(rows[k], doubt, "missing", choices | {(): "Keep the numbers as they are"})


def named(codes: Iterable[Code]) -> str:
    """The codes in words, such as "-999 and 99 (in columns 3 and 4)"."""
    return in_series([_with_columns(*code) if isinstance(code, tuple) else str(code) for code in codes])


def _with_columns(code: float, columns: tuple[int, ...]) -> str:
    return f"{code} (in column{'s' * (len(columns) > 1)} {in_series([*map(str, columns)], 8)})"
