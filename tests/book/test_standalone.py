"""A downloaded notebook runs with nothing beside it: on Colab's versions, and in a bare Jupyter."""

import re
from pathlib import Path

import nbformat
import pytest
from pcabook.plain_notebooks import Book

from tests.book.elsewhere import (
    PINNED,
    assert_runs_alone,
    empty_environment,
    furnish,
    packages_in,
    run_notebook,
)
from tests.course.classroom import MASTERS, released

pytestmark = pytest.mark.xdist_group("standalone")

BOOK = Book()


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    python = empty_environment(folder)
    furnish(python, "-r", Path(__file__).with_name("colab.txt"), cwd=folder)
    return python


@pytest.mark.parametrize("page", BOOK.pages)
def test_every_notebook_runs_alone_on_colabs_versions(colab, page, tmp_path):
    assert_runs_alone(colab, BOOK, page, tmp_path)


def test_an_assignment_runs_alone_on_colabs_versions(colab, tmp_path):
    (solution,) = (released(tmp_path, ["s1"], MASTERS[1]) / "solution").iterdir()
    (folder := tmp_path / "downloads").mkdir()
    outputs = run_notebook(colab, solution.read_text("utf-8"), folder)
    assert not [output for output in outputs if "%pip" in output.get("text", "")]
    checks = [text for output in outputs if (text := output.get("data", {}).get("text/markdown"))]
    assert len(checks) > 5 and all(text.startswith("✓") for text in checks)


def test_a_chapter_runs_with_no_widgets_and_past_another_pcalib(tmp_path):
    python = empty_environment(tmp_path)
    furnish(python, *PINNED, "ipykernel", "numpy", "sympy", cwd=tmp_path)
    (packages_in(tmp_path) / "pcalib.py").write_text("raise SystemError('not ours')")
    (folder := tmp_path / "downloads").mkdir()
    outputs = run_notebook(python, BOOK.notebook("05-from-a-to-c", standalone=True), folder)
    assert not list(folder.iterdir())

    shown = [output.data for output in outputs if "data" in output]
    figures = [data["text/html"] for data in shown if "pca-plain" in data.get("text/html", "")]
    assert len(figures) == 3 and re.search(r"(?s)<summary>Triangular</summary>.*5\.236", figures[1])
    prose = "".join(data.get("text/markdown", "") for data in shown)
    assert "exercises.double_the_matrix.check('?')" in prose


def test_the_site_offers_the_notebooks_that_stand_alone(site):
    for page, text in BOOK.pages.items():
        first = nbformat.read(site / f"notebooks/{page}.ipynb", 4).cells[0]
        assert ("_set_up(" in first.source) == ("{code-cell}" in text), page
