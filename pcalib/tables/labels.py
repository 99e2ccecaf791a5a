"""The labels that say a row is about other rows, and is not one of them."""

import re
from collections.abc import Sequence

TOTAL = re.compile(r"(?i)\b(sub-?)?(totals?|sum|summe|gesamt|insgesamt|somme|totale|totaal|suma)\b")
MEAN = re.compile(r"(?i)\b(mean|average|avg|mittelwert|moyenne)\b")
SPREAD = re.compile(r"(?i)(^|\s)%?(r?sd|sem?|st(d|andard)?\.? ?(dev(iation)?|err(or)?)|cv|n|min|max)%?(\s|$)")
STATISTIC = re.compile(
    r"(?i)((\S+ ){0,3}(mean|average|avg|median)( of .*| ?\(.*)?"
    r"|s\.?[de]\.?m?|st(d|andard)?\.? ?(dev(iation)?|err(or)?)?|variance|cv|n"
    r"|min(imum)?|max(imum)?|count|all|overall|mittelwert|moyenne|media)\W*"
)
WHOLE = re.compile(
    r"(?i)all \w+s|whole (country|sample|class|year)|national|nationwide|class|portfolio"
    r"|ytd|year to date|full year|points possible|out of|(max(imum|\.)?|full) (marks?|points|score)"
)
# Statistics offices list groups of countries among the countries. A region counts only beside a union.
UNION = re.compile(r"(?i)(world|oecd|euro ?(area|zone)|european union|eu[- ]?2[578])( members| ?[-–(_].*)?")
REGION = re.compile(
    r"(?i)(?!south africa$|hong kong|macao).*\b(africa|asia|europe|oceania|(north|south|latin) america"
    r"|arab world|income|countries|small states|dividend|(?-i:IDA|IBRD)|conflict)\b.*"
)


def find_totals(labels: Sequence[str], text: str) -> set[int]:
    """The places of totals and of groups of countries. `text` is all the labels, joined, in lower case."""
    found = _places(labels, TOTAL) if _mentions(text, "tota", "sum", "gesamt", "somme") else set()
    names = set(labels) if _mentions(text, "world", "oecd", "eu") else set()
    if any(map(UNION.fullmatch, names)):
        groups = {name for name in names if UNION.fullmatch(name) or REGION.fullmatch(name)}
        if len(names - groups) > max(2, len(groups)):
            found |= {k for k, label in enumerate(labels) if label in groups}
    return found if 2 * len(found) <= len(labels) else set()


def find_means(labels: Sequence[str], text: str) -> tuple[set[int], set[int]]:
    """The places of means, and of the other statistics that go with them."""
    if not _mentions(text, "mean", "average", "avg", "mittelwert", "moyenne"):
        return set(), set()
    others = {k for k, label in enumerate(labels) if SPREAD.search(label) or STATISTIC.fullmatch(label)}
    return _places(labels, MEAN), others


def find_at_ends(labels: Sequence[str]) -> set[int]:
    """The places of labels such as "SD" or "National", which elsewhere in a table may be mere names."""
    ends = {k: labels[k] for k in (0, *range(len(labels))[-10:])}
    found = (k for k, label in ends.items() if STATISTIC.fullmatch(label) or WHOLE.fullmatch(label))
    return {k for k in found if labels.count(labels[k]) == 1}


def _mentions(text: str, *stems: str) -> bool:
    """To look for one letter is many times as quick as to look for a word."""
    return any(all(letter in text for letter in stem) and stem in text for stem in stems)


def _places(labels: Sequence[str], word: re.Pattern[str]) -> set[int]:
    return {k for k, label in enumerate(labels) if word.search(label)}
