"""The Gaussian process labs, as a student uses them."""

import json
import re

from playwright.sync_api import expect

from belieflab.engine.continuous import GaussianProcess, Hyper
from tests.browser.lab import SLIDE, pack, violations


def address(path, **state):
    return f"{path}#v=1&s={pack(json.dumps(state))}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_in(page, slider, value):
    page.get_by_label(f"{slider}, typed").fill(str(value))
    page.keyboard.press("Enter")


def expect_fit(page, x, y):
    mean = GaussianProcess(x, y, Hyper(1, 1, 0.02)).predict([0]).mean.item()
    expect(button(page, f"mean {mean:.4g}".replace("-", "−"))).to_be_visible()


def test_points_are_pasted_moved_added_and_removed(new_page):
    page = new_page()
    page.goto("/gp")
    button(page, "Paste…").click()
    page.get_by_label("Two columns").fill("1,5,2,5")
    button(page, "Use these points").click()
    expect(page.get_by_role("dialog")).to_contain_text("Line 1 has 4 values")
    page.get_by_label("Two columns").fill("x;y\n-1;0,5\n1,5;2")
    button(page, "Use these points").click()
    expect_fit(page, [-1, 1.5], [0.5, 2])

    points = page.locator("[data-point]")
    points.first.press("Enter")
    expect(points.last).to_be_focused()
    page.keyboard.press("Shift+ArrowLeft")
    expect_fit(page, [-1, 0.5], [0.5, 2])
    ground = page.locator("rect.ground")
    ground.dblclick(position={"x": 300, "y": 400})
    points.first.hover()
    page.mouse.down()
    page.mouse.move(ground.bounding_box()["x"] + 500, ground.bounding_box()["y"] + 450, steps=3)
    page.mouse.up()
    labels = [point.get_attribute("aria-label") for point in points.all()]
    x, y = zip(*(map(float, re.findall(r"= ([-\d.]+)", label)) for label in labels), strict=True)
    assert (len(x), x[0] > 0 > y[0]) == (3, True)
    expect_fit(page, x, y)
    page.keyboard.press("Delete")
    expect_fit(page, x[1:], y[1:])
    page.keyboard.press("Control+z")
    expect_fit(page, x, y)
    button(page, "Undo").click()
    expect_fit(page, [-1, *x[1:]], [0.5, *y[1:]])
    page.keyboard.press("Control+Shift+z")
    expect_fit(page, x, y)
    expect(page.locator(".working")).to_contain_text("Kernel matrix")
    assert violations(page) == []

    button(page, "Prior").click()
    expect(button(page, "variance 1")).to_be_visible()


def test_two_optima_are_shown_climbed_to_and_integrated_out(new_page):
    page = new_page(viewport=SLIDE, reduced_motion="reduce")
    page.goto(address("/embed?page=gp", data="two-optima", view="optima"))
    expect(page.locator(".optimum figcaption")).to_contain_text(["A: ℓ = 0.638", "B: ℓ = 7.32"])
    expect(page.locator(".optimum .mean")).to_have_count(2)
    for across, down, end in (0.8, 0.2, "ends at ℓ = 7.32"), (0.2, 0.6, "ends at ℓ = 0.638"):
        box = page.locator(".shades").bounding_box()
        page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
        expect(page.locator(".caption")).to_contain_text(end)
    button(page, "First step").click()
    button(page, "Next step").click()
    expect(page.locator(".caption")).to_contain_text("It starts at")
    button(page, "MCMC").click()
    button(page, "Show the working").click()
    expect(page.locator(".working")).to_contain_text("Integrated prediction")


def test_the_products_variance_is_one_over_m_and_the_others_hold(new_page):
    page = new_page(color_scheme="dark")
    page.route("**/gp/datasets", lambda route: route.fulfill(status=503, headers={"Retry-After": "0.001"}), times=8)
    page.goto("/experts")
    button(page, "Try again").click()
    for count in 4, 10:
        type_in(page, "Experts M", count)
        for readout in f"PoE {1 / count}", "gPoE 1", "BCM 1", "rBCM 1":
            expect(button(page, readout)).to_be_visible()
    assert violations(page) == []
    button(page, "Experts").click()
    expect(page.locator(".experts-grid .mean")).to_have_count(10)
    button(page, "Train together").click()
    expect(page.get_by_label("Length scale, typed")).not_to_have_value("0.8")
    button(page, "Time").click()
    expect(page.locator(".experts-saving")).to_contain_text(re.compile(r"[\d.]+× measured, and 100× predicted"))
