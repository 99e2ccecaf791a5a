"""Times the "Your data" page from file to results.

The page is timed on the built site, or on the one that PCA_SITE names.
"""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.tables import as_file, make_frame
from benchmarks.timing import duration, print_table
from tools.browser import launch, serving
from tools.serve import SITE

# Rows, columns, kind of file and share of gaps: a usual table, ten times that, the tallest that the page is
# designed for, a chip of genes, and two tables in which hardly a row is complete.
CASES = [
    (500, 20, "csv", 0),
    (5_000, 20, "csv", 0),
    (100_000, 20, "csv", 0),
    (500, 20, "xlsx", 0),
    (5_000, 20, "xlsx", 0),
    (57, 54_675, "csv", 0),
    (1_000, 200, "csv", 0.1),
    (60, 2_000, "csv", 0.1),
]
WATCH_FOR_PAUSES = """() => {
    window.longest = 0;
    new PerformanceObserver((tasks) => {
        for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration);
    }).observe({ type: "longtask" });
}"""


def make_file(rows: int, columns: int, kind: str, gaps: float) -> bytes:
    is_gap = np.random.default_rng(1).random((rows, columns)) < gaps
    return as_file(make_frame(rows, columns).round(4).mask(is_gap), kind)


def page_rows(page: Page) -> Iterator[list[str]]:
    def wait(start: float) -> str:
        page.wait_for_function("!('busy' in document.querySelector('.pca-analysis').dataset)")
        return duration(time.perf_counter() - start)

    for rows, columns, kind, gaps in CASES:
        with TemporaryDirectory() as folder:
            (path := Path(folder) / f"table.{kind}").write_bytes(make_file(rows, columns, kind, gaps))
            page.evaluate("longest = 0")
            start = time.perf_counter()
            page.locator("input[type=file]").set_input_files(path)
            if gaps:
                page.get_by_role("button", name="Estimate the gaps").click()
            opened = wait(start)
        assert f"{rows:,} rows" in page.locator(".pca-a-headline").inner_text()
        start = time.perf_counter()
        page.get_by_label("Keep (k)").fill("5")
        page.keyboard.press("Enter")
        changed, pause = wait(start), page.evaluate("longest")
        yield [
            f"{rows:,} x {columns:,} {kind}" + f", {gaps:.0%} gaps estimated" * bool(gaps),
            opened,
            changed,
            f"{pause:.0f} ms" if pause else "under 50 ms",
        ]


def main() -> None:
    site = Path(os.environ.get("PCA_SITE", SITE)).resolve()
    if not (site / "chapters" / "your-data.html").exists():
        raise SystemExit("Build the book first, with `make book`, to time the page.")
    with sync_playwright() as playwright, serving(site) as address:
        page = launch(playwright).new_page()
        page.set_default_timeout(300_000)
        page.goto(f"{address}chapters/your-data.html")
        page.wait_for_selector(".pca-analysis[data-ready]")
        page.evaluate(WATCH_FOR_PAUSES)
        header = ["Table", "File to results", "A change of k", "Longest pause of the page"]
        print_table(header, page_rows(page), "The Your data page")


if __name__ == "__main__":
    main()
