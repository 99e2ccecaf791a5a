"""Excel files, through calamine."""

import io
import re
import struct
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from pcalib.tables.errors import TableError, check_limit, quote
from pcalib.tables.numbers import NUMBER
from pcalib.tables.sheet import Sheet

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and xls begin
FILLED_ROW, FILLED_COLUMN = re.compile(rb' r="[A-Z]+(\d+)"[^>/]*>'), re.compile(rb' r="([A-Z]+)[^>/]*>')
FORMULA = re.compile(rb"<(?:\w+:)?c\b([^>]*)>\s*<[\w:]*f\b[^>]*>(?:[^<]*</[\w:]*f>)?\s*(?:<[\w:]*v>([^<]*))?")
# What may be an xls record of a formula: its size, row, column and result, and the size of its code.
XLS_FORMULA, XLS_FIELDS = re.compile(rb"(?s)\x06\0(?=.{5}\0.{18})"), struct.Struct("<3H2x8s6xH")
EMPTY_RESULT, ZERO_RESULT, EMPTY_IN_CODE = b"\x03\0\0\0\0\0\xff\xff", bytes(8), b"\x17\0"
UNWORKED = "holds a formula that seems never to have been worked out. Open the file and save it as CSV."
DAMAGED = "It may be cut short, locked with a password or in another format. Save it as CSV or xlsx."


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    try:
        (_check_xlsx if data.startswith(b"PK") else _check_xls)(data)
        book = load_workbook(io.BytesIO(data))
        return [
            _as_sheet(book.get_sheet_by_name(sheet.name, load_merged_cells=False))
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except (TableError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # damage can show anywhere, even as a panic, which is no Exception
        raise TableError(f"{name} cannot be opened as an Excel workbook ({error}). {DAMAGED}") from None


def _as_sheet(source: Any) -> Sheet:
    rows = source.to_python(skip_empty_area=False, preserve_errors=True) or [[""]]
    sheet = Sheet(source.name, "".join("\0".join(map(_text, row)) + "\n" for row in rows).encode())
    sheet.kinds[[[type(value) is float for value in row] for row in rows]] = NUMBER  # with no mark to doubt
    return sheet


def _text(value: object) -> str:
    if type(value) is float:
        return repr(value).removesuffix(".0")
    return str(getattr(value, "value", value)).replace("\0", "").replace("\r", "").replace("\n", "\r")


def _check_xlsx(data: bytes) -> None:
    """Refuse what calamine would run out of memory on, and formulas that it would read as gaps or zeros."""
    archive = ZipFile(io.BytesIO(data))
    check_limit(sum(member.file_size for member in archive.infolist()) / 1e6, "MB unpacked")
    book = archive.read("xl/workbook.xml")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): "xl/" + link.attrib["Target"].removeprefix("/xl/") for link in links}
    # Programs that write formulas without working them out leave no value, or a 0 and a request to.
    placeholders = (b"", b"0") if b'fullCalcOnLoad="1"' in book else (b"",)
    for sheet in ElementTree.fromstring(book).iterfind("{*}sheets/{*}sheet[@name]"):
        if sheet.get("state", "visible") != "visible":
            continue
        xml = archive.read(next(parts[link] for key, link in sheet.items() if key.endswith("}id")))
        height = max(map(int, FILLED_ROW.findall(xml)), default=0)
        check_limit(height * max(map(_column, set(FILLED_COLUMN.findall(xml))), default=0), "cells")
        for cell in FORMULA.finditer(xml) if b"<f" in xml or b":f" in xml else ():
            if (cell[2] or b"") in placeholders and b't="str"' not in cell[1]:
                place = b"".join(re.findall(rb' r="(\w+)"', cell[1])).decode()
                raise TableError(f"Cell {place} of sheet {quote(sheet.attrib['name'])} {UNWORKED}")


def _check_xls(data: bytes) -> None:
    """Programs that do not work formulas out give them all the result 0, or all the result ""."""
    places = []
    for record in XLS_FORMULA.finditer(data):
        size, row, column, result, code_size = XLS_FIELDS.unpack_from(data, record.end())
        if code_size and size == 22 + code_size:
            code = data[record.end() + XLS_FIELDS.size : record.end() + 2 + size]
            if result not in (EMPTY_RESULT, ZERO_RESULT) or result == EMPTY_RESULT and EMPTY_IN_CODE in code:
                return
            places.append(f"Row {row + 1}, column {column + 1}")
    if places:
        raise TableError(f"{places[0]} {UNWORKED}")


def _column(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(reversed(letters)))
