"""Labels that keep clear of each other, and find new places whenever the figure changes size."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patheffects import withStroke

from pcalib.checks import Array
from pcalib.plots.style import colour, text_style

# The places to try around an anchor: a gap in points, and a turn away from the outward direction.
GAPS, TURNS = (
    grid.ravel()
    for grid in np.meshgrid([3, 7, 12, 18, 26, 36, 48, 62, 80, 100, 125], np.radians(range(-180, 180, 15)))
)
# Up to this many names have room for letters as large as the axes' own.
FEW_NAMES = 12


class Labels(Artist):
    """Names at anchor points. The first `arrows` anchors are the tips of arrows from the origin."""

    def __init__(self, ax: Axes, anchors: Array, names: Sequence[str], arrows: int) -> None:
        super().__init__()
        self.ax, self.anchors, self.arrows = ax, anchors, arrows
        halo = [withStroke(linewidth=2.5, foreground=colour("paper"))]
        shared: Any = {"ha": "center", "va": "center", "path_effects": halo, "in_layout": False, "zorder": 6}
        arrow_size, row_size = (10.5, 10.5) if len(names) <= FEW_NAMES else (9.5, 8)
        bold, plain = text_style(fontsize=arrow_size, fontweight="bold"), text_style(fontsize=row_size)
        self.texts = [
            ax.text(x, y, name, **shared, **(bold if i < arrows else plain))
            for i, ((x, y), name) in enumerate(zip(anchors, names, strict=True))
        ]
        self.leaders = LineCollection([], colors=colour("muted"), linewidths=0.6, zorder=5)
        ax.add_collection(self.leaders, autolim=False)
        self.set(zorder=0, in_layout=False)  # drawn, and so placed, before the texts themselves
        ax.add_artist(self)

    def draw(self, renderer: Any) -> None:
        """Give each label in turn the best place: clear of the others, in the Axes, near its anchor."""
        to_screen, point = self.ax.transData, renderer.points_to_pixels(1.0)
        anchors, origin = to_screen.transform(self.anchors), to_screen.transform((0, 0))
        shafts = origin + np.linspace(0.1, 1, 24)[:, None, None] * (anchors[: self.arrows] - origin)
        room = Room(self.ax.bbox.get_points(), anchors, shafts.reshape(-1, 2), point)
        to_data, leaders = to_screen.inverted(), []
        for text, anchor in zip(self.texts, anchors, strict=True):
            text.set_visible(self.ax.bbox.contains(*anchor))
            if not text.get_visible():
                continue
            half = np.array(text.get_window_extent(renderer).size) / 2 + point
            edges, centres = _places_around(anchor, anchor - origin, half, point)
            best = np.argmin(room.costs(centres, half, anchor) + GAPS + 4 * np.abs(TURNS))
            room.take(centres[best], half)
            text.set_position(tuple(to_data.transform(centres[best])))
            if GAPS[best] > GAPS.min():
                leaders.append(to_data.transform([anchor, edges[best]]))
        self.leaders.set_segments(leaders)


class Room:
    """What a label should keep clear of, in pixels. A box is given by its centre and half of its size."""

    def __init__(self, frame: Array, anchors: Array, on_arrows: Array, point: float) -> None:
        self.frame, self.anchors, self.on_arrows, self.point = frame, anchors, on_arrows, point
        self.centres, self.halves = np.empty((0, 2)), np.empty((0, 2))  # of the labels placed so far

    def costs(self, centres: Array, half: Array, anchor: Array) -> Array:
        """How bad each centre would be for this anchor's label, as a distance worth moving to avoid it."""
        low, high = self.frame
        outside = ((low + half - centres).clip(0) + (centres + half - high).clip(0)).sum(axis=1)
        labels_hit = _overlaps(centres, half, self.centres, self.halves)
        arrows_hit = _overlaps(centres, half, self.on_arrows, self.point).clip(max=3)
        other_anchors = self.anchors[(self.anchors != anchor).any(axis=1)]
        anchors_hit = _overlaps(centres, half, other_anchors, 4 * self.point).clip(max=2)
        return 1e6 * (labels_hit + outside) + 12 * arrows_hit + 25 * anchors_hit

    def take(self, centre: Array, half: Array) -> None:
        self.centres = np.vstack([self.centres, centre])
        self.halves = np.vstack([self.halves, half])


def _places_around(anchor: Array, outwards: Array, half: Array, point: float) -> tuple[Array, Array]:
    """For each gap and turn, where a line from the anchor would meet the label, and the label's centre."""
    angles = np.arctan2(outwards[1], outwards[0]) + TURNS
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    edges = anchor + directions * GAPS[:, None] * point
    edge_to_centre = (half / np.abs(directions).clip(1e-9)).min(axis=1, keepdims=True)
    return edges, edges + directions * edge_to_centre


def _overlaps(centres: Array, half: Array, others: Array, their_halves: Any) -> np.ndarray:
    """How many of the other boxes a box would meet at each centre."""
    reach = (half + their_halves).T
    across, up = (np.abs(centres[:, [axis]] - others[:, axis]) < reach[axis] for axis in (0, 1))
    return (across & up).sum(axis=1)
