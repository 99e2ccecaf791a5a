"""The raw grid: what it draws, and that its menus lead to the table that the reader means."""

import json

import numpy as np
import pytest

from tests.analysis.asking import HOSTILE, RELATED, as_csv, download, opened, paragraph, soup

PLOTS = b"""Survey of plots
plot,year,a,b,c
P1,2021,1.5,20,3
P2,2021,2.5,31,1
P3,2022,9.5,47,4
P4,2022,0.5,12,1
P5,2023,3.5,18,5
"""


def roles(reply):
    return [menu["aria-label"] for menu in soup(reply).select(".pca-a-cells [data-do=menu]")]


def corrected(data, *presses):
    """The session and its reply after pressing each answer in the menu that is named with it."""
    options = {}
    for menu, words in presses:
        page = soup(opened(data, **options)[1])
        answers = page.select_one(f'[data-do=menu][value="{menu}"]').find_next_sibling()
        options |= json.loads(answers.find("button", string=words)["value"])
    return opened(data, **options)


def test_the_reading_is_drawn_and_stays_folded_away():
    _, reply = opened(PLOTS)
    assert roles(reply)[:2] == ["Column 1: names", "Column 2: numbers"]
    assert roles(reply)[5:8] == ["Line 1: left out", "Line 2: header", "Line 3: data"]
    assert not soup(reply).select_one(".pca-a-reading").has_attr("open")


def test_a_question_opens_the_grid_at_its_line():
    data = b"a,b\n" + b"1,2\n3,5\n" * 200 + b"4,oops\n" + b"2,1\n" * 200
    _, reply = opened(data)
    assert soup(reply).select_one(".pca-a-reading").has_attr("open")
    assert "Line 402: data?" in roles(reply)[:12]
    assert soup(reply).mark.text == "oops"


@pytest.mark.parametrize(
    ("presses", "rows"),
    [
        ([("line 5", "Leave it out")], "P1 P2 P4 P5"),
        ([("line 5", "Leave it out"), ("line 5", "It is data")], "P1 P2 P3 P4 P5"),
        ([("line 5", "The data begin here")], "P3 P4 P5"),
        ([("line 5", "The data end here")], "P1 P2 P3"),
        ([("line 4", "The data end here"), ("line 6", "The data end here")], "P1 P2 P3 P4"),
        ([("line 3", "It names the columns")], "P2 P3 P4 P5"),
        ([("turned", "columns")], "year a b c"),
    ],
)
def test_a_press_corrects_the_rows(presses, rows):
    assert corrected(PLOTS, *presses)[0].source.table.rows == tuple(rows.split())


def test_the_python_carries_the_corrections(tmp_path, monkeypatch):
    presses = ("line 5", "Leave it out"), ("column 2", "It is part of the rows' names")
    session, _ = corrected(PLOTS, *presses)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_bytes(PLOTS)
    assert session.source.loading in download(session, "analysis.py", columns=[0, 1, 2])
    exec(session.source.loading, found := {})
    assert found["table"].rows == ("P1 2021", "P2 2021", "P4 2022", "P5 2023")
    assert found["table"].values[:, 0].tolist() == [1.5, 2.5, 0.5, 3.5]


def test_cells_stay_text():
    page = soup(opened(as_csv(np.eye(5), note=HOSTILE))[1])
    assert not page.select("img, script")
    assert page.select(".pca-a-cells tbody tr")[1].td.text == HOSTILE[0]


def test_a_code_for_a_gap_is_marked_and_its_answer_reaches_the_paragraph_and_the_python():
    values = RELATED.copy()
    values[7, 2] = -999
    page = soup(opened(data := as_csv(values))[1])
    assert page.mark.text == "-999.0"
    answer = page.find("button", string="Treat as missing: -999 in any column (1 cell)")
    session, reply = opened(data, **json.loads(answer["value"]))
    assert "Codes were treated as missing values: -999 in any column." in paragraph(reply)
    assert "on 59 observations" in paragraph(reply)
    assert "read_table('t.csv', missing=[-999])" in download(session, "analysis.py")


def test_a_columns_menu_declares_a_code_and_takes_one_back():
    data = b"bp,sugar,children\n80,5.5,0\n0,6.1,2\n95,4.9,1\n0,5.2,0\n70,7.4,3\n88,6.6,1\n"
    everywhere = ("column 1", "0 means missing in every column")
    for presses in (
        [("column 1", "0 means missing here")],
        [everywhere, ("column 3", "0 is a real value here")],
    ):
        session, reply = corrected(data, *presses)
        assert np.isnan(session.source.table.values).sum(axis=0).tolist() == [2, 0, 0]
        assert "treated as missing values: 0 in “bp”" in paragraph(reply)


def test_a_sample_that_is_left_out_of_a_turned_table_is_named():
    data = as_csv(RELATED[:8], gene=[f"g{k}" for k in range(8)])
    _, reply = opened(data, turned=True, text=[1, 3])
    assert "Left out in turning: “b”." in soup(reply).text
    assert "Of the file’s columns, “b” was left out." in paragraph(reply)
