"""Answers that are in print. Each is held to the last figure given."""

import math

import pytest

from belieflab.engine import UncutLoop, infer, load
from belieflab.engine.examples import gallery
from tests import networks, oracles


def by_hand(result, sender, receiver):
    (step,) = (step for step in result.trace.steps if (step.sender, step.receiver) == (sender, receiver))
    return [value * math.exp(step.log_scale) for value in step.values]


@pytest.mark.parametrize(
    ("callers", "figures", "expected"), [(["John calls"], 4, 0.0163), (["John calls", "Mary calls"], 3, 0.284)]
)
def test_burglary(callers, figures, expected):
    result = infer(load("burglary"), dict.fromkeys(callers, "yes"), algorithm="pearl")
    assert round(result.beliefs["Burglary"]["yes"], figures) == expected


def test_holmes():
    beliefs = infer(load("holmes"), {"Holmes's lawn": "wet"}, algorithm="pearl").beliefs
    found = beliefs["Rain"]["yes"], beliefs["Sprinkler"]["yes"], beliefs["Watson's lawn"]["wet"]
    assert found == pytest.approx((0.7353, 0.3382, 0.7882), abs=5e-5)


def test_six_node_exercise_before_f_is_seen():
    result = infer(load(networks.six_node()), {"A": "a1", "C": "c2"}, algorithm="pearl")
    assert by_hand(result, "E", "F") == pytest.approx([0.32, 0.68])


def test_six_node_exercise():
    result = infer(load(networks.six_node()), {"A": "a1", "C": "c2", "F": "f2"}, algorithm="pearl")
    assert by_hand(result, "D", "E") == pytest.approx([0.6, 0.4])
    assert by_hand(result, "F", "E") == pytest.approx([0.6, 0.5])
    assert by_hand(result, "E", "D") == pytest.approx([0.5, 0.58])
    assert result.beliefs["D"] == pytest.approx({"d1": 0.563910, "d2": 0.436090}, abs=5e-7)


def test_six_node_loop_is_cut_by_c_or_d_but_not_e():
    network = load(networks.six_node())
    for evidence in {"C": "c1"}, {"D": "d1"}:
        assert infer(network, evidence, algorithm="pearl").status == "exact"
    with pytest.raises(UncutLoop) as refusal:
        infer(network, {"E": "e1"}, algorithm="pearl")
    assert set(refusal.value.variables) == {"C", "D", "E"}


def test_sprinkler_once_rain_cuts_the_loop():
    result = infer(load(networks.sprinkler()), {"Wet": "yes", "Rain": "yes"}, algorithm="pearl")
    assert round(result.beliefs["Sprinkler"]["yes"], 4) == 0.1945


def test_enumeration_gives_the_published_answers():
    asia, seen = networks.asia(), {"asia": "yes", "dysp": "yes"}
    beliefs = oracles.beliefs(asia, seen)
    assert [round(beliefs[name]["yes"], 5) for name in ("tub", "lung", "bronc")] == [0.08775, 0.09953, 0.8114]
    assert round(oracles.probability(asia, seen), 6) == 0.004501
    assert round(oracles.probability(networks.sprinkler(), {"Wet": "yes"}), 4) == 0.6471
    assert round(oracles.beliefs(networks.sprinkler(), {"Wet": "yes"})["Sprinkler"]["yes"], 4) == 0.4298


@pytest.mark.parametrize("entry", gallery().values(), ids=gallery())
def test_every_example_opens_with_nothing_to_rescale(entry):
    network = load(entry["id"])
    assert network.notes == ()
    result = infer(
        network, entry.get("evidence"), algorithm=entry.get("algorithm", "auto"), options=entry.get("options")
    )
    assert (result.status == "unconverged") == (entry["id"] == "oscillation")
