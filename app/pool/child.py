"""Inside a worker: answer one request at a time with the same app, in bounded memory, until the server goes."""

import asyncio
import gc
import logging
import os
import resource
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from time import process_time

import uvloop
from fastapi import FastAPI
from starlette.types import Message as Event
from starlette.types import Scope

from ..api.errors import failure, out_of_memory
from .channel import CLOSED, DISCONNECT, DONE, LONG, Channel, Message, last_line
from .jobs import QUICK_SECONDS

PIECE_BYTES = 2**20
"""A long answer crosses in pieces, so that taking it in never holds up the server."""


def main(module: str, line: socket.socket, memory_bytes: int) -> None:
    """`module` has the `app`. Signals to stop are for the server, which first lets its workers finish."""
    os.setpgid(0, 0)
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, signal.SIG_IGN)
    if sys.platform == "linux":
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        cap = memory_bytes if most == resource.RLIM_INFINITY else min(memory_bytes, most)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, most))
    uvloop.run(_Answerer(import_module(module).app).serve(line))


class _Answerer:
    def __init__(self, app: FastAPI) -> None:
        self._app, self._channel = app, Channel(self._hear)
        self._requests: asyncio.Queue[Message] = asyncio.Queue()
        self._gone, self._unfinished = asyncio.Event(), False

    async def serve(self, line: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        loop.set_default_executor(ThreadPoolExecutor(1))
        await loop.create_unix_connection(lambda: self._channel, sock=line)
        while True:
            seconds = await self._timed(await self._requests.get())
            self._channel.send({"type": DONE, "seconds": seconds})
            if seconds > QUICK_SECONDS:
                gc.collect()

    def _hear(self, message: Message) -> None:
        if message["type"] == CLOSED:
            os._exit(0)  # an ordinary exit would wait for the thread that computes
        elif message["type"] == DISCONNECT:
            self._gone.set()
        else:
            self._gone = asyncio.Event()
            self._requests.put_nowait(message)

    async def _timed(self, request: Message) -> float:
        """Processor time tells a long request from a busy machine."""
        start, self._unfinished = process_time(), False
        self._watch(start + QUICK_SECONDS)
        try:
            await self._answer(request["scope"], request["body"])
        except Exception as error:
            exhausted = isinstance(error.__cause__, MemoryError)
            if not exhausted:
                logging.getLogger(__name__).exception("A request failed.")
            if self._unfinished:
                self._channel.send(last_line(out_of_memory(self._app) if exhausted else failure()))
        if self._gone.is_set():
            await asyncio.to_thread(int)  # a cancelled stream's work is over only once the one thread is free
        self._watching.cancel()
        return process_time() - start

    def _watch(self, until: float) -> None:
        if (left := until - process_time()) > 0:
            self._watching = asyncio.get_running_loop().call_later(max(left, 0.005), self._watch, until)
        else:
            self._channel.send({"type": LONG})

    async def _answer(self, scope: Scope, body: bytes) -> None:
        unread, gone = [{"type": "http.request", "body": body}], self._gone

        async def receive() -> Event:
            if unread:
                return unread.pop()
            await gone.wait()
            return {"type": DISCONNECT}

        await self._app(scope, receive, self._send)

    async def _send(self, event: Event) -> None:
        body = event.get("body", b"")
        self._unfinished = event.get("more_body", event["type"] == "http.response.start")
        last = max(len(body) - 1, 0) // PIECE_BYTES * PIECE_BYTES
        for start in range(0, last, PIECE_BYTES):
            self._channel.send({**event, "body": body[start : start + PIECE_BYTES], "more_body": True})
        self._channel.send({**event, "body": body[last:]} if last else dict(event))
