"""The option `missing`: its form, its words, and the question that it answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from typing import Any

import numpy as np

from pcalib.printing.text import counted, in_series
from pcalib.tables.codes import as_written, could_be_code, find_codes
from pcalib.tables.draft import Draft
from pcalib.tables.errors import TableError, quote, quote_all
from pcalib.tables.numbers import Array
from pcalib.tables.sheet import as_slice
from pcalib.tables.table import Code, is_coded, read_values


def settle_codes(draft: Draft, rows: Array, columns: Array, decimal: str) -> tuple[Code, ...]:
    if "missing" in draft.options:
        return _as_codes(draft.options["missing"], draft.sheet.width)
    turned = draft.options.get("turned", False)
    if not len(columns) or not turned and not _could_have_codes(draft.sheet.values[as_slice(rows)], columns):
        return ()
    values = read_values(draft.sheet, rows, columns, decimal)
    if codes := tuple(_proposed(values, columns, turned)):
        coded = is_coded(values, columns, codes)
        k, j = divmod(int(coded.argmax()), len(columns))
        [cell] = draft.sheet.cells(rows[k], columns[j])
        doubt = (
            f"has {quote(cell)} in {quote(draft.names[columns[j]])}, which may be a code for a missing value"
        )
        draft.ask(rows[k], doubt, "missing", _choices(codes, draft.names, int(coded.sum())))
    return codes


def _could_have_codes(cells: Array, columns: Array) -> bool:
    """This spares most tables a copy of their values."""
    return any(could_be_code(end.reduce(cells)[columns]).any() for end in (np.fmin, np.fmax))


def _proposed(values: Array, columns: Array, turned: bool) -> Iterator[Code]:
    """A code holds for the whole table, unless it is an ordinary value of other variables, as 99 may be."""
    variables = values.T if turned else values
    for code, places in find_codes(variables).items():
        if code <= -999 or (variables == code).any(axis=0).sum() == len(places):
            yield as_written(code)
        else:
            within = columns[(values[places] == code).any(axis=0) if turned else places]
            yield as_written(code), tuple((within + 1).tolist())


def _choices(codes: tuple[Code, ...], names: Sequence[str], cells: int) -> dict[tuple[Code, ...], str]:
    choices = {codes: f"Treat as missing: {named(codes, names)} ({counted(cells, 'cell')})"}
    general = tuple(code[0] if isinstance(code, tuple) else code for code in codes)
    if len(codes) > 1:
        choices |= {
            (code,): f"Of these, only {number:.10g}" for code, number in zip(codes[:4], general, strict=False)
        }
    for first in range(min(len(general), 3)):  # of 7, 8 and 9, the lower may be real
        choices.setdefault(general[first:], f"Treat as missing: {named(general[first:], names)}")
    return choices | {(): "Keep the numbers as they are"}


def named(codes: Iterable[Code], names: Sequence[str], most: int = 20) -> str:
    """The codes in words, such as "-999 in any column; 8 and 9 in “Q1”"."""
    by_place = defaultdict(list)
    for code in codes:
        number, columns = code if isinstance(code, tuple) else (code, ())
        place = quote_all((names[j - 1] for j in columns), most) if columns else "any column"
        by_place[place].append(f"{number:.10g}")
    return "; ".join(f"{in_series(numbers)} in {place}" for place, numbers in by_place.items())


def _as_codes(given: Any, width: int) -> tuple[Code, ...]:
    if isinstance(given, list | tuple) and all(_is_code(each, width) for each in given):
        return tuple((each[0], tuple(each[1])) if isinstance(each, list | tuple) else each for each in given)
    form = f"a list such as [-999], or [(99, [1, 2])] for some of the columns 1 to {width:,}"
    raise TableError(f"missing must be {form}, not {given!r}.")


def _is_code(given: Any, width: int) -> bool:
    match given:
        case [Real(), [*columns]] if columns:
            return all(column in range(1, width + 1) for column in columns)
    return isinstance(given, Real)
