"""Each mistake in a network, a file or the evidence gets an error that says where it is."""

import json
import math

import numpy as np
import pytest

from belieflab.engine import InvalidEvidence, InvalidNetwork, LimitExceeded, Limits, infer, load
from belieflab.engine.formats import native
from tests import networks
from tests.networks import binary


def wet_grass(**changes):
    return networks.network(binary("Rain", [], 0.2), binary("Wet", ["Rain"], 1, 0.2) | changes)


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ([0.2, 0.7], "sums to 0.9,"),
        ([0.2, 0.821], "sums to 1.021,"),
        ([0, 0], "sums to 0,"),
        ([1e308, 1e308], "sums to inf"),
        ([-0.2, 1.2], "negative"),
        ([math.nan, 1], "not finite"),
        ([math.inf, 0], "not finite"),
        ([10**400, 0], "not finite"),
        (["0.2", 0.8], "not a number"),
        ([True, False], "not a number"),
        ([None, 1], "not a number"),
        ([[0.2], [0.8]], "not a number"),
        ([1], "has 1 number but needs 2"),
        ([0.2, 0.8, 0], "has 3 numbers but needs 2"),
    ],
)
def test_a_bad_row_is_named(row, problem):
    with pytest.raises(InvalidNetwork, match=rf"'Wet', row 2 \(Rain = no\) .*{problem}") as error:
        load(wet_grass(table=[[1, 0], row]))
    assert error.value.variables == ("Wet",)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"parents": ["rain"]}, "unknown parent 'rain'. Did you mean 'Rain'"),
        ({"parents": ["Wet"]}, "its own parent"),
        ({"parents": ["Rain", "Rain"]}, "parent 'Rain' twice"),
        ({"parents": "Rain"}, '"parents"'),
        ({"states": ["yes", "yes"]}, "state 'yes' twice"),
        ({"states": []}, "no states"),
        ({"states": [0, 1]}, '"states"'),
        ({"states": ["yes", "\ud800"]}, '"states"'),
        ({"table": [[1, 0]]}, "1 row but needs 2"),
        ({"table": [1, 0, 0.2, 0.8]}, '"table"'),
        ({"table": None}, '"table"'),
        ({"label": 3}, '"label"'),
        ({"position": [1]}, '"position"'),
        ({"position": [1, math.nan]}, '"position"'),
    ],
)
def test_a_bad_variable_is_named(changes, problem):
    with pytest.raises(InvalidNetwork, match=f"Variable 'Wet' .*{problem}"):
        load(wet_grass(**changes))


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ({}, '"variables"'),
        (networks.network(), "no variables"),
        (wet_grass(name="Rain"), "Two variables are named 'Rain'"),
        (wet_grass(name=""), "Variable number 2"),
        (wet_grass() | {"format": 2}, "number 1, not 2"),
        (wet_grass() | {"format": "1"}, "number 1, not '1'"),
        (wet_grass() | {"name": 7}, '"name"'),
        (wet_grass() | {"factors": [{"scope": ["Rain"], "values": [1, 2]}]}, "one kind or the other"),
    ],
)
def test_a_bad_network_is_refused(data, problem):
    with pytest.raises(InvalidNetwork, match=problem):
        load(data)


def test_a_cycle_is_named_without_what_hangs_off_it():
    arcs = {"Tail": "A", "A": "C", "B": "A", "C": "B"}
    with pytest.raises(InvalidNetwork, match="cycle: A → B → C → A") as error:
        load(networks.network(*(binary(child, [parent], 0.5, 0.5) for child, parent in arcs.items())))
    assert error.value.variables == ("A", "B", "C")


@pytest.mark.parametrize("row", [[0.2, 0.78], [0.2, 0.82], [0.333, 0.666]])
def test_a_row_within_the_tolerance_is_rescaled_with_a_note(row):
    network = load(wet_grass(table=[[1, 0], row]))
    assert network["Wet"].table[1] == pytest.approx([entry / sum(row) for entry in row])
    assert "'Wet', row 2" in network.notes[0]


def test_rows_that_are_off_in_the_last_digit_share_one_note():
    network = load(networks.network(*(networks.variable(name, "abc", [], [[0.3333333] * 3]) for name in "AB")))
    assert network["B"].table[0] == pytest.approx([1 / 3] * 3, rel=1e-15)
    assert network.notes == ("Rows within a millionth of summing to 1 were rescaled in 2 variables.",)


def test_a_row_is_named_with_the_last_parent_fastest():
    network = networks.six_node()
    network["variables"][3]["table"][1] = [0.5, 0.1]
    with pytest.raises(InvalidNetwork, match=r"row 2 \(A = a1, B = b1, C = c2\)"):
        load(network)


def test_limits_allow_their_own_value_and_no_more():
    assert len(load(wet_grass(), limits=Limits(variables=2, entries=4))) == 2
    with pytest.raises(LimitExceeded, match="2 variables"):
        load(wet_grass(), limits=Limits(variables=1))
    with pytest.raises(LimitExceeded, match="'Wet'"):
        load(wet_grass(), limits=Limits(entries=3))


def test_a_network_is_written_back_as_it_was_read():
    data = wet_grass(label="Wet grass", position=[10, -2.5])
    assert native.to_data(load(data)) == data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_in_any_unicode_encoding(tmp_path, encoding):
    path = tmp_path / "Wet.JSON"
    path.write_text(json.dumps(wet_grass(name="湿"), ensure_ascii=False), encoding)
    assert load(path).names == ("Rain", "湿")


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.json", b'{\n"variables": [,]}', "line 2, column 15"),
        ("a.json", b" ", "is empty"),
        ("a.json", b"// Mine\n{}", "near '// Mine'"),
        ("a.json", b'{"name": "caf\xe9"}', "UTF-8"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.json", b"[]", "JSON object"),
        ("a.docx", b"{}", r"must end in .*\.json"),
    ],
    ids=["syntax", "empty", "comment", "latin-1", "nested", "list", "extension"],
)
def test_a_bad_file_is_refused(tmp_path, name, content, problem):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InvalidNetwork, match=problem):
        load(tmp_path / name)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InvalidNetwork, match="Did you mean 'burglary'"):
        load("burglar")
    with pytest.raises(InvalidNetwork, match="Cannot read"):
        load(tmp_path)


@pytest.mark.parametrize(
    ("finding", "problem"),
    [
        ("maybe", "no state 'maybe'. Choose 'yes' or 'no'"),
        (0, "name of a state or a list"),
        (None, "name of a state or a list"),
        (["yes", "no"], "name of a state or a list"),
        (np.array(1.0), "name of a state or a list"),
        ([1], "1 number but needs 2"),
        ([1, -1], "not negative"),
        ([1, math.nan], "finite"),
        ([1, 10**400], "finite"),
        ([0, 0], "all zeros"),
    ],
)
def test_a_bad_finding_is_named(finding, problem):
    with pytest.raises(InvalidEvidence, match=f"'Wet' .*{problem}") as error:
        infer(load(wet_grass()), {"Wet": finding})
    assert error.value.variables == ("Wet",)


def test_evidence_on_an_unknown_variable_is_named():
    with pytest.raises(InvalidEvidence, match=r"no variable 'wet'\. Did you mean 'Wet'"):
        infer(load(wet_grass()), {"wet": "yes"})
