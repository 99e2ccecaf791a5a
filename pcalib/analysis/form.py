"""The parts of the page that take a table, ask about it, and say what was read."""

import json

import numpy as np

from pcalib.analysis.advice import ESTIMATE, Remedy
from pcalib.analysis.fit import TooFewCompleteRowsError
from pcalib.analysis.html import Html, grid, joined, tag
from pcalib.analysis.source import EXAMPLES, Source
from pcalib.analysis.words import counted, listed
from pcalib.tables import AmbiguousTableError
from pcalib.tables.errors import LIMITS

PREVIEW = (5, 30)


def button(text: str, **attributes: object) -> Html:
    return tag("button", text, type="button", **attributes)


def remedy_button(remedy: Remedy) -> Html:
    return button(remedy.label, data_do=remedy.action, value=json.dumps(remedy.values))


def opener() -> Html:
    drop = tag(
        "div.drop",
        tag("strong", "Drop a table here"),
        tag("span.quiet", f"CSV, text, xlsx or xls, up to {LIMITS['MB']} MB"),
        button("Choose a file", data_do="choose", data_main=True),
        tag("input", type="file", hidden=True, data_limit=LIMITS["MB"] * 10**6),
    )
    paste = tag(
        "div.paste",
        tag(
            "label", tag("strong", "Or paste cells"), tag("textarea", rows=3, wrap="off", spellcheck="false")
        ),
        button("Analyse the pasted cells", data_do="paste"),
    )
    examples = (button(title, data_do="example", value=name) for name, (title, _) in EXAMPLES.items())
    return joined([tag("div.pair", drop, paste), tag("div.row", tag("span.quiet", "Or try:"), *examples)])


def problem(error: ValueError) -> Html:
    """A fault, or a question with a button for each answer."""
    if not isinstance(error, AmbiguousTableError):
        remedy = tag("div.row", remedy_button(ESTIMATE)) if isinstance(error, TooFewCompleteRowsError) else ""
        return tag("div.advice.fault", tag("p", str(error)), remedy)
    answers = (
        button(meaning, data_do="answer", value=json.dumps({error.option: value}))
        for value, meaning in error.choices.items()
    )
    question = tag("p", tag("strong", "One question first. "), error.question)
    return tag("div.advice.urgent", question, tag("div.row", *answers))


def notes(source: Source) -> list[str]:
    table = source.table
    size = f"{counted(len(table.rows), 'row')} and {counted(len(table.columns), 'column')} of numbers."
    naming = [name for name, cells in table.text.items() if cells == table.rows][:1]
    others = [name for name in table.text if name not in naming]
    is_turned = table.reading and table.reading.turned  # its header's first cell then names the other side
    named = [f"The rows are named by {listed(naming)}."] if naming and not is_turned else []
    text = [f"Left out as text: {listed(others)}."] if others else []
    return [size, *table.notes, *named, *text]


def account(source: Source, raw_grid: Html | None) -> Html:
    """What was read. An example has no raw grid, and shows its first rows."""
    table, (rows, columns) = source.table, PREVIEW
    cells = (
        [name, *("missing" if np.isnan(value) else f"{value:.10g}" for value in row)]
        for name, row in zip(table.rows[:rows], table.values[:rows, :columns], strict=True)
    )
    preview = grid("The first rows", ["Row", *table.columns[:columns]], cells)
    return joined(
        [
            tag("h2", source.name),
            tag("ul.notes", *(tag("li", note) for note in notes(source))),
            raw_grid or tag("details", tag("summary", "Check the first rows as they were read"), preview),
        ]
    )
