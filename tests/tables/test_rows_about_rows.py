"""Rows that describe the others never pass for data, and some answer to the questions leaves them out."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pcalib.tables import AmbiguousTableError, TableError, parse_table

X = np.random.default_rng(0).normal([20, 50, 8, 300], [4, 9, 2, 40], (12, 4)).round(2)
MARKS = np.random.default_rng(0).integers(6, 20, (12, 4))
NAMES = ["Ash", "Beech", "Cedar", "Elm", "Fir", "Holly", "Larch", "Lime", "Oak", "Pine", "Rowan", "Yew"]
WEIGHTED = np.average(X, axis=0, weights=np.arange(1, 13) ** 2).round(1)


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in [["name", "a", "b", "c", "d"], *rows, []]).encode()


def named(values, names=NAMES):
    return [[name, *row] for name, row in zip(names, values, strict=True)]


def every_reading(data, **options):
    try:
        return [parse_table(data, **options).values]
    except AmbiguousTableError as question:
        answers = ({**options, question.option: answer} for answer in question.choices)
        return [values for answer in answers for values in every_reading(data, **answer)]
    except TableError:
        return []


def assert_can_be_read_as(data, truth):
    assert any(np.array_equal(values, truth) for values in every_reading(data))


@pytest.mark.parametrize("size", [3, 4, 6])
@pytest.mark.parametrize("labels", [("Mean", "SD"), ("{} avg", "{} SD"), ("Mean {}", "SEM {}"), ("x̄", "s")])
def test_the_mean_and_the_spread_under_each_group(labels, size):
    rows = []
    for first in range(0, len(X), size):
        group = X[first : first + size]
        spread = group.std(axis=0, ddof=1) / (np.sqrt(size) if "SEM" in labels[1] else 1)
        titles = [label.format(NAMES[first]) for label in labels]
        rows += named(X)[first : first + size] + named(np.round([group.mean(axis=0), spread], 2), titles)
    assert_can_be_read_as(as_csv(rows), X)


def test_the_labelled_mean_of_each_pair():
    pairs = [[*named(X)[k : k + 2], ["Mean", *X[k : k + 2].mean(axis=0).round(2)]] for k in range(0, 12, 2)]
    assert_can_be_read_as(as_csv(row for pair in pairs for row in pair), X)


@pytest.mark.parametrize("seed", range(5))
def test_average_may_be_a_grade(seed):
    rng = np.random.default_rng(seed)
    values = rng.normal(1000, 2, (30, 4)).round(1)
    rows = named(values, rng.choice(["poor", "average", "good", "fine"], 30))
    assert_array_equal(parse_table(as_csv(rows)).values, values)


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    ("truth", "extra"),
    [
        (MARKS, [["Points Possible", 20, 12, 25, 18]]),
        (MARKS, [["Barème", 20, 20, 25, 20]]),
        (MARKS, [["Weight", "10%", "10%", "15%", "15%"]]),
        (MARKS, [["Class", *MARKS.mean(axis=0).round()]]),
        (MARKS, [["Best", *MARKS.max(axis=0)], ["Worst", *MARKS.min(axis=0)]]),
        (X, [["European Union - 27 countries (from 2020)", *WEIGHTED]]),
        (X, [["All regions", *WEIGHTED]]),
        (X, [["YTD", *WEIGHTED]]),
    ],
)
def test_a_row_at_either_end(truth, extra, is_first):
    assert_can_be_read_as(as_csv(extra + named(truth) if is_first else named(truth) + extra), truth)


@pytest.mark.parametrize(
    "extra",
    [
        [["Fund", X[:, 0].sum().round(2), *WEIGHTED[1:]]],
        [["Total", *X.sum(axis=0)], ["Budget", 250, 610, 90, 3500], ["Variance", *X.sum(axis=0) - 250]],
        [[1, "Provisional", "", "", ""], [2, "Break in the series", "", "", ""]],
        pd.DataFrame(X).describe().reset_index().values.tolist(),
    ],
)
def test_rows_at_the_foot(extra):
    assert_can_be_read_as(as_csv(named(X) + extra), X)


def test_years_above_their_quarters():
    quarters = [f"{year} Q{k}" for year in (2021, 2022, 2023) for k in (1, 2, 3, 4)]
    years = named(X.reshape(3, 4, 4).mean(axis=1).round(2), [2021, 2022, 2023])
    assert_can_be_read_as(as_csv(years + named(X, quarters)), X)


COUNTRIES = [
    "Chad",
    "Central African Republic",
    "South Africa",
    "Hong Kong SAR",
    "American Samoa",
    *NAMES[5:],
]


def test_groups_of_countries_among_the_countries():
    rows = named(X, COUNTRIES)
    groups = ["Arab World", "East Asia & Pacific", "Euro area", "High income", "IDA only", "World"]
    for k, group in enumerate(groups):
        rows.insert(3 * k + 1, [group, *WEIGHTED + k])
    with pytest.raises(
        AmbiguousTableError, match=r"Line 3 .*Leave out “Arab World”, .* and “World” \(6 rows\)"
    ):
        parse_table(as_csv(rows))
    assert parse_table(as_csv(rows), totals="drop").rows == tuple(COUNTRIES)


@pytest.mark.parametrize("labels", [["OECD", "other", "other"] * 4, ["Asia", "Europe", *NAMES[2:]]])
def test_a_bloc_or_a_continent_may_be_a_class_or_a_name(labels):
    assert_array_equal(parse_table(as_csv(named(X, labels))).values, X)


def test_the_first_run_of_a_designed_experiment_is_data():
    runs = np.array([[a, b, c, 3 * a + b * c] for a in (1, 2, 3) for b in (1, 2) for c in (1, 2)], float)
    runs[1, 3] = runs[0, 3]
    assert_array_equal(parse_table(as_csv(named(runs))).values, runs)


@pytest.mark.parametrize("place", [0, 11])
@pytest.mark.parametrize("last", ["absent", 310.5])
def test_a_sample_that_was_not_measured_is_no_heading(last, place):
    rows = named(X, [f"S{k}" for k in range(12)])
    rows[place][1:] = "absent", "absent", "absent", last
    with pytest.raises(AmbiguousTableError, match=f"Line {place + 2} has “absent”"):
        parse_table(as_csv(rows))
    assert len(parse_table(as_csv(rows), stray="missing").values) == 12


def test_a_pupil_who_was_absent_is_no_heading():
    rows = named(X)
    rows[4][1:] = ["Absent", "absent", "absent", "absent"]
    assert parse_table(as_csv(rows), stray="missing").rows == tuple(NAMES)


STATISTICS = {
    "n": lambda group: np.full(4, len(group)),
    "Mean": lambda group: group.mean(axis=0),
    "Geomean": lambda group: np.exp(np.log(group).mean(axis=0)),
    "Median": lambda group: np.median(group, axis=0),
    "SD": lambda group: group.std(axis=0, ddof=1),
    "Min": lambda group: group.min(axis=0),
    "Max": lambda group: group.max(axis=0),
}


@pytest.mark.parametrize("size", [4, 6])
@pytest.mark.parametrize("labels", ["n Mean SD", "SD Mean n", "Median Min Max", "Min n Mean SD", "Geomean"])
def test_the_statistics_under_each_group_come_in_any_order(labels, size):
    rows = []
    for first in range(0, len(X), size):
        rows += named(X)[first : first + size]
        rows += [[label, *STATISTICS[label](X[first : first + size]).round(2)] for label in labels.split()]
    assert_can_be_read_as(as_csv(rows), X)


def test_the_unlabelled_mean_of_each_pair():
    pairs = [[*named(X)[k : k + 2], ["", *X[k : k + 2].mean(axis=0).round(2)]] for k in range(0, 12, 2)]
    assert_can_be_read_as(as_csv(row for pair in pairs for row in pair), X)


@pytest.mark.parametrize("save", [pd.DataFrame.to_csv, pd.DataFrame.to_string])
def test_a_table_of_nothing_but_statistics_can_be_kept(save):
    statistics = pd.DataFrame(X, columns=list("abcd")).describe().round(2)
    assert_can_be_read_as(save(statistics).encode(), statistics.to_numpy())


@pytest.mark.parametrize("place", [0, 5, 12])
@pytest.mark.parametrize(
    ("group", "names"),
    [
        ("OECD average", NAMES),
        ("League average", NAMES),
        ("WLD", NAMES),
        ("Global", NAMES),
        ("United States", ["Ohio", "South Dakota", "Texas", *NAMES[3:]]),
        ("Canada", ["Ontario", *NAMES[1:]]),
        ("ENGLAND", ["East Midlands", *NAMES[1:]]),
        ("G7", ["Japan", *NAMES[1:]]),
    ],
)
def test_a_weighted_mean_is_known_by_its_label_at_any_rank(group, names, place):
    rows = named(X, names)
    rows.insert(place, [group, *WEIGHTED])
    assert_can_be_read_as(as_csv(rows), X)


@pytest.mark.parametrize("name", ["United States", "Canada", "G7"])
def test_a_name_is_no_group_without_its_parts(name):
    assert_array_equal(parse_table(as_csv(named(X, [*NAMES[1:], name]))).values, X)


@pytest.mark.parametrize("place", [0, -1])
def test_ratings_of_one_throughout_are_no_deviation(place):
    ratings = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (100, 10))).add_prefix("Q")
    ratings.iloc[place] = 1
    assert_array_equal(parse_table(ratings.to_csv(index=False).encode()).values, ratings)


def test_a_footer_that_opens_with_the_class_average():
    footer = [MARKS.mean(axis=0).round(2), MARKS.max(axis=0), MARKS.min(axis=0), (MARKS >= 10).sum(axis=0)]
    labels = ["Class average", "Highest", "Lowest", "Passing"]
    assert_can_be_read_as(as_csv(named(MARKS) + named(footer, labels)), MARKS)


def test_sweden_can_be_kept_while_the_union_is_left_out():
    codes = ["AT", "BE", "CZ", "DE", "DK", "ES", "FI", "FR", "PT", "SE", "SI", "SK"]
    assert_can_be_read_as(as_csv([*named(X, codes), ["EU27", *WEIGHTED]]), X)


@pytest.mark.parametrize("rule", ["----", "===="])
def test_a_ruled_line_is_no_row(rule):
    assert_array_equal(parse_table(as_csv([[rule] * 5, *named(X), [rule] * 5])).values, X)


def test_among_thousands_of_regions_none_is_taken_for_a_mean_by_luck():
    rng = np.random.default_rng(0)
    names = [*NAMES[:4], "World", "Euro area", "High income", "East Asia"] * 1500
    values = rng.normal(50, 2, (len(names), 4)).round(2)
    with pytest.raises(AmbiguousTableError) as raised:
        parse_table(data := as_csv(named(values, names)))
    [keep] = [answer for answer, words in raised.value.choices.items() if words == "Keep them as data"]
    assert_array_equal(parse_table(data, totals=keep).values, values)


@pytest.mark.parametrize(
    ("whole", "parts"),
    [("Ohio", [f"{name} County" for name in NAMES]), ("US", [*NAMES[2:], "OH", "TX"])],
)
def test_a_whole_above_its_parts(whole, parts):
    assert_can_be_read_as(as_csv([[whole, *WEIGHTED], *named(X, parts)]), X)
