"""Python environments that know nothing of the checkout, and notebooks run in them."""

import atexit
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
PINNED = ("-c", ROOT / "constraints.txt")
OUR_NAMES = {"pcalib", "pca-live", "pca_live"}
WIDGET = "application/vnd.jupyter.widget-view+json"


def _variables(python):
    path = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
    ours = {name: value for name, value in os.environ.items() if not name.startswith("PCALIB_")}
    return ours | {"PATH": path, "PYTHONPATH": "", "OPENBLAS_NUM_THREADS": "1"}


def _completed(*command, cwd):
    result = subprocess.run(command, cwd=cwd, env=_variables(command[0]), capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result


def run(*command, cwd):
    return _completed(*command, cwd=cwd).stdout


def packages_in(folder):
    return next(folder.glob("empty/**/site-packages"))


@cache
def _environment_with_pip():
    scratch = tempfile.TemporaryDirectory()
    atexit.register(scratch.cleanup)
    run(sys.executable, "-m", "venv", "empty", cwd=scratch.name)
    return Path(scratch.name)


def empty_environment(folder):
    """Makes one in the folder, and gives its Python. Its pip is copied in, since an install takes seconds."""
    run(sys.executable, "-m", "venv", "--without-pip", "empty", cwd=folder)
    shutil.copytree(packages_in(_environment_with_pip()), packages_in(folder), dirs_exist_ok=True)
    return next((folder / "empty").glob("*/python"), folder / "empty/Scripts/python.exe")


def install(python, *what, cwd):
    """Also fails if pip looks for this project on an index, under either name."""
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "pip.log")
        run(python, "-m", "pip", "install", "--no-compile", "--log", log, *what, cwd=cwd)
        searched = set(re.findall(r"to search for versions of ([\w-]+)", log.read_text("utf-8")))
    assert not searched & OUR_NAMES
    return searched


def furnish(python, *what, cwd):
    """The same with uv, which is far quicker, for a test that is not about installing."""
    log = _completed(find_uv_bin(), "pip", "install", "--verbose", "--python", python, *what, cwd=cwd).stderr
    searched = set(re.findall(r"Searching for a compatible version of ([\w-]+)", log))
    assert searched and not searched & OUR_NAMES


def run_notebook(python, text, folder):
    """The outputs of a notebook run in that Python. An error or a warning fails the test."""
    notebook = nbformat.reads(text, 4)
    with tempfile.TemporaryDirectory() as sockets:
        # Socket files, since another process can take a free port between its being chosen and being used.
        manager = AsyncKernelManager(transport="ipc", ip=f"{sockets}/kernel")
        manager.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        client = NotebookClient(notebook, manager, startup_timeout=300)
        client.execute(cwd=str(folder), env=_variables(python), cleanup_kc=True)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    return outputs


def assert_runs_alone(python, book, page, folder):
    """With no complaint about versions, and with a widget for each figure."""
    outputs = run_notebook(python, book.notebook(page, standalone=True), folder)
    assert not [output for output in outputs if "%pip" in output.get("text", "")]
    figures = len(re.findall(r"^show\(", book.pages[page], re.MULTILINE))
    shown = [output.data["text/plain"] for output in outputs if WIDGET in output.get("data", ())]
    assert sum(text.startswith("FigureWidget") for text in shown) == figures
