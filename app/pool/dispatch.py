"""The one place where requests leave for the workers."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from .channel import last_line
from .jobs import Job
from .lanes import Pool

COMPUTED = "/api/", "/openapi.json"
"""The rest is pages, static files and the health check, which must answer however busy the workers are."""


class Dispatch:
    def __init__(self, app: ASGIApp, pool: Pool) -> None:
        self.app, self.pool = app, pool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].removeprefix(scope["root_path"]).startswith(COMPUTED):
            return await self.app(scope, receive, send)
        job = Job(scope, await Request(scope, receive).body())
        self.pool.submit(job)
        watcher = asyncio.create_task(self._watch(job, receive))
        try:
            while (message := await job.answer.get()) is not None:
                if not isinstance(message, Response):
                    await send(message)
                elif job.streaming:
                    await send(last_line(message))
                else:
                    await message(scope, receive, send)
        finally:
            watcher.cancel()

    async def _watch(self, job: Job, receive: Receive) -> None:
        await receive()  # after the body, only a disconnect can come
        self.pool.abandon(job)
