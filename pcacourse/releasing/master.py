"""Read an assignment master. Otter Assign parses its blocks and strips its solutions."""

import ast
import copy
import inspect
import pkgutil
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import jupytext
import yaml
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from otter.assign.assignment import Assignment as OtterAssignment
from otter.assign.blocks import (
    BlockType,
    extract_all_fenced_otter_cells,
    get_cell_config,
    is_block_boundary_cell,
)
from otter.assign.notebook_transformer import NotebookTransformer
from otter.assign.solutions import SOLUTION_CELL_TAG, strip_solutions_and_output
from otter.assign.tests_manager import AssignmentTestsManager
from otter.assign.utils import AssignNotebookFormatException
from otter.test_files.abstract_test import TestFile

from pcacourse.records.assignment import Assignment, Cell, Question, Test
from pcacourse.releasing.choices import CHOICE_SETTINGS, with_choices_written_out
from pcacourse.releasing.pictures import embed_pictures

PRIVATE = re.compile(r"\s*#\s*PRIVATE\b", re.IGNORECASE)
OTTER_SETTINGS = ("name", "points", "all_or_nothing", "manual", "check_cell", "export")
SETTINGS = (*OTTER_SETTINGS, "title", "forbid", "rubric", *CHOICE_SETTINGS)
HOW_TO_WORK_HEADING = "**How to work.**"
HOW_TO_WORK = f"""\
{HOW_TO_WORK_HEADING} Run the folded cell at the top first: it holds your data, so this is all you need.
Replace each `...` with your answer. The tests look for the given names after the last cell has run, so keep
them and do not reuse them. `check` tries an answer on a small example; the marking tests ask more. Add cells
as you like. At the end, restart the kernel, run every cell from the top, save, and hand in this one file."""


@dataclass(frozen=True)
class Master:
    assignment: Assignment
    issued: NotebookNode
    solution: NotebookNode


def read_master(path: Path) -> Master:
    if not path.is_file():
        raise ValueError(f"There is no master at {path}. Give a .md, .py or .ipynb file.")
    try:
        return _read(path)
    except (AssignNotebookFormatException, AssertionError, SyntaxError, ValueError, yaml.YAMLError) as error:
        raise ValueError(f"{path} is not a valid master: {error}") from error


def _read(path: Path) -> Master:
    cells = [cell for cell in jupytext.read(path).cells if cell.source.strip()]
    for cell in cells:  # before Otter splits a cell from its attachments
        embed_pictures(cell, path.parent)
    cells = with_choices_written_out(extract_all_fenced_otter_cells(cells), path.parent)
    private = [cell for cell in cells if cell.cell_type == "code" and PRIVATE.match(cell.source)]
    cells = [cell for cell in cells if cell not in private]
    configs = _mark_questions(cells)
    _refuse_shared_test_cells(cells)

    settings, solution, cases = _through_otter(path, cells)
    solution.cells = [cell for cell in solution.cells if cell.source.strip()]
    solution.cells[1:1] = [new_markdown_cell(HOW_TO_WORK), new_code_cell("from selfcheck import check")]
    _name_cells(solution.cells)
    questions = [_question(config, cases[name], solution.cells) for name, config in configs.items()]
    _add_headings(questions, solution.cells)
    issued = strip_solutions_and_output(settings, solution)
    for cell in issued.cells:
        cell.metadata = {
            key: cell.metadata[key] for key in ("question", "editable", "deletable") if key in cell.metadata
        }

    private_code = "\n\n".join(cell.source for cell in private)
    heading = re.match(r"#+ (.+)", solution.cells[0].source)
    assignment = Assignment(
        name=path.stem,
        title=heading[1].strip() if heading else path.stem,
        questions=questions,
        cells=[Cell(c.id, c.cell_type, c.source, c.metadata.get("question", "")) for c in issued.cells],
        private_code=ast.unparse(ast.parse(private_code)),
        imports=sorted(_imports(issued)),
    )
    return Master(assignment, issued, solution)


def _through_otter(
    path: Path, cells: list[NotebookNode]
) -> tuple[OtterAssignment, NotebookNode, dict[str, list[Any]]]:
    """Otter's settings, the notebook with its solutions, and each question's tests."""
    settings = OtterAssignment()
    settings.master, settings.lang = path, "python"
    settings.update({"tests": {"ok_format": False}})
    tests = AssignmentTestsManager(settings)
    transformer = NotebookTransformer(settings, tests)
    transformer.add_export_tag_to_cell = lambda cell, end=False: cell  # its marks for PDF export
    transformer.cell_factory.create_init_cells = transformer.cell_factory.create_export_cells = list
    transformer.cell_factory.create_check_all_cells = list
    transformer.cell_factory.create_check_cells = lambda question: [
        new_code_cell(f'check("{question.name}")')
    ]
    solution = transformer.transform_notebook(new_notebook(cells=cells)).transformed_nb
    if settings.files or settings.autograder_files or settings.student_files:
        raise ValueError("Otter's `files` settings are not used here. Return each file from `make_data`.")
    return settings, solution, tests._tests_by_question


def _mark_questions(cells: list[NotebookNode]) -> dict[str, dict[str, Any]]:
    """Write on each cell which question it belongs to, and return the questions' settings by name."""
    configs: dict[str, dict[str, Any]] = {}
    name = ""
    for cell in cells:
        if is_block_boundary_cell(cell, BlockType.QUESTION):
            config = get_cell_config(cell)
            name = str(config.get("name", "")) if isinstance(config, dict) else ""
            if not re.fullmatch(r"[A-Za-z]\w{0,50}", name, re.ASCII) or name in configs:
                raise ValueError(
                    f"each question needs its own name, of letters, digits and _. Found {name!r}."
                )
            configs[name] = _settings(config)
        elif is_block_boundary_cell(cell, BlockType.QUESTION, end=True):
            name = ""
        cell.metadata["question"] = name
    if not configs:
        raise ValueError("it has no `# BEGIN QUESTION` block.")
    return configs


def _refuse_shared_test_cells(cells: list[NotebookNode]) -> None:
    """Otter would keep the first function and drop the second without a word."""
    in_tests = False
    for cell in cells:
        if is_block_boundary_cell(cell, BlockType.TESTS):
            in_tests = True
        elif is_block_boundary_cell(cell, BlockType.TESTS, end=True):
            in_tests = False
        elif in_tests and len(re.findall(r"^def ", cell.source, re.MULTILINE)) > 1:
            raise ValueError(
                f"question {cell.metadata['question']} has two functions in one test cell. "
                "Give each test its own cell, and put helpers in the `# PRIVATE` cell."
            )


def _settings(config: dict[str, Any]) -> dict[str, Any]:
    if unknown := [key for key in config if key not in SETTINGS]:
        raise ValueError(
            f"question {config['name']} has no setting {unknown[0]!r}. There are: {', '.join(SETTINGS)}."
        )
    lists = {key: config.get(key) or [] for key in ("forbid", "rubric")}
    return config | {key: each if isinstance(each, list) else [each] for key, each in lists.items()}


def _name_cells(cells: list[NotebookNode]) -> None:
    """Ids that stay the same from one release to the next. Cells that Otter added join the question above."""
    seen: Counter[str] = Counter()
    question = ""
    for cell in cells:
        question = cell.metadata.setdefault("question", question)
        seen[question] += 1
        cell.id = f"{question}-{seen[question]}" if question else f"cell--{seen[question]}"


def _question(config: dict[str, Any], cases: list[Any], cells: list[NotebookNode]) -> Question:
    name = config["name"]
    question = Question(name, str(config.get("title", name)), config.get("points", 1))
    if config.get("manual"):
        if cases:
            raise ValueError(f"question {name} is marked by hand, so it can have no tests.")
        own = [cell for cell in cells if cell.metadata["question"] == name]
        prompt = [cell.source for cell in own if not cell.metadata.get("tags")]
        model = [cell.source for cell in own if SOLUTION_CELL_TAG in cell.metadata.get("tags", [])]
        rubric = [_rubric_line(line) for line in config["rubric"]]
        return replace(
            question, written=True, prompt="\n\n".join(prompt), model_answer="\n\n".join(model), rubric=rubric
        )
    if not cases:
        raise ValueError(f"question {name} has no tests. Add some, or say `manual: true`.")
    # A self-check shows its answer, so it earns nothing unless told to.
    if any(case.hidden for case in cases):
        cases = [case if case.hidden else replace(case, points=case.points or 0) for case in cases]
    cases = TestFile.resolve_test_file_points(config.get("points"), copy.deepcopy(cases))
    return replace(
        question,
        points=round(sum(case.points for case in cases), 6),
        tests=[Test(case.body, case.points, case.hidden) for case in cases],
        forbid=[_traceable(each) for each in config["forbid"]],
        all_or_nothing=bool(config.get("all_or_nothing")),
    )


def _rubric_line(line: object) -> str:
    """Without quotes, YAML takes `2 points: says why` for a mapping."""
    return "; ".join(f"{key}: {text}" for key, text in line.items()) if isinstance(line, dict) else str(line)


def _traceable(name: str) -> str:
    try:
        if "." not in name or inspect.isfunction(inspect.unwrap(pkgutil.resolve_name(name))):
            return name
    except (ImportError, AttributeError):
        pass
    raise ValueError(f"`forbid` takes packages and functions written in Python, and {name} is neither.")


def _add_headings(questions: list[Question], cells: list[NotebookNode]) -> None:
    for number, question in enumerate(questions, 1):
        at = next(index for index, cell in enumerate(cells) if cell.metadata["question"] == question.name)
        if cells[at].cell_type != "markdown" or cells[at].metadata.get("tags"):
            raise ValueError(f"question {question.name} must begin with text that says what to do.")
        points = f"{question.points:g} point{'s' * (question.points != 1)}"
        cells[at].source = f"### Question {number}. {question.title} ({points})\n\n{cells[at].source}"


def _imports(notebook: NotebookNode) -> set[str]:
    """The modules that the given cells import, which the grader loads once for the whole class."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return set(re.findall(r"^(?:import|from) ([\w.]+)", code, re.MULTILINE)) - {"selfcheck"}
