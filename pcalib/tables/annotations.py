"""The rule for columns that describe the variables of a turned table, and are not observations."""

import re

import numpy as np

from pcalib.tables.columns import Columns
from pcalib.tables.draft import Draft
from pcalib.tables.errors import quote, quote_all
from pcalib.tables.labels import STATISTIC, TOTAL, find_totals
from pcalib.tables.numbers import Array

ANNOTATION = re.compile(
    r"(?i)(gene.?)?(length|start|end|chr)|(gene|.* )?id|entrez.*|base ?mean|log2?.?(fc|cpm|fold.?change)"
    r"|lfcse|stat|(adj\.)?[pq].?val(ue)?|padj|fdr|aveexpr|(mean|avg)[_.].*|.*[_.](mean|avg)"
    r"|(row )?(m/?z|rt|retention time)(med|min|max)?|npeaks|freq(uency)?|prevalence|(.* )?mass"
)
ROWS = 500  # that are enough to compare the columns


def settle_annotations(draft: Draft, columns: Columns) -> None:
    """The choices run from every column under suspicion to none."""
    numeric = np.flatnonzero(columns.numeric)
    names = [draft.names[j] for j in numeric]
    values = draft.sheet.values[columns.rows[:: 1 + len(columns.rows) // ROWS]][:, numeric]
    by_name = _named_as_annotations(names)
    by_numbers = by_name | _unlike_in_numbers(values, by_name)
    by_numbers |= _sum_up_the_rest(values, ~by_numbers)
    numbered = np.array([any(map(str.isdigit, name)) for name in names], bool)
    suspected, choices = by_numbers | _lack_at_the_ends(numbered, by_name), {}
    for out in (suspected, by_numbers, by_name, np.zeros_like(by_name)):
        if not out.all():
            text = tuple(sorted({*columns.text(), *(numeric[out] + 1).tolist()}))
            choices[text] = _in_words(names, out)
    if len(choices) > 1:
        columns.numeric[np.array(next(iter(choices)), int) - 1] = False
        doubt = "has numbers in some columns that are unlike the others, and may not be observations"
        draft.ask(columns.rows[0], doubt, "text", choices)


def _in_words(names: list[str], out: Array) -> str:
    """What stays is named too, so that the user sees an annotation that no rule has found."""
    if not out.any():
        return "They are all observations"
    left_out, kept = np.compress(out, names), np.compress(~out, names)
    span = f"the {len(kept):,} from {quote(kept[0])} to {quote(kept[-1])}"
    return f"Leave out {quote_all(left_out, 12)}, and keep {quote_all(kept) if len(kept) <= 8 else span}"


def _named_as_annotations(names: list[str]) -> Array:
    """A test statistic has a name as short as a sample's, such as t, and is known by its neighbours."""
    known = np.array([_is_annotation(name) for name in names], bool)
    known[list(find_totals(names, " ".join(names).lower()))] = True  # such as World, among countries
    for k in range(1, len(names)):
        is_between = known[k - 1] and known[k + 1 : k + 2].any() and len(names[k]) <= 2
        known[k] |= is_between or names[k - 1 : k + 1] == ["adj.P.Val", "B"]
    return known


def _is_annotation(name: str) -> bool:
    is_statistic = len(name) > 2 and STATISTIC.fullmatch(name)  # N and SE may be samples
    return bool(is_statistic or TOTAL.search(name) or ANNOTATION.fullmatch(name))


def _unlike_in_numbers(values: Array, known: Array) -> Array:
    """Observations share their kind of number, their sign and their size, and mostly rise together."""
    traits = [~(values % 1 > 0).any(axis=0), ~(values < 0).any(axis=0)]
    if len(values) >= 10 and (~known).sum() > 3:
        sizes = np.ma.median(np.ma.masked_invalid(np.log10(abs(values))), axis=0).filled(0)
        agreement = _agreement(values, known)
        usual = np.median(agreement[~known])
        traits += [abs(sizes - np.median(sizes[~known])) < 2, (agreement > usual - 0.25) | (usual < 0.7)]
    return np.asarray(np.any([_lack_at_the_ends(trait, known) for trait in np.array(traits)], axis=0))


def _agreement(values: Array, known: Array) -> Array:
    """Each column's rank correlation with the median of the columns that are not known annotations."""
    profile = np.ma.median(np.ma.masked_invalid(values[:, ~known]), axis=1).filled(0)
    filled = np.where(np.isnan(values), profile[:, None], values)
    ranks = np.array([np.searchsorted(np.sort(column), column) for column in (profile, *filled.T)])
    scores = (ranks - ranks.mean(axis=1, keepdims=True)) / ranks.std(axis=1, keepdims=True)
    return np.asarray(np.nan_to_num(scores[1:] @ scores[0] / len(values)))


def _sum_up_the_rest(values: Array, among: Array) -> Array:
    """The columns that are, to rounding, the sum or the mean of the others among these."""
    others, count = np.nansum(values[:, among], axis=1, keepdims=True) - values, among.sum() - 1
    if count < 2 or len(values) < 3:
        return np.zeros_like(among)
    agree = [np.isclose(values * times, others, rtol=1e-3).all(axis=0) for times in (1, count)]
    return np.asarray(among & np.any(agree, axis=0))


def _lack_at_the_ends(trait: Array, known: Array) -> Array:
    """The columns before and after a run that shares a trait, but for the odd failed sample within it."""
    run = np.flatnonzero(trait & ~known)
    if len(run) < max(3, (~known).sum() / 2) or (trait | known)[run[0] : run[-1] + 1].mean() < 0.8:
        return np.zeros_like(trait)
    places = np.arange(len(trait))
    return np.asarray((places < run[0]) | (places > run[-1])) & ~known
