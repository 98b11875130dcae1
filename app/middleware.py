"""What every request passes through: the path prefix and the limit on its size."""

import asyncio
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .api.errors import refusal


class PathPrefix:
    """Serve under a prefix, whether or not the proxy in front strips it."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self.app, self.prefix = app, f"/{prefix.strip('/')}".rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and self.prefix:
            stripped = not f"{scope['path']}/".startswith(f"{self.prefix}/")
            scope = {**scope, "root_path": self.prefix, "path": self.prefix * stripped + scope["path"]}
        await self.app(scope, receive, send)


class BodyLimit:
    """Refuse a body past the limit without holding more than that in memory."""

    def __init__(self, app: ASGIApp, limit: int) -> None:
        self.app, self.limit = app, limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        chunks, size, more = [], int(dict(scope["headers"]).get(b"content-length", 0)), True
        received = 0
        while more and max(size, received) <= self.limit:
            chunks.append(await receive())
            received, more = received + len(chunks[-1].get("body", b"")), chunks[-1].get("more_body", False)
        if max(size, received) > self.limit:
            await _discard(receive, more)
            detail = f"The request is larger than the limit of {self.limit / 2**20:g} MB."
            return await refusal(413, detail, "limit_exceeded")(scope, receive, send)
        chunks.reverse()

        async def again() -> Message:
            return chunks.pop() if chunks else await receive()

        return await self.app(scope, again, send)


async def _discard(receive: Receive, more: bool) -> None:
    """Most clients read no answer until they have sent everything, so let them, for a moment."""
    with suppress(TimeoutError):
        async with asyncio.timeout(0.7):
            while more:
                more = (await receive()).get("more_body", False)
