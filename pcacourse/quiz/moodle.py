"""A question bank in Moodle XML, with a category for each family."""

from base64 import b64encode
from html import escape

from pcacourse.quiz.bank import Quiz
from pcacourse.quiz.online import one_number, png
from pcacourse.quiz.rendering import decimal, templates


def _maths(tex: str, is_display: bool) -> str:
    """The delimiters that Moodle's MathJax filter looks for."""
    return rf"\[{escape(tex)}\]" if is_display else rf"\({escape(tex)}\)"


def _category(*names: str) -> str:
    """A slash divides the path, so one within a name is doubled. Spaces keep that apart from a divider."""
    escaped = (name.replace("/", "//") for name in names)
    return "$course$/top/" + "/".join(f" {name} " if "/" in name else name for name in escaped)


def moodle_bank(quiz: Quiz) -> bytes:
    environment = templates(
        _maths,
        category=_category,
        decimal=decimal,
        one_number=one_number,
        # The answer is written to six places, and its rounding must not cost a student who is on the edge.
        tolerance=lambda number: decimal(number.tolerance and number.tolerance + 1e-6),
        picture=lambda problem: b64encode(png(problem.svg)).decode(),
    )
    return environment.get_template("quiz-moodle.xml").render(quiz=quiz).encode()
