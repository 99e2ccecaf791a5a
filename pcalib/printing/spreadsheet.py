"""Keep text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

# A spreadsheet runs a cell that starts with a sign, and some also start a cell after a semicolon.
START, SIGN = r"(^|[;\t\r\n])", r"[=+\-@＝＋－＠]"
FORMULA = re.compile(rf"""{START}(?=[\s"]*{SIGN})""")


def guarded(text: str) -> str:
    """The text, with an apostrophe wherever a formula could begin."""
    return FORMULA.sub(r"\1'", text)


def unguarded(cell: str) -> str:
    """A cell's text without the apostrophes that `guarded` added."""
    return re.sub(rf"""{START}'(?=[\s"']*{SIGN})""", r"\1", cell)
