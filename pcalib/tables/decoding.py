"""From bytes to text. Where the stated encoding does not fit, the reader asks and does not guess."""

import re

from pcalib.tables.errors import AmbiguousTableError, TableError, quote

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "cp932": "Japanese, Shift-JIS",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
}
NOT_A_TABLE = re.compile(r"(?i)\s*(%PDF|<\?xml|<!doctype|<html|<table|\{\s*\"|\[\s*[{\[])")


def decode(data: bytes, name: str, encoding: str) -> str:
    """The error offers each encoding that gives lines of text, with a word of the file as it would read."""
    if (text := _as_text(data, encoding)) is not None:
        return text
    choices = {}
    for other, region in ENCODINGS.items():
        if re.search("[\r\n]", text := _as_text(data, other) or ""):
            word = re.search(r"\w{0,12}[^\0-\x7f][^\s,;\"]{0,12}", text[:200_000])
            choices[other] = f"{region}: {quote(word[0])}" if word else region
    if choices:
        raise AmbiguousTableError(f"{name} is not {encoding} text. Which is it?", "encoding", choices)
    raise TableError(f"{name} is not delimited text in {encoding}, xlsx or xls. Save it as CSV or xlsx.")


def _as_text(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise TableError(f"There is no encoding {encoding!r}.") from None
    except UnicodeError:
        return None
    return None if "\0" in text or NOT_A_TABLE.match(text) else text
