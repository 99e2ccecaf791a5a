"""How strongly each column that was left out of the fit goes with each component."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from pcalib.analysis.fit import Fit
from pcalib.analysis.roles import names_groups

MOST_COLUMNS = 200

Column = tuple[str, np.ndarray, bool]


class Association(NamedTuple):
    """R² for each component, and its mean for an unrelated column. `groups` is 0 for a measurement."""

    column: str
    groups: int
    r_squared: np.ndarray
    by_chance: float


def associations(fit: Fit, scores: np.ndarray) -> list[Association]:
    """Those of the first 200 columns left out, strongest first."""
    found = (_association(*column, scores) for column in _to_try(fit))
    return sorted(filter(None, found), key=lambda one: one.by_chance - one.r_squared.max())


@lru_cache(maxsize=1)  # they do not change with k
def _to_try(fit: Fit) -> list[Column]:
    return list(islice(_left_out(fit), MOST_COLUMNS))


def _left_out(fit: Fit) -> Iterator[Column]:
    """Each column's name, its cells as numbers, and whether those only name groups."""
    source, table = fit.source, fit.source.table
    for name in source.group_counts:
        codes = {"": np.nan}
        cells = (table.text[name][i] for i in fit.rows.tolist())
        yield name, np.array([codes.setdefault(cell, len(codes)) for cell in cells], float), True
    for j in fit.unchosen:
        values = table.values[fit.rows, j]
        repeats = j in source.roles and 2 * len(np.unique(values)) <= len(values)
        yield table.columns[j], values, repeats or names_groups(values)


def _association(name: str, cells: np.ndarray, grouped: bool, scores: np.ndarray) -> Association | None:
    """A one-way analysis of variance for groups, and a straight line for a measurement."""
    seen = ~np.isnan(cells)
    levels, group, sizes = np.unique(cells[seen], return_inverse=True, return_counts=True)
    n, terms = len(group), len(levels) - 1 if grouped else 1
    if len(levels) < 2 or n < max(2 * terms, 3):
        return None
    T = scores[seen] - scores[seen].mean(axis=0)
    if grouped:
        explained = np.array([(np.bincount(group, column) ** 2 / sizes).sum() for column in T.T])
    else:
        x = (cells[seen] - cells[seen].mean()) / np.ptp(levels)
        explained = (x @ T) ** 2 / (x @ x)
    total = (T * T).sum(axis=0)
    return Association(
        name, len(levels) * grouped, explained / np.where(total > 0, total, 1), terms / (n - 1)
    )
