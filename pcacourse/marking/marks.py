"""marks.csv, where marks and the instructor's decisions are typed."""

import re
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from pcacourse.marking.keys import KEY
from pcacourse.records.assignment import Assignment, Question
from pcacourse.records.sheets import heading, read_rows
from pcacourse.records.store import FORMAT, csv_text, refuse_if_newer
from pcacourse.scoring.result import ADJUSTMENT, DECISIONS, LATE

OTHER_WORDS = {"latepenalty": LATE, "penalty": LATE, "adjust": ADJUSTMENT, "bonus": ADJUSTMENT}
NUMBER = re.compile(r"(?i)(?P<sign>[-+−–]?) ?(?P<size>\d*[.,]?\d+(e[+-]?\d\d?)?) ?(?P<percent>%?)")


@dataclass(frozen=True)
class Mark:
    id: str
    question: str
    mark: float | None = None
    out_of: float | None = None
    comment: str = ""
    note: str = ""
    key: str = ""
    answer: str = ""


def decision_label(decision: str, assignment: Assignment) -> str:
    """What stands for it under `question`: in brackets, if a question has the same name."""
    is_taken = any(question.name.casefold() == decision for question in assignment.questions)
    return f"({decision})" if is_taken else decision


def read_marks(path: Path, assignment: Assignment) -> list[Mark]:
    """The rows in which someone has entered something."""
    if not path.exists():
        return []
    rows = read_rows(
        path, {"id", "question", "mark", "key"}.issubset, "its columns id, question, mark and key"
    )
    marks = []
    for line, row in rows.items():
        cell = {column.name: row.get(heading(column.name), "") for column in fields(Mark)}
        if cell["mark"] or cell["comment"]:
            where = f"{path}, line {line}"
            version = re.fullmatch(r"(?i)v(\d+)(-.*)", cell["key"])
            refuse_if_newer(path, int(version[1]) if version else FORMAT)
            try:
                marks.append(_mark(cell, assignment))
            except ValueError as error:
                raise ValueError(f"{where}: {error}") from None
    return marks


def _question_called(name: str, assignment: Assignment) -> Question | None:
    """By its own name, or else by its heading in grades.csv."""
    by_heading = {f"q{number}_{q.name.casefold()}": q for number, q in enumerate(assignment.questions, 1)}
    by_name = {q.name.casefold(): q for q in assignment.questions}
    return by_name.get(name.casefold()) or by_heading.get(name.casefold())


def _mark(cell: dict[str, str], assignment: Assignment) -> Mark:
    key, name = cell["key"].lower(), cell["question"]
    if key and not re.fullmatch(KEY, key):
        raise ValueError("the key has been altered. Clear it to give the mark to the present answer.")
    question = _question_called(name, assignment)
    decision = OTHER_WORDS.get(heading(name), heading(name))
    if question:
        name, most, decision = question.name, question.points, ""
    elif decision in DECISIONS:
        name, most = decision_label(decision, assignment), assignment.points
    elif key:  # the question has since been removed
        most = None
    else:
        known = [*(q.name for q in assignment.questions), *(decision_label(d, assignment) for d in DECISIONS)]
        raise ValueError(f"there is no question {name!r}. Write one of: {', '.join(known)}.")
    mark = _number(cell["mark"], most, decision) if cell["mark"] else None
    return Mark(cell["id"], name, mark, most, cell["comment"], "", key, cell["answer"])


def _number(text: str, most: float | None, decision: str) -> float:
    """A percentage is of the points that could be had. A late penalty takes them off, whatever its sign."""
    found = NUMBER.fullmatch(text)
    is_negative = bool(found and found["sign"] not in ("", "+"))
    if not found or (is_negative and decision not in (LATE, ADJUSTMENT)):
        wanted = "or a percentage" if decision in (LATE, ADJUSTMENT) else "from 0 up"
        raise ValueError(f"the mark {text!r} is not a number {wanted}.")
    size = float(found["size"].replace(",", "."))
    if most is not None:
        size *= most / 100 if found["percent"] else 1
        if round(size, 2) > round(most, 2):
            whose = "assignment" if decision else "question"
            raise ValueError(f"the mark {text} is above the {whose}'s {most:g} points.")
    return round(-size if is_negative or decision == LATE else size, 2) + 0.0


def marks_csv(rows: list[Mark]) -> str:
    # The byte-order mark makes Excel read accents rightly.
    return "\ufeff" + csv_text([[column.name for column in fields(Mark)], *map(astuple, rows)])
