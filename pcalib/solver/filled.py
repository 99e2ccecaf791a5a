"""The covariances behind T² and Q when some cells of a row are guesses.

The rows of a root R stand in for centred rows of data. Guessing changes them only in the g columns with gaps,
by errors E. So each pattern of gaps needs work on g columns, where starting afresh would need it on all p.
Here R and E are transposed: `root` is (p, r), and for b patterns `columns` is (b, g) and `errors` (b, g, r).
"""

from typing import NamedTuple

import numpy as np

from pcalib.checks import Array
from pcalib.solver.blocks import batches

MOST_CANCELLED = 1e4  # a sum that is so many times smaller than its terms has lost too many digits


class Spread(NamedTuple):
    """The sum of a covariance matrix's eigenvalues, and the sum of their squared shares."""

    total: Array
    unevenness: Array


class Within:
    """For T², the squared length of `x @ W`."""

    def __init__(self, R: Array, W: Array) -> None:
        self.root, self.width, self.k = R.T.copy(), W.shape[1], W.shape[1]
        self._W, self._whole = W, W.T @ self.root

    def spread(self, columns: np.ndarray, errors: Array) -> Spread:
        return spread_of(self._whole - self._W[columns].mT @ errors)


class Beside:
    """For Q, the squared length of what is left of `x / scale` by the projection Π = I - P P'."""

    def __init__(self, R: Array, scale: Array, P: Array) -> None:
        self._unit = np.abs(R / scale).max()  # so that fourth powers stay in range
        self._scale, self._P = scale[:, None] * self._unit, P
        self.width, self.k = P.shape
        whole = self._off(self._off(R.T / self._scale))  # twice, to clear the rounding that lies along P
        # Any rotation of a root is a root. This one makes the whole rows' Gram matrix K diagonal.
        self._diagonal, rotation = np.linalg.eigh(whole.T @ whole)
        self.root, self._whole = R.T @ rotation, whole @ rotation

    def spread(self, columns: np.ndarray, errors: Array) -> Spread:
        """With errors E, the Gram matrix is K + U'E + E'U, where U = Π E / 2 - Π R in the g columns."""
        E, P = errors / self._scale[columns], self._P[columns]
        U = (E - P @ (P.mT @ E)) / 2 - self._whole[columns]
        change = np.einsum("bgr,bgr->br", U, E)
        total = (self._diagonal + 2 * change).sum(axis=1)
        squares = self._diagonal @ self._diagonal + 4 * change @ self._diagonal + _squares_of_change(U, E)
        found = Spread(total, squares / (total**2).clip(1e-300))
        unsure = np.flatnonzero(MOST_CANCELLED * total <= self._diagonal.sum() + _dot(E, E))
        for batch in in_batches(unsure, self.root.size):
            found.total[batch], found.unevenness[batch] = self._afresh(columns[batch], E[batch])
        return found._replace(total=found.total * self._unit**2)

    def _afresh(self, columns: np.ndarray, E: Array) -> Spread:
        filled = np.tile(self.root / self._scale, (len(E), 1, 1))
        filled[np.arange(len(E))[:, None], columns] -= E
        return spread_of(self._off(filled))

    def _off(self, Z: Array) -> Array:
        return Z - self._P @ (self._P.T @ Z)


def in_batches(indices: np.ndarray, cells_each: int) -> list[np.ndarray]:
    sizes = batches(len(indices), 8 * cells_each)
    return np.split(indices, np.cumsum(sizes, dtype=int))[:-1]


def spread_of(Y: Array) -> Spread:
    """That of Y Y', for each matrix Y of a stack."""
    total = _dot(Y, Y)
    Y = Y / np.sqrt(total.clip(1e-300))[:, None, None]
    # The smaller of two matrices with the same eigenvalues.
    products = Y @ Y.mT if Y.shape[1] < Y.shape[2] else Y.mT @ Y
    return Spread(total, _dot(products, products))


def _squares_of_change(U: Array, E: Array) -> Array:
    """The sum of the squares of U'E + E'U, from products of size g x g or r x r, whichever are less work."""
    _, g, r = E.shape
    if 3 * g < r:
        mixed = U @ E.mT
        return 2 * (_dot(U @ U.mT, E @ E.mT) + _dot(mixed, mixed.mT))
    product = U.mT @ E
    return 2 * (_dot(product, product) + _dot(product, product.mT))


def _dot(A: Array, B: Array) -> Array:
    return np.einsum("bij,bij->b", A, B)
