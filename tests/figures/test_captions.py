"""Every live figure's caption has a test that works its task."""

import importlib
import inspect
import re
from pathlib import Path

CHAPTERS = Path(__file__).parents[2] / "chapters"
CAPTIONED = re.compile(r"^show\(\w+\.(\w+)\)\n```\s+:+\{admonition\} Figure (\w+)\.(\d+)\.", re.M)


def test_each_caption_is_worked_on_its_own_figure():
    tests = {}
    for path in Path(__file__).parent.glob("test_captions_*.py"):
        tests |= vars(importlib.import_module(f"tests.figures.{path.stem}"))
    captions = [
        found for page in CHAPTERS.glob("*.md") for found in CAPTIONED.findall(page.read_text("utf-8"))
    ]
    names = {f"test_figure_{chapter.lower()}_{number}": figure for figure, chapter, number in captions}
    written = {name for name in tests if name.startswith("test_figure_")}
    assert not names.keys() - written, f"Add {sorted(names.keys() - written)} to a test_captions_*.py"
    assert not written - names.keys(), f"No live figure has the number of {sorted(written - names.keys())}"
    for name, figure in names.items():
        assert f".{figure})" in inspect.getsource(tests[name]), name
