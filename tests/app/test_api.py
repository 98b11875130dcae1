"""What each route answers. The client checks every answer against its schema."""

import json
import math

import pytest

from belieflab.engine.examples import gallery
from tests import networks, oracles, terms
from tests.app.clients import ask, openapi, refused
from tests.networks import binary

WET_GRASS = networks.network(binary("Rain", [], 0.2), binary("Wet", ["Rain"], 1, 0.2))
CALLS = {"John calls": "yes", "Mary calls": "yes"}


def test_health(client):
    assert client.get("/healthz").json() == {"status": "ok"}


def test_infer_answers_with_the_whole_trace(client):
    answer = ask(client, network=WET_GRASS, evidence={"Wet": "yes"})
    assert (answer["algorithm"], answer["status"]) == ("pearl", "exact")
    assert answer["log_evidence"] == pytest.approx(math.log(0.36), rel=1e-14)
    assert answer["beliefs"] == {"Rain": pytest.approx({"yes": 5 / 9, "no": 4 / 9}), "Wet": {"yes": 1, "no": 0}}
    assert answer["trace"]["nodes"] == [{"id": "Rain", "scope": ["Rain"]}, {"id": "Wet", "scope": ["Wet"]}]
    assert answer["trace"]["steps"][1] == {
        "id": 2,
        "kind": "lambda",
        "from": "Wet",
        "to": "Rain",
        "scope": ["Rain"],
        "values": pytest.approx([5 / 6, 1 / 6], rel=1e-14),
        "log_scale": pytest.approx(math.log(1.2), rel=1e-14),
        "round": 1,
        "inputs": [],
    }


def test_the_trace_can_be_left_out(client):
    answer = ask(client, network="burglary", evidence=CALLS, trace=False)
    assert round(answer["beliefs"]["Burglary"]["yes"], 3) == 0.284
    assert "trace" not in answer


@pytest.mark.parametrize("seed", range(5))
def test_networks_that_share_names_get_their_own_answers(client, seed):
    network = networks.random_polytree(seed)
    evidence = networks.random_evidence(seed, network)
    beliefs = ask(client, network=network, evidence=evidence)["beliefs"]
    assert oracles.flat(beliefs) == pytest.approx(oracles.flat(oracles.beliefs(network, evidence)))


def test_a_rescaled_row_is_reported_every_time(client):
    network = networks.network(networks.variable("A", "xy", [], [[0.5, 0.49]]))
    for _ in range(2):
        assert "'A', row 1" in ask(client, network=network)["notes"][0]


def test_the_gallery_lists_every_example(client):
    assert [entry["id"] for entry in client.get("/api/v1/examples").json()] == list(gallery())


@pytest.mark.parametrize("example", gallery())
def test_an_example_sent_back_answers_as_its_id_does(client, example):
    network = client.get(f"/api/v1/examples/{example}").json()
    how = {"algorithm": gallery()[example].get("algorithm", "auto"), "trace": False}
    assert ask(client, network=network, **how) == ask(client, network=example, **how)


@pytest.mark.parametrize("notation", ["sums", "matrix"])
def test_a_steps_working_comes_to_its_recorded_figures(client, notation):
    question = {"network": "burglary", "evidence": CALLS}
    for step in ask(client, **question)["trace"]["steps"]:
        working = ask(client, "working", **question, subject=f"step:{step['id']}", notation=notation)
        terms.check_equations(working)
        found = [float(entry) for each in terms.equations(working) for entry in terms.entries(each["term"])]
        assert found[-2:] == pytest.approx([value * math.exp(step["log_scale"]) for value in step["values"]])


def test_replay_has_a_change_only_if_the_evidence_before_has_an_answer(client):
    question = {"network": networks.sprinkler(), "evidence": {"Cloudy": "yes"}, "algorithm": "pearl"}
    assert ask(client, "replay", **question, before={"Cloudy": "no"})["change"]["frames"]
    for before in None, {}, {"Fog": "yes"}:
        answer = ask(client, "replay", **question, before=before)
        assert (answer["change"], answer["before"], len(answer["run"]["frames"])) == (None, None, 8)


def test_import_reads_a_file_or_says_where_it_is_wrong(client):
    imported = client.post("/api/v1/import?filename=wet.json", content=json.dumps(WET_GRASS).encode("utf-8-sig"))
    assert imported.json() == {"network": WET_GRASS, "notes": []}
    broken = client.post("/api/v1/import?filename=wet.json", content=b"{\n\n,")
    assert broken.status_code == 422
    assert "line 3" in broken.json()["detail"]


@pytest.mark.parametrize(
    ("body", "code", "variables"),
    [
        ({"network": networks.network(binary("A", [], 1.5))}, "invalid_network", {"A"}),
        ({"network": WET_GRASS, "evidence": {"Wet": "damp"}}, "invalid_evidence", {"Wet"}),
        ({"network": WET_GRASS, "evidence": {"Rain": "yes", "Wet": "no"}}, "impossible_evidence", {"Rain", "Wet"}),
        ({"network": networks.six_node(), "algorithm": "pearl"}, "uncut_loop", {"C", "D", "E"}),
    ],
)
def test_a_refusal_names_the_variables_at_fault(client, body, code, variables):
    answer = refused(client, **body)
    assert (answer["code"], set(answer["variables"])) == (code, variables)
    assert all(name in answer["detail"] for name in variables)


def test_a_network_is_never_a_path_on_the_server(client, tmp_path, monkeypatch):
    (tmp_path / "wet.json").write_text(json.dumps(WET_GRASS))
    monkeypatch.chdir(tmp_path)
    for name in "wet.json", str(tmp_path / "wet.json"), str(tmp_path / "wet"), "../examples/burglary", "gallery":
        assert refused(client, network=name)["code"] == "unknown_example"
    for name in "wet", "gallery", "..%2Fexamples%2Fburglary":
        assert client.get(f"/api/v1/examples/{name}").status_code == 404


def test_the_bodies_that_the_api_page_offers_work(client):
    offered = {}
    for path, operations in openapi()["paths"].items():
        if body := operations.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json"):
            (offered[path],) = openapi()["components"]["schemas"][body["schema"]["$ref"].split("/")[-1]]["examples"]
    assert "/api/v1/infer" in offered
    statuses = {path: client.post(path, json=body).status_code for path, body in offered.items()}
    assert statuses == dict.fromkeys(offered, 200)


def test_every_route_declares_the_schema_of_its_answer(client):
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        for operation in operations.values():
            contents = operation["responses"]["200"]["content"]
            assert contents, path
            assert "application/json" not in contents or contents["application/json"]["schema"], path
