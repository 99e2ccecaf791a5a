"""How a table is refused, and the limits past which it is."""

from collections.abc import Mapping
from typing import Any

from pcalib.printing.text import short_name

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 250_000_000
MAX_CELLS = 10_000_000
MAX_LINES = 1_048_576


class TableError(ValueError):
    """A file that cannot be read as a table. The message names the place and the cause."""


class AmbiguousTableError(TableError):
    """A file that can be read in several ways. `choices` maps each value of `option` to its meaning."""

    def __init__(self, question: str, option: str, choices: Mapping[Any, str]) -> None:
        super().__init__(question, option, choices)
        self.question, self.option, self.choices = question, option, choices

    def __str__(self) -> str:
        ways = "; or ".join(f"{self.option}={value!r} ({meaning})" for value, meaning in self.choices.items())
        return f"{self.question} Pass {ways}."


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(f"The file holds {size / 1e6:,.1f} MB, and the limit is {MAX_BYTES // 10**6} MB.")


def check_extent(lines: int, cells: int) -> None:
    if lines > MAX_LINES or cells > MAX_CELLS:
        raise TableError(f"The table is past the limit of {MAX_LINES:,} lines or {MAX_CELLS:,} cells.")


def quote(text: str) -> str:
    return f"“{short_name(text, 60)}”"
