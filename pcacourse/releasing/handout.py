"""The one file that a student is given: a notebook that carries their data, the self-checks and pcalib."""

import json
from collections.abc import Mapping
from importlib import resources

import nbformat
from nbformat import NotebookNode

from pcacourse.records.assignment import Assignment
from pcacourse.records.store import FORMAT
from pcacourse.standalone.packing import METADATA, as_text, first_cell
from pcacourse.standalone.stripping import LABEL
from pcacourse.zipping import zipped

UNPACKS = "your data, the self-checks and pcalib"


def selfcheck_files(assignment: Assignment) -> dict[str, bytes]:
    kit = resources.files("pcacourse.selfcheck")
    checks = {
        question.name: {
            "forbid": question.forbid,
            "tests": [test.source for test in question.tests if not test.hidden],
        }
        for question in assignment.questions
    }
    return {
        "selfcheck/__init__.py": kit.joinpath("entry.py").read_bytes(),
        **{
            f"selfcheck/{name}.py": kit.joinpath(f"{name}.py").read_bytes()
            for name in ("answer", "expectations", "judging", "values")
        },
        "selfcheck/checks.json": json.dumps(checks, indent=1).encode(),
    }


class Handout:
    """All that is the same for every student is packed once."""

    def __init__(self, assignment: Assignment, notebook: NotebookNode) -> None:
        self._name, self._notebook = assignment.name, notebook
        code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
        self._first = first_cell(code, UNPACKS, selfcheck_files(assignment))

    def file(self, student_id: str, data: Mapping[str, bytes]) -> bytes:
        label = {"format": FORMAT, "assignment": self._name, "student": student_id}
        common, last_line = self._first.source.rsplit("\n", 1)
        own = [
            LABEL + json.dumps(label),
            "import selfcheck",
            f'selfcheck.unpack_data("""\n{as_text(zipped(data))}\n""")',
        ]
        first = {
            **self._first,
            "id": "first-cell",
            "source": "\n".join([common, *own, last_line]),
            "metadata": {**self._first.metadata, "editable": False, "deletable": False},
        }
        parts = {"cells": [first, *self._notebook.cells], "metadata": {**METADATA, "pcacourse": label}}
        return nbformat.v4.writes(nbformat.from_dict({**self._notebook, **parts})).encode() + b"\n"
