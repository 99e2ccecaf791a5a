"""A panel with axes: its layout, legend, labels and drag handles. `Plot` adds the marks."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from pcalib.drawing import axes, fitting, labels, svg
from pcalib.drawing.text import text_width

LINE_HEIGHT = 18
# Small marks, as (path after the move to the centre, filled), sized by the radius r and the diameter d.
SHAPES = {
    "dot": ("h0", False),
    "ring": ("m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0", False),
    "square": ("m-{r}-{r}h{d}v{d}h-{d}z", True),
    "triangle": ("m0-{r}l{r} {d}h-{d}z", True),
    "cross": ("m-{r}-{r}l{d} {d}m0-{d}l-{d} {d}", False),
}


class Handle(NamedTuple):
    """Where a control can be dragged. `left` and `top` are fractions of the panel."""

    control: str
    row: int | None
    colour: str
    left: float
    top: float
    # The data coordinates of the panel's top left corner, and its width and height in data units.
    view: tuple[float, float, float, float]


def markers(centres: np.ndarray, colour: str, shape: str, radius: float, opacity: float) -> str:
    """One path that holds a small mark at each position."""
    template, filled = SHAPES[shape]
    data = svg.outline("M%.1f %.1f" + template.format(r=f"{radius:g}", d=f"{2 * radius:g}"), centres)
    width = 2 * radius if shape == "dot" else 0 if filled else 1.5
    return svg.path(data, colour, width, opacity=opacity, fill=opacity if filled else 0)


def _legend(entries: Mapping[str, str], top: float) -> tuple[str, float]:
    """The legend's rows, and the height at which they end."""
    parts, x = [], 8.0
    for name, style in entries.items():
        colour, _, shape = style.partition(" ")
        width = 22 + text_width(name, 12)
        if x + width > svg.PANEL_WIDTH:
            x, top = 8, top + LINE_HEIGHT
        y = top + LINE_HEIGHT / 2
        if shape in ("line", "dashed"):
            parts.append(svg.path(f"M{x:.1f} {y:.1f}h16", colour, 2, dashed=shape == "dashed"))
        else:
            parts.append(markers(np.array([[x + 10, y]]), colour, shape or "dot", 4, 1))
        parts.append(svg.text(x + 20, y, name, size=12))
        x += width + 8
    return "".join(parts), top + LINE_HEIGHT


class Panel:
    """Axes with fixed limits.

    Parameters
    ----------
    x, y
        The limits of each axis. Marks outside them are cut off.
    title, xlabel, ylabel
        Plain text. A title has room for about 45 characters.
    equal
        Whether a unit is as long on one axis as on the other, as geometry needs.
    height
        The height of the plotting area, or its greatest height if `equal`. A panel is 340 wide. On a
        small screen, a live figure's plots are made shorter.
    xticks, yticks
        Values, or a mapping from values to labels. ``[]`` gives none; by default they are chosen.
    xlog, ylog
        Whether the axis is logarithmic. Handles need plain axes.
    legend
        A mapping from names to a colour and, after a space, ``line``, ``dashed`` or a point shape.
    """

    def __init__(
        self,
        x: tuple[float, float],
        y: tuple[float, float],
        *,
        title: str = "",
        xlabel: str = "",
        ylabel: str = "",
        equal: bool = False,
        height: float | None = None,
        xticks: axes.Ticks = None,
        yticks: axes.Ticks = None,
        xlog: bool = False,
        ylog: bool = False,
        legend: Mapping[str, str] | None = None,
    ) -> None:
        xmarks, ymarks = axes.tick_labels(x, xticks, xlog), axes.tick_labels(y, yticks, ylog)
        heading = svg.text(8, 12, title, bold=True) if title else ""
        key, top = _legend(legend, 22 if title else 2) if legend else ("", 22 if title else 2)
        left, right = axes.left_margin(ymarks, ylabel), svg.PANEL_WIDTH - 8.0
        tall = min(height or (330 if equal else 220), fitting.tallest_plot.get())
        if equal and x[0] != x[1] and y[0] != y[1]:
            aspect = abs((y[1] - y[0]) / (x[1] - x[0]))
            tall = min(tall, (right - left) * aspect)
            spare = (right - left - tall / aspect) / 2
            left, right = left + spare, right - spare
        top += 6
        self.height: float = round(top + tall + (20 if xmarks else 6) + (18 if xlabel else 0))
        self.plot_height = tall
        self.handles: list[Handle] = []
        self._area = (left, top, right, top + tall)
        self._x, self._y = axes.Scale(x, left, right, xlog), axes.Scale(y, top + tall, top, ylog)
        if xticks is None:
            xmarks = axes.thinned(xmarks, self._x)
        self._frame = heading + key + axes.frame(self._x, self._y, xmarks, ymarks, xlabel, ylabel)
        self._marks: list[str] = []
        self._words: list[str] = []
        self._labels: list[labels.Label] = []
        self._obstacles: list[labels.Box] = []

    def locate(self, points: ArrayLike) -> np.ndarray:
        """Where data points, one to a row, land in the panel."""
        points = np.atleast_2d(np.asarray(points, dtype=float)) if np.size(points) else np.empty((0, 2))
        if points.ndim != 2 or points.shape[1] != 2:
            raise ValueError(f"Give points as rows of (x, y); got an array of shape {points.shape}.")
        places = np.empty(points.shape)
        places[:, 0], places[:, 1] = self._x(points[:, 0]), self._y(points[:, 1])
        # Browsers drop a path whose coordinates are too large for them.
        return places.clip(-1e5, 1e5)

    def _inside(self, point: ArrayLike) -> tuple[float, float]:
        """The spot of the plotting area that is nearest to a data point."""
        (x, y), (left, top, right, bottom) = np.nan_to_num(self.locate(point)[0]).tolist(), self._area
        return min(max(x, left), right), min(max(y, top), bottom)

    def text(
        self,
        at: ArrayLike,
        text: str,
        colour: str = "ink",
        *,
        anchor: str = "middle",
        size: float = svg.TEXT_SIZE,
        bold: bool = False,
    ) -> None:
        """Text at exactly this point; `anchor` is ``start``, ``middle`` or ``end``."""
        x, y = self._inside(at)
        width = text_width(text, size)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self._obstacles.append((left, y - size / 2, left + width, y + size / 2))
        self._words.append(svg.text(x, y, text, colour, anchor=anchor, size=size, bold=bold, halo=True))

    def label(
        self,
        at: ArrayLike,
        text: str,
        colour: str = "ink",
        *,
        side: ArrayLike = (1, 1),
        bold: bool = False,
        size: float = svg.TEXT_SIZE,
        optional: bool = False,
    ) -> None:
        """Text beside this point, in the direction `side` unless another label or the edge is in the way."""
        across, up = np.asarray(side, dtype=float).round(9) + 0.0
        heading = float(np.arctan2(-up, across))
        self._labels.append(labels.Label(*self._inside(at), heading, text, colour, bold, size, optional))

    def handle(self, control: str, at: ArrayLike, colour: str = "ink", *, row: int | None = None) -> None:
        """Let the reader drag the named control from this point; for `Points`, say which `row`."""
        if self._x.log or self._y.log:
            raise ValueError("A handle needs a plot without log axes.")
        x, y = self._inside(at)
        across, down = self._x, self._y
        corner = (-across.offset / across.slope, -down.offset / down.slope)
        view = (*corner, svg.PANEL_WIDTH / across.slope, self.height / down.slope)
        self.handles.append(Handle(control, row, colour, x / svg.PANEL_WIDTH, y / self.height, view))
        self._keep_clear(x, y, 11)

    def _keep_clear(self, x: float, y: float, reach: float) -> None:
        """Labels will avoid the square around this spot of the panel."""
        self._obstacles.append((x - reach, y - reach, x + reach, y + reach))

    def body(self) -> str:
        """The panel's SVG elements."""
        left, top, right, bottom = self._area
        x, y, width, height = (f"{n:.1f}" for n in (left - 1, top - 1, right - left + 2, bottom - top + 2))
        window = f'<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">'
        names = labels.place(self._labels, self._area, self._obstacles)
        return f"{self._frame}{window}{''.join(self._marks)}</svg>{''.join(self._words)}{names}"
