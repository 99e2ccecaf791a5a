"""How a table is refused, and the limits past which it is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pcalib.printing.text import in_series, short_name

LIMITS = {"MB": 50, "MB unpacked": 250, "lines": 1_048_576, "cells": 10_000_000}


class TableError(ValueError):
    """A file that cannot be read as a table. The message names the place and the cause."""


@dataclass(eq=False)
class AmbiguousTableError(TableError):
    """A file that can be read in several ways. `choices` maps each value of `option` to its meaning."""

    question: str
    option: str
    choices: Mapping[Any, str]

    def __str__(self) -> str:
        ways = "; or ".join(f"{self.option}={value!r} ({meaning})" for value, meaning in self.choices.items())
        return f"{self.question} Pass {ways}."


def check_limit(amount: float, unit: str) -> None:
    if amount > LIMITS[unit]:
        raise TableError(f"The file is too large: the limit is {LIMITS[unit]:,} {unit}.")


def quote(text: str) -> str:
    return f"“{short_name(text, 60)}”"


def quote_all(cells: Iterable[str], most: int | None = None) -> str:
    return in_series([quote(cell) for cell in cells], most)
