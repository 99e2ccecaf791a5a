"""The marks of a plot, all given in data coordinates. A colour is a role from `printing.palette`."""

import numpy as np
from numpy.typing import ArrayLike

from pcalib.drawing import svg
from pcalib.drawing.panel import Panel, markers
from pcalib.printing.palette import COLOURS

_ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def _drawable(rows: np.ndarray) -> np.ndarray:
    return rows[np.isfinite(rows).all(axis=1)]


def _rgb(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(COLOURS[colour][0][1:])), dtype=float)


class Plot(Panel):
    """A panel to draw in. Later marks lie over earlier ones; points with a NaN are left out."""

    def points(
        self,
        at: ArrayLike,
        colour: str = "data",
        *,
        size: float = 2.5,
        opacity: float = 0.75,
        shape: str = "dot",
    ) -> None:
        """A mark of radius `size` at each row: a ``dot``, ``ring``, ``square``, ``triangle`` or ``cross``."""
        self._marks.append(markers(_drawable(self.locate(at)), colour, shape, size, opacity))

    def line(
        self,
        through: ArrayLike,
        colour: str = "ink",
        *,
        width: float = 2,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        """A line that joins the rows in order."""
        data = svg.outline("L%.1f %.1f", _drawable(self.locate(through))).replace("L", "M", 1)
        self._marks.append(svg.path(data, colour, width, opacity=opacity, dashed=dashed))

    def curve(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = "ink",
        *,
        width: float = 2,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        """The graph of `y` against `x`."""
        self.line(
            np.column_stack(np.broadcast_arrays(x, y)), colour, width=width, dashed=dashed, opacity=opacity
        )

    def _pairs(self, first: ArrayLike, second: ArrayLike) -> np.ndarray:
        return _drawable(np.hstack(np.broadcast_arrays(self.locate(first), self.locate(second))))

    def segments(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        colour: str = "muted",
        *,
        width: float = 1,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        """A straight piece from each start to its end; a single start or end serves all."""
        data = svg.outline("M%.1f %.1fL%.1f %.1f", self._pairs(starts, ends))
        self._marks.append(svg.path(data, colour, width, opacity=opacity, dashed=dashed))

    def guide(
        self,
        direction: ArrayLike,
        colour: str = "muted",
        *,
        through: ArrayLike = (0, 0),
        width: float = 1.25,
        dashed: bool = False,
    ) -> None:
        """An endless straight line. On log axes, keep it level or upright and give a point on the axes."""
        heading = np.asarray(direction, dtype=float) * (self._x.slope, self._y.slope)
        if length := np.hypot(*heading):
            centre, reach = self.locate(through), 1000 * heading / length
            data = svg.outline("M%.1f %.1fL%.1f %.1f", _drawable(np.hstack([centre - reach, centre + reach])))
            self._marks.append(svg.path(data, colour, width, dashed=dashed))

    def arrow(
        self,
        tip: ArrayLike,
        colour: str = "ink",
        *,
        tail: ArrayLike = (0, 0),
        label: str = "",
        width: float = 2.5,
    ) -> None:
        """An arrow from `tail` to `tip`, with its label beyond the tip. One of no length is a dot."""
        start, end = self.locate(tail)[0], self.locate(tip)[0]
        length = float(np.hypot(*(end - start)))
        if length > 0.5:
            head = (end - start) / length * min(5 + 2.2 * width, 0.6 * length)
            wing = 0.42 * head[::-1] * (1, -1)
            shaft = svg.outline("M%.1f %.1fL%.1f %.1f", np.hstack([start, end - head])[None])
            point = np.hstack([end, end - head + wing, end - head - wing])[None]
            if label:
                x, y = end - 0.65 * head
                self._keep_clear(x, y, 0.35 * float(np.hypot(*head)))
            self._marks.append(svg.path(shaft, colour, width))
            self._marks.append(
                svg.path(svg.outline("M%.1f %.1fL%.1f %.1fL%.1f %.1fz", point), colour, fill=1)
            )
        else:
            self.points(tip, colour, opacity=1)
        if label:
            self.label(tip, label, colour, side=np.nan_to_num(end - start) * (1, -1), bold=True)

    def polygon(
        self,
        corners: ArrayLike,
        colour: str = "ink",
        *,
        fill: float = 0.15,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        """A closed shape, filled at opacity `fill`."""
        if data := svg.outline("L%.1f %.1f", _drawable(self.locate(corners))):
            self._marks.append(svg.path(f"M{data[1:]}z", colour, width, fill=fill, dashed=dashed))

    def ellipse(
        self,
        covariance: ArrayLike,
        colour: str = "ink",
        *,
        centre: ArrayLike = (0, 0),
        radius: float = 1,
        fill: float = 0,
        width: float = 1.5,
        dashed: bool = False,
    ) -> None:
        """The points at Mahalanobis distance `radius` from `centre`; a segment if it is singular."""
        variances, axes = np.linalg.eigh(np.asarray(covariance, dtype=float))
        # The symmetric root does not depend on the signs that eigh happens to choose.
        root = axes * np.sqrt(variances.clip(0)) @ axes.T
        self.polygon(np.add(centre, radius * _CIRCLE @ root), colour, fill=fill, width=width, dashed=dashed)

    def rectangles(
        self,
        corners: ArrayLike,
        opposites: ArrayLike,
        colour: str = "ink",
        *,
        fill: float = 0.15,
        width: float = 1,
    ) -> None:
        """An upright rectangle between each corner and its opposite; overlaps deepen the colour."""
        for x0, y0, x1, y1 in self._pairs(corners, opposites).tolist():
            self._marks.append(
                svg.path(f"M{x0:.1f} {y0:.1f}H{x1:.1f}V{y1:.1f}H{x0:.1f}z", colour, width, fill=fill)
            )

    def bars(
        self,
        x: ArrayLike,
        heights: ArrayLike,
        colour: str | list[str] = "data",
        *,
        width: float = 0.7,
        base: float = 0,
        fill: float = 0.85,
    ) -> None:
        """Bars from `base` up to `heights`, `width` data units wide, in one colour or one each."""
        x, heights = np.atleast_1d(*np.broadcast_arrays(np.asarray(x, float), np.asarray(heights, float)))
        feet, tops = (
            np.column_stack([x - width / 2, np.full(len(x), base)]),
            np.column_stack([x + width / 2, heights]),
        )
        colours = np.broadcast_to(colour, len(x))
        for role in dict.fromkeys(colours.tolist()):
            boxes = self._pairs(feet[colours == role], tops[colours == role])
            data = svg.outline("M%.1f %.1fH%.1fV%.1fH%.1fz", boxes[:, [0, 1, 2, 3, 0]])
            self._marks.append(svg.path(data, role, 0, fill=fill))

    def image(
        self,
        values: ArrayLike,
        corner: ArrayLike,
        opposite: ArrayLike,
        *,
        limits: tuple[float, float] = (0, 1),
        signed: bool = False,
    ) -> None:
        """A matrix as a picture between two corners, first row on top.

        It runs from black to white between `limits` (swap them for ink on paper) or, if `signed`, from
        the colour ``second`` through white to the colour ``first``.
        """
        level = ((np.nan_to_num(np.asarray(values, dtype=float)) - limits[0]) / (limits[1] - limits[0])).clip(
            0, 1
        )
        if signed:
            strength = (2 * level - 1)[..., None]
            pixels = 255 + abs(strength) * (np.where(strength > 0, _rgb("first"), _rgb("second")) - 255)
        else:
            pixels = 255 * level
        box = self.locate([np.asarray(corner), np.asarray(opposite)])
        self._marks.append(svg.image(pixels.round().astype(np.uint8), *box.min(axis=0), *np.ptp(box, axis=0)))
