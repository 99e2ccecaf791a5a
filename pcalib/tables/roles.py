"""The rules that tell a row of data from a title, a heading or a remark."""

import re

import numpy as np

from pcalib.tables.draft import Draft, are_years, pattern
from pcalib.tables.numbers import UNMEASURED, WORD, Array, is_number, is_result, read_cell
from pcalib.tables.ratings import point_of

DATA, REMARK, TITLE, HEADING = range(4)
REMARKS = re.compile(r"(?i)#(\s|#|$)|![a-z]|(sources?|notes?)\s*:")
RULED = re.compile(r"[-=]{3,}")
SCALED = re.compile(r"-?\d+\.\d+[KMB]")


def find_roles(draft: Draft) -> Array:
    """A row with most of its numbers is data. Only the others need to be looked at."""
    sheet = draft.sheet
    roles = np.where(sheet.filled, DATA, REMARK)
    if sheet.numbers.any():
        draft.survey(np.flatnonzero(sheet.numbers))
        lacks_numbers = (sheet.filled > 0) & (2 * sheet.numbers <= len(draft.numeric))
        for i in np.flatnonzero(lacks_numbers | sheet.marked).tolist():
            roles[i] = _role(draft, i)
    return roles


def _role(draft: Draft, i: int) -> int:
    sheet, row = draft.sheet, draft.sheet.row(i)
    is_full = len(row) == draft.width and sheet.numbers[i] >= len(draft.numeric)  # as "# of trees" may be
    if REMARKS.match(row[0]) and not (is_full and row[0].startswith("# ")) or all(map(RULED.fullmatch, row)):
        return REMARK
    parts = re.split(r"[;|,\s]+", " ".join(row).strip())
    if not sheet.numbers[i] and sum(map(is_number, parts)) >= max(2, 0.7 * len(parts)):
        return DATA  # but damaged: it has another separator
    is_stray = (sheet.numbers[i] or len(draft.numeric) == 1) and sheet.numbers[max(0, i - 1) : i].any()
    is_heading = is_worded(draft, i) and not (is_stray or _is_unmeasured(draft, i) or _is_rated(draft, i))
    if is_heading or _spans_names(draft, i):
        return HEADING
    is_sentence = sheet.delimiter == " " and len(row) > max(3 * sheet.numbers[i], draft.width + 1)
    is_note = not sheet.numbers[i] and (len(row) != draft.width or _has_lone_words(draft, i))
    return TITLE if is_sentence or is_note else DATA


def _is_unmeasured(draft: Draft, i: int) -> bool:
    """Whether a row repeats one word, as "S4, absent, absent" does, and is labelled as its neighbour is."""
    sheet, words = draft.sheet, [word.lower() for word in _words(draft, i)]
    beside = [k for k in (i - 1, i + 1) if 0 < k < len(sheet.filled) and sheet.numbers[k] > 1]
    if not (i and beside and sheet.filled[i - 1] >= sheet.filled[i] and len(words) > len(set(words)) == 1):
        return False
    label, other = map(pattern, sheet.cells(np.array([i, beside[0]]), 0))
    if label != other or not label:
        return False
    if "9" in label or sheet.numbers[i]:
        return True
    below = _words(draft, i + 1) if i + 1 < len(sheet.filled) else []
    is_among_settings = not sheet.numbers[i - 1] or any(word.lower() != words[0] for word in below)
    could_be_unit = len(words[0]) < 3 or "/" in words[0]
    return not (is_among_settings or could_be_unit)


def _is_rated(draft: Draft, i: int) -> bool:
    """Whether a row's words are ratings that others gave too, unlike a name such as "1. Age"."""
    if not all(map(point_of, words := _words(draft, i))):
        return False
    nearby = range(max(0, i - 30), min(i + 30, len(draft.sheet.filled)))
    return any({*words} & {*_words(draft, k)} for k in nearby if k != i)


def _spans_names(draft: Draft, i: int) -> bool:
    """Whether a row has a few years, in merged cells above a row of names."""
    numbers = draft.sheet.values[i, draft.sheet.kinds[i] > WORD]
    return (
        len(numbers) > 1
        and are_years(numbers)
        and i + 1 < len(draft.sheet.filled)
        and is_worded(draft, i + 1)
    )


def is_worded(draft: Draft, i: int) -> bool:
    """Whether a row has words, more than numbers, over at least half of the columns of numbers."""
    sheet = draft.sheet
    words = sum(not (UNMEASURED.fullmatch(word) or SCALED.fullmatch(word)) for word in _words(draft, i))
    fits = abs(sheet.widths[i] - draft.width) <= 1 and sheet.filled[i] >= min(2, draft.width)
    return bool(fits and words > sheet.numbers[i] and 2 * words >= len(draft.numeric))


def _words(draft: Draft, i: int) -> list[str]:
    return [cell for cell in draft.over_numbers(i) if read_cell(cell)[0] == WORD]


def _has_lone_words(draft: Draft, i: int) -> bool:
    """Whether words stand where numbers should, alone in their row or just after a blank line."""
    filled = draft.sheet.filled
    stands_alone = filled[i] == 1 and len(draft.numeric) > 2 or 0 in filled[max(0, i - 2) : i]
    return bool(stands_alone and (words := _words(draft, i)) and not any(map(is_result, words)))
