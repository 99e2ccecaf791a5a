"""Runs an assignment's tests, which are stored as source, among the names that they may use."""

import functools
import inspect
import io
import zlib
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

import pcalib
from pcalib.exercises.kit import (
    Array,
    Diagnosis,
    Edge,
    Verdict,
    compare,
    diagnoses,
    edges,
    eigen_mistakes,
    samples,
)

from . import expectations
from .answer import Answer, Examiner


def table(columns: Sequence[str], values: ArrayLike) -> str:
    """The text of a CSV file, to six figures."""
    text = io.StringIO()
    np.savetxt(text, np.asarray(values), fmt="%.6g", delimiter=",", header=",".join(columns), comments="")
    return text.getvalue()


# Released assignments call on these by name, so none may be renamed or removed.
PROVIDED: dict[str, Any] = {
    "np": np,
    "pcalib": pcalib,
    "table": table,
    "expect": expectations.expect,
    "expect_set": expectations.expect_set,
    "expect_choice": expectations.expect_choice,
    "expect_function": expectations.expect_function,
    "expect_example": expectations.expect_example,
    "chosen": expectations.chosen,
    "slipped": expectations.slipped,
    "SMALL_SLIPS": (),
    "compare": compare,
    "diagnoses": diagnoses,
    "Diagnosis": Diagnosis,
    "eigen_mistakes": eigen_mistakes,
    "edges": edges,
    "Edge": Edge,
    "samples": samples,
}


@functools.cache
def _compiled(source: str) -> CodeType:
    return compile(source, "<assignment>", "exec")


def scope(private_code: str, read: Callable[[str], bytes]) -> dict[str, Any]:
    """The names that tests and `make_data` can use. `read` gives one of the student's files."""

    @functools.cache
    def parsed(name: str) -> Array:
        return np.loadtxt(read(name).decode().splitlines(), delimiter=",", skiprows=1)

    names = {**PROVIDED, "read": read, "load": lambda name: parsed(name).copy()}
    exec(_compiled(private_code), names)
    return names


def run_test(source: str, names: dict[str, Any], examiner: Examiner, kind: type[Answer] = Answer) -> Verdict:
    """Run the one function that `source` defines. Its parameters name the student's variables."""
    defined: dict[str, Any] = {}
    exec(_compiled(source), names, defined)
    ((name, test),) = defined.items()
    names["rng"] = np.random.default_rng(zlib.crc32(name.encode()))  # the same cases for every student
    try:
        with np.errstate(all="ignore"):
            test(*(kind(parameter, examiner) for parameter in inspect.signature(test).parameters))
    except AssertionError as failure:
        reason = failure.args[0] if failure.args else Verdict("wrong", "This is not right yet.")
        return reason if isinstance(reason, Verdict) else Verdict.diagnosed(reason)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        return Verdict("error", "The answer has a form that the test cannot take.", "wrong form", repr(error))
    return Verdict("right")
