"""The form of settings. The few that every analysis needs are in sight, and the rest are folded away."""

import json
from collections.abc import Iterator, Mapping

from pcalib.analysis import chapters
from pcalib.analysis.advice import TURN, Remedy
from pcalib.analysis.form import button, remedy_button
from pcalib.analysis.html import Html, tag
from pcalib.analysis.pictures.rows import MOST_ROWS_TO_NAME
from pcalib.analysis.pictures.variances import MAX_BARS
from pcalib.analysis.source import ENDS, MOST_FOR_A_TABLE, Source

LOGS = {"": "none", "skewed": "of the skewed columns", "all": "of every column"}
ELLIPSES = {"": "none", "rows": "for 95% of a group’s rows", "mean": "for a group’s mean, at 95%"}
LOADINGS = {
    "": "as suits the table",
    "table": "as a table",
    "bars": "as bars for the leaders",
    "curves": "as curves",
}
NAMES = {"": "the three outermost", "all": "all that have room", "none": "none"}
LIMITS = {"0": "none", "0.05": "for 95% of new rows", "0.01": "for 99% of new rows"}
TURN_BACK = Remedy("Turn the table back", {"turned": None}, "answer")
# Past this many, the others are reached by a search, so that the browser has little to lay out.
MOST_LISTED = 1000


def settings(source: Source, k: int, chapter_suffix: str | None) -> Html:
    axes = {str(j): f"PC{j + 1}" for j in range(MAX_BARS)}
    fields = tag(
        "div.fields",
        _chip("Standardise", "standardise", checked=source.standardise),
        tag("label.field", tag("span", "Keep (k)"), tag("input", type="number", name="k", min=1, value=k)),
        _colours(source),
        _choice("Across", "across", axes, "0"),
        _choice("Up", "up", axes, "1"),
    )
    options = (
        tag("div.option", control, tag("p.quiet", purpose, chapters.see(topic, chapter_suffix)))
        for control, purpose, topic in _options(source)
    )
    more = tag("details.more", tag("summary", "More options"), *options)
    return tag("form", _columns(source), fields, more, autocomplete="off")


def _chip(label: str, name: str, **attributes: object) -> Html:
    return tag("label.chip", tag("input", type="checkbox", name=name, **attributes), tag("span", label))


def _choice(label: str, name: str, options: Mapping[str, str], chosen: str = "", more: str = "") -> Html:
    entries = (tag("option", text, value=value, selected=value == chosen) for value, text in options.items())
    return tag("label.field", tag("span", label), tag("select", *entries, more, name=name))


def _colours(source: Source) -> Html:
    """Of very many columns, the likely ones. analysis-columns.js adds those that a search finds."""
    names, more = source.table.columns, Html()
    if len(names) > MOST_LISTED:
        names = (*(names[j] for j in source.roles), *names[:ENDS], *names[-ENDS:])
        more = tag("optgroup", label="For any other, use “Find columns”")
    colours = {"": "nothing"} | {name: name for name in (*source.group_counts, *names)}
    return _choice("Colour by", "colour", colours, source.first_colouring, more)


def _columns(source: Source) -> Html:
    names, ticked = source.table.columns, set(source.ticked)
    shortcuts = tag(
        "span",
        *(
            button(text, data_do="tick", value=text, aria_label=f"{text} of the columns")
            for text in ("All", "None")
        ),
    )
    if len(names) <= MOST_FOR_A_TABLE:
        chips = (_chip(name, "columns", value=j, checked=j in ticked) for j, name in enumerate(names))
        return tag("fieldset", tag("legend", "Columns"), tag("div.row", *chips, shortcuts))
    unticked = sorted(set(range(len(names))) - ticked)
    search = tag("input", type="search", placeholder="Find columns", aria_label="Find columns")
    hint = "All and None act on those found. Shift ticks a range, and the arrow keys move."
    return tag(
        "fieldset",
        tag("legend", "Columns"),
        tag("div.row", search, shortcuts, tag("span.quiet", hint)),
        tag(
            "div.list",
            data_names=json.dumps(names),
            data_unticked=json.dumps(unticked),
            data_most=MOST_LISTED,
        ),
    )


def _logs(source: Source) -> Html:
    names = source.table.columns
    if len(names) > MOST_FOR_A_TABLE:
        return _choice("Logs", "logs", LOGS)
    chips = [_chip(names[j], "logs", value=j, aria_label=f"Log of {names[j]}") for j in source.logs.possible]
    return tag(
        "fieldset", tag("legend", "Logs"), tag("div.row", *chips or [Html("No column can have them.")])
    )


def _options(source: Source) -> Iterator[tuple[Html, str, str]]:
    """Each control, what it is for, and the topic of its chapter."""
    if source.may_be_counts:
        yield (
            _chip("Even out totals", "even_totals"),
            "For counts, where some rows were read more deeply.",
            "depth",
        )
    yield _logs(source), "For a long tail of large values. A column with a negative value has no log.", "logs"
    yield _chip("Estimate gaps", "estimate"), "Keeps the rows that have empty cells.", "gaps"
    yield (
        _chip("Varimax", "varimax"),
        "Rotates the kept components, so that each has fewer columns.",
        "varimax",
    )
    yield _choice("Ellipses", "ellipses", ELLIPSES), "One for each group that you colour by.", "ellipses"
    yield (
        _choice("Name rows", "names", NAMES),
        f"In the score plot, for up to {MOST_ROWS_TO_NAME} rows.",
        "scores",
    )
    yield (
        _choice("Show loadings", "loadings", LOADINGS),
        "Curves suit columns that have an order.",
        "loadings",
    )
    yield (
        _choice("Outlier limits", "alpha", LIMITS, "0"),
        "Says how far out is too far, in both ways.",
        "limits",
    )
    if source.options is not None:
        turn = remedy_button(TURN_BACK if source.is_turned else TURN)
        yield tag("div", turn), "For a file that has a column for each sample.", "turning"
