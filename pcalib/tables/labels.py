"""The labels that say a row is about other rows, and is not one of them."""

import re
from collections import Counter
from collections.abc import Sequence

TOTAL = re.compile(r"(?i)\b(sub-?)?(totals?|sum|summe|gesamt|insgesamt|somme|totale|totaal|suma)\b")
MEAN = re.compile(r"(?i)\b((geo)?mean|average|avg|median|mittelwert|moyenne)\b")
SPREAD = re.compile(
    r"(?i)(^|\s)%?(r?sd|sem?|st(d|andard)?\.? ?(dev(iation)?|err(or)?)|cv|n|min|max|range)%?(\s|$)"
)
STATISTIC = re.compile(
    r"(?i)((\S+ ){0,3}(mean|average|avg|median)( of .*| ?\(.*)?"
    r"|s\.?[de]\.?m?|st(d|andard)?\.? ?(dev(iation)?|err(or)?)?|variance|cv|n"
    r"|min(imum)?|max(imum)?|count|all|overall|mittelwert|moyenne|media)\W*"
)
WHOLE = re.compile(
    r"(?i)all \w+s|whole (country|sample|class|year)|national|(nation|state)wide|class|portfolio|career"
    r"|ytd|year to date|full year|points possible|out of|(max(imum|\.)?|full) (marks?|points|score)"
)
BENCHMARK = re.compile(r"(?i)(?!above|below)\S+ (average|avg\.?)")  # as "League average" is, at its rank
# Statistics offices list groups of countries among the countries. A region counts only beside a union.
UNION = re.compile(
    r"(?i)(world|global|oecd|euro ?(area|zone)|european union|eu[- ]?2[578]|(?-i:WLD|EUU))"
    r"( members| ?[-–(_].*)?"
)
REGION = re.compile(
    r"(?i)(?!south africa$|hong kong|macao).*\b(africa|asia|europe|oceania|(north|south|latin) america"
    r"|americas|melanesia|eastern mediterranean|western pacific"
    r"|arab world|income|countries|economies|regions|small states|dividend|conflict|oecd|not classified"
    r"|(?-i:IDA|IBRD|OED|ASEAN|G7|G20|EA[12]\d))\b.*"
)
# A country is a group only among its own parts, of which one is enough to show it.
CONTAINING = {
    "texas": r"United States|U\.?S\.?A?|(Northeast|Midwest|South|West)( Region)?",
    "tx": r"U\.?S\.?A?",
    "ontario": "Canada",
    "queensland": "Australia",
    "otago": "New Zealand",
    "east midlands": "England( and Wales)?|Great Britain|United Kingdom|UK",
    "kerala": "(All.)?India",
    "gauteng": "South Africa",
    "bayern": "Deutschland|Germany",
    "bretagne": "France( métropolitaine)?",
    "lombardia": "Italia|Italy",
    "galicia": "España|Spain",
    "bahia": "Bra[sz]il",
    "sichuan": "China",
    "hokkaido": "Japan",
    "japan": "G7|G20|BRICS|ASEAN",
}


def find_totals(labels: Sequence[str], text: str) -> set[int]:
    """The places of totals and of groups of rows. `text` is all the labels, joined, in lower case."""
    found = _places(labels, TOTAL) if _mentions(text, "tota", "sum", "gesamt", "somme") else set()
    found = found if 2 * len(found) <= len(labels) else set()
    if _mentions(text, "world", "global", "oecd", "eu", "wld", " av", *CONTAINING):
        groups = _groups(Counter(labels))
        found |= {k for k, label in enumerate(labels) if label in groups}
    return found


def _groups(names: Counter[str]) -> set[str]:
    groups = {name for name, count in names.items() if count == 1 and BENCHMARK.fullmatch(name)}
    groups |= set(filter(UNION.fullmatch, names))
    for part in CONTAINING.keys() & map(str.lower, names):
        groups |= set(filter(re.compile(CONTAINING[part], re.IGNORECASE).fullmatch, names))
    regions = set(filter(REGION.fullmatch, names)) if groups or "Europe" in names else set()
    if groups or len(names) > 3 * len(regions) > 6:
        groups |= regions
    return groups if len(names) - len(groups) > 2 else set()


def find_statistics(labels: Sequence[str], text: str) -> set[int]:
    """The places of labels such as "Control mean" and "SD", wherever they are."""
    if not _mentions(text, "mean", "average", "avg", "median", "mittelwert", "moyenne", "max", "sd"):
        return set()
    if not any(map(_is_statistic, set(labels[:3000]))):  # so that a long list of names is soon done
        return set()
    return {k for k, label in enumerate(labels) if _is_statistic(label)}


def _is_statistic(label: str) -> bool:
    return bool(MEAN.search(label) or SPREAD.search(label) or STATISTIC.fullmatch(label))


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
