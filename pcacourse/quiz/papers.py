"""Papers to print, their key and their worked solutions, as pages that need nothing beside them."""

import re
from functools import cache

import numpy as np
from latex2mathml.converter import convert
from numpy.typing import ArrayLike

from pcacourse.quiz.bank import Quiz
from pcacourse.quiz.rendering import decimal, templates
from pcalib.exercises.kit import Number, Verdict


@cache
def _maths(tex: str, is_display: bool) -> str:
    # Without braces, the minus of (2, -3) is spaced like a subtraction.
    tex = re.sub(r"([(,=]|\\approx) ?(-[\d.]+)", r"\1{\2}", tex)
    return convert(tex, display="block" if is_display else "inline")


def _rounded(value: float, places: int) -> str:
    """A value that lies halfway keeps its last digit, since it may rightly be rounded either way."""
    is_halfway = abs(value * 10**places % 1 - 0.5) < 1e-6
    return decimal(value, places + is_halfway)


def _written(exercise: Number, value: ArrayLike) -> str:
    """A result as the key shows it, in the order of the paper's boxes."""
    rows = [
        ", ".join(_rounded(entry, exercise.places) + "%" * exercise.percent for entry in row)
        for row in np.atleast_2d(np.asarray(value, dtype=float)).tolist()
    ]
    return "; ".join(rows).replace("-", "−")


def printed_pages(quiz: Quiz) -> dict[str, bytes]:
    environment = templates(_maths, written=_written, diagnosed=Verdict.diagnosed)
    return {
        f"{page}.html": environment.get_template(f"quiz-{page}.html").render(quiz=quiz).encode()
        for page in ("papers", "key", "solutions")
    }
