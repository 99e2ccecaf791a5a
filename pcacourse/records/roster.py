"""Read a class list: a plain table, or an export from Canvas or Moodle."""

import re
from collections.abc import Iterable
from pathlib import Path

from pcacourse.records.sheets import Row, read_rows
from pcacourse.records.student import Student

MOST_STUDENTS = 5000
NUMBERS = ("sisuserid", "idnumber", "studentid", "studentnumber", "sid")
LOGINS = ("sisloginid", "username", "login", "loginid", "netid", "userid")
EMAILS = ("email", "emailaddress", "mail")
# The first of these that is filled in gives the ids.
IDS = ("id", *NUMBERS, *LOGINS, *EMAILS, "identifier")


def read_roster(path: Path) -> list[Student]:
    needs = "a header with a column called id, student id, ID number, username or email"
    rows = read_rows(path, lambda names: any(name in IDS for name in names), needs)
    rows = {line: row for line, row in rows.items() if _is_student(row)}
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise ValueError(f"{path} lists {len(rows):,} students. A roster needs from 1 to {MOST_STUDENTS:,}.")
    column, students = _id_column(list(rows.values())), []
    for line, row in rows.items():
        students.append(_student(row, column))
        if fault := _fault_in_id(students[-1]):
            raise ValueError(f"{path}, line {line}: {fault}")
    if all(re.fullmatch(r"\d+[.,]0+", student.id) for student in students):
        raise ValueError(
            f"{path}: a program turned the ids into decimals, as {students[0].id}. Save ids as text."
        )
    students = list(dict.fromkeys(students))
    refuse_doubles(students)
    return students


def _id_column(rows: list[dict[str, str]]) -> str:
    for name in IDS:
        filled = [bool(row.get(name)) for row in rows]
        # Moodle's "ID number" is optional, so a complete column is preferred. Elsewhere a gap is an error.
        if all(filled) or (any(filled) and name != "idnumber"):
            return name
    return "idnumber"


def _fault_in_id(student: Student) -> str:
    if not any(map(str.isalnum, student.id)):
        return "there is no id."
    if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
        return f"a spreadsheet rounded the id to {student.id}. Save ids as text."
    if len(student.folder.encode()) > 200:
        return "the id is too long for the name of a folder."
    return ""


def refuse_doubles(students: Iterable[Student]) -> None:
    """No two may share a folder, and nobody may have two ids, as when a spreadsheet drops leading zeros."""
    seen: dict[tuple[str, ...], Student] = {}
    for student in students:
        keys: list[tuple[str, ...]] = [("id", student.id.casefold())]
        if "@" in student.email:
            keys.append(("email", student.email.casefold()))
        if student.name:
            keys.append(("zeros", student.id.lstrip("0"), student.name))
        for key in keys:
            if (other := seen.setdefault(key, student)) is not student:
                both = " and ".join(f"{each.id} {each.name}".strip() for each in (other, student))
                raise ValueError(f"One id or student is listed twice: {both}. Keep one, as first released.")


def _is_student(row: Row) -> bool:
    if _is_from_canvas(row):  # under its header are rows about the assignments, and at the end a test account
        about_assignments = not row.get("id") and _canvas_name(row) in ("", "Points Possible")
        return not about_assignments and _canvas_name(row) not in ("Student, Test", "Test Student")
    return True


def _canvas_name(row: Row) -> str:
    """Family name first, whether it comes in one column or two. Canvas writes =x as ="=x"."""
    halves = [row["student"]] if "student" in row else [row["lastname"], row["firstname"]]
    return ", ".join(re.sub(r'^="(.*)"$', r"\1", half) for half in halves if half)


def _is_from_canvas(row: Row) -> bool:
    has_names = "student" in row or {"lastname", "firstname"} <= row.keys()
    has_sis_ids = "sisuserid" in row or "sisloginid" in row
    return ("id" in row and has_names and has_sis_ids) or [*row][:3] == ["student", "id", "section"]


def _student(row: Row, id_column: str) -> Student:
    def first(*names: str) -> str:
        return next((row[name] for name in names if row.get(name)), "")

    halves = (
        f"{first('firstname', 'givenname', 'forename')} {first('lastname', 'surname', 'familyname')}".strip()
    )
    name = first("name", "fullname", "studentname", "student") or halves
    participant = re.fullmatch(r"\D+ (\d+)", row.get("identifier", ""))
    return Student(
        id=row.get(id_column, ""),
        name=_canvas_name(row) if _is_from_canvas(row) else name,
        email=first(*EMAILS),
        login=first(*LOGINS),
        sis_id=first(*NUMBERS),
        canvas_id=row.get("id", "") if _is_from_canvas(row) else first("canvasid"),
        section=first("section"),
        participant=participant[1] if participant else "",
    )
