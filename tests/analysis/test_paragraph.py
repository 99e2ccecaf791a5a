"""The paragraph reads as prose, and says where its numbers came from."""

import re

import numpy as np
import pytest
from sklearn.decomposition import PCA

from tests.analysis.asking import RELATED, analysed, as_csv, opened, paragraph, soup

HARVEST = "Sklizeň\nKraj;a;b;c\nČR;15,5;14;13\nP;1,5;2;3\nS;2;1;1\nJ;3;5;2\nK;4;2;4\nÚ;5;4;3\n".encode(
    "cp1250"
)


@pytest.mark.parametrize(
    ("options", "lines"),
    [({}, "lines 4 to 8"), ({"header": [2], "lines": [[4, 4], [6, 8]]}, "lines 4 and 6 to 8")],
)
def test_the_lines_used_are_given_in_words_whoever_chose_them(options, lines):
    _, reply = opened(HARVEST, encoding="windows-1250", **options)
    assert f"from “t.csv” ({lines})." in paragraph(reply)
    assert "=" not in paragraph(reply)
    assert "rows are named by “Kraj”" in soup(reply).text and "Left out as text" not in soup(reply).text


def test_answers_that_change_the_numbers_are_stated():
    data = as_csv(RELATED[:30]) + b"1,2\n" + as_csv(RELATED[30:]).split(b"\n", 1)[1]
    text = paragraph(opened(data, ragged="drop", text=[4], row_names=[4])[1])
    assert "(lines 2 to 31 and 33 to 62)" in text and "too many cells were left out" in text
    assert "Of the file’s columns, “d” was read as text" in text


def test_questions_are_quoted_and_not_all_spelt_out():
    names = [f"Q{j}. How often, in the last month, have you felt this way?" for j in range(8)]
    values = np.hstack([RELATED, RELATED + np.random.default_rng(0).normal(size=(60, 4))])
    text = paragraph(opened(as_csv(values, names))[1])
    assert f"8 variables (“{names[0]}” to “{names[7]}”)" in text
    assert text.count("How often") == text.count("“Q")


def test_correlations_have_two_places_on_every_component():
    loadings = paragraph(analysed(opened(as_csv(RELATED))[0], k=4)).split("largest loadings")[1]
    assert "PC4" in loadings and {len(places) for places in re.findall(r"\d\.(\d+)\)", loadings)} == {2}


def test_a_line_through_an_id_is_in_the_table_but_is_not_a_finding():
    values = np.column_stack([RELATED, np.arange(60), np.arange(60) % 3])
    _, reply = opened(as_csv(values, [*"abcd", "patient_no", "batch"]))
    findings = paragraph(reply).split("Outside the analysis")[1]
    assert "batch (3 groups)" in findings and "patient_no" not in findings
    assert "patient_no" in soup(reply).select_one(".pca-a-shares").text


def test_the_rule_is_given_for_logs_of_more_columns_than_can_be_named():
    values = np.random.default_rng(0).normal(size=(200, 80))
    values[:, :40] = np.exp(1.5 * values[:, :40])
    session, _ = opened(as_csv(values, [f"m{j}" for j in range(80)]))
    text = paragraph(analysed(session, columns=list(range(80)), logs=["skewed"]))
    assert "m0, m1, m2 and 37 more to natural logarithms, ln x. These were chosen for a skewness" in text


def test_a_batch_that_fills_two_components_is_reported_for_both_and_named_in_the_key():
    rng, batch = np.random.default_rng(0), np.arange(60) % 3
    values = np.array([[3, 3, 0, 0], [0, 0, 2, 2], [0, 0, 0, 0]])[batch] + rng.normal(size=(60, 4)) / 4
    _, reply = opened(as_csv(np.column_stack([values, batch]), [*"abcd", "batch"]))
    scores = PCA(2).fit_transform((values - values.mean(axis=0)) / values.std(axis=0))
    means = np.array([scores[batch == group].mean(axis=0) for group in range(3)])
    first, second = means.var(axis=0) / scores.var(axis=0)
    assert f"accounted for {first:.1%} of PC1 and {second:.1%} of PC2." in paragraph(reply)
    assert [entry.text for entry in soup(reply).select_one(".pca-a-legend")] == ["batch:", "0", "1", "2"]


def test_an_item_that_nearly_ties_with_the_leaders_is_named():
    rng = np.random.default_rng(0)
    items = np.repeat(rng.normal(size=(300, 2)), [5, 3], axis=1) + 0.3 * rng.normal(size=(300, 8))
    items[:, 4] *= -1
    first = paragraph(opened(as_csv(items))[1]).split("on PC1, ")[1].split(";")[0]
    assert sorted(re.findall(r"(\w) \(", first)) == list("abcde")


def test_the_origin_of_the_limits_is_stated():
    session, _ = opened(as_csv(RELATED))
    assert "That for T² came from the F distribution" in paragraph(analysed(session, alpha=0.05))
    session, _ = opened(as_csv(np.random.default_rng(0).normal(size=(12, 40)), [f"x{j}" for j in range(40)]))
    assert "Both limits came from simulating" in paragraph(
        analysed(session, alpha=0.05, columns=list(range(40)))
    )
