"""The results, section by section, for the page and for the saved report alike."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from pcalib.analysis import associations, pictures
from pcalib.analysis.colouring import OTHERS
from pcalib.analysis.fit import Fit
from pcalib.analysis.html import Html, grid, tag
from pcalib.analysis.paragraph import ellipse_sentences
from pcalib.analysis.pictures import Picture
from pcalib.analysis.pictures.columns import MOST_BARS
from pcalib.analysis.pictures.rows import MAX_POINTS, arrow_count
from pcalib.analysis.pictures.variances import MAX_BARS
from pcalib.analysis.results import Analysis
from pcalib.analysis.source import MOST_FOR_A_TABLE
from pcalib.analysis.words import counted, figure, listed
from pcalib.printing import palette
from pcalib.printing.text import percent
from pcalib.showing.naming import leaders

MAX_OUTLIERS = 8
MAX_ASSOCIATIONS = 20


class Medium(Protocol):
    """What differs between the page and a file."""

    def pictures(self, pictures: list[Picture]) -> Html: ...

    def see(self, topic: str) -> Html: ...


def sections(analysis: Analysis, medium: Medium) -> Iterator[Html]:
    for section in (_how_many, _rows, _loadings, _associations, _outliers):
        yield from section(analysis, medium)


def left_out(fit: Fit) -> Iterator[str]:
    """What became of the rows and columns that are not analysed as they stand."""
    gaps = sorted(fit.gaps, key=lambda name: -fit.gaps[name])
    if lost := fit.lost_rows:
        which = listed([fit.source.row_name(i) for i in lost], 4)
        if fit.preparation.estimate:
            yield f"Left out {counted(len(lost), 'empty row')}: {which}."
        else:
            yield f"Left out {counted(len(lost), 'incomplete row')}: {which}. The gaps are in {listed(gaps)}."
    if fit.model.n_missing:
        yield f"Estimated {counted(fit.model.n_missing, 'missing cell')}. The gaps are in {listed(gaps)}."
    if fit.constant:
        yield f"Left out as constant: {listed(fit.constant)}."
    if sparse := sorted(set(fit.source.sparse).intersection(fit.unchosen)):
        yield f"Left out as more than half empty: {listed(fit.names(sparse))}."
    if plain := sorted(set(fit.logged) - set(fit.shifted)):
        yield f"Took logs of {listed(fit.names(plain))}."
    if fit.shifted:
        yield f"Took log(1 + x), which allows for zeros, of {listed(fit.names(fit.shifted))}."


def _how_many(analysis: Analysis, medium: Medium) -> Iterator[Html]:
    model, noise = analysis.fit.model, analysis.fit.noise
    if noise:
        kept = counted(noise.n_components, "component")
        verdict = f"Parallel analysis keeps {kept}, judged against {noise.method}."
    elif model.n_missing:
        verdict = "With gaps, parallel analysis needs standardised columns, and more rows than columns."
    else:
        verdict = "The table is too large for parallel analysis on this page."
    cut = f" The first {MAX_BARS} of {model.n_components:,} are drawn." * (model.n_components > MAX_BARS)
    yield tag("h3", "How many components?")
    yield medium.pictures(pictures.variance_pictures(analysis))
    yield tag("p.caption", verdict, cut)


def _sampled(analysis: Analysis) -> str:
    is_sampled = len(analysis.fit.rows) > MAX_POINTS
    return f" A sample of {MAX_POINTS:,} rows is drawn, which includes the outermost." * is_sampled


def _rows(analysis: Analysis, medium: Medium) -> Iterator[Html]:
    arrows = arrow_count(analysis)
    has_others = any(look.name == OTHERS for look in analysis.colouring.looks)
    yield tag("h3", "The rows, and what places them")
    scores, biplot = pictures.plane_pictures(analysis)
    yield medium.pictures([scores, biplot])
    yield tag(
        "p.caption",
        "The biplot scales the scores to unit variance and stretches all loadings by one factor.",
        f" It has arrows for the {arrows} columns that lead the two components."
        * (arrows < len(analysis.fit.columns)),
        " Arrows that nearly coincide share a letter." * (0 < len(biplot.letters) < arrows),
        _sampled(analysis),
        " The smallest groups share a colour." * has_others,
        *(f" {sentence}" for sentence in ellipse_sentences(analysis)),
    )


def _loadings(analysis: Analysis, medium: Medium) -> Iterator[Html]:
    p = len(analysis.fit.columns)
    most = {"table": MOST_FOR_A_TABLE, "bars": MOST_BARS, "curves": p}[analysis.loadings_as]
    meaning = "Each is the correlation of a column with a component."
    if not analysis.fit.preparation.standardise:
        meaning = "Each is the covariance of a column with a component’s scores, once those have variance 1."
    cuts = [f" Shown are the {most} leaders of {p:,} columns."] * (p > most)
    cuts += [f" Shown are {len(analysis.shown)} components."] * (analysis.shown != analysis.reported)
    yield tag("h3", "Loadings after varimax" if analysis.rotated else "Loadings")
    if analysis.loadings_as == "table":
        yield _loadings_table(analysis)
    else:
        yield medium.pictures(pictures.loading_pictures(analysis))
    yield tag("p.caption", meaning, *cuts, " The download has them all." * bool(cuts))


def _with_bar(text: str, start: float, length: float, component: int) -> Html:
    """A number over a bar, whose start and length are shares of the cell."""
    colour = f"var(--pca-{palette.component(component)})"
    bar = tag("span", style=f"left:{start:.1%};width:{length:.1%};background:{colour}")
    return tag("span.loading", text, tag("span.bar", bar))


def _loadings_table(analysis: Analysis) -> Html:
    L, shown = analysis.components.loadings, analysis.shown
    largest = np.abs(L[:, shown]).max()

    def cell(i: int, j: int) -> Html:
        reach = L[i, j] / largest / 2
        return _with_bar(figure(L[i, j], largest), 0.5 + min(reach, 0), abs(reach), j)

    places = np.sort(leaders(L[:, shown], MOST_FOR_A_TABLE))
    rows = ([analysis.fit.columns[i], *(cell(i, j) for j in shown)] for i in places)
    return grid("Loadings", ["Column", *map(analysis.components.title, shown)], rows)


def _associations(analysis: Analysis, medium: Medium) -> Iterator[Html]:
    if not (found := analysis.associations):
        return

    def cells(one: associations.Association) -> Iterator[str]:
        yield one.column
        yield f"{one.groups:,} groups" if one.groups else "a number"
        for j, share in zip(analysis.reported, one.r_squared, strict=True):
            if j in analysis.shown:
                yield _with_bar(percent(share, 1), 0, share, j)
        yield percent(one.by_chance, 1)

    header = ["Column", "Taken as", *(analysis.components.names[j] for j in analysis.shown), "By chance"]
    rows = (list(cells(one)) for one in found[:MAX_ASSOCIATIONS])
    candidates = len(analysis.fit.source.group_counts) + len(analysis.fit.unchosen)
    yield tag("h3", "The columns that were left out")
    yield tag(
        "div.shares",
        grid("Shares that left-out columns explain", header, rows),
    )
    yield tag(
        "p.caption",
        "Each is the share of a component’s variance (R²) that the column accounts for, by its groups’ means "
        "or by a straight line. An unrelated column gets the last figure on average. A batch with a large "
        "share is a warning.",
        f" Only the first {associations.MOST_COLUMNS} columns were tried."
        * (candidates > associations.MOST_COLUMNS),
        f" Shown are the {MAX_ASSOCIATIONS} strongest." * (len(found) > MAX_ASSOCIATIONS),
        medium.see("left out"),
    )


def _farthest(analysis: Analysis, title: str, values: np.ndarray, meaning: str, limit: float | None) -> Html:
    order, largest = np.argsort(-values, kind="stable")[:MAX_OUTLIERS], values.max()

    def cell(value: float) -> str:
        return tag("strong", figure(value, largest)) if limit and value > limit else figure(value, largest)

    rows = ([analysis.fit.row_name(i), cell(values[i])] for i in order)
    caption = f"{meaning} The median is {figure(float(np.median(values)), float(np.median(values)))}."
    if limit:
        beyond = int((values > limit).sum())
        rows_beyond = f"{counted(beyond, 'row')} beyond it (in bold)" if beyond else "no row beyond it"
        caption += f" The limit is {figure(limit, limit)}, with {rows_beyond}."
    return tag("div", grid(f"Largest {title}", ["Row", title], rows), tag("p.caption", caption))


def _outliers(analysis: Analysis, medium: Medium) -> Iterator[Html]:
    kept, limits = f"the {counted(analysis.k, 'kept component')}", analysis.limits
    farthest, worst = (limits.t_squared**0.5, limits.q) if limits else (None, None)
    within = _farthest(analysis, "Mahalanobis distance", analysis.distances, f"Within {kept}.", farthest)
    beside = tag("p.caption", "Every component is kept, so every row is rebuilt exactly.")
    if analysis.errors.any():
        beside = _farthest(
            analysis, "Reconstruction error", analysis.errors, f"Squared distance from {kept}.", worst
        )
    yield tag("h3", "The rows farthest out")
    yield tag("div.pair", within, beside)
    if analysis.fit.model.n_missing:
        yield tag(
            "p.caption",
            "Estimated cells follow the pattern, and so make a row look ordinary. For a row with gaps, each "
            "figure is therefore that of an equally unusual whole row, and not quite what its scores give.",
            medium.see("gaps"),
        )
    if limits:
        yield medium.pictures(pictures.outlier_pictures(analysis))
        yield tag(
            "p.caption",
            "T² is the square of the Mahalanobis distance, and Q is the reconstruction error. Each limit is "
            f"crossed by {analysis.settings.alpha:.0%} of new rows, if they are normally distributed. "
            "These rows chose the components, so they cross less often, and far less if the columns "
            "outnumber them.",
            _sampled(analysis),
            medium.see("limits"),
        )
