"""Builds one page alone and photographs it: ``python -m tools.preview chapters/05-from-a-to-c.md``."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from tools.browser import PHONE, WIDE, launch, serving, wait_until_live

ROOT = Path(__file__).parents[1]
SHEET_HEIGHT = 1800
# A page built alone cannot reach the others; the whole build checks those links.
ELSEWHERE = re.compile("xref_missing|undefined label|unknown document|could not find bibtex key|not found")
# Jupyter Book follows a cell's error with sixty lines of its own traceback.
FAILED_CELL = re.compile(r"An error occurred while executing .*?(?=\s+The above exception was)", re.DOTALL)


def build(source: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    toc = out / "_toc.yml"
    toc.write_text(
        f"format: jb-book\nroot: {source.resolve().relative_to(ROOT).with_suffix('').as_posix()}\n"
    )
    program = str(Path(sys.executable).with_name("jupyter-book"))
    command = [program, "build", str(ROOT), "--toc", str(toc), "--path-output", str(out), "-q"]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PCA_PREVIEW": "1"})
    if failed_cell := FAILED_CELL.search(result.stderr):
        raise SystemExit(f"{failed_cell[0]}\n\nThe build failed in {source}.")
    print("\n".join(line for line in result.stderr.splitlines()[-70:] if not ELSEWHERE.search(line)))
    if result.returncode:
        raise SystemExit("The build failed.")


def _press(figure: Locator, page: Page, action: str, target: Locator) -> None:
    frames = figure.get_attribute("data-frames")
    if action == "click":
        target.click()
    else:
        target.hover()
        box = target.bounding_box()
        assert box
        page.mouse.down()
        page.mouse.move(box["x"] - 30, box["y"] + 60)
        page.mouse.up()
    page.wait_for_function(
        "([root, was]) => root.dataset.frames != was", arg=[figure.element_handle(), frames]
    )


def photograph_figures(page: Page, shots: Path, label: str) -> None:
    """Each figure as it starts, after a drag and under each preset."""
    for number, figure in enumerate(page.locator(".pca-figure").all(), 1):
        figure.screenshot(path=shots / f"figure{number}-{label}-0.png")
        moves = [("drag", handle) for handle in figure.locator(".pca-handle").all()[:1]]
        moves += [("click", preset) for preset in figure.locator(".pca-preset").all()]
        for step, (action, target) in enumerate(moves if label == "wide" else moves[:1], 1):
            _press(figure, page, action, target)
            figure.screenshot(path=shots / f"figure{number}-{label}-{step}.png")


def photograph(site: Path, address: str, shots: Path) -> None:
    """The page in sheets, wide and light, and then phone-sized and dark."""
    shutil.rmtree(shots, ignore_errors=True)
    with sync_playwright() as playwright, serving(site) as base:
        page = launch(playwright).new_page()
        page.on("pageerror", lambda error: print("Page error:", error))
        page.goto(base + address, timeout=120_000)
        wait_until_live(page)
        page.add_style_tag(content=".bd-header-article { visibility: hidden }")
        for label, size, theme in (("wide", WIDE, "light"), ("phone", PHONE, "dark")):
            page.evaluate("document.querySelectorAll('.pca-reset').forEach(reset => reset.click())")
            page.set_viewport_size({"width": size["width"], "height": SHEET_HEIGHT})
            page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            for sheet, top in enumerate(range(0, page.evaluate("document.body.scrollHeight"), SHEET_HEIGHT)):
                page.evaluate("top => scrollTo({top, behavior: 'instant'})", top)
                page.screenshot(path=shots / f"page-{label}-{sheet:02}.png")
            photograph_figures(page, shots, label)
        too_wide = "all => all.filter(m => m.scrollWidth > m.clientWidth + 40).map(m => m.textContent)"
        for maths in page.locator("div.math").evaluate_all(too_wide):
            print("Too wide for a phone:", maths[:60])
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            print("The page scrolls sideways on a phone.")
    print(f"Screenshots are in {shots}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("--no-shots", action="store_true", help="only build")
    arguments = parser.parse_args()
    out = ROOT / "_build" / "preview" / arguments.page.stem
    build(arguments.page, out)
    print(f"The page is built in {out / '_build' / 'html'}")
    if not arguments.no_shots:
        photograph(out / "_build" / "html", f"chapters/{arguments.page.stem}.html", out / "shots")


if __name__ == "__main__":
    main()
