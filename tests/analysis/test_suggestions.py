"""What the page leaves out, and what it offers to do."""

import re

import numpy as np
import pytest
from sklearn.decomposition import PCA

from pcalib import datasets
from pcalib.analysis.roles import role
from pcalib.analysis.totals import row_totals
from tests.analysis.asking import (
    RELATED,
    RNG,
    advice,
    analysed,
    as_csv,
    download,
    opened,
    paragraph,
    remedy,
    soup,
    table_in,
)

SCATTERED = np.random.default_rng(1).permutation(np.arange(1000.0, 9000))[:60]
AMOUNTS = np.random.default_rng(1).permutation(900)[:60] * 3.0


@pytest.mark.parametrize("blank", [False, True])
@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("n", np.arange(60.0)),
        *(
            (name, SCATTERED)
            for name in ("PatientID", "patient_no", "CUSTOMERID", "Sample number", "Tube No.")
        ),
        ("Subject", np.repeat(SCATTERED[:20], 3)),
        ("hhid", AMOUNTS),
    ],
)
def test_an_id_is_left_out_and_comes_back_with_the_scores(name, column, blank):
    column = column.copy()
    column[7] = np.nan if blank else column[7]
    session, reply = opened(as_csv(np.column_stack([RELATED, column]), [*"abcd", name]))
    assert f"“{name}” looks like an ID." in advice(reply)
    assert "60 rows and 4 columns" in reply["status"]
    np.testing.assert_array_equal(table_in(session, "scores.csv")[name], column)
    assert download(session, "scores.csv").splitlines()[1].endswith(f",{column[0]:.0f}")


@pytest.mark.parametrize(
    "name",
    ["uric acid", "Amount paid", "lipid", "bid", "cell number", "NO", "No. of visits", "cases", "years"],
)
def test_a_measurement_is_not_taken_for_an_id(name):
    assert role(name, AMOUNTS) is None


def test_a_numbered_batch_is_left_out_and_colours_the_rows():
    _, reply = opened(as_csv(np.column_stack([RELATED, [3, 1, 2] * 20]), [*"abcd", "Batch"]))
    assert "“Batch” looks like a label." in advice(reply)
    assert [key.text for key in soup(reply).select("[aria-label='Colours of Batch'] li")] == [
        "Batch:",
        "1",
        "2",
        "3",
    ]


def test_genes_in_rows_are_noticed_and_other_tall_tables_are_not():
    rng, question = np.random.default_rng(0), "Are your samples in the columns?"
    values, samples = rng.normal(7, 1, size=(1200, 8)).round(2), [f"GSM7{j}x" for j in range(8)]
    names = [f"{i}_at" for i in range(1200)]
    assert remedy(opened(as_csv(values, samples, name=names))[1], "Turn the table round") == {"turned": True}
    assert question in advice(opened(as_csv(values[:150], samples, Gene=names[:150]))[1])
    days = np.arange("2001-01-01", 1200, dtype="datetime64[D]").astype(str)
    for data in (
        as_csv(values),
        as_csv(values, date=days),
        as_csv(values * 10.0 ** np.arange(8), name=names),
        as_csv(rng.integers(1, 6, size=(1200, 8)), name=names),
    ):
        assert question not in advice(opened(data)[1])


def test_logs_are_suggested_for_the_skewed_columns_alone():
    values = RELATED.copy()
    values[:, 1], values[:, 3] = np.exp(values[:, 1] / 2), values[:, 3] + 50
    session, reply = opened(as_csv(values))
    assert remedy(reply, "Take logs of it") == {"logs": [1]}
    assert not [title for title in advice(analysed(session, logs=["1"])) if "skewed" in title]
    wine = datasets.wine()
    assert not [title for title in advice(opened(as_csv(wine.values, wine.columns))[1]) if "skewed" in title]


@pytest.mark.parametrize("rows_with_gaps", [12, 60])
def test_estimating_is_offered_where_rows_would_be_lost(rows_with_gaps):
    values = RELATED.copy()
    values[np.arange(rows_with_gaps), np.arange(rows_with_gaps) % 4] = np.nan
    session, reply = opened(as_csv(values))
    assert remedy(reply, "Estimate the gaps") == {"estimate": ["on"]}
    assert "60 rows" in analysed(session, estimate=True)["status"]


def test_loadings_are_curves_for_a_spectrum_and_leaders_for_a_wide_table():
    values = RNG.normal(size=(20, 50))
    for names, kind in (
        ([f"{850 + 2 * j} nm" for j in range(50)], "Column (nm)"),
        (datasets.nci60().columns, "leaders"),
    ):
        page = soup(opened(as_csv(values, names))[1])
        assert page.select_one("[aria-label^='Loadings on PC1.']")
        assert (
            kind
            in page.find("h3", string="Loadings").find_next("div").text
            + page.find("h3", string="Loadings").find_next("p").text
        )


def test_an_option_that_cannot_be_given_is_explained_and_never_claimed():
    session, _ = opened(as_csv(RELATED))
    for changes, title, word in (
        ({"k": 1, "varimax": True}, "Nothing was rotated.", "varimax"),
        ({"k": 4, "alpha": 0.05}, "No limits were set.", "limit"),
    ):
        reply = analysed(session, **changes)
        assert title in advice(reply)
        assert word not in paragraph(reply)


def test_an_outcome_beside_a_spectrum_is_pointed_at():
    _, reply = opened(as_csv(RNG.normal(size=(12, 21)), ["fat", *(f"{900 + 5 * j} nm" for j in range(20))]))
    assert remedy(reply, "Use only the columns on the scale") == {"columns": list(range(1, 21))}


def test_numbered_probes_turn_into_columns_that_are_not_a_curve():
    data = as_csv(RNG.normal(size=(600, 6)), ID_REF=[f"{200_000 + i}_at" for i in range(600)])
    _, reply = opened(data, **remedy(opened(data)[1], "Turn the table round"))
    assert "6 rows and 600 columns" in reply["status"]
    assert "12 leaders of 600 columns" in reply["parts"]["results"]
    assert "file’s columns were taken as the observations" in paragraph(reply)


@pytest.mark.parametrize(("names", "count"), [("", 3), ("all", 20), ("none", 0)])
def test_the_score_plot_names_the_rows_that_are_asked_for(names, count):
    picture = download(opened(as_csv(RELATED[20:40]))[0], "scores.svg", names=names)
    assert len(set(re.findall(r">line \d+<", picture))) == count


def test_in_a_crowd_only_the_names_that_have_room_are_drawn():
    crowd = np.random.default_rng(0).normal(size=(200, 4))
    picture = download(opened(as_csv(crowd))[0], "scores.svg", names="all")
    assert 40 < len(set(re.findall(r">line \d+<", picture))) < 180


def test_counts_that_follow_the_depth_are_evened_out(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    counts = rng.poisson(rng.uniform(1, 5, (12, 1)) * rng.lognormal(3, 2, 300))
    session, reply = opened(data := as_csv(counts, [f"gene {j}x" for j in range(300)]))
    assert "19-genes.html#counts-and-logs" in advice(reply)["PC1 follows the rows’ totals."]
    assert remedy(reply, "Even out the totals") == {"even_totals": ["on"]}
    choices = {"columns": list(range(300)), "logs": ["all"], "standardise": False, "even_totals": True}
    assert "was the median total" in paragraph(analysed(session, **choices))
    totals = counts.sum(axis=1)
    expected = PCA(2, svd_solver="full").fit_transform(np.log1p(counts * np.median(totals) / totals[:, None]))
    scores = table_in(session, "scores.csv", **choices)[["PC1", "PC2"]].to_numpy()
    np.testing.assert_allclose(scores * np.sign(scores[0] * expected[0]), expected)
    (tmp_path / "t.csv").write_bytes(data)
    monkeypatch.chdir(tmp_path)
    exec(download(session, "analysis.py", **choices).split("plots.use_book_style")[0], found := {})
    np.testing.assert_allclose(found["scores"], scores)


GENES = [f"gene {j}x" for j in range(50)]
EVENED = {"columns": list(range(50)), "even_totals": True, "standardise": False}


def some_counts():
    rng = np.random.default_rng(0)
    return rng.poisson(rng.uniform(1, 5, (12, 1)) * rng.lognormal(4, 1, 50)).astype(float)


@pytest.mark.parametrize("first_gap", [49, 1, 0])
def test_a_row_that_is_left_out_has_no_say_in_the_totals(first_gap):
    counts = some_counts()
    counts[2, first_gap:], counts[5, 0] = np.nan, 0
    session, _ = opened(as_csv(counts, GENES), lines=[(2, 13)])
    rest = np.delete(counts, 2, axis=0)
    totals = rest.sum(axis=1, keepdims=True)
    expected = PCA(1).fit_transform(rest / totals * np.median(totals))
    np.testing.assert_allclose(abs(table_in(session, "scores.csv", **EVENED)["PC1"]), abs(expected[:, 0]))


def test_totals_are_recovered_when_every_column_has_gaps():
    rng = np.random.default_rng(0)
    whole = np.outer(rng.uniform(1, 5, 12), rng.lognormal(4, 1, 50))
    counts = np.where(rng.random(whole.shape) < 0.5, np.nan, whole)
    counts[np.arange(50) % 12, np.arange(50)] = np.nan
    np.testing.assert_allclose(row_totals(counts), whole.sum(axis=1))


def test_the_python_estimates_the_same_totals(tmp_path, monkeypatch):
    counts = some_counts()
    counts[np.arange(50) % 12, np.arange(50)] = np.nan
    session, _ = opened(data := as_csv(counts, GENES), lines=[(2, 13)])
    choices = {**EVENED, "estimate": True}
    assert "usual share of the total" in paragraph(analysed(session, **choices))
    (tmp_path / "t.csv").write_bytes(data)
    monkeypatch.chdir(tmp_path)
    exec(download(session, "analysis.py", **choices).split("plots.use_book_style")[0], found := {})
    np.testing.assert_allclose(found["scores"][:, 0], table_in(session, "scores.csv", **choices)["PC1"])


def test_a_total_is_not_estimated_from_next_to_nothing():
    counts = some_counts()
    counts[:, 0], counts[4] = 0, [3, *[np.nan] * 49]
    session, _ = opened(as_csv(counts, GENES), lines=[(2, 13)])
    assert "“line 6” is nearly all gaps" in str(analysed(session, **EVENED, estimate=True))


def test_a_signed_column_bars_even_totals_only_while_it_is_chosen():
    values = np.column_stack([some_counts(), np.sin(np.arange(12))])
    session, _ = opened(as_csv(values, [*GENES, "change"]))
    assert "was the median total" in paragraph(analysed(session, **EVENED))
    assert "Untick “change”" in str(analysed(session, **{**EVENED, "columns": list(range(51))}))


def test_ratings_whose_total_is_pc1_are_not_taken_for_counts():
    rng = np.random.default_rng(0)
    ratings = (3 + rng.normal(size=(80, 1)) + rng.normal(size=(80, 50))).round().clip(1, 5)
    assert "totals" not in " ".join(advice(opened(as_csv(ratings, [f"Q{j}" for j in range(50)]))[1]))


def test_wavelengths_with_decimal_commas_give_a_curve_that_breaks_at_a_cut_band():
    nm = np.append(1100 + 2.5 * np.arange(30), 1300 + 2.5 * np.arange(30))
    spectra = np.random.default_rng(0).normal(size=(12, 2)) @ [np.sin(nm / 50), np.cos(nm / 80)]
    session, _ = opened(as_csv(spectra, [f"{x:.1f} nm".replace(".", ",") for x in nm]))
    picture = download(session, "loadings-PC1.svg", columns=list(range(60)))
    assert "Column (nm)" in picture
    assert [path.count("L") for path in re.findall(r' d="([^"]*)"', picture)].count(29) == 2


def test_counts_of_genes_are_not_taken_for_ids_and_have_their_logs_taken_together():
    rng = np.random.default_rng(0)
    counts = rng.poisson(np.exp(3 + rng.normal(size=(30, 60)) * np.linspace(0, 1.2, 60)))
    counts[:, 25] = np.arange(30)
    _, reply = opened(as_csv(counts, [f"G{j}x" for j in range(60)]))
    assert "60 columns" in reply["status"]
    assert remedy(reply, "Take logs of every column") == {"logs": ["all"]}


def test_a_yes_or_no_among_measurements_is_pointed_out_but_not_among_its_like():
    _, reply = opened(as_csv(np.column_stack([RELATED, RELATED[:, 0] > 0]), [*"abcd", "Churned"]))
    assert "“Churned” has only two values." in advice(reply)
    assert remedy(reply, "Leave it out") == {"columns": [0, 1, 2, 3]}
    assert "two values" not in soup(opened(as_csv(1.0 * (RELATED > 0)))[1]).text


@pytest.mark.parametrize(("unit", "warned"), [(0.01, True), (1000, False)])
def test_adding_one_to_small_values_is_said_to_weaken_their_logs(unit, warned):
    values = np.exp(RELATED / 3) * unit
    values[0, 0] = 0
    reply = analysed(opened(as_csv(values))[0], logs=["0", "1"])
    assert ("Adding 1 weakens the logs of “a”." in advice(reply)) == warned
