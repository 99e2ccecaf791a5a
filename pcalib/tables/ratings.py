"""Answers on a rating scale, which survey tools write with their wording: "1 = Never", "Never (1)"."""

import re
from collections.abc import Sequence

POINT, WORDING = r"([-+]?(?:10|\d))", r"[^\W\d]\D+"
AFTER_SIGN = rf" ?[-–=:.)](?: [^\W\d].*|{WORDING})"
CAPITALISED = r" \(?[A-Z][a-z]\D+"  # with no sign, only this tells "1 Poor" from "1 kg" and "1 Hz"
BRACKETED = r" \([a-z]{3}[a-z ]+\)"  # longer than a flag or a unit
RATING = re.compile(
    rf"\(?{POINT}(?:{AFTER_SIGN}|{CAPITALISED}|{BRACKETED}| stars?)|{WORDING}(?: [-–=] |\(){POINT}\)?"
)


def point_of(cell: str) -> str | None:
    """The number in a worded rating, or None if the cell is not one."""
    match = RATING.fullmatch(cell) if len(cell) < 200 else None
    return match and (match[1] or match[2])


def count_points(cells: Sequence[str]) -> int:
    """How many points of one scale most of these cells use; 0 if they are names such as "Batch (1)"."""
    ratings = [cell for cell in cells if point_of(cell)]
    answers = set(ratings)
    wordings = {re.sub(r"\d", "", answer) for answer in answers if "star" not in answer}
    is_scale = len(wordings) != 1 and len(answers) == len(set(map(point_of, answers))) < len(ratings)
    return len(answers) if is_scale and 2 * len(ratings) > len(cells) else 0
