"""Start the server, or say in one line why it cannot start."""

import os
import signal
import socket
import sys
from multiprocessing import forkserver

import click
from pydantic import ValidationError

from . import logs
from .settings import Settings

BLAS_THREADS = "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"


def run(host: str, port: int, workers: int | None, module: str = "belieflab.app.pool.preloaded") -> None:
    """The workers answer with the `app` in `module`."""
    if workers is not None:
        os.environ["BELIEFLAB_WORKERS"] = str(workers)
    settings = _settings()
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
    if settings.workers:
        _preload(module)
    import uvicorn

    from .pool.lanes import Pool
    from .server import create_app

    logs.configure()
    app = create_app(settings, Pool(settings, module) if settings.workers else None)
    address = f"[{host}]" if ":" in host else host
    click.echo(f"Belief Lab is at http://{address}:{port}{settings.root_path.rstrip('/')}/ (Ctrl+C stops it)")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # uvicorn passes it on once done, and this exit tidies up
    uvicorn.run(
        app,
        host=host,
        port=port,
        workers=1,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        timeout_keep_alive=75,  # longer than a proxy keeps an idle connection, so that the proxy closes it
        timeout_graceful_shutdown=int(2 * (settings.max_seconds + settings.max_wait_seconds)) + 5,
    )


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise click.ClickException(f"BELIEFLAB_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None


def _preload(module: str) -> None:
    """Start the process that workers are forked from, so that it imports the app while this one does too."""
    os.environ.update({name: "1" for name in BLAS_THREADS if name not in os.environ})
    os.environ["PYTHONSAFEPATH"] = "1"  # or a random.py in the current folder would be imported
    forkserver.set_forkserver_preload([module])
    forkserver.ensure_running()
