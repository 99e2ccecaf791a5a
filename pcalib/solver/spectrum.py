"""What the solver's steps hand on, and what the solver returns."""

from typing import NamedTuple

import numpy as np

from pcalib.checks import Array

NO_MORE = np.empty(0)  # as `rest`, when every eigenvalue has been found


class Components(NamedTuple):
    """Eigenvalues with their eigenvectors, and rough values for the smaller eigenvalues."""

    values: Array
    vectors: Array
    rest: Array


class Spectrum(NamedTuple):
    """The components of ``Z = (X - mean) / scale``."""

    mean: Array
    scale: Array
    variances: Array  # of the columns of Z
    rounding: Array  # the variance that storing its values may have added to each column of Z
    eigenvalues: Array
    eigenvectors: Array
    rest: Array  # the smaller eigenvalues, falling; only their sum and their rough sizes can be trusted


def along(vectors: Array, variances: Array) -> Array:
    """The variance along each vector, were the columns uncorrelated."""
    return np.einsum("i,ij,ij->j", variances, vectors, vectors)


def with_zeros(values: Array, varies: np.ndarray) -> Array:
    """Given a row for each column that varies, put back a row of zeros for each constant one."""
    if len(values) == len(varies):
        return values
    full = np.zeros((len(varies), *values.shape[1:]))
    full[varies] = values
    return full
