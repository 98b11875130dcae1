"""Taking a lesson."""

import re

from playwright.sync_api import expect

from tests.browser.lab import PHONE, violations


def press(page, name):
    page.get_by_role("button", name=name).click()


def answer(page, typed):
    page.get_by_label("Your answer").fill(typed)
    page.keyboard.press("Enter")


def test_a_student_completes_the_first_lesson(new_page):
    page = new_page(reduced_motion="reduce")
    figures = []
    page.on("request", lambda request: "/embed" in request.url and figures.append(request.url))
    page.goto("/lessons")
    page.get_by_role("link", name=re.compile("^Start")).click()
    figure, feedback = page.frame_locator("iframe"), page.get_by_role("status")

    expect(page.get_by_role("button", name="Continue")).to_be_disabled()
    answer(page, "0,9")
    expect(feedback).to_contain_text("among the ill")
    answer(page, "9/1000")
    expect(page.get_by_text("that is 90 people")).to_be_visible()
    expect(page.locator("article .katex").first).to_be_visible()
    press(page, "Continue")

    press(page, "About 9 in 10")
    expect(feedback).to_contain_text("Most people make this swap")
    expect(figure.get_by_label("Disease = yes, 1.0%")).to_be_visible()
    press(page, "About 1 in 6")
    expect(figure.get_by_label("Disease = yes, 15.4%")).to_be_visible()
    assert violations(page) == []
    press(page, "Continue")

    answer(page, "0.5")
    press(page, "Show the answer")
    press(page, "See the working")
    expect(figure.get_by_role("region", name="Inspector")).to_contain_text("0.9405")
    assert len(figures) == 1
    press(page, "Share or embed")
    expect(page.get_by_role("textbox", name="Embed code")).to_have_value(re.compile("page=lessons.+bayes-rule.+step=3"))

    page.goto("/lessons?lesson=bayes-rule")
    expect(page.get_by_role("heading", name="Two messages")).to_be_visible()
    press(page, "Nothing")
    figure.get_by_role("button", name="Test = negative").click()
    expect(figure.get_by_label("Disease = yes, 0.1%")).to_be_visible()
    press(page, "Finish")
    expect(page.get_by_role("heading", name="Lesson complete")).to_be_focused()
    expect(page.locator("a[href='practice?kind=bayes']")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Two messages")).to_be_visible()

    page.goto("/")
    page.get_by_role("link", name="Continue the lessons").click()
    expect(page.get_by_role("link", name=re.compile("^Continue: π"))).to_be_visible()
    expect(page.get_by_role("link", name="Bayes' rule on two nodes")).to_contain_text("Complete")
    assert violations(page) == []


def test_a_lesson_drives_a_lab_on_a_phone_without_storage(new_page):
    page = new_page(PHONE, reduced_motion="reduce")
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('Full') }")
    page.goto("/lessons?lesson=rejection&step=3")
    answer(page, "20,959")
    expect(page.frame_locator("iframe").locator("main")).to_contain_text("20,959")
    expect(page.get_by_text("Your progress cannot be stored")).to_be_visible()
    expect(page.get_by_role("button", name="Continue")).to_be_enabled()
    expect(page.locator("iframe")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
