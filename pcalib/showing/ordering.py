"""Whether a table's columns lie along a scale, as wavelengths and maturities do, and where."""

import re
from typing import NamedTuple

import numpy as np

from pcalib.checks import Array
from pcalib.components import PCA

NUMBERED = re.compile(r"(\D*?)((?:^-)?\d+(?:\.\d+)?)[\s_-]*([^\d\s].*)?")
DECIMAL_COMMA = re.compile(r"\d,(\d\d?|\d{4,})(?!\d)|\d{4},\d")  # where it cannot mark thousands
IN_YEARS = {
    unit: years
    for units, years in [
        ("d day days", 1 / 365),
        ("w wk week weeks", 7 / 365),
        ("m mo month months", 1 / 12),
        ("y yr yrs year years", 1.0),
    ]
    for unit in units.split()
}
# Neighbouring wavelengths or maturities correlate more than this; neighbouring questions or genes do not.
SMOOTH = 0.9
FEWEST_FOR_A_CURVE = 4


class Scale(NamedTuple):
    """Each column's position. `certain` is false if the numbers may be mere serial numbers, as in gene_7."""

    positions: Array
    title: str
    certain: bool


def read_scale(names: list[str]) -> Scale | None:
    """The scale that names such as "850", "850 nm", "x_850", or "6m" and "1y", spell out."""
    pointed = [name.replace(",", ".") for name in names] if any(map(DECIMAL_COMMA.search, names)) else names
    matches = [match for name in pointed if (match := NUMBERED.fullmatch(name.strip()))]
    prefixes = {match[1] for match in matches}
    if len(matches) < len(names) or len(prefixes) != 1:
        return None
    numbers = np.array([float(match[2]) for match in matches])
    units = [match[3] or "" for match in matches]
    if len(set(units)) == 1:
        scale = _in_one_unit(names, prefixes.pop(), numbers, units[0])
    elif all(unit.lower() in IN_YEARS for unit in units):
        scale = Scale(numbers * [IN_YEARS[unit.lower()] for unit in units], "Maturity (years)", True)
    else:
        return None
    return scale if len(set(scale.positions)) == len(names) else None


def _in_one_unit(names: list[str], prefix: str, numbers: Array, unit: str) -> Scale:
    steps = np.diff(numbers)
    in_order = (steps > 0).all() or (steps < 0).all()
    merely_counted = not unit and numbers[0] in (0, 1) and (steps == 1).all()
    title = f"Column ({unit})" if unit else f"Column ({names[0]} to {names[-1]})"
    return Scale(numbers, title, certain=bool(in_order and not prefix and not merely_counted))


def stretches(positions: Array) -> list[np.ndarray]:
    """The columns in order, parted where a band was cut from an even scale. No line should cross that."""
    order = np.argsort(positions, kind="stable")
    steps = np.diff(positions[order])
    if len(steps) < 20:
        return [order]
    neighbours = np.maximum(np.append(steps[1:], 0), np.append(0, steps[:-1]))
    return np.split(order, np.flatnonzero(steps > 5 * neighbours) + 1)


def suits_curves(model: object, scale: Scale | None) -> bool:
    if scale is None or len(scale.positions) < FEWEST_FOR_A_CURVE:
        return False
    return scale.certain or (isinstance(model, PCA) and _is_smooth(model, scale.positions))


def _is_smooth(model: PCA, positions: Array) -> bool:
    """Whether a typical column is nearly a copy of its neighbour, as far as the kept components show."""
    R = model.correlations[np.argsort(positions)]
    return bool(np.median(np.vecdot(R[:-1], R[1:])) > SMOOTH)
