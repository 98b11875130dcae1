"""do(X = x) against enumeration of the cut network."""

import math
from random import Random

import pytest

from belieflab.engine import Budget, ImpossibleEvidence, InvalidEvidence, infer, load
from belieflab.engine.inference.result import Window
from belieflab.engine.replay import replay
from tests import networks, oracles


def by_hand(network, do):
    def cut(each):
        return each | {"parents": [], "table": [[int(state == do[each["name"]]) for state in each["states"]]]}

    return networks.network(*(cut(each) if each["name"] in do else each for each in network["variables"]))


@pytest.mark.parametrize("algorithm", ["auto", "jointree", "cutset"])
@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_enumeration(seed, algorithm):
    network, rng = networks.random_network(seed), Random(seed)
    do = {each["name"]: rng.choice(each["states"]) for each in rng.sample(network["variables"], 2)}
    cut = by_hand(network, do)
    evidence = networks.random_evidence(seed, cut)
    result = infer(load(network), evidence, do=do, algorithm=algorithm)
    assert oracles.flat(result.beliefs) == pytest.approx(oracles.flat(oracles.beliefs(cut, evidence)), abs=1e-9)
    assert result.log_evidence == pytest.approx(math.log(oracles.probability(cut, evidence)), abs=1e-9)


def test_doing_says_nothing_about_causes_and_leaves_the_network_as_it_was():
    network = load("sprinkler")
    done = infer(network, do={"Sprinkler": "yes"})
    assert (done.algorithm, done.beliefs["Cloudy"]["yes"]) == ("pearl", pytest.approx(0.5))
    assert infer(network, do={"Sprinkler": "no"}).beliefs["Sprinkler"]["no"] == 1
    assert infer(network, {"Sprinkler": "yes"}).beliefs["Cloudy"]["yes"] == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("evidence", "do"), [({"Rain": "no"}, {"Rain": "yes"}), ({}, {"Rain": "?"}), ({}, {"Rian": "no"})]
)
def test_a_senseless_intervention_is_refused(evidence, do):
    with pytest.raises(InvalidEvidence, match="Rain"):
        infer(load("sprinkler"), evidence, do=do)


def test_impossible_evidence_names_the_interventions_behind_it():
    with pytest.raises(ImpossibleEvidence, match=r"Wet grass = yes, do\(Sprinkler = no\) and do\(Rain = no\)"):
        infer(load("sprinkler"), {"Wet grass": "yes"}, do={"Sprinkler": "no", "Rain": "no"})


def test_a_click_is_played_even_if_another_intervention_came_between():
    network = load("burglary")
    before, _ = (infer(network, do={"Burglary": state}) for state in ("yes", "no"))
    played = replay(infer(network, {"John calls": "yes"}, do={"Burglary": "yes"}), before, Budget(), Window())
    assert "Burglary is set by intervention" in " ".join(frame.get("note", "") for frame in played["change"]["frames"])
