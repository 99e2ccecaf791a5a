"""Whether enough of a table is there for its gaps to be guessed."""

import numpy as np

from pcalib.checks.numbers import Array, Numbers
from pcalib.printing.text import counted

MOST_COMPONENTS = 100
MOST_OVERFITTING = 0.1  # for `share_spent` times the share missing; shares were 10 points too high at 0.15


def enough_seen(numbers: Numbers, seen: Array, columns: np.ndarray, k: int) -> int:
    """The number of factors for k components. `seen` marks the cells seen in these columns of the table."""
    p = seen.shape[1]
    if k > min(p, MOST_COMPONENTS):
        limit = f"X has {p} columns that vary" if k > p else f"with gaps the most is {MOST_COMPONENTS}"
        raise ValueError(f"n_components={k} is too many: {limit}. Ask for fewer.")
    factors = min(k, p - 1)  # the noise supplies the last

    counts = seen.sum(axis=0)
    for j in np.flatnonzero(counts < factors + 2):
        problem = f"has only {counts[j]:.0f} values, and {k} components need {factors + 2}."
        numbers.refuse(int(columns[j]), f"{problem} Leave it out, or ask for fewer.")
    for j in np.flatnonzero(~_linked_to_the_fullest_column(seen)):
        problem = "shares no row with the fullest column, even by way of others, so nothing links them."
        numbers.refuse(int(columns[j]), f"{problem} Analyse each part of the table alone.")

    if not supports(seen, factors):
        most = next((fewer for fewer in range(factors - 1, 0, -1) if supports(seen, fewer)), 0)
        advice = f"Ask for at most {most}, or leave" if most else "Leave"
        raise ValueError(
            f"X has too many gaps for {counted(k, 'component')}: the fit would follow its noise and "
            f"inflate the shares. {advice} out the emptiest rows or columns."
        )
    return factors


def supports(seen: Array, factors: int) -> bool:
    """Whether this many factors leave enough cells over for their guesses to be honest."""
    spent = share_spent(seen, factors)
    return spent < 0.9 and spent * (1 - seen.mean()) <= MOST_OVERFITTING


def share_spent(seen: Array, factors: int) -> float:
    """The unknowns of the subspace, over the cells left once each row has spent one on each factor."""
    spare = (seen.sum(axis=1) - factors).clip(0).sum()
    return float((seen.shape[1] - factors) * (factors + 1) / max(spare, 1))


def _linked_to_the_fullest_column(seen: Array) -> np.ndarray:
    linked = np.arange(seen.shape[1]) == seen.sum(axis=0).argmax()
    while True:
        reached = (seen @ linked > 0) @ seen > 0
        if reached.all() or (reached == linked).all():
            return reached
        linked = reached
