"""A real server and a real browser, for the page's tests and its benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from playwright.sync_api import Browser, sync_playwright

HOST = "127.0.0.1"
NAMES = "chromium", "chromium-browser", "google-chrome"
OFFLINE = "--disable-background-networking", f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}"
# Each new window would load two pages for its address bar, at a second of CPU. This flag replaces Playwright's own
# list, so it repeats the features there that use the network.
UNWANTED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate"
PATIENCE = 60


@contextmanager
def serving(*options: str) -> Iterator[str]:
    """Run `belieflab serve` on a free port, and give its origin."""
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-c", "from belieflab.app.cli import main; main()", "serve", f"--port={port}", *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            _await_port(server, port)
            yield f"http://{HOST}:{port}"
        finally:
            server.terminate()


def _await_port(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((HOST, port)) as probe:
            probe.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            if probe.recv(1):
                return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser that BELIEFLAB_CHROMIUM names, or else the system's, or else Playwright's own."""
    path = os.environ.get("BELIEFLAB_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=[*OFFLINE, f"--disable-features={UNWANTED}"])
        with closing(launched) as browser:
            yield browser
