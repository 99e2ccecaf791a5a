"""An ellipse for each group of points, and the words that say what it means."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse
from matplotlib.patheffects import withStroke

from pcalib.checks import Array
from pcalib.eigen import eigendecompose
from pcalib.plots import style
from pcalib.plots.groups import Group
from pcalib.printing.text import counted, short_name
from pcalib.showing.regions import FEWEST_ROWS, MEANINGS, Regions, view_for


class GroupEllipses(Regions):
    """Regions, drawn in matplotlib."""

    def draw(self, ax: Axes, points: Array, groups: list[tuple[Group, str]], bias: Array) -> list[str]:
        """Draw each group's ellipse in the colour given, and return the sentences that explain them.

        `bias` is how far each point has moved if its own row helped to choose the axes.
        """
        view = view_for(points)
        halo = [withStroke(linewidth=3, foreground=style.colour("paper"))] if self.kind == "mean" else []
        skipped, cut, widened = 0, [], False
        for group, colour in groups:
            region = self.around(points[group.members], bias[group.members])
            if region is None:
                skipped += 1
                continue
            widened |= region.widened
            line = {"color": colour, "linewidth": 1.3, "linestyle": group.line_style, "path_effects": halo}
            ax.add_artist(outline(region.covariance, region.centre, region.radius, **line))
            corners = region.corners
            ax.update_datalim(corners.clip(*view))
            if (corners != corners.clip(*view)).any():
                cut.append(f"{short_name(group.name)} ({group.members.sum()} rows)")
        ax.autoscale_view()
        sentences = [f"Ellipses: {MEANINGS[self.kind].format(f'{100 * self.level:g}%')}."]
        if widened:
            sentences.append("Widened for the bias that many columns, or gaps, give the scores.")
        if cut:
            sentences.append(f"Too large to show whole: {', '.join(cut)}.")
        if skipped:
            which = counted(skipped, "group")
            sentences.append(f"None for {which} whose rows are fewer than {FEWEST_ROWS}, or in a line.")
        return sentences


def outline(C: Any, centre: Array, radius: float, **look: Any) -> Ellipse:
    """The points at Mahalanobis distance `radius` from `centre`."""
    eigenvalues, P = eigendecompose(C)
    width, height = 2 * radius * np.sqrt(eigenvalues.clip(0))
    angle = np.degrees(np.arctan2(P[1, 0], P[0, 0]))
    return Ellipse(tuple(centre), width, height, angle=angle, fill=False, zorder=3, **look)
