"""A host page drives the embed by postMessage."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import WET_GRASS, Lab

HOST = """<iframe width="800" height="450" src="%s"></iframe>
<script>
const heard = [];
addEventListener("message", ({ data }) => heard.push(data));
</script>"""


class Host(Lab):
    def __init__(self, page):
        super().__init__(page, page.frame_locator("iframe"))
        page.wait_for_function("heard.some(({ event }) => event === 'ready')")

    def set(self, until, **changes):
        """Post the changes, and give the first message that `until` holds of."""
        self.page.evaluate("(set) => { heard.length = 0; frames[0].postMessage({ belieflab: 1, set }, '*') }", changes)
        return self.page.wait_for_function(f"heard.find(({{ state, detail }}) => {until})").json_value()


def test_a_host_sets_the_evidence_and_the_step_and_hears_of_clicks(new_page, origin, tmp_path):
    (tmp_path / "host.html").write_text(HOST % f"{origin}/embed?example=asia")
    page = new_page()
    page.goto((tmp_path / "host.html").as_uri())
    host = Host(page)
    calls = {"John calls": "yes", "Mary calls": "yes"}
    state = host.set("state?.step === 3", example="burglary", evidence=calls, step=3, inspect="belief:Alarm")["state"]
    assert (state["steps"], state["playing"]) == (8, False)
    assert state["beliefs"]["Burglary"]["yes"] == pytest.approx(0.284172, abs=1e-6)
    host.expect_step(3, 8)
    host.expect_working("Alarm")

    assert "step must be" in host.set("detail", step=-1)["detail"]
    assert "no setting colour" in host.set("detail", colour="red")["detail"]
    assert "Nobody" in host.set("detail", evidence={"Nobody": "yes"})["detail"]
    assert "nowhere" in host.set("detail", example="nowhere")["detail"]
    host.set("state?.separated", example="burglary", tool="independence", ask={"x": "Burglary", "y": "Earthquake"})

    host.set("state?.beliefs?.Rain", network=WET_GRASS, tool="observe", panels=["caption"], clickable=["Wet"])
    expect(host.scrubber).to_be_hidden()
    host.state("Wet = yes").click()
    host.state("Rain = no").click()
    host.expect_working("Rain")
    assert host.set("state?.beliefs")["state"]["evidence"] == {"Wet": "yes"}
