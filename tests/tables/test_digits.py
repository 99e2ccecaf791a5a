"""The quick reader of plain numbers agrees with Python's `float`, and with the reader of single cells."""

import numpy as np
from numpy.testing import assert_array_equal

from pcalib.tables import Sheet
from pcalib.tables.numbers import read_cell


def column(cells):
    return Sheet("t", "".join(f"{cell}\n" for cell in cells).encode())


def test_every_float_is_read_to_the_last_bit():
    rng = np.random.default_rng(0)
    numbers = (rng.normal(size=20_000) * 10.0 ** rng.integers(-25, 25, 20_000)).tolist()
    cells = [format(x, style) for x in numbers for style in ("", ".18e", ".4f", ".6G", ".15f")]
    cells += ["9007199254740993", "9999999999999999999", "18446744073709551617", "4503599627370497.5"]
    assert_array_equal(column(cells).values[:, 0], [float(cell) for cell in cells])


def test_any_cell_is_read_as_it_would_be_alone():
    rng = np.random.default_rng(1)
    pieces = [*"0011259..,,-+eE %é", "000", "123", "NA", "missing", "x", "null"]
    cells = ["".join(rng.choice(pieces, rng.integers(0, 7))) for _ in range(20_000)]
    kinds, values, _ = zip(*(read_cell(cell.strip()) for cell in cells), strict=True)
    sheet = column(cells)
    assert [cell for cell, a, b in zip(cells, sheet.kinds[:, 0], kinds, strict=True) if a != b] == []
    assert_array_equal(sheet.values[:, 0], values)
