"""Real servers, for tests and benchmarks."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
PATIENCE = 60
SERVE = sys.executable, "-c", "from belieflab.app.cli import main; main()", "serve"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as free:
        port: int = free.getsockname()[1]
    return port


@contextmanager
def listening(command: Sequence[str | Path], port: int, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Run a command until the block ends, which starts once it answers on this port."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as server:
        try:
            _await_port(server, port)
            yield server
        finally:
            server.terminate()


@contextmanager
def serving(*options: str) -> Iterator[str]:
    """Run `belieflab serve` on a free port, and give its origin."""
    port = free_port()
    with listening([*SERVE, f"--port={port}", *options], port):
        yield f"http://{HOST}:{port}"


def _await_port(server: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection((HOST, port)) as probe:
            probe.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            if probe.recv(1):
                return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")
