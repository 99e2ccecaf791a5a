"""The files that a reader takes away, against independent arithmetic and against each other."""

import csv
import io
import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
import statsmodels.formula.api as regression
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from statsmodels.multivariate.factor_rotation import rotate_factors

from pcalib.analysis import Session
from pcalib.analysis.source import EXAMPLES
from tests.analysis.asking import (
    HOSTILE,
    RELATED,
    RNG,
    analysed,
    as_csv,
    download,
    opened,
    paragraph,
    soup,
    table_in,
)

COMPONENTS = r"^[PR]C\d+$"
SITES = ["north", "south", "", "east"] * 15
BATCHES = (RELATED[:, 0] > 0) + 1
EVERYTHING = {
    "columns": [0, 1, 2, 3, 4],
    "logs": ["0", "1"],
    "estimate": True,
    "varimax": True,
    "axes": [0, 2],
    "ellipses": "rows",
    "alpha": 0.05,
    "colour": "site",
}


@pytest.fixture
def awkward(tmp_path, monkeypatch):
    """A file with hostile names, gaps, a stray word, an empty row, zeros, and columns to leave out."""
    values = np.column_stack([RELATED, np.ones(60), BATCHES, RELATED[:, 1] + RNG.normal(size=60)])
    values[:, 0], values[:, 1] = np.exp(values[:, 0] / 3), np.exp(values[:, 1] / 3).round(1)
    values = values.astype(object)
    values[3, 1], values[9, 0], values[20, 2], values[30, :4], values[5, 1] = "", "broken", "", "", 0
    data, name = as_csv(values, [*HOSTILE, "batch", "age"], site=SITES), 'it\'s "mine".csv'
    (tmp_path / name).write_bytes(data)
    monkeypatch.chdir(tmp_path)
    yield opened(data, name, stray="missing")[0]
    plt.close("all")


def run_python(session, until="\0", **changes):
    """Runs the exported Python, and checks its numbers against the page's."""
    with plt.rc_context():
        exec(download(session, "analysis.py", **changes).split(until)[0], found := {})
    scores, loadings = (table_in(session, name, **changes) for name in ("scores.csv", "loadings.csv"))
    assert_allclose(scores.filter(regex=COMPONENTS), found["scores"], atol=1e-8)
    assert_allclose(loadings.filter(regex=COMPONENTS), found["loadings"], atol=1e-8)
    assert_allclose(scores["mahalanobis"], found["distances"], atol=1e-8)
    assert_allclose(scores["reconstruction_error"], found["errors"], atol=1e-8)
    return found


@pytest.mark.parametrize("standardise", [True, False])
def test_the_downloads_agree_with_scikit_learn(standardise):
    session, _ = opened(as_csv(np.exp(RELATED)))
    choices = {"standardise": standardise, "logs": ["all"], "axes": [0, 3]}
    Z = (RELATED - RELATED.mean(axis=0)) / (RELATED.std(axis=0, ddof=1) if standardise else 1)
    peer, kept = PCA().fit(Z), [0, 1, 3]
    scores = peer.transform(Z)
    distances = np.sqrt((scores**2 / peer.explained_variance_)[:, :2].sum(axis=1))
    errors = (scores[:, 2:] ** 2).sum(axis=1)
    ours = table_in(session, "scores.csv", **choices)
    assert list(ours) == ["row", "PC1", "PC2", "PC4", "mahalanobis", "reconstruction_error"]
    assert_allclose(ours.iloc[:, 1:], np.column_stack([scores[:, kept], distances, errors]), atol=1e-9)
    loadings = peer.components_.T * np.sqrt(peer.explained_variance_)
    assert_allclose(table_in(session, "loadings.csv", **choices).iloc[:, 1:], loadings[:, kept], atol=1e-9)
    page = soup(analysed(session, **choices))
    assert page.select("[aria-label=Loadings] thead th")[-1].text.startswith("PC4")
    for title, values in (("Mahalanobis distance", distances), ("Reconstruction error", errors)):
        first = page.select_one(f"[aria-label='Largest {title}'] tbody th").text
        assert first == f"line {values.argmax() + 2}"


def test_varimax_agrees_with_statsmodels_and_its_loadings_are_correlations():
    session, _ = opened(as_csv(RELATED))
    plain, rotated = (table_in(session, "loadings.csv", varimax=on).iloc[:, 1:] for on in (False, True))
    lengths = np.linalg.norm(plain, axis=1, keepdims=True)
    theirs = rotate_factors(plain.to_numpy() / lengths, "varimax")[0] * lengths
    assert_allclose(np.sort(np.abs(rotated)), np.sort(np.abs(theirs)), atol=1e-4)
    scores = table_in(session, "scores.csv", varimax=True)[["RC1", "RC2"]]
    assert_allclose(np.corrcoef(RELATED.T, scores.T)[:4, 4:], rotated, atol=1e-9)


def test_what_a_left_out_column_explains_agrees_with_a_regression(awkward):
    scores = table_in(awkward, "scores.csv")
    page = soup(analysed(awkward)).select(".pca-a-shares tbody tr")
    shown = {row.th.text: [cell.text for cell in row("td")] for row in page}
    for name, term in (("site", "C(site)"), ("batch", "C(batch)"), ("age", "age")):
        fits = [regression.ols(f"{axis} ~ {term}", scores).fit() for axis in ("PC1", "PC2")]
        chance = fits[0].df_model / (fits[0].nobs - 1)
        assert shown[name][1:] == [f"{share:.1%}" for share in (*(fit.rsquared for fit in fits), chance)]


def test_the_python_repeats_every_option_and_saves_the_pictures(awkward, tmp_path, monkeypatch):
    save = plt.Figure.savefig
    monkeypatch.setattr(plt.Figure, "savefig", lambda figure, path, dpi=None: dpi or save(figure, path))
    found, reply = run_python(awkward, **EVERYTHING), analysed(awkward, **EVERYTHING)
    on_the_page = {button["value"] for button in soup(reply).select("button[value$=svg]")}
    assert {path.name for path in (tmp_path / "pca-figures").iterdir()} == on_the_page | {"loadings.svg"}
    scores = table_in(awkward, "scores.csv", **EVERYTHING)
    assert_allclose(scores.filter(like="beyond"), found["beyond"])
    plane = found["figures"]["scores"]
    assert_allclose(plane.collections[0].get_offsets(), scores.query("site == 'east'")[["RC1", "PC3"]])
    assert len(plane.patches) == 3
    assert plane.get_xlabel() in download(awkward, "scores.svg", **EVERYTHING)
    assert f"{found['associations']['batch'].max():.1%}" in paragraph(reply)
    assert f"supported {found['noise'].n_components} comp" in paragraph(reply)


@pytest.mark.parametrize(
    "changes",
    [
        {"colour": "age", "loadings": "curves", "ellipses": "mean", "k": 1},
        {"colour": "batch", "loadings": "bars", "columns": [0, 1, 3, 4], "standardise": False},
    ],
)
def test_the_python_draws_the_other_kinds_of_picture(awkward, changes):
    figures = run_python(awkward, until="folder =", **changes)["figures"]
    buttons = soup(analysed(awkward, **changes)).select("button[value$=svg]")
    assert {f"{name}.svg" for name in figures} == {button["value"] for button in buttons}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_opens_and_its_python_agrees(name):
    session = Session()
    assert "keep" in session.respond({"action": "example", "name": name})["status"]
    columns, colour = list(range(1, len(session.source.table.columns)))[:200], session.source.first_colouring
    run_python(session, until="plots.use_book_style", columns=columns, standardise=False, colour=colour)


def test_the_paragraph_states_every_choice(awkward):
    text = paragraph(analysed(awkward, **EVERYTHING))
    for words in (
        "59 observations of 4 variables",
        "Text in a column of numbers was treated as a missing value",
        "batch and age were not included",
        f"1 variable ({HOSTILE[4]}) that did not vary",
        "Of 60 observations, 1 had no value",
        "3 missing values (1.3% of the cells) were estimated",
        f"{HOSTILE[0]} to natural logarithms",
        f"{HOSTILE[1]} to ln(1 + x)",
        "correlation matrix",
        "varimax",
        "also show PC3",
        "new observation of its group (site) falls with 95%",
        "exceeded by 5%",
    ):
        assert words in text
    plain = paragraph(analysed(awkward, standardise=False, k=3))
    assert "4 had a missing value" in plain and "covariance matrix" in plain and "we kept 3." in plain
    assert not re.search("estimated|logarithm|varimax|ellipse|limit|also show", plain)


def test_cell_text_stays_text():
    rows, kinds = [f"{HOSTILE[i % 5]}{i}" for i in range(60)], HOSTILE * 12
    session, reply = opened(as_csv(RELATED, HOSTILE, name=rows, **{HOSTILE[4]: kinds}), HOSTILE[0])
    page, choices = soup(reply), {"colour": HOSTILE[4], "loadings": "bars", "alpha": 0.05}
    assert not page.select("img, script")
    assert page.h2.text == page.select_one(".pca-a-chip").text == HOSTILE[0]
    for name in ("scores.csv", "loadings.csv"):
        file = io.StringIO(download(session, name, **choices).removeprefix("\ufeff"))
        cells = [cell for row in csv.reader(file, quoting=csv.QUOTE_NONNUMERIC) for cell in row]
        text = [cell for cell in cells if isinstance(cell, str)]
        assert any(cell.startswith("'=1+1") for cell in text)
        assert not [cell for cell in text for part in cell.split(";") if part.startswith(tuple("=+-@"))]
    report = BeautifulSoup(download(session, "report.html", **choices), "html.parser")
    assert not report.select("img, script, link, button, [src], [href]")
    assert report.select_one(".pca-a-paragraph").text == paragraph(analysed(session, **choices))
    assert len(report.select("figure > svg")) == 7
    biplot = ElementTree.fromstring(download(session, "biplot.svg", **choices))
    assert {HOSTILE[0], HOSTILE[4]} <= set(biplot.itertext())


def test_a_saved_picture_is_sound_xml_whatever_the_names_hold():
    session, _ = opened(as_csv(RELATED, ["a\x1b", "b\ufffe", "c", "d"], **{"kind\x1b": ["x\x1b", "y"] * 30}))
    choices = {"colour": next(iter(session.source.table.text)), "loadings": "curves"}
    for name in ("scores.svg", "biplot.svg", "loadings-PC1.svg"):
        assert ElementTree.fromstring(download(session, name, **choices)).tag.endswith("svg")


def test_a_saved_key_fills_its_width_and_leaves_room_for_square_letters():
    question, groups = "Q1. How often in the last month have you felt tense?", ["北海道と東北地方", "関東"]
    apart = np.random.default_rng(0).normal(size=(60, 4))
    session, _ = opened(as_csv(apart, [question, *"bcd"], area=groups * 30))
    picture = ElementTree.fromstring(download(session, "biplot.svg", colour="area"))
    starts = {text.text: float(text.get("x")) for text in picture.findall(".//{*}text")}
    assert question in starts
    assert starts[groups[1]] - starts[groups[0]] > 11 * len(groups[0])  # the type is 11 units high


def test_a_column_of_the_table_never_hides_one_of_the_results():
    session, _ = opened(as_csv(RELATED, PC1=["x", "y"] * 30))
    assert list(table_in(session, "scores.csv"))[1::4] == ["PC1", "PC1 (data)"]
