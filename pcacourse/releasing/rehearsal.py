"""Before anything is released: the solution earns every point on a student's data, and the blank earns none.

The master is the instructor's own code, so it runs here, unconfined, on any operating system.
"""

import contextlib
import functools
import io
import json
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import matplotlib
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from pcacourse.releasing.master import Master
from pcacourse.selfcheck.answer import Examiner
from pcacourse.selfcheck.judging import run_test, scope
from pcacourse.selfcheck.values import respond
from pcalib.exercises.kit import Verdict

_python = functools.cache(TransformerManager().transform_cell)


def rehearse(master: Master, data: Mapping[str, bytes], student_id: str, thorough: bool) -> None:
    """Unless `thorough`, cells tagged `plot` and the blank are left out: they are alike for every student."""
    cells = [
        cell for cell in master.solution.cells if thorough or "plot" not in cell.metadata.get("tags", [])
    ]
    answers, errors = _run(cells, data)
    if errors:
        raise ValueError(f"The solution fails on the data of {student_id}: {errors[0]}")
    blank = _run(master.issued.cells, data)[0] if thorough else {}
    private = scope(master.assignment.private_code, data.__getitem__)
    public = scope("", data.__getitem__)
    for question in master.assignment.questions:
        examiner = _examiner(answers, question.forbid)
        for test in question.tests:
            names = private if test.hidden else public
            where = f"{test.source.split('(')[0].removeprefix('def ')} in question {question.name}"
            if not (verdict := _try_test(test.source, names, examiner, where)):
                raise ValueError(f"On the data of {student_id}, the solution fails {where}. {verdict}")
            if thorough and test.points and run_test(test.source, names, _examiner(blank, [])):
                raise ValueError(
                    f"The students' notebook would hold a solution: untouched, it passes {where}."
                )
        if examiner.called:
            raise ValueError(
                f"The solution to {question.name} calls what it forbids: {sorted(examiner.called)}."
            )


def _try_test(source: str, names: dict[str, Any], examiner: Examiner, where: str) -> Verdict:
    """The test's verdict, unless the test itself is at fault."""
    try:
        verdict = run_test(source, names, examiner)
    except Exception as error:
        raise ValueError(f"The test {where} breaks down: {error!r}.") from error
    if "'Answer'" in verdict.detail:
        raise ValueError(
            f"The test {where} uses a parameter as a plain value. Pass it to `expect`, "
            "or fetch the value with `.array()` or `.value()`."
        )
    return verdict


def _examiner(namespace: dict[str, Any], forbid: list[str]) -> Examiner:
    return Examiner(lambda request: json.loads(json.dumps(respond(namespace, request))), forbid)


@contextlib.contextmanager
def _working_folder() -> Iterator[None]:
    """A student's files may include a module, which must not linger for the next student."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        sys.path.insert(0, folder)
        try:
            yield
        finally:
            sys.path.remove(folder)
            for module in Path(folder).glob("*.py"):
                sys.modules.pop(module.stem, None)


def _run(cells: Iterable[NotebookNode], data: Mapping[str, bytes]) -> tuple[dict[str, Any], list[str]]:
    matplotlib.use("agg")
    import matplotlib.pyplot as plt

    namespace: dict[str, Any] = {"check": str, "display": print}
    errors = []
    with (
        _working_folder(),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        for name, content in data.items():
            Path(name).write_bytes(content)
        for cell in cells:
            if cell.cell_type == "code" and not cell.source.startswith("from selfcheck"):
                lines = [
                    line for line in _python(cell.source).split("\n") if not line.startswith("get_ipython()")
                ]
                try:
                    exec("\n".join(lines), namespace)
                except Exception as error:
                    errors.append(f"{error!r} in cell {cell.id}")
    plt.close("all")
    return namespace, errors
