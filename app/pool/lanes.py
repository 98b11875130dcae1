"""Who runs where, and when. Light work never waits for heavy work, because they have different workers.

A request starts in the quick lane unless it is known to be heavy. If it runs long, its worker moves to the slow lane
with it, keeping whatever it compiled, and a new quick worker is forked. Both lanes take short jobs first.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.responses import Response

from belieflab.engine import LimitExceeded

from ..api.errors import busy, refusal
from ..settings import Settings
from .channel import CLOSED, DISCONNECT, DONE, LONG, Message
from .jobs import LONG_SECONDS, QUICK_SECONDS, Costs, Job
from .workers import Worker

MOST_WAITING = 1000
"""Past this many, the job whose turn is last is turned away."""

GRACE_SECONDS = 1.0
"""How long a worker has to stop by itself, past its time limit or after its client has gone."""


class Pool:
    """`settings.workers` quick workers, and as many slow ones with one to spare for jobs of under a second."""

    def __init__(self, settings: Settings, module: str) -> None:
        self._settings, self._module, self._size = settings, module, settings.workers
        self._workers: list[Worker] = []  # the most recently used comes last
        self._waiting: dict[Job, float] = {}  # with the time that each is expected to take
        self._costs, self._changed = Costs(), asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._hire()
        keeper = asyncio.create_task(self._keep_staffed())
        try:
            yield
        finally:
            keeper.cancel()
            for worker in self._workers[:]:
                self._dismiss(worker)

    def submit(self, job: Job) -> None:
        job.reset()
        self._waiting[job] = self._costs.expected(job)
        self._after(self._settings.max_wait_seconds, job, self._turn_away)
        self._assign()
        if len(self._waiting) > MOST_WAITING:
            self._turn_away(max(self._waiting, key=self._turn))

    def abandon(self, job: Job) -> None:
        """Its client has gone."""
        job.abandoned = True
        if worker := self._worker_of(job):
            worker.channel.send({"type": DISCONNECT})
            self._after(GRACE_SECONDS, job, self._stop)
        elif job in self._waiting:
            self._turn_away(job)

    def _assign(self) -> None:
        for job in sorted(self._waiting, key=self._turn):
            if not (idle := [worker for worker in reversed(self._workers) if not worker.job]):
                return
            if worker := self._choose(job, idle):
                self._start(job, worker)

    def _turn(self, job: Job) -> float:
        return job.turn(self._waiting[job])

    def _choose(self, job: Job, idle: list[Worker]) -> Worker | None:
        """Best is a slow worker that knows the network. The slow lane grows before it takes over another's worker."""
        expected = self._waiting[job]
        quick, slow = [each for each in idle if not each.slow], [each for each in idle if each.slow]
        room = len(self._lane(slow=True)) - len(slow) < self._size + (expected < LONG_SECONDS)
        if room and (knowing := [each for each in slow if job.network in each.networks]):
            return knowing[0]
        if not job.slow and expected <= QUICK_SECONDS:
            return quick[0] if quick else None
        if room and quick and len(self._lane(slow=True)) <= self._size:
            self._slow_down(quick[-1])
            return quick[-1]
        return slow[-1] if room and slow else None

    def _start(self, job: Job, worker: Worker) -> None:
        del self._waiting[job]
        job.reset()
        worker.job, job.slow = job, worker.slow
        worker.channel.send(job.request)
        self._after(self._settings.max_seconds + GRACE_SECONDS, job, self._stop)
        self._after(LONG_SECONDS, job, self._outgrown)  # a long call into C may keep the worker from saying so

    def _hear(self, worker: Worker, message: Message) -> None:
        if worker not in self._workers:
            return
        if message["type"] == CLOSED:
            self._lost(worker)
        elif job := worker.job:
            if message["type"] == LONG:
                self._outgrown(job)
            elif message["type"] == DONE:
                self._finish(job, worker, message["seconds"])
            else:
                job.hold(message)

    def _finish(self, job: Job, worker: Worker, seconds: float) -> None:
        self._costs.record(job, seconds)
        self._workers.remove(worker)
        self._workers.append(worker)
        worker.job = None
        job.end()
        self._assign()

    def _outgrown(self, job: Job) -> None:
        """Its worker joins the slow lane, in place of an idle one if need be. If all are busy, the job waits."""
        worker, lane = self._worker_of(job), self._lane(slow=True)
        assert worker
        if not worker.slow and len(lane) > self._size:
            leaving = next((each for each in lane if not each.job), worker)
            self._dismiss(leaving)
            if leaving is worker:
                job.slow = True
                self._costs.record(job, 2 * QUICK_SECONDS)
                return job.end() if job.abandoned else self.submit(job)
        if not worker.slow:
            self._slow_down(worker)
        if job.network not in worker.networks:
            worker.networks.append(job.network)
        job.slow = True
        return job.stream()

    def _lost(self, worker: Worker) -> None:
        """A request changes nothing on the server, so it is safe to try once more."""
        logging.getLogger(__name__).warning("A worker died, and is replaced.")
        self._dismiss(worker)
        if job := worker.job:
            job.deaths += 1
            if job.deaths == 1 and not job.streaming and not job.abandoned:
                self.submit(job)
            else:
                job.end(_stopped("The computation ended its worker, most likely by running out of memory."))

    def _stop(self, job: Job) -> None:
        if worker := self._worker_of(job):
            self._dismiss(worker)
        self._costs.record(job, self._settings.max_seconds)
        job.end(_stopped(f"The computation was stopped at its time limit of {self._settings.max_seconds:g} s."))

    def _turn_away(self, job: Job) -> None:
        del self._waiting[job]
        job.end(busy())

    def _slow_down(self, worker: Worker) -> None:
        worker.slow_down()
        self._changed.set()

    def _dismiss(self, worker: Worker) -> None:
        worker.kill()
        self._workers.remove(worker)
        self._changed.set()

    async def _keep_staffed(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            try:
                await self._hire()
            except (OSError, EOFError):
                logging.getLogger(__name__).exception("A worker could not start.")
                asyncio.get_running_loop().call_later(1, self._changed.set)

    async def _hire(self) -> None:
        self._assign()
        while len(self._lane(slow=False)) < self._size:
            worker = Worker(self._hear)
            await worker.start(self._module, self._settings.max_memory_bytes)
            self._workers.insert(0, worker)
            self._assign()

    def _lane(self, *, slow: bool) -> list[Worker]:
        return [worker for worker in self._workers if worker.slow == slow]

    def _worker_of(self, job: Job) -> Worker | None:
        return next((worker for worker in self._workers if worker.job is job), None)

    def _after(self, seconds: float, job: Job, act: Callable[[Job], None]) -> None:
        job.expect(asyncio.get_running_loop().call_later(seconds, act, job))


def _stopped(detail: str) -> Response:
    return refusal(422, detail, LimitExceeded.code)
