"""Answering exercises on the built site. test_pages.py gives every one its worked solution."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from pcalib.exercises.covariance import write_covariance, write_variance_along
from tests.browser.answering import (
    OWN_COVARIANCE,
    card,
    editor,
    open_chapter,
    solve_a_choice,
    submit,
    verdict,
)
from tools.browser import PHONE, wait_until_live


@pytest.fixture
def visit(site, base_url):
    return partial(open_chapter, site, base_url)


def test_fail_time_out_and_solve(page, visit):
    exercise = card(visit(page), "write_covariance")
    wait_until_live(page)
    exercise.locator("[type=submit]").click()
    verdict(exercise, "unanswered")
    assert "You divided by" in submit(exercise, "covariance = lambda X: np.cov(X.T, ddof=0)", "wrong")
    assert "Line 2: return X @ X" in submit(exercise, "def covariance(X):\n    return X @ X", "error")

    editor(exercise).fill("while True: print('again')")
    exercise.locator("[type=submit]").click()
    expect(exercise).to_contain_text("Checking…")
    figure = page.locator(".pca-figure:has(.pca-handle)").first
    frames = figure.get_attribute("data-frames") or ""
    figure.locator(".pca-handle").first.press("ArrowUp")
    expect(figure).not_to_have_attribute("data-frames", frames)
    assert "was stopped after" in verdict(exercise, "error")

    submit(exercise, OWN_COVARIANCE, "right")
    later = card(page, "write_variance_along")
    assert "your covariance" in submit(
        later, f"print(covariance.__code__.co_filename)\n{write_variance_along.source}", "right"
    )


@pytest.mark.still_figures
def test_accidents_leave_later_checks_unharmed(page, visit):
    exercise = card(visit(page), "write_covariance")
    for accident in (
        "input()",
        "import sys; sys.exit()",
        "np.sqrt = None; 1 / 0",
        "np.ones((10**4, 5 * 10**4))",
    ):
        assert f"Line 1: {accident}" in submit(exercise, accident, "error")
    assert "RecursionError" in submit(exercise, "def covariance(X):\n    return covariance(X)", "error")
    submit(exercise, OWN_COVARIANCE, "right")
    assert "restarted" in submit(exercise, "import os; os._exit(1)", "error")
    page.problems.clear()  # Pyodide reports its own end
    told = submit(exercise, f"print('<img src=x> $x$ ' * 10**6)\n{OWN_COVARIANCE}", "right")
    assert "<img src=x> $x$" in told
    assert len(told) < 5000
    assert exercise.locator("form img, form mjx-container").count() == 0


def test_python_waits_for_the_reader_and_choices_never_need_it(page, visit):
    wait_until_live(visit(page))
    workers = len(page.workers)
    exercise = card(page, "covariance_in_new_units")
    assert "a covariance has units" in submit(exercise, "a", "wrong")
    assert len(page.workers) == workers
    with page.expect_worker():
        card(page, "covariance_matrix_by_hand").locator("input").first.focus()
    submit(card(page, "covariance_matrix_by_hand"), ["10/3", "3,33", "3.3333", "20/3"], "right")


def test_python_that_fails_to_start_is_reported_and_tried_again(new_page, visit):
    page = visit(new_page(service_workers="block"))
    wait_until_live(page)
    exercise = card(page, "variance_along_a_direction")
    page.context.route("**/pcalib.zip*", lambda route: route.abort())
    assert "Python did not start" in submit(exercise, ["5"], "error")
    page.context.unroute("**/pcalib.zip*")
    submit(exercise, ["5"], "right")
    page.problems.clear()


@pytest.mark.still_figures
def test_the_editor_works_by_keyboard_and_is_no_trap(page, visit):
    exercise = card(visit(page), "write_covariance")
    content, button = editor(exercise), exercise.locator("[type=submit]")
    content.focus()
    page.keyboard.press("Tab")
    expect(button).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("def covariance(X):\nD = X - X.mean(0)\nreturn D.T @ D / (len(X) - 1)")
    for key in ("ArrowLeft", "Shift+Tab", "Tab", "Shift+Enter"):
        page.keyboard.press(key)
    verdict(exercise, "right")
    assert content.locator(".cm-line").last.text_content() == "    return D.T @ D / (len(X) - 1)"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(button).to_be_focused()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_accessible_and_no_wider_than_a_phone(new_page, visit, accessibility_faults, theme):
    page = visit(new_page(viewport=PHONE, color_scheme=theme))
    solve_a_choice(page)
    submit(card(page, "impossible_covariance_matrix"), "a", "wrong")
    submit(card(page, "write_covariance"), "print('x' * 999)  # long\nraise ValueError(1)", "error")
    for summary in page.locator(".pca-exercise summary").all():
        summary.click()
    wait_until_live(page)
    page.add_style_tag(content=".bd-header-article { display: none }")  # the theme is tested elsewhere
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.still_figures
def test_the_editor_takes_the_place_of_the_plain_box_exactly(new_page, visit):
    plain, live = visit(new_page(java_script_enabled=False)), visit(new_page())
    assert card(plain, "write_covariance").locator("textarea").input_value() == write_covariance.starter
    card(plain, "write_covariance").get_by_text("Hint", exact=True).click()
    expect(card(plain, "write_covariance").get_by_text(re.compile("column means"))).to_be_visible()
    editor(card(live, "write_covariance"))
    before, after = (card(each, "write_covariance").locator(".pca-exercise-editor") for each in (plain, live))
    assert after.bounding_box()["height"] == pytest.approx(before.bounding_box()["height"], abs=1)
