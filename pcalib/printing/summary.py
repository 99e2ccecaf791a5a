"""The table that a fitted PCA shows."""

import numpy as np

from pcalib.checks import Array, Names
from pcalib.printing.grid import Grid
from pcalib.printing.text import counted, percent, short_name

HEADER = ["", "Eigenvalue", "Std dev", "Share", "Cumulative"]
MOST_ROWS = 12


def title(n: int, column_variances: Array, standardized: bool, n_missing: int) -> str:
    p, constant = len(column_variances), int((column_variances == 0).sum())
    columns = counted(p, "column") + (f" ({constant:,} constant)" if constant else "")
    treatment = "standardised" if standardized else "centred"
    gaps = f", with {counted(n_missing, 'missing cell')} estimated" if n_missing else ""
    return f"PCA of {n:,} rows and {columns}, {treatment}{gaps}"


def table(title: str, eigenvalues: Array, shares: Array, eigenvectors: Array, names: Names) -> Grid:
    k = len(eigenvalues)
    shown = range(k) if k <= MOST_ROWS else [*range(MOST_ROWS - 2), k - 1]
    rows = [[*HEADER, "Largest weights"] if names else HEADER]
    for j in shown:
        value, so_far = eigenvalues[j], shares[: j + 1].sum()
        row = [f"PC{j + 1}", figure(value), figure(value**0.5), percent(shares[j]), percent(so_far)]
        rows.append([*row, _largest_weights(eigenvectors[:, j], names)] if names else row)
    if k > MOST_ROWS:
        rows.insert(-1, ["..."] + [""] * (len(rows[0]) - 1))
    return Grid(title, rows, ends_in_words=bool(names))


def _largest_weights(axis: Array, names: tuple[object, ...]) -> str:
    leaders = np.argsort(-np.abs(axis).round(6), kind="stable")[:2]
    return ", ".join(f"{axis[i]:+.2f} {short_name(names[i])}" for i in leaders if abs(axis[i]) >= 0.005)


def figure(value: float) -> str:
    """A positive number to four figures."""
    return f"{value:,.0f}" if 999.5 <= value < 1e7 else f"{value:#.4g}"
