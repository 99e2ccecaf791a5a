"""A real Chromium on the built site, which is served under a sub-path."""

from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.conftest import skip_unless_ci
from tools import browser as browsers

AXE_FAULTS = Path(__file__).with_name("axe_faults.js").read_text("utf-8")
# Chromium would optimise Python's WebAssembly afresh for each test, and most tests end before that pays.
OPTIMISE_LATE = "--js-flags=--wasm-tiering-budget=1000000000"


@pytest.fixture(scope="session")
def base_url(site):
    with browsers.serving(site) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not browsers.chromium_path(playwright):
            skip_unless_ci("browser test: no Chromium found; install it, or set PCA_CHROMIUM to its path")
        yield browsers.launch(playwright, OPTIMISE_LATE)


@pytest.fixture
def new_page(browser, request):
    """Opens pages, and fails the test on a console error or a request to another host.

    A test that expects errors clears `page.problems`.
    """
    pages = []

    def open_page(shared_python=False, **options):
        page = browser.new_context(**({"viewport": browsers.WIDE} | options)).new_page()
        if not shared_python:  # Playwright cannot see a shared worker's requests and console.
            page.add_init_script("delete window.SharedWorker")
        if request.node.get_closest_marker("still_figures"):
            page.context.route("**/figures.js*", lambda route: route.fulfill(content_type="text/javascript"))
        page.set_default_timeout(90_000)
        page.problems, page.requested = [], []
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        page.on("console", lambda message: message.type == "error" and page.problems.append(message.text))
        page.context.on("request", lambda request: page.requested.append(request.url))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    local = ("http://127.0.0.1:", "data:", "blob:", "file:")
    assert not [url for page in pages for url in page.requested if not url.startswith(local)]
    assert not [problem for page in pages for problem in page.problems]


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def accessibility_faults():
    """A function that lists what axe-core finds serious or critical on a page."""
    from pcabook.runtime import prepared

    axe = (prepared() / "axe.min.js").read_text(encoding="utf-8")

    def faults(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"{axe}; null")
        return [
            f"{v['id']}: {node['html'][:160]} {node['failureSummary']}"
            for v in page.evaluate(AXE_FAULTS)
            for node in v["nodes"][:3]
        ]

    return faults
