"""Counts and lists in English."""

from collections.abc import Sequence

from pcalib.printing.text import counted as counted
from pcalib.printing.text import in_series as in_series
from pcalib.printing.text import number, short_names

LONGEST_QUOTED = 60


def listed(names: Sequence[str], most: int = 6) -> str:
    """The reader's names, each in quotation marks."""
    return in_series(
        [*(f"“{name}”" for name in short_names(names[:most], LONGEST_QUOTED)), *names[most:]], most
    )


def figure(value: float, largest: float) -> str:
    """A number with as many places as suit the largest beside it."""
    if not 1e-3 <= largest < 1e7:
        return f"{value:.2e}".replace("-", "−")
    return number(value, sum(largest < limit for limit in (100, 10, 0.5, 0.05, 0.005)))
