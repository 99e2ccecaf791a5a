"""Excel files."""

import datetime
import io
import struct
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal

from pcalib.tables import AmbiguousTableError, TableError, parse_table, read_sheets, read_table

DATA = [["a", "b"], [1.234, 2], [3.125, 5]]


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def edited(data, old, new):
    source, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


def test_the_one_visible_sheet_of_numbers_is_found():
    data = workbook(hidden=["old"], about=[["Made in", 2024]], old=[[7, 7], [8, 9]], data=DATA)
    assert_array_equal(parse_table(data, "wrongly named.csv").values, DATA[1:])


def test_two_sheets_of_data_are_a_question():
    data = workbook(spring=DATA, autumn=[["c", "d"], [9, 8], [7, 5]])
    with pytest.raises(AmbiguousTableError, match="spring.*autumn"):
        parse_table(data)
    assert parse_table(data, sheet="autumn").columns == ("c", "d")
    with pytest.raises(TableError, match="no sheet 'winter'"):
        parse_table(data, sheet="winter")


def test_stored_numbers_are_never_reread_under_another_decimal_mark():
    rows = [[], [None, "a", "b"], [None, 1.234, "7,5"], [None, "3,5", 1e-20], [None, 2.5, "#DIV/0!"]]
    assert_array_equal(parse_table(workbook(s=rows)).values, [[1.234, 7.5], [3.5, 1e-20], [2.5, np.nan]])


def test_dates_are_text_and_a_date_among_numbers_is_caught():
    day = datetime.datetime(2024, 3, 1)
    table = parse_table(workbook(s=[["day", "ok", "a"], [day, True, 1], [day, False, 2]]))
    assert table.columns == ("a",)
    assert table.text["day"][0] == "2024-03-01"
    with pytest.raises(AmbiguousTableError, match="Line 4 has “2024-03-01”"):
        parse_table(workbook(s=[*DATA, [day, 4]]))


def test_ids_stay_text():
    assert read_sheets(workbook(s=[["007", 1200345, 12.0]]), "r.xlsx")[0].rows == [["007", "1200345", "12"]]


def test_a_formula_needs_its_value():
    data = workbook(s=[*DATA, [4, "=B2+B3"]])
    empty = (
        b"<v />"
        if b"<v />" in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
        else b"<v></v>"
    )
    for uncalculated in (data, edited(data, empty, b"<v>0</v>")):
        with pytest.raises(TableError, match="Cell B4 .* formula"):
            parse_table(uncalculated)
    assert parse_table(edited(data, empty, b"<v>7</v>")).values[-1, 1] == 7


def test_a_wrong_record_of_the_size_loses_nothing():
    assert_array_equal(parse_table(edited(workbook(s=DATA), b"A1:B3", b"A1:A1")).values, DATA[1:])


def test_cells_keep_their_lines_and_columns():
    rows = [[None, " x ", True, -1.5e-7], [], [datetime.time(9, 30), None, "a &\nb", 10**12], ["end"]]
    [sheet] = read_sheets(workbook(s=rows), "t.xlsx")
    assert sheet.rows[:2] == [["", "x", "True", "-1.5e-07"], ["09:30:00", "", "a &\nb", "1000000000000"]]
    assert sheet.lines == [1, 3, 4]


def test_a_formula_on_a_hidden_sheet_does_not_matter():
    assert_array_equal(parse_table(workbook(hidden=["old"], old=[["=1+1"]], data=DATA)).values, DATA[1:])


def test_a_cut_workbook_is_refused():
    with pytest.raises(TableError, match="cut short"):
        parse_table(workbook(s=DATA)[:-200])


def test_a_small_file_that_unpacks_hugely_is_refused():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for part in range(26):
            archive.writestr(f"xl/worksheets/sheet{part}.xml", bytes(10_000_000))
    with pytest.raises(TableError, match="limit is 250 MB unpacked"):
        parse_table(data.getvalue())


def test_a_far_off_cell_is_refused_and_not_padded_to():
    data = edited(workbook(s=[[1, 2]] * 2000), b'r="B2000"', b'r="XFD1048576"')
    with pytest.raises(TableError, match="limit is 10,000,000 cells"):
        parse_table(data)


def test_a_missing_package_is_not_called_damage(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(ImportError, match="python_calamine"):
        parse_table(workbook(s=DATA))


def test_an_old_workbook_is_read_from_its_second_sheet():
    table = read_table(Path(__file__).with_name("exports") / "second-sheet.xls")
    assert table.columns == ("N", "N (2)", "area")
    assert table.values.tolist() == [[1, 12, 1.234], [2, 30, 3.125], [3, 17, 2.5]]
    assert table.text["day"][0] == "2024-03-01"


def test_a_formula_in_an_old_workbook_needs_its_value():
    exports = Path(__file__).with_name("exports")
    data, empty = (exports / "unworked-formula.xls").read_bytes(), b"\x03\0\0\0\0\0\xff\xff"
    for placeholder in (empty, struct.pack("<d", 0)):
        with pytest.raises(TableError, match="Row 4, column 2 .* formula"):
            parse_table(data.replace(empty, placeholder))
    assert parse_table(data.replace(empty, struct.pack("<d", 7))).values[-1, 1] == 7
    # Here the formula is IF(A4>3,"",1), and its result really is empty.
    assert_array_equal(read_table(exports / "empty-formula.xls").values, [[1.5, 2], [3, 5], [4, np.nan]])
