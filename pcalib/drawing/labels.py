"""Places labels beside the things they name, inside the plot and clear of one another."""

import math
from typing import NamedTuple

from pcalib.drawing import svg
from pcalib.drawing.text import text_width

Box = tuple[float, float, float, float]  # left, top, right, bottom
_TURNS = (0, 45, -45, 90, -90, 135, -135, 180)
_GAPS = (7.0, 16.0, 30.0)
_BOLD_WIDTH = 1.1
_SLIGHT = 0.25  # of a label's box, which its margins take up


class Label(NamedTuple):
    """A text that names the spot (x, y) of the panel, and would like to sit in the direction `heading`."""

    x: float
    y: float
    heading: float
    text: str
    colour: str
    bold: bool
    size: float = svg.TEXT_SIZE
    optional: bool = False  # left out where it has no room


def _overlap(a: Box, b: Box) -> float:
    return max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))


def _best_box(label: Label, area: Box, taken: list[Box]) -> Box:
    width = text_width(label.text, label.size) * (_BOLD_WIDTH if label.bold else 1)
    half_width, half_height = width / 2 + 2, label.size / 2 + 1.5
    tried = []
    for gap in _GAPS:
        gap *= label.size / svg.TEXT_SIZE
        for turn in _TURNS:
            angle = label.heading + math.radians(turn)
            x = label.x + math.cos(angle) * (gap + half_width)
            y = label.y + math.sin(angle) * (gap + half_height)
            x = min(max(x, area[0] + half_width), area[2] - half_width)
            y = min(max(y, area[1] + half_height), area[3] - half_height)
            box = (x - half_width, y - half_height, x + half_width, y + half_height)
            covered = round(sum(_overlap(box, other) for other in taken))
            if not covered:
                return box
            tried.append((covered, box))
    return min(tried, key=lambda trial: trial[0])[1]


def place(labels: list[Label], area: Box, obstacles: list[Box]) -> str:
    """Each label at the nearest free spot; earlier labels choose first."""
    taken = obstacles + [(label.x - 3, label.y - 3, label.x + 3, label.y + 3) for label in labels]
    words = []
    for label in labels:
        left, top, right, bottom = box = _best_box(label, area, taken)
        if label.optional and sum(_overlap(box, other) for other in taken) > _SLIGHT * _overlap(box, box):
            continue
        taken.append(box)
        x, y = (left + right) / 2, (top + bottom) / 2
        words.append(
            svg.text(
                x, y, label.text, label.colour, anchor="middle", size=label.size, bold=label.bold, halo=True
            )
        )
    return "".join(words)
