"""Every public name is documented, with an example that runs, and importing stays light."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import pcalib
from pcalib import plots


def has_example(method):
    return inspect.isfunction(method) and ">>> " in (method.__doc__ or "")


PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (pcalib, plots)
    for name in module.__all__
}
WITH_EXAMPLES = {
    name: thing for name, thing in PUBLIC.items() if inspect.isfunction(thing) or thing is pcalib.PCA
} | {f"PCA.{name}": method for name, method in vars(pcalib.PCA).items() if has_example(method)}


def test_the_api_reference_lists_every_public_name():
    page = (Path(__file__).parents[2] / "chapters" / "api.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"\.\. auto\w+:: ([\w.]+)", page)) == sorted(PUBLIC)


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_example_runs(name):
    plt.switch_backend("Agg")
    thing = WITH_EXAMPLES[name]
    example = doctest.DocTestParser().get_doctest(
        thing.__doc__, dict(vars(inspect.getmodule(thing))), name, None, 0
    )
    result = doctest.DocTestRunner().run(example)
    plt.close("all")
    assert result.attempted > 0
    assert result.failed == 0


def test_importing_loads_nothing_heavier_than_numpy():
    script = "import sys, numpy; old = set(sys.modules); import pcalib; print(*set(sys.modules) - old)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"pcalib"}
