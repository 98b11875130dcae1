"""Each of the server's limits, at its value and just past it."""

import json

import pytest

from belieflab.app.networks import NetworkCache
from belieflab.app.settings import Settings
from belieflab.engine import Limits, load
from tests import networks
from tests.app.clients import ask, connect, refused

JSON = {"Content-Type": "application/json"}


def test_the_defaults():
    settings = Settings()
    assert settings.limits == Limits(variables=20_000, entries=50_000_000, seconds=10)
    assert settings.max_request_bytes == 32 * 2**20
    assert (settings.max_trace_steps, settings.max_trace_numbers) == (200_000, 2_000_000)


def test_a_limit_is_set_by_its_environment_variable(monkeypatch):
    monkeypatch.setenv("BELIEFLAB_MAX_VARIABLES", "2")
    assert "the limit is 2" in refused(connect(), network=networks.chain(3))["detail"]


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body[:60], body[60:]])], ids=["whole", "chunked"])
def test_the_size_of_a_request(send):
    client, body = connect(max_request_bytes=100), b'{"network": "burglary"}'
    assert client.post("/api/v1/infer", content=send(body.ljust(100)), headers=JSON).status_code == 200
    for route in "infer", "import?filename=a.json":
        response = client.post(f"/api/v1/{route}", content=send(body.ljust(101)), headers=JSON)
        assert (response.status_code, response.json()["code"]) == (413, "limit_exceeded")


@pytest.mark.parametrize(("setting", "needed"), [("max_variables", 3), ("max_entries", 4)])
def test_the_size_of_a_network(setting, needed):
    network, small = networks.chain(3), connect(**{setting: needed - 1})
    assert len(ask(connect(**{setting: needed}), network=network)["beliefs"]) == 3
    assert refused(small, network=network)["code"] == "limit_exceeded"
    assert small.post("/api/v1/import?filename=a.json", content=json.dumps(network)).json()["code"] == "limit_exceeded"


def test_a_table_too_large_to_hold_is_refused_from_its_parents_alone(client):
    network = networks.network(*(networks.binary(f"U{i}", [], 0.5) for i in range(200)))
    network["variables"].append(networks.binary("X", [f"U{i}" for i in range(200)], 0.5))
    answer = refused(client, network=network)
    assert (answer["code"], answer["variables"]) == ("limit_exceeded", ["X"])


@pytest.mark.parametrize(("route", "extra"), [("infer", {}), ("replay", {}), ("working", {"subject": "evidence"})])
def test_the_time_for_a_request(route, extra):
    assert "time limit" in refused(connect(max_seconds=1e-9), route, network=networks.chain(500), **extra)["detail"]


@pytest.mark.parametrize(
    ("limit", "lengths"),
    [({"max_trace_steps": 8}, [8]), ({"max_trace_steps": 3}, [3, 3, 2]), ({"max_trace_numbers": 15}, [5, 3])],
)
def test_a_long_trace_comes_by_range(client, limit, lengths):
    limited, question = connect(**limit), {"network": "burglary", "evidence": {"John calls": "yes"}}
    whole, answers = ask(client, **question), [ask(limited, **question)]
    while answers[-1]["trace"]["truncated"]:
        answers.append(ask(limited, **question, range={"start": answers[-1]["trace"]["next"]}))
    assert [len(answer["trace"]["steps"]) for answer in answers] == lengths
    assert [step for answer in answers for step in answer["trace"]["steps"]] == whole["trace"]["steps"]
    assert all(answer["beliefs"] == whole["beliefs"] for answer in answers)


@pytest.mark.parametrize(
    ("wanted", "ids", "following"),
    [
        ({"start": 3, "count": 2}, [3, 4], 5),
        ({"count": 7}, [1, 2, 3], 4),
        ({"start": 8}, [8], None),
        ({"start": 9}, [], None),
    ],
)
def test_a_range_cannot_lift_the_limit(wanted, ids, following):
    trace = ask(connect(max_trace_steps=3), network="burglary", range=wanted)["trace"]
    assert ([step["id"] for step in trace["steps"]], trace["next"], trace["total"]) == (ids, following, 8)


def test_a_step_larger_than_the_limit_still_comes_alone():
    assert len(ask(connect(max_trace_numbers=1), network="burglary")["trace"]["steps"]) == 1


def test_the_cache_keeps_the_latest_networks_that_fit():
    cache = NetworkCache(int(2.5 * load(networks.chain(3)).nbytes), Limits())

    def get(size, first):
        with cache.use(networks.chain(size, link=(first, 0.5))) as network:
            return network

    oldest, kept, _ = (get(3, first) for first in (0.1, 0.2, 0.3))
    assert get(30, 0.1) is not get(30, 0.1)
    assert get(3, 0.2) is kept
    assert get(3, 0.1) is not oldest


def test_far_too_many_variables_are_refused_before_the_body_is_parsed(client):
    answer = client.post("/api/v1/infer", content=b'{"states": ' * 50_000, headers={"Content-Type": "application/json"})
    assert answer.json()["detail"] == "The network has 50,000 variables, and the limit is 20,000."


def test_a_state_may_be_called_states_however_often(client):
    field = {"variables": [{"name": "states", "states": ["states", '"states":']}]}
    field["factors"] = [{"scope": ["states"], "values": [1, 1]}] * 42_000
    assert client.post("/api/v1/export?format=json", json={"network": field}).status_code == 200
