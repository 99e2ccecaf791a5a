"""Run an assignment's tests in this process, against answers that may be in another."""

import builtins
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pcacourse.records.assignment import Assignment, Question, Test
from pcacourse.scoring.slips import Ledger, Mended, subjects
from pcacourse.scoring.truths import Truths
from pcacourse.scoring.working import Working
from pcacourse.selfcheck.answer import Ask, Examiner
from pcacourse.selfcheck.judging import scope
from pcalib.exercises.kit import Verdict

UNNAMED_MISTAKES = {
    "unanswered": "not answered",
    "error": "raised an error",
    "wrong": "wrong, cause not recognised",
}


@dataclass(frozen=True)
class Score:
    points: float
    messages: list[str]  # Markdown, none of it the student's
    mistakes: list[str]
    called: list[str]  # what the question forbids
    # The student's exceptions, which may quote a test, and so are never shown.
    errors: list[str] = field(default_factory=list)
    may_follow: float = 0  # more points, which the answer earns once earlier unlisted mistakes are put right
    # If there are any, `may_follow` is only the most that it could earn.
    rests_on: list[str] = field(default_factory=list)
    is_unreadable: bool = False  # likewise: its cell has a syntax error


def score(
    assignment: Assignment,
    data: Mapping[str, bytes],
    ask: Ask,
    mended: Mended | None = None,
    truths: Truths | None = None,
    cells: Iterable[str] = (),
) -> dict[str, Score]:
    """Following a mistake through needs `mended`, which runs the notebook again, and its code `cells`."""
    names = scope(assignment.private_code, data.__getitem__)
    if truths:
        truths.watch(names)
    working = Working(cells, (cell.source for cell in assignment.cells if cell.kind == "code"))
    tests = [test for question in assignment.questions for test in question.tests if test.points]
    ledger = Ledger(names, mended, working, {name for test in tests for name in subjects(test)})
    return {q.name: score_question(q, names, ask, ledger) for q in assignment.questions if not q.written}


def score_question(
    question: Question, names: dict[str, Any], ask: Ask, ledger: Ledger | None = None
) -> Score:
    examiner, ledger = Examiner(ask, question.forbid), ledger or Ledger(names)
    tests = [test for test in question.tests if test.points]
    credits = [ledger.credit(question.name, test, examiner) for test in tests]
    points = _points(question, tests, [credit.share for credit in credits])
    at_best = _points(question, tests, [max(credit.share, credit.at_best) for credit in credits])

    failures = [(test, each.verdict) for test, each in zip(tests, credits, strict=True) if each.share < 1]
    verdicts = _worth_telling(failures)
    is_forfeit = question.all_or_nothing and failures
    remarks = [] if is_forfeit else [credit.remark for credit in credits if credit.remark]
    mistakes = [verdict.mistake or UNNAMED_MISTAKES[verdict.status] for verdict in verdicts]
    return Score(
        points=round(points, 6),
        messages=list(dict.fromkeys([*map(message, verdicts), *remarks])),
        mistakes=list(dict.fromkeys(mistakes)),
        called=sorted(examiner.called),
        errors=sorted(examiner.errors),
        may_follow=round(at_best - points, 6),
        rests_on=sorted({name for credit in credits for name in credit.rests_on}),
        is_unreadable=any(credit.is_unreadable for credit in credits),
    )


def _points(question: Question, tests: list[Test], shares: list[float]) -> float:
    if question.all_or_nothing and any(share < 1 for share in shares):
        return 0
    return sum(test.points * share for test, share in zip(tests, shares, strict=True))


def _worth_telling(failures: list[tuple[Test, Verdict]]) -> list[Verdict]:
    # A function that fails on ordinary input need not be told that it fails at the edges too.
    plainly_wrong = {subjects(test) for test, verdict in failures if not verdict.at_edge}
    verdicts = [
        verdict for test, verdict in failures if not (verdict.at_edge and subjects(test) in plainly_wrong)
    ]
    # Where one test names the slip, "wrong value" from the next adds nothing.
    specific = [verdict for verdict in verdicts if verdict.mistake or verdict.status != "wrong"]
    return specific or verdicts[:1]


def message(verdict: Verdict) -> str:
    """An exception's text could quote a hidden test's input, so only the name of its class is passed on."""
    kinds = [word for word in re.findall(r"^(\w+Error)\b", verdict.detail, re.MULTILINE) if _is_known(word)]
    return f"{verdict.message} It was a `{kinds[-1]}`." if kinds and not verdict.mistake else verdict.message


def _is_known(exception: str) -> bool:
    return hasattr(builtins, exception) or exception == "LinAlgError"
