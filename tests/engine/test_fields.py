"""Markov fields: reading and writing them, and their exact answers against enumeration."""

import json
import math

import numpy as np
import pytest

from belieflab.engine import Budget, ImpossibleEvidence, InvalidNetwork, Refusal, explain, infer, load, most_probable
from belieflab.engine.formats import native
from belieflab.engine.inference.result import Window
from belieflab.engine.replay import replay
from tests import fields, oracles
from tests.terms import check_equations, close, entries, equations

AGREE, DIFFER = [1, 0, 0, 1], [0, 1, 1, 0]


def case(seed):
    data = fields.random_field(seed)
    return data, fields.random_evidence(seed, data)


def triangle(last):
    return load(fields.field(dict.fromkeys("ABC", 2), [("AB", AGREE), ("BC", AGREE), ("AC", last)]))


def reachable(result, subjects):
    """The workings of these subjects, and of all that they cite."""
    found, waiting = {}, list(subjects)
    while waiting:
        if (subject := waiting.pop()) not in found:
            found[subject] = explain(result, subject).to_data()
            waiting += [source["subject"] for source in found[subject]["inputs"]]
    return found


def final_figures(working):
    by_entry = {each["entry"]: entries(each["value"])[0] for each in equations(working) if each["entry"] is not None}
    return list(by_entry.values())


@pytest.mark.parametrize(
    ("scope", "values", "problem"),
    [
        ("AZ", [1] * 4, "unknown variable"),
        ("", [1], "one or more variables"),
        ("AA", [1] * 4, "once"),
        ("AB", [1] * 4, "4 values but needs 6"),
        ("A", [1, -1], "value 2"),
        ("A", [math.inf, 1], "value 1"),
        ("A", [1, "1"], "value 2"),
        ("A", [0, 0], "all zeros"),
    ],
)
def test_a_bad_factor_is_named(scope, values, problem):
    with pytest.raises(InvalidNetwork, match=f"Factor 2.*{problem}") as refused:
        load(fields.field({"A": 2, "B": 3}, [("B", [1, 2, 3]), (scope, values)]))
    assert set(refused.value.variables) <= {"A", "B"}


def test_tables_and_factors_do_not_mix():
    data = fields.field({"A": 2}, [("A", [1, 2])])
    data["variables"][0]["table"] = [[0.5, 0.5]]
    with pytest.raises(InvalidNetwork):
        load(data)


@pytest.mark.parametrize("seed", range(5))
def test_json_round_trip(seed):
    data = fields.random_field(seed)
    written = json.loads(json.dumps(native.to_data(load(data))))
    assert written["factors"] == data["factors"]
    assert [each["states"] for each in written["variables"]] == [each["states"] for each in data["variables"]]
    assert native.to_data(load(written)) == written


@pytest.mark.parametrize("seed", range(25))
def test_the_join_tree_matches_enumeration(seed):
    data, evidence = case(seed)
    result = infer(load(data), evidence)
    assert (result.algorithm, result.status) == ("jointree", "exact")
    assert oracles.flat(result.beliefs) == pytest.approx(oracles.flat(fields.beliefs(data, evidence)), abs=1e-12)


@pytest.mark.parametrize("seed", range(25))
def test_the_most_probable_explanation_has_the_greatest_weight(seed):
    data, evidence = case(seed)
    assignment, table = most_probable(load(data), evidence).assignment, fields.joint(data, evidence)
    states = tuple(each["states"].index(assignment[each["name"]]) for each in data["variables"])
    assert table[states] == pytest.approx(table.max())


@pytest.mark.parametrize("algorithm", ["jointree", "mpe"])
@pytest.mark.parametrize("seed", range(5))
def test_workings_and_replay(seed, algorithm):
    data, evidence = case(seed)
    result = infer(load(data), evidence, algorithm=algorithm)
    played = replay(result, infer(load(data), algorithm=algorithm), Budget(), Window())
    json.dumps(played, allow_nan=False)
    assert [frame["step"] for frame in played["run"]["frames"] if "step" in frame] == list(result.trace.ids)
    subjects = [frame["subject"] for frame in played["run"]["frames"] if "subject" in frame]
    workings = reachable(result, [*subjects, "evidence", *(f"belief:{name}" for name in result.beliefs)])
    for working in workings.values():
        check_equations(working)
    for name, belief in fields.beliefs(data, evidence).items():
        assert close(final_figures(workings[f"belief:{name}"]), belief.values())
    assert close(final_figures(workings["evidence"]), [np.sum(fields.joint(data, evidence))])


@pytest.mark.parametrize("algorithm", ["pearl", "cutset", "rejection", "likelihood"])
def test_some_algorithms_need_a_bayesian_network(algorithm):
    with pytest.raises(Refusal, match=f"{algorithm} needs a Bayesian network"):
        infer(triangle(AGREE), algorithm=algorithm)


def test_an_intervention_needs_a_bayesian_network():
    with pytest.raises(Refusal, match="needs a Bayesian network"):
        infer(triangle(AGREE), do={"A": "s0"})


@pytest.mark.parametrize("algorithm", ["jointree", "mpe", "loopy"])
def test_impossible_evidence_is_refused(algorithm):
    with pytest.raises(ImpossibleEvidence, match=r"A = s0.*C = s1"):
        infer(triangle(AGREE), {"A": "s0", "C": "s1"}, algorithm=algorithm)


def test_factors_that_rule_out_every_state_are_refused():
    with pytest.raises(Refusal, match="factors"):
        infer(triangle(DIFFER))
