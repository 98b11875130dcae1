"""Whatever a body holds, the answer is a result or one sentence, never a server error."""

import json
from itertools import product
from random import Random

import pytest
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from belieflab.app.server import create_app
from belieflab.app.settings import Settings
from tests import networks
from tests.app.clients import openapi, refused
from tests.fuzzing import EFFORT, spoiled

QUESTION = {"network": networks.chain(2), "evidence": {"X0": [1, 2], "X1": "no"}, "algorithm": "pearl", "options": {}}
BODIES = {
    "infer": QUESTION | {"trace": True, "range": {"start": 1, "count": 1}},
    "working": QUESTION | {"subject": "step:1", "notation": "sums", "start": 0},
    "replay": QUESTION | {"before": {"X1": "yes"}},
}
OPERATIONS = {path: next(iter(operations.items())) for path, operations in openapi()["paths"].items()}
SCHEMAS = {
    path.removeprefix("/api/v1/"): content["schema"]
    for path, (_, operation) in OPERATIONS.items()
    if (content := operation.get("requestBody", {}).get("content", {}).get("application/json"))
}


@pytest.fixture(scope="module")
def hurried():
    with TestClient(create_app(Settings(max_seconds=0.05 if EFFORT == 1 else 1))) as client:
        yield client


def post(client, route, content):
    return client.post(f"/api/v1/{route}", content=content, headers={"Content-Type": "application/json"})


def filled(value, schema):
    """A body with every field that it left out, so that those get spoiled too."""
    for option in schema.get("anyOf", [schema]):
        model = openapi()["components"]["schemas"].get(option.get("$ref", "").rpartition("/")[2], {})
        if "properties" in model and isinstance(value := value or model.get("examples", [value])[0], dict):
            fields = model["properties"].items()
            return {name: filled(value.get(name, field.get("default")), field) for name, field in fields}
    return value


@pytest.mark.parametrize("route", SCHEMAS)
def test_junk_anywhere_in_a_body(hurried, route):
    rng, good = Random(route), BODIES.get(route) or filled(None, SCHEMAS[route])
    unspoiled = post(hurried, route, json.dumps(good))
    assert unspoiled.is_success or unspoiled.json()["code"] == "limit_exceeded", unspoiled.text
    for _ in range((50 if route in BODIES else 4) * EFFORT):
        body = json.dumps(spoiled(rng, good))
        try:
            assert post(hurried, route, body).status_code in (200, 404, 422)
        except Exception as error:
            error.add_note(body)
            raise


def test_no_route_takes_in_what_it_could_not_write_out(client):
    for route, value in product(SCHEMAS, ['"\\ud800"', "9" * 400]):
        assert "is not UTF-8, or holds a number" in post(client, route, f'{{"name": {value}}}').json()["detail"], route


@pytest.fixture(scope="module")
def schema():
    return schemathesis.openapi.from_dict(openapi())


@pytest.mark.parametrize("path", OPERATIONS)
def test_schemathesis_finds_no_server_error(hurried, schema, path):
    operation = schema[path][OPERATIONS[path][0]]
    modes = GenerationMode if EFFORT > 1 else [GenerationMode.POSITIVE]

    @settings(
        max_examples=2 * EFFORT,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]))
    def check(case):
        case.validate_response(case.call(app=hurried.app), checks=[not_a_server_error])

    check()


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
    assert (missing.json()["code"], wrong.json()["detail"].endswith("takes POST, not GET.")) == ("not_found", True)
    assert missing.json().keys() == wrong.json().keys() == {"detail", "code", "variables"}
