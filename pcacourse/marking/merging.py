"""Give each result the marks and decisions for its present work, from marks.csv and the markers' files.

What is typed in marks.csv has the last word. A mark that no longer counts is kept, and named.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pcacourse.marking.keys import decision_key, is_for_missing_work, place, question_keys
from pcacourse.marking.marks import Mark, decision_label
from pcacourse.marking.pictures import INLINE_PICTURE
from pcacourse.marking.returned import Entry
from pcacourse.records.assignment import Question
from pcacourse.scoring.questions import Score
from pcacourse.scoring.result import DECISIONS, LATE, TOTAL, Decision, Result, Work

LONGEST_ANSWER = 20_000  # a spreadsheet's cell holds 32,767 characters
NOT_COUNTED = "Not counted: this was given to other work. Clear its key to give it to the present work."


def apply_marks(results: list[Result], typed: list[Mark], returned: Sequence[Entry] = ()) -> list[Mark]:
    """Returns the rows of the new marks.csv."""
    unused = _by_place(results, typed)
    entries = defaultdict(list)
    for entry in returned:
        if entry.mark is not None or entry.comment:
            entries[place(entry.key)].append(entry)
    marks, decisions = [], []
    for result in results:
        for question in result.assignment.questions:
            keys = question_keys(result, question)
            marks.append(_mark(result, question, keys, unused[place(keys[0])], entries[place(keys[0])]))
        for name in DECISIONS:
            key = decision_key(result, name)
            decisions.append(_decide(result, name, key, unused[place(key)]))
    rows = [
        row for part in (marks, decisions) for row in sorted(filter(None, part), key=lambda r: r.question)
    ]
    return rows + [replace(old, note=NOT_COUNTED) for each in unused.values() for old in each.values()]


def _mark(
    result: Result, question: Question, keys: list[str], typed: dict[str, Mark], entries: list[Entry]
) -> Mark | None:
    """Takes the row that it uses out of `typed`. Gives no row where there is nothing for anyone to see."""
    name, work = question.name, result.work
    given = next((typed.pop(key) for key in keys if key in typed), None)
    present = [entry for entry in entries if entry.key == keys[0] and entry.out_of == question.points]
    notes = [_doubts(result, work, question) if work else "", f"{_said(present)}." if present else ""]

    mark_given = given.mark if given else None
    if mark_given is not None or _marks_of(present):
        comments = _settle(result, name, mark_given, present)
        if mark_given is None and len(_marks_of(present)) > 1:
            notes.append("They disagree: enter the mark that is to stand.")
    else:
        comments = [entry.comment for entry in present]
        other_work_was_marked = typed or len(entries) > len(present)
        if other_work_was_marked and (work or result.reason):
            result.notices.append(f"{name}: changed since it was marked")
            notes.append("Changed since it was marked: mark it again.")
    typed_comment = given.comment if given else ""
    result.comments[name] = typed_comment or "\n".join(dict.fromkeys(filter(None, comments)))

    answer = INLINE_PICTURE.sub("picture", work.text(name))[:LONGEST_ANSWER] if work else ""
    note = " ".join(filter(None, notes))
    row = Mark(result.student.id, name, None, question.points, "", note, keys[0], answer)
    return _filled(row, given) if given or note or answer else None


def _settle(result: Result, name: str, typed: float | None, entries: list[Entry]) -> list[str]:
    """Give the result the mark that stands, if one does. Returns the markers' comments that go with it."""
    marks = _marks_of(entries)
    if typed is not None:
        result.marks[name] = typed
        if marks - {typed}:
            result.notices.append(f"{name}: {typed:g} in marks.csv stands, though {_said(entries)}")
        return [entry.comment for entry in entries if entry.mark in (None, typed) or len(marks) == 1]
    if len(marks) > 1:
        result.notices.append(f"{name}: markers disagree: {_said(entries)}")
        return []
    (result.marks[name],) = marks
    return [entry.comment for entry in entries]


def _marks_of(entries: list[Entry]) -> set[float]:
    return {entry.mark for entry in entries if entry.mark is not None}


def _said(entries: list[Entry]) -> str:
    return ", ".join(map(str, entries))


def _decide(result: Result, name: str, key: str, typed: dict[str, Mark]) -> Mark | None:
    given, note = typed.pop(key, None), ""
    lapsed = [old for old in typed.values() if old.mark is not None]
    if given:
        result.decisions[name] = Decision(given.mark, given.comment)
    if name == LATE and result.late:
        note = "Handed in late. Enter any penalty, as points or as a percentage."
    elif name == TOTAL and lapsed and result.decided(TOTAL) is None and (result.work or result.reason):
        result.notices.append(f"the total of {lapsed[-1].mark:g} was set before this work was handed in")
        note = "The work has changed. Enter a total again, or delete the old row to let the marks add up."
        # A zero for missing work plainly ends when the work arrives. Any other total needs a second look.
        result.reopened = any(old.mark or not is_for_missing_work(old.key) for old in lapsed)
    elif name == TOTAL and not result.work:
        cause = f"Ungradable: {result.reason}" if result.reason else "Nothing was handed in"
        note = f"{cause}. Enter a total, such as 0, or add a row for each question."
    label = decision_label(name, result.assignment)
    row = Mark(result.student.id, label, None, result.assignment.points, "", note, key)
    return _filled(row, given) if given or note else None


def _filled(row: Mark, given: Mark | None) -> Mark:
    return replace(row, mark=given.mark, comment=given.comment) if given else row


def _doubts(result: Result, work: Work, question: Question) -> str:
    if question.written:
        is_gone = work.answers[question.name] is None
        return "The question's cells are gone: look in the notebook." if is_gone else ""
    score, notes = work.scores[question.name], []
    if score.called:
        notes.append(f"Calls {', '.join(score.called)}. A mark here replaces that of the tests.")
    if result.in_doubt(question) and not work.obstacles:
        notes.append(_what_may_follow(score))
    elif result.in_doubt(question):
        notes.append(
            f"The tests gave {score.points:g}, but the notebook {' and '.join(work.obstacles)}. "
            "Enter that mark or a fairer one, or mend the cause and grade again."
        )
    return " ".join(notes)


def _what_may_follow(score: Score) -> str:
    gave, most = f"The tests gave {score.points:g}", f"{score.points + score.may_follow:g}"
    look = f"Look in the notebook, and enter up to {most}."
    if score.is_unreadable:
        return f"{gave}, but a syntax error kept the whole cell from running. {look}"
    if score.rests_on:
        return f"{gave}, but this may only repeat the mistake in {', '.join(score.rests_on)}. {look}"
    return (
        f"{gave}, and give {most} once an earlier wrong answer is put right. "
        "Enter the higher mark, unless that answer was no real attempt."
    )


def _by_place(results: list[Result], typed: list[Mark]) -> dict[str, dict[str, Mark]]:
    """The typed rows by their keys, for each student and question."""
    present = defaultdict(list)
    for result in results:
        keys = {q.name: question_keys(result, q)[0] for q in result.assignment.questions}
        keys |= {decision_label(name, result.assignment): decision_key(result, name) for name in DECISIONS}
        for name, key in keys.items():
            present[_plain(result.student.id), name].append(key)
    found: dict[str, dict[str, Mark]] = defaultdict(dict)
    for mark in typed:
        mark = _with_key(mark, present[_plain(mark.id), mark.question])
        other = found[place(mark.key)].setdefault(mark.key, mark)
        if (other.mark, other.comment) != (mark.mark, mark.comment):
            raise ValueError(
                f"marks.csv has two different rows for {mark.id}, question {mark.question}. Keep one."
            )
    return found


def _plain(student_id: str) -> str:
    """A spreadsheet drops an id's leading zeros."""
    return student_id.casefold().lstrip("0")


def _with_key(mark: Mark, keys: list[str]) -> Mark:
    """A row added by hand has no key yet, or one copied from another."""
    if mark.key:
        if keys and place(mark.key) not in map(place, keys):
            raise ValueError(
                f"marks.csv: the row for {mark.id}, question {mark.question}, has the key of another row. "
                "Clear the key if you copied the row; undo the sort if you sorted only some columns."
            )
        return mark
    if len(keys) != 1 or not mark.id:
        raise ValueError(
            f"marks.csv has a row for {mark.id!r}, which is not the id of one student in grades.csv."
        )
    return replace(mark, key=keys[0])
