"""Chromium and a loopback server, for the browser tests, the benchmarks and the preview."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from tools.serve import Handler, make_server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
WIDE = {"width": 1280, "height": 900}
PHONE = {"width": 360, "height": 740}


def chromium_path(playwright: Playwright) -> str | None:
    """$PCA_CHROMIUM, a Chromium or Chrome on the PATH, or Playwright's own, if there is any."""
    names = (
        os.environ.get("PCA_CHROMIUM", ""),
        "chromium-headless-shell",  # it opens a page with less work than the whole browser
        "chromium",
        "google-chrome",
        playwright.chromium.executable_path,
    )
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright, *switches: str) -> Browser:
    return playwright.chromium.launch(executable_path=chromium_path(playwright), args=[*QUIET, *switches])


@contextmanager
def serving(site: Path, handler: type[Handler] = Handler) -> Iterator[str]:
    """Serve a folder under a sub-path, as a project page would be, and give its address."""
    with make_server(site.parent, 0, handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


def wait_until_live(page: Page) -> None:
    """Wait for every figure to have run in the page's Python."""
    page.wait_for_function(
        "document.querySelector('.pca-figure .pca-problem') || "
        "!document.querySelector('.pca-figure:not([data-ready])')",
        timeout=180_000,
    )
    if problems := page.locator(".pca-figure .pca-problem").all_inner_texts():
        raise RuntimeError(problems[0])


def wait_until_still(page: Page) -> None:
    """Wait for transitions to end. An animation that follows a scroll bar never does, and is passed over."""
    page.wait_for_function(
        "document.getAnimations().every(each => "
        "each.playState !== 'running' || each.timeline !== document.timeline)"
    )


def main() -> None:
    """Get a browser for the tests, if there is none and one can be downloaded."""
    with sync_playwright() as playwright:
        if chromium_path(playwright):
            return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        print("No Chromium was found or could be downloaded, so the browser tests will be skipped.")


if __name__ == "__main__":
    main()
