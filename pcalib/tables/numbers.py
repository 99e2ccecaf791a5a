"""One cell, as people write it: what kind of thing it is, and its value."""

import math
import re
from functools import lru_cache
from typing import Any

from numpy.typing import NDArray

from pcalib.tables.ratings import point_of

Array = NDArray[Any]

# The kinds of cell. From NUMBER on they are numbers: 15, 1.5, 1,5, and the doubtful 1.500 and 1,500.
# A flagged one counts as a number in finding the table, and then as a stray.
BLANK, MISSING, WORD, NUMBER, POINT, COMMA, POINT_OR_GROUP, COMMA_OR_GROUP, FLAGGED = range(9)

# Under each decimal mark: the kind of cell that is no number, and the kind whose mark separates thousands.
OTHER_MARK = {".": (COMMA, COMMA_OR_GROUP), ",": (POINT, POINT_OR_GROUP), "both": (WORD, 255)}

NO_VALUE = re.compile(
    r"(?i)n[./]?a\.?|-?nan|nat|<na>|null|none|nil|missing|unknown|\\n|\?+|[-–—]+|\.+|…|\*+|:"
    r"|#(n/a|nv|div/0!|value!|ref!|num!|null!|name\?)"
)
GRADE = r"((?<=\.\d)|(?<=\.\d\d))[A-F]"  # of quality, as in 6.2A
FLAG = re.compile(rf"(?<=[\d:])( ?[*†#¹²³⁴-⁹ᵃ-ᶻ]+| [a-z]{{1,3}}| ?[(\[][a-zA-Z]{{1,3}}[)\]]|{GRADE})$")
# Those flags that cannot be a unit, a part of a code, a star rating, or B for billions.
SURE_FLAG = re.compile(rf"((?<=\d) ([befpru]|be|de|ep)|(?<=[\d.,]\d) ?([*†#]+|\([a-z]\))|(?!B){GRADE})$")
LATE_MINUS = re.compile(r"([\d.,]*[.,]\d\d\d?)-")  # as ledgers print it, but "5.10-" is also a grade
UNMEASURED = re.compile(r"(?i)[<>≤≥].*|n\.?[dm]\.?|b?dl|b?lo[dq]|trace")
UNITS = "%$€£¥₹"
SPACERS = " \u00a0\u202f\u2009'’"
PLAIN = str.maketrans("０１２３４５６７８９．−–", "0123456789.--")
TO_PYTHON = {
    mark: str.maketrans(f"{mark}(D", ".-e", f"{group}){UNITS}{SPACERS}") for mark, group in (".,", ",.")
}


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    grouped = rf"(?!0+\D)\d\d?\d?(?:[{group}{SPACERS}]\d\d\d)+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d\d\d"
    bare = rf"(?:\d+(?:[{mark}]\d+|\.)?|[{mark}]\d+)(?:[eE][-+]?\d+|D[-+]\d\d)?"
    digits, unit = rf"(?:{bare}|(?:{grouped})(?:[{mark}]\d+)?)", rf"[ \u00a0\u202f]?[{UNITS}][ \u00a0]?"
    amount = f"(?:{unit}{digits}|{digits}(?:{unit})?)"
    return re.compile(rf"[-+]?{amount}|{unit}[-+]{digits}|\({amount}\)|{unit}\({digits}\)", re.ASCII)


WITH_POINT, WITH_COMMA = _pattern(".", ","), _pattern(",", ".")


@lru_cache(maxsize=4096)
def read_cell(cell: str) -> tuple[int, float, int]:
    """A cell's kind, its value with a doubtful mark taken as decimal, and which of UNITS it has, from 1."""
    if not cell or NO_VALUE.fullmatch(cell):
        return MISSING if cell else BLANK, math.nan, 0
    if cell[0].isalpha() or len(cell) > 400:
        return WORD, math.nan, 0
    if (SURE_FLAG.search(cell) or LATE_MINUS.fullmatch(cell)) and is_number(bare := without_flag(cell)):
        return FLAGGED, read_cell(bare)[1], 0
    cell = cell.translate(PLAIN)
    point, comma = WITH_POINT.fullmatch(cell), WITH_COMMA.fullmatch(cell)
    if point and comma:
        kind = COMMA_OR_GROUP if "," in cell else POINT_OR_GROUP if re.search(r"\.\d", cell) else NUMBER
    else:
        kind = POINT if point else COMMA if comma else WORD
    mark = "," if kind in (COMMA, COMMA_OR_GROUP) else "."
    if kind == WORD or math.isinf(value := float(cell.translate(TO_PYTHON[mark]))):
        return WORD, math.nan, 0
    return kind, value, next((k for k, sign in enumerate(UNITS, 1) if sign in cell), 0)


def is_number(cell: str) -> bool:
    return read_cell(cell)[0] >= NUMBER


def without_flag(cell: str) -> str:
    if negative := LATE_MINUS.fullmatch(cell):
        return f"-{negative[1]}"
    return point_of(cell) or FLAG.sub("", cell)


def is_result(cell: str) -> bool:
    """Whether a cell is a number, perhaps flagged, or stands for one that was too small to measure."""
    return is_number(without_flag(cell)) or bool(UNMEASURED.fullmatch(cell))
