"""What an instructor takes into the lecture: the demo dialog, offline files, pictures and the presenter view."""

import re
import struct

from defusedxml import ElementTree
from playwright.sync_api import expect

from belieflab.app.cli import commands
from belieflab.engine import infer
from belieflab.engine.formats import native
from tests.browser.lab import SLIDE, WET_GRASS, Lab, violations


def offline(new_page, path):
    page = new_page(SLIDE, offline=True)
    page.on("request", lambda request: asked.append(request.url))
    asked = []
    lab = Lab(page).go(path.as_uri())
    assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [path.as_uri()]
    return lab


def saved(lab, name, path):
    with lab.page.expect_download() as download:
        lab.root.get_by_role("button", name=name).click()
    download.value.save_as(path)
    return path


def test_the_exported_burglary_file_is_clickable_with_the_network_off(new_page, tmp_path):
    path = tmp_path / "demo.html"
    commands(["export", "burglary", "--out", str(path)], standalone_mode=False)
    assert path.stat().st_size < 3_000_000
    lab = offline(new_page, path)
    lab.observe("John calls = yes", "Mary calls = yes")
    lab.expect_belief("Burglary = yes", "28.4%")
    lab.expect_step(4, 4)
    lab.title("Burglary").click()
    lab.expect_working("Belief in Burglary")
    expect(lab.working.locator(".katex").first).to_be_visible()
    lab.working.get_by_role("button", name="from Alarm").click()
    lab.expect_working("Burglary")
    for name in "Compare", "Predict", "Likelihood", "Normalised", "Open in Belief Lab", "Set a likelihood for Alarm":
        expect(lab.button(name)).to_have_count(0)
    lab.observe("Earthquake = yes")
    lab.expect_belief("Burglary = yes", "0.3%")
    lab.press("Reset")
    lab.finish()
    lab.expect_belief("Alarm = yes", "0.3%")
    expect(lab.button("This click")).to_have_attribute("aria-pressed", "true")


def test_the_dialog_previews_a_demo_and_saves_it_as_a_file(lab, new_page, tmp_path):
    name = "</script><!-- <img src=x onerror=alert(1)>"
    lab.open_file(WET_GRASS | {"name": name})
    lab.expect_network(name)
    lab.press("Share or embed")
    lab.root.get_by_role("checkbox", name="Legend and zoom").uncheck()
    lab.root.get_by_role("checkbox", name="Wet").uncheck()
    lab.root.get_by_role("combobox", name="Theme").select_option("Dark")
    lab.root.get_by_role("combobox", name="Starting step").select_option(index=2)
    expect(lab.root.get_by_title("Preview")).to_have_attribute("src", re.compile("step=1"))
    preview = Lab(lab.page, lab.page.frame_locator("iframe")).answered()
    preview.expect_step(1, 2)
    expect(preview.button("Zoom in")).to_have_count(0)
    preview.observe("Rain = yes")
    assert re.search(r"\?panels=.*&clickable=Rain&theme=dark&step=1#", lab.page.frames[1].evaluate("location.href"))
    assert violations(lab.page) == []

    lab.root.get_by_role("checkbox", name="Wet").check()
    demo = offline(new_page, saved(lab, "Download the file", tmp_path / "demo.html"))
    demo.expect_network(name)
    demo.expect_step(1, 2)
    expect(demo.root.locator("html")).to_have_attribute("data-theme", "dark")
    demo.observe("Rain = yes")
    demo.state("Wet = no").click()
    expect(demo.alert).to_contain_text("Wet = no")
    demo.press("Undo that")
    demo.expect_belief("Wet = yes", "100%")


def test_pictures_latex_and_the_presenter_view(lab, tmp_path):
    lab.observe("John calls = yes", "Mary calls = yes")
    lab.press("Save…")
    svg = saved(lab, "Picture (.svg)", tmp_path / "a.svg").read_text("utf-8")
    picture = ElementTree.fromstring(svg)
    assert {"28.4%", "Earthquake"} <= set(picture.itertext())
    assert 'fill="#b34a03"' in svg
    assert set(re.findall(r"url\(\W?(\w+)", svg)) == {"data"}
    png = saved(lab, "Picture (.png)", tmp_path / "a.png").read_bytes()
    assert struct.unpack(">II", png[16:24]) == (3 * int(picture.get("width")), 3 * int(picture.get("height")))
    assert "0.2842" in saved(lab, "Working (.tex)", tmp_path / "a.tex").read_text("utf-8")
    lab.press("Close")

    usual = lab.caption.bounding_box()["height"]
    lab.press("Presenter view")
    expect(lab.root.get_by_role("banner")).to_have_count(0)
    assert lab.caption.bounding_box()["height"] > 1.5 * usual
    lab.page.keyboard.press("PageUp")
    lab.expect_step(3, 4)
    lab.page.keyboard.press("Escape")
    expect(lab.inspector).to_be_visible()


def test_a_result_displays_as_the_player(new_page):
    page = new_page(offline=True)
    page.set_content(infer(native.from_data(WET_GRASS), {"Wet": [1, 0]}, do={"Rain": "no"})._repr_html_())
    lab = Lab(page, page.frame_locator("iframe")).answered()
    expect(lab.chips).to_have_text(["do(Rain = no)", "Wet: 1, 0"])
    lab.state("Wet = no").click()
    lab.expect_working("Belief in Wet")
    lab.expect_belief("Wet = yes", "100%")
