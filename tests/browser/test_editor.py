"""Building a network, keeping it, and saving it as a file."""

import json

import pytest
from playwright.sync_api import expect

from tests import networks
from tests.browser.lab import PHONE, WET_GRASS, Lab, centre, violations


class Editor(Lab):
    def field(self, name):
        return self.inspector.get_by_role("textbox", name=name, exact=True)

    def type(self, name, text):
        self.field(name).fill(text)
        self.field(name).press("Tab")

    def pick(self, menu, choice):
        self.inspector.get_by_role("combobox", name=menu).select_option(choice)

    def start(self):
        self.root.get_by_role("combobox", name="What a click does").select_option("edit")
        return self

    def edit(self, name):
        self.title(name).click()
        expect(self.field("Variable name")).to_have_value(name)

    def paste(self, name, text):
        script = """(input, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }"""
        self.field(name).evaluate(script, text)

    def drop(self, content, name):
        script = """([bytes, name]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }"""
        self.page.evaluate(script, [list(content), name])

    def entries(self):
        return (
            self.inspector.get_by_role("table")
            .get_by_role("textbox")
            .evaluate_all("all => all.map(each => each.value)")
        )

    def mine(self):
        script = (
            "Object.values(localStorage).map(JSON.parse).sort((a, "
            "b) => a.saved - b.saved).map(each => each.body.network)"
        )
        return self.page.evaluate(script)

    def saved(self, tile):
        self.press("Save…")
        with self.page.expect_download() as download:
            self.root.get_by_role("dialog").get_by_role("button", name=tile).click()
        self.press("Close")
        return download.value.path().read_bytes()


@pytest.fixture
def editor(page):
    return Editor(page).go("/?example=burglary").start()


def test_the_six_node_exercise_is_built_from_an_empty_page_and_survives_a_reload(editor):
    editor.choose("New Bayesian network")
    for each in networks.six_node()["variables"]:
        editor.press("Add variable")
        expect(editor.field("Variable name")).to_have_value(each["name"])
        for number, state in enumerate(each["states"], 1):
            editor.type(f"State {number}", state)
        for parent in each["parents"]:
            editor.pick("Add parent", parent)
        cells = editor.inspector.get_by_role("table").get_by_role("textbox")
        expect(cells).to_have_count(2 * len(each["table"]))
        for row, (first, _) in enumerate(each["table"]):
            cells.nth(2 * row).fill(str(first))
    editor.page.reload()
    editor.answered()
    editor.root.get_by_role("combobox", name="What a click does").select_option("observe")
    editor.observe("A = a1", "C = c2", "F = f2")
    editor.title("D").click()
    editor.expect_working("Belief in D")
    expect(editor.working).to_contain_text("0.5639")
    assert len(editor.mine()) == 1


@pytest.mark.parametrize("text", ["0.25", "0,25", "25 %", "1/4", ".25"])
def test_a_quarter_can_be_typed_any_way_and_the_row_completes_itself(editor, text):
    editor.edit("Burglary")
    editor.type("yes", text)
    assert editor.entries() == ["0.25", "0.75"]
    editor.expect_belief("Burglary = yes", "25.0%")


def test_a_half_finished_row_is_marked_kept_and_gives_no_numbers(editor):
    editor.edit("Alarm")
    editor.type("no given Burglary = yes, Earthquake = no", "0.0x")
    expect(editor.alert).to_contain_text("Row 2 of Alarm's table is unfinished: “0.0x” is not a probability")
    editor.expect_belief("Burglary = yes", "not known yet")
    assert violations(editor.page) == []
    draft = editor.saved("Belief Lab")
    for reopen in lambda: editor.choose("5 variables, saved"), lambda: editor.drop(draft, "draft.json"):
        editor.choose("A chain")
        editor.expect_network("A chain")
        reopen()
        editor.expect_network("Burglar alarm")
        editor.start().edit("Alarm")
        assert editor.entries()[2:4] == ["0.94", "0.0x"]
        expect(editor.inspector.locator("[aria-invalid=true]")).to_have_count(2)


def test_numbers_follow_their_meaning_when_parents_and_states_move(editor):
    editor.state("John calls = yes").click()
    editor.edit("Alarm")
    editor.press("Move the parent Earthquake up", "Move the state no up")
    assert editor.entries() == ["0.05", "0.95", "0.71", "0.29", "0.06", "0.94", "0.999", "0.001"]
    editor.press("Add state")
    editor.type("Variable name", "Siren")
    editor.edit("John calls")
    editor.type("State 1", "rings")
    assert editor.entries() == ["0.05", "0.95", "0.9", "0.1", "0.5", "0.5"]
    expect(editor.chips).to_have_text(["John calls = rings"])
    editor.expect_belief("Burglary = yes", "1.6%")
    editor.press(*["Undo"] * 5)
    editor.expect_belief("Alarm = yes", "4.3%")


def test_removing_a_parent_or_a_state_says_what_is_left(editor):
    editor.edit("Alarm")
    editor.press("Remove the parent Burglary")
    expect(editor.alert).to_contain_text("Alarm keeps the rows for Burglary = yes")
    assert editor.entries() == ["0.95", "0.05", "0.94", "0.06"]
    editor.state("Alarm = no").click()
    editor.press("Remove the state no")
    expect(editor.alert.first).to_contain_text("Alarm = no was retracted")
    editor.press("Undo", "Redo")
    expect(editor.alert).to_contain_text("it sums to 0.95, not 1")
    editor.press("Rescale the marked rows")
    editor.expect_belief("John calls = yes", "90.0%")
    editor.press("Delete Alarm")
    expect(editor.view.locator(".line")).to_have_count(0)


def test_an_arc_is_dragged_or_tapped_and_a_cycle_is_refused(editor):
    start, end = centre(editor.button("Draw an arc from John calls")), centre(editor.card("Mary calls"))
    editor.drag(start, (end[0] - start[0], end[1] - start[1]))
    expect(editor.view.locator(".line")).to_have_count(5)
    editor.button("Draw an arc from Mary calls").press("Enter")
    editor.button("End the arc at Burglary").press("Enter")
    expect(editor.alert).to_contain_text("directed cycle Burglary → Alarm → Mary calls → Burglary")
    expect(editor.view.locator(".loop")).to_have_count(2)
    expect(editor.view.locator(".line")).to_have_count(5)


def test_a_block_is_pasted_in_either_orientation_or_refused_whole(editor):
    editor.edit("John calls")
    editor.paste("yes given Alarm = yes", "0,8\t0,2\r\n10%\t90%\r\n")
    assert editor.entries() == ["0.8", "0.2", "0.1", "0.9"]
    editor.press("Link matrix")
    editor.paste("yes given Alarm = yes", "0.7\t0.4")
    assert editor.entries() == ["0.7", "0.4", "0.3", "0.6"]
    for block, cause in ("yes\tno\n1\t0", "“yes” is not a number"), ("1\t0\t1", "1 by 3 does not fit"):
        editor.paste("yes given Alarm = yes", block)
        expect(editor.alert).to_contain_text(cause)
    assert editor.entries() == ["0.7", "0.4", "0.3", "0.6"]


def test_a_table_is_filled_from_noisy_or_or_a_gate(editor):
    editor.edit("Alarm")
    editor.inspector.get_by_text("Fill from noisy-OR").click()
    for name, value in ("Burglary = yes", "0.9"), ("Earthquake = yes", "1/2"), ("None of them (leak)", "10%"):
        editor.field(name).fill(value)
    editor.press("Fill the table")
    assert editor.entries()[::2] == ["0.955", "0.91", "0.55", "0.1"]
    editor.pick("Kind of table", "XOR")
    editor.press("Fill the table")
    assert editor.entries()[::2] == ["0", "1", "1", "0"]


def test_a_markov_field_is_built_on_a_phone(new_page):
    editor = Editor(new_page(viewport=PHONE, has_touch=True)).go("/")
    editor.choose("New Markov field")
    editor.press("Add variable")
    editor.type("weight for A = yes", "3")
    editor.press("Add variable")
    editor.pick("Join to", "A")
    editor.type("weight for A = yes, B = yes", "2")
    editor.expect_belief("B = yes", "63.6%")
    assert violations(editor.page) == []


def test_two_tabs_never_overwrite_each_other(editor):
    editor.type("Network name", "Homework")
    other = Editor(editor.page.context.new_page()).go(editor.page.url)
    editor.type("Network name", "First")
    other.start().type("Network name", "First")
    expect(other.alert).to_contain_text("saved as a copy, First (2).")
    assert [each["name"] for each in other.mine()] == ["First", "First (2)"]
    editor.type("Network name", "First again")
    other.type("Network name", "Second again")
    assert [each["name"] for each in other.mine()] == ["First again", "Second again"]


def test_full_storage_offers_the_download_and_guards_the_work(editor):
    editor.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('Full') } }")
    editor.type("Network name", "Precious")
    editor.page.once("dialog", lambda dialog: dialog.dismiss())
    editor.choose("A chain")
    with editor.page.expect_download() as download:
        editor.press("Download it")
    assert json.loads(download.value.path().read_bytes())["name"] == "Precious"


def test_a_network_stored_in_format_1_opens(editor):
    arrangement = {"compact": False, "positions": [["Rain", 0, 0], ["Wet", 400, 0]]}
    network = WET_GRASS | {"variables": [{"parents": []} | each for each in WET_GRASS["variables"]]}
    record = {"format": 1, "saved": 0, "body": {"network": network, "arrangement": arrangement}}
    editor.page.evaluate("text => localStorage.setItem('belieflab.network.k1', text)", json.dumps(record))
    editor.go("/?mine=k1").expect_belief("Wet = yes", "36.0%")
    assert editor.place("Wet")[1] == editor.place("Rain")[1]


@pytest.mark.parametrize("extension", ["json", "bif", "xmlbif", "net", "xdsl"])
def test_a_saved_file_opens_again_when_dropped_on_the_page(editor, extension):
    content = editor.saved(f"(.{extension})")
    editor.choose("A chain")
    editor.expect_network("A chain")
    editor.drop(content, f"COPY.{extension.upper()}")
    editor.expect_belief("Alarm = yes", "0.3%")


def test_a_large_network_is_searched_and_narrowed_to_one_neighbourhood(editor):
    editor.open_file(networks.chain(150))
    editor.expect_network("Test")
    finder = editor.root.get_by_role("combobox", name="Find a variable")
    finder.fill("x120")
    finder.press("Enter")
    expect(editor.state("X120 = yes")).to_be_in_viewport()
    editor.press("Only its neighbours")
    expect(editor.view.locator(".card")).to_have_count(3)
    editor.press("Whole network")
    expect(editor.view.locator(".card")).to_have_count(150)


def test_undo_stops_where_a_network_was_opened(editor):
    editor.choose("New Bayesian network")
    editor.press("Add variable", "Undo")
    expect(editor.button("Undo")).to_be_disabled()
    editor.press("Redo")
    expect(editor.card("A")).to_be_visible()


def test_a_last_entry_that_was_typed_stays_in_a_longer_row(editor):
    editor.edit("Burglary")
    editor.press("Add state")
    cells = editor.inspector.get_by_role("table").get_by_role("textbox")
    cells.nth(0).click()
    editor.page.keyboard.type("0.9")
    assert editor.entries() == ["0.9", "0.999", "0"]
    for at, text in (2, "0.7"), (0, "0.1"), (1, "0.15"):
        cells.nth(at).fill(text)
    assert editor.entries() == ["0.1", "0.15", "0.7"]


def test_lines_of_csv_are_pasted_as_rows(editor):
    editor.edit("John calls")
    editor.paste("yes given Alarm = yes", "1,0\n0.25,0.75\n")
    editor.expect_belief("John calls = yes", "25.2%")


def test_a_blank_row_in_a_pasted_block_keeps_its_place(editor):
    editor.edit("Alarm")
    editor.paste("yes given Burglary = yes, Earthquake = yes", "0.1\t0.9\n\t\n0.3\t0.7\n")
    assert editor.entries()[:6] == ["0.1", "0.9", "", "", "0.3", "0.7"]


def test_a_gate_takes_yes_as_true_wherever_it_is_listed(editor):
    editor.edit("Alarm")
    editor.press("Move the state no up")
    editor.inspector.get_by_text("Fill from noisy-OR").click()
    editor.pick("Kind of table", "AND")
    editor.press("Fill the table")
    assert editor.entries() == ["0", "1", "1", "0", "1", "0", "1", "0"]


def test_deleting_a_variable_of_a_field_keeps_what_joined_the_others(editor):
    variables = [{"name": name, "states": ["yes", "no"]} for name in "ABC"]
    factors = [{"scope": ["A", "B", "C"], "values": [1, 2, 3, 4, 5, 6, 7, 8]}]
    editor.drop(json.dumps({"name": "Trio", "variables": variables, "factors": factors}).encode(), "trio.json")
    editor.expect_network("Trio")
    editor.start().edit("C")
    editor.press("Delete C")
    expect(editor.alert).to_contain_text("keep the rows for C = yes")
    assert editor.mine()[0]["factors"] == [{"scope": ["A", "B"], "values": [1, 3, 5, 7]}]


def test_the_first_cards_stay_where_they_were_double_clicked(editor):
    editor.choose("New Bayesian network")
    expect(editor.field("Network name")).to_have_value("My network")
    for name, at in ("A", (300, 300)), ("B", (600, 550)):
        editor.page.mouse.dblclick(*at)
        assert centre(editor.card(name)) == pytest.approx(at, abs=30)


def test_a_name_still_being_typed_survives_a_reload(editor):
    editor.edit("Alarm")
    editor.field("Variable name").click()
    editor.page.keyboard.press("End")
    editor.page.keyboard.type("s")
    editor.page.reload()
    editor.answered()
    assert "Alarms" in [each["name"] for each in editor.mine()[0]["variables"]]
