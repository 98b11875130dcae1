"""The `belieflab` command."""

import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from belieflab.app.cli import main
from tests import networks
from tests.app.clients import ask


@pytest.fixture
def belieflab(monkeypatch, capsys):
    """Run the command, for its exit status, its output and its errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["belieflab", *map(str, arguments)])
        status = 0
        try:
            main()
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def saved(tmp_path):
    def save(*variables):
        (tmp_path / "network.json").write_text(json.dumps(networks.network(*variables)))
        return tmp_path / "network.json"

    return save


def test_infer_prints_every_belief(belieflab):
    status, out, err = belieflab("infer", "burglary", "--evidence", "John calls=yes", "-e", "Mary calls = yes")
    assert (status, err) == (0, "")
    assert "P(evidence) = 0.0020841\n" in out
    assert ["Burglary", "yes", "0.284172", "no", "0.715828"] in map(str.split, out.splitlines())


def test_json_is_the_answer_of_the_rest_api(belieflab, client):
    _, out, _ = belieflab("infer", "burglary", "-e", "Alarm=0.8,0.1", "--algorithm", "pearl", "--json")
    assert json.loads(out) == ask(client, network="burglary", evidence={"Alarm": [0.8, 0.1]})


@pytest.mark.parametrize("state", ["<=5", "1,2"])
def test_names_and_states_may_look_like_syntax(belieflab, saved, state):
    path = saved(networks.binary("x=体温", [], 0.2, states=(state, "other")))
    _, out, _ = belieflab("infer", path, "-e", f"x=体温={state}", "--json")
    assert json.loads(out)["beliefs"] == {"x=体温": {state: 1, "other": 0}}


def test_a_note_goes_to_standard_error(belieflab, saved):
    path = saved(networks.variable("A", "xy", [], [[0.5, 0.49]]))
    status, out, err = belieflab("infer", path, "--json")
    assert (status, err) == (0, f"Note: {json.loads(out)['notes'][0]}\n")
    assert belieflab("export", path, "--out", path.with_suffix(".tex"))[2] == belieflab("compare", path)[2] == err


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["infer"], "NETWORK"),
        (["infer", "missing.json"], "no file or example 'missing.json'"),
        (["infer", "burglary", "-e", "Alarm"], "NAME=STATE"),
        (["infer", "burglary", "-e", "alarm=yes"], "Did you mean 'Alarm'"),
        (["infer", "burglary", "-e", "Alarm=loud"], "no state 'loud'"),
        (["infer", "burglary", "-e", "Alarm=1,2,3"], "3 numbers"),
        (["infer", "burglary", "-e", "Alarm=yes", "-e", "Alarm=no"], "two different findings"),
        (["infer", "holmes", "-e", "Rain=yes", "-e", "Watson's lawn=dry"], "impossible"),
        (["infer", "burglary", "--algorithm", "perl"], "'perl'"),
        (["serve", "--port", "70000"], "--port"),
        (["serve", "--workers", "-1"], "--workers"),
        (["infre"], "'infre'"),
    ],
)
def test_a_mistake_is_one_line(belieflab, arguments, problem):
    status, out, err = belieflab(*arguments)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert problem in err


def test_serve_says_what_stops_it_starting(belieflab, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = belieflab("serve", "--port", port)
        assert status == 2
        assert f"port {port}: Address already in use" in err
        monkeypatch.setenv("BELIEFLAB_MAX_SECONDS", "soon")
        assert "BELIEFLAB_MAX_SECONDS" in belieflab("serve", "--port", port)[2]


def test_serve_answers_from_its_workers_under_a_root_path():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [
        Path(sys.executable).with_name("belieflab"),
        "serve",
        f"--port={port}",
        "--workers=2",
        "--root-path=/lab",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[4]
            assert address == f"http://127.0.0.1:{port}/lab/"
            assert get_once_up(server, f"{address}openapi.json").json()["servers"] == [{"url": "/lab"}]
        finally:
            server.terminate()


def get_once_up(server, url):
    for _ in range(600):
        assert server.poll() is None
        with suppress(httpx.ConnectError):
            return httpx.get(url, timeout=60, trust_env=False)
        time.sleep(0.1)
    raise TimeoutError(url)


def test_convert_writes_the_file_and_tells_what_changed(belieflab, tmp_path):
    status, output, errors = belieflab("convert", "burglary", tmp_path / "a.BIF.gz")
    assert (status, output) == (0, f"Wrote {tmp_path / 'a.BIF.gz'} (1 kB).\n")
    assert "Note: Variable 'John calls' is saved as 'John_calls'." in errors
    assert belieflab("convert", tmp_path / "a.BIF.gz", tmp_path / "b.json")[::2] == (0, "")
    assert "John calls" in [each.get("label") for each in json.loads((tmp_path / "b.json").read_text())["variables"]]


@pytest.mark.parametrize(
    ("target", "cause"), [("old.bif", "Markov"), ("old.txt", "must end in"), ("old.bif/a.uai", "Cannot write")]
)
def test_a_failed_convert_leaves_everything_as_it_was(belieflab, tmp_path, target, cause):
    before = {"field.uai": "MARKOV 1 2 1 1 0 2 3 4", "old.bif": "kept", "old.txt": "kept"}
    for name, text in before.items():
        (tmp_path / name).write_text(text)
    status, _, errors = belieflab("convert", tmp_path / "field.uai", tmp_path / target)
    assert (status, errors.count("\n")) == (2, 1)
    assert cause in errors
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before
