"""A real server and a real browser, for the page's tests and its benchmark."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, sync_playwright

from .servers import HOST, serving

NAMES = "chromium", "chromium-browser", "google-chrome"
OFFLINE = "--disable-background-networking", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"
# Each new window would load two pages for its address bar, at a second of CPU. This flag replaces Playwright's own
# list, so it repeats the features there that use the network.
UNWANTED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate"

__all__ = ["HOST", "chromium", "serving"]


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser that BELIEFLAB_CHROMIUM names, or else the system's, or else Playwright's own."""
    path = os.environ.get("BELIEFLAB_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=[*OFFLINE, f"--disable-features={UNWANTED}"])
        with closing(launched) as browser:
            yield browser
