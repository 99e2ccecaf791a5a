"""Join a new class list to the stored one. Each export has its own ids, and the first released must stay."""

from collections import Counter, defaultdict
from dataclasses import asdict, replace

from pcacourse.records.roster import refuse_doubles
from pcacourse.records.student import Student

GIVE_IDS = "Add a column called id to the worksheet, with each student's id as first released."


def joined(earlier: list[Student], listed: list[Student]) -> list[Student]:
    """Everyone in either list. Whoever is in both keeps their id and data, and gains any details."""
    everyone = {student.id: student for student in earlier}
    register = Register(earlier, listed)
    recognised: dict[str, Student] = {}
    for row in listed:
        student = everyone.get(row.id) or register.find(row) or row
        if (other := recognised.setdefault(student.id, row)) is not row:
            raise ValueError(f"The student {student.id} is listed twice: as {other.id} and as {row.id}.")
        details = {field: value for field, value in asdict(row).items() if value and field != "id"}
        everyone[student.id] = replace(student, **details)
    refuse_doubles(everyone.values())
    return list(everyone.values())


class Register:
    """The earlier students, by everything other than an id that a row of the new list might call them."""

    def __init__(self, earlier: list[Student], listed: list[Student]) -> None:
        self._earlier, self._rows_named = earlier, Counter(map(_name, listed))
        self._by_key: dict[tuple[str, str], set[Student]] = defaultdict(set)
        self._by_name: dict[tuple[str, ...], set[Student]] = defaultdict(set)
        for student in earlier:
            self._by_name[_name(student)].add(student)
            for key in _keys(student):
                self._by_key[key].add(student)

    def find(self, row: Student) -> Student | None:
        found = {student for key in _keys(row) for student in self._by_key[key]}
        if _has_plain_id(row):  # two ids of the instructor's own are two people, or a slip
            found = {student for student in found if not _has_plain_id(student)}
        elif row.participant and not found and self._earlier:
            name = _name(row)
            found = _by_name_alone(row, self._by_name[name], self._rows_named[name], self._earlier)
        if len(found) > 1:
            raise ValueError(f"{row.id} could be any of {', '.join(sorted(each.id for each in found))}.")
        return found.pop() if found else None


def _by_name_alone(row: Student, named: set[Student], rows: int, earlier: list[Student]) -> set[Student]:
    """A Moodle worksheet has no ids, so without emails on both sides only a name can tell who a row is."""
    if not row.name and not row.email and not all(student.participant for student in earlier):
        raise ValueError(
            "This worksheet is anonymous, so it cannot be joined to the roster. "
            "Anonymous submissions can be graded without it."
        )
    if any(not (student.name or student.email or student.participant) for student in earlier):
        raise ValueError(f"The release has no names or emails by which to recognise {row.id}. {GIVE_IDS}")
    found = {student for student in named if row.name and not (student.email and row.email)}
    if len(found) > 1 or (found and rows > 1):
        raise ValueError(f"More than one student is called {row.name}, and no email tells which. {GIVE_IDS}")
    return found


def _name(student: Student) -> tuple[str, ...]:
    return tuple(sorted(student.name.casefold().replace(",", " ").split()))


def _has_plain_id(student: Student) -> bool:
    from_an_export = student.id in (student.email, student.login, student.sis_id, student.canvas_id)
    return not from_an_export and not (student.participant and student.id.endswith(f" {student.participant}"))


def _keys(student: Student) -> set[tuple[str, str]]:
    """Canvas's numbers are kept apart, since one may be another student's number at the institution."""
    known_as = [student.email, student.login, student.sis_id, student.id if _has_plain_id(student) else ""]
    keys = {("any", each.casefold()) for each in known_as} | {("canvas", student.canvas_id)}
    return {key for key in keys if key[1]}
