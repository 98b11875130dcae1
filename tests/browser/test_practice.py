"""A student answers an exercise, and an instructor makes sheets."""

import re

from click.testing import CliRunner
from playwright.sync_api import expect

from belieflab.app.commands.sheet import sheet
from tests.browser.lab import violations

NO_STORAGE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('No', 'SecurityError'); } })"
)


def answer(part, *numbers):
    for box, number in zip(part.get_by_role("textbox").all(), numbers, strict=True):
        box.fill(f"{number:.4g}".replace(".", ","))
    part.get_by_role("button", name="Check").click()
    return part.locator(".marked")


def press(group, *names):
    for name in names:
        group.get_by_role("button", name=name, exact=True).click()


def test_a_wrong_answer_is_diagnosed_and_the_next_step_still_earns_its_mark(new_page):
    page = new_page()
    page.goto("/practice?kind=bayes&seed=1")
    message, belief = page.locator(".part").first, page.locator(".part").last
    expect(page.locator(".givens annotation").first).to_have_text(re.compile("b_[12]"))
    seen = int(page.locator(".givens annotation").first.text_content()[-1]) - 1
    a1, a2, *table = map(float, page.locator(".given-tables tbody td").all_inner_texts())
    column = table[seen::2]

    expect(answer(message, *column)).to_contain_text("Transposed table. You read")
    products = a1 * column[0], a2 * column[1]
    expect(answer(belief, *products)).to_contain_text("No normalisation.")
    expect(answer(belief, *(each / sum(products) for each in products))).to_contain_text("follows correctly")
    press(message, "Hint")
    expect(page.locator(".clue")).to_have_count(1)
    press(message, "Another hint", "Solution")
    message.get_by_role("textbox").first.fill("3/")

    page.reload()
    expect(message.get_by_role("textbox").first).to_have_value("3/")
    expect(page.locator(".marked")).to_have_text([re.compile("follows correctly")])
    expect(page.locator(".clue")).to_have_count(2)
    expect(message.locator(".working h2")).to_have_text("λ message from B to A")
    assert violations(page) == []
    player = page.get_by_role("link", name="Open in Explore").get_attribute("href")
    page.get_by_role("link", name="All topics").first.click()
    expect(page.get_by_role("link", name="Bayes' rule")).to_contain_text("Last time 1 of 2")
    page.goto(player)
    expect(page.locator(".caption")).to_contain_text("B sends λ to A")


def test_every_form_of_answer_works_on_a_phone_without_storage(new_page):
    page = new_page(viewport={"width": 390, "height": 844})
    page.add_init_script(NO_STORAGE)
    page.goto("/practice?kind=paper")
    part = {name: page.locator(f'[data-part="{name}"]') for name in ("moral", "cliques", "order", "hidden-fitting")}
    press(part["moral"], "A–B", "A–C", "B–C", "Check")
    for number, clique in enumerate(["EF", "CDE", "ABCD"], 1):
        press(part["cliques"].get_by_role("group", name=f"Set {number}"), *clique)
    press(part["cliques"], "Check")
    press(part["order"], "ABCD", "EF", "CDE", "Check")
    part["hidden-fitting"].get_by_role("combobox").select_option("EM or gradient descent")
    press(part["hidden-fitting"], "Check")
    expect(page.locator(".marked")).to_contain_text(["Right.", "Right.", "Running intersection broken.", "Right."])
    expect(page.locator(".drawing .added")).to_have_count(3)
    expect(page.locator(".notice")).to_contain_text("will not keep your answers")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Start again")  # nobody confirms it
    expect(page.locator(".marked")).to_have_count(4)


def test_sheets_print_from_the_page_and_from_a_file(new_page, tmp_path):
    page, title = new_page(), "<b>Week</b> $3"
    page.goto("/practice?view=sheets&kinds=bayes&variants=2")
    page.get_by_label("Title").fill(title)
    page.get_by_label("Loop cutsets").check()
    expect(page.locator(".printout h3")).to_have_text(["1. Bayes' rule", "2. Loop cutsets"] * 4)
    expect(page.locator(".printout h2").last).to_have_text(f"{title}, variant 2: answer key")
    assert violations(page) == []
    with page.expect_download() as saved:
        press(page, "LaTeX")
    assert saved.value.path().read_text("utf-8").count(r"\begin{tikzpicture}") == 4

    CliRunner().invoke(sheet, ["bayes", "--variants", "2", "--title", title, "--out", str(tmp_path / "a.html")])
    page.context.set_offline(True)
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator(".printout h2").first).to_have_text(f"{title}, variant 1")
    expect(page.locator(".katex").first).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 4
