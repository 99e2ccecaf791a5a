"""The built site's files: links, pictures and what the book promises to contain."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.chapters import PAGES

pytestmark = pytest.mark.xdist_group("site")


@pytest.fixture(scope="module")
def pages(site):
    paths = [*site.glob("*.html"), *site.glob("chapters/*.html")]
    return {path: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in paths}


def test_every_internal_link_resolves_and_nothing_loads_from_another_host(pages):
    ids = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    broken = []
    for path, page in pages.items():
        for tag in page.select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if link.scheme or link.netloc:
                assert tag.name == "a" or link.scheme == "data", (path.name, link)
                assert not re.search(r"example\.|executablebooks/jupyter-book|TODO", link.geturl())
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            anchored = not link.fragment or unquote(link.fragment) in ids.get(target, ())
            if link.path.startswith("/") or not target.exists() or not anchored:
                broken.append((path.name, link.geturl()))
    assert not broken


def test_every_picture_has_real_alternative_text(pages):
    for path, page in pages.items():
        for picture in page.select("article img, article [role=img]"):
            assert len((picture.get("alt") or picture.get("aria-label") or "").split()) >= 8, path.name


@pytest.mark.parametrize("chapter", PAGES, ids=lambda path: path.stem)
def test_a_chapter_has_its_figures_captions_and_exercises(site, pages, chapter):
    page, number = pages[site / "chapters" / f"{chapter.stem}.html"], int(chapter.name[:2])
    assert page.article.h1.text.startswith(f"{number}.")
    assert len(page.select(".pca-figure")) >= 2
    assert len(page.select(".pca-exercise")) >= 6
    captions = [title.text.split()[1] for title in page.select(".pca-caption > .admonition-title")]
    pictures = page.select(".pca-figure, .pca-still, .cell_output img")
    assert captions == [f"{number}.{count}." for count in range(1, len(pictures) + 1)]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_a_chapter_has_derivations_and_each_asserts_its_result(path):
    cells = re.findall(r"```\{code-cell\}(.*?)```", path.read_text("utf-8"), re.S)
    derivations = [cell for cell in cells if re.search(r":tags:.*derivation", cell)]
    assert derivations
    assert not [cell for cell in derivations if not re.search(r"^ *assert", cell, re.M)]


def test_only_the_table_of_contents_is_published(site):
    assert {path.relative_to(site / "_sources").parts[0] for path in site.glob("_sources/**/*")} <= {
        "chapters"
    }
