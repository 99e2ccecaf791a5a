"""Exercises answered with a number, a vector or a small matrix."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from pcalib.exercises.kit.compare import match_signs
from pcalib.exercises.kit.exercise import Exercise
from pcalib.exercises.kit.samples import Array
from pcalib.exercises.kit.typed import LONGEST, readings
from pcalib.exercises.kit.verdict import Diagnosis, Verdict

ROUNDING = Diagnosis("rounding", "Close. Keep more digits while you work, and round only at the end.")
NOT_WHOLE = Diagnosis("not a whole number", "Close, but a whole number was asked for.")
WRONG_ORDER = Diagnosis(
    "wrong order", "These are the right values, in the wrong order. See which one each box asks for."
)
TRANSPOSED = Diagnosis("transposed", "These are the right values, but rows and columns have changed places.")
MOST_TO_REORDER = 5
NOT_A_PERCENTAGE = Diagnosis("fraction for percentage", "This is a fraction, and a percentage was asked for.")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Number(Exercise):
    """`answer` is exact, and the reader must match it to `places` decimal places.

    `mistakes` maps each diagnosis to the value that the mistake leads to. `labels` name the boxes.
    `up_to` frees the sign or the length of a vector or of each column, or the order of a vector's entries.
    With `percent`, the answer and the mistakes are percentages.
    """

    answer: ArrayLike
    mistakes: Mapping[Diagnosis | str, ArrayLike]
    places: int = 2
    labels: Sequence[str] = ()
    up_to: Literal["sign", "scale", "order"] | None = None
    percent: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.shape) > 2 or any(np.shape(wrong) != self.shape for wrong in self.mistakes.values()):
            raise ValueError(f"{self.title}: the answer and its mistakes need one shape, a matrix at most.")
        if self.labels and len(self.labels) != np.size(self.answer):
            raise ValueError(f"{self.title}: give one label for each entry of the answer, or none.")

    @property
    def shape(self) -> tuple[int, ...]:
        return np.shape(self.answer)

    @property
    def box_names(self) -> list[str]:
        """A name for each box, row by row."""
        pattern = ("Answer", "Entry {}", "Row {}, column {}")[len(self.shape)]
        return list(self.labels) or [pattern.format(*(i + 1 for i in at)) for at in np.ndindex(self.shape)]

    @property
    def instruction(self) -> str:
        opening = "As a percentage, to" if self.percent else "To"
        if self.places == 0:
            return f"{opening} the nearest whole number."
        places = "1 decimal place" if self.places == 1 else f"{self.places} decimal places"
        return f"{opening} {places}" + ("." if self.percent else ", or exactly, as in 1/3 or sqrt(2).")

    def check(self, answer: Any) -> Verdict:
        """Judge numbers or typed text, nested like the answer."""
        entries = np.array(answer.tolist() if hasattr(answer, "tolist") else answer, dtype=object)
        texts = ["" if entry is None or entry is ... else _as_text(entry) for entry in entries.flat]
        if not any(texts):
            return Verdict("unanswered", "Give your answer first.")
        if np.squeeze(entries).shape != np.squeeze(self.answer).shape:
            return Verdict("wrong", f"The answer has shape {self.shape}, and yours has {entries.shape}.")
        if not all(texts):
            return Verdict("unanswered", "Fill in every box.")
        meanings = [readings(text, self.percent) for text in texts]
        if [] in meanings:
            advice = "Type a number, such as `0.25`, `-1/3` or `sqrt(2)`. This could not be read as one:"
            return Verdict("error", advice, detail=texts[meanings.index([])][:LONGEST])
        return self._judge(meanings)

    def _judge(self, meanings: list[list[float]]) -> Verdict:
        exact = np.asarray(self.answer, dtype=float)
        is_count = self.places == 0 and not self.percent and np.array_equal(exact, exact.round())
        tolerance = 1e-9 + (0 if is_count else 0.5 * 10.0**-self.places)
        error = self._error(meanings, exact)
        if error <= tolerance:
            return Verdict("right")
        for diagnosis, wrong in self.mistakes.items():
            if self._error(meanings, wrong) <= tolerance:
                return Verdict.diagnosed(diagnosis)
        if self.percent and 100 * self._error(meanings, exact / 100) <= tolerance:
            return Verdict.diagnosed(NOT_A_PERCENTAGE)
        for diagnosis, rearranged in self._rearrangements(exact):
            if self._error(meanings, rearranged) <= tolerance:
                return Verdict.diagnosed(diagnosis)
        if is_count and error < 0.5:
            return Verdict.diagnosed(NOT_WHOLE)
        if error <= 3 * tolerance or self._lacks_a_place(meanings, exact):
            return Verdict.diagnosed(ROUNDING)
        return Verdict("wrong", "That is not the answer. Go through your working again, or open the hint.")

    def _rearrangements(self, exact: np.ndarray) -> list[tuple[Diagnosis, ArrayLike]]:
        """The right numbers in the wrong boxes."""
        if len(self.shape) == 1 and exact.size <= MOST_TO_REORDER:
            return [(WRONG_ORDER, order) for order in permutations(exact)]
        return [(TRANSPOSED, exact.T)] if exact.shape == exact.T.shape else []

    def _lacks_a_place(self, meanings: list[list[float]], exact: np.ndarray) -> bool:
        # numpy rounds a half to the even digit, and most people round it away from zero.
        shortened = [(exact * nudge).round(self.places - 1) for nudge in (1, 1 + 1e-12)]
        return self.places > 1 and any(self._error(meanings, short) < 1e-9 for short in shortened)

    def _error(self, meanings: list[list[float]], target: ArrayLike) -> float:
        """The largest gap between the target and the kindest reading of what was typed."""
        goal = np.asarray(target, dtype=float)
        nearest = [
            min(values, key=lambda value: np.abs(abs(value) - np.abs(goal)).min()) for values in meanings
        ]
        given = np.reshape(nearest, self.shape)
        if self.up_to == "order":
            given, goal = np.sort(given), np.sort(goal)
        if self.up_to == "scale":
            columns = (np.reshape(each, (len(goal), -1)).T for each in (given, goal))
            return max(map(_gap_from_line, *columns))
        return float(np.abs((match_signs(given, goal) if self.up_to == "sign" else given) - goal).max())


def _as_text(entry: object) -> str:
    is_real = isinstance(entry, complex) and entry.imag == 0
    return str(entry.real if is_real else entry).strip()  # type: ignore[attr-defined]


def _gap_from_line(given: Array, direction: Array) -> float:
    """The largest gap in any entry between a vector and the multiple of `direction` that suits it best."""
    if not given.any() or not direction.any():
        return np.inf if given.any() or direction.any() else 0.0
    size = np.abs(given).max()
    # The best multiple leaves equal and opposite gaps in two entries, so it is enough to try each pair.
    crossed = np.outer(given / size, direction)
    weights = np.add.outer(np.abs(direction), np.abs(direction))
    share = np.max(np.abs(crossed - crossed.T)[weights > 0] / weights[weights > 0])
    # Rounding a very short vector loses its direction, so it is measured as if it were longer.
    return float(share * max(size, 0.5))
