"""What every request passes through: the path prefix, the limits on bodies, and the policy that pages carry."""

import asyncio
import re
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256

from starlette.datastructures import MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .api.errors import busy, refusal
from .pool.jobs import QUICK_BYTES

UPLOAD_SECONDS = 120
MOST_HELD = 8
"""Large bodies held at once may come to this many times the limit on one."""

POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; script-src 'self'"
)
"""KaTeX needs inline styles. There is no `frame-ancestors`, since even `*` blocks a deck opened from a file."""

IMPORT_MAP = re.compile(rb'<script type="importmap">(.*?)</script>', re.DOTALL)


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
    """Refuse a body past the limit without holding more than that in memory, and bound all large bodies together."""

    def __init__(self, app: ASGIApp, limit: int) -> None:
        self.app, self.limit, self.held = app, limit, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        body = _Body(receive, int(dict(scope["headers"]).get(b"content-length", 0)))
        try:
            if refused := await self._read(body):
                await body.discard()
                await refused(scope, receive, send)
            elif not body.abandoned:
                await self.app(scope, body.again, send)
        finally:
            self.held -= body.size

    async def _read(self, body: "_Body") -> Response | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(UPLOAD_SECONDS):
                while max(body.declared, body.size) <= self.limit:
                    if body.size > QUICK_BYTES and body.more and self.held > MOST_HELD * self.limit:
                        return busy()
                    if not body.more:
                        return None
                    added = await body.read()
                    self.held += added
            return refusal(413, f"The request is larger than the limit of {self.limit / 2**20:g} MB.", "limit_exceeded")
        return refusal(408, f"The request did not arrive within {UPLOAD_SECONDS} s.", "limit_exceeded")


class _Body:
    def __init__(self, receive: Receive, declared: int) -> None:
        self.declared, self.size, self.more, self.abandoned = declared, 0, True, False
        self._receive, self._chunks = receive, list[bytes]()

    async def read(self) -> int:
        message = await self._receive()
        self.more, self.abandoned = message.get("more_body", False), message["type"] == "http.disconnect"
        self._chunks.append(message.get("body", b""))
        self.size += len(self._chunks[-1])
        return len(self._chunks[-1])

    async def again(self) -> Message:
        if not self._chunks:
            return await self._receive()
        whole, self._chunks = b"".join(self._chunks), []
        return {"type": "http.request", "body": whole}

    async def discard(self) -> None:
        """Most clients read no answer until they have sent everything, so let them, for a moment."""
        self._chunks.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(0.7):
                while self.more:
                    self.more = (await self._receive()).get("more_body", False)


class PagePolicy:
    """A page may load only this server's files, and run no inline script but the import map in its head."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        page: list[Message] = []

        async def with_policy(message: Message) -> None:
            if page:
                MutableHeaders(scope=page[0])["Content-Security-Policy"] = _policy(message.get("body", b""))
                await send(page.pop())
            elif message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-content-type-options", b"nosniff")]
                if dict(message["headers"]).get(b"content-type", b"").startswith(b"text/html"):
                    return page.append(message)
            return await send(message)

        await self.app(scope, receive, with_policy)


def _policy(html: bytes) -> str:
    imports = IMPORT_MAP.search(html.partition(b"</head>")[0])
    return f"{POLICY} 'sha256-{b64encode(sha256(imports[1]).digest()).decode()}'" if imports else POLICY
