"""A submitted notebook and its written answers as HTML, with the outputs that the student saved."""

import functools
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pcacourse.collecting.notebook import Notebook, originals
from pcacourse.marking.pictures import KINDS, notice, picture
from pcacourse.marking.rendering import LONGEST_TEXT, cell_markdown, sanitised, verbatim
from pcacourse.records.assignment import Assignment, Cell
from pcacourse.records.store import digest

MOST_CHARACTERS = 4_000_000  # for the view of one notebook, and again for each answer
LONGEST_OUTPUT, MOST_OUTPUTS = 3000, 30
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
ADDRESS = re.compile(r" at 0x[\da-fA-F]+")
Record = dict[str, Any]


@dataclass(frozen=True)
class View:
    cells: list[str] = field(default_factory=list)
    answers: dict[str, list[str]] = field(default_factory=dict)  # the cells of each written answer
    attachments: dict[str, str] = field(default_factory=dict)  # for each answer that refers to any, a digest
    outputs: dict[str, str] = field(default_factory=dict)  # for each answer with a code cell, a digest


class Part(NamedTuple):
    """What one cell adds to a written answer."""

    at: int  # the cell's place in the notebook
    text: str
    is_inside: bool  # among the question's own cells


def view(content: bytes, notebook: Notebook, assignment: Assignment, strays: dict[str, str]) -> View:
    """`strays` is the text, outside each question's cells, that may belong to its answer."""
    record = json.loads(content)
    records = [cell for sheet in record.get("worksheets") or [record] for cell in sheet["cells"]]
    sources = originals(notebook, assignment)

    @functools.cache
    def shown(at: int, text: str) -> str:
        if text == getattr(sources[at], "source", None) and notebook.cells[at].kind == "markdown":
            return _issued(text)
        return _cell(notebook.cells[at].kind, text, records[at])

    cells = (shown(at, cell.source) for at, cell in enumerate(notebook.cells) if cell.source.strip())
    whole = View(_within_limit(cells))
    for name in (question.name for question in assignment.questions if question.written):
        parts = list(_parts(name, strays.get(name, ""), notebook, sources, assignment))
        whole.answers[name] = _within_limit(
            ("" if part.is_inside else notice("Outside the question's cells:")) + shown(part.at, part.text)
            for part in parts
        )
        if with_pictures := [records[part.at] for part in parts if "attachment:" in part.text]:
            whole.attachments[name] = _digest_of_attachments(with_pictures)
        if with_code := [records[part.at] for part in parts if notebook.cells[part.at].kind == "code"]:
            whole.outputs[name] = _digest_of_outputs(with_code)
    return whole


def _parts(
    name: str, stray: str, notebook: Notebook, sources: Sequence[Cell | None], assignment: Assignment
) -> Iterator[Part]:
    """A cell that the student added belongs to the question of the issued cell above it."""
    question, given = "", assignment.given_lines
    for at, (cell, original) in enumerate(zip(notebook.cells, sources, strict=True)):
        if original:
            question = original.question
        added = _without(cell.source, given)
        if added and (question == name or f"\n\n{added}\n\n" in f"\n\n{stray}\n\n"):
            yield Part(at, _own_words(cell, original, assignment), is_inside=question == name)


def _digest_of_attachments(cells: list[Record]) -> str:
    bundles = [bundle for cell in cells for _, bundle in sorted(_mapping(cell.get("attachments")).items())]
    return digest(*(_text(data).encode() for bundle in bundles for data in _mapping(bundle).values()))


def _digest_of_outputs(cells: list[Record]) -> str:
    return digest(*(_gist(output).encode() for cell in cells for output in _outputs(cell)))


def _without(text: str, lines: set[str]) -> str:
    return "\n".join(line for line in text.splitlines() if line.strip() not in lines).strip()


def _own_words(cell: Cell, original: Cell | None, assignment: Assignment) -> str:
    """Less what this cell was issued with. A line such as `$$` stays, though the assignment has one too."""
    issued = [*original.source.splitlines(), *assignment.earlier_lines] if original else []
    text = cell.source.replace(original.source, "", 1) if original else cell.source
    return _without(text, {line.strip() for line in issued if any(map(str.isalpha, line))})


def _within_limit(cells: Iterable[str]) -> list[str]:
    kept: list[str] = []
    size = 0
    for cell in cells:
        if (size := size + len(cell)) > MOST_CHARACTERS:
            return [*kept, notice("The rest is too large to show here. Open the notebook itself.")]
        kept.append(cell)
    return kept


@functools.cache
def _issued(text: str) -> str:
    return f'<div class="issued">{cell_markdown(text, {})}</div>'


def _cell(kind: str, text: str, record: Record) -> str:
    if kind == "markdown":
        attached = {name: _picture(bundle) for name, bundle in _mapping(record.get("attachments")).items()}
        return f"<div>{cell_markdown(text, attached)}</div>"
    outputs = _outputs(record)
    shown = [_output(output) for output in outputs[:MOST_OUTPUTS]]
    if len(outputs) > MOST_OUTPUTS:
        shown.append(notice(f"{len(outputs) - MOST_OUTPUTS:,} more outputs are in the notebook."))
    return f'<div class="source">{verbatim(text)}</div><div class="output">{"".join(shown)}</div>'


def _outputs(cell: Record) -> list[Record]:
    return [*map(_mapping, outputs)] if isinstance(outputs := cell.get("outputs"), list) else []


def _gist(output: Record) -> str:
    """What it shows, less what differs each time that a cell is run or saved."""
    bundle = _mapping(output.get("data"))
    shown = next((bundle[kind] for kind in (*KINDS, "text/plain") if kind in bundle), output.get("text"))
    return "".join(ADDRESS.sub("", _text(shown)).split())


def _output(output: Record) -> str:
    bundle = _mapping(output.get("data"))
    if any(kind in bundle for kind in KINDS):
        return _picture(bundle)
    if text := _text(bundle.get("text/latex") or bundle.get("text/markdown")):
        return cell_markdown(text, {})
    if "<table" in (markup := _text(bundle.get("text/html"))) and len(markup) < LONGEST_TEXT:
        return sanitised(markup, {})
    error = f"{_text(output['ename'])}: {_text(output.get('evalue'))}" if "ename" in output else ""
    text = error or _text(bundle.get("text/plain") or output.get("text"))
    return verbatim(COLOUR_CODE.sub("", text), LONGEST_OUTPUT) if text else ""


def _picture(bundle: Any) -> str:
    kind = next((kind for kind in KINDS if kind in _mapping(bundle)), "")
    return picture(kind, _text(_mapping(bundle).get(kind)))


# A notebook that can be graded may still have anything at all among its outputs and attachments.
def _mapping(value: Any) -> Record:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    return "".join(line for line in lines if isinstance(line, str)).encode(errors="replace").decode()
