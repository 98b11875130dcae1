"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware

from belieflab.engine import infer, load
from belieflab.engine.formats import read_network, write_network

from . import api, pages
from .api.errors import HANDLERS
from .middleware import BodyLimit, PathPrefix
from .modules import STATIC
from .networks import NetworkCache
from .settings import Settings

DESCRIPTION = """Inference that keeps every message, and the arithmetic behind each.

Wherever a body has `network`, it is a network or an example's id. There are no accounts, and any origin may call.
A refusal is a 4xx whose `detail` is one sentence that names the cause."""


@asynccontextmanager
async def _warmed_up(_: FastAPI) -> AsyncIterator[None]:
    """Read and answer one small file first, so that no user waits for a grammar or a lazy import."""
    infer(read_network(write_network(load("asia"), ".bif")[0], "asia.bif"))
    yield


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    app = FastAPI(
        title="Belief Lab",
        version=version("belieflab"),
        description=DESCRIPTION,
        lifespan=_warmed_up,
        docs_url=None,
        redoc_url=None,
        exception_handlers=HANDLERS,
    )
    app.state.settings = settings
    app.state.networks = NetworkCache(settings.cache_bytes, settings.limits)
    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/static", pages.Static(directory=STATIC))
    app.add_middleware(BodyLimit, limit=settings.max_request_bytes)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=4)
    app.add_middleware(
        CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"], expose_headers=["*"]
    )
    app.add_middleware(PathPrefix, prefix=settings.root_path)
    return app
