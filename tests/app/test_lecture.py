"""Offline demos, by REST, the command line and Python."""

import gzip
import json
import re
import subprocess
import sys
from base64 import b64decode
from itertools import product

import pytest

from belieflab.app.cli import commands
from belieflab.app.demo import demo
from belieflab.engine import Budget, LimitExceeded, Limits, infer, load
from belieflab.engine.inference import ALGORITHMS


def recording_in(html):
    return json.loads(gzip.decompress(b64decode(re.search(r'id="recording">(.*?)<', html)[1])))


def test_a_file_holds_what_the_server_would_answer(client):
    start = {"John calls": [0.9, 0.2], "Mary calls": "yes"}
    asked = {"network": "burglary", "evidence": start, "notation": "matrix"}
    held = recording_in(client.post("/api/v1/demo", json=asked | {"clickable": ["John calls", "Alarm"]}).text)
    shelves, pairs = held["shelves"], product([None, "yes", "no", [0.9, 0.2]], [None, "yes", "no"])
    wholes = [start | {"John calls": john, "Alarm": alarm} for john, alarm in pairs]
    cases = [{name: finding for name, finding in whole.items() if finding} for whole in wholes]
    for case, evidence in zip(held["cases"], cases, strict=True):
        earlier, change = next(reversed(case["changes"].items()))
        question = {"network": "burglary", "evidence": evidence, "before": cases[int(earlier)]}
        live = client.post("/api/v1/replay", json=question).json()
        assert shelves["change"][change] == live["change"]
        assert shelves["replay"][case["replay"]] == live | {"before": None, "change": None}
        working = client.post("/api/v1/working", json=asked | {"evidence": evidence, "subject": "step:5"}).json()
        assert shelves["step:5"][case["workings"]["step:5"][0]]["latex"] == working["latex"]
    assert len(shelves["step:1"]) < len(cases)


@pytest.mark.parametrize(
    ("name", "evidence", "clickable"),
    [("burglary", {"Alarm": [1, 0]}, ["Alarm", "Mary calls"]), ("asia", {}, ["smoke", "dysp"])],
)
def test_a_working_shared_between_cases_is_each_case_s_own(monkeypatch, name, evidence, clickable):
    shared = recording_in(demo(load(name), evidence, clickable=clickable, algorithm="pearl").html)
    monkeypatch.setattr("belieflab.engine.replay.recording.grounds", lambda trace, _: trace)
    assert shared == recording_in(demo(load(name), evidence, clickable=clickable, algorithm="pearl").html)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_link_in_a_file_leads_to_a_working(algorithm):
    held = recording_in(demo(load("sprinkler"), clickable=[], algorithm=algorithm).html)
    shelves, [case] = held["shelves"], held["cases"]
    run = shelves["replay"][0]
    links = {each["subject"] for subject in case["workings"] for page in shelves[subject] for each in page["inputs"]}
    links |= {frame["subject"] for frame in run["run"]["frames"] if "subject" in frame}
    links |= {f"step:{message['id']}" for message in run["messages"]} | {f"belief:{name}" for name in run["beliefs"]}
    assert links <= set(case["workings"])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"network": "asia"}, "6,561 combinations of evidence.*fewer clickable variables: at most 4"),
        ({"network": "burglary", "clickable": ["Alram"]}, "Did you mean 'Alarm'"),
        ({"network": "burglary", "clickable": ["Alarm"], "do": {"Alarm": "yes"}}, "intervention"),
        ({"network": "burglary", "evidence": {"Alarm": 3}}, "name of a state"),
        ({"network": "grid:20:0.3:0.5", "algorithm": "loopy", "clickable": []}, "This run alone"),
    ],
)
def test_refusals(client, body, words):
    answer = client.post("/api/v1/demo", json=body)
    assert answer.status_code == 422
    assert re.search(words, answer.json()["detail"])


def test_running_out_of_time_asks_for_fewer_variables():
    with pytest.raises(LimitExceeded, match=r"time limit.*fewer clickable"):
        demo(load("burglary"), budget=Budget(Limits(seconds=-1)))


def test_text_cannot_break_out_of_the_page():
    page = demo(load("burglary"), clickable=[], embed='"><script>alert(1)</script>')
    assert "<script>alert" not in page.html
    assert "<script" not in page._repr_html_()


def test_latex_is_the_same_by_rest_and_the_command_line(client, tmp_path):
    commands(["export", "asia", "-e", "xray=yes", "--out", str(tmp_path / "a.tex")], standalone_mode=False)
    answer = client.post("/api/v1/latex", json={"network": "asia", "evidence": {"xray": "yes"}})
    assert answer.text == (tmp_path / "a.tex").read_text("utf-8")
    assert "Evidence: X-{}ray = yes." in answer.text


def test_a_large_result_displays_as_a_table():
    shown = infer(load("grid:9:0.3:0.5"), algorithm="loopy")._repr_html_()
    assert "<iframe" not in shown
    assert shown.count("<tr>") == 60
    assert "60 of its 81 beliefs" in shown


def test_the_engine_loads_the_app_only_for_a_notebook():
    check = "import sys, belieflab.engine; assert not {'belieflab.app', 'jinja2'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
