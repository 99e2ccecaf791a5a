"""The "Your data" page in a real browser."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pcabook.plain_notebooks import Book
from PIL import Image
from playwright.sync_api import expect

from pcalib import datasets, pca
from tools.browser import PHONE, wait_until_still
from tools.lab_session import run_notebook, running_lab

MARKUP = "<img src=x onerror=console.error(1)>"
ARRESTS = datasets.usarrests()
COUNT_REPLIES = """() => {
    const parse = JSON.parse;
    window.replies = 0;
    JSON.parse = (text) => ((replies += text.startsWith('{"parts"')), parse(text));
}"""


@pytest.fixture
def ready(page, base_url):
    page.goto(f"{base_url}chapters/your-data.html")
    page.wait_for_selector(".pca-analysis[data-ready]")
    return page


def settle(page):
    page.wait_for_selector(".pca-analysis:not([data-busy])")


def give(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).focus()
    page.keyboard.press("Enter")
    settle(page)


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text(encoding="utf-8-sig")


def headline(page):
    return page.locator(".pca-a-headline").inner_text()


def test_the_penguins_are_analysed_without_javascript(new_page, base_url):
    page = new_page(java_script_enabled=False)
    page.goto(f"{base_url}chapters/your-data.html")
    assert "88.2%" in headline(page)
    assert page.locator(".pca-analysis .pca-picture > svg").count() == 4


def test_a_workbook_goes_from_file_to_downloads_and_never_leaves_the_page(ready, tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active.append(["State", MARKUP, *ARRESTS.columns[1:]])
    for state, row in zip(ARRESTS.rows, ARRESTS.values.tolist(), strict=True):
        book.active.append([f"+{state}", *row])
    book.save(tmp_path / "arrests.xlsx")
    ready.requested.clear()
    give(ready, "arrests.xlsx", (tmp_path / "arrests.xlsx").read_bytes())
    assert "2 components keep 86.8%" in headline(ready)
    assert ready.get_by_role("checkbox", name=MARKUP).is_checked()
    assert ready.locator(".pca-analysis img").count() == 0

    ready.get_by_label("Standardise").uncheck()
    ready.get_by_label("Keep (k)").fill("1")
    ready.keyboard.press("Enter")
    settle(ready)
    assert "1 component keeps 96.6%" in headline(ready)
    assert ready.get_by_role("link", name="Variance", exact=True).get_attribute("href") == "02-variance.html"

    _, *rows = csv.reader(io.StringIO(downloaded(ready, "Download scores")))
    scores = [[float(row[1])] for row in rows]
    assert rows[0][0] == "'+Alabama"
    np.testing.assert_allclose(scores, pca(ARRESTS, 1).transform(ARRESTS), atol=1e-9)
    monkeypatch.chdir(tmp_path)
    exec(downloaded(ready, "Download the Python").split("plots.use_book_style")[0], found := {})
    np.testing.assert_allclose(found["scores"][:, :1], scores, atol=1e-9)
    assert not [url for url in ready.requested if url.startswith("http")]


def test_pasting_questions_faults_and_drops(ready, tmp_path, accessibility_faults):
    press(ready, "Analyse the pasted cells")
    expect(ready.get_by_role("alert")).to_contain_text("nothing to analyse")
    assert "88.2%" in headline(ready)
    ready.get_by_label("Or paste cells").fill("a\tb\n1,234\t5\n7\t2\n9\t4\n")
    press(ready, "Analyse the pasted cells")
    expect(ready.get_by_role("alert")).to_contain_text("Line 2 has “1,234”")
    assert ready.locator(".pca-a-headline").count() == 0
    assert not accessibility_faults(ready)
    press(ready, "Decimal comma")
    assert "3 rows and 2 columns" in headline(ready)
    expect(ready.locator(".pca-analysis summary").first).to_be_focused()

    give(ready, "cut.csv", b"a,b,c\n1,2,3\n4,5,6\n7,8")
    expect(ready.get_by_role("alert")).to_contain_text("Line 4 has 2 cells")
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(51_000_000)
    ready.locator("input[type=file]").set_input_files(tmp_path / "huge.csv")
    expect(ready.get_by_role("alert")).to_contain_text("the limit is 50 MB")

    dropped = ready.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'dropped.csv')); return d }",
        "x;y\n1,5;2\n3;1\n4;7\n2;2\n",
    )
    ready.dispatch_event(".pca-a-drop", "drop", {"dataTransfer": dropped})
    settle(ready)
    assert "4 rows and 2 columns" in headline(ready)
    press(ready, "None of the columns")
    expect(ready.locator("[data-part=results]")).to_contain_text("at least two columns")
    press(ready, "All of the columns")
    assert "4 rows and 2 columns" in headline(ready)


def test_a_k_that_is_being_typed_outlasts_a_reply_and_goes_into_a_download(ready):
    ready.get_by_label("Keep (k)").fill("3")
    ready.get_by_label("Standardise").evaluate("box => box.click()")  # leaves the focus where it is
    settle(ready)
    assert ready.get_by_label("Keep (k)").input_value() == "3"

    # The analysis that the press starts ends while the button is still down.
    ready.evaluate(COUNT_REPLIES)
    ready.get_by_role("button", name="Download loadings").hover()
    with ready.expect_download() as download:
        ready.mouse.down()
        ready.wait_for_function("replies > 0")
        ready.mouse.up()
    assert list(pd.read_csv(download.value.path())) == ["column", "PC1", "PC2", "PC3"]


def test_a_wide_table_goes_to_a_picture_for_print_and_survives_a_visit_elsewhere(ready, base_url):
    counts = np.random.default_rng(0).lognormal(3, 1.5, size=(40, 50)).round()
    give(ready, "counts.csv", pd.DataFrame(counts).add_prefix("gene ").to_csv(index=False).encode())
    ready.get_by_role("checkbox", name="gene 3", exact=True).click()
    expect(ready.locator(".pca-a-headline")).to_contain_text("49 columns")
    ready.get_by_role("checkbox", name="gene 6", exact=True).click(modifiers=["Shift"])
    ready.get_by_label("Find columns").fill("gene 2")
    press(ready, "None of the columns")
    assert "35 columns" in headline(ready)
    press(ready, "Take logs of every column")
    expect(ready.get_by_label("Logs")).to_have_value("all")
    ready.get_by_label("Varimax").check()
    settle(ready)
    with ready.expect_download() as download:
        press(ready, "Scores as PNG")
    with Image.open(download.value.path()) as picture:
        assert (picture.width, round(picture.info["dpi"][0])) == (2126, 600)
        assert picture.convert("L").getpixel((0, 0)) == 255 and picture.convert("L").getextrema()[0] < 60

    before = ready.locator(".pca-a-paragraph").inner_text()
    ready.goto(f"{base_url}search.html")
    ready.go_back()
    expect(ready.locator(".pca-a-paragraph")).to_have_text(before, timeout=90_000)


def test_every_one_of_thousands_of_columns_can_be_reached_though_few_are_drawn(ready):
    values = np.random.default_rng(0).normal(size=(6, 3000)).round(2)
    give(ready, "genes.csv", pd.DataFrame(values).add_prefix("gene ").to_csv(index=False).encode())
    boxes = ready.locator(".pca-a-list input")
    assert boxes.count() == 1000 and ready.locator("[name=colour] option").count() < 50
    expect(ready.locator(".pca-a-list")).to_contain_text("2,000 more")
    boxes.nth(499).click()
    boxes.nth(500).click(modifiers=["Shift"])  # across those that are not drawn
    expect(ready.locator(".pca-a-headline")).to_contain_text("998 columns")

    ready.get_by_label("Find columns").fill("gene 1234")
    expect(boxes).not_to_be_checked()
    boxes.check()
    ready.get_by_label("Colour by").select_option("gene 1234")
    ready.get_by_label("Find columns").fill("")
    for _ in ("as set", "after a reload"):
        expect(ready.locator(".pca-a-ramp")).to_contain_text("gene 1234", timeout=90_000)
        expect(ready.get_by_label("Colour by")).to_have_value("gene 1234")
        assert "999 columns" in headline(ready)
        ready.reload()


def test_a_table_too_large_to_keep_opens_links_beside_it(ready):
    ready.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
    give(ready, "small.csv", b"a,b\n1,2\n3,5\n4,4\n")
    with ready.context.expect_page():
        ready.locator("a.navbar-brand").first.evaluate(
            "link => { link.href = '../search.html'; link.click() }"
        )
    assert "3 rows" in headline(ready)


def test_rows_are_named_by_keyboard_and_pointer(ready):
    press(ready, "US arrests")
    first = pca(ARRESTS, standardize=True).transform(ARRESTS)[:, 0]
    plot, address = ready.locator(".pca-a-cloud").first, ready.url
    plot.focus()
    for row in np.argsort(first)[:2]:
        ready.keyboard.press("ArrowRight")
        expect(plot.locator(".pca-a-tip")).to_contain_text(ARRESTS.rows[row])
    assert ready.url == address
    biplot = ready.locator(".pca-a-cloud").last
    biplot.scroll_into_view_if_needed()
    ring = biplot.locator(".pca-a-ring").bounding_box()
    ready.mouse.move(ring["x"] + 7, ring["y"] + 7)
    expect(biplot.locator(".pca-a-tip")).to_contain_text(ARRESTS.rows[row])


def test_it_is_accessible_in_both_themes_and_fits_a_phone(ready, accessibility_faults):
    press(ready, "Loans")
    for summary in ready.locator(".pca-analysis summary").all():
        summary.click()
    for theme in ("light", "dark"):
        ready.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        wait_until_still(ready)
        assert not accessibility_faults(ready)
    ready.set_viewport_size(PHONE)
    long = "W" * 150
    rows = "".join(f"{long}{i},{long}{i % 2},{i * i},{i % 3}\n" for i in range(9))
    for step in (lambda: press(ready, "Digits"), lambda: give(ready, long, f"n,g,{long},b\n{rows}".encode())):
        step()
        assert headline(ready)
        assert ready.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert ready.locator(".pca-analysis").evaluate("root => root.scrollWidth <= root.clientWidth")


def test_it_works_in_jupyterlab(page, tmp_path):
    (tmp_path / "your-data.ipynb").write_text(Book().notebook("your-data"), encoding="utf-8")
    with running_lab(tmp_path) as address:
        run_notebook(page, address.format("your-data.ipynb"))
        assert "88.2%" in headline(page)
        give(
            page, "arrests.csv", pd.DataFrame(ARRESTS.values, ARRESTS.rows, ARRESTS.columns).to_csv().encode()
        )
        assert "2 components keep 86.8%" in headline(page)
        _, *rows = csv.reader(io.StringIO(downloaded(page, "Download scores")))
        scores = pca(ARRESTS, 2, standardize=True).transform(ARRESTS)
        np.testing.assert_allclose(np.array(rows)[:, 1:3].astype(float), scores, atol=1e-9)
        page.locator(".pca-a-more > summary").click()
        page.get_by_label("Varimax").check()
        settle(page)
        assert "rotated by varimax" in downloaded(page, "Download the report")
        with page.expect_download() as download:
            press(page, "Biplot as PNG")
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
        page.goto("about:blank")
