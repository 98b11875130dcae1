"""Each feature by each interface, at its usual size and ten times that: `python -m benchmarks.features`.

Each time is one first use, with nothing compiled. The command line's includes starting Python, and the browser's runs
from opening a link, with the static files cached, to the last change of the page.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import httpx
from playwright.sync_api import Page

from .chromium import chromium
from .servers import serving
from .timing import print_table, seconds
from .uses import FEATURES, Use

WATCH = """new MutationObserver(() => { window.changed = performance.now() })
  .observe(document, { subtree: true, childList: true })"""
COMMAND = Path(sys.executable).with_name("belieflab")


def through_rest(use: Use, client: httpx.Client) -> None:
    route = f"/api/v1/{use.route}"
    answer = client.post(route, content=use.body) if isinstance(use.body, bytes) else client.post(route, json=use.body)
    if answer.is_error:
        raise click.ClickException(f"{use.route}: {answer.text}")


def in_browser(page: Page, address: str) -> float:
    page.goto("about:blank")
    page.goto(address, wait_until="networkidle")
    if refusals := page.locator(".notice.bad").all_inner_texts():
        raise click.ClickException(refusals[0])
    return float(page.evaluate("changed")) / 1000


def measure(use: Use, client: httpx.Client, page: Page) -> dict[str, float | None]:
    """REST and the browser have a server each, so that neither finds the other's network compiled."""
    command = list(map(str, [COMMAND, *use.command]))
    return {
        "Python": seconds(use.python),
        "REST": seconds(lambda: through_rest(use, client)),
        "Command line": seconds(lambda: subprocess.run(command, check=True, capture_output=True))
        if use.command
        else None,
        "Browser": in_browser(page, use.address) if use.address else None,
    }


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(FEATURES)))
def main(names: Sequence[str]) -> None:
    """Print both times in milliseconds, and fail if anything is refused."""
    rows = []
    with serving() as first, serving() as second, chromium() as browser, TemporaryDirectory() as folder:
        client = httpx.Client(base_url=first, timeout=60, trust_env=False)
        page = browser.new_page(base_url=second, viewport={"width": 1440, "height": 900})
        page.add_init_script(WATCH)
        for name in names or FEATURES:
            make, usual, unit = FEATURES[name]
            warming = make(usual + 1, Path(folder))
            measure(warming._replace(command=()), client, page)
            small, large = (measure(make(size, Path(folder)), client, page) for size in (usual, 10 * usual))
            cells = {
                key: f"{1e3 * a:,.0f} → {1e3 * b:,.0f}" if (a := small[key]) and (b := large[key]) else ""
                for key in small
            }
            rows.append({"Feature": name, "Size": f"{usual:,} → {10 * usual:,} {unit}"} | cells)
            click.echo(f"Timed: {name}", err=True)
    print_table(rows)


if __name__ == "__main__":
    main()
