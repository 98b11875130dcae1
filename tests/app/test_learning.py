"""Learning over REST and from the command line."""

import base64
import gzip
import json

import pytest
from click.testing import CliRunner

from belieflab.app.cli import commands
from belieflab.engine import load
from tests import terms
from tests.app.clients import ask, connect, refused

CSV = b"Id,Rain,Wet\n" + b"".join(b"r%d,%s\n" % pair for pair in enumerate([b"yes,yes", b"no,no", b"no,?"] * 4))
FILE = {"file": {"content": base64.b64encode(CSV).decode()}}
SAMPLE = {"network": "sprinkler", "count": 200, "missing": 0.2}


def test_a_file_becomes_a_network_that_can_be_asked(client):
    answer = client.post("/api/v1/learn?filename=lawn.csv&root=Wet", content=CSV).json()
    assert answer["dependencies"] == [{"between": ["Rain", "Wet"], "bits": 1}]
    assert answer["notes"] == ["Column 'Id' holds identifiers, and was left out."]
    assert [each.get("parents", []) for each in answer["network"]["variables"]] == [["Wet"], []]
    assert ask(client, network=answer["network"])["beliefs"]["Rain"]["yes"] == pytest.approx(1 / 3)


def test_a_file_may_be_binned_from_the_query(client):
    content = b"Age,Wet\n1,no\n2,no\n3,yes\n4,yes\n"
    age, _ = client.post("/api/v1/learn?bins=Age%3D2", content=content).json()["network"]["variables"]
    assert age["states"] == ["1 to 2", "3 to 4"]
    assert "COLUMN=COUNT" in client.post("/api/v1/learn?bins=Age", content=content).json()["detail"]


def test_the_preview_follows_the_choice_of_columns(client):
    answer = ask(client, "learn/preview", data=FILE | {"leave_out": ["Rain"]})
    assert [(each["kind"], each["used"]) for each in answer["columns"]] == [
        ("identifiers", False),
        ("states", False),
        ("states", True),
    ]
    assert (answer["columns"][2]["counts"], answer["columns"][2]["missing"]) == ([4, 4], 4)
    assert answer["first"][:3] == [["yes"], ["no"], [None]]


def test_the_counts_in_an_answer_give_the_working_of_its_figures(client):
    def values(**of):
        working = ask(client, "learn/working", of=of)
        terms.check_equations(working)
        return [each["value"]["value"] for each in terms.equations(working)]

    data = {"sample": SAMPLE}
    tree = ask(client, "learn/tree", data=data)
    pair = {"names": tree["names"][:2], "states": tree["states"][:2], "counts": tree["counts"]["information:0:1"]}
    assert values(kind="pair", **pair)[-1] == tree["bits"][0][1]
    table = ask(client, "learn/tables", data=data, structure="sprinkler", pseudo_count=1)["tables"][-1]
    row = {"title": table["title"], "states": table["states"], "counts": table["counts"][3], "pseudo_count": 1}
    assert values(kind="row", **row) == [table["totals"][3], *table["table"][3]]
    assert len(ask(client, "learn/links", data=data)["tables"]) == 6
    for body, cause in [
        ({"of": {"kind": "row", **row}, "start": 2}, "cannot start"),
        ({"of": {"kind": "row", **row}, "start": 2**64}, "start"),
        ({"of": {"kind": "row", **row, "counts": [1]}}, "one count for each"),
        ({"of": {"kind": "pair", **pair, "counts": [[1, 2], [3]]}}, "a row for each"),
    ]:
        assert cause in refused(client, "learn/working", **body)["detail"]


def test_downloaded_cases_teach_what_the_sample_did(client):
    content = base64.b64encode(client.post("/api/v1/learn/cases", json=SAMPLE).content).decode()
    sampled, read = (
        ask(client, "learn/tables", data=data, structure="sprinkler")["log_likelihood"]
        for data in ({"sample": SAMPLE}, {"file": {"content": content}})
    )
    assert read == pytest.approx(sampled)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"data": {}}, "exactly one of"),
        ({"data": {"file": {"content": "é"}}}, "not base64"),
        ({"data": FILE, "root": "Rian"}, "Did you mean 'Rain'"),
        ({"data": FILE | {"leave_out": ["Rain", "Wet"]}}, "No column is left"),
        ({"data": {"sample": {"network": "grid:3:0.5:1"}}}, "Markov random field"),
    ],
)
def test_refusals_name_their_cause(client, body, cause):
    assert cause in refused(client, "learn/tables", **body)["detail"]


def test_half_a_character_in_a_table_is_refused(client):
    body = json.dumps({"data": {"table": "A P\n\ud800 1"}})
    assert client.post(
        "/api/v1/learn/preview", content=body, headers={"Content-Type": "application/json"}
    ).is_client_error


def test_the_size_limit_holds_for_unpacked_and_sampled_files():
    small = connect(max_request_bytes=1000)
    assert "unpacked" in small.post("/api/v1/learn", content=gzip.compress(CSV * 20)).json()["detail"]
    assert "Sample fewer" in refused(small, "learn/cases", **SAMPLE)["detail"]


def test_the_command_prints_or_saves_the_network(tmp_path):
    data, out = tmp_path / "lawn.csv", tmp_path / "lawn.bif"
    data.write_bytes(CSV)
    printed = CliRunner().invoke(commands, ["learn", str(data)])
    assert load(json.loads(printed.stdout))["Wet"].parents == ("Rain",)
    assert "'Id' holds identifiers" in printed.stderr
    saved = CliRunner().invoke(commands, ["learn", str(data), "--out", str(out), "--root", "Wet"])
    assert saved.stdout.startswith("Wet -> Rain  1 bits")
    assert load(out)["Rain"].parents == ("Wet",)
    assert "Cannot read" in str(CliRunner().invoke(commands, ["learn", str(tmp_path)]).exception)
