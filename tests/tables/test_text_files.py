"""Delimited text as people save it: the right numbers, or a message that names the line."""

import csv
import io
import itertools
import pickle
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pcalib import pca
from pcalib.tables import AmbiguousTableError, TableError, parse_table, read_sheets, read_table

CLEAN = "site,depth,flow\nNorth,1.5,20\nÉtang,-2.25,31\nSouth,3,47\nWest,0.5,12\n"
VALUES = [[1.5, 20], [-2.25, 31], [3, 47], [0.5, 12]]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
NAN = np.nan


def parse(text, /, **options):
    return parse_table(text if isinstance(text, bytes) else text.encode(), "t.csv", **options)


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "decimal commas and tabs": EUROPEAN.replace(";", "\t"),
    "decimal commas and spaces": EUROPEAN.replace(";", " "),
    "quoted decimal commas": EUROPEAN.replace(";", '","').replace("\n", '"\n"').join('""')[:-2],
    "aligned": CLEAN.replace(",", "    "),
    "bars": CLEAN.replace(",", " | "),
    "space after comma": CLEAN.replace(",", ", "),
    "declared separator": "sep=;\n" + EUROPEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "each line in quotes": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "types": CLEAN.replace("flow\n", "flow\nstring,double,double\n"),
    "title": "River survey 2024\n\n" + CLEAN,
    "title with commas": "Rivers, lakes, ponds\n" + CLEAN,
    "padded title": "River survey,,\n,,\n" + CLEAN,
    "settings": "Year,2024,\nGauge,7,\n" + CLEAN,
    "comments": "# made by hand\n" + CLEAN.replace("South", "# checked, twice\nSouth"),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators in the body": CLEAN.replace("\n", ",\n").replace("flow,", "flow"),
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "units": CLEAN.replace("flow\n", "flow\n,m,l/s\n"),
    "bracketed units": CLEAN.replace("flow\n", "flow\n(name),(fathoms),(gallons)\n"),
    "dashes for units": CLEAN.replace("flow\n", "flow\n,-,-\n"),
    "full-width digits": CLEAN.replace("1.5", "１．５"),
    "rounded total": CLEAN + "All sites,2.76,110\n",
    "Markdown": CLEAN.replace("flow\n", "flow\n:--,--:,--:\n").replace(",", " | "),
    "group names": ",measured,measured\n" + CLEAN,
    "total": CLEAN + "Total,2.75,110\n",
    "unlabelled total": CLEAN + ",2.75,110\n",
    "total on top": CLEAN.replace("North", "Nation,2.75,110\nNorth"),
    "overall mean": CLEAN + "Overall,0.6875,27.5\n",
    "mean and deviation": CLEAN + "Mean,0.6875,27.5\nSD,2.2,15.2\n",
    "footnote": CLEAN + "\nSource: survey, 2024\nAll depths at noon\n",
    "closing time": CLEAN + "\nEnd time:,12/03/2021 10:14,\n",
    "legend": CLEAN.replace("flow\n", "flow\nSites,,\n") + "\nSpecial value,,\n:,not available,\n",
    "Unicode minus": CLEAN.replace("-", "−"),
    "accountant's minus": CLEAN.replace("-2.25", "(2.25)"),
    "exponents": CLEAN.replace("47", "4.7E+01").replace("0.5", "+.5"),
    "doubled tab": CLEAN.replace(",", "\t").replace("\t47", "\t\t47"),
    "pandas, saved twice": "".join(
        f"{i - 1 if i else ''},{line}\n"
        for i, line in enumerate(CLEAN.replace("site", "Unnamed: 0").splitlines())
    ),
    "R's row names": CLEAN.replace("site,", "").replace(",", " "),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_every_way_of_saving_gives_the_same_table(text):
    table = parse(text)
    assert_array_equal(table.values, VALUES)
    assert table.columns == ("depth", "flow")
    assert table.rows == ("North", "Étang", "South", "West")


@pytest.mark.parametrize("layout", ["{} {} {}", "{:14} {:>6} {:>6}", "{:14}\t{:<8}{}"])
@pytest.mark.parametrize(
    "names",
    [
        ("New York", "Chicago", "Houston", "Dallas"),
        ("New York", "Salt Lake City", "El Paso", "Dallas"),
        tuple("St. Louis" if k == 701 else f"Town{k}" for k in range(900)),
    ],
)
def test_names_may_hold_the_spaces_that_separate_cells(layout, names):
    values = np.random.default_rng(0).uniform(10, 90, (len(names), 2)).round(1)
    rows = [("city", "pop", "area"), *((name, *row) for name, row in zip(names, values, strict=True))]
    table = parse("".join(layout.format(*row).expandtabs() + "\n" for row in rows))
    assert (table.rows, table.columns) == (names, ("pop", "area"))
    assert_array_equal(table.values, values)


def test_wide_gaps_keep_any_name_whole():
    table = parse(
        "Craft      Launch site   Crew size   Days aloft\n"
        "Apollo 11  Merritt Is.   3           8.1\n"
        "Vostok     Baikonur      1           0.1\n"
        "Gemini 7   Cape Kennedy  2           13.8\n"
    )
    assert (table.rows, table.columns) == (("Apollo 11", "Vostok", "Gemini 7"), ("Crew size", "Days aloft"))
    assert table.text["Launch site"] == ("Merritt Is.", "Baikonur", "Cape Kennedy")
    assert_array_equal(table.values, [[3, 8.1], [1, 0.1], [2, 13.8]])


def test_two_columns_of_words_are_not_taken_for_one_name():
    text = "site soil a b\nAsh clay 1 20\nElm sand 4 31\nOak clay 2 47\nTotal 7 98\nMean 2.3 32.7\n"
    table = parse(text, ragged="drop")
    assert (table.rows, table.text["soil"]) == (("Ash", "Elm", "Oak"), ("clay", "sand", "clay"))


def test_rows_with_no_numbers_are_pointed_out():
    table = parse(CLEAN.replace("South", "Lowlands,,\nSouth"))
    assert table.notes[1:] == ("Line 4 has no numbers, and is kept as gaps: “Lowlands”.",)
    table = parse(CLEAN.replace("South", "Lowlands,,\nEast,NA,NA\nSouth"))
    assert table.notes[1].endswith("“Lowlands”. The same goes for 1 more line.")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ('a,b\n"1,234.5",1\n"2,000",2\n', [[1234.5, 1], [2000, 2]]),
        ('a,b\n"1,234",1.5\n987,2\n', [[1234, 1.5], [987, 2]]),
        ("a;b\n1.234;7,5\n987;2\n", [[1234, 7.5], [987, 2]]),
        ("a;b\n1,234;0,125\n2,500;2\n", [[1.234, 0.125], [2.5, 2]]),
        ("a;b\n1 234,5;1'000\n2\u202f000;2\n", [[1234.5, 1000], [2000, 2]]),
        ("a,b\n1.234,1\n2.500,2\n", [[1.234, 1], [2.5, 2]]),
        ('a,b\n"12,34,567",1\n5,2\n', [[1234567, 1], [5, 2]]),
        ("a,b\n12%,$5\n7.5 %,-$6.5\n", [[12, 5], [7.5, -6.5]]),
        ("a;b\n3,5 €;1\n4 €;2\n", [[3.5, 1], [4, 2]]),
        ("a,b\nNA,1\nn/a,2\n?,3\n#N/A,4\n,5\n-,6\n7,NULL\n", [*([NAN, b] for b in range(1, 7)), [7, NAN]]),
        ("a\tb\tc\n1\t\t3\n4\t5\t\n\t8\t9\n", [[1, NAN, 3], [4, 5, NAN], [NAN, 8, 9]]),
        ("a,b,c\n1,,\n4,5,6\n7,8,9\n", [[1, NAN, NAN], [4, 5, 6], [7, 8, 9]]),
        ("1,NA,NA\n4,5,6\n7,8,2\n", [[1, NAN, NAN], [4, 5, 6], [7, 8, 2]]),
        ("1,2,3\n4,5,6\n7,8,10\n", [[1, 2, 3], [4, 5, 6], [7, 8, 10]]),
        ("1,5 2,5\n3,5 1,25\n", [[1.5, 2.5], [3.5, 1.25]]),
        ("day,t,a\n2024-01-02,10:30,1\n01.02.2024,11:00,2\n1/2/24,9:00,3\n", [[1], [2], [3]]),
        ("id,a\n007,1\n012,5\n130,2\n", [[1], [5], [2]]),
        (",a,b\n0,5,6\n1,7,9\n", [[5, 6], [7, 9]]),
        ("# a b\n1.5 2\n3 4\n", [[1.5, 2], [3, 4]]),
        ("name,a,b\nSite 1,120,345\nSite 2,130,360\n", [[120, 345], [130, 360]]),
        ("name\ta\tb\nApollo 11\t3\t4\nApollo 12\t5\t7\n", [[3, 4], [5, 7]]),
        ("tags,a,b\nx;y,1,2\nz;w,3,5\n", [[1, 2], [3, 5]]),
        ('note,a,b\n"two\nlines, and a comma",1,2\nx,3,5\n', [[1, 2], [3, 5]]),
        ("grade,a,b\naverage,1,2\ngood,3,5\naverage,4,1\n", [[1, 2], [3, 5], [4, 1]]),
        ("seat,stars,volume,a\n12A,3*,1.5B,1\n14C,5*,2.5K,2\n", [[1], [2]]),
        ("a\n1.5\n2.5\n", [[1.5], [2.5]]),
        (" YR   MON  SEA\n1950   1  23.1\n1951   2  24.5\n", [[1950, 1, 23.1], [1951, 2, 24.5]]),
        (
            "n\ta b  c\nAsh\t\t58   13\t9\nWillow\t42   0  7\nElm\t\t13   2\t1\n",
            [[58, 13, 9], [42, 0, 7], [13, 2, 1]],
        ),
        ("# made, by, us\n" * 50 + "a;b\n1.5;2\n3;7\n", [[1.5, 2], [3, 7]]),
        ("a b\n1.0D+00 -2.5D-01\n3.0D+02 4\n", [[1, -0.25], [300, 4]]),
        ("a,b\n1,2.75\n4,3.25\n2,17.3", [[1, 2.75], [4, 3.25], [2, 17.3]]),
    ],
)
def test_cells_get_their_values(text, values):
    assert_array_equal(parse(text).values, values)


@pytest.mark.parametrize(
    "header",
    [
        "country,2019,2020,2021,2022",
        "geo,2019,2020,2021,2022*",
        "id,2 h,6 h,1 d,400 nm",
        ",400,402.5,410,411",
        "sample,400,410,420,430",
        "id,400,410,420,sum",
    ],
)
def test_years_and_wavelengths_are_a_header(header):
    table = parse(header + "\nA,1,5,2,8\nB,3,4,9,1\nC,2,7,3,3\nD,5,1,1,2\n", header="sum" in header or None)
    assert table.columns == tuple(header.split(",")[1:])
    assert table.rows == ("A", "B", "C", "D")


@pytest.mark.parametrize(
    ("text", "line", "answer", "values"),
    [
        ("a;b\n7;1\n1.234;2\n", 3, {"decimal": ","}, [[7, 1], [1234, 2]]),
        ("a\tb\n1,234\t1\n7\t2\n", 2, {"decimal": ","}, [[1.234, 1], [7, 2]]),
        ('a,b\n"1,234",1\n7,2\n', 2, {"decimal": "."}, [[1234, 1], [7, 2]]),
        ("a,b\n1,2\n\n<0.1,3\n4,5\n", 4, {"stray": "missing"}, [[1, 2], [NAN, 3], [4, 5]]),
        ("a,b\noops,2\n1,3\n4,5\n", 2, {"stray": "text"}, [[2], [3], [5]]),
        ("a,b\n1,2\n1e999,3\n", 3, {"stray": "missing"}, [[1, 2], [NAN, 3]]),
        ("a,b\n1,2\ninf,3\n", 3, {"stray": "missing"}, [[1, 2], [NAN, 3]]),
        ("a;b\n1,5;2\n2,5;3\n3.5;1\n", 2, {"decimal": "both"}, [[1.5, 2], [2.5, 3], [3.5, 1]]),
        ("q\ts\n1,2\t4\n2,3\t7\n", 2, {"decimal": ","}, [[1.2, 4], [2.3, 7]]),
        ("a,b\n1,2\n3,4\na,b\n5,6\n", 4, {"block": "all"}, [[1, 2], [3, 4], [5, 6]]),
        ("a,b\n1,2\n3,4\n\nc,d,e\n5,6,1\n7,8,0\n", 5, {"block": 1}, [[1, 2], [3, 4]]),
        ("n,2019,2020\nA,1,2\nB,4,3\n\nn,2021,2022\nA,6,5\nB,7,9\n", 5, {"block": 2}, [[6, 5], [7, 9]]),
        ("a,b,c\n1,2,3\n4,5\n7,8,9\n", 3, {"ragged": "keep"}, [[1, 2, 3], [4, 5, NAN], [7, 8, 9]]),
        ("a,b,c\n1,2,3\n9.36;21.23;30.63\n7,8,9\n", 3, {"ragged": "drop"}, [[1, 2, 3], [7, 8, 9]]),
        ("a,b,c\n9.36;21.23;30.63\n1,2,3\n7,8,9\n", 2, {"ragged": "drop"}, [[1, 2, 3], [7, 8, 9]]),
        ("a,b,c\n1,2,3\n7,8,9\nm3;9.36;21.23;30.63\n", 4, {"ragged": "drop"}, [[1, 2, 3], [7, 8, 9]]),
        ("a,b\n1,2.50\n4,3.25\n2,17.3", 4, {"ragged": "drop"}, [[1, 2.5], [4, 3.25]]),
        ("a;b\n1;2,50\n4;3,25\n2;1", 4, {"ragged": "keep"}, [[1, 2.5], [4, 3.25], [2, 1]]),
        ("n,a,b,c\nUnits,,,V\n[0],x,y,z\nA,1,2,5\nB,4,3,1\n", 4, {"header": (1,)}, [[1, 2, 5], [4, 3, 1]]),
        ("a,b\n$5,1\n€6,2\n", 2, {"text": (1,)}, [[1], [2]]),
        (CLEAN + "\nStandards,,\nname,dose,\nA,1,\nB,2,\n", 7, {"block": 1}, VALUES),
        ("n,a,b\nA,1,2\nB,3.5 e,4 p\nC,7,5\n", 3, {"stray": "number"}, [[1, 2], [3.5, 4], [7, 5]]),
        ("n,a,b\nA,3.5*,40 p\nB,1,2\nC,7,5\n", 2, {"stray": "number"}, [[3.5, 40], [1, 2], [7, 5]]),
        ("n,a,b\nA,1,2.5 p\nB,4,3.5 p\n", 2, {"stray": "number"}, [[1, 2.5], [4, 3.5]]),
        ("n,a,b\nA,1,2.5 p\nB,4,3.5 p\n", 2, {"stray": "missing"}, [[1], [4]]),
        ("n,a,b\nA,1.0A,2.0B\nB,1.5A,2.25E\n", 2, {"stray": "number"}, [[1, 2], [1.5, 2.25]]),
        ("n,a,b\nA,1.5K,4.5M\nB,1,2\nC,7,5\n", 2, {"stray": "missing"}, [[NAN, NAN], [1, 2], [7, 5]]),
        (CLEAN + "\nA,900,7000\nB,800,9000\n", 7, {"block": 1}, VALUES),
        ("n,a,b,c\nLabel,1,1,2\n" + "x,.5,1.5,2.5\n" * 3, 2, {"lines": ((3, 5),)}, [[0.5, 1.5, 2.5]] * 3),
        (CLEAN + "SE,1,9\nTotal,3.75,119\n", 6, {"totals": "proven"}, [*VALUES, [1, 9]]),
        (CLEAN + "Mean,0.6875,27.5\nCI,2,15\n", 7, {"totals": "drop"}, VALUES),
        (CLEAN + "Ocean,900,7000\n", 6, {"lines": ((2, 5),)}, VALUES),
        (CLEAN + "Total,1,20\nTotal,3.75,130\n", 6, {"totals": "drop"}, VALUES),
        ("a,b,c\n1,2,3\n4 5,6,\n7,8,9\n", 3, {"stray": "missing"}, [[1, 2, 3], [NAN] * 3, [7, 8, 9]]),
        ("id,1,2,3\nA,4,5,2\nB,1,3,3\n", 1, {"header": True}, [[4, 5, 2], [1, 3, 3]]),
        ("400,403,410\n1,2,3\n2,3,5\n2,2,4\n", 1, {"header": True}, [[1, 2, 3], [2, 3, 5], [2, 2, 4]]),
        ("0,1,2\n0.5,1.5,0.2\n1,0.3,2.5\n", 1, {"header": True}, [[0.5, 1.5, 0.2], [1, 0.3, 2.5]]),
        ("0,1\n1.5,20\n2.5,3\n", 1, {"header": True}, [[1.5, 20], [2.5, 3]]),
        ("dose,5,30\nA,1.5,20\nB,9,3.5\n", 1, {"header": True}, [[1.5, 20], [9, 3.5]]),
        ("day,1,3,7,14\nA,4,2,9,8\nB,1,9,3,20\n", 1, {"header": True}, [[4, 2, 9, 8], [1, 9, 3, 20]]),
        ("Höhe\n1,5\n2,25\n", 2, {"delimiter": ";"}, [[1.5], [2.25]]),
        ("Counts\n1,5\n2,25\n", 2, {"delimiter": ","}, [[1, 5], [2, 25]]),
        ("n,a,b\nA,ND,ND\nB,1,3\nC,4,2\n", 2, {"stray": "missing"}, [[NAN, NAN], [1, 3], [4, 2]]),
        ("n,a,b\nA,<0.1,<5\nB,1,3\nC,4,2\n", 2, {"stray": "missing"}, [[NAN, NAN], [1, 3], [4, 2]]),
        ("n,a,b\nA,1,ND\nB,3,2.5\nC,4,ND\n", 2, {"stray": "missing"}, [[1, NAN], [3, 2.5], [4, NAN]]),
        (CLEAN.replace("South", "# of wells"), 4, {"lines": ((2, 5),)}, VALUES),
        (CLEAN.replace("South", "# bad,9,9\nSouth"), 4, {"lines": ((2, 3), (5, 6))}, VALUES),
        ("n,a,b\nA,1,\nB,lost,lost\nC,4,2\nD,3,5\n", 3, {"block": "all"}, [[1, NAN], [4, 2], [3, 5]]),
        ("firm,a,b\nShell,5,1\nTotal,4,2\nEni,3,7\n", 3, {"totals": "keep"}, [[5, 1], [4, 2], [3, 7]]),
    ],
)
def test_a_doubt_is_a_question_that_names_its_line(text, line, answer, values):
    with pytest.raises(AmbiguousTableError, match=f"^Line {line}\\b") as question:
        parse(text)
    assert answer[question.value.option] in question.value.choices
    assert_array_equal(parse(text, **answer).values, values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no column of numbers"),
        ("a,b\nx,y\n", "no column of numbers"),
        ("a,b,c\n1,2,3\n4,5\n7,8,9\n", "Line 3 has 2 cells"),
        ("a,b,c\n1,2,3\n4,5,6,7\n7,8,9\n", "Line 3 has 4 cells"),
        ("a,b,c\n1,2,3\n4,5,6\n7,8", "Line 4 .* cut short"),
        ("a;b;c\n1,5;2,5;3\n4,5;5,5\n7,5;8,5;9\n", "Line 3 has 2 cells"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "Line 2 has 4 cells"),
        ("a,b\n1,5,2,5,1\n3,5,4,5,7\n", "Line 2 has 5 cells"),
        ("a,b\n1.5,2,3\n2.5,4,5\n", "Line 2 has 3 cells"),
        ('n,a\n"x,1\ny,2\n', "Line 2 opens a quotation"),
        ('n,a\nw,0\n"x,1\ny,2\n"z,3\n', "Line 3 opens a quotation"),
        ("a,b\n50%,1\n0.5,2\n", "mix units"),
        ("a,b\n1,2\n3,4\n\nc,d\n5,6\n7,8\n", "Line 5 .* second table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not delimited text"),
        ("<html><table><tr><td>1,2", "not delimited text"),
        (b"PK\x03\x04broken", "cannot be opened"),
        (b"\xd0\xcf\x11\xe0broken", "cannot be opened"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(text, message):
    with pytest.raises(TableError, match=message):
        parse(text)


def test_what_was_left_out_is_reported():
    table = parse("Survey\n" + CLEAN + "Total,2.75,110\n")
    assert table.lines == (3, 4, 5, 6)
    assert [note[:15] for note in table.notes[1:]] == ["Left out line 1", "Left out line 7"]
    assert list(table.text) == ["site"]


def test_a_row_of_types_does_not_pass_for_the_header():
    text = "kind,1801.2,1797.4,1793.5\nd,c,c,c\nclass\nx,0.1,0.2,0.4\nx,0.3,0.1,0.2\n"
    with pytest.raises(AmbiguousTableError, match="which of the lines above") as question:
        parse(text, block=2)
    assert (1,) in question.value.choices
    assert parse(text, block=2, header=(1,)).columns == ("1801.2", "1797.4", "1793.5")


def test_repeated_names_are_told_apart():
    assert parse("N,N\n1,5\n4,2\n", header=True).values.tolist() == [[1, 5], [4, 2]]
    assert parse("N,N,N (2)\n1,5,3\n4,2,7\n").columns == ("N", "N (2)", "N (2) (2)")


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [
        (",Sepal,,Petal,\nid,L,W,L,W", "L", "W"),
        ("id,Sepal,,Petal,\n,L,W,L,W", "L", "W"),
        (",Sepal,Sepal,Petal,Petal\n,mean,std,mean,std", "mean", "std"),
        ("id,Sepal,,Petal,\n,2019,2020,2019,2020", "2019", "2020"),
    ],
)
def test_a_header_of_two_rows_is_joined(header, first, second):
    table = parse(header + "\nA,4,2,9,8\nB,1,9,3,5\n")
    assert table.columns == (f"Sepal {first}", f"Sepal {second}", f"Petal {first}", f"Petal {second}")
    assert table.values.tolist() == [[4, 2, 9, 8], [1, 9, 3, 5]]


def test_a_question_is_joined_to_the_items_below_it():
    table = parse("id,wave,Rate,,Age\n,,speed,price,in full\n1,1,4,2,31\n2,1,5,3,47\n3,2,1,3,28\n")
    assert table.columns == ("id", "wave", "Rate speed", "Rate price", "Age in full")


@pytest.mark.parametrize("columns", [["Murder", "Assault"], ["murder rate", "Assault"], [0, 1]])
def test_what_pandas_prints_and_saves_is_read(columns):
    frame = pd.DataFrame([[11.1, 254], [7.3, 120], [9, 31]], ["New York", "Ohio", "Route 66"], columns)
    for text in (frame.to_string(), frame.to_csv()):
        table = parse(text)
        assert_array_equal(table.values, frame)
        assert (table.rows, table.columns) == (tuple(frame.index), tuple(map(str, columns)))


def test_what_pandas_prints_without_its_index_is_read():
    frame = pd.DataFrame([[19.62, 17.96], [20.84, 12.31], [13.28, 7.31]], columns=["pop", "birth rate"])
    table = parse(frame.to_string(index=False))
    assert_array_equal(table.values, frame)
    assert table.columns == ("pop", "birth rate")


LEVELS = pd.MultiIndex.from_product([["East", "North Sea"], [2021, 2022, 2023]], names=["site", "year"])
MEASURES = pd.DataFrame(np.random.default_rng(0).uniform(10, 90, (6, 4)).round(2), columns=[*"wxyz"])


def test_a_printed_index_of_two_levels_names_the_rows():
    table = parse(MEASURES.set_axis(LEVELS).to_string())
    assert_array_equal(table.values, MEASURES)
    assert table.rows == tuple(f"{site} {year}" for site, year in LEVELS)


@pytest.mark.parametrize("index_name", [None, "site"])
def test_printed_columns_of_two_levels_get_both_names(index_name):
    columns = pd.MultiIndex.from_product([["Ca", "Mg"], ["mean", "max"]])
    table = parse(MEASURES.set_axis(columns, axis=1).rename_axis(index_name).to_string())
    assert_array_equal(table.values, MEASURES)
    assert table.columns == ("Ca mean", "Ca max", "Mg mean", "Mg max")


def test_a_blank_in_a_printed_table_is_a_gap():
    frame = MEASURES.mask(np.eye(6, 4, -1, dtype=bool))
    assert_array_equal(parse(frame.to_string(na_rep="")).values, frame)


@pytest.mark.parametrize("shape", [{"line_width": 20}, {"max_rows": 4, "show_dimensions": True}])
def test_a_table_that_is_printed_in_part_is_refused(shape):
    with pytest.raises(TableError, match="shortened or wrapped"):
        parse(MEASURES.to_string(**shape))


def test_three_levels_of_merged_names_are_joined():
    header = ",2022,,,,2023,,,\n,Town,,Farm,,Town,,Farm,\nstate,M,F,M,F,M,F,M,F\n"
    table = parse(
        header + pd.concat([MEASURES, MEASURES**2], axis=1).set_axis([*"ABCDEG"]).to_csv(header=False)
    )
    assert table.columns[::3] == ("2022 Town M", "2022 Farm F", "2023 Farm M")
    assert len(table.values) == 6


def test_a_second_table_at_the_side_is_a_question():
    text = "a,b,,,Mean\n1,20,,a,3\n4,31,,b,25\n2,17,,,\n5,32,,,\n"
    with pytest.raises(AmbiguousTableError, match="“Mean” in what seems a second table") as question:
        parse(text)
    columns = [parse(text, text=answer).columns for answer in question.value.choices]
    assert columns == [("a", "b"), ("a", "b", "Mean")]


@pytest.mark.parametrize(("cell", "value"), [("4.5²", 4.5), ("1 - Never", 1), ("5 = Always", 5)])
def test_a_footnote_mark_or_the_anchor_of_a_scale_can_be_dropped(cell, value):
    text = f"a,b\n2,3\n4,{cell}\n3,2\n"
    with pytest.raises(AmbiguousTableError, match="stray='number'"):
        parse(text)
    assert parse(text, stray="number").values[1, 1] == value


def test_limits(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(51_000_000)
    with pytest.raises(TableError, match="limit is 50 MB"):
        read_table(tmp_path / "big.csv")
    with pytest.raises(TableError, match="limit is 10,000,000 cells"):
        parse(b"1," * 10_000_001)


def test_bad_options_are_refused():
    with pytest.raises(ValueError, match="decimal must be"):
        parse(CLEAN, decimal="comma")
    with pytest.raises(ValueError, match="delimiter must be"):
        parse(CLEAN, delimiter="::")
    for options in (
        {"header": 1},
        {"header": [0]},
        {"lines": (2, 5)},
        {"lines": [(2, 9)]},
        {"text": ["flow"]},
    ):
        with pytest.raises(ValueError, match="must be a list of"):
            parse(CLEAN, **options)
    with pytest.raises(TypeError, match="no option 'skiprows'"):
        parse(CLEAN, skiprows=1)
    with pytest.raises(ValueError, match="klingon"):
        parse(CLEAN, encoding="klingon")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("windows-1252", "Étang"), ("windows-1250", "Łódź"), ("cp932", "東京都"), ("utf-16", "Étang")],
)
def test_another_encoding_is_a_question_that_shows_a_word_in_each(encoding, name):
    data = CLEAN.replace("Étang", name).encode(encoding)
    with pytest.raises(AmbiguousTableError, match="not utf-8") as question:
        parse(data)
    assert name in question.value.choices[encoding]
    assert parse(data, encoding=encoding).rows[1] == name


def test_an_open_file_is_read():
    for file in (io.BytesIO(CLEAN.encode()), io.StringIO(CLEAN)):
        assert_array_equal(read_table(file).values, VALUES)


def test_tables_and_questions_can_be_pickled():
    table = pickle.loads(pickle.dumps(parse(CLEAN)))
    assert_array_equal(table.values, VALUES)
    assert (repr(table), table.reading) == (repr(parse(CLEAN)), parse(CLEAN).reading)
    assert not table.values.flags.writeable
    with pytest.raises(AmbiguousTableError) as raised:
        parse("a;b\n1.234;2\n")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.choices) == (str(raised.value), raised.value.choices)


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_reading_given_as_options_gives_its_table_again(text):
    table = parse(text)
    again = parse(text, **asdict(table.reading))
    assert_array_equal(again.values, table.values)
    assert (again.reading, again.rows, again.columns) == (table.reading, table.rows, table.columns)


def test_each_part_of_a_reading_can_be_given():
    text = "plot,year,a,b\nunit,y,kg,cm\nP,1,5,6\nP,2,7,9\nQ,1,8,2\nTotal,4,20,17\n"
    table = parse(text, header=[1, 2], lines=[(3, 3), (5, 6)], row_names=[1, 2], text=[4])
    assert (table.columns, table.rows) == (("a kg",), ("P 1", "Q 1", "Total 4"))
    assert table.values.tolist() == [[5], [8], [20]]


def test_a_table_is_turned_round():
    text = "gene,note,S1,S2,S3\ngroup,,ill,ill,well\ng1,x,1,2,3\ng2,x,4,6,5\n"
    table = parse(text, turned=True)
    assert (table.rows, table.columns) == (("S1", "S2", "S3"), ("g1", "g2"))
    assert table.values.tolist() == [[1, 4], [2, 6], [3, 5]]
    assert parse(text, turned=True, header=[1, 2]).text["group"] == ("ill", "ill", "well")
    spectra = parse("nm,A,B\n400,0.5,0.25\n402.5,0.75,0.5\n405,1,2\n", turned=True)
    assert (spectra.rows, spectra.columns) == (("A", "B"), ("400", "402.5", "405"))


@pytest.mark.parametrize("stray", ["oops", "6.2 b"])
def test_a_measurement_read_as_text_does_not_name_the_rows(stray):
    for cells in (["1.5", stray, "2.5"], [stray, "7", "12"]):
        table = parse("a,b,c\n" + "".join(f"{cell},{i},4\n" for i, cell in enumerate(cells)), stray="text")
        assert table.rows == ("line 2", "line 3", "line 4")


def test_a_nearly_empty_column_of_comments_is_text():
    table = parse("a,b,comment\n1,2,\n3,5,50%\n4,1,\n2,2,3\n6,3,\n")
    assert (table.columns, list(table.text)) == (("a", "b"), ["comment"])


def test_pca_takes_a_table_with_its_names():
    assert pca(parse(CLEAN)).feature_names == ("depth", "flow")


def test_cells_stay_text_in_the_lower_layer():
    [sheet] = read_sheets(b"id,name\n\n007,Student 1\n1e3,NA\n", "roster.csv")
    assert sheet.rows == [["id", "name"], ["007", "Student 1"], ["1e3", "NA"]]
    assert sheet.lines == [1, 3, 4]


@pytest.mark.parametrize("seed", range(15))
def test_random_tables_are_read_exactly_or_questioned(seed):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(3, 40), rng.integers(2, 8)
    truth = (rng.normal(size=(n, p)) * 10.0 ** rng.integers(0, 5, p)).round(seed % 5)
    truth[1:][rng.random((n - 1, p)) < 0.05] = NAN
    read = 0
    for delimiter, mark, header, named in itertools.product(",;\t ", ".,", (0, 1), (0, 1)):
        rows = [["name"] * named + [f"x{j}" for j in range(p)]] * header
        for i, row in enumerate(truth):
            rows.append([f"r{i}"] * named + [f"{x:.{seed % 5}f}".replace(".", mark) for x in row])
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(rows)
        try:
            table = parse(text.getvalue())
        except AmbiguousTableError:
            continue
        assert_array_equal(table.values, truth, err_msg=text.getvalue())
        read += 1
    assert read >= 4


@pytest.mark.parametrize(
    "form",
    [
        "{} = {}",
        "{} - {}",
        "{} ({})",
        "{}. {}",
        "{}-{}",
        "{}: {}",
        "{} {}",
        "{1} ({0})",
        "{1} - {0}",
        "{} stars",
    ],
)
def test_a_column_of_nothing_but_worded_ratings_is_asked_about(form):
    answers = [form.format(k, ["Never", "At times", "Often"][k - 1]) for k in (1, 3, 2, 3, 1)]
    text = "age,height,runs\n" + "".join(f"{20 + k * k},{170 - 3 * k},{x}\n" for k, x in enumerate(answers))
    with pytest.raises(AmbiguousTableError, match="” as 1, and so on"):
        parse(text)
    assert_array_equal(parse(text, stray="number").values[:, 2], [1, 3, 2, 3, 1])
    assert parse(text, stray="text").text == {"runs": tuple(answers)}


def test_an_answer_off_the_scale_is_a_gap():
    text = "age,mood\n31,-1 = Worse\n45,Don't know\n27,+1 = Better\n52,0 = Same\n38,-1 = Worse\n"
    assert_array_equal(parse(text, stray="number").values[:, 1], [-1, NAN, 1, 0, -1])


def test_a_first_respondent_who_chose_only_the_worded_ends_is_kept():
    truth = np.vstack([[1, 5, 5], np.random.default_rng(0).integers(1, 6, (20, 3))])
    frame = pd.DataFrame(truth, columns=list("abc")).replace({1: "1 Never", 5: "5 Always"})
    table = parse(frame.to_csv(index=False), stray="number")
    assert table.columns == ("a", "b", "c")
    assert_array_equal(table.values, truth)


def test_a_survey_with_no_bare_number_is_told_what_to_do():
    with pytest.raises(TableError, match="Export its ratings as numbers"):
        parse("a,b\n1 = Never,2 = Often\n2 = Often,1 = Never\n")


@pytest.mark.parametrize(
    "classes",
    [
        ["1 - Control", "2 - Treated"] * 3,
        ["Batch (1)", "Batch (2)", "Batch (3)"] * 2,
        ["1 kg", "2 kg", "5 kg"] * 2,
    ],
)
def test_numbered_classes_and_amounts_are_not_ratings(classes):
    frame = pd.DataFrame({"a": [2.5, 3.5, 1.5, 4, 2, 3], "b": [7, 4, 9, 5, 8, 3], "kind": classes})
    assert parse(frame.to_csv(index=False)).text == {"kind": tuple(classes)}


def test_settings_above_do_not_join_the_units_to_the_names():
    text = "Replicates,3,,\n,,,\nSample,Cu,Zn,Cd\n,ppb,ppb,ppb\nS1,1.5,47,2.5\nS2,2.5,41,3.5\nS3,2,52,1.5\n"
    assert parse(text).columns == ("Cu", "Zn", "Cd")


def test_numbered_names_are_not_ratings():
    table = parse("sector,a,b\n1 - Farms,2.5,7\n2 - Mines,3.5,4\n3 - Mills,1.5,9\n")
    assert table.rows == ("1 - Farms", "2 - Mines", "3 - Mills")


def test_a_merged_year_does_not_spread_to_a_column_after_its_own():
    table = parse(
        ",2020,,2021,,\ntown,Men,Women,Men,Women,Area\nA,5,7,6,8,1.5\nB,3,2,4,1,2.5\nC,9,4,7,6,0.5\n"
    )
    assert table.columns == ("2020 Men", "2020 Women", "2021 Men", "2021 Women", "Area")


def test_rs_row_names_stay_apart_from_a_column_of_words():
    table = parse("kind a b c\nash tree 1.5 7 2\nivy vine 2.5 3 1\noak tree 4.5 6 3\nhop vine 0.5 2 1\n")
    assert (table.rows, table.columns) == (("ash", "ivy", "oak", "hop"), ("a", "b", "c"))
    assert table.text == {"kind": ("tree", "vine", "tree", "vine")}


def test_a_printed_table_may_lose_its_first_indent():
    frame = pd.DataFrame({"a": [1.5, 2.5, 4.0], "b": [7.5, 3.0, 6.0]}, index=["New York", "Rome", "La Paz"])
    table = parse(frame.to_string().strip())
    assert (table.rows, table.columns) == (tuple(frame.index), ("a", "b"))


def test_a_table_at_the_side_with_labels_of_its_own_is_asked_about():
    text = "tree,a,b,,site,rain\nash,1.5,7,,N,800\nelm,2.5,3,,S,650\noak,4.5,6,,W,910\n"
    with pytest.raises(AmbiguousTableError, match="second table at the side") as question:
        parse(text)
    assert parse(text, text=next(iter(question.value.choices))).columns == ("a", "b")


@pytest.mark.parametrize(
    "above",
    ["~A depth flow", "Data: depth flow", "#Fields: depth flow", "% depth flow", "# depth flow\n# m m/s"],
)
def test_a_marker_before_the_names_is_not_one_of_them(above):
    table = parse(f"{above}\n1.5 20\n2.5 31\n0.5 12\n")
    assert (table.columns, table.values[0].tolist()) == (("depth", "flow"), [1.5, 20])


def test_a_header_with_an_empty_corner_is_not_moved_over_a_trailing_label():
    table = parse(",1,2,3\nA,87,31,35,Lum\nB,12,94,83,Lum\nC,47,70,56,Lum\n", header=True)
    assert (table.columns, table.rows) == (("1", "2", "3"), ("A", "B", "C"))


@pytest.mark.parametrize("form", ["{} ({})", "({}) {}"])
def test_ratings_with_brackets(form):
    points, words = [1, 3, 2, 3, 1, 2], {1: "not at all", 2: "somewhat", 3: "very much"}
    text = "age,q\n" + "".join(f"{20 + k * k},{form.format(x, words[x])}\n" for k, x in enumerate(points))
    assert parse(text, stray="number").values[:, 1].tolist() == points


@pytest.mark.parametrize("name", ["Total", "Length", "log2FoldChange", "Mean"])
def test_a_column_about_the_variables_is_not_turned_into_an_observation(name):
    text = f"gene,{name},S1,S2,S3\ng1,600,1,2,3\ng2,1500,4,6,5\n"
    with pytest.raises(AmbiguousTableError, match=f"“{name}”") as raised:
        parse(text, turned=True)
    assert parse(text, turned=True, text=next(iter(raised.value.choices))).rows == ("S1", "S2", "S3")


def test_unknown_columns_beside_the_samples_are_asked_about_by_their_numbers():
    text = "gene,x1,a1,a2,b1,b2,score\ng1,0.41,1,2,3,8,7\ng2,0.57,4,6,5,2,3\n"
    with pytest.raises(AmbiguousTableError, match="Leave out “x1” and “score”"):
        parse(text, turned=True)


def test_of_two_comments_that_could_be_the_names_neither_is_assumed():
    with pytest.raises(AmbiguousTableError, match="depth ph cond"):
        parse("# depth ph cond\n# calibrated last week\n1.5 7.1 300\n2.5 6.8 410\n0.5 7.4 280\n")


def test_turned_rows_are_named_by_one_line_of_the_header_if_that_is_enough():
    text = "gene,S1,S2,S3\ngroup,ill,ill,well\ng1,1,2,3\ng2,4,6,5\n"
    assert parse(text, turned=True, header=[1, 2]).rows == ("S1", "S2", "S3")


def test_a_run_of_lines_that_goes_backwards_is_refused():
    with pytest.raises(TableError, match="first line of each run before its last"):
        parse(CLEAN, lines=[(4, 2)])
