"""Where in a file the numbers came from, and the reader's answers that bear on them, in words for a paper."""

from collections.abc import Iterator

from pcalib.analysis.source import Source
from pcalib.analysis.words import counted, in_series, listed
from pcalib.tables.missing import named

MOST_RUNS, MOST_NAMED = 8, 30
ANSWERS = {
    ("turned", True): "The file’s columns were taken as the observations, and its rows as the variables.",
    ("decimal", "."): "Points were read as decimal marks.",
    ("decimal", ","): "Commas were read as decimal marks.",
    ("decimal", "both"): "Points and commas were both read as decimal marks.",
    ("stray", "missing"): "Text in a column of numbers was treated as a missing value.",
    ("stray", "text"): "Columns that mixed text with numbers were not included.",
    ("stray", "number"): "Numbers were read without their flags or wording, and other text as missing.",
    ("totals", "drop"): "Rows of totals or other summaries were left out.",
    ("ragged", "drop"): "Lines with too few or too many cells were left out.",
    ("ragged", "keep"): "Lines with too few or too many cells were read from the left.",
}


def origin(source: Source) -> str:
    """The file, with its sheet if one was chosen, and the lines that hold the data."""
    if source.options is None or (reading := source.table.reading) is None:
        return f"“{source.name}”"
    runs = [f"{first} to {last}" if last > first else f"{first}" for first, last in reading.lines]
    lines = f"lines {in_series(runs)}"
    if len(runs) > MOST_RUNS:
        lines = f"{counted(len(runs), 'run')} of lines from {reading.lines[0][0]} to {reading.lines[-1][1]}"
    sheet = f"sheet “{source.options['sheet']}”, " if "sheet" in source.options else ""
    return f"“{source.name}” ({sheet}{lines})"


def reading_sentences(source: Source) -> Iterator[str]:
    options = source.options or {}
    yield from (words for (option, answer), words in ANSWERS.items() if options.get(option) == answer)
    if not (reading := source.table.reading):
        return
    names = source.file_columns
    if reading.missing:
        yield f"Codes were treated as missing values: {named(reading.missing, names, most=len(names))}."
    still_used = reading.row_names if reading.turned else ()
    if text := [names[j - 1] for j in options.get("text", ()) if j not in still_used]:
        were, role = "was" if len(text) == 1 else "were", "left out" if reading.turned else "read as text"
        yield f"Of the file’s columns, {listed(text, MOST_NAMED)} {were} {role}."
