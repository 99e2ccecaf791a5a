"""Simulates leaving one row out of a fit, and measuring it against the fit to the other rows.

For Gaussian data that needs only the eigenvalues: given those, the rows point at random. Along the sample's
own axes, the matrix of sums of squares is diag(squares), and without the row y it is diag(squares) - y y'.
"""

import numpy as np

from pcalib.checks import Array
from pcalib.solver.blocks import batches

POOL_STARTS = np.array([0, 1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 256])  # places among the dropped eigenvalues
HALVING_STEPS = 16 * 0.5 ** np.arange(15)


def left_out_rows(kept: Array, dropped: Array, n: int, draws: int) -> tuple[Array, Array]:
    """T² and Q of simulated rows, for a sample of n whose eigenvalues were `kept` and `dropped`."""
    unit = dropped.max()
    # Components far above the cut all act alike, and capping them spares Q from rounding.
    values, counts = _simplified(np.minimum(kept / unit, 1e4), dropped / unit)
    # Equal eigenvalues would leave no room between them for a root.
    squares = (n - 1) * values * (1 - 1e-9) ** np.arange(len(values))

    rng, measured = np.random.default_rng(0), []
    for size in batches(draws, 16 * len(squares)):
        y_squared = _random_rows(squares, counts, n, size, rng)
        measured.append(_distances(squares, y_squared, len(kept), n))
    T2, Q = np.hstack(measured) * (1 + 1 / n)  # the mean is estimated too
    return T2, unit * Q


def _simplified(kept: Array, dropped: Array) -> tuple[Array, Array]:
    """A short list of eigenvalues that behaves as the whole one does, and how many each stands for."""
    dropped = np.sort(dropped[dropped > 1e-12])[::-1]
    # A gap that chance has closed at the cut would say that no row can score there, so open it again.
    usual_gap = (dropped[0] - dropped[:4][-1]) / 3
    gap_at_cut = kept[-1] - dropped[0]
    kept = kept + max(usual_gap - gap_at_cut, 0)

    # Each pool becomes so many equal eigenvalues, with the same sum and the same sum of squares.
    starts = POOL_STARTS[len(dropped) > POOL_STARTS]
    sums = np.add.reduceat(dropped, starts)
    pooled = np.add.reduceat(dropped**2, starts) / sums
    return np.append(kept, pooled), np.append(np.ones(len(kept)), sums / pooled)


def _random_rows(squares: Array, counts: Array, n: int, size: int, rng: "np.random.Generator") -> Array:
    """Rows of the sample, one in each column, as their squared scores y².

    Each is a random direction among the n - 1 that centring leaves. Its squared entries are chi-squares over
    their sum. The last stands for the directions that no component uses.
    """
    freedom = np.append(counts, max(n - 1 - counts.sum(), 0))
    chi_squares = 2 * rng.standard_gamma(freedom[:, None] / 2, (len(freedom), size))  # allows a freedom of 0
    return squares[:, None] * chi_squares[:-1] / chi_squares.sum(axis=0)


def _distances(squares: Array, y_squared: Array, k: int, n: int) -> Array:
    """T² and Q of each row, against the k leading components of the other n - 1 rows."""
    T2, Q = np.zeros(y_squared.shape[1]), y_squared.sum(axis=0)
    for j in range(k):
        sum_of_squares, squared_score = _refitted(squares, y_squared, j)
        T2 += squared_score / (sum_of_squares / (n - 2))
        Q -= squared_score
    return np.array([T2, Q])


def _refitted(squares: Array, y_squared: Array, j: int) -> tuple[Array, Array]:
    """Eigenvalue j of diag(squares) - y y', and y's squared score on its axis.

    The eigenvalue is the root of sum(y² / (squares - root)) = 1. It has fallen from squares[j] by some part
    of the gap to squares[j + 1], which we find by bisection.
    """
    gap = squares[j] - squares[j + 1]
    heights = (squares - squares[j])[:, None]  # add the fall, and these are squares - root

    def fall_at(log_odds: Array) -> Array:
        return gap / (1 + np.exp(-log_odds))

    log_odds = np.zeros(y_squared.shape[1])  # on this scale, since the root may be very near an end
    for step in HALVING_STEPS:
        falls_further = (y_squared / (heights + fall_at(log_odds))).sum(axis=0) > 1
        log_odds += np.where(falls_further, step, -step)
    fall = fall_at(log_odds)

    # The axis is along v = y / (squares - root). Dividing by its length is exact even if the root is not.
    y_dot_v = (y_squared / (heights + fall)).sum(axis=0)
    v_dot_v = (y_squared / (heights + fall) ** 2).sum(axis=0)
    return squares[j] - fall, y_dot_v**2 / v_dot_v
