"""The rule for columns that describe the variables of a turned table, and are not observations."""

import re

import numpy as np

from pcalib.printing.text import in_series
from pcalib.tables.columns import Columns
from pcalib.tables.draft import Draft
from pcalib.tables.errors import quote
from pcalib.tables.labels import STATISTIC, TOTAL
from pcalib.tables.numbers import Array

ANNOTATION = re.compile(
    r"(?i)(gene.?)?(length|start|end|chr)|(gene|.* )?id|entrez.*|base ?mean|log2?.?(fc|cpm|fold.?change)"
    r"|lfcse|stat|[pq].?val(ue)?|padj|fdr|(row )?(m/?z|rt|retention time)(med|min|max)?|npeaks|(.* )?mass"
)


def settle_annotations(draft: Draft, columns: Columns) -> None:
    numeric = np.flatnonzero(columns.numeric)
    names = [draft.names[j] for j in numeric]
    by_name = np.array([_is_annotation(name) for name in names], bool)
    values = draft.sheet.values[columns.rows[:2000]][:, numeric]
    numbered = np.array([any(map(str.isdigit, name)) for name in names], bool)
    traits = numbered, ~(values % 1 > 0).any(axis=0), ~(values < 0).any(axis=0)
    unlike = np.any([_lack_at_the_ends(trait, by_name) for trait in np.array(traits)], axis=0)
    choices = {}
    for out in (by_name | unlike, by_name, np.zeros_like(by_name)):
        listed = in_series([quote(name) for name in np.compress(out, names)], 12) if out.any() else ""
        if not out.all():
            text = tuple(sorted({*columns.text(), *(numeric[out] + 1).tolist()}))
            choices[text] = f"Leave out {listed}" if listed else "They are all observations"
    if len(choices) > 1:
        columns.numeric[np.array(next(iter(choices))) - 1] = False
        doubt = "has numbers in some columns that may describe the variables, and not be observations"
        draft.ask(columns.rows[0], doubt, "text", choices)


def _is_annotation(name: str) -> bool:
    is_statistic = len(name) > 2 and STATISTIC.fullmatch(name)  # N and SE may be samples
    return bool(is_statistic or TOTAL.search(name) or ANNOTATION.fullmatch(name))


def _lack_at_the_ends(trait: Array, known: Array) -> Array:
    """The columns before and after an unbroken run that share a trait, such as holding whole numbers."""
    run = np.flatnonzero(trait & ~known)
    is_usual = len(run) >= max(3, (~known).sum() / 2) and (trait | known)[run[0] : run[-1]].all()
    return np.asarray(~trait & is_usual)
