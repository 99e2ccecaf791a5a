"""Handing out and back: one upload where the LMS takes one, and otherwise a sheet for a mail merge."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from pcacourse.collecting.addresses import Address, addresses, is_their_own
from pcacourse.collecting.matching import Submission
from pcacourse.lms.uploads import canvas_reply, moodle_name
from pcacourse.records.store import csv_text
from pcacourse.records.student import Student
from pcacourse.scoring.result import Result
from pcacourse.zipping import zipped
from pcalib.printing.text import counted

MAIL_MERGE, MOODLE_NOTEBOOKS = "mail-merge.csv", "moodle-notebooks.zip"
UPLOAD_WITH = {"moodle": "Upload multiple feedback files in a zip", "canvas": "Re-Upload Submissions"}
Parcels = tuple[dict[str, bytes], list[str]]  # files to write, and what to tell the instructor


def hand_out(paths: Mapping[Student, str], notebooks: Mapping[str, bytes]) -> Parcels:
    """Canvas takes no file for a student who has handed nothing in, so only Moodle gets a zip."""
    numbers = Counter(student.participant for student in paths)
    upload = {
        moodle_name(student.participant, path.rpartition("/")[2]): notebooks[path]
        for student, path in paths.items()
        if student.participant and numbers[student.participant] == 1
    }
    files, notes = _mail_merge(paths)
    if any(numbers):
        files[MOODLE_NOTEBOOKS] = zipped(upload)
        notes = [_upload_note(MOODLE_NOTEBOOKS, "moodle", len(upload))]
        if left := [s.id for s in paths if not s.participant or numbers[s.participant] > 1]:
            notes.append(f"It lacks {', '.join(left)}: the worksheet gives them no number of their own.")
    return files, notes


def hand_back(
    submissions: Iterable[Submission], results: Iterable[Result], page: Callable[[Result], str]
) -> Parcels:
    """Final feedback goes back by the way that the work came, so it reaches whoever handed that work in."""
    everyone = [(each, result, _ways_back(each)) for each, result in zip(submissions, results, strict=True)]
    claims = Counter(address for *_, ways in everyone for address in ways)
    uploads: dict[str, dict[str, bytes]] = {lms: {} for lms in UPLOAD_WITH}
    by_mail, notes = {}, []
    for submission, result, ways in everyone:
        if result.status != "graded":
            continue
        if len(ways) > 1 or any(claims[address] > 1 for address in ways):
            notes.append(f"not handed back: {result.student.id}: the download may mix up two people")
            continue
        # An anonymous notebook's label may have been copied, so its sender is not told whose it is.
        addressed = replace(result, student=Student("you")) if submission.by_label else result
        if ways and (reply := _reply(ways[0], submission, page(addressed))):
            uploads[ways[0].lms] |= reply
        else:
            by_mail[result.student] = f"feedback/{result.student.folder}.html"
    zips, upload_notes = _feedback_zips(uploads)
    sheet, mail_notes = _mail_merge(by_mail)
    return sheet | zips, notes + upload_notes + mail_notes


def _feedback_zips(uploads: Mapping[str, Mapping[str, bytes]]) -> Parcels:
    files, notes = {}, []
    for lms, upload in uploads.items():
        if upload:
            name = f"{lms}-feedback.zip"
            files[name] = zipped(upload)
            notes.append(_upload_note(name, lms, len(upload)))
    return files, notes


def _ways_back(submission: Submission) -> list[Address]:
    found = list(addresses(submission))
    if len(found) > 1 or (found and is_their_own(found[0], submission)):
        return found
    return [Address("moodle", number)] if (number := submission.student.participant) else []


def _reply(address: Address, submission: Submission, page: str) -> dict[str, bytes]:
    if address.lms == "moodle":
        return {moodle_name(address.person, "feedback.html"): page.encode(errors="replace")}
    return canvas_reply(address.person, addresses(submission)[address], page)


def _upload_note(name: str, lms: str, count: int) -> str:
    students = counted(count, "student")
    return f'For {lms.title()}, give {name} ({students}) to the assignment\'s "{UPLOAD_WITH[lms]}".'


def _mail_merge(paths: Mapping[Student, str]) -> Parcels:
    if not paths:
        return {}, []
    rows = [[s.email, s.name, s.id, s.login, path] for s, path in paths.items()]
    sheet = csv_text([["email", "name", "id", "login", "file"], *rows])
    unknown = sum(not student.email for student in paths)
    lacking = f" The roster has no email for {unknown} of them." if unknown else ""
    note = f"For a mail merge, {MAIL_MERGE} lists the files of {counted(len(paths), 'student')}.{lacking}"
    return {MAIL_MERGE: sheet.encode(errors="replace")}, [note]
