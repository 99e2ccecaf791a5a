"""From the bytes of a file to its sheets. The course roster is read through this too."""

import re

from pcalib.tables.delimited import read_delimited
from pcalib.tables.errors import AmbiguousTableError, TableError, check_size, quote
from pcalib.tables.sheet import Sheet
from pcalib.tables.workbooks import read_workbook

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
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


def read_sheets(
    data: bytes, name: str, *, delimiter: str | None = None, encoding: str | None = None
) -> list[Sheet]:
    """The visible sheets that hold anything; a text file has one. The content decides the format."""
    check_size(len(data))
    if data[:4] in WORKBOOKS:
        sheets = read_workbook(data, name)
    elif (text := _decode(data, encoding or "utf-8")) is not None:
        sheets = [read_delimited(text, name, delimiter)]
    else:
        raise _not_text(data, name, encoding or "utf-8")
    if not (sheets := [sheet for sheet in sheets if sheet.filled.any()]):
        raise TableError(f"{name} is empty.")
    return sheets


def _decode(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise TableError(f"There is no encoding {encoding!r}.") from None
    except UnicodeError:
        return None
    return None if "\0" in text or NOT_A_TABLE.match(text) else text


def _not_text(data: bytes, name: str, encoding: str) -> TableError:
    """Offer each encoding that gives lines of text, with a word of the file as it would read."""
    choices = {}
    for other, region in ENCODINGS.items():
        if re.search("[\r\n]", text := _decode(data, other) or ""):
            word = re.search(r"\w{0,12}[^\0-\x7f][^\s,;\"]{0,12}", text[:200_000])
            choices[other] = f"{region}: {quote(word[0])}" if word else region
    if choices:
        return AmbiguousTableError(f"{name} is not {encoding} text. Which is it?", "encoding", choices)
    return TableError(f"{name} is not delimited text in {encoding}, xlsx or xls. Save it as CSV or xlsx.")
