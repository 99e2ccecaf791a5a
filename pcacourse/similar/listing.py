"""similar.html: what was found, with the shared passages marked, for the instructor alone."""

from collections.abc import Iterable, Iterator

from pcacourse.collecting.notebook import parse_notebook
from pcacourse.marking.pages import render_page
from pcacourse.records.assignment import Assignment, Question, Release
from pcacourse.scoring.result import Result
from pcacourse.similar.essays import Group, alike, words
from pcacourse.similar.solutions import Solution

PAGE = "similar.html"
MODEL = ""  # the author of the model answer, since no student's id is empty


def similar_work(release: Release, results: Iterable[Result]) -> tuple[dict[str, str], list[str]]:
    """The page, and what to tell the instructor."""
    assignment = release.assignment
    by_id = {result.student.id: result for result in results if result.work}
    essays = list(_essays(assignment, by_id))
    solution = _solution(release)
    borrowed = {key: solution.borrowed_by(result.cells) for key, result in by_id.items()} if solution else {}
    code = {key: found for key, found in borrowed.items() if found}
    page = render_page(
        PAGE, assignment=assignment, essays=essays, code=code, solution=solution, results=by_id
    )
    listed = {author for _, group in essays for author in group.answers}.union(code) - {MODEL}
    note = f"similar work: {len(listed)} to look at in {PAGE}. No mark was changed."
    return {PAGE: page}, [note] if listed else []


def _essays(assignment: Assignment, results: dict[str, Result]) -> Iterator[tuple[Question, Group]]:
    given = set(words("\n".join(cell.source for cell in assignment.cells)).runs)
    for question in assignment.questions:
        if question.written:
            answers = {key: each.work.text(question.name) for key, each in results.items() if each.work}
            for group in alike({MODEL: question.model_answer} | answers, given):
                yield question, group


def _solution(release: Release) -> Solution | None:
    """Grading does not need the worked notebook, so the instructor may have moved it."""
    path = release.folder / f"solution/{release.assignment.name}.ipynb"
    return Solution(release.assignment, parse_notebook(path.read_bytes())) if path.is_file() else None
