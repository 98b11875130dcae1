"""A request on its way through the pool, and what requests like it have cost."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from time import monotonic

import orjson
from cachetools import LRUCache
from starlette.responses import Response
from starlette.types import Scope

from .channel import REQUEST, Message

QUICK_SECONDS = 0.1
"""Processor time after which a request leaves the quick lane."""

QUICK_BYTES = 2**18
"""A longer body never enters it."""

LONG_SECONDS = 1.0
"""What an unknown request with a long body is taken to cost."""

DEFERENCE_SECONDS = 5.0
"""A working explains an answer that is on screen already, so it takes its turn as if it had come this much later."""

FORWARDED = "type", "asgi", "http_version", "method", "scheme", "server", "root_path", "path", "query_string", "headers"
CLICKED = "evidence", "before", "subject"
"""Fields that change from click to click, and hardly change the cost."""


class Job:
    """`answer` yields the worker's ASGI messages or a refusal in their place, and then None."""

    def __init__(self, scope: Scope, body: bytes) -> None:
        self.request = {"type": REQUEST, "scope": {key: scope[key] for key in FORWARDED if key in scope}, "body": body}
        self.route: str = scope["path"]
        self.large, self.arrived = len(body) > QUICK_BYTES, monotonic()
        self.network, self.kind = _likeness(scope, body)
        self.answer: asyncio.Queue[Message | Response | None] = asyncio.Queue()
        self.slow, self.streaming, self.abandoned, self.deaths = self.large, False, False, 0
        self._held: list[Message] = []
        self._timers: list[asyncio.TimerHandle] = []

    def turn(self, expected: float) -> float:
        """The lowest goes first. Jobs of much the same length go in the order that they came."""
        return self.arrived + 10 * expected + DEFERENCE_SECONDS * self.route.endswith("/working")

    def hold(self, message: Message) -> None:
        """Nothing goes out while the job might still start afresh: a whole answer waits for its end."""
        self._held.append(message)
        self.stream()

    def stream(self) -> None:
        """An answer of unknown length flows as it comes, once a slow worker has it."""
        if self.streaming or (self.slow and self._held and b"content-length" not in dict(self._held[0]["headers"])):
            self.streaming = True
            self._release()

    def reset(self) -> None:
        """Forget what the last worker said, and every deadline."""
        self._held.clear()
        while self._timers:
            self._timers.pop().cancel()

    def expect(self, timer: asyncio.TimerHandle) -> None:
        self._timers.append(timer)

    def end(self, refusal: Response | None = None) -> None:
        if refusal:
            self.answer.put_nowait(refusal)
        else:
            self._release()
        self.reset()
        self.answer.put_nowait(None)

    def _release(self) -> None:
        for message in self._held:
            self.answer.put_nowait(message)
        self._held.clear()


def _likeness(scope: Scope, body: bytes) -> tuple[int, int]:
    """Keys for the request's network, and for the request apart from its click. They steer it, and never answer it."""
    network, rest = body[:4096], b""
    with suppress(orjson.JSONDecodeError, orjson.JSONEncodeError):
        if len(body) <= QUICK_BYTES and isinstance(data := orjson.loads(body), dict):
            rest = orjson.dumps({key: value for key, value in data.items() if key not in (*CLICKED, "network")})
            network = orjson.dumps(data["network"]) if "network" in data else rest
    return hash(network), hash((scope["path"], scope["query_string"], network, rest))


class Costs:
    """The last two times of each kind of request, so that one odd run condemns no kind to the slow lane.

    A kind not seen before is judged by the last newcomer on its route, but may still try the quick lane.
    """

    def __init__(self) -> None:
        self._times: LRUCache[Hashable, tuple[float, float]] = LRUCache(10_000)
        self._newcomers: LRUCache[str, float] = LRUCache(1000)

    def expected(self, job: Job) -> float:
        if times := self._times.get(job.kind):
            return min(times)
        return LONG_SECONDS if job.large else min(self._newcomers.get(job.route, 0), QUICK_SECONDS)

    def record(self, job: Job, seconds: float) -> None:
        times = self._times.get(job.kind)
        self._times[job.kind] = times[1] if times else self.expected(job), seconds
        if not times:
            self._newcomers[job.route] = seconds
