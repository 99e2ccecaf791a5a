"""The cells of a sheet, before anything is made of them."""

import sys
from functools import cached_property

import numpy as np

from pcalib.tables.digits import read_plain
from pcalib.tables.errors import check_extent, quote
from pcalib.tables.numbers import BLANK, WORD, Array, read_cell

BLOCK = 60_000  # cells that are read together, few enough to stay in the processor's cache
PIECE = 5000  # rows whose text is decoded together. This bounds the memory, as does interning repeated labels


class Sheet:
    """A grid in which row i is line i + 1, with the `kinds`, `values` and `units` that `read_cell` gives.

    In `data`, a carriage return stands for a new line within a cell. A workbook's `delimiter` is None.
    `stops_short` says that the file's last line has no end.
    """

    def __init__(
        self,
        name: str,
        data: bytes,
        separator: str = "\0",
        delimiter: str | None = None,
        stops_short: bool = False,
    ) -> None:
        self.name, self.delimiter, self.stops_short = name, delimiter, stops_short
        self._text = np.frombuffer(data, np.uint8)
        self._edges, self.widths = _find_cells(self._text, separator)
        self.width = int(self.widths.max())
        shape = len(self.widths), self.width
        self.kinds, self.units = np.empty(shape, np.uint8), np.zeros(shape, np.uint16)
        self.values = np.empty(shape)
        for first in range(0, self.kinds.size, BLOCK):
            self._read_block(first)
        self.filled = np.einsum("ij->i", self.kinds > BLANK, dtype=np.int32)
        self.numbers = np.einsum("ij->i", self.kinds > WORD, dtype=np.int32)
        initials = self._text.take(self._edges[: -1 : self.width] + 1)
        self.marked = (initials == ord("#")) | (initials == ord("!"))  # as comments are
        self._columns: dict[int, list[str]] = {}

    def _read_block(self, first: int) -> None:
        edges = self._edges[first : first + BLOCK + 1].astype(np.intp)
        text, edges = self._text[max(0, edges[0]) : edges[-1] + 1], edges - max(0, edges[0])
        starts, ends = np.minimum(edges[:-1] + 1, edges[1:]), edges[1:]
        starts += text.take(starts) == ord(" ")  # as in "1, 2"
        kinds, values = read_plain(text, starts, ends)
        self.kinds.ravel()[first:][:BLOCK], self.values.ravel()[first:][:BLOCK] = kinds, values
        # Of cells that begin with a letter, only those such as "NA", "missing" and "unknown" are not words.
        rest = np.flatnonzero(kinds == WORD)
        initials, lengths = text[starts[rest]] | 32, ends[rest] - starts[rest]
        is_word = (initials - ord("a") < 26) & (initials != ord("n")) & (lengths != 7)
        if len(rest := first + rest[~is_word | (text[ends[rest] - 1] <= ord(" "))]):
            cells = map(read_cell, self.cells(0, rest))
            self.kinds.flat[rest], self.values.flat[rest], self.units.flat[rest] = zip(*cells, strict=True)

    def cells(self, rows: Array | int, columns: Array | int) -> list[str]:
        """The trimmed text of some cells. Their bytes are gathered, to be decoded and split all at once."""
        places = np.ravel(rows * self.width + columns)
        ends = self._edges[places + 1] + 1
        sizes = np.maximum(ends - self._edges[places] - 1, 1)
        stops = sizes.cumsum()
        text = self._text.take(np.repeat(ends - stops, sizes) + np.arange(sizes.sum()))
        text[stops - 1] = 0
        return list(map(str.strip, text.tobytes().decode().replace("\r", "\n").split("\0")[:-1]))

    def row(self, i: int) -> list[str]:
        return self.cells(i, np.arange(self.widths[i]))

    def column(self, j: int, rows: Array) -> list[str]:
        if len(rows) <= PIECE:
            return self.cells(rows, j)
        if j not in self._columns:  # several rules read a long column of names, and then the table does
            self._columns[j] = []
            for piece in np.array_split(np.arange(len(self.widths)), len(self.widths) // PIECE):
                cells = self.cells(piece, j)
                self._columns[j] += cells if len(set(cells[:200])) == 200 else map(sys.intern, cells)
        run = self._columns[j][rows[0] : rows[-1] + 1]
        return run if len(run) == len(rows) else [run[i] for i in (rows - rows[0]).tolist()]

    def shown(self, i: int) -> str:
        return quote(" ".join(filter(None, self.row(i))))

    @cached_property
    def lines(self) -> list[int]:
        """The line on which each of `rows` starts, counted from 1."""
        return list((np.flatnonzero(self.filled) + 1).tolist())

    @cached_property
    def rows(self) -> list[list[str]]:
        """The rows that are not blank, as trimmed text."""
        return [self.row(line - 1) for line in self.lines]


def _find_cells(text: Array, separator: str) -> tuple[Array, Array]:
    """Cell k of the grid lies between edges k and k + 1. Also how many cells each line has."""
    found, line_ends = [np.array([-1], np.int32)], [np.array([True])]
    for start in range(0, len(text), 8 * BLOCK):
        piece = text[start : start + 8 * BLOCK]
        ends = np.flatnonzero((piece == ord(separator)) | (piece == ord("\n")))
        found.append(ends.astype(np.int32) + start)
        line_ends.append(piece.take(ends) == ord("\n"))
        check_extent(0, sum(map(len, found)) - 1)  # before the edges of a huge table fill the memory
    edges, breaks = np.concatenate(found), np.flatnonzero(np.concatenate(line_ends))
    widths = np.diff(breaks)
    check_extent(len(widths), len(widths) * widths.max())
    unwritten = np.repeat(breaks[1:], widths.max() - widths)  # the cells that a short line lacks
    return np.insert(edges, unwritten, edges[unwritten]) if len(unwritten) else edges, widths
