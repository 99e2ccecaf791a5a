"""The cells of a sheet, before anything is made of them."""

import sys
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from pcalib.tables.digits import read_plain
from pcalib.tables.errors import check_limit, quote
from pcalib.tables.numbers import BLANK, WORD, Array, read_cell

Runs = tuple[tuple[int, int], ...]  # the first and the last line of each run of data
BLOCK = 40_000  # cells that are read together, few enough to stay in the processor's cache


class Sheet:
    """A grid in which row i is line i + 1, with the `kinds`, `values` and `units` that `read_cell` gives.

    In `data`, a carriage return stands for a new line within a cell. A workbook's `delimiter` is None.
    """

    stops_short = False  # the file's last line has no end

    def __init__(self, name: str, data: bytes, separator: str = "\0", delimiter: str | None = None) -> None:
        self.name, self.delimiter, self._text = name, delimiter, np.frombuffer(data, np.uint8)
        self._edges, self.widths = _find_cells(self._text, separator)
        self.width = int(self.widths.max())
        shape = len(self.widths), self.width
        self.kinds, self.units = np.zeros(shape, np.uint8, "F"), np.zeros(shape, np.uint8, "F")
        self.values = np.empty(shape, order="F")  # most rules go down the columns
        step = 1 + BLOCK // self.width
        for first in range(0, len(self.widths), step):
            self._read_rows(first, first + step)
        self.filled, self.numbers = count(self.kinds > BLANK, axis=1), count(self.kinds > WORD, axis=1)
        initials = self._text.take(self._edges[: -1 : self.width] + 1)
        self.marked = (initials == ord("#")) | (initials == ord("!"))  # as comments are
        self._columns: dict[tuple[int, bytes], tuple[str, ...]] = {}

    def _read_rows(self, first: int, stop: int) -> None:
        text, edges = self._text, self._edges[first * self.width : stop * self.width + 1].astype(np.intp)
        starts, ends = np.minimum(edges[:-1] + 1, edges[1:]), edges[1:]
        starts += text.take(starts) == ord(" ")  # as in "1, 2"
        kinds, values = read_plain(text, starts, ends)
        # Of cells that begin with a letter, only those such as "NA", "missing" and "unknown" are not words.
        rest = np.flatnonzero(kinds == WORD)
        initials, lengths = text[starts[rest]] | 32, ends[rest] - starts[rest]
        is_word = (initials - ord("a") < 26) & (initials != ord("n")) & (lengths != 7)
        if len(rest := rest[~is_word | (text[ends[rest] - 1] <= ord(" "))]):
            cells = map(read_cell, self.cells(first, rest))
            kinds[rest], values[rest], self.units[first:stop].flat[rest] = zip(*cells, strict=True)
        self.kinds[first:stop] = kinds.reshape(-1, self.width)
        self.values[first:stop] = values.reshape(-1, self.width)

    def cells(self, rows: Array | int, columns: Array | int) -> list[str]:
        """The trimmed text of some cells. Their bytes are gathered, to be decoded and split all at once."""
        places = np.ravel(rows * self.width + columns)
        ends = self._edges[places + 1] + 1
        sizes = np.maximum(ends - self._edges[places] - 1, 1)
        stops = sizes.cumsum()
        text = self._text.take((ends - stops).repeat(sizes) + np.arange(sizes.sum()))
        text[stops - 1] = 0
        return list(map(str.strip, text.tobytes().decode().replace("\r", "\n").split("\0")[:-1]))

    def column(self, j: int, rows: Array) -> tuple[str, ...]:
        """The cells of a long column, kept because several rules read the names, and then the table does."""
        if (key := (j, rows.tobytes())) not in self._columns:
            # Decoding in pieces bounds the memory, as does sharing the labels that repeat.
            pieces = (self.cells(piece, j) for piece in np.array_split(rows, 1 + len(rows) // 5000))
            shared = (cells if len(set(cells[:200])) == 200 else map(sys.intern, cells) for cells in pieces)
            self._columns[key] = tuple(chain.from_iterable(shared))
        return self._columns[key]

    def row(self, i: int) -> list[str]:
        return self.cells(i, np.arange(self.widths[i]))

    def shown(self, i: int) -> str:
        return quote(" ".join(filter(None, self.row(i))))

    def rows_in(self, runs: Iterable[Sequence[int]]) -> Array:
        """The rows that are not blank, from the first to the last line of each run."""
        within = np.zeros(len(self.filled), bool)
        for first, last in runs:
            within[first - 1 : last] = True
        return np.flatnonzero(within & (self.filled > 0))

    def runs_of(self, rows: Array) -> Runs:
        gaps = np.flatnonzero(np.diff(rows) > 1) + 1
        breaks = [k for k in gaps.tolist() if self.filled[rows[k - 1] + 1 : rows[k]].any()]
        return tuple((int(run[0]) + 1, int(run[-1]) + 1) for run in np.split(rows, breaks))

    @cached_property
    def lines(self) -> list[int]:
        """The line on which each of `rows` starts, counted from 1."""
        return list((np.flatnonzero(self.filled) + 1).tolist())

    @cached_property
    def rows(self) -> list[list[str]]:
        """The rows that are not blank, as trimmed text."""
        return [self.row(line - 1) for line in self.lines]


def as_slice(rows: Array) -> Array | slice:
    """The same rows, in a form that spares a copy if they are all together."""
    return slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] == len(rows) - 1 else rows


def count(marked: Array, axis: int) -> Array:
    """Several times as quick as `np.count_nonzero` along an axis."""
    return np.asarray(marked.view(np.uint8).sum(axis, np.min_scalar_type(marked.shape[axis])), np.int32)


def _find_cells(text: Array, separator: str) -> tuple[Array, Array]:
    """Cell k of the grid lies between edges k and k + 1. Also how many cells each line has."""
    is_edge = np.append(True, text == ord(separator))
    is_edge[1:] |= text == ord("\n")
    check_limit(int(np.count_nonzero(is_edge)) - 1, "cells")
    edges = np.subtract(np.flatnonzero(is_edge), 1, dtype=np.int32)
    breaks = np.flatnonzero(text.take(edges) == ord("\n"))
    widths = np.diff(breaks)
    check_limit(len(widths), "lines")
    check_limit(len(widths) * int(widths.max()), "cells")
    unwritten = np.repeat(breaks[1:], widths.max() - widths)  # the cells that a short line lacks
    return np.insert(edges, unwritten, edges[unwritten]) if len(unwritten) else edges, widths
