"""What a careful analyst would notice, the chapter that explains it, and the step that mends it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from pcalib.analysis.fit import Fit
from pcalib.analysis.orientation import seems_sideways
from pcalib.analysis.results import Analysis
from pcalib.analysis.source import MOST_FOR_A_TABLE
from pcalib.analysis.totals import row_totals
from pcalib.analysis.words import counted, listed
from pcalib.printing.text import percent
from pcalib.showing.ordering import read_scale

NOTICEABLE_LOSS = 0.03  # of the rows
DIGIT = re.compile(r"\d")


class Remedy(NamedTuple):
    """A button. Its `action` is to "set" fields of the form, or to "answer" with options for the reader."""

    label: str
    values: dict[str, Any]
    action: str = "set"


class Advice(NamedTuple):
    """`urgent` means that it bears on the results as they stand."""

    title: str
    text: str
    topic: str
    urgent: bool = True
    remedy: Remedy | None = None


ESTIMATE = Remedy("Estimate the gaps", {"estimate": ["on"]})
TURN = Remedy("Turn the table round", {"turned": True}, "answer")


def advise(analysis: Analysis) -> list[Advice]:
    fit = analysis.fit
    found = [*_refusals(analysis), *_on_the_table(fit), *_outlier(analysis)]
    found += [*_no_structure(fit), *_ties(analysis), *_low_rank(fit)]
    return sorted(found, key=lambda advice: not advice.urgent)


@lru_cache(maxsize=1)
def _on_the_table(fit: Fit) -> list[Advice]:
    """These look at every cell, and do not change with k."""
    checks = (
        _sideways,
        _roles,
        _gaps,
        _depth,
        _skew,
        _shifted_logs,
        _units,
        _one_scale,
        _off_the_scale,
        _class_codes,
        _two_values,
    )
    return [advice for check in checks for advice in check(fit)]


def _refusals(analysis: Analysis) -> Iterator[Advice]:
    titles = {"varimax": "Nothing was rotated.", "limits": "No limits were set."}
    for topic, reason in analysis.refusals.items():
        yield Advice(titles[topic], reason, topic)


def _sideways(fit: Fit) -> Iterator[Advice]:
    if seems_sideways(fit):
        n, p = fit.X.shape
        text = (
            f"This compares the {n:,} rows with one another. If those are genes, wavelengths or other "
            f"measurements, and the {p:,} columns are your samples, the table is the wrong way round."
        )
        yield Advice("Are your samples in the columns?", text, "turning", remedy=TURN)


def _roles(fit: Fit) -> Iterator[Advice]:
    chosen = set(fit.preparation.columns)
    alike: dict[tuple[str, bool], list[int]] = {}
    for j, kind in fit.source.roles.items():
        alike.setdefault((kind, j in chosen), []).append(j)
    for (kind, is_chosen), places in alike.items():
        one = f"looks like {'an' if kind == 'ID' else 'a'} {kind}"
        title = f"{listed(fit.names(places))} {one if len(places) == 1 else f'look like {kind}s'}."
        if is_chosen:
            text = "PCA treats such a column as a measurement. Leave it out unless its size means something."
        else:
            text = "PCA would treat such a column as a measurement, so it is left out. Use it if it is one."
        yield Advice(title, text, "what to include", urgent=is_chosen)


def _gaps(fit: Fit) -> Iterator[Advice]:
    table, lost = fit.source.table, fit.lost_rows
    partial = int((~np.isnan(table.values[np.ix_(lost, fit.places)])).any(axis=1).sum())
    if partial > NOTICEABLE_LOSS * len(table.rows):
        title = f"Gaps cost you {len(lost):,} of the {len(table.rows):,} rows."
        text = "Those that remain may not be typical. Estimating the gaps keeps every row that has a value."
        yield Advice(title, text, "gaps", remedy=ESTIMATE)


def _depth(fit: Fit) -> Iterator[Advice]:
    """Ratings too may have a total that follows PC1, but only counts span such a range of sizes."""
    if (
        not fit.source.may_be_counts
        or fit.preparation.even_totals
        or not fit.source.logs.are_counts(fit.places)
    ):
        return
    counts = fit.source.table.values[fit.rows][:, fit.places]
    if np.nanmin(counts) < 0 or not np.nansum(counts, axis=1).all():
        return
    totals, usual = row_totals(counts), max(1, np.nanmedian(counts[:100]))
    if np.nanmax(counts) < 50 * usual or totals.max() <= 1.5 * totals.min():
        return
    follows = np.abs(np.corrcoef(np.log(totals), fit.model.transform(fit.X)[:, :3].T)[0, 1:])
    if follows.max() > 0.7:
        text = (
            f"The largest total is {totals.max() / totals.min():,.1f} times the smallest. If that is only "
            "how deeply each sample was read, the component describes the machine and not the samples."
        )
        remedy = Remedy("Even out the totals", {"even_totals": ["on"]})
        yield Advice(f"PC{follows.argmax() + 1} follows the rows’ totals.", text, "depth", remedy=remedy)


def _skew(fit: Fit) -> Iterator[Advice]:
    logs, p = fit.source.logs, len(fit.places)
    skewed = sorted(set(logs.skewed).intersection(fit.places) - set(fit.logged))
    is_wide = len(fit.source.table.columns) > MOST_FOR_A_TABLE
    # Columns that share a unit, as counts of genes do, must all have their logs taken, or none.
    most_are_skewed = (is_wide or not fit.preparation.standardise) and len(skewed) > p / 2
    many_counts_are = (
        is_wide and len(skewed) > p / 10 and (fit.source.is_turned or logs.are_counts(fit.places))
    )
    if (most_are_skewed or many_counts_are) and set(fit.places) <= set(logs.possible):
        remedy = Remedy("Take logs of every column", {"logs": ["all"] if is_wide else fit.places})
    elif fit.preparation.standardise and len(skewed) > is_wide * p / 10:
        wanted = ["skewed"] if is_wide else [*fit.logged, *skewed]
        remedy = Remedy(f"Take logs of {'it' if len(skewed) == 1 else 'these'}", {"logs": wanted})
    else:
        return
    title = f"{listed(fit.names(skewed), 4)} {'is' if len(skewed) == 1 else 'are'} strongly skewed."
    text = "A few large values can then steer the components. Logs make equal ratios count equally."
    yield Advice(title, text, "logs", remedy=remedy)


def _shifted_logs(fit: Fit) -> Iterator[Advice]:
    if small := fit.source.logs.swamped(fit.shifted):
        text = (
            "A zero has no log, so 1 was added first. Most of the values are below 1, so that undoes much "
            "of the log’s effect. Use a smaller unit, or put a small value, such as half the limit of "
            "detection, in place of each zero."
        )
        yield Advice(f"Adding 1 weakens the logs of {listed(fit.names(small), 4)}.", text, "logs")


def _units(fit: Fit) -> Iterator[Advice]:
    variances = np.nanvar(fit.X / np.nanmax(np.abs(fit.X)), axis=0)
    j, share = variances.argmax(), variances.max() / variances.sum()
    if share > 0.5 and variances[j] > 9 * np.sort(variances)[(len(variances) - 1) // 2]:
        name, held = listed([fit.columns[j]]), "over 99.9%" if share > 0.999 else percent(share)
        if fit.preparation.standardise:
            text = f"In its own units {name} holds {held} of the variance, and would dominate."
            yield Advice("Standardising matters here.", text, "units", urgent=False)
        else:
            text = (
                f"It holds {held} of the variance, so the first component is mostly that column. "
                "Standardise, unless the columns share a unit and their sizes matter."
            )
            yield Advice(f"The units of {name} dominate.", text, "units")


def _one_scale(fit: Fit) -> Iterator[Advice]:
    if fit.preparation.standardise and fit.is_ordered:
        text = "If they share a unit, as in a spectrum, standardising magnifies the noise in the quiet ones."
        remedy = Remedy("Do not standardise", {"standardise": []})
        yield Advice("The columns lie along a scale.", text, "spectra", urgent=False, remedy=remedy)


def _off_the_scale(fit: Fit) -> Iterator[Advice]:
    """A few columns beside a long spectrum usually describe the sample, and are no part of the spectrum."""
    others = [j for j, name in zip(fit.places, fit.columns, strict=True) if not DIGIT.search(name)]
    if 0 < len(others) < len(fit.places) / 8:
        rest = sorted(set(fit.places) - set(others))
        if (scale := read_scale(fit.names(rest))) and scale.certain:
            title = f"The columns lie along a scale, except for {listed(fit.names(others))}."
            text = "A column that only describes the rows is better left out, and used as the colour."
            remedy = Remedy("Use only the columns on the scale", {"columns": rest})
            yield Advice(title, text, "spectra", remedy=remedy)


def _class_codes(fit: Fit) -> Iterator[Advice]:
    """A first or last column of a few whole numbers, in order, is usually the class of the row."""
    for j in (0, -1):
        column = fit.X[:, j]
        in_blocks = len(column) >= 30 and (np.diff(column) >= 0).all() and 1 < np.ptp(column) < 6
        if in_blocks and (column == column.round()).all() and fit.places[j] not in fit.source.roles:
            text = "It has a few whole numbers, in order. If they name groups, use it as the colour instead."
            yield Advice(f"{listed([fit.columns[j]])} may be a class.", text, "what to include")


def _two_values(fit: Fit) -> Iterator[Advice]:
    """A yes or no among measurements is often the outcome. Among many others, it is one more question."""
    if len(fit.rows) < 20 or len(fit.places) > MOST_FOR_A_TABLE:
        return
    X, low, high = fit.X, np.fmin.reduce(fit.X), np.fmax.reduce(fit.X)
    lies_between = (low < X) & (high > X)
    two_valued = np.compress(~lies_between.any(axis=0), fit.places).tolist()
    coded = [j for j in two_valued if j not in fit.source.roles]
    if 0 < len(coded) < len(fit.places) / 3:
        one = len(coded) == 1
        text = "An outcome or a group is better left out, and used as the colour."
        rest = [j for j in fit.preparation.columns if j not in coded]
        remedy = Remedy(f"Leave {'it' if one else 'these'} out", {"columns": rest})
        title = f"{listed(fit.names(coded))} {'has' if one else 'have'} only two values."
        yield Advice(title, text, "what to include", urgent=False, remedy=remedy)


def _outlier(analysis: Analysis) -> Iterator[Advice]:
    squares = analysis.components.scores[:, : analysis.k] ** 2
    shares = squares / squares.sum(axis=0)
    i, j = np.unravel_index(shares.argmax(), shares.shape)
    if shares[i, j] > max(0.25, 12 / len(shares)):
        name, share = listed([analysis.fit.row_name(int(i))]), percent(shares[i, j], 0)
        text = f"{name} gives it {share} of its variance. Check that row."
        yield Advice(f"One row pulls hard on {analysis.components.names[j]}.", text, "influence")


def _no_structure(fit: Fit) -> Iterator[Advice]:
    if fit.noise and not fit.noise.n_components:
        text = "Unrelated columns with these variances could give a first eigenvalue as large."
        yield Advice("The first component is no stronger than noise.", text, "noise")


def _ties(analysis: Analysis) -> Iterator[Advice]:
    """An eigenvalue of Gaussian data has a relative standard error of about sqrt(2 / n)."""
    eigenvalues = analysis.fit.model.eigenvalues[: analysis.reported[-1] + 2]
    gaps = 1 - eigenvalues[1:] / eigenvalues[:-1]
    tied = np.flatnonzero(gaps < max(0.02, np.sqrt(2 / len(analysis.fit.rows))))
    # Varimax chooses its own axes, so ties among the rotated components do no harm.
    for j in tied[tied >= analysis.rotated - 1][:1]:
        text = (
            f"The smaller eigenvalue is {percent(1 - gaps[j], 0)} of the larger, so another sample could "
            "swap or mix their directions. Read the two together, not one by one."
        )
        yield Advice(f"PC{j + 1} and PC{j + 2} nearly tie.", text, "ties")


def _low_rank(fit: Fit) -> Iterator[Advice]:
    (n, p), rank = fit.X.shape, fit.model.n_components
    if rank < min(n, p):  # with gaps, their uncertainty can add more components than there are rows
        if fit.model.n_missing:
            cause = "With gaps in the table, no more are estimated."
        elif rank == n - 1:
            cause = "There are too few rows for more."
        else:
            cause = "Some columns are exact combinations of others."
        yield Advice(f"{p:,} columns give only {counted(rank, 'component')}.", cause, "rank", urgent=False)
