"""How fast the Explore page feels, in Chromium: `python -m benchmarks.browser [FILE.bif ...]`.

All times are taken inside the page. A frame has been drawn by the time a task queued from its callback runs.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Browser, Page

from belieflab.engine import load

from .chromium import chromium, serving
from .timing import print_table

CLICK_MS, RATE, USABLE_MS, KILOBYTES = 100, 60, 1000, 350
MOST_DROPPED = 0.05
MANY_VARIABLES, THEIR_CLICK_MS = 100, 300
SESSION_CLICKS, MOST_GROWTH = 300, 1.1
FINDINGS = {"burglary": "John calls = yes", "car": "Engine = dead"}

PROBES = """
window.drawn = (selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector)
    ? setTimeout(() => resolve(performance.now()))
    : requestAnimationFrame(look);
  requestAnimationFrame(look);
});
window.usable = drawn(".state[aria-label$='%']");
addEventListener("click", ({ timeStamp }) => {
  window.response = drawn(".moving [data-kind]").then((now) => now - timeStamp);
}, true);
"""
BYTES_BEFORE = """(time) => performance.getEntries()
  .filter((entry) => entry.transferSize && entry.responseEnd <= time)
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""
ANSWER_TIME = """async (cursor) => {
  const start = performance.now();
  cursor.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
  await drawn(".stage[aria-busy=true]");
  return (await drawn(".stage[aria-busy=false]")) - start;
}"""
SESSION = """async (count) => {
  for (let click = 0; click < count; click++) {
    document.querySelectorAll(".state")[(7 * click) % 10].dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await drawn(".stage[aria-busy=false]");
  }
}"""
FRAME_TIMES = """async () => {
  const times = [];
  const playing = () => document.querySelector(".icon-pause");
  while (playing() && times.length < 300) times.push(await new Promise(requestAnimationFrame));
  return times;
}"""


@dataclass(frozen=True)
class Measurement:
    """Times are in milliseconds. `gaps` lie between one frame of playback and the next."""

    usable: float
    kilobytes: float
    clicks: list[float]
    gaps: list[float]

    @property
    def rate(self) -> float:
        return 1000 * len(self.gaps) / sum(self.gaps)

    @property
    def dropped(self) -> float:
        return max(0, 1 - self.rate / RATE)

    @property
    def on_target(self) -> bool:
        loads = self.usable <= USABLE_MS and self.kilobytes <= KILOBYTES
        return loads and median(self.clicks) <= CLICK_MS and self.dropped <= MOST_DROPPED

    def cells(self) -> dict[str, str]:
        return {
            "Click to moving message": f"{median(self.clicks):.0f} ms",
            "Worst click": f"{max(self.clicks):.0f} ms",
            "Frames a second": f"{self.rate:.1f}",
            "Dropped": f"{self.dropped:.1%}",
            "Usable after": f"{self.usable:.0f} ms",
            "Loaded by then": f"{self.kilobytes:.0f} kB",
        }


@contextmanager
def first_visit(browser: Browser, address: str) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.add_init_script(PROBES)
        page = context.new_page()
        page.goto(address)
        yield page


def loading(browser: Browser, address: str) -> tuple[float, float]:
    """With an empty cache: the time until the beliefs are drawn, and the kilobytes received by then."""
    with first_visit(browser, address) as page:
        usable = page.evaluate("usable")
        return usable, page.evaluate(BYTES_BEFORE, usable) / 1000


def response(page: Page, finding: str) -> float:
    """Observe or retract, from rest."""
    page.keyboard.press("End")
    page.wait_for_selector(".working:not(.stale), .try")
    page.get_by_role("button", name=re.compile(f"^{re.escape(finding)},")).click()
    return float(page.evaluate("response"))


def playback(page: Page) -> list[float]:
    page.get_by_role("button", name="Whole run").click()
    return [later - earlier for earlier, later in pairwise(page.evaluate(FRAME_TIMES))]


def measure(browser: Browser, origin: str, example: str, runs: int) -> Measurement:
    address = f"{origin}/?example={example}"
    times, sizes = zip(*(loading(browser, address) for _ in range(runs)), strict=True)
    with first_visit(browser, address) as page:
        page.wait_for_load_state("networkidle")
        clicks = [response(page, FINDINGS[example]) for _ in range(4 * runs)]
        return Measurement(median(times), median(sizes), clicks, playback(page))


def opened_file(browser: Browser, origin: str, path: Path, runs: int) -> tuple[bool, dict[str, str]]:
    """Open a file, close in on its last variable if it is drawn from afar, and observe and retract that."""
    network = load(path)
    variable = network.variables[-1]
    with first_visit(browser, origin) as page:
        page.wait_for_load_state("networkidle")
        start = page.evaluate("performance.now()")
        page.locator("input[type=file]").set_input_files(path)
        card = page.get_by_role("group", name=variable.title, exact=True)
        card.wait_for()
        opening = page.evaluate("drawn('.stage[aria-busy=false]')") - start
        if card.locator(".summary").count():
            card.click()
        clicks = [response(page, f"{variable.title} = {variable.states[0]}") for _ in range(4 * runs)]
        found = Measurement(opening, 0, clicks, playback(page))
    cells = {"File": path.stem, "Opens in": f"{opening:,.0f} ms"} | dict(list(found.cells().items())[:4])
    target = THEIR_CLICK_MS if len(network) > MANY_VARIABLES else CLICK_MS
    return median(clicks) <= target and found.dropped <= MOST_DROPPED, cells


def long_session(browser: Browser, origin: str) -> list[float]:
    """The JavaScript heap in MB after each of three equal spells of clicking. The first fills the undo history."""
    with first_visit(browser, f"{origin}/?example=burglary") as page:
        tools, sizes = page.context.new_cdp_session(page), []
        page.evaluate("usable")
        for _ in range(3):
            page.evaluate(SESSION, SESSION_CLICKS)
            tools.send("HeapProfiler.collectGarbage")
            sizes.append(tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6)
        return sizes


def large_grid(browser: Browser, origin: str, runs: int) -> str:
    """Observe cells of a 50×50 grid under loopy BP, and watch the last run."""
    with first_visit(browser, f"{origin}/?example=grid:20:0.3:0.5") as page:
        page.get_by_role("slider", name="Size").fill("50")
        page.get_by_role("heading", name="50×50 grid", level=1).wait_for()
        cursor, times = page.get_by_role("button", name=re.compile(r"^x\d+ = on, \d")), []
        for _ in range(runs):
            page.wait_for_selector(".stage[aria-busy=false]")
            cursor.press("ArrowRight")
            times.append(cursor.evaluate(ANSWER_TIME))
        for name in "First step", "Play":
            page.get_by_role("button", name=name, exact=True).click()
        frames = page.evaluate(FRAME_TIMES)
    rate = 1000 * (len(frames) - 1) / (frames[-1] - frames[0])
    return f"50×50 grid: a finding is answered in {median(times):.0f} ms, and plays at {rate:.1f} frames a second"


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--runs", default=5, show_default=True, type=click.IntRange(1), help="Loads per example; clicks are 4x.")
def main(files: Sequence[Path], runs: int) -> None:
    """Print the figures as a Markdown table, and fail if one misses its target."""
    with serving() as origin, chromium() as browser:
        click.echo(f"Chromium {browser.version}, headless, on {os.cpu_count()} cores; medians of {runs} loads\n")
        found = {example: measure(browser, origin, example, runs) for example in FINDINGS}
        opened = [opened_file(browser, origin, path, runs) for path in files]
        grid, heap = large_grid(browser, origin, runs), long_session(browser, origin)
    print_table([{"Example": example} | each.cells() for example, each in found.items()])
    click.echo(f"\n{grid}\nHeap after every {SESSION_CLICKS} clicks: {', '.join(f'{size:.1f} MB' for size in heap)}\n")
    if opened:
        print_table([cells for _, cells in opened])
    met = [each.on_target for each in found.values()] + [each for each, _ in opened]
    if not all(met) or heap[2] > MOST_GROWTH * heap[1]:
        raise click.ClickException(f"The targets are {CLICK_MS} ms, {RATE} fps, {USABLE_MS} ms and {KILOBYTES} kB.")


if __name__ == "__main__":
    main()
