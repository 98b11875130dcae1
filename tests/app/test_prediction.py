"""Predict mode's questions, held to the trace that the same server gives."""

import math

import pytest

from tests.app.clients import ask, refused

JOHN = {"network": "burglary", "evidence": {"John calls": "yes"}}
RUNS = [
    JOHN,
    JOHN | {"before": {}},
    {"network": "asia", "evidence": {}, "algorithm": "jointree"},
    {"network": "six-nodes", "evidence": {"F": "f2"}, "algorithm": "cutset"},
    {"network": "six-nodes", "evidence": {"F": "f2"}, "algorithm": "mpe"},
    {"network": "sprinkler", "evidence": {"Cloudy": "yes"}, "algorithm": "pearl"},
    {"network": "grid:2:0.5:0.5", "algorithm": "loopy", "options": {"schedule": "residual"}},
    {"network": "sprinkler", "evidence": {}, "algorithm": "gbp", "options": {"max_iterations": 3}},
]


def right_choices(client, question, labels):
    return [i for i in range(len(labels)) if ask(client, "predict", **question, guess=i)["verdict"]["right"]]


@pytest.mark.parametrize("run", RUNS)
def test_every_message_can_be_asked_about_and_only_its_own_numbers_are_right(client, run):
    replay = ask(client, "replay", **run)
    frames = (replay["change"] or replay["run"])["frames"]
    sending = [place for place, frame in enumerate(frames, 1) if "step" in frame or "steps" in frame]
    assert sending
    for place in sending[:3]:
        question = run | {"frame": place, "form": "numbers"}
        asked = ask(client, "predict", **question)
        assert asked["given"]["blocks"] == []
        assert not [name for table in asked["given"]["tables"] for name in table["columns"] if "after" in name]
        values = replay["messages"][int(asked["subject"].rpartition(":")[2]) - 1]["values"]
        assert ask(client, "predict", **question, guess=[str(7 * value) for value in values])["verdict"]["right"]
        wrong = [
            str(value + 0.3 * (value == min(values) and i == values.index(value))) for i, value in enumerate(values)
        ]
        assert not ask(client, "predict", **question, guess=wrong)["verdict"]["right"]


def test_one_of_the_messages_offered_is_ready_and_the_others_say_what_they_wait_for(client):
    question = JOHN | {"frame": 1, "form": "message"}
    labels = ask(client, "predict", **question)["labels"]
    assert [labels[i] for i in right_choices(client, question, labels)] == ["π Burglary → Alarm"]
    verdict = ask(client, "predict", **question, guess=labels.index("λ Alarm → Earthquake"))["verdict"]
    assert verdict["reason"].startswith("λ Alarm → Earthquake must wait for π Burglary → Alarm, ")


def test_an_earthquake_explains_the_alarm_away(client):
    before = {"Alarm": "yes"}
    run = {"network": "burglary", "evidence": before | {"Earthquake": "yes"}, "before": before}
    frames = ask(client, "replay", **run)["change"]["frames"]
    question = run | {"frame": 1 + [each.get("settles") for each in frames].index(["Burglary"]), "form": "direction"}
    asked = ask(client, "predict", **question)
    assert f"{0.001 * (0.002 * 0.95 + 0.998 * 0.94) / 0.002516442:.1%}" in asked["prompt"]
    assert [asked["labels"][i] for i in right_choices(client, question, asked["labels"])] == ["It goes down"]


def test_forcing_the_alarm_moves_its_effects_from_their_priors(client):
    run = {"network": "burglary", "do": {"Alarm": "yes"}, "form": "direction", "guess": 0}
    frames = ask(client, "replay", network="burglary", do=run["do"])["run"]["frames"]
    place = next(place for place, frame in enumerate(frames, 1) if "John calls" in frame.get("settles", []))
    assert ask(client, "predict", **run, frame=place)["verdict"]["reason"] == "It goes up, from 5.21% to 90%."


def test_a_cutset_run_moves_a_belief_to_where_its_assumption_puts_it(client):
    run = {"network": "sprinkler", "evidence": {"Rain": "no"}, "algorithm": "cutset", "options": {"cutset": ["Cloudy"]}}
    frames = ask(client, "replay", **run)["run"]["frames"]
    place = next(place for place, frame in enumerate(frames, 1) if "Sprinkler" in frame.get("settles", []))
    question = run | {"frame": place, "form": "direction"}
    assert "assuming Cloudy = yes" in ask(client, "predict", **question)["prompt"]
    assert ask(client, "predict", **question, guess=2)["verdict"]["reason"] == "It goes down, from 30% to 10%."


def test_an_iteration_moves_a_belief_as_the_run_recorded(client):
    run = {"network": "oscillation", "evidence": {"Sneezing": "yes"}, "algorithm": "loopy"}
    question = run | {"frame": 1, "form": "direction"}
    asked, replay = ask(client, "predict", **question), ask(client, "replay", **run)
    at = 2 * list(replay["beliefs"]).index(asked["subject"].removeprefix("at:1:belief:"))
    first, second = (row[at] for row in replay["progress"]["beliefs"][:2])
    assert right_choices(client, question, asked["labels"]) == [1 - math.copysign(1, second - first)]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"frame": 99}, "nothing to predict"),
        ({"frame": 1, "algorithm": "gibbs"}, "nothing to predict"),
        ({"frame": 1, "form": "message", "guess": 9}, "from 0 to 3"),
        ({"frame": 1, "form": "numbers", "guess": ["1"]}, "2 numbers"),
        ({"frame": 1, "form": "numbers", "guess": ["1", "lots"]}, "is not a number"),
    ],
)
def test_a_mistaken_request_is_refused(client, fields, words):
    assert words in refused(client, "predict", **JOHN, **fields)["detail"]
