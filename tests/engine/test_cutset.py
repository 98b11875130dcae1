"""Cutset conditioning against enumeration and the six-node exercise."""

import math
from decimal import Decimal

import networkx as nx
import pytest

from belieflab.engine import Budget, ImpossibleEvidence, LimitExceeded, Limits, Refusal, UncutLoop, explain, infer, load
from belieflab.engine.replay.cutset import cutset_run
from tests import networks, oracles, terms

SIX = networks.six_node()


def conditioned(network, evidence, cutset=None, **more):
    options = {} if cutset is None else {"cutset": cutset}
    return infer(load(network), evidence, algorithm="cutset", options=options, **more)


def cuts_every_loop(network, held):
    graph = nx.Graph((u, each["name"]) for each in network["variables"] for u in each["parents"] if u not in held)
    return not nx.cycle_basis(graph)


@pytest.mark.parametrize("seed", range(80))
def test_it_agrees_with_enumeration_on_a_cutset_with_nothing_to_spare(seed):
    network = networks.random_network(seed, 8, density=0.5)
    evidence = networks.random_evidence(seed, network, observed=0.15)
    result = conditioned(network, evidence)
    assert oracles.flat(result.beliefs) == pytest.approx(oracles.flat(oracles.beliefs(network, evidence)), abs=1e-9)
    assert result.log_evidence == pytest.approx(math.log(oracles.probability(network, evidence)), abs=1e-9)
    cutset = result.trace.extra["cutset"]
    held = {*cutset, *(name for name, finding in evidence.items() if isinstance(finding, str))}
    assert cuts_every_loop(network, held)
    assert not any(cuts_every_loop(network, held - {name}) for name in cutset)


@pytest.mark.parametrize("seed", range(20))
def test_each_weight_is_the_posterior_of_its_case(seed):
    network = networks.random_network(seed, 5, density=0.6, zeros=0.3)
    evidence = networks.random_evidence(seed, network)
    names = [each["name"] for each in network["variables"]]
    result, joint = conditioned(network, evidence, names), oracles.joint(network, evidence)
    for event in result.trace.events:
        probability = joint[tuple(int(event["states"][name][1:]) for name in names)] / joint.sum()
        assert event["weight"] == pytest.approx(probability, abs=1e-12)
        assert (event["first_step"] is None) == (probability == 0)
    assert all(cited < step.id for step in result.trace.steps for cited in step.inputs)


@pytest.mark.parametrize("seed", range(12))
def test_the_mixture_can_be_followed_back_through_every_run(seed):
    network = networks.random_network(seed, 5, density=0.7)
    evidence = networks.random_evidence(seed, network, observed=0.15, likelihoods=0.4)
    result, expected = conditioned(network, evidence), oracles.beliefs(network, evidence)
    subjects = ["evidence", *(f"belief:{name}" for name in expected)]
    for subject in subjects:
        working = explain(result, subject).to_data()
        terms.check_equations(working)
        assert working["subject"] == subject
        subjects += [each["subject"] for each in working["inputs"] if each["subject"] not in subjects]
        if subject.startswith("belief:"):
            found = [float(terms.evaluate(each["term"])) for each in terms.equations(working)]
            assert found == pytest.approx(list(expected[subject[7:]].values()), abs=1e-9)
    total = terms.evaluate(terms.equations(explain(result, "evidence").to_data())[0]["term"])
    assert terms.close([total], [oracles.probability(network, evidence, Decimal)])


@pytest.mark.parametrize("cutset", [["C"], ["D"]])
def test_c_or_d_cuts_the_six_node_loop(cutset):
    result = conditioned(SIX, {"A": "a1"}, cutset)
    assert result.beliefs["D"]["d1"] == pytest.approx(0.594)
    assert len(result.trace) == 2 * 12


@pytest.mark.parametrize(("cutset", "why"), [(["E"], "point into E"), (["A", "F"], "no variable of"), ([], "empty")])
def test_a_wrong_cutset_is_told_why(cutset, why):
    with pytest.raises(UncutLoop, match=why) as refusal:
        conditioned(SIX, {}, cutset)
    assert set(refusal.value.variables) == {"C", "D", "E"}


def test_an_impossible_case_is_shown_and_skipped():
    frames = cutset_run(conditioned(SIX, {"E": "e1"}, ["D"]).trace).frames
    assert [frame.kind for frame in frames if not frame.step] == ["cutset", "skip", "assume", "weight", "mixture"]
    assert [frame.step for frame in frames if frame.step] == list(range(1, 13))


def test_impossible_evidence_names_its_findings():
    with pytest.raises(ImpossibleEvidence, match="D = d1 and E = e1"):
        conditioned(SIX, {"F": "f1", "D": "d1", "E": "e1"})


def test_too_many_runs_are_refused_before_any_starts():
    ladder = networks.shaped([[], [0], *([x - 2, x - 1] for x in range(2, 4000))], [2] * 4000)
    with pytest.raises(LimitExceeded, match="join tree"):
        conditioned(ladder, {}, budget=Budget(Limits(seconds=60)))


@pytest.mark.parametrize("cutset", ["C", ["Z"], [1], {"C": 1}])
def test_a_malformed_cutset_is_refused(cutset):
    with pytest.raises(Refusal):
        conditioned(SIX, {}, cutset)
