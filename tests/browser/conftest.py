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


@pytest.fixture
def new_page(browser, origin):
    """Makes pages that share nothing. An uncaught error in one, or a request to another host, fails the test."""
    contexts, faults = [], []

    def check(request):
        if urlsplit(request.url).hostname not in {HOST, None}:
            faults.append(f"Request to {request.url}")

    def make(viewport=DESKTOP, **options):
        context = browser.new_context(base_url=origin, viewport=viewport, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: faults.append(event.error.stack or event.error.message))
        context.on("request", check)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(new_page):
    return lambda address="/?example=burglary", **options: Lab(new_page(**options)).go(address)


@pytest.fixture
def lab(visit):
    return visit()
