"""The draws that a sampler shows are the ones that it made, and their workings evaluate."""

import json
import math
from collections import Counter

import numpy as np
import pytest

from belieflab.engine import Budget, Refusal, Style, explain, infer, load
from belieflab.engine.inference.result import Window
from belieflab.engine.replay import replay
from tests import fields, networks, oracles, terms

KINDS = ["rejection", "likelihood", "gibbs", "field"]


def run(kind, seed, samples=1500):
    network = fields.random_field(seed) if kind == "field" else networks.random_network(seed, 6)
    evidence = (fields if kind == "field" else networks).random_evidence(seed, network)
    algorithm, options = kind.replace("field", "gibbs"), {"samples": samples, "seed": seed}
    return network, evidence, infer(load(network), evidence, algorithm=algorithm, options=options)


def check_pick(event, states):
    """The random number falls in the stretch of the state drawn."""
    state, chances = states.index(event["state"]), event["probabilities"]
    assert sum(chances[:state]) <= event["random"] < sum(chances[: state + 1])


def check_workings(result):
    """Every frame's subject, every belief, and whatever they cite in turn."""
    played = replay(result, None, Budget(), Window())
    json.dumps(played["run"], allow_nan=False)
    frames, names = played["run"]["frames"], result.trace.network.names[:6]
    subjects = [frame["subject"] for frame in frames if frame.get("subject")]
    subjects += [f"{prefix}belief:{name}" for name in names for prefix in ("", "at:0:")]
    for subject in subjects:
        working = explain(result, subject).to_data()
        terms.check_equations(working)
        assert working["subject"] == subject
        assert len(working["latex"]) < 30_000
        cited = [each["subject"] for each in working["inputs"] + working["tables"] if each["subject"]]
        subjects += [each for each in dict.fromkeys(cited) if each not in subjects]


@pytest.mark.parametrize("kind", ["gibbs", "field"])
@pytest.mark.parametrize("seed", range(12))
def test_gibbs_draws_from_the_conditional_given_all_the_rest(kind, seed):
    network, evidence, result = run(kind, seed, 100)
    joint = (fields if kind == "field" else oracles).joint(network, evidence)
    states = {each["name"]: each["states"] for each in network["variables"]}
    start, *draws = result.trace.events
    now = start["states"]
    for event in draws:
        row = joint[tuple(slice(None) if x == event["variable"] else states[x].index(now[x]) for x in states)]
        assert event["probabilities"] == pytest.approx(row / row.sum())
        check_pick(event, states[event["variable"]])
        now[event["variable"]] = event["state"]
    free = [name for name in states if not isinstance(evidence.get(name), str)]
    assert Counter(event["variable"] for event in draws) == dict.fromkeys(free, 3)


@pytest.mark.parametrize("kind", ["rejection", "likelihood"])
@pytest.mark.parametrize("seed", range(12))
def test_forward_draws_follow_the_tables(kind, seed):
    network, evidence, result = run(kind, seed)
    variables, now, weight = {each["name"]: each for each in network["variables"]}, {}, 1
    for event in result.trace.events:
        if event["kind"] != "draw":
            assert event["states"] == {name: variables[name]["states"][state] for name, state in now.items()}
            clashes = [
                x
                for x, state in event["states"].items()
                if evidence.get(x) in variables[x]["states"] and evidence[x] != state
            ]
            assert clashes in ([], [event["finding"]])
            found = 0 if event["log_weight"] is None else math.exp(event["log_weight"])
            assert found == pytest.approx(0 if event["kind"] == "reject" else weight)
            now, weight = {}, 1
            continue
        variable = variables[event["variable"]]
        row = next(row for given, row in oracles.rows(network, variable["name"]) if given.items() <= now.items())
        row = row * oracles.finding(variable, evidence if kind == "likelihood" else {})
        weight *= row.sum()
        if event["random"] is not None and row.any():
            assert event["probabilities"] == pytest.approx(row / row.sum())
            check_pick(event, variable["states"])
        now[variable["name"]] = variable["states"].index(event["state"])


@pytest.mark.parametrize("algorithm", ["rejection", "likelihood"])
@pytest.mark.parametrize("seed", range(5))
def test_the_samples_shown_are_the_ones_counted(algorithm, seed):
    options = {"samples": 3, "seed": seed}
    result = infer(load(networks.sprinkler()), {"Wet": [1, 0.6]}, algorithm=algorithm, options=options)
    kept = [event for event in result.trace.events if event["kind"] in ("accept", "weigh")]
    weights = np.exp([event["log_weight"] for event in kept])
    for name, belief in result.beliefs.items():
        assert belief["yes"] == pytest.approx(np.average([e["states"][name] == "yes" for e in kept], weights=weights))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_every_working_evaluates_and_can_be_followed(kind, seed):
    *_, result = run(kind, seed)
    check_workings(result)
    for name, belief in result.beliefs.items():
        shares = explain(result, f"belief:{name}").to_data()["blocks"][0]["equations"]
        assert terms.close([terms.evaluate(each["term"]) for each in shares], belief.values())


@pytest.mark.parametrize("algorithm", ["likelihood", "gibbs"])
def test_many_observed_children_have_short_workings(algorithm):
    evidence = {f"Y{i}": "yes" if i % 2 else "no" for i in range(1500)}
    check_workings(infer(load(networks.hub(1500)), evidence, algorithm=algorithm, options={"samples": 50}))


@pytest.mark.parametrize("seed", range(3))
def test_a_sample_of_weight_zero_has_a_working(seed):
    evidence = {"either": [1, 0], "xray": [1e-300, 3e-300], "dysp": [1e-300, 0]}
    result = infer(load(networks.asia()), evidence, algorithm="likelihood", options={"samples": 500, "seed": seed})
    assert any(event["kind"] == "weigh" and event["log_weight"] is None for event in result.trace.events)
    check_workings(result)


@pytest.mark.parametrize("algorithm", KINDS[:3])
def test_many_states_come_in_pages(algorithm):
    result = infer(load(networks.shaped([[], [0]], [300, 2])), algorithm=algorithm, options={"samples": 100})
    for subject in "draw:1", "belief:V0":
        terms.check_equations(explain(result, subject, Style(start=290)).to_data())


@pytest.mark.parametrize(
    "subject", ["draw:0", "draw:99", "draw:²", "weight:1", "at:99:belief:V0", "at:0:draw:1", "step:1"]
)
def test_an_unknown_subject_is_refused(subject):
    with pytest.raises(Refusal):
        explain(run("gibbs", 0, 100)[-1], subject)
