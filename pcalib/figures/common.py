"""What the figures of several chapters share: clouds of points, rotations and the plane they are drawn in."""

import math
import random
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pcalib import center, covariance, eigendecompose
from pcalib.live import Plot, number, subscript
from pcalib.printing.palette import component


@lru_cache(maxsize=64)
def noise(n: int, p: int = 2, seed: int = 0) -> np.ndarray:
    """An n x p table of independent standard normal values, read-only.

    For small tables. It spares the browser the loading of numpy.random, and is the same in every numpy.
    """
    source = random.Random(seed)
    values = np.reshape([source.gauss() for _ in range(n * p)], (n, p))
    values.flags.writeable = False
    return values


@lru_cache(maxsize=64)
def white_cloud(n: int = 200, p: int = 2, seed: int = 0) -> np.ndarray:
    """Gaussian points adjusted so that their mean is exactly 0 and their covariance exactly I, read-only."""
    X = center(noise(n, p, seed))
    cloud = X @ np.linalg.inv(symmetric_root(covariance(X)))
    cloud.flags.writeable = False
    return cloud


def symmetric_root(C: ArrayLike) -> np.ndarray:
    """The symmetric semidefinite S with S S = C. `white_cloud() @ S` has covariance C."""
    eigenvalues, P = eigendecompose(C)
    return P * np.sqrt(eigenvalues.clip(0)) @ P.T


def direction(degrees: float) -> np.ndarray:
    """The unit vector at this angle from the first axis."""
    return np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])


def rotation(degrees: float) -> np.ndarray:
    """The matrix that turns the plane anticlockwise by this angle."""
    cos, sin = direction(degrees)
    return np.array([[cos, -sin], [sin, cos]])


def plane(limit: float, letter: str = "x", **options: Any) -> Plot:
    """A square plot about the origin, with axes called x₁ and x₂ or likewise."""
    labels: dict[str, Any] = {"xlabel": f"{letter}₁", "ylabel": f"{letter}₂"}
    return Plot((-limit, limit), (-limit, limit), equal=True, **(labels | options))


def species_name(label: str) -> str:
    """A penguin's species as the prose spells it. The data's labels have no accents."""
    return label.replace("Adelie", "Adélie")


def is_tied(eigenvalues: np.ndarray) -> bool:
    """Whether two eigenvalues are equal but for rounding, so that their eigenvectors are arbitrary."""
    return bool(abs(eigenvalues[0] - eigenvalues[1]) <= 1e-9 * np.abs(eigenvalues).max())


def first_met(goals: Mapping[str, Any]) -> str:
    """The words of the first goal whose condition holds, for a drawing's `reached`."""
    return next((words for words, met in goals.items() if met), "")


def reads_as(value: float, best: float, places: int = 2) -> bool:
    """Whether a value is printed just as the best one is, so that a reader could not improve on it."""
    return number(value, places) == number(best, places)


def draw_principal_axes(plot: Plot, C: ArrayLike, *, centre: ArrayLike = (0, 0), radius: float = 1) -> None:
    """The axes of C's ellipse in their components' colours, labelled v₁ and v₂. A circle has none."""
    eigenvalues, P = eigendecompose(C)
    if is_tied(eigenvalues):
        return
    for j, axis in enumerate(P.T * radius * np.sqrt(eigenvalues.clip(0))[:, None]):
        plot.segments(np.subtract(centre, axis), np.add(centre, axis), component(j), width=3)
        plot.label(np.add(centre, axis), f"v{subscript(j + 1)}", component(j), side=P[:, j], bold=True)
