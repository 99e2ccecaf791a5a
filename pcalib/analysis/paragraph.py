"""Methods and results in words, for a paper. Every choice that bears on a number is stated."""

import re
from collections.abc import Iterator

import numpy as np

from pcalib.analysis.fit import Fit
from pcalib.analysis.logs import LEAST_SKEWNESS
from pcalib.analysis.provenance import origin, reading_sentences
from pcalib.analysis.results import LEVEL, MOST_SHOWN, Analysis
from pcalib.analysis.source import MOST_FOR_A_TABLE
from pcalib.analysis.words import counted, figure, in_series
from pcalib.monitoring import hotelling_limit
from pcalib.printing.text import percent
from pcalib.showing.regions import view_for

MOST_NAMED = 30
MOST_LETTERS = 400  # in the list of the variables
# A name that a sentence would swallow: a number, a phrase, or one with punctuation of its own.
NEEDS_QUOTES = re.compile(r"^[-\d.,]+$|[,;:?!]|\.( |$)| and |(\S+ ){3}")
LEADERS, MOST_LEADERS, NEARLY = 3, 8, 0.9
MOST_ASSOCIATIONS, NOTABLE_SHARE = 5, 0.1
ELLIPSES = {
    "rows": "the region in which a new observation{} falls with {} probability",
    "mean": "the {1} confidence region for the mean{0}",
}


def summary(analysis: Analysis) -> str:
    (n, p), k = analysis.fit.X.shape, analysis.k
    keep = f"{counted(k, 'component')} keep{'s' * (k == 1)}"
    return f"{keep} {_kept_share(analysis)} of the variance of {n:,} rows and {p:,} columns."


def paragraph(analysis: Analysis) -> str:
    fit = analysis.fit
    methods = [*_data(fit), *_totals(fit), *_logs(fit), *_gaps(fit), *_scaling(fit), *_how_many(analysis)]
    results = [*_shares(analysis), *_loadings(analysis), *_associations(analysis)]
    return " ".join([*methods, *results, *ellipse_sentences(analysis), *_outliers(analysis)])


def _kept_share(analysis: Analysis) -> str:
    share = percent(analysis.model.explained_ratio.sum())
    return "over 99.9%" if share == "100.0%" and not analysis.keeps_everything else share


def _were(count: int) -> str:
    return "was" if count == 1 else "were"


def _name(name: str) -> str:
    return f"“{name}”" if NEEDS_QUOTES.search(name) else name


def _named(names: list[str], in_full: bool = True) -> str:
    most = MOST_NAMED if in_full and len(names) <= MOST_NAMED else 3
    return in_series([*map(_name, names[:most]), *names[most:]], most)


def _variables(fit: Fit) -> str:
    are_long = len(fit.columns) <= MOST_NAMED and sum(map(len, fit.columns)) > MOST_LETTERS
    if (fit.is_ordered or are_long) and (np.diff(fit.places) == 1).all():
        return f"{_name(fit.columns[0])} to {_name(fit.columns[-1])}"
    return _named(fit.columns, in_full=not are_long)


def _data(fit: Fit) -> Iterator[str]:
    n, p = fit.X.shape
    yield (
        f"Principal component analysis was carried out with pcalib on {n:,} observations of {p:,} variables "
        f"({_variables(fit)}) from {origin(fit.source)}."
    )
    yield from reading_sentences(fit.source)
    if unchosen := fit.names(fit.unchosen):
        yield f"Of the numeric columns, {_named(unchosen)} {_were(len(unchosen))} not included."
    if constant := fit.constant:
        which = f"{counted(len(constant), 'variable')} ({_named(constant)})"
        yield f"We left out {which} that did not vary among the observations used."


def _gaps(fit: Fit) -> Iterator[str]:
    if lost := len(fit.lost_rows):
        which = "no value for any variable" if fit.preparation.estimate else "a missing value"
        yield f"Of {len(fit.rows) + lost:,} observations, {lost:,} had {which} and {_were(lost)} left out."
    if count := fit.model.n_missing:
        yield (
            f"The {counted(count, 'missing value')} ({percent(count / fit.X.size)} of the cells) "
            f"{_were(count)} estimated by probabilistic PCA with {counted(fit.model.n_factors, 'factor')}, "
            "assuming values to be missing at random, and the variances allow for the uncertainty of the "
            "estimates."
        )
    elif not lost:
        yield "None of the values analysed was missing." if fit.gaps else "No values were missing."


def _totals(fit: Fit) -> Iterator[str]:
    if fit.preparation.even_totals:
        yield "Each observation was scaled so that its total over the chosen variables was the median total."
        if fit.preparation.estimate and fit.gaps:
            yield "In these totals, a missing value counted as its variable’s usual share of the total."


def _logs(fit: Fit) -> Iterator[str]:
    plain = sorted(set(fit.logged) - set(fit.shifted))
    for places, by in ((plain, "natural logarithms, ln x"), (fit.shifted, "ln(1 + x), to allow for zeros")):
        if places:
            which = "all the variables" if len(places) == len(fit.places) else _named(fit.names(places))
            yield f"We transformed {which} to {by}."
    too_many_to_name = MOST_NAMED < len(fit.logged) < len(fit.places)
    if too_many_to_name and set(fit.logged) == set(fit.source.logs.skewed).intersection(fit.places):
        yield (
            f"These were chosen for a skewness above {LEAST_SKEWNESS:g}, and beyond chance, "
            "that logarithms at least halved."
        )


def _scaling(fit: Fit) -> Iterator[str]:
    if fit.preparation.standardise:
        yield "Each variable was centred and scaled to unit variance, so the correlation matrix was analysed."
    else:
        yield "Each variable was centred but not scaled, so the covariance matrix was analysed."


def _how_many(analysis: Analysis) -> Iterator[str]:
    noise, kept = analysis.fit.noise, counted(analysis.k, "component")
    if not noise:
        yield f"We kept {kept}, without a formal rule for their number."
        return
    rule = f"Parallel analysis (against the 95th percentile of {noise.method})"
    if noise.n_components == analysis.k:
        yield f"{rule} supported {kept}, which we kept."
    else:
        is_default = analysis.settings.k is None and analysis.k == 2
        why = ", so as to show a plane" if is_default else ""
        yield f"{rule} supported {counted(noise.n_components, 'component')}; we kept {analysis.k}{why}."


def _each_share(prefix: str, shares: np.ndarray) -> str:
    parts = [f"{prefix}{j + 1} {percent(share)}" for j, share in enumerate(shares[:MOST_SHOWN])]
    return ", ".join(parts) + (", and less for each later one" if len(shares) > MOST_SHOWN else "")


def _shares(analysis: Analysis) -> Iterator[str]:
    k, components = analysis.k, analysis.components
    if k == 1:
        yield f"PC1 explained {_kept_share(analysis)} of the variance."
    else:
        each = _each_share("PC", analysis.model.explained_ratio)
        yield f"Together they explained {_kept_share(analysis)} of the variance ({each})."
    if analysis.rotated:
        yield (
            "They were rotated by varimax with Kaiser’s normalisation "
            f"({_each_share('RC', components.shares[:k])}), and the rotated scores scaled to unit variance."
        )
    if extra := [components.title(j) for j in analysis.reported[k:]]:
        yield f"The plots also show {in_series(extra)}, which {_were(len(extra))} not kept."


def _loadings(analysis: Analysis) -> Iterator[str]:
    components, columns, parts = analysis.components, analysis.fit.columns, []
    # Correlations all get two places. Covariances shrink from one component to the next.
    standardised = analysis.fit.preparation.standardise
    for j in range(min(analysis.k, MOST_SHOWN)):
        L = components.loadings[:, j]
        leaders = _leaders(analysis.fit, np.abs(L)).tolist()
        largest = float(abs(L[leaders[0]]))
        strong = [
            f"{_name(columns[i])} ({figure(L[i], 1 if standardised else largest)})"
            for i in leaders
            if abs(L[i]) >= largest / 2
        ]
        parts.append(f"on {components.names[j]}, {in_series(strong)}")
    meaning = "correlations with the components"
    if not standardised:
        meaning = "covariances with the scores scaled to unit variance"
    yield f"The largest loadings ({meaning}; each component’s sign is arbitrary) were: {'; '.join(parts)}."


def _leaders(fit: Fit, sizes: np.ndarray) -> np.ndarray:
    """The largest few, and in a narrow table those that nearly tie with them, as a scale's items do."""
    order = np.argsort(-sizes, kind="stable")
    if fit.is_ordered or len(sizes) > MOST_FOR_A_TABLE:
        return order[: 1 if fit.is_ordered else LEADERS]
    return order[sizes[order] >= NEARLY * sizes[order[:LEADERS][-1]]][:MOST_LEADERS]


def _associations(analysis: Analysis) -> Iterator[str]:
    source, names, parts = analysis.fit.source, analysis.components.names, []
    # A line through serial numbers may show a drift, which the page's table has, but it is no finding.
    ids = {source.table.columns[j] for j, kind in source.roles.items() if kind == "ID"}
    compared = [found for found in analysis.associations if found.groups or found.column not in ids]
    for found in compared[:MOST_ASSOCIATIONS]:
        # A batch of three groups can fill two components, and naming one would clear the other.
        best, *rest = np.argsort(-found.r_squared, kind="stable")[:LEADERS]
        strong = [best, *(j for j in rest if found.r_squared[j] >= NOTABLE_SHARE)]
        shares = [f"{percent(found.r_squared[j])} of {names[analysis.reported[j]]}" for j in strong]
        kind = f"{found.groups:,} groups" if found.groups else "by a straight line"
        parts.append(f"{_name(found.column)} ({kind}) accounted for {in_series(shares)}")
    if parts:
        which = f", for the {len(parts)} strongest" * (len(parts) < len(compared))
        meaning = f"largest shares of a component’s variance, R²{which}"
        yield f"Outside the analysis ({meaning}), {'; '.join(parts)}."


def ellipse_sentences(analysis: Analysis) -> Iterator[str]:
    drawn, colouring = [region for region in analysis.ellipses.values() if region], analysis.colouring
    if drawn:
        whose = f" of its group ({colouring.column})" * colouring.has_groups
        region = ELLIPSES[analysis.settings.ellipses].format(whose, percent(LEVEL, 0))
        yield f"{'Each' if len(drawn) > 1 else 'The'} ellipse is {region}, assuming a normal distribution."
    if any(region.widened for region in drawn):
        yield "Where many variables, or gaps, bias a group's scores, its ellipse is widened to allow for it."
    view = view_for(analysis.on_plane(analysis.components.scores))
    if any((region.corners != region.corners.clip(*view)).any() for region in drawn):
        yield "That of a very small group is large, because its spread is uncertain, and may leave the plot."
    if absent := [look.name or "the table" for look, region in analysis.ellipses.items() if not region]:
        yield f"There is no ellipse for {in_series(absent)}, with under three observations or all in a line."


def _outliers(analysis: Analysis) -> Iterator[str]:
    if limits := analysis.limits:
        counts = [*limits.beyond.sum(axis=0), limits.beyond.all(axis=1).sum()]
        within, beside, both = (f"{count:,}" if count else "none" for count in counts)
        yield (
            f"Outliers were judged against limits, each exceeded by {analysis.settings.alpha:.0%} of new, "
            f"normally distributed observations. Of the {len(limits.beyond):,} observations, {within} "
            f"exceeded the limit for Hotelling’s T² ({figure(limits.t_squared, limits.t_squared)}), {beside} "
            f"the limit for the squared residual Q ({figure(limits.q, limits.q)}), and {both} exceeded both."
        )
        textbook = hotelling_limit(analysis.k, len(limits.beyond), analysis.settings.alpha)
        which = (
            "That for T² came from the F distribution, and that for Q"
            if limits.t_squared == textbook
            else "Both limits came"
        )
        yield f"{which} from simulating observations left out of the fit."
        if analysis.fit.model.n_missing:
            yield "For an incomplete observation, T² and Q were those of an equally unusual complete one."
        yield "None was removed as an outlier."
