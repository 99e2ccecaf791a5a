"""The Python that gives the same numbers and redraws the pictures.

The reader's text enters only through repr, and never in a comment.
"""

from collections.abc import Iterator, Sequence

from pcalib.analysis.colouring import OTHERS
from pcalib.analysis.fit import ROUNDING, Fit
from pcalib.analysis.pictures.columns import MOST_BARS
from pcalib.analysis.pictures.rows import arrow_count, named_as_outliers, named_on_the_plane
from pcalib.analysis.pictures.variances import MAX_BARS
from pcalib.analysis.results import Analysis
from pcalib.analysis.source import MOST_FOR_A_TABLE
from pcalib.analysis.totals import ROUNDS

WIDTH = 80
R_SQUARED = '''
def r_squared(name, grouped):
    """The share of each component's variance that a column's groups, or a line, account for."""
    cells = column(name)
    seen = cells != "" if name in text else ~np.isnan(cells)
    x, T = cells[seen], scores[seen]
    if not grouped:
        return np.corrcoef(x, T.T)[0, 1:] ** 2
    means = np.empty_like(T)
    for group in np.unique(x):
        means[x == group] = T[x == group].mean(axis=0)
    return means.var(axis=0) / T.var(axis=0)

'''
COLUMN = """
def column(name):
    cells = text[name] if name in text else table.values[:, table.columns.index(name)]
    return np.asarray(cells, str if name in text else float)[rows]

"""
SAVING = """
folder = Path("pca-figures")
folder.mkdir(exist_ok=True)
for name, ax in figures.items():
    ax.figure.savefig(folder / f"{name}.svg")
    ax.figure.savefig(folder / f"{name}.png", dpi=600)"""


def python(analysis: Analysis) -> str:
    imports = [
        "from pathlib import Path",
        "",
        "import numpy as np",
        "import pcalib  # comes with the book's notebooks; the one on PyPI is unrelated",
        "from pcalib import plots",
    ]
    lines = [*imports, *_table(analysis.fit), *_fit(analysis), *_left_out(analysis), *_pictures(analysis)]
    return "\n".join(lines) + "\n"


def _assignment(variable: str, entries: Sequence[str], brackets: str = "[]") -> str:
    lines = [f"{variable} = {brackets[0]}"]
    for entry in entries:
        if len(lines[-1]) + len(entry) > WIDTH:
            lines[-1:] = [lines[-1].rstrip(), "    "]
        lines[-1] += f"{entry}, "
    return "\n".join(lines).removesuffix(", ") + brackets[1]


def _selection(variable: str, wanted: Sequence[str], among: Sequence[str], among_in_python: str) -> str:
    """An assignment of some names, or of all but the others if that is much shorter."""
    if len(wanted) <= max(12, len(among) / 2):
        return _assignment(variable, list(map(repr, wanted)))
    if len(wanted) == len(among):
        return f"{variable} = list({among_in_python})"
    others = _assignment("others", list(map(repr, sorted(set(among) - set(wanted)))), "{}")
    return f"{others}\n{variable} = [name for name in {among_in_python} if name not in others]"


def _even_totals(fit: Fit) -> Iterator[str]:
    yield f"used = ~np.isnan(X).{'all' if fit.preparation.estimate else 'any'}(axis=1)"
    yield "totals = np.nansum(X[used], axis=1)"
    if fit.preparation.estimate and fit.gaps:
        yield "seen, sums = ~np.isnan(X[used]), totals"
        yield f"for _ in range({ROUNDS}):  # a gap counts as its column's usual share of the total"
        yield "    shares = np.nansum(X, axis=0) / np.maximum(totals @ seen, 1e-300)"
        yield "    totals = sums * shares.sum() / (seen @ shares)"
    yield "X[used] *= np.median(totals) / totals[:, None]"


def _table(fit: Fit) -> Iterator[str]:
    source = fit.source
    varying = [
        "low, high = np.fmin.reduce(X), np.fmax.reduce(X)",
        f"varies = high - low > {ROUNDING} * np.abs(high)  # by more than rounding",
        "X, columns = X[:, varies], np.compress(varies, columns).tolist()",
    ] * bool(fit.constant)
    yield source.loading
    yield _selection(
        "columns", fit.names(list(fit.preparation.columns)), source.table.columns, "table.columns"
    )
    yield "X = table.values[:, np.isin(table.columns, columns)]"
    if fit.preparation.even_totals:
        yield from _even_totals(fit)
    if fit.preparation.estimate:
        yield from [*varying, "rows = ~np.isnan(X).all(axis=1)  # those that have a value", "X = X[rows]"]
    else:
        yield from ["rows = ~np.isnan(X).any(axis=1)  # the complete ones", "X = X[rows]", *varying]
    for places, log in ((sorted(set(fit.logged) - set(fit.shifted)), "log"), (fit.shifted, "log1p")):
        if places:
            yield _selection("names", fit.names(places), fit.columns, "columns")
            yield "logged = np.isin(columns, names)"
            yield f"X[:, logged] = np.{log}(X[:, logged])"


def _fit(analysis: Analysis) -> Iterator[str]:
    fit, k = analysis.fit, analysis.k
    arguments = ["X", *[str(fit.count)] * bool(fit.count), f"standardize={fit.preparation.standardise}"]
    arguments += ['missing="estimate"'] * bool(fit.model.n_missing)
    yield f"\nfull = pcalib.pca({', '.join(arguments)}, feature_names=columns)"
    if fit.noise:
        yield f"noise = {fit.noise.python}"
    yield f"model = full.keep({k})"
    yield "print(model)"
    if analysis.rotated:
        yield "loadings = pcalib.varimax(model.loadings)"
        yield "scores = model.whiten(X) @ np.linalg.lstsq(model.loadings, loadings)[0]"
    else:
        yield "scores, loadings = model.transform(X), model.loadings"
    if extra := analysis.reported[k:]:
        yield f"plotted = {extra}  # but not kept; components are counted from 0"
        yield "scores = np.column_stack([scores, full.transform(X)[:, plotted]])"
        yield "loadings = np.column_stack([loadings, full.loadings[:, plotted]])"
    yield "distances, errors = model.mahalanobis(X), model.reconstruction_error(X)"
    if analysis.limits:
        yield f"T2_limit, Q_limit = model.limits(alpha={analysis.settings.alpha})"
        yield "beyond = np.column_stack([distances**2 > T2_limit, errors > Q_limit])"


def _left_out(analysis: Analysis) -> Iterator[str]:
    if analysis.associations or analysis.colouring.column:
        yield f"text = {analysis.fit.source.text_in_python}\n"
        yield COLUMN.rstrip("\n") + "\n"
    if analysis.associations:
        yield R_SQUARED
        yield _assignment(
            "grouped", [f"{one.column!r}: {bool(one.groups)}" for one in analysis.associations], "{}"
        )
        yield "associations = {name: r_squared(name, grouped[name]) for name in grouped}"


def _look(analysis: Analysis) -> Iterator[str]:
    """Sets `look` to the arguments that colour the rows."""
    colouring, cells = analysis.colouring, f"column({analysis.colouring.column!r})"
    names = [look.name for look in colouring.looks]
    if colouring.column:
        yield f"\n\nclass Titled(list):\n    name = {colouring.column!r}  # for the key\n\n"
    if colouring.values is not None:
        yield f'look = {{"colour": Titled({cells})}}'
    elif colouring.column and names:
        yield _assignment("order", list(map(repr, names)))
        if names[-1] == OTHERS:
            cells = f'[cell if cell in [*order, ""] else {OTHERS!r} for cell in {cells}]'
        yield f'look = {{"groups": Titled({cells}), "order": order}}'
    else:
        yield "look = {}"


def _labels(analysis: Analysis, rows: list[int]) -> Iterator[str]:
    yield _assignment("named", [f"{i}: {analysis.fit.row_name(i)!r}" for i in rows], "{}")
    yield 'labels = [named.get(i, "") for i in range(len(X))]'


def _pictures(analysis: Analysis) -> Iterator[str]:
    fit = analysis.fit
    bars = "full" if fit.model.n_components <= MAX_BARS else f"full.keep({MAX_BARS})"
    yield "\nplots.use_book_style()"
    yield "figures = {}"
    yield f'figures["scree"] = plots.scree({bars}{", threshold=noise.thresholds" * bool(fit.noise)})'
    yield f'figures["variance-kept"] = plots.scree({bars}, cumulative=True)'
    yield from _loading_pictures(analysis)
    yield from _look(analysis)
    if len(analysis.plotted) == 2:
        varimax = f', "varimax": {analysis.rotated}' * bool(analysis.rotated)
        ellipses = f", ellipses={analysis.settings.ellipses!r}" * bool(analysis.ellipses)
        named = named_on_the_plane(analysis)
        yield f'plane = {{"components": {tuple(analysis.axes)}{varimax}, **look}}'
        yield from _labels(analysis, named) if named else ()
        yield f'figures["scores"] = plots.scores(full, X{", labels=labels" * bool(named)}{ellipses}, **plane)'
        arrows = f'scaling="correlation", max_arrows={arrow_count(analysis)}'
        yield f'figures["biplot"] = plots.biplot(full, X, {arrows}, **plane)'
    if analysis.limits:
        yield from _labels(analysis, named_as_outliers(analysis))
        arguments = f"model, X, alpha={analysis.settings.alpha}, labels=labels, **look"
        yield f'figures["outliers"] = plots.outliers({arguments})'
    yield SAVING


def _loading_pictures(analysis: Analysis) -> Iterator[str]:
    components = analysis.components
    titles = [repr(components.title(j)) for j in analysis.reported]
    places = [analysis.reported.index(j) for j in analysis.shown]
    yield _assignment("titles", titles)
    yield 'L = pcalib.Named("Loadings", loadings, tuple(columns), tuple(titles))'
    if analysis.loadings_as == "table":
        yield f'figures["loadings"] = plots.loadings(L, {places}, kind="bars", max_bars={MOST_FOR_A_TABLE})'
        return
    kind = 'kind="curves"' if analysis.loadings_as == "curves" else f'kind="bars", max_bars={MOST_BARS}'
    yield f"for j in {places}:"
    yield f'    figures["loadings-" + titles[j].split()[0]] = plots.loadings(L, j, {kind})'
