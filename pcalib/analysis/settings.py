"""The reader's choices. Columns are named by their places in the table, and components counted from 0."""

from dataclasses import dataclass
from typing import Any

from pcalib.analysis.source import Source


@dataclass(frozen=True)
class Preparation:
    """The choices that decide the fit."""

    columns: tuple[int, ...]
    standardise: bool
    logs: tuple[int, ...] = ()
    estimate: bool = False
    even_totals: bool = False


@dataclass(frozen=True)
class Settings:
    """`k` is None for the suggested count, `alpha` 0 for no limits, and other choices "" by default."""

    preparation: Preparation
    k: int | None = None
    colour: str = ""
    axes: tuple[int, int] = (0, 1)
    varimax: bool = False
    ellipses: str = ""
    names: str = ""
    loadings: str = ""
    alpha: float = 0


def first_settings(source: Source) -> Settings:
    return Settings(Preparation(source.ticked, source.standardise), colour=source.first_colouring)


def read_settings(fields: dict[str, Any], source: Source) -> Settings:
    """The settings that the form has sent. Its `logs` lists columns, or says "skewed" or "all"."""
    columns, asked = set(fields["columns"]), fields.get("logs", [])
    if "skewed" in asked:
        asked = source.logs.skewed
    logs = columns.intersection(source.logs.possible, columns if "all" in asked else map(int, asked))
    preparation = Preparation(
        tuple(sorted(columns)),
        fields["standardise"],
        tuple(sorted(logs)),
        fields.get("estimate", False),
        even_totals=bool(fields.get("even_totals")) and source.may_be_counts,
    )
    across, up = fields.get("axes", (0, 1))
    return Settings(
        preparation,
        k=fields.get("k"),
        colour=fields["colour"],
        axes=(across, up),
        varimax=fields.get("varimax", False),
        ellipses=fields.get("ellipses", ""),
        names=fields.get("names", ""),
        loadings=fields.get("loadings", ""),
        alpha=fields.get("alpha", 0),
    )
