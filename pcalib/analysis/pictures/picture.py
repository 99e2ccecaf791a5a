"""A plot with what a page or a file needs to present it."""

import re
import textwrap
from dataclasses import dataclass, field

import numpy as np

from pcalib.analysis.colouring import SHADES, Colouring
from pcalib.drawing import Plot, svg
from pcalib.drawing.axes import Scale, thinned, tick_labels
from pcalib.drawing.panel import markers
from pcalib.drawing.text import text_width
from pcalib.printing.text import short_name

KEY_SIZE, KEY_LINE, KEY_MARGIN, LONGEST_IN_KEY = 11, 16, 8, 200
BAR_HEIGHT = 48
HALO = re.compile(r'(<text [^>]*?) data-halo=""([^>]*?) paint-order="stroke"([^>]*>[^<]*</text>)')


@dataclass(frozen=True)
class Picture:
    """`name` is that of its file. A plot of rows has the `points` of those `rows`, and their `colouring`.

    `letters` gives the columns that each letter on the arrows stands for.
    """

    name: str
    title: str
    description: str
    plot: Plot
    rows: np.ndarray | None = None
    points: np.ndarray | None = None
    colouring: Colouring | None = None
    letters: dict[str, str] = field(default_factory=dict)

    def alone(self) -> str:
        """An SVG file on white, with the keys that a page would set beside the plot."""
        key = _Key(self.plot.height + 4)
        if self.colouring:
            key.add_colours(self.colouring)
        key.add_letters(self.letters)
        # Some editors ignore paint-order, and would draw a label's halo over its letters.
        body = HALO.sub(r"\1\2\3\1\3", self.plot.body()) + "".join(key.parts)
        paper = f'<rect width="{svg.PANEL_WIDTH}" height="{key.bottom:g}" fill="white"/>'
        return svg.document(paper + body, svg.PANEL_WIDTH, key.bottom)


def colour_bar(colouring: Colouring, top: float = 0) -> str:
    """The key to a continuous colour, `BAR_HEIGHT` high."""
    low, high = colouring.ends
    left, right = 50, svg.PANEL_WIDTH - 50
    parts = [
        svg.text(svg.PANEL_WIDTH / 2, top + 8, short_name(colouring.column, 45), anchor="middle", size=12)
    ]
    for x, shade in zip(np.linspace(left, right, len(SHADES), endpoint=False), SHADES, strict=True):
        parts.append(svg.path(f"M{x:.1f} {top + 18}H{right}v10H{x:.1f}z", shade, 0, fill=1))
    ends = (low, high if high > low else low + max(abs(low), 1))
    scale = Scale(ends, left, right, log=False)
    for value, label in thinned(tick_labels(ends, None, log=False), scale).items():
        parts.append(svg.path(f"M{scale(value):.1f} {top + 28}v3", "muted"))
        parts.append(svg.text(float(scale(value)), top + 39, label, "muted", anchor="middle", size=KEY_SIZE))
    return "".join(parts)


def _wrapped(name: str, room: float) -> list[str]:
    """The name in lines that are as long as will fit."""
    for letters in range(len(name), 0, -1):
        lines = textwrap.wrap(name, letters)
        if lines and max(text_width(line, KEY_SIZE) for line in lines) <= room:
            return lines
    return [""]


class _Key:
    """Entries that flow in lines beneath a plot. A long name is wrapped, so that it is there in full."""

    def __init__(self, top: float) -> None:
        self.parts: list[str] = []
        self.bottom, self._x = top, float(svg.PANEL_WIDTH)

    def add_colours(self, colouring: Colouring) -> None:
        if colouring.values is not None:
            self.parts.append(colour_bar(colouring, self.bottom))
            self.bottom += BAR_HEIGHT
        elif colouring.column:
            self._write(f"{colouring.column}:", indent=0)
        for look in colouring.keyed:
            x, y = self._write(look.name)
            self.parts.append(markers(np.array([[x + 5, y]]), look.colour, look.shape, 3.5, 1))

    def add_letters(self, letters: dict[str, str]) -> None:
        self._x = svg.PANEL_WIDTH
        for letter, name in letters.items():
            self.parts.append(svg.text(*self._write(name), letter, size=KEY_SIZE, bold=True))

    def _write(self, name: str, indent: int = 13) -> tuple[float, float]:
        """Set a name after room for its mark, and return where that goes."""
        lines = _wrapped(short_name(name, LONGEST_IN_KEY), svg.PANEL_WIDTH - 2 * KEY_MARGIN - indent)
        width = indent + max(text_width(line, KEY_SIZE) for line in lines)
        if self._x + width > svg.PANEL_WIDTH - 4:
            self._x, self.bottom = KEY_MARGIN, self.bottom + KEY_LINE
        x, y = self._x, self.bottom - KEY_LINE / 2 - 2
        for i, line in enumerate(lines):
            self.parts.append(svg.text(x + indent, y + KEY_LINE * i, line, size=KEY_SIZE))
        self.bottom += KEY_LINE * (len(lines) - 1)
        self._x = x + width + 10 if len(lines) == 1 else svg.PANEL_WIDTH
        return x, y
