"""Whatever a body holds, the answer is a result or one sentence, never a server error."""

import json
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import networks
from tests.app.clients import refused

QUESTION = {"network": networks.chain(2), "evidence": {"X0": [1, 2], "X1": "no"}, "algorithm": "pearl", "options": {}}
BODIES = {
    "infer": QUESTION | {"trace": True, "range": {"start": 1, "count": 1}},
    "working": QUESTION | {"subject": "step:1", "notation": "sums", "start": 0},
    "replay": QUESTION | {"before": {"X1": "yes"}},
}
WORDS = st.sampled_from(["", "X0", "yes", "\ud800", "\0", "name", "position", "label", "evidence", "pi:X1"])
SCALARS = st.sampled_from([None, True, -1, 0, 1, 2**64, 10**400]) | st.floats() | WORDS
JUNK = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2))


def post(client, route, content):
    return client.post(f"/api/v1/{route}", content=content, headers={"Content-Type": "application/json"})


def places(value):
    """Each container within a JSON value with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@pytest.mark.parametrize("route", BODIES)
@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_junk_anywhere_in_a_body(client, route, data):
    body = deepcopy(BODIES[route])
    container, key = places(body)[data.draw(st.integers(0, len(places(body)) - 1))]
    if isinstance(container, dict):
        key = data.draw(st.just(key) | WORDS)
    container[key] = data.draw(JUNK)
    assert post(client, route, json.dumps(body)).status_code in (200, 422)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "JSON object"),
        (b"[]", "JSON object"),
        (b"{}", "needs 'network'"),
        (b'{"network": "burglary",}', "not valid JSON"),
        (b'{"network": "caf\xe9"}', "body"),
        (b'{"network": ' + b"9" * 5000 + b"}", "body"),
        (b'{"network": "burglary", "evidense": {}}', "unknown field 'evidense'"),
        (b'{"network": "burglary", "evidence": []}', "'evidence'"),
        (b'{"network": "burglary", "range": {"start": 0}}', "'range.start'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_body_is_refused_in_words(client, content, problem):
    response = post(client, "infer", content)
    assert response.is_client_error
    assert problem in response.json()["detail"]


@pytest.mark.parametrize("depth", [300, 900, 970, 100_000])
def test_deep_nesting_is_refused(client, depth):
    nest = "[" * depth + "]" * depth
    for body in f'{{"network": {nest}}}', f'{{"network": "burglary", "evidence": {{"Alarm": {nest}}}}}':
        assert post(client, "infer", body).is_client_error


def test_a_huge_name_is_not_echoed_in_full(client):
    assert len(refused(client, network="burglary", evidence={"x" * 100_000: "yes"})["detail"]) < 200


def test_a_wrong_path_or_method_is_refused_in_the_same_shape(client):
    missing, wrong = client.get("/api/v1/nothing"), client.get("/api/v1/infer")
    assert (missing.status_code, wrong.status_code, wrong.headers["Allow"]) == (404, 405, "POST")
    assert missing.json().keys() == wrong.json().keys() == {"detail", "code", "variables"}
