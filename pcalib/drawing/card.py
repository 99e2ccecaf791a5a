"""A panel of numbers: matrices, tables and lines of text, stacked from the top."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from pcalib.drawing import svg
from pcalib.drawing.panel import Handle
from pcalib.drawing.text import text_width
from pcalib.printing.text import number

SIZE = 14
ROW = 22
MARGIN = 14
# One colour for all, one for each column, or a full grid of them.
Colours = str | Sequence[str] | Sequence[Sequence[str]]


class Card:
    """A panel of numbers. Give it the same rows in every frame, so that the page does not jump."""

    def __init__(self, title: str = "") -> None:
        self.height, self.plot_height = 4.0, 0.0
        self.handles: list[Handle] = []
        self._parts: list[str] = []
        if title:
            self.text(title, bold=True)

    def text(self, text: str, colour: str = "ink", *, bold: bool = False) -> None:
        """One line of about 45 characters at most."""
        self._parts.append(
            svg.text(MARGIN, self.height + ROW / 2, text, colour, size=13 if bold else SIZE, bold=bold)
        )
        self.height += ROW + 2

    def matrices(
        self, named: Mapping[str, ArrayLike], *, colours: Mapping[str, Colours] | None = None, places: int = 2
    ) -> None:
        """Matrices side by side, each after its name, such as ``"C ="``. A vector stands as a column."""
        grids = {
            name: np.asarray(matrix, dtype=float).reshape(len(np.asarray(matrix)), -1)
            for name, matrix in named.items()
        }
        tall = ROW * max(len(grid) for grid in grids.values())
        x, middle = float(MARGIN), self.height + 6 + tall / 2
        for name, grid in grids.items():
            self._parts.append(svg.text(x, middle, name, size=SIZE))
            x += text_width(name, SIZE) + 6
            x = self._bracketed(grid, x, middle, (colours or {}).get(name, "ink"), places) + 14
        self.height += tall + 16

    def _bracketed(
        self, grid: np.ndarray, left: float, middle: float, colours: Colours, places: int
    ) -> float:
        """Draw one matrix, and return where its right bracket stands."""
        rows, columns = grid.shape
        entries = [[number(entry, places) for entry in row] for row in grid.tolist()]
        # Always leaving room for a minus sign keeps the brackets still.
        cell = 18 + max(text_width(entry.lstrip("−"), SIZE) for row in entries for entry in row)
        tall = ROW * rows
        top, right = middle - tall / 2, left + cell * columns + 7
        brackets = f"M{left + 5:.1f} {top:.1f}h-5v{tall}h5M{right - 5:.1f} {top:.1f}h5v{tall}h-5"
        self._parts.append(svg.path(brackets, "ink"))

        tints = np.broadcast_to(colours, grid.shape).tolist()
        for i, j in np.ndindex(grid.shape):
            x, y = left + cell * (j + 1), top + ROW * (i + 0.5)
            self._parts.append(svg.text(x, y, entries[i][j], tints[i][j], anchor="end", size=SIZE))
        return right

    def table(
        self,
        rows: Sequence[Sequence[str]],
        *,
        header: Sequence[str] = (),
        colours: Colours = "ink",
        column: float = 76,
    ) -> None:
        """Rows of texts: a name on the left, then values set to the right in columns `column` wide."""
        tints = np.broadcast_to(colours, (len(rows), len(rows[0]))).tolist()
        if header:
            self._row(header, ["muted"] * len(header), column)
        for row, row_tints in zip(rows, tints, strict=True):
            self._parts.append(svg.path(f"M{MARGIN} {self.height:g}H{svg.PANEL_WIDTH - MARGIN}", "grid"))
            self._row(row, row_tints, column)
        self.height += 8

    def _row(self, cells: Sequence[str], colours: Sequence[str], column: float) -> None:
        y = self.height + ROW / 2 + 2
        self._parts.append(svg.text(MARGIN, y, cells[0], colours[0]))
        for j in range(1, len(cells)):
            x = svg.PANEL_WIDTH - MARGIN - column * (len(cells) - 1 - j)
            self._parts.append(svg.text(x, y, cells[j], colours[j], anchor="end"))
        self.height += ROW + 3

    def body(self) -> str:
        """The panel's SVG elements."""
        return "".join(self._parts)
