"""A number that stands for a gap never passes for a measurement, and a measurement is seldom doubted."""

import json
import pickle
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pcalib.tables import AmbiguousTableError, TableError, parse_table

RNG = np.random.default_rng(0)
WEATHER = RNG.normal([12, 60, 4], [8, 15, 1], (40, 3)).round(1)
RATINGS = RNG.integers(1, 6, (40, 3)).astype(float)
RAIN = np.random.default_rng(0).normal(2, 4, (40, 3)).clip(0).round(1)
FLOWS = RNG.uniform(100, 90_000, (40, 3)).round()


def as_csv(values, **options):
    return pd.DataFrame(values).add_prefix("x").to_csv(index=False, **options).encode()


def with_cells(values, cells):
    values = values.copy()
    for place, value in cells.items():
        values[place] = value
    return values


def question_about(data):
    with pytest.raises(AmbiguousTableError) as raised:
        parse_table(data)
    assert raised.value.option == "missing"
    return raised.value


@pytest.mark.parametrize("dialect", [{}, {"sep": ";", "decimal": ","}])
@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (WEATHER, [-999]),
        (WEATHER, [-999.25]),
        (WEATHER, [-99.99]),
        (WEATHER, [9999.9]),
        (WEATHER, [1e30]),
        (FLOWS, [-9999]),
        (RATINGS, [99]),
        (RATINGS, [9, 9]),
        (RATINGS, [-8, -9]),
        (RATINGS, [7, 8, 9]),
        (RATINGS, [-9, -1]),
        (WEATHER, [-200, -200, -200]),
        (WEATHER, [9.96921e36]),
        (WEATHER, [65535]),
        (FLOWS, [9999998, 9999999]),
        (RAIN, [-1, -1, -1]),
        (RATINGS, [77, 88, 99]),
    ],
)
def test_codes_are_asked_about_and_become_gaps(values, codes, dialect):
    cells = {(5 + 3 * k, 1): code for k, code in enumerate(codes)}
    question = question_about(data := as_csv(coded := with_cells(values, cells), **dialect))
    assert question.question.startswith("Line 7 has")
    first, *_, last = question.choices
    gaps = with_cells(values, dict.fromkeys(cells, np.nan))
    assert_array_equal(parse_table(data, missing=first).values, gaps)
    assert_array_equal(parse_table(data, missing=last).values, coded)


def test_a_code_in_one_column_may_be_a_value_in_another():
    """As at a weather buoy, where 99 is no wave's height but is a wind's direction."""
    values = with_cells(np.column_stack([WEATHER, 9.0 * np.arange(40)]), {(3, 2): 99, (8, 2): 99})
    answer = next(iter(question_about(data := as_csv(values)).choices))
    table = parse_table(data, missing=json.loads(json.dumps(answer)))  # as the page sends it
    assert_array_equal(table.values, with_cells(values, {(3, 2): np.nan, (8, 2): np.nan}))
    assert table.values[11, 3] == 99
    assert "Read as missing: 99 in “x2”." in table.notes
    again = parse_table(data, **asdict(pickle.loads(pickle.dumps(table.reading))))
    assert_array_equal(again.values, table.values)


def test_a_code_that_is_clear_in_one_column_is_found_in_the_others():
    cells = {(3, 0): 9, (4, 0): 9, (8, 2): 9}
    answer = next(iter(question_about(data := as_csv(with_cells(RATINGS, cells))).choices))
    assert_array_equal(
        parse_table(data, missing=answer).values, with_cells(RATINGS, dict.fromkeys(cells, np.nan))
    )


def test_one_code_may_be_accepted_and_another_not():
    values = with_cells(RATINGS, {(3, 0): -999, (8, 2): 88})
    assert (-999,) in question_about(data := as_csv(values)).choices
    assert_array_equal(parse_table(data, missing=[-999]).values, with_cells(values, {(3, 0): np.nan}))


def test_a_column_of_nothing_but_a_code():
    answer = next(iter(question_about(data := as_csv(np.column_stack([WEATHER, [-999] * 40]))).choices))
    assert np.isnan(parse_table(data, missing=answer).values[:, 3]).all()


def test_codes_are_sought_along_the_variables_of_a_turned_table():
    cells = {(3, 0): 9, (20, 0): 9, (8, 2): 9}
    data = as_csv(with_cells(RATINGS, cells).T)
    with pytest.raises(AmbiguousTableError, match="9 in any column"):
        parse_table(data, turned=True)


@pytest.mark.parametrize("turned", [False, True])
def test_minus_one_among_counts_that_reach_zero(turned):
    rng = np.random.default_rng(0)
    counts = with_cells(rng.poisson(rng.lognormal(2, 2, (200, 6))), {(9, 0): -1, (50, 2): -1, (99, 3): -1})
    counts[9, 1] = 250
    with pytest.raises(AmbiguousTableError, match="-1 in any column"):
        parse_table(as_csv(counts), turned=turned)


@pytest.mark.parametrize("mean", [2, 12])
def test_minus_one_among_small_counts(mean):
    counts = np.random.default_rng(0).poisson(mean, (400, 4))
    counts[5:400:40] = -1
    assert (-1,) in question_about(as_csv(counts)).choices


def test_eight_and_nine_straight_after_a_scale_of_seven():
    rng = np.random.default_rng(0)
    ratings = rng.integers(1, 8, (120, 4)).astype(float)
    ratings[10:110:25], ratings[20:120:25] = 8, 9
    answer = next(iter(question_about(data := as_csv(ratings)).choices))
    assert_array_equal(np.isnan(parse_table(data, missing=answer).values), ratings > 7)


def test_one_code_after_scales_of_five_and_of_seven():
    rng = np.random.default_rng(0)
    ratings = rng.integers(1, [6, 6, 8, 8, 8], (120, 5)).astype(float)
    ratings[10:110:25], ratings[20:120:25] = 8, 9
    answer = next(iter(question_about(data := as_csv(ratings)).choices))
    assert_array_equal(np.isnan(parse_table(data, missing=answer).values), ratings > 7)


@pytest.mark.parametrize("mean", [3, 4, 5, 6, 7])
def test_a_true_scale_of_nine_is_kept(mean):
    ratings = np.random.default_rng(mean).normal(mean, 1.8, (300, 6)).round().clip(1, 9)
    assert_array_equal(parse_table(as_csv(ratings)).values, ratings)


def test_any_number_can_be_declared_a_code_in_a_turned_table():
    table = parse_table(as_csv(RATINGS), missing=[(3, [2])], turned=True)
    assert_array_equal(np.isnan(table.values.T), (RATINGS == 3) & [False, True, False])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.normal(1000, 8, (50, 6)).round(),
        lambda rng: rng.integers(0, 100, (30, 40)),
        lambda rng: 100 - rng.exponential(0.2, (30, 5)).round(2),
        lambda rng: rng.lognormal(1, 1.5, (40, 3000)).round(),
        lambda rng: rng.choice([-1, 1], (32, 6)),
        lambda rng: rng.choice([-3, -2, -1, 1, 2, 3], (60, 6)),
        lambda rng: rng.normal(2, 4, (60, 6)).round(),
    ],
    ids=["pressures", "marks", "purities", "counts", "design", "no neutral answer", "frosts"],
)
def test_measurements_that_look_like_codes_are_not_doubted(draw, seed):
    values = draw(np.random.default_rng(seed))
    assert_array_equal(parse_table(as_csv(values)).values, values)


@pytest.mark.parametrize("missing", [-999, "NA", ["-999"], [(99, 2)], [(99, [9])], [(99, [])]])
def test_a_bad_option_is_refused_with_an_example(missing):
    with pytest.raises(TableError, match=r"missing must be a list such as \[-999\]"):
        parse_table(as_csv(WEATHER), missing=missing)


def test_a_minus_after_a_number_may_be_a_sign_or_a_grade():
    data = b"route,grade,length\nArete,5.8,20\nCrack,5.10-,31\nSlab,5.7,18\nRoof,5.11,25\n"
    with pytest.raises(AmbiguousTableError, match="Read “5.10-” as -5.10"):
        parse_table(data)
    assert parse_table(data, stray="number").values[1, 0] == -5.1
    assert parse_table(data, stray="text").text["grade"][1] == "5.10-"
