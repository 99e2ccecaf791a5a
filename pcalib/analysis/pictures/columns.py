"""What each component is made of: its loadings as a curve, or its leaders as bars."""

import numpy as np

from pcalib.analysis.pictures.picture import Picture
from pcalib.analysis.results import Analysis
from pcalib.analysis.words import listed
from pcalib.drawing import Plot
from pcalib.printing import palette
from pcalib.printing.text import short_name, short_names
from pcalib.showing.naming import leaders
from pcalib.showing.ordering import Scale, stretches

MOST_BARS = 12
MOST_MARKED = 20
LONGEST_NAME = 24


def loading_pictures(analysis: Analysis) -> list[Picture]:
    """One for each component, on a scale of its own, so that a small component shows its shape."""
    if analysis.loadings_as == "table":
        return []
    draw, pictures = _curve if analysis.loadings_as == "curves" else _bars, []
    for j in analysis.shown:
        name, L = analysis.components.names[j], analysis.components.loadings[:, j]
        largest = listed([analysis.fit.columns[i] for i in leaders(L[:, None], 3)])
        description = f"The largest are those of {largest}."
        pictures.append(Picture(f"loadings-{name}", f"Loadings on {name}", description, draw(analysis, j)))
    return pictures


def _span(values: np.ndarray) -> tuple[float, float]:
    """Limits that hold the values and zero."""
    low, high = min(values.min(), 0), max(values.max(), 0)
    return low - 0.06 * (high - low), high + 0.06 * (high - low)


def _curve(analysis: Analysis, j: int) -> Plot:
    L, colour = analysis.components.loadings[:, j], palette.component(j)
    x, title, _ = analysis.fit.scale or Scale(np.arange(1.0, len(L) + 1), "Column, counted from 1", False)
    falling = (np.diff(x) < 0).all()  # as wavenumbers are drawn
    margin = 0.02 * np.ptp(x)
    ends = (x.max() + margin, x.min() - margin) if falling else (x.min() - margin, x.max() + margin)
    ylabel = f"loading on {analysis.components.title(j)}"
    plot = Plot(ends, _span(L), xlabel=short_name(title, 44), ylabel=ylabel, height=180)
    for stretch in stretches(x):
        plot.curve(x[stretch], L[stretch], colour, width=1.6)
    if len(L) <= MOST_MARKED:
        plot.points(np.column_stack([x, L]), colour, size=3, opacity=1)
    return plot


def _bars(analysis: Analysis, j: int) -> Plot:
    L = analysis.components.loadings[:, j]
    chosen = leaders(L[:, None], MOST_BARS)
    chosen = chosen[np.argsort(L[chosen], kind="stable")]
    names = short_names((analysis.fit.columns[i] for i in chosen), LONGEST_NAME)
    heights, span = np.arange(1.0, len(chosen) + 1), _span(L[chosen])
    plot = Plot(
        span,
        (0.4, len(chosen) + 0.6),
        xlabel=f"loading on {analysis.components.title(j)}",
        yticks=dict(zip(heights, names, strict=True)),
        height=17 * len(chosen) + 4,
    )
    feet, ends = np.column_stack([0 * heights, heights - 0.34]), np.column_stack([L[chosen], heights + 0.34])
    plot.rectangles(feet, ends, palette.component(j), fill=0.85, width=0)
    return plot
