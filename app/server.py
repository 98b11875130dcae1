"""The web application."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware

from . import api, pages
from .api.errors import HANDLERS
from .middleware import BodyLimit, PagePolicy, PathPrefix
from .networks import NetworkCache
from .pool.dispatch import Dispatch
from .pool.lanes import Pool
from .settings import Settings

DESCRIPTION = """Inference that keeps every message, and the arithmetic behind each.

Wherever a body has `network`, it is a network or an example's id. There are no accounts, and any origin may call.
A refusal is a 4xx whose `detail` is one sentence that names the cause. Past its capacity the server answers 503,
and `Retry-After` says when to ask again. With `Accept: application/x-ndjson`, long work such as learning or training
streams lines of `progress`, and then a line with its `answer` or a refusal."""


def create_app(settings: Settings | None = None, pool: Pool | None = None) -> FastAPI:
    """Without a pool of workers, it computes in its own threads."""
    settings = settings or Settings()
    app = _routed(settings)
    if pool:
        app.router.lifespan_context = lambda _: pool.running()
        app.add_middleware(Dispatch, pool=pool)
    app.add_middleware(BodyLimit, limit=settings.max_request_bytes)
    app.add_middleware(PagePolicy)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=4)
    app.add_middleware(
        CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"], expose_headers=["*"]
    )
    app.add_middleware(PathPrefix, prefix=settings.root_path)
    return app


def worker_app(settings: Settings) -> FastAPI:
    """A worker compresses its own answers, at the fastest level."""
    app = _routed(settings)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    return app


def _routed(settings: Settings) -> FastAPI:
    app = FastAPI(
        title="Belief Lab",
        version=version("belieflab"),
        description=DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        exception_handlers=HANDLERS,
    )
    app.state.settings = settings
    app.state.networks = NetworkCache(settings.cache_bytes, settings.limits)
    app.include_router(api.router)
    app.include_router(pages.router)
    return app
