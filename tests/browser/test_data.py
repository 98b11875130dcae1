"""From data to a network, on the page."""

import json

from playwright.sync_api import expect

from tests.browser.lab import PHONE, SLIDE, Lab, pack, violations
from tests.networks import sprinkler

PEOPLE = "Survey\nId;Height;<b>Wet</b>;Rain\n" + "".join(
    f"p{i};{150 + i * 7 % 30},5;{['yes', 'no', 'Yes', '?'][i % 4]};{['yes', 'no'][i % 2]}\n" for i in range(30)
)
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def button(page, name):
    return page.get_by_role("button", name=name)


def address(path="/data", **state):
    return f"{path}#v=1&s={pack(json.dumps(state))}"


def test_the_exams_figures_are_on_the_screen(new_page):
    page = new_page()
    page.goto("/data")
    expect(page.get_by_role("heading", name="A joint probability table of 3 variables")).to_be_visible()
    typed = page.get_by_label("Type or paste")
    exam = typed.input_value()
    typed.press_sequentially("00")
    longer = typed.input_value()
    button(page, "Only 30 cases").click()
    for earlier in longer, exam:
        button(page, "Undo").click()
        expect(typed).to_have_value(earlier)
    button(page, "Find the tree").click()
    heat, inspector = page.get_by_role("group", name="Heat map"), page.get_by_role("region", name="Inspector")
    for pair, bits in {"C and D": "0.0058", "C and E": "0.0452", "D and E": "0.3892"}.items():
        expect(button(heat, pair)).to_have_text(bits)
    button(heat, "C and E").click()
    expect(inspector).to_contain_text("Knowing C tells you 0.04")
    button(page, "Skip C – D").click()
    expect(page.get_by_role("status")).to_contain_text("already joined through E")
    expect(inspector).to_contain_text("Mutual information of C and D")
    assert violations(page) == []
    page.get_by_label("Root", exact=True).select_option("E")
    button(page, "3 Tables").click()
    expect(page.get_by_role("group", name="P(C | E)")).to_be_visible()
    button(page, "Each arc alone").click()
    for name, figures in {"C": ["0.2", "0.4571", "0.8", "0.5429"], "D": ["0", "0.6333", "1", "0.3667"]}.items():
        expect(page.get_by_role("group", name=f"P(E | {name})").locator("b")).to_have_text(figures)
    button(page, "P(E = e1 | D = d2) = 0.6333, 0.38 of 0.6").click()
    expect(inspector.get_by_role("heading", name="P(E | D = d2)")).to_be_visible()
    page.get_by_role("link", name="Open in Explore").click()
    expect(Lab(page).state("E = e1")).to_have_accessible_name("E = e1, 38.0%")


def test_a_file_is_previewed_trimmed_and_learned_from_by_em(new_page):
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.goto("/data")
    button(page, "CSV file").wait_for()
    page.evaluate(DROP, PEOPLE + "p;1\n")
    expect(page.get_by_text("Line 33 has 2 cells")).to_be_visible()
    file = {"name": "people.csv", "mimeType": "text/csv", "buffer": PEOPLE.encode("utf-16")}
    page.get_by_label("Open a CSV file").set_input_files(file)
    expect(page.get_by_role("checkbox", name="Id")).not_to_be_checked()
    page.get_by_label("Bins for Height").select_option("2")
    expect(page.locator(".data-bars").nth(1)).to_have_text("150,5 to 164,515165,5 to 179,515")
    assert violations(page) == []
    page.get_by_role("checkbox", name="Height").click()
    expect(page.get_by_role("heading", name="30 cases of 2 variables")).to_be_visible()
    button(page, "3 Tables").click()
    expect(page.get_by_role("img", name="EM settled after")).to_be_visible()
    expect(page.get_by_role("group", name="P(Rain | <b>Wet</b>)")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    with page.expect_request("**/learn/working") as asked:
        button(page, "P(Rain = no | <b>Wet</b> = no)").click()
    assert "data" not in asked.value.post_data_json


def test_an_embedded_page_relearns_a_given_network_and_marks_what_it_never_saw(new_page):
    page = new_page(viewport=SLIDE)
    state = {"network": sprinkler(), "data": {"sample": {"count": 1}}, "stage": "tables", "arcs": "network"}
    page.goto(address("/embed?page=data", **state))
    expect(button(page, "never seen")).to_have_count(2 * (1 + 1 + 3))
    page.get_by_label("Pseudo-count, typed").fill("1")
    page.keyboard.press("Enter")
    button(page, "= 0.6667, 1 of 1").first.click()
    expect(page.get_by_role("region", name="Inspector")).to_contain_text("The pseudo-count a = 1")
    button(page, "1 Data").click()
    with page.expect_download() as saved:
        button(page, "Download CSV").click()
    assert len(saved.value.path().read_text("utf-8-sig").splitlines()) == 2
