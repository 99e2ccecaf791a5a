"""What a reader can say about a line or a column of their file, as options of `read_table`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pcalib.tables.codes import as_written, could_be_code
from pcalib.tables.table import Code, Reading, is_coded

Corrections = dict[str, dict[str, Any]]  # the options to change, by what the reader says
Runs = list[tuple[int, int]]


def for_line(reading: Reading, line: int) -> Corrections:
    runs, header = list(reading.lines), [each for each in reading.header if each != line]
    above = [each for each in header if each < line]
    before = [(first, min(last, line - 1)) for first, last in runs if first < line]
    after = [(max(first, line + 1), last) for first, last in runs if last > line]
    wishes = {
        "It names the columns": ([line], after),
        "It is part of the header": (sorted([*header, line]), after),
        "It is data": (header, _merged([*before, (line, line), *after])),
        "Leave it out": (header, before + after),
        "The data begin here": (above, _merged([(line, max(line, runs[0][0])), *after])),
        "The data end here": (above, _merged([*before, (min(line, runs[-1][1]), line)])),
    }
    leave_data = {words: wish for words, wish in wishes.items() if wish[1]}
    return _changes(("header", "lines"), (list(reading.header), runs), leave_data)


def for_column(reading: Reading, column: int) -> Corrections:
    text, names = ([each for each in part if each != column] for part in (reading.text, reading.row_names))
    wishes = {
        "It holds numbers": (text, names),
        "Leave it out" if reading.turned else "It is text": (sorted([*text, column]), names),
        "It names the rows": (sorted([*text, column]), [column]),
        "It is part of the rows' names": (sorted([*text, column]), sorted([*names, column])),
    }
    return _changes(("text", "row_names"), (list(reading.text), list(reading.row_names)), wishes)


def for_codes(reading: Reading, column: int, values: np.ndarray, width: int) -> Corrections:
    """A column's least or greatest value may be declared a code for a gap, and a code a real value."""
    coded, corrections = is_coded(values, np.array([column - 1]), reading.missing), Corrections()
    for number in np.unique(values[coded]).tolist():
        kept = [rest for code in reading.missing for rest in _without(code, number, column, reading, width)]
        corrections[f"{number:.10g} is a real value here"] = {"missing": kept}
    for number in _odd_ends(values[~coded & ~np.isnan(values)]):
        for where, code in (("here", (number, (column,))), ("in every column", number)):
            corrections[f"{number:.10g} means missing {where}"] = {"missing": [*reading.missing, code]}
    return corrections


def _odd_ends(values: np.ndarray) -> Iterator[float]:
    """The least and the greatest, if it is zero, looks like a code, or repeats far from the others."""
    for end in np.unique([values.min(), values.max()]).tolist() if len(values) else ():
        others = values[values != end]
        repeats = len(values) - len(others) > 1
        is_apart = repeats and np.abs(others - end).min(initial=np.inf) > max(1, np.ptp(values) / 10)
        if end == 0 or is_apart or could_be_code(np.array(end)):
            yield as_written(end)


def _without(code: Code, number: float, column: int, reading: Reading, width: int) -> list[Code]:
    """What is left of a code when this number is a real value in this column."""
    value, columns = code if isinstance(code, tuple) else (code, range(1, width + 1))
    if value != number:
        return [code]
    others = tuple(j for j in columns if j != column and j not in reading.text)
    return [(value, others)] if others else []


def _changes(
    options: tuple[str, str], now: tuple[Any, Any], wishes: dict[str, tuple[Any, Any]]
) -> Corrections:
    """The wishes that change something, each under the first words that say it."""
    seen, corrections = [now], {}
    for words, values in wishes.items():
        if values not in seen:
            seen.append(values)
            corrections[words] = dict(zip(options, values, strict=True))
    return corrections


def _merged(runs: Runs) -> Runs:
    merged = runs[:1]
    for first, last in runs[1:]:
        if first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged
