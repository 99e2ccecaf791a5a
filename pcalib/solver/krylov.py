"""The short cut for a few components of a table that is large both ways: block Krylov iteration.

Multiplying a block of vectors by C again and again turns them towards the leading eigenvectors. The best
combinations of all the blocks so far are accepted once they satisfy C v = lambda v.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pcalib.checks import Array, Numbers
from pcalib.solver.bands import BAND
from pcalib.solver.rounding import count_real
from pcalib.solver.spectrum import Components, Spectrum
from pcalib.solver.survey import survey
from pcalib.solver.weighing import weigh

SPARE = 8  # vectors in a block beyond those wanted, so that close eigenvalues do not slow it down
TOLERANCE = 1e-9  # for the length of C v - lambda v, over lambda
TRIAL_STEPS = 3


class Approximation(NamedTuple):
    """The components that the blocks so far give, and the worst relative residual of those wanted."""

    found: Components
    residual: float


def is_worth_trying(n: int, p: int, wanted: int) -> bool:
    """Whether the trial steps cost little beside the full route, should that be needed after all."""
    return _affordable_steps(n, p, wanted) >= 6 * TRIAL_STEPS


def leaders(numbers: Numbers, standardize: bool, wanted: int) -> Spectrum | None:
    """The leading components, or None if the full route will be quicker or is needed for its digits."""
    data = weigh(numbers, survey(numbers, only_variances=True), standardize)
    n, p = len(data.X), len(data.weights)
    if not is_worth_trying(n, p, wanted):  # most of the columns were constant
        return None
    budget = min(_affordable_steps(n, p, wanted) / 3, 40)
    steps = approximations(data.covariance_times, data.variances, wanted)
    for step, (found, residual) in enumerate(steps, 1):
        if residual <= TOLERANCE:
            is_sound = found.values[-1] >= BAND * found.values[0] and count_real(found, data) == wanted
            return data.in_own_units(found) if is_sound else None
        if step >= TRIAL_STEPS and step + _steps_to_go(found, residual) > budget:
            break
    return None


def approximations(times: Callable[[Array], Array], variances: Array, wanted: int) -> Iterator[Approximation]:
    """Ever better leading components of the matrix C, given its diagonal and a function for C V."""
    p, width = len(variances), wanted + SPARE
    start = np.random.default_rng(0).standard_normal((p, width))  # fixed, so that every run is the same
    block = np.linalg.qr(start).Q
    basis, images = block, times(block)
    while True:
        yield _best_within(basis, images, variances.sum(), wanted)
        if basis.shape[1] + width > p:
            return
        block = _orthonormal_outside(basis, images[:, -width:])
        basis, images = np.hstack([basis, block]), np.hstack([images, times(block)])


def _best_within(basis: Array, images: Array, total_variance: float, wanted: int) -> Approximation:
    """The leading components of C among combinations of the basis, whose `images` are C times it."""
    width = wanted + SPARE
    values, combinations = np.linalg.eigh(basis.T @ images)
    values, combinations = values[::-1][:width], combinations[:, ::-1][:, :width]
    vectors = basis @ combinations
    tail = _level_tail(total_variance - values.sum(), images[:, :width], vectors)
    found = Components(values[:wanted], vectors[:, :wanted], np.append(values[wanted:].clip(0), tail))

    errors = images @ combinations[:, :wanted] - found.vectors * found.values  # C v - lambda v
    residuals = np.linalg.norm(errors, axis=0) / found.values.clip(1e-100)
    return Approximation(found, float(residuals.max()))


def _orthonormal_outside(basis: Array, block: Array) -> Array:
    for _ in range(2):  # once leaves rounding, which later steps would magnify
        block = np.linalg.qr(block - basis @ (basis.T @ block)).Q
    return block


def _level_tail(total: float, first_images: Array, vectors: Array) -> Array:
    """Equal stand-ins for the unknown eigenvalues, with their sum and about their sum of squares."""
    p, width = first_images.shape
    outside = first_images - vectors @ (vectors.T @ first_images)
    sum_of_squares = (outside**2).sum() * p / width  # Hutchinson's estimate, as the first block was random
    if total <= 0 or sum_of_squares == 0:
        return np.empty(0)
    count = int(np.clip(round(total**2 / sum_of_squares), 1, p - width))
    return np.full(count, total / count)


def _affordable_steps(n: int, p: int, wanted: int) -> float:
    """How many steps take as long as the full route. The constants are measured, and need only be rough."""
    short = min(n, p)
    return (n * p * short + 20 * short**3) / (6 * n * p * (wanted + 2 * SPARE) + 2e7)


def _steps_to_go(found: Components, residual: float) -> float:
    """Chebyshev's rate, from the gap between the last eigenvalue wanted and the last in the block."""
    ratio = found.values[-1] / max(found.rest[SPARE - 1], 1e-100)
    return np.log(residual / TOLERANCE) / np.arccosh(max(2 * ratio - 1, 1 + 1e-9))
