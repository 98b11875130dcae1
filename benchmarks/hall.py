"""A lecture hall: `python -m benchmarks.hall [ALARM.bif BARLEY.bif] [--nginx]`.

Each student sends the first network whole, with a click every 3 s, while others run the second without a pause.
After each /replay, the page asks for the working of some of its steps.
The load is open: a click is sent when it is due, and timed from then, however late earlier answers are.
"""

import asyncio
import gzip
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import click
import httptools
import numpy as np
import orjson
import uvloop

from belieflab.engine import infer, load
from belieflab.engine.formats.native import to_data
from tests.networks import with_random_tables

from .proxy import proxying
from .servers import serving
from .timing import milliseconds, print_table

Data = dict[str, Any]

PERIOD, TARGET, PATIENCE = 3.0, 0.1, 30


class Lap(NamedTuple):
    route: str
    seconds: float
    status: int
    """0 if no answer came."""


class Client:
    """One user's connections, kept open. It does little, since it shares the cores with the server."""

    def __init__(self, address: str) -> None:
        self.url = urlsplit(address)
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def post(self, route: str, body: bytes, due: float, check: bool = False) -> Lap:
        await asyncio.sleep(due - monotonic())
        with suppress(OSError, EOFError):
            async with asyncio.timeout(PATIENCE):
                answer = await self._exchange(route, body)
                lap = Lap(route, monotonic() - due, answer.parser.get_status_code())
                if check and lap.status == 200:
                    assert orjson.loads(gzip.decompress(answer.body))["status"] == "exact"
                return lap
        return Lap(route, monotonic() - due, 0)

    async def _exchange(self, route: str, body: bytes) -> "_Answer":
        self.idle = [each for each in self.idle if not each[0].at_eof()]
        reader, writer = (
            self.idle.pop() if self.idle else await asyncio.open_connection(self.url.hostname, self.url.port)
        )
        head = f"POST {self.url.path}/api/v1/{route} HTTP/1.1\r\nHost: {self.url.netloc}\r\n"
        head += f"Content-Type: application/json\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.writelines([head.encode(), body])
        answer = _Answer()
        while not answer.complete:
            if not (received := await reader.read(2**20)):
                raise EOFError
            answer.parser.feed_data(received)
        self.idle.append((reader, writer))
        return answer


class _Answer:
    def __init__(self) -> None:
        self.parser, self.body, self.complete = httptools.HttpResponseParser(self), bytearray(), False

    def on_body(self, piece: bytes) -> None:
        self.body += piece

    def on_message_complete(self) -> None:
        self.complete = True


def generated(size: int, reach: int, states: Sequence[int]) -> Data:
    """Each variable has one to three parents among those within reach before it."""
    rng = Random(size)
    parents = [rng.sample(range(max(x - reach, 0), x), min(x, rng.randint(1, 3))) for x in range(size)]
    network: Data = with_random_tables(rng, parents, states, 0)
    return network


def clicks(data: Data, route: str, count: int, workings: int = 0) -> Iterator[list[tuple[str, bytes]]]:
    """The requests of each click. It adds one of up to five findings, each likely given those before."""
    network, whole, rng = load(data), orjson.Fragment(orjson.dumps(data)), Random(0)
    made: list[list[tuple[str, bytes]]] = []
    while len(made) < count:
        evidence: dict[str, str] = {}
        for name in rng.sample(network.names, 5):
            result, before = infer(network, evidence), evidence
            evidence = before | {name: rng.choices(list(result.beliefs[name]), list(result.beliefs[name].values()))[0]}
            asked: list[tuple[str, Data]] = [(route, {"before": before} if route == "replay" else {"trace": True})]
            asked += [("working", {"subject": f"step:{step}"}) for step in rng.choices(result.trace.ids, k=workings)]
            made.append([(to, orjson.dumps({"network": whole, "evidence": evidence, **rest})) for to, rest in asked])
    return cycle(made)


async def students(address: str, made: Iterator[list[tuple[str, bytes]]], count: int, seconds: float) -> list[Lap]:
    """Each starts at a random moment of the first period, and has its first answer read in full."""
    rng, start = Random(1), monotonic() + 0.5
    phases = [(Client(address), rng.uniform(0, PERIOD)) for _ in range(count)]
    moments = [
        (client, at, next(made)) for client, phase in phases for at in np.arange(phase, seconds, PERIOD).tolist()
    ]
    posts = [
        client.post(route, body, start + at + PERIOD * place / len(requests), at < PERIOD and not place)
        for client, at, requests in moments
        for place, (route, body) in enumerate(requests)
    ]
    return await asyncio.gather(*posts)


async def heavy_user(address: str, made: Iterator[list[tuple[str, bytes]]], seconds: float) -> list[Lap]:
    client, laps, end = Client(address), [], monotonic() + seconds
    while monotonic() < end:
        laps.append(await client.post(*next(made)[0], monotonic()))
    return laps


def summary(who: str, laps: Sequence[Lap]) -> dict[str, str]:
    times = np.percentile([lap.seconds for lap in laps], [50, 95, 99, 100])
    figures = dict(zip(["Median", "95%", "99%", "Slowest"], map(milliseconds, times), strict=True))
    return {"Who": who, "Requests": f"{len(laps):,}", "Failed": str(sum(lap.status != 200 for lap in laps)), **figures}


def replicated(stack: ExitStack) -> tuple[str, Callable[[], None]]:
    """The address of nginx, and a way to stop one of its replicas."""
    doomed = stack.enter_context(ExitStack())
    replicas = [owner.enter_context(serving("--root-path=/lab")) for owner in (stack, doomed)]
    return stack.enter_context(proxying(replicas, Path(stack.enter_context(TemporaryDirectory())))), doomed.close


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--students", "count", default=300, show_default=True, type=click.IntRange(1))
@click.option("--heavy", default=1, show_default=True, type=click.IntRange(0), help="Users of the second network.")
@click.option("--seconds", default=30, show_default=True, type=click.IntRange(3), help="For each route.")
@click.option("--route", "routes", multiple=True, default=["infer", "replay"], type=click.Choice(["infer", "replay"]))
@click.option("--workings", default=1, show_default=True, type=click.IntRange(0), help="After each /replay.")
@click.option("--nginx", is_flag=True, help="Run two replicas behind nginx, and stop one halfway.")
def main(
    files: Sequence[Path], count: int, heavy: int, seconds: int, routes: Sequence[str], workings: int, nginx: bool
) -> None:
    """Load a fresh server with these two networks, or else generated ones, and fail if it misses the target."""
    if len(files) not in (0, 2):
        raise click.UsageError("Give the students' network and the heavy one, or neither.")
    small, large = [to_data(load(path)) for path in files] or [generated(37, 4, (2, 3)), generated(48, 8, (8, 12))]

    async def hall(address: str, route: str, halfway: Callable[[], None]) -> list[list[Lap]]:
        light, weighty = clicks(small, route, 500, workings * (route == "replay")), clicks(large, route, 5)
        asyncio.get_running_loop().call_later(seconds / 2, asyncio.get_running_loop().run_in_executor, None, halfway)
        others = (heavy_user(address, weighty, seconds) for _ in range(heavy))
        return await asyncio.gather(students(address, light, count, seconds), *others)

    rows, missed = [], False
    for route in routes:
        with ExitStack() as stack:
            address, halfway = replicated(stack) if nginx else (stack.enter_context(serving()), lambda: None)
            ours, *theirs = uvloop.run(hall(address, route, halfway))
        for asked in dict.fromkeys(lap.route for lap in ours):
            rows.append(summary(f"{count} students, /{asked}", [lap for lap in ours if lap.route == asked]))
        rows += [summary(f"{heavy} heavy, /{route}", [lap for laps in theirs for lap in laps])] if heavy else []
        clicked = [lap.seconds for lap in ours if lap.route == route]
        missed |= any(lap.status != 200 for lap in ours) or float(np.percentile(clicked, 95)) > TARGET
    print_table(rows)
    if missed:
        raise click.ClickException(f"A request failed, or under 95% of clicks came within {milliseconds(TARGET)}.")


if __name__ == "__main__":
    main()
