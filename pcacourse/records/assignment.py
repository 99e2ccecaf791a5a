"""An assignment as a release stores it: all that grading needs, without Otter or the master."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pcacourse.records.store import read_versioned, versioned
from pcacourse.records.student import Student
from pcacourse.zipping import unzipped

SHARED = Student("shared")
ASSIGNMENT, ROSTER = "private/assignment.json", "private/roster.json"


@dataclass(frozen=True)
class Test:
    source: str
    points: float
    hidden: bool


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    points: float
    written: bool = False
    tests: list[Test] = field(default_factory=list)
    forbid: list[str] = field(default_factory=list)
    all_or_nothing: bool = False
    prompt: str = ""
    rubric: list[str] = field(default_factory=list)
    model_answer: str = ""


@dataclass(frozen=True)
class Cell:
    id: str
    kind: str
    source: str
    question: str = ""


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    questions: list[Question]
    cells: list[Cell]  # as issued
    private_code: str
    imports: list[str]
    earlier_lines: list[str] = field(default_factory=list)  # of versions that students may still hold

    @property
    def given_lines(self) -> set[str]:
        """Every line that was issued, in this version or an earlier one."""
        lines = {line.strip() for cell in self.cells for line in cell.source.splitlines()}
        return (lines - {""}).union(self.earlier_lines)

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Assignment":
        questions = [
            Question(**{**each, "tests": [Test(**test) for test in each["tests"]]})
            for each in record["questions"]
        ]
        return cls(**{**record, "questions": questions, "cells": [Cell(**cell) for cell in record["cells"]]})


@dataclass(frozen=True)
class Release:
    """The folder that `pca-course release` wrote. With no roster, everyone has the shared data."""

    folder: Path
    assignment: Assignment
    roster: list[Student]

    @classmethod
    def read(cls, folder: Path) -> "Release":
        if not (assignment := stored_assignment(folder)):
            raise ValueError(f"{folder} is not a release. Give the folder that `pca-course release` wrote.")
        return cls(folder, assignment, stored_roster(folder))

    def data(self, student: Student) -> dict[str, bytes]:
        data = stored_data(self.folder, student if self.roster else SHARED)
        if data is None:
            raise ValueError(
                f"{self.folder} has lost the data of {student.id}. Release again to restore them."
            )
        return data


def stored_assignment(release: Path) -> Assignment | None:
    path = release / ASSIGNMENT
    return Assignment.from_record(read_versioned(path)) if path.is_file() else None


def roster_file(students: Iterable[Student]) -> bytes:
    return versioned({"students": [asdict(student) for student in students]})


def stored_roster(release: Path) -> list[Student]:
    return [Student(**each) for each in read_versioned(release / ROSTER)["students"]]


def data_path(student: Student) -> str:
    return f"private/data/{student.folder}.zip"


def stored_data(release: Path, student: Student) -> dict[str, bytes] | None:
    if not (path := release / data_path(student)).exists():
        return None
    return unzipped(path.read_bytes())
