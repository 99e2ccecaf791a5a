"""`pca-course release`: from a master and a roster to a notebook for each student."""

import dataclasses
import json
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

import pcalib
from pcacourse.lms.gradescope import gradescope_bundle
from pcacourse.lms.handing import MAIL_MERGE, MOODLE_NOTEBOOKS, hand_out
from pcacourse.progress import progress
from pcacourse.records.assignment import (
    ASSIGNMENT,
    ROSTER,
    SHARED,
    Assignment,
    data_path,
    roster_file,
    stored_assignment,
    stored_data,
    stored_roster,
)
from pcacourse.records.enrolment import joined
from pcacourse.records.roster import read_roster
from pcacourse.records.secret import SECRET, course_secret, seed, write_secret
from pcacourse.records.store import differing, set_aside, versioned, write
from pcacourse.records.student import Student
from pcacourse.releasing import leaks
from pcacourse.releasing.handout import Handout, selfcheck_files
from pcacourse.releasing.master import HOW_TO_WORK_HEADING, Master, read_master
from pcacourse.releasing.rehearsal import rehearse
from pcacourse.selfcheck.judging import scope
from pcacourse.zipping import package_files, zipped
from pcalib.printing.text import counted

# These follow from the roster, so adding a student changes them.
GROWS_WITH_THE_CLASS = (ROSTER, "gradescope.zip", MAIL_MERGE, MOODLE_NOTEBOOKS)


def release(
    master_path: Path,
    out: Path,
    roster_path: Path | None = None,
    secret_path: Path | None = None,
    replace: bool = False,
) -> list[str]:
    """Write the release, or nothing at all. Returns what to tell the instructor."""
    roster = _class(out, read_roster(roster_path) if roster_path else [])
    master = read_master(master_path)
    assignment, students = _following(out, master.assignment), roster or [SHARED]
    secret = _secret(out, secret_path)
    fresh = {student: make_data(assignment, secret, student) for student in students}
    # Students may already be at work on their data, so those are never replaced.
    data = {student: stored_data(out, student) or fresh[student] for student in students}

    _refuse_leaks(master, secret, data)
    for student in progress(students, "Trying the solution on each student's data"):
        rehearse(master, data[student], student.id, thorough=student is students[0])

    files, ways_out = _files(out, master, assignment, secret, roster, data)
    renewed = list(GROWS_WITH_THE_CLASS)
    if not replace and _only_the_class_has_changed(out, assignment, roster):
        # A newer pcalib, or work saved in another student's folder, must not keep a late student waiting.
        renewed.append(ASSIGNMENT)
        files = {
            path: content for path, content in files.items() if path in renewed or not (out / path).exists()
        }
    notes = _write_carefully(out, files, replace, renewed)
    if secret_path and not secret_path.exists():
        write_secret(secret_path, files[SECRET])
        notes.append(f"Made a new course secret in {secret_path}.")
    if data != fresh:
        notes.append(
            "The master now makes other data, but students keep theirs. For new data, use a new folder."
        )
    who = counted(len(roster), "student") if roster else "one shared version"
    return [
        *notes,
        f"Released {assignment.name} ({assignment.points:g} points) for {who}.",
        f"Give out the notebooks in {out / 'students'}. Keep the rest of {out} private: grading needs it.",
        *ways_out,
    ]


def _files(
    out: Path,
    master: Master,
    assignment: Assignment,
    secret: str,
    roster: list[Student],
    data: Mapping[Student, Mapping[str, bytes]],
) -> tuple[dict[str, bytes], list[str]]:
    """The release's files by their paths, and what to tell the instructor about handing them out."""
    files = {SECRET: secret.encode() + b"\n", ROSTER: roster_file(roster)}
    handout, name = Handout(assignment, master.issued), f"{assignment.name}.ipynb"
    paths = {student: f"students/{student.folder}/{name}" for student in data}
    for student, own_data in data.items():
        if not (out / data_path(student)).exists():
            files[data_path(student)] = zipped(own_data)
        files[paths[student]] = handout.file(student.id, own_data)
    parcels, ways_out = hand_out(paths if roster else {}, files)
    files |= parcels

    first = next(iter(data))
    files[f"solution/{name}"] = Handout(assignment, master.solution).file(first.id, data[first])
    files[ASSIGNMENT] = versioned(dataclasses.asdict(assignment))
    files["gradescope.zip"] = gradescope_bundle(assignment, data, secret)
    return files, ways_out


def _only_the_class_has_changed(out: Path, assignment: Assignment, roster: list[Student]) -> bool:
    has_newcomers = not all((out / data_path(student)).exists() for student in roster or [SHARED])
    is_new_class = has_newcomers or bool(differing(out, {ROSTER: roster_file(roster)}))
    return is_new_class and _has_the_same_master(stored_assignment(out), assignment)


def make_data(assignment: Assignment, secret: str, student: Student) -> dict[str, bytes]:
    try:
        make = scope(assignment.private_code, lambda name: b"").get("make_data", lambda rng: {})
        files = dict(make(np.random.default_rng(seed(secret, assignment.name, student.id))))
    except Exception as error:
        raise ValueError(
            f"The master's private code fails to make data for {student.id}: {error!r}"
        ) from error
    for name in files:
        if not re.fullmatch(r"\w[\w.-]*", name):
            raise ValueError(f"make_data must give plain file names, and gave {name!r}.")
    return {
        name: content.encode() if isinstance(content, str) else content for name, content in files.items()
    }


def _following(out: Path, assignment: Assignment) -> Assignment:
    """Remember lines that have been reworded, or they would pass for a student's written answer."""
    earlier = stored_assignment(out) or assignment
    if earlier.name != assignment.name:
        raise ValueError(f"{out} holds another assignment. Give each assignment its own folder.")
    return dataclasses.replace(assignment, earlier_lines=sorted(earlier.given_lines - assignment.given_lines))


def _class(out: Path, roster: list[Student]) -> list[Student]:
    """The roster, and anyone who was released to before: their work can still be graded."""
    if not (out / ROSTER).exists():
        return roster
    earlier = stored_roster(out)
    if roster and not earlier:
        raise ValueError(
            f"{out} holds a shared version. Release to a new folder to give each student their own."
        )
    return joined(earlier, roster)


def _secret(out: Path, given: Path | None) -> str:
    is_known = (out / SECRET).exists() or (given and given.exists())
    if not is_known and (out / "private/data").exists():
        raise ValueError(f"{out / SECRET} is missing. Restore it, or give it with --secret.")
    if given and given.resolve().is_relative_to((out / "students").resolve()):
        raise ValueError(f"The secret must not be among the students' files: {given}.")
    return course_secret(out, given)


def _has_the_same_master(stored: Assignment | None, assignment: Assignment) -> bool:
    """Our own words on how to work are no part of the master, and may differ between versions."""

    def masters_part(each: Assignment) -> Assignment:
        cells = [cell for cell in each.cells if not cell.source.startswith(HOW_TO_WORK_HEADING)]
        return dataclasses.replace(each, cells=cells, earlier_lines=[])

    return stored is not None and masters_part(stored) == masters_part(assignment)


def _refuse_leaks(master: Master, secret: str, data: Mapping[Student, Mapping[str, bytes]]) -> None:
    """The parts of the students' notebooks are searched before they are packed."""
    private = leaks.hidden_code(master) | {leaks.squeezed(secret): "the course secret"}
    everything = private | leaks.solutions(master)
    # pcalib's source is public and may well share a line with a solution. `forbid` deals with calling it.
    found = leaks.stray_markers(master) + leaks.find_leaks(
        package_files(Path(pcalib.__file__).parent), private
    )
    notebook = {f"{master.assignment.name}.ipynb": json.dumps(master.issued).encode()}
    for files in (notebook | selfcheck_files(master.assignment), *data.values()):
        found = found or leaks.find_leaks(files, everything)
    if found:
        raise ValueError(
            "Nothing was released. In the students' files:\n  " + "\n  ".join(dict.fromkeys(found))
        )


def _left_beside(out: Path, name: str) -> list[str]:
    """What an earlier version put beside this notebook for it to run on, and the notebook now carries."""
    folder = (out / name).parent
    if not name.endswith(".ipynb") or not (wheels := list(folder.glob("pca*.whl"))):
        return []
    paths = wheels + [folder / each for each in ("README.txt", "requirements.txt", "selfcheck")]
    return [path.relative_to(out).as_posix() for path in paths if path.exists()]


def _write_carefully(out: Path, files: Mapping[str, bytes], replace: bool, renewed: list[str]) -> list[str]:
    changed = differing(out, files)
    changed += [old for name in files for old in _left_beside(out, name)]
    ours = (out / SECRET).exists()
    conflicts = [name for name in changed if not (ours and name in renewed)]
    if conflicts and not replace:
        more = [f"and {len(conflicts) - 5} more"] if len(conflicts) > 5 else []
        raise ValueError(
            f"Nothing was released, because these files in {out} would change:\n  "
            + "\n  ".join(conflicts[:5] + more)
            + "\nAdd --replace to go on. The old files are kept, and every student keeps their data."
        )
    attic = set_aside(out, changed)
    for name, content in files.items():
        if not (out / name).exists():
            (write_secret if name == SECRET else write)(out / name, content)
    return [f"Changed {len(changed)} files. The old ones are in {attic}."] if changed else []
