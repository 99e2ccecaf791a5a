"""A Canvas quiz as a QTI 1.2 package, with a question group for each family."""

import math
import re
from html import escape
from urllib.parse import quote

from pcacourse.quiz.bank import Quiz
from pcacourse.quiz.online import OneNumber, one_number, png
from pcacourse.quiz.rendering import decimal, templates
from pcacourse.zipping import zipped

PLACES_SHOWN = 4


def _maths(tex: str, is_display: bool) -> str:
    """An equation as Canvas's own editor stores it. A bare number or a list of them needs none."""
    if re.fullmatch(r"[-\d.,() ]+", tex):
        return tex.replace("-", "−").replace(" ", "\N{NO-BREAK SPACE}")
    tex = rf"\displaystyle {tex}" if is_display else tex
    address = "/equation_images/" + quote(quote(tex, safe=""), safe="") + "?scale=1"
    text = escape(tex)
    return (
        f'<img class="equation_image" src="{address}" title="{text}" alt="LaTeX: {text}" '
        f'data-equation-content="{text}">'
    )


def _accepted(number: OneNumber) -> tuple[str, str]:
    """The least and the greatest right answer."""
    scale = 10**PLACES_SHOWN
    least = math.ceil((number.value - number.tolerance) * scale - 1e-5)
    greatest = math.floor((number.value + number.tolerance) * scale + 1e-5)
    return decimal(least / scale), decimal(greatest / scale)


def _picture_name(quiz: Quiz, group: int, variant: int) -> str:
    return f"images/pca_{quiz.code}_{group}_{variant}.png"


def canvas_package(quiz: Quiz) -> bytes:
    pictures = {
        _picture_name(quiz, place, variant): png(problem.svg)
        for place, group in enumerate(quiz.groups, 1)
        for variant, problem in enumerate(group.problems, 1)
        if problem.picture
    }
    ident = f"pca_{quiz.code}"
    environment = templates(_maths, accepted=_accepted, one_number=one_number, picture_name=_picture_name)
    parts = {
        "imsmanifest.xml": "quiz-canvas-manifest.xml",
        f"{ident}.xml": "quiz-canvas.xml",
        f"{ident}/assessment_meta.xml": "quiz-canvas-settings.xml",
    }
    files = {
        name: environment.get_template(template).render(quiz=quiz, ident=ident, pictures=pictures).encode()
        for name, template in parts.items()
    }
    return zipped(files | pictures)
