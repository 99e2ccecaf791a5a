"""Every page, as anyone may meet it: with assistive tools, in the dark, on a phone, on a slow line."""

import gzip
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import yaml

from pcalib.exercises.kit.catalogue import CHAPTERS
from pcalib.figures.catalogue import all_figures
from tests.browser.answering import solve_every_exercise
from tests.browser.driving import Reader
from tools.browser import PHONE, wait_until_live, wait_until_still

CONTENTS = yaml.safe_load((Path(__file__).parents[2] / "_toc.yml").read_text("utf-8"))
PAGES = [CONTENTS["root"], *(entry["file"] for part in CONTENTS["parts"] for entry in part["chapters"])]
EXERCISES = dict(zip((name for name in PAGES if Path(name).name[0].isdigit()), CHAPTERS, strict=True))
FIGURES = all_figures()
PYTHON_RUNTIME = ("runtime/pyodide/", ".zip")


@pytest.mark.parametrize("name", [*PAGES, "search"])
def test_a_page_works_and_is_accessible_and_light(page, base_url, site, accessibility_faults, name):
    """One visit serves for everything, since to open a page and start its Python takes so long."""
    page.goto(f"{base_url}{name}.html")
    wait_until_live(page)
    for root in page.locator(".pca-figure").all():
        Reader(root, FIGURES[root.get_attribute("data-figure")]).works_every_control()
    assert not page.locator(".math:not(:has(mjx-container))").all_inner_texts()
    assert compressed_size(page.requested, base_url, site) < 2.5e6
    if name in EXERCISES:
        solve_every_exercise(page, EXERCISES[name])

    page.evaluate("document.querySelectorAll('article details').forEach(fold => fold.open = true)")
    wait_until_still(page)  # a folded cell fades in
    assert not accessibility_faults(page)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("document.documentElement.dataset.theme === 'dark'")
    wait_until_still(page)
    # The theme gives a tab stop to what now scrolls, but only a while after the resize.
    page.wait_for_function(
        "[...document.querySelectorAll('pre')]"
        ".every(code => code.scrollWidth <= code.clientWidth || code.tabIndex === 0)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert not accessibility_faults(page)


def compressed_size(requested, base_url, site):
    own = {url for url in requested if url.startswith(base_url) and not any(p in url for p in PYTHON_RUNTIME)}
    files = {site / urlsplit(url.removeprefix(base_url)).path for url in own}
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 720}, PHONE])
def test_the_landing_page_has_a_live_figure_on_its_first_screen(new_page, base_url, viewport):
    page = new_page(viewport=viewport)
    page.goto(base_url)
    handle = page.locator(".pca-figure .pca-handle").first.bounding_box()
    assert handle["y"] + handle["height"] < viewport["height"]
