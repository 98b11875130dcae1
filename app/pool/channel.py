"""The line between the server and one worker. It carries ASGI messages, and the few of its own named here."""

import asyncio
import pickle
import struct
from collections.abc import Callable
from typing import Any, cast

from starlette.responses import Response

Message = dict[str, Any]

REQUEST, DISCONNECT = "request", "http.disconnect"
"""To the worker: a `scope` with its whole `body`, and that its client has gone."""

LONG, DONE = "long", "done"
"""From the worker: the request has used up its share of the quick lane, and it has ended after so many `seconds`."""

CLOSED = "closed"
"""At either end: the other process has gone."""

LENGTH = struct.Struct("!Q")


def last_line(refusal: Response) -> Message:
    """A stream has already sent its status, so it ends with the refusal."""
    return {"type": "http.response.body", "body": bytes(refusal.body) + b"\n"}


class Channel(asyncio.Protocol):
    def __init__(self, hear: Callable[[Message], None]) -> None:
        self._hear, self._buffer = hear, bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, _: Exception | None) -> None:
        self._hear({"type": CLOSED})

    def data_received(self, data: bytes) -> None:
        buffer = self._buffer
        buffer += data
        while len(buffer) >= LENGTH.size and len(buffer) >= (end := LENGTH.size + LENGTH.unpack_from(buffer)[0]):
            message = pickle.loads(memoryview(buffer)[LENGTH.size : end])
            del buffer[:end]
            self._hear(message)

    @property
    def closed(self) -> bool:
        return self._transport.is_closing()

    def send(self, message: Message) -> None:
        if not self.closed:
            data = pickle.dumps(message)
            self._transport.writelines([LENGTH.pack(len(data)), data])
