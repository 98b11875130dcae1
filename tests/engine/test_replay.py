"""The scripts that the player is given: the whole run, and what a click changed."""

from random import Random

import pytest

from belieflab.engine import Budget, infer, load
from belieflab.engine.inference.result import Window
from belieflab.engine.replay import replay
from tests import networks, terms
from tests.engine import cases
from tests.engine.textbook import Textbook, normalised

JOHN = {"John calls": "yes"}


def play(source, evidence, before, window=None):
    network = load(source)
    result, earlier = (infer(network, each, algorithm="pearl") for each in (evidence, before))
    return replay(result, earlier, Budget(), window or Window())


def click(seed):
    """A network, and its evidence after and before one finding is added or, for odd seeds, retracted."""
    network = networks.random_polytree(seed, size=9, apart=0)
    more = networks.random_evidence(seed, network, observed=0.3, likelihoods=0.25)
    less = dict(Random(seed).sample(list(more.items()), len(more))[1:])
    return (network, less, more) if seed % 2 else (network, more, less)


def notes(script):
    return {frame["label"]: frame["note"] for frame in script["frames"] if "note" in frame}


@pytest.mark.parametrize("seed", range(40))
def test_a_click_plays_just_the_messages_that_changed_each_after_its_inputs(seed):
    network, evidence, before = click(seed)
    now, then = Textbook(network, evidence), Textbook(network, before)
    steps = {step.id: step for step in infer(load(network), evidence, algorithm="pearl").trace.steps}
    was = {number: normalised(then.message(step)) for number, step in steps.items()}
    changed = [number for number in steps if not terms.close(normalised(now.message(steps[number])), was[number])]
    frames = play(network, evidence, before)["change"]["frames"]
    rounds = {}
    for frame in frames:
        step = steps[frame["step"]]
        rounds[step.id] = 1 + max((rounds[cited] for cited in step.inputs if cited in changed), default=0)
        assert frame["group"] == f"Round {rounds[step.id]}"
        assert terms.close(frame["was"]["values"], was[step.id])
    assert sorted(frame["step"] for frame in frames) == changed
    assert list(rounds.values()) == sorted(rounds.values())


@pytest.mark.parametrize("script", ["run", "change"])
@pytest.mark.parametrize("seed", range(20))
def test_a_bar_moves_once_with_the_last_message_to_reach_it(script, seed):
    network, evidence, before = click(seed)
    data = play(network, evidence, before)
    frames, receivers = data[script]["frames"], {message["id"]: message["to"] for message in data["messages"]}
    last = {receivers[frame["step"]]: frame["step"] for frame in frames}
    settled = [(name, frame["step"]) for frame in frames for name in frame.get("settles", [])]
    assert sorted(settled) == sorted(pair for pair in last.items() if pair[0] not in cases.observed_in(evidence))


def test_the_whole_run_plays_every_step_in_order():
    data = play("burglary", JOHN, {})
    assert [(frame["step"], frame["subject"], frame["group"]) for frame in data["run"]["frames"]] == [
        (message["id"], f"step:{message['id']}", f"Round {message['round']}") for message in data["messages"]
    ]
    assert len(data["messages"]) == 8
    assert data["before"]["Burglary"]["yes"] == pytest.approx(0.001)


def test_a_call_spreads_from_john_to_the_edges():
    change = play("burglary", JOHN, {})["change"]
    assert change["opening"] == "New evidence: John calls = yes."
    assert change["frames"][0]["label"] == "λ John calls → Alarm"
    assert notes(change) == {
        "λ Alarm → Burglary": "It ends there: Burglary has no other arcs.",
        "λ Alarm → Earthquake": "It ends there: Earthquake has no other arcs.",
        "π Alarm → Mary calls": "It ends there: Mary calls has no other arcs.",
    }


@pytest.mark.parametrize(
    ("before", "added", "label", "reason"),
    [
        ({}, {"Burglary": "yes"}, "π Burglary → Alarm", "not go on to Earthquake: with no evidence at or below Alarm"),
        ({"Alarm": "yes"}, JOHN, "λ John calls → Alarm", "Alarm is observed"),
        ({"Alarm": "yes"}, {"Burglary": "yes"}, "π Burglary → Alarm", "nothing new reaches John calls or Mary calls"),
    ],
)
def test_a_wave_says_why_it_stops(before, added, label, reason):
    assert reason in notes(play("burglary", before | added, before)["change"])[label]


@pytest.mark.parametrize(
    ("evidence", "before", "opening"),
    [
        ({}, JOHN, "Retracted: John calls = yes."),
        (JOHN, JOHN, "The evidence is the same. No message changes."),
        ({"Alarm": [4, 2]}, {"Alarm": [2, 1]}, "New evidence: the likelihood on Alarm. No message changes."),
    ],
)
def test_the_opening_says_what_was_done(evidence, before, opening):
    assert play("burglary", evidence, before)["change"]["opening"] == opening


def test_a_network_without_arcs_has_nothing_to_play():
    data = play(networks.chain(1), {"X0": "yes"}, {})
    assert data["run"]["frames"] == data["change"]["frames"] == []


def test_a_run_too_long_to_play_still_has_its_beliefs():
    data = play("burglary", JOHN, {}, Window(steps=7))
    assert (data["messages"], data["run"]["frames"], data["change"]) == ([], [], None)
    assert round(data["beliefs"]["Burglary"]["yes"], 4) == 0.0163
