"""The "Your data" page as Python serves it."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from pcalib.analysis import Session, chapters
from pcalib.datasets import wine
from tests.analysis.asking import (
    RELATED,
    RNG,
    advice,
    analysed,
    as_csv,
    download,
    opened,
    soup,
)


def test_what_was_left_out_is_said():
    values = np.column_stack([RELATED, np.ones(60), np.full(60, np.nan)])
    values[4, 1], values[:10, 5] = np.nan, range(10)
    text = soup(opened(as_csv(values, kind=["x", "y"] * 30))[1]).text
    for words in ("as text: “kind”", "constant: “e”", "1 incomplete row: “line 6”", "half empty: “f”"):
        assert words in text


def test_a_sound_table_gets_no_advice():
    assert not advice(opened(as_csv(RELATED))[1])


def test_dominant_units():
    session, reply = opened(as_csv(RELATED * [1, 1000, 1, 1]))
    assert "02-variance.html" in advice(reply)["Standardising matters here."]
    assert (
        "10-reading-components.html"
        in advice(analysed(session, standardise=False))["The units of “b” dominate."]
    )


def test_other_advice():
    angles = np.arange(6) * np.pi / 3
    hexagon = np.column_stack([np.cos(angles), np.sin(angles)])
    wild = RELATED.copy()
    wild[7, 2] = -950
    cases = {
        "PC1 and PC2 nearly tie.": hexagon,
        "The first component is no stronger than noise.": hexagon,
        "One row pulls hard on PC2.": wild,
        "“e” may be a class.": np.column_stack([RELATED, np.repeat([1, 2, 3], 20)]),
        "5 columns give only 4 components.": np.column_stack([RELATED, RELATED.sum(axis=1)]),
    }
    for title, values in cases.items():
        assert title in advice(opened(as_csv(values))[1])


@pytest.mark.parametrize(
    "values",
    [
        np.outer([1.5, 2, 4, 7], [1, 2]),
        RNG.normal(size=(3, 8)),
        RELATED * 1e-120,
        RELATED * 1e120,
        RELATED + 1e9,
        RNG.normal(size=(3500, 3)),
    ],
)
def test_odd_tables_are_drawn(values):
    session, _ = opened(as_csv(values))
    for standardise in (True, False):
        columns = list(range(values.shape[1]))
        options = {"k": 99, "axes": [9, 0], "colour": "a", "ellipses": "rows", "alpha": 0.05, "varimax": True}
        reply = analysed(session, columns=columns, standardise=standardise, loadings="bars", **options)
        assert reply["k"] == reply["rank"]
        assert not re.search(r"\bnan\b|[\dML -]nan", reply["parts"]["results"].split("<pre>")[0])
        json.dumps(reply, allow_nan=False)


def test_a_setting_that_cannot_be_analysed_is_explained_and_can_be_undone():
    session, _ = opened(as_csv(RELATED))
    assert "at least two columns" in soup(analysed(session, columns=[1])).text
    assert analysed(session)["k"] == 2


def test_a_question_has_a_button_for_each_answer_and_clears_old_results():
    data = b"a;b\n1.234;5\n7;2\n9;4\n"
    _, reply = opened(data)
    answers = [json.loads(button["value"]) for button in soup(reply).select(".pca-a-advice button")]
    assert answers == [{"decimal": "."}, {"decimal": ","}]
    assert reply["parts"]["results"] == ""
    assert opened(data, **answers[1])[0].source.table.values[0, 0] == 1234


def test_the_widget_joins_the_pieces_of_a_file(monkeypatch):
    from pcalib.widgets.analysis_widget import AnalysisWidget

    widget, sent, data = AnalysisWidget(), [], as_csv(RELATED)
    monkeypatch.setattr(widget, "send", sent.append)
    for piece in (data[:100], data[100:]):
        widget._receive(widget, {"view": "1"}, [memoryview(piece)])
    widget._receive(widget, {"view": "1", "request": {"action": "file", "name": "t.csv", "options": {}}}, [])
    assert [message["reply"]["status"] for message in sent] == [opened(data)[1]["status"]]


def test_crowded_arrows_are_lettered_and_the_key_names_them_in_full():
    session = Session()
    key = soup(session.respond({"action": "example", "name": "wine"})).select(".pca-a-arrows li")
    assert [entry.text for entry in key] == list(map("{} {}".format, "ABCDEFGHIJKLM", wine().columns))
    assert not soup(session.respond({"action": "example", "name": "usarrests"})).select(".pca-a-arrows")


def test_arrows_that_lie_on_one_another_share_a_letter():
    a, b, c = np.random.default_rng(0).normal(size=(3, 40))
    columns = np.column_stack([a, b, a + 0.01 * c, -a, a - 0.01 * c, -b])
    _, reply = opened(as_csv(columns, ["length", "width", "height", "mass", "age", "depth"]))
    key = [entry.text.replace(" ", "") for entry in soup(reply).select(".pca-a-arrows li")]
    assert key == ["Alength;height;age", "Bwidth", "Cmass", "Ddepth"]


def test_a_turned_table_is_described_as_it_now_is():
    data = b"gene,s1,s2,s3,s4\nA1,1,5,2,7\nB2,4,3,9,1\nC3,2,8,3,6\n"
    text = soup(opened(data, turned=True)[1]).text
    assert "separated by commas, turned round." in text and "named by “gene”" not in text


def test_columns_named_by_letters_are_not_given_other_letters():
    _, reply = opened(as_csv(np.random.default_rng(0).normal(size=(20, 6)), "UVWXYZ"))
    assert not soup(reply).select(".pca-a-arrows")
    assert set("UVWXYZ") <= {text.text for text in soup(reply).select("[aria-label^=Biplot] text")}


def test_every_link_names_its_chapter_rightly():
    for place in {place for places in chapters.TAUGHT_IN.values() for place in places}:
        page, _, heading = place.partition("#")
        text = (Path(__file__).parents[2] / "chapters" / f"{page}.md").read_text(encoding="utf-8")
        assert chapters.TITLES[page].lower() in re.search("^# (.*)", text, re.M)[1].lower()
        assert not heading or f"\n## {heading}\n" in text


def test_any_column_of_a_wide_table_can_be_the_colour():
    names = [f"gene {j}" for j in range(300)]
    page = soup(opened(as_csv(RNG.normal(size=(8, 300)), names))[1])
    assert [option.text for option in page.select("[name=colour] option")] == ["nothing", *names]
    assert json.loads(page.select_one(".pca-a-list")["data-names"]) == names


def test_long_names_stay_whole_in_tables_and_distinct_in_pictures():
    names = [f"liver_biopsy_2021_patient_{i:02}_after_treatment_second_replicate" for i in range(60)]
    session, reply = opened(as_csv(RELATED, names[:4], name=names))
    page = soup(reply)
    assert {cell.text for cell in page.select("[aria-label^=Largest] tbody th")} <= set(names)
    for picture, count in (("scores.svg", 3), ("loadings-PC1.svg", 4)):
        assert len(set(re.findall(">([^<]*…[^<]*)<", download(session, picture, loadings="bars")))) == count
