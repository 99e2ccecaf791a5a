"""Written answers that are nearly the same as each other, or as the model answer."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from pcacourse.collecting.notebook import PROSE
from pcacourse.similar.runs import LONGEST_TEXT, Run, Tokens

RUN = 4
# A sentence or two can be alike by chance, or because everyone learnt the same definition.
FEWEST_SHARED = 30
LEAST_SHARE = 0.5  # of the shorter answer's runs
PICTURE = re.compile(r"data:image/[!-'*-~]+")
# Numbers are passed over, since each student has their own. Chinese and Japanese count by the character.
WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+")


@dataclass(frozen=True)
class Group:
    """Answers of which each is nearly the same as another. Each is in pieces, with the shared ones marked."""

    answers: dict[str, list[tuple[str, bool]]]
    share: float  # in the closest pair


def words(text: str) -> Tokens:
    """Only those of prose: tables of results and plotting code are bound to be alike."""
    lines = PICTURE.sub("", text)[:LONGEST_TEXT].splitlines()
    prose = "\n".join(line for line in lines if PROSE.search(line))
    found = list(WORD.finditer(prose))
    return Tokens(prose, found, [each[0].casefold() for each in found], RUN)


def alike(answers: Mapping[str, str], given: Collection[Run]) -> list[Group]:
    """The closest group comes first. Runs that were `given` to everyone do not count."""
    tokens = {author: words(text) for author, text in answers.items()}
    runs = {author: set(each.runs).difference(given) for author, each in tokens.items()}
    authors = [author for author in runs if len(runs[author]) >= FEWEST_SHARED]
    if len(authors) < 2:
        return []
    shares = _shares([runs[author] for author in authors])
    _, labels = connected_components(shares >= LEAST_SHARE, directed=False)
    groups = []
    for label in np.flatnonzero(np.bincount(labels) > 1):
        members = np.flatnonzero(labels == label)
        names = [authors[at] for at in members]
        shared = _in_several([runs[name] for name in names])
        marked = {name: tokens[name].highlighted(shared) for name in names}
        groups.append(Group(marked, float(shares[members].max())))
    return sorted(groups, key=lambda group: -group.share)


def _in_several(runs: list[set[Run]]) -> set[Run]:
    counts = Counter(run for each in runs for run in each)
    return {run for run, count in counts.items() if count > 1}


def _shares(runs: list[set[Run]]) -> np.ndarray:
    """For every pair at once, from a table of which answer holds which run."""
    numbers: dict[Run, int] = {}
    columns = [numbers.setdefault(run, len(numbers)) for each in runs for run in each]
    sizes = np.array([len(each) for each in runs], dtype=np.float32)
    rows = np.repeat(np.arange(len(runs)), sizes.astype(int))
    holds = csr_array((np.ones(len(columns), dtype=np.float32), (rows, columns)))
    shared = (holds @ holds.T).toarray()
    np.fill_diagonal(shared, 0)
    return np.where(shared >= FEWEST_SHARED, shared / np.minimum.outer(sizes, sizes), 0)
