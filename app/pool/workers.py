"""A worker process as the server holds it. Each is forked from one warmed-up process, so a new one is soon ready."""

import asyncio
import multiprocessing
import os
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from .channel import Channel, Message
from .jobs import Job

NICENESS = 10
"""A slow worker gets about a tenth of any core that it shares with a quick one."""


class Worker:
    """`networks` are the latest that it has worked long on, and so has probably compiled."""

    def __init__(self, hear: Callable[["Worker", Message], None]) -> None:
        self.channel = Channel(partial(hear, self))
        self.job: Job | None = None
        self.slow = False
        self.networks: deque[int] = deque(maxlen=8)

    async def start(self, module: str, memory_bytes: int) -> None:
        from . import child  # which Windows cannot import

        ours, theirs = socket.socketpair()
        self._process = multiprocessing.get_context("forkserver").Process(
            target=child.main, args=(module, theirs, memory_bytes)
        )
        with theirs:
            await asyncio.to_thread(self._process.start)
        await asyncio.get_running_loop().create_unix_connection(lambda: self.channel, sock=ours)
        if self.channel.closed:
            raise EOFError

    def slow_down(self) -> None:
        """There is no way back, since only root may raise a priority. Its own process group reaches all its threads."""
        self.slow = True
        with suppress(ProcessLookupError):
            os.setpriority(os.PRIO_PGRP, self._process.pid or 0, os.nice(0) + NICENESS)

    def kill(self) -> None:
        self._process.kill()
