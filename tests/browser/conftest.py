from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.chromium import HOST, chromium, serving

pytest.register_assert_rewrite("tests.browser.lab")

from tests.browser.lab import DESKTOP, Lab  # noqa: E402

PATIENCE_MS = 20_000


@pytest.fixture(scope="session")
def origin():
    with serving() as origin:
        yield origin


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as browser:
        yield browser


def watched(browser, origin, faults, **options):
    """An uncaught error in its pages is a fault, and so is a request to another host, which always fails."""

    def check(request):
        if urlsplit(request.url).hostname not in {HOST, None}:
            faults.append(f"Request to {request.url}")

    context = browser.new_context(base_url=origin, **options)
    context.set_default_timeout(PATIENCE_MS)
    context.on("weberror", lambda event: faults.append(event.error.stack or event.error.message))
    context.on("requestfailed", check)
    return context


@pytest.fixture
def new_page(browser, origin):
    """Makes pages that share nothing."""
    contexts, faults = [], []

    def make(viewport=DESKTOP, **options):
        contexts.append(watched(browser, origin, faults, viewport=viewport, **options))
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def kept(browser, origin):
    faults = []
    with watched(browser, origin, faults, viewport=DESKTOP) as context:
        yield context.new_page(), faults


@pytest.fixture
def page(kept):
    """One tab, tidied after each test, loads the app in a third of a new one's time.

    A test that installs a clock, a listener or a script needs `new_page` or `own_lab`.
    """
    page, faults = kept
    yield page
    for other in page.context.pages[1:]:
        other.close()
    page.unroute_all(behavior="ignoreErrors")
    page.context.set_offline(False)
    page.set_viewport_size(DESKTOP)
    page.mouse.move(0, 0)
    page.goto("/healthz")
    page.evaluate("localStorage.clear()")
    found, faults[:] = faults[:], []
    assert found == []


@pytest.fixture
def visit(page, new_page):
    """The first plain visit of a test is in the kept tab."""
    spare = [page]

    def go(address="/?example=burglary", viewport=DESKTOP, **options):
        chosen = spare.pop() if spare and not options else new_page(viewport, **options)
        chosen.set_viewport_size(viewport)
        return Lab(chosen).go(address)

    return go


@pytest.fixture
def own_lab(new_page):
    return Lab(new_page()).go("/?example=burglary")


@pytest.fixture
def lab(visit):
    return visit()
