"""Columns about the genes, beside samples whose names give no hint."""

import numpy as np
import pandas as pd
import pytest

from pcalib.tables import AmbiguousTableError, parse_table

RNG = np.random.default_rng(0)
TISSUES = ("liver", "kidney", "heart", "brain", "lung")
COUNTS = RNG.poisson(RNG.lognormal(4, 1.5, (80, 1)) * RNG.gamma(8, 1 / 8, (80, 5)))
LIMMA = ["logFC", "AveExpr", "t", "P.Value", "adj.P.Val", "B"]


def genes(samples, before=None, after=None):
    columns = {**(before or {}), **dict(zip(TISSUES, samples.T, strict=True)), **(after or {})}
    return pd.DataFrame(columns, [f"g{k}x" for k in range(80)]).to_csv().encode()


@pytest.mark.parametrize("side", ["before", "after"])
@pytest.mark.parametrize(
    ("samples", "annotations"),
    [
        (COUNTS, {"width": RNG.integers(30, 900, 80)}),
        (COUNTS * 1000, {"Peptides": COUNTS[:, 0] // 10 + 1}),
        (COUNTS, {"abundance": COUNTS.sum(axis=1)}),
        (COUNTS, {"World": COUNTS[:, 0] + COUNTS[:, 1]}),
        (COUNTS / 4, {"level": COUNTS.mean(axis=1) / 4}),
        (COUNTS / 4, {"mean_1": COUNTS[:, :2].mean(axis=1) / 4, "mean_2": COUNTS[:, 2:].mean(axis=1) / 4}),
        (RNG.normal(size=(80, 5)), {name: RNG.normal(size=80) for name in LIMMA}),
    ],
)
def test_the_first_answer_leaves_only_the_samples(samples, annotations, side):
    data = genes(samples, **{side: annotations})
    with pytest.raises(AmbiguousTableError, match="and keep “liver”, .* and “lung”") as raised:
        parse_table(data, turned=True)
    assert parse_table(data, turned=True, text=next(iter(raised.value.choices))).rows == TISSUES


@pytest.mark.parametrize("samples", [COUNTS, COUNTS * [20, 1, 1, 2, 5], RNG.normal(size=(80, 5))])
def test_samples_alone_raise_no_question(samples):
    assert parse_table(genes(samples), turned=True).rows == TISSUES
