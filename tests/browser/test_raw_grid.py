"""Correcting how a file is read, on the "Your data" page in a real browser."""

from playwright.sync_api import expect

from tests.browser.test_your_data import give, headline, press

CITIES = "都市,気温,雨量,雪\n東京,15.5,1500,8\n大阪,16.5,1300,3\n札幌,8.9,1100,479\n仙台,12.5,1250,59\n"


def test_a_file_is_decoded_and_corrected_by_keyboard(page, base_url, accessibility_faults):
    page.goto(f"{base_url}chapters/your-data.html")
    page.wait_for_selector(".pca-analysis[data-ready]")
    give(page, "cities.csv", CITIES.encode("cp932"))
    press(page, "Japanese, Shift-JIS: “都市”")
    assert "4 rows and 3 columns" in headline(page)
    assert page.get_by_role("checkbox", name="気温").is_checked()

    page.keyboard.press("Enter")  # on the summary, which has the focus
    press(page, "Line 4: data")
    expect(page.get_by_role("button", name="It names the columns")).to_be_focused()
    assert not accessibility_faults(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Line 4: data")).to_be_focused()
    press(page, "Line 4: data")
    press(page, "Leave it out")
    expect(page.get_by_role("button", name="Line 4: left out")).to_be_focused()
    assert "3 rows and 3 columns" in headline(page)

    page.get_by_label("Standardise").uncheck()
    page.get_by_label("Colour by").select_option("雪")
    page.get_by_role("checkbox", name="雨量", exact=True).uncheck()
    page.get_by_label("Keep (k)").fill("2")
    press(page, "Encoding: Japanese")
    press(page, "UTF-8")  # this gives a question, and no form
    press(page, "Japanese, Shift-JIS: “都市”")
    for is_reloaded in (False, True):
        if is_reloaded:
            page.reload()
            page.wait_for_selector(".pca-analysis[data-ready]")
        expect(page.locator(".pca-a-headline")).to_contain_text("2 components keep 100.0%")
        expect(page.locator(".pca-a-headline")).to_contain_text("3 rows and 2 columns")
        expect(page.get_by_label("Standardise")).not_to_be_checked()
        expect(page.get_by_role("checkbox", name="雨量", exact=True)).not_to_be_checked()
        expect(page.get_by_label("Colour by")).to_have_value("雪")


def test_an_open_menu_stays_in_a_window_that_narrows(page, base_url):
    page.goto(f"{base_url}chapters/your-data.html")
    page.wait_for_selector(".pca-analysis[data-ready]")
    give(page, "weather.csv", b"rain,sun,wind\n4,7,12\n0,11,9\n-999,2,31\n6,5,20\n")
    press(page, "Column 3: numbers")
    page.set_viewport_size({"width": 360, "height": 700})
    page.wait_for_function("document.querySelector(':popover-open').getBoundingClientRect().right <= 360")
    page.keyboard.press("Escape")
    press(page, "Treat as missing: -999 in any column (1 cell)")
    assert "3 rows and 3 columns" in headline(page)
