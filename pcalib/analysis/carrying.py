"""Carries the reader's settings over to their file as it is read after a correction."""

from collections.abc import Sequence
from typing import Any

from pcalib.analysis.settings import read_settings
from pcalib.analysis.source import MOST_FOR_A_TABLE, Source


def carried(fields: dict[str, Any], old: Source, new: Source) -> dict[str, Any]:
    """New values for those fields of the form that name columns. The other fields apply as they are."""
    names = _successors(old, new)
    new_places = {name: j for j, name in enumerate(new.table.columns)}
    places = {
        j: new_places[names[name]]
        for j, name in enumerate(old.table.columns)
        if names.get(name) in new_places
    }
    return {
        "columns": _columns(set(fields["columns"]), places, old, new),
        "logs": _logs(fields, places, old, new),
        "colour": _colour(fields["colour"], names, old, new),
        # The table the other way round may have had no such box to remember it.
        **({"even_totals": ["on"]} if fields.get("even_totals") else {}),
    }


def _successors(old: Source, new: Source) -> dict[str, str]:
    """Each column's new name, by its old one. Turning the table leaves none of them."""
    if old.is_turned != new.is_turned:
        return {}
    kept = {*old.table.columns, *old.table.text} & {*new.table.columns, *new.table.text}
    renamed = _renamed(old.table.columns, new.table.columns, kept)
    renamed |= _renamed(list(old.table.text), list(new.table.text), kept)
    return renamed | {name: name for name in kept}


def _renamed(before: Sequence[str], after: Sequence[str], kept: set[str]) -> dict[str, str]:
    """Another header changes names, and leaves the columns in their order."""
    lost, gained = ([name for name in names if name not in kept] for names in (before, after))
    return dict(zip(lost, gained, strict=True)) if len(lost) == len(gained) else {}


def _columns(chosen: set[int], places: dict[int, int], old: Source, new: Source) -> list[int]:
    """The page ticks afresh, as a column may now be known for an ID. Then the reader's changes are made."""
    added = {places[j] for j in chosen.difference(old.ticked) if j in places}
    removed = {places[j] for j in set(old.ticked) - chosen if j in places}
    return sorted(added.union(new.ticked) - removed)


def _logs(fields: dict[str, Any], places: dict[int, int], old: Source, new: Source) -> list[int | str]:
    """A wide table has one choice for all of its columns, and a narrow one a box for each."""
    was_wide, is_wide = (len(source.table.columns) > MOST_FOR_A_TABLE for source in (old, new))
    if was_wide and is_wide:
        return list(fields.get("logs", []))
    chosen = read_settings(fields, old).preparation
    if is_wide:
        return ["all"] if chosen.logs and chosen.logs == chosen.columns else []
    return [places[j] for j in chosen.logs if j in places]


def _colour(colour: str, names: dict[str, str], old: Source, new: Source) -> str:
    if not colour and old.first_colouring:  # the reader chose to have none
        return ""
    name = names.get(colour, "")
    return name if name in new.group_counts or name in new.table.columns else new.first_colouring
