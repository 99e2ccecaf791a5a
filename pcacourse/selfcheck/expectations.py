"""What an assignment's tests are written with, on top of the checks of the book's exercises."""

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from pcalib.exercises.kit import Code, Diagnosis, Verdict, compare, diagnoses
from pcalib.exercises.kit.running import Outcome, plain, run

from .answer import Answer, Slip, fail

THREE_FIGURES = compare.within(1e-3)


def expect(
    answer: Answer,
    right: ArrayLike,
    mistakes: Mapping[Diagnosis | str, ArrayLike] | None = None,
    same: compare.Comparison = THREE_FIGURES,
    at: Mapping[str, float] | None = None,
    formula: str | None = None,
) -> None:
    """The variable holds `right`. `mistakes` maps a diagnosis to the value that it leads to.

    With `at`, `right` is only one value of a formula. Later answers are followed through from `formula`.
    """
    given = answer.value(**at or {})
    numbers = compare.as_array(given)

    def matches(value: ArrayLike) -> bool:
        if numbers is not None and numbers.squeeze().shape == np.squeeze(value).shape:
            return same(plain(numbers.reshape(np.shape(value))), plain(value))
        return False

    if matches(right):
        return
    for diagnosis, wrong in (mistakes or {}).items():
        if matches(wrong):
            if _is_forgiven(answer, diagnosis):
                return
            slipped(answer, diagnosis, formula if at else np.asarray(right), given)
    answer.examiner.unlisted = Slip(answer.name, "", formula if at else np.asarray(right), given)
    answer.array(*np.shape(right), **at or {})
    fail(Verdict("wrong", f"`{answer.name}` has the right form but the wrong value."))


def expect_set(
    answer: Answer, right: ArrayLike, mistakes: Mapping[Diagnosis | str, ArrayLike] | None = None
) -> None:
    """The variable lists these numbers, such as row numbers, in any order."""
    given = sorted(answer.array(None))
    if given == sorted(np.ravel(right)):
        return
    for diagnosis, wrong in (mistakes or {}).items():
        if given == sorted(np.ravel(wrong)):
            if _is_forgiven(answer, diagnosis):
                return
            slipped(answer, diagnosis, np.asarray(right), answer.value())
    answer.examiner.unlisted = Slip(answer.name, "", np.asarray(right), answer.value())
    fail(Verdict("wrong", f"`{answer.name}` does not list the right ones."))


def chosen(answer: Answer, letters: str, several: bool = False) -> set[str]:
    """The options that the variable names, as "b", "(B)", "a, c" or ["a", "c"]."""
    value = answer.value()
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    given = set(re.sub(r"\band\b|[\s,;.()]", "", text.lower()))
    if not given:
        fail(Verdict("unanswered", f"`{answer.name}` has no value yet."))
    if not given <= set(letters) or (len(given) > 1 and not several):
        wanted = f"{'one or more' if several else 'one'} of the letters {', '.join(letters)}"
        fail(Verdict("wrong", f"`{answer.name}` should be {wanted}, in quotes.", "wrong form"))
    return given


def expect_choice(given: set[str], right: Sequence[str], feedback: Mapping[str, str]) -> None:
    """`feedback` is for an option that was wrongly chosen, or wrongly left out from several."""
    if given != set(right):
        choice = ", ".join(f"({letter})" for letter in sorted(given))
        mistaken = given ^ set(right) if len(right) > 1 else given - set(right)
        reasons = [feedback[letter] for letter in sorted(mistaken) if letter in feedback]
        message = " ".join([f"You chose {choice}, which is not right.", *reasons])
        fail(Verdict("wrong", message, f"chose {choice}"))


def expect_function(
    answer: Answer,
    right: Code | Callable[..., Any],
    cases: Sequence[tuple[Any, ...]],
    mistakes: Mapping[Diagnosis | str, Any] | None = None,
    same: compare.Comparison = compare.close,
) -> None:
    """On each tuple of arguments the function agrees with `right`, a function or an exercise of the book."""
    if not isinstance(right, Code):
        right = Code(
            title="",
            prompt="",
            hint="",
            solution="",
            function=right,
            cases=lambda _: cases,
            mistakes={},
            compare=same,
        )

    def named(*arguments: Any) -> Any:
        return right.function(*arguments)

    named.__name__ = answer.name  # verdicts call the function by this name
    exercise = dataclasses.replace(right, function=named, mistakes={**right.mistakes, **(mistakes or {})})
    outcomes = answer.outcomes(cases)
    if verdict := exercise.judge(outcomes, cases):
        return
    forgiven = answer.examiner.forgiven.get(answer.name)
    if forgiven and _explained(forgiven, exercise, outcomes, cases) == len(cases):
        return
    slip = Slip(answer.name, verdict.mistake, right.function, ())
    if _explained(slip, exercise, outcomes, cases):
        answer.examiner.slip = dataclasses.replace(slip, wrong=_ways_of_making(slip, exercise))
    else:
        answer.examiner.unlisted = slip
    fail(verdict)


def _ways_of_making(slip: Slip, exercise: Code) -> list[Callable[..., Any]]:
    return [*slip.wrong, *(f for each, f in exercise.wrong_functions() if _name_of(each) == slip.mistake)]


def _explained(slip: Slip, exercise: Code, outcomes: list[Outcome], cases: Sequence[tuple[Any, ...]]) -> int:
    """On how many cases the function is right but for this slip. None count if any tells against it."""
    if slip.mistake == diagnoses.CHANGED_INPUT.name:
        but_for_that: list[Outcome] = [{**each, "changed_input": False} for each in outcomes]
        return len(cases) if exercise.judge(but_for_that, cases) else 0
    counts = [0]
    for function in _ways_of_making(slip, exercise):
        works = [at for at, outcome in enumerate(run(function, cases)) if not outcome["error"]]
        mistaken = dataclasses.replace(exercise, function=function, mistakes={})
        if mistaken.judge([outcomes[at] for at in works], [cases[at] for at in works]):
            counts.append(len(works))
    return max(counts)


def slipped(answer: Answer, diagnosis: Diagnosis | str, right: Any, wrong: Any = ()) -> NoReturn:
    """Fail with this diagnosis, and let later answers be judged as if the variable held `right`."""
    answer.examiner.slip = Slip(answer.name, _name_of(diagnosis), right, wrong)
    fail(Verdict.diagnosed(diagnosis))


def _is_forgiven(answer: Answer, diagnosis: Diagnosis | str) -> bool:
    slip = answer.examiner.forgiven.get(answer.name)
    return slip is not None and slip.mistake == _name_of(diagnosis)


def _name_of(diagnosis: Diagnosis | str) -> str:
    return Verdict.diagnosed(diagnosis).mistake


def expect_example(
    answer: Answer, *arguments: Any, gives: Any, same: compare.Comparison = compare.close
) -> None:
    """For a self-check: one call, with its result written out, so that the test holds no solution."""
    arrays = tuple(np.array(each, dtype=float) if isinstance(each, list) else each for each in arguments)
    try:
        expect_function(answer, lambda *_: gives, [arrays], same=same)
    except AssertionError as failure:
        verdict = failure.args[0]
        if verdict.status == "unanswered":
            raise
        call = f"`{answer.name}({', '.join(map(str, map(plain, arguments)))})` should give `{plain(gives)}`."
        fail(dataclasses.replace(verdict, message=f"{call} {verdict.message}"))
