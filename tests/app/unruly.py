"""The workers' app, with routes that misbehave on request. Run as a module, it serves on the port given."""

import os
import signal
import sys
from itertools import count
from pathlib import Path
from time import sleep

if __name__ == "__main__":
    from belieflab.app.serving import run

    sys.exit(run("127.0.0.1", int(sys.argv[1]), 1, "tests.app.unruly"))

import numpy as np

from belieflab.app.api.progress import Patiently
from belieflab.app.pool.preloaded import app


def hold(note):
    """Work until the note is removed."""
    while note.exists():
        sum(range(300_000))
        sleep(0.002)


def polite(budget):
    for turn in count():
        budget.report(turn / (turn + 1), "Counting")


@app.post("/api/unruly/{how}")
def unruly(how: str, body: dict, patiently: Patiently):
    """It first writes its process id in the file that `note` names."""
    note = Path(body["note"])

    def job(budget):
        note.with_suffix(".new").write_text(str(os.getpid()))
        note.with_suffix(".new").rename(note)
        ways = {
            "quick": lambda: None,
            "hold": lambda: hold(note),
            "polite": lambda: polite(budget),
            "stuck": lambda: sleep(0.3) or sum(range(10**15)),  # one call into C, which keeps the interpreter's lock
            "greedy": lambda: np.ones(2**29),
            "fatal": lambda: os.kill(os.getpid(), signal.SIGKILL),
            "faulty": lambda: {}[body["secret"]],
        }
        ways[how]()
        return {"pid": os.getpid(), "nice": os.nice(0), "blas": os.environ["OPENBLAS_NUM_THREADS"]}

    return patiently(job)
