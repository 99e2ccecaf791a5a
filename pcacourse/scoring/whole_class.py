"""`pca-course grade`: from a folder or zip of submissions to the gradebook files and the pages."""

import os
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path
from typing import Any

from pcacourse.collecting.files import list_files
from pcacourse.collecting.matching import Submission, match, matching_notes
from pcacourse.lms.gradebooks import gradebooks
from pcacourse.lms.handing import hand_back
from pcacourse.marking.desk import marking_page, seated
from pcacourse.marking.marks import marks_csv, read_marks
from pcacourse.marking.merging import apply_marks
from pcacourse.marking.pages import feedback_page, pages
from pcacourse.marking.returned import FOLDER, read_returned, returned_notes, with_present_keys
from pcacourse.progress import progress
from pcacourse.records.assignment import SHARED, Release
from pcacourse.records.store import csv_text, digest, read_versioned, unused, versioned, write
from pcacourse.running.confine import readable_paths
from pcacourse.running.sandbox import Limits
from pcacourse.scoring.one_student import Grader, listed
from pcacourse.scoring.result import Result
from pcacourse.similar.listing import similar_work

RECORD = ".state/results.json"


def grade(
    release_folder: Path, source: Path, out: Path, limits: Limits, jobs: int | None = None
) -> list[str]:
    """Returns what to tell the instructor."""
    release = Release.read(release_folder)
    assignment = release.assignment
    _refuse_readable(release_folder, source, out)
    submissions, unmatched = _collect(release, source, out)
    record = _claim(out, assignment.name)
    read_marks(out / "marks.csv", assignment)  # so that a slip in it shows before the wait
    (out / FOLDER).mkdir(exist_ok=True)
    read_returned(out, assignment.name)

    grader = Grader(release, out / ".state/work", limits, private=[source, out / RECORD])
    results = _grade_all(grader, submissions, jobs)

    # Read again: a marker may have saved more meanwhile.
    returned = with_present_keys(read_returned(out, assignment.name), results)
    rows = apply_marks(results, read_marks(out / "marks.csv", assignment), returned)
    record["seats"] = seated(results, record.get("seats", {}))
    outputs = {"marks.csv": marks_csv(rows)} | gradebooks(assignment, results)
    outputs["written.html"] = marking_page(assignment, results, record["seats"], rows, returned)
    outputs |= pages(assignment, results, unmatched)
    outputs["unmatched.csv"] = csv_text([("file", "reason"), *unmatched.items()])
    similar, to_look_at = similar_work(release, results)
    parcels, ways_back = hand_back(submissions, results, feedback_page)
    notes = matching_notes(submissions) + returned_notes(returned, results) + to_look_at
    notes += _report(results, unmatched, out) + ways_back
    return notes + _write_outputs(out, outputs | similar | parcels, record)


def _refuse_readable(*paths: Path) -> None:
    for path in paths:
        if any(path.resolve().is_relative_to(readable) for readable in readable_paths()):
            raise ValueError(
                f"Submissions could read {path}, since it lies among Python's own files. Move it."
            )


def _collect(release: Release, source: Path, out: Path) -> tuple[list[Submission], dict[str, str]]:
    """Each student's submission, and why each other file is nobody's."""
    issued = {"README.txt", "requirements.txt", *release.data(next(iter(release.roster), SHARED))}
    files = list_files(source)
    if source.resolve() in out.resolve().parents:  # an earlier run's results are not submissions
        inside = out.resolve().relative_to(source.resolve()).parts
        files = [file for file in files if file.parts[: len(inside)] != inside]
    return match(files, release.roster, issued)


def _claim(out: Path, assignment: str) -> dict[str, Any]:
    if not (out / RECORD).exists():
        write(out / RECORD, versioned({"assignment": assignment, "written": {}}))
    record = read_versioned(out / RECORD)
    if record["assignment"] != assignment:
        raise ValueError(
            f"{out} holds the results of {record['assignment']}. Give each assignment its own folder."
        )
    return record


def _grade_all(grader: Grader, submissions: list[Submission], jobs: int | None) -> list[Result]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
    pool = ThreadPoolExecutor(jobs or cores)
    try:
        with closing(grader):
            futures = [pool.submit(grader.grade, submission) for submission in submissions]
            for future in progress(as_completed(futures), "Grading", len(futures)):
                future.result()
    finally:
        pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def _write_outputs(out: Path, outputs: Mapping[str, str | bytes], record: dict[str, Any]) -> list[str]:
    """A copy is kept of any file that someone has edited. In marks.csv that saves columns of their own."""
    attic, moved = unused(out / "replaced"), []
    contents = {
        name: each.encode(errors="replace") if isinstance(each, str) else each
        for name, each in outputs.items()
    }
    for name in {**record["written"], **contents}:
        old = path.read_bytes() if (path := out / name).exists() else None
        if old and old != contents.get(name) and digest(old) != record["written"].get(name):
            write(attic / name, old)
            moved.append(name)
        if name in contents:
            write(path, contents[name])
        else:
            path.unlink(missing_ok=True)
    written = {name: digest(content) for name, content in contents.items()}
    write(out / RECORD, versioned({**record, "written": written}))
    return [_note_of_edit(name, attic) for name in moved]


def _note_of_edit(name: str, attic: Path) -> str:
    fate = (
        "Its marks and comments were carried over." if name == "marks.csv" else "Marks belong in marks.csv."
    )
    return f"{name} had been edited; that version is in {attic}. {fate}"


def _report(results: list[Result], unmatched: dict[str, str], out: Path) -> list[str]:
    counts = Counter(result.status for result in results)
    lines = [f"unmatched: {path}: {reason}" for path, reason in unmatched.items()]
    lines += [
        f"ungradable: {result.student.id}: {result.reason}"
        for result in results
        if result.status == "ungradable"
    ]
    if missing := [result.student.id for result in results if result.status == "missing"]:
        lines.append(f"missing: {listed(missing)}")
    lines += [
        f"flagged: {result.student.id}: {'; '.join(result.flags)}" for result in results if result.flags
    ]
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common()) or "No submissions found"
    lines.append(f"{tally}. See {out / 'grades.csv'} and {out / 'summary.html'}.")
    if counts["provisional"]:
        lines.append(
            "Provisional totals wait for a marker, and are left out of the Canvas and "
            f"Moodle files. Mark in {out / 'written.html'} and put the file that it saves in {out / FOLDER}, "
            f"or enter marks in {out / 'marks.csv'}. Then run this command again."
        )
    if counts["missing"] or counts["ungradable"]:
        lines.append(f"Missing and ungradable work has no total until you enter one in {out / 'marks.csv'}.")
    return lines
