"""Rows that sum up others are known by their numbers, in any language or with no label at all."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pcalib.tables import AmbiguousTableError, parse_table

X = np.random.default_rng(0).normal(20, 4, (400, 4)).round(2)
LONG = np.random.default_rng(1).normal(20, 4, (1500, 4)).round(2)
A, B, BOTH = X[:6], X[6:12], X[:12]
LAYOUTS = {
    "mean last": (BOTH, [BOTH, BOTH.mean(axis=0)]),
    "mean first": (BOTH, [BOTH.mean(axis=0), BOTH]),
    "coarser mean": (BOTH, [BOTH, BOTH.mean(axis=0).round(1)]),
    "mean in whole numbers": (BOTH[:, :2], [BOTH[:, :2], BOTH[:, :2].mean(axis=0).round()]),
    "mean and deviation": (BOTH, [BOTH, BOTH.mean(axis=0), BOTH.std(axis=0)]),
    "sum and mean": (BOTH, [BOTH, BOTH.sum(axis=0), BOTH.mean(axis=0)]),
    "sum among the rest": (BOTH, [A, BOTH.sum(axis=0), B]),
    "subtotals and total": (BOTH, [A, A.sum(axis=0), B, B.sum(axis=0), BOTH.sum(axis=0)]),
    "small groups": (X[:9], [A, A.sum(axis=0), X[6:8], X[6:8].sum(axis=0), X[8], X[8]]),
    "group means": (BOTH, [A, A.mean(axis=0), B, B.mean(axis=0)]),
    "long groups": (LONG, [LONG[:700], LONG[:700].sum(axis=0), LONG[700:], LONG[700:].sum(axis=0)]),
    "sum far down among the rest": (LONG, [LONG[:700], LONG.sum(axis=0), LONG[700:]]),
    "subtotal with a gap": (LONG, [LONG[:700], LONG[:700].sum(axis=0) * [1, 1, 1, np.nan], LONG[700:]]),
    "mean of a long group": (LONG, [LONG[:700], LONG[:700].mean(axis=0), LONG[700:]]),
    "deviation alone": (BOTH, [BOTH, BOTH.std(axis=0, ddof=1)]),
    "subtotals above": (BOTH, [A.sum(axis=0), A, B.sum(axis=0), B]),
    "mean of thousands": (BOTH + 20_000, [BOTH + 20_000, BOTH.mean(axis=0) + 20_000]),
    "mean of a long table": (X, [X, X.mean(axis=0)]),
}


def as_csv(values):
    return pd.DataFrame(values).add_prefix("x").to_csv(index=False).encode()


@pytest.mark.parametrize(("truth", "parts"), LAYOUTS.values(), ids=LAYOUTS)
def test_an_unlabelled_summary_is_a_question_and_may_be_left_out_or_kept(truth, parts):
    everything = np.vstack(parts).round(2)
    with pytest.raises(AmbiguousTableError, match="a sum or an average") as question:
        parse_table(as_csv(everything))
    tables = [parse_table(as_csv(everything), lines=lines).values for lines in question.value.choices]
    assert_array_equal(tables[0], everything)
    assert any(np.array_equal(table, truth) for table in tables)


@pytest.mark.parametrize("seed", range(10))
def test_rows_that_agree_by_chance_or_by_design_are_data(seed):
    rng = np.random.default_rng(seed)
    ratings, counts = rng.integers(1, 6, (200, 3)), rng.poisson(0.4, (30, 6))
    series = np.outer(np.arange(21), [1.25, 0.375, 7.5])
    steps = np.repeat(rng.normal(5, 1, (4, 3)).round(3)[[0, 1, 2, 3] * 2], 5, axis=0)
    for values in (ratings, counts, series, steps):
        assert_array_equal(parse_table(as_csv(values)).values, values)


@pytest.mark.parametrize(("size", "decimals"), [(1e-6, 9), (1, 2), (1e3, 2), (1e7, 2), (1, 17)])
@pytest.mark.parametrize("n", [6, 60, 900])
def test_a_mean_is_found_at_any_size(n, size, decimals):
    raw = np.random.default_rng(n).normal(20, 4, (n, 6)) * size
    with pytest.raises(AmbiguousTableError, match=f"Line {n + 2} seems to be a sum or an average"):
        parse_table(as_csv(np.vstack([raw, raw.mean(axis=0)]).round(decimals)))


@pytest.mark.parametrize(
    "row",
    ["LOD,0.01,0.01,0.01,0.01", "Dilution,1000,20,20,1000", "Records,12,,,", "EU average,21.5,19,20,22"],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_a_row_about_the_others_is_a_question_though_its_label_is_a_word_like_theirs(row, is_first):
    body = [",".join([name, *map(str, values)]) for name, values in zip("ABCDEFGHIJKL", BOTH, strict=True)]
    data = "\n".join(["name,a,b,c,d", *([row, *body] if is_first else [*body, row]), ""]).encode()
    with pytest.raises(AmbiguousTableError, match=f"Line {2 if is_first else 14} ") as question:
        parse_table(data)
    tables = [parse_table(data, **{question.value.option: answer}) for answer in question.value.choices]
    assert any(np.array_equal(table.values, BOTH) for table in tables)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("is_above", [True, False])
@pytest.mark.parametrize("sizes", [(2, 2, 2, 2), (1, 3, 4, 1), (5, 2, 1, 3)])
def test_the_subtotals_of_a_pivot_table_are_found_beside_years_and_rates(sizes, is_above, seed):
    rng = np.random.default_rng(seed)

    def with_total(parts, members):
        total = [2024, rng.uniform(1, 9), *np.vstack(members)[:, 2:].sum(axis=0)]
        return np.vstack([total, *parts] if is_above else [*parts, total])

    groups = [np.hstack([np.full((n, 1), 2024), rng.uniform(1, 999, (n, 5)).round()]) for n in sizes]
    regions = [with_total([g], [g]) if len(g) > 1 else np.vstack([g, g]) for g in groups]
    countries = [with_total(regions[k : k + 2], groups[k : k + 2]) for k in (0, 2)]
    data = as_csv(np.vstack(countries).round(1))
    with pytest.raises(AmbiguousTableError, match="a sum or an average") as question:
        parse_table(data)
    tables = (parse_table(data, lines=lines).values for lines in question.value.choices)
    assert any(np.array_equal(table, np.vstack(groups)) for table in tables)


@pytest.mark.parametrize("n", [11, 30, 500])
def test_an_unlabelled_median_is_a_question(n):
    data = np.random.default_rng(n).lognormal(2, 0.5, (n, 4)).round(2)
    with pytest.raises(AmbiguousTableError, match=f"Line {n + 2} seems to be a sum or an average"):
        parse_table(as_csv(np.vstack([data, np.median(data, axis=0)]).round(2)))


def test_rows_that_describe_the_samples_can_be_kept_as_their_text():
    genes = np.random.default_rng(0).normal(7, 1, (30, 4)).round(2)
    head = "gene,s1,s2,s3,s4\nbatch,1,2,1,2\nstatus,normal,normal,tumour,tumour\n"
    data = (head + "\n".join(f"g{i},{','.join(map(str, row))}" for i, row in enumerate(genes))).encode()
    with pytest.raises(AmbiguousTableError, match="describe the columns") as question:
        parse_table(data)
    table = parse_table(data, header=next(iter(question.value.choices)), turned=True)
    assert_array_equal(table.values, genes.T)
    assert table.text["batch"] == ("1", "2", "1", "2")


def test_countries_above_their_regions_are_a_question_though_most_columns_are_rates():
    rng = np.random.default_rng(0)
    regions = np.hstack([rng.integers(50, 900, (30, 2)), rng.normal(20, 2, (30, 6)).round(1)])
    country = np.append(regions[:, :2].sum(axis=0), regions[:, 2:].mean(axis=0).round(1) + 0.3)
    union = country * [3, 11, 1, 1, 1, 1, 1, 1]
    with pytest.raises(AmbiguousTableError, match="Line 3 seems to be a sum") as question:
        parse_table(as_csv(np.vstack([union, country, regions])))
    assert ((4, 33),) in question.value.choices


@pytest.mark.parametrize("n", [12, 50, 400])
def test_the_ends_of_a_table_sorted_by_size_are_data(n):
    rng = np.random.default_rng(n)
    growing = (10 * np.exp(np.linspace(0, 4, n))[:, None] * rng.lognormal(0, 0.05, (n, 3))).round(1)
    amounts = (1e6 / np.arange(1, n + 1)[:, None] ** 2 * [1, 3]).round()  # the first outweighs the rest
    ranked = np.hstack([amounts, rng.normal(50, 9, (n, 4)).round(1)])
    for values in (growing, growing[::-1], ranked, ranked[::-1]):
        assert_array_equal(parse_table(as_csv(values)).values, values)


def test_a_round_row_among_rates_that_move_together_is_not_their_mean():
    rng = np.random.default_rng(0)
    rates = (np.linspace(3.6, 2.6, 50)[:, None] + rng.normal(0, 0.03, (50, 6))).round(1)
    rates[30] = 3
    assert_array_equal(parse_table(as_csv(rates)).values, rates)
