"""Real servers with one quick worker each, whose routes can be made to misbehave."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import httpx

from benchmarks.servers import HOST, free_port, listening

ROOT = Path(__file__).parent.parent.parent
STREAM = {"Accept": "application/x-ndjson"}


class Hall:
    def __init__(self, origin, process, folder):
        self.origin, self.process, self.folder = origin, process, folder
        self.client = httpx.Client(base_url=origin, timeout=60, trust_env=False, verify=False)
        self.threads = ThreadPoolExecutor(8)

    def note(self):
        return self.folder / uuid4().hex

    def post(self, path, **request):
        """It asks again when the server is busy, as the pages do."""
        return until(lambda: (answer := self.client.post(path, **request)).status_code != 503 and answer)

    def ask(self, how, note=None, headers=None, **body):
        return self.post(f"/api/unruly/{how}", json={"note": str(note or self.note()), **body}, headers=headers)

    def begin(self, how, **body):
        """Once the job is running: its note, which holds its worker's id, and its answer to come."""
        note = self.note()
        answer = self.threads.submit(self.ask, how, note, **body)
        until(note.exists)
        return note, answer

    def log(self):
        return (self.folder / "log").read_text("utf-8")


@contextmanager
def hall(folder, **settings):
    port, path = free_port(), os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    variables = {f"BELIEFLAB_{name.upper()}": str(value) for name, value in settings.items()} | {"PYTHONPATH": path}
    variables = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name} | variables
    command = [sys.executable, "-m", "tests.app.unruly", str(port)]
    with (folder / "log").open("wb") as log, listening(command, port, env=variables, stderr=log) as process:
        yield Hall(f"http://{HOST}:{port}", process, folder)


def until(found):
    for _ in range(3000):
        if value := found():
            return value
        time.sleep(0.02)
    raise TimeoutError


def processes():
    """Each live process's parent, by id."""
    rows = subprocess.run(["ps", "-Ao", "pid=,ppid=,stat="], capture_output=True, text=True, check=True).stdout
    return {int(pid): int(parent) for pid, parent, state in map(str.split, rows.splitlines()) if state[0] != "Z"}


def family(pid):
    parents, found = processes(), [pid]
    for member in found:
        found += [child for child, parent in parents.items() if parent == member]
    return set(found)
