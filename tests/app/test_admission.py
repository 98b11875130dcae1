"""What the server takes in, and what it expects a request to cost."""

import asyncio
import json
import re
from pathlib import Path

from starlette.responses import Response

from belieflab.app.middleware import MOST_HELD, BodyLimit
from belieflab.app.pool.jobs import QUICK_BYTES, QUICK_SECONDS, Costs, Job


def job(path="/api/v1/replay", **body):
    return Job({"path": path, "query_string": b""}, json.dumps({"network": "alarm"} | body).encode())


def test_a_kind_of_request_is_slow_only_after_two_long_runs_in_a_row():
    costs, slow = Costs(), []
    for click, seconds in enumerate([3, 0.01, 3, 3, 0.01]):
        costs.record(job(evidence={"A": str(click)}), seconds)
        slow.append(costs.expected(job()) > QUICK_SECONDS)
    assert slow == [False, False, False, True, False]


def test_one_user_s_sampler_does_not_slow_the_class_on_the_same_network():
    costs = Costs()
    costs.record(job(), 0.004)
    for _ in range(3):
        costs.record(job(algorithm="gibbs"), 5)
    clicked, unseen, sampled = (costs.expected(job(**body)) for body in ({}, {"do": {}}, {"algorithm": "gibbs"}))
    assert clicked < unseen <= QUICK_SECONDS < sampled


def test_a_click_goes_before_earlier_workings_and_longer_jobs_but_after_earlier_clicks():
    working, long, click, later = job("/api/v1/working"), job(), job(), job()
    turns = [click.turn(0.005), later.turn(0.005), long.turn(0.1), working.turn(0.002)]
    assert turns == sorted(turns)


def test_large_bodies_are_bounded_together_and_small_ones_still_pass():
    async def scene():
        leave, statuses = asyncio.Event(), []

        async def holding(scope, receive, send):
            await leave.wait()
            await Response()(scope, receive, send)

        async def send(message):
            statuses.append(message.get("status"))

        async def post(size):
            pieces = [{"type": "http.request", "body": bytes(size // 4), "more_body": n > 0} for n in range(4)]
            await app({"type": "http", "headers": []}, lambda: asyncio.sleep(0, pieces.pop()), send)

        app, waiting = BodyLimit(holding, limit=4 * QUICK_BYTES), []
        for size in [app.limit] * (MOST_HELD + 1) + [1000]:
            waiting.append(asyncio.create_task(post(size)))
            for _ in range(10):
                await asyncio.sleep(0)
        leave.set()
        await asyncio.gather(*waiting)
        await post(app.limit)
        return list(filter(None, statuses))

    assert asyncio.run(scene()) == [503] + [200] * (MOST_HELD + 2)


def test_workers_are_forked_with_just_what_the_engine_imports_late():
    root = Path(__file__).parent.parent.parent
    code = "".join(path.read_text("utf-8") for path in (root / "engine").rglob("*.py"))
    late = re.findall(r"^ +from (\w+(?:\.\w+)?)\S* import", code, re.MULTILINE)
    (listed,) = re.findall(r"^LAZY = (.*)", (root / "app/pool/preloaded.py").read_text("utf-8"), re.MULTILINE)
    assert set(re.findall(r'"(.*?)"', listed)) == set(late)
