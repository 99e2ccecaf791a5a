"""A problem as Moodle and Canvas can mark it: one number to type, or one option to pick."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
import resvg_py

from pcalib.exercises.kit import Number, Verdict
from pcalib.printing.text import counted


@dataclass(frozen=True)
class OneNumber:
    """`slips` maps each wrong value that points to one slip, and no other, to its diagnosis."""

    instruction: str
    value: float
    tolerance: float
    slips: dict[float, str]


def one_number(exercise: Number) -> OneNumber:
    """Of an answer with several entries, ask for the one that the most slips get wrong."""
    answer = np.asarray(exercise.answer, dtype=float).ravel()
    wrong = np.array(list(exercise.mistakes.values()), dtype=float).reshape(-1, answer.size)
    step = 10.0**-exercise.places
    caught = (np.abs(wrong - answer) > 0.99 * step).sum(axis=0)
    # Among equals take the last, which as a rule needs the others first.
    entry = int(np.flatnonzero(caught == caught.max())[-1])
    values = np.append(wrong[:, entry], answer[entry])
    slips = {
        float(value): Verdict.diagnosed(diagnosis).message
        for diagnosis, value in zip(exercise.mistakes, wrong[:, entry], strict=True)
        if (np.abs(values - value) <= 0.99 * step).sum() == 1
    }
    tolerance = step / 2 if exercise.places else 0
    return OneNumber(_instruction(exercise, entry), float(answer[entry]), tolerance, slips)


def _instruction(exercise: Number, entry: int) -> str:
    """Neither system reads a fraction, a root or a per cent sign."""
    part = f"Enter just one part of your answer: **{exercise.box_names[entry]}**. " if exercise.shape else ""
    kind = "a percentage without the % sign" if exercise.percent else "a decimal"
    places = f"{kind}, to {counted(exercise.places, 'decimal place')}"
    return f"{part}Give {places if exercise.places else 'a whole number'}."


@cache  # both systems need each picture, and drawing them is most of the work of a large quiz
def png(svg: str) -> bytes:
    """The picture at twice its size, on white, in a font that comes with matplotlib."""
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    return resvg_py.svg_to_bytes(
        svg,
        background="white",
        zoom=2,
        dpi=96,
        skip_system_fonts=True,
        font_files=[str(fonts / "DejaVuSans.ttf"), str(fonts / "DejaVuSans-Bold.ttf")],
    )
