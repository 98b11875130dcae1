"""What every worker is forked with: the app, warmed up so that no user waits for a grammar or a lazy import."""

import asyncio
import gc
from importlib import import_module

import orjson
from starlette.types import ASGIApp, Message

from belieflab.engine import load
from belieflab.engine.formats import write_network

from .. import logs
from ..server import worker_app
from ..settings import Settings

LAZY = "chardet", "clevercsv", "lark", "scipy.linalg", "scipy.optimize", "scipy.spatial", "scipy.special"
"""What the engine imports on first use, which would make a quick request look long in every new worker."""


async def _post(app: ASGIApp, route: str, query: bytes, body: bytes) -> None:
    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(_: Message) -> None:
        pass

    scope = {"type": "http", "method": "POST", "path": f"/api/v1/{route}", "query_string": query}
    await app(scope | {"headers": [(b"content-type", b"application/json")]}, receive, send)


async def _warm_up(app: ASGIApp) -> None:
    """A route that does not exist is compared with all the others, which FastAPI prepares on first sight."""
    await _post(app, "none", b"", b"")
    await _post(app, "import", b"filename=asia.bif", write_network(load("asia"), ".bif")[0])
    await _post(app, "replay", b"", orjson.dumps({"network": "asia", "before": {}}))


logs.configure()
for name in *LAZY, "belieflab.app.cli", "belieflab.app.pool.child":
    import_module(name)
app = worker_app(Settings())
asyncio.run(_warm_up(app))
gc.freeze()  # collections then skip all that is shared with the parent, and leave its pages shared
gc.set_threshold(100_000)  # parsing a large body makes many objects and no garbage
