"""Real servers under heavy, stuck and greedy work. The last tests stop them."""

import gzip
import json
import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from benchmarks.proxy import NGINX, proxying
from tests import networks
from tests.app.clients import ask
from tests.app.halls import STREAM, family, hall, processes, until

SECRET = "Zq-patient-has-measles"
CLICK = {"network": networks.asia(), "evidence": {}}


@pytest.fixture(scope="module")
def halls(tmp_path_factory):
    both = [{"max_seconds": 60, "max_wait_seconds": 0.3, "max_memory_bytes": 2**30}, {"max_seconds": 0.4}]
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        starting = [hall(tmp_path_factory.mktemp("hall"), root_path="/lab", **settings) for settings in both]
        yield list(threads.map(stack.enter_context, starting))


@pytest.fixture
def patient(halls):
    return halls[0]


@pytest.fixture
def hasty(halls):
    return halls[1]


def lines(answer):
    return [json.loads(line) for line in answer.text.splitlines()]


def test_a_worker_answers_as_the_app_does(patient, client):
    long = {"network": networks.network(networks.variable("A", ["x" * 3_000_000, "y"], [], [[0.4, 0.6]]))}
    for body, encoding in (long, "identity"), (CLICK, "gzip"):  # the first crosses in pieces
        answer = patient.post("/lab/api/v1/infer", json=body, headers={"Origin": "null", "Accept-Encoding": encoding})
        assert answer.json() == ask(client, **body)
    assert (answer.headers["Content-Encoding"], answer.headers["Access-Control-Allow-Origin"]) == ("gzip", "*")
    assert ask(patient, network="burglary") == ask(client, network="burglary")
    assert patient.ask("quick").json()["blas"] == "1"


def test_heavy_work_waits_or_is_turned_away_while_light_work_goes_on(patient):
    """The slow lane has two workers."""
    held = [patient.begin("hold") for _ in range(2)]
    busy = patient.client.post("/api/unruly/hold", json={"note": str(patient.note())})
    assert (busy.status_code, busy.json()["code"], busy.headers["Retry-After"]) == (503, "busy", "1")
    light = patient.ask("quick").json()
    assert patient.post("/api/v1/infer", json=CLICK).json()["status"] == "exact"
    assert patient.client.get("/healthz").status_code == 200
    for note, _ in held:
        note.unlink()
    assert all(answer.result().json()["nice"] > light["nice"] for _, answer in held)


def test_a_heavy_network_returns_to_the_worker_that_compiled_it(patient):
    first = {name: patient.begin("hold", network=name) for name in "ab"}
    patient.client.post("/api/unruly/hold", json={"note": str(patient.note())})  # by its 503, both have run long
    for note, _ in first.values():
        note.unlink()
    workers = {name: answer.result().json()["pid"] for name, (_, answer) in first.items()}
    assert [patient.ask("quick", network=name).json()["pid"] for name in "aabba"] == [workers[each] for each in "aabba"]


def test_the_time_limit_holds_inside_one_call_into_c(hasty):
    (note, whole), (other, stream) = hasty.begin("stuck"), hasty.begin("stuck", headers=STREAM)
    assert (whole.result().status_code, whole.result().json()["code"]) == (422, "limit_exceeded")
    assert "time limit of 0.4 s" in lines(stream.result())[-1]["detail"]
    until(lambda: not {int(note.read_text()), int(other.read_text())} & processes().keys())
    assert hasty.ask("quick").status_code == 200


def test_work_stops_when_its_client_goes(patient):
    """Work that listens stops by itself, and only the worker that does not is killed."""
    notes, streams = {how: patient.note() for how in ("hold", "polite")}, []
    with ExitStack() as stack:
        for how, note in notes.items():
            asking = patient.client.stream("POST", f"/api/unruly/{how}", json={"note": str(note)}, headers=STREAM)
            streams.append(stack.enter_context(asking).iter_lines())
            assert "progress" in json.loads(next(streams[-1]))
    until(lambda: int(notes["hold"].read_text()) not in processes())
    assert int(notes["polite"].read_text()) in processes()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_running_out_of_memory_is_a_refusal(patient):
    for headers in None, STREAM:
        assert "more memory than the limit of 1,024 MB" in lines(patient.ask("greedy", headers=headers))[-1]["detail"]
    bomb = gzip.compress(bytes(2**26), 1)
    assert "unpacked" in patient.post("/api/v1/import?filename=a.bif.gz", content=bomb).json()["detail"]


def test_a_killed_worker_is_replaced_and_its_request_still_answered(patient):
    note, answer = patient.begin("hold")
    os.kill(first := int(note.read_text()), signal.SIGKILL)
    until(lambda: int(note.read_text()) != first)
    note.unlink()
    assert answer.result().json()["pid"] != first
    os.kill(patient.ask("quick").json()["pid"], signal.SIGKILL)
    assert patient.ask("quick").status_code == 200
    assert "ended its worker" in patient.ask("fatal").json()["detail"]


def test_logs_say_where_and_never_what(patient):
    assert patient.ask("faulty", secret=SECRET).json()["code"] == "failed"
    assert lines(patient.ask("faulty", secret=SECRET, headers=STREAM))[-1]["code"] == "failed"
    assert SECRET in patient.post(f"/api/v1/import?filename={SECRET}", content=SECRET).text
    assert SECRET in patient.post("/api/v1/infer", json={"network": SECRET}).text
    with socket.create_connection((patient.client.base_url.host, patient.client.base_url.port)) as raw:
        raw.sendall(f"{SECRET} /{SECRET}\r\n\r\n".encode())
        assert b"400" in raw.recv(100)
    log = patient.log()
    assert (log.count("\nKeyError"), "unruly.py" in log, "Invalid HTTP" in log) == (2, True, True)
    assert SECRET not in log


def test_a_server_that_is_killed_leaves_no_workers(hasty):
    members = family(hasty.process.pid)
    assert hasty.ask("quick").json()["pid"] in members
    hasty.process.kill()
    until(lambda: not members & processes().keys())


@pytest.mark.skipif(not NGINX, reason="nginx is not installed.")
def test_nginx_passes_over_a_stopped_replica_and_logs_no_user_s_words(patient, hasty, tmp_path):
    hasty.process.kill()
    with proxying([hasty.origin, patient.origin], tmp_path) as address, httpx.Client(trust_env=False) as client:
        client.headers["Referer"] = f"{address}/?example={SECRET}"
        answers = [client.post(f"{address}/api/v1/infer?filename={SECRET}", json=CLICK) for _ in range(4)]
        assert [answer.json()["status"] for answer in answers] == ["exact"] * 4
        assert client.get(address).headers["Location"] == "/lab/"
        assert client.post(f"{address}/api/v1/infer", content=bytes(2**25 + 1)).json()["code"] == "limit_exceeded"
    logs = "".join(path.read_text("utf-8") for path in tmp_path.glob("*.log"))
    assert f"{hasty.origin.removeprefix('http://')}, " in logs
    assert SECRET not in logs


def test_shutdown_finishes_the_requests_in_flight_and_leaves_no_workers(patient):
    note, answer = patient.begin("hold")
    worker = int(note.read_text())
    members = family(patient.process.pid)
    for member in worker, patient.process.pid:  # a service manager signals them all
        os.kill(member, signal.SIGTERM)
    until(lambda: socket.socket().connect_ex((patient.client.base_url.host, patient.client.base_url.port)))
    note.unlink()
    assert answer.result().json()["pid"] == worker
    until(lambda: not members & processes().keys())
