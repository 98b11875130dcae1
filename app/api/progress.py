"""Long work, which tells a client that asks how far it has got, and stops when that client goes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any

import orjson
from fastapi import Depends, Request, Response
from fastapi.responses import StreamingResponse

from belieflab.engine import Budget, Limits, Refusal

from .common import Answer, Configured

LINES = "application/x-ndjson"
PAUSE = 0.2

Job = Callable[[Budget], Any]


class Cancelled(Exception):
    pass


async def _lines(job: Job, limits: Limits) -> AsyncIterator[bytes]:
    """Lines of `progress`, then one with the `answer` or a refusal's `detail`."""
    progress, listening = {"share": 0.0, "doing": "Starting"}, True

    def watch(share: float, doing: str) -> None:
        if not listening:
            raise Cancelled
        progress.update(share=float(share), doing=doing)

    work = asyncio.ensure_future(asyncio.to_thread(job, Budget(limits, watch)))
    try:
        while (await asyncio.wait([work], timeout=PAUSE))[1]:
            yield orjson.dumps({"progress": progress}) + b"\n"
        yield orjson.dumps({"answer": work.result()}) + b"\n"
    except Refusal as error:
        yield orjson.dumps({"detail": str(error), "code": error.code, "variables": error.variables}) + b"\n"
    finally:
        listening = False
        work.cancel()


async def _runner(request: Request, settings: Configured) -> Callable[[Job], Response]:
    if LINES not in request.headers.get("Accept", ""):
        return lambda job: Answer(job(Budget(settings.limits)))
    unbuffered = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return lambda job: StreamingResponse(_lines(job, settings.limits), media_type=LINES, headers=unbuffered)


Patiently = Annotated[Callable[[Job], Response], Depends(_runner)]
"""Call it with the job, a function from a budget to the answer's data."""
