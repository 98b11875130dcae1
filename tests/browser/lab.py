"""The Explore page as a student meets it: by role and name."""

import base64
import json
import re
import zlib
from pathlib import Path

from playwright.sync_api import expect

NODE_MODULES = Path(__file__).parents[2] / "node_modules"

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
SLIDE = {"width": 800, "height": 450}

WET_GRASS = {
    "format": 1,
    "name": "Wet grass",
    "variables": [
        {"name": "Rain", "states": ["yes", "no"], "table": [[0.2, 0.8]]},
        {"name": "Wet", "states": ["yes", "no"], "parents": ["Rain"], "table": [[1, 0], [0.2, 0.8]]},
    ],
}


AUDIT = """async () => {
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8") + ";0")
    return page.evaluate(AUDIT)


def pack(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def link(**state):
    return f"/#v=1&s={pack(json.dumps({'example': 'burglary', 'evidence': []} | state))}"


def starting(text):
    return re.compile(f"^{re.escape(text)}")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Lab:
    """`root` is the frame that holds the app, if it is not the page itself."""

    def __init__(self, page, root=None):
        self.page, self.root = page, root or page
        self.graph = self.root.get_by_role("region", name="Graph")
        self.view = self.graph.get_by_role("group", name="Network", exact=True)
        self.inspector = self.root.get_by_role("region", name="Inspector")
        self.working = self.inspector.get_by_role("article")
        self.caption = self.root.get_by_role("status")
        self.scrubber = self.root.get_by_role("slider", name="Step")
        self.timeline = self.root.get_by_role("group", name="Timeline")
        self.chips = self.root.get_by_role("list", name="Evidence").locator(".chip")
        self.alert = self.root.get_by_role("alert").filter(has_text=re.compile(r"\S"))
        self.moving = self.view.locator(".moving [data-kind]")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def state(self, finding):
        return self.view.get_by_role("button", name=starting(f"{finding}, "))

    def card(self, name):
        return self.view.get_by_role("group", name=name, exact=True)

    def title(self, name):
        return self.card(name).get_by_role("button", name="show its working")

    def message(self, sender, receiver):
        return self.view.get_by_role("button", name=f"message from {sender} to {receiver}")

    def go(self, address):
        self.page.goto(address)
        return self.answered()

    def answered(self):
        expect(self.graph).to_have_attribute("aria-busy", "false")
        expect(self.view.locator(".card, .token, .cell").first).to_be_visible()
        return self

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def finish(self):
        """Skip to the end of whatever the last change is playing."""
        self.answered()
        self.button("Last step").dispatch_event("click")

    def observe(self, *findings):
        for finding in findings:
            self.state(finding).click()
            self.finish()

    def choose(self, example):
        self.root.get_by_role("heading", level=1).get_by_role("button").click()
        self.root.get_by_role("dialog", name="Networks").get_by_role("button", name=example).click()

    def open_file(self, content, name="network.json"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        with self.page.expect_file_chooser() as chooser:
            self.press("Open…")
        with self.page.expect_response("**/import?*"):
            chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})

    def shared(self, field="Link"):
        self.press("Share or embed")
        text = self.root.get_by_role("textbox", name=field).input_value()
        self.press("Close")
        return text

    def drag(self, start, by):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(start[0] + by[0], start[1] + by[1], steps=5)
        self.page.mouse.up()

    def place(self, name):
        """Where a card is in the diagram, whatever the pan and zoom."""
        return [float(number) for number in re.findall(r"-?[\d.]+", self.card(name).get_attribute("transform"))]

    def stop_clock(self):
        """From here on, playback moves only by `page.clock.run_for`."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def hold(self, route):
        """Keep back the next request to a route. The function returned waits for that request and gives it."""
        held = []
        self.page.route(f"**/api/v1/{route}", lambda route: route.fallback() if held else held.append(route))

        def caught():
            for _ in range(2000):
                if held:
                    return held[0]
                self.page.evaluate("new Promise(requestAnimationFrame)")
            raise AssertionError(f"Nothing asked for {route}.")

        return caught

    def release(self, held):
        """Let a held request through, and give the page a later round trip in which to act on it."""
        held.fulfill(response=held.fetch())
        self.page.evaluate("fetch('healthz').then(() => new Promise(requestAnimationFrame))")

    def expect_belief(self, finding, percent):
        expect(self.state(finding)).to_have_accessible_name(f"{finding}, {percent}")

    def expect_step(self, step, count):
        expect(self.scrubber).to_have_attribute("aria-valuetext", f"Step {step} of {count}")

    def expect_working(self, title):
        expect(self.working.get_by_role("heading", level=2)).to_contain_text(title)
        expect(self.working).not_to_contain_class("stale")

    def expect_network(self, name):
        expect(self.root.get_by_role("heading", level=1)).to_have_text(name)
        self.answered()
