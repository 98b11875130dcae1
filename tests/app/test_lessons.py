"""The course, and an instructor's own lessons."""

import re
from pathlib import Path

import pytest

from belieflab.app import lessons
from belieflab.engine import Refusal, infer, load, save
from tests.app.clients import ask, connect, refused

GUIDE = (Path(__file__).parents[2] / "docs/lessons.md").read_text("utf-8")
LAWN = re.search(r"````markdown\n(.*?)````", GUIDE, re.DOTALL)[1]

CHOICE = """
## Choose

```question
ask: Which?
choices:
  - wrong: This
  - right: That
```
"""


def lesson(client, name):
    response = client.get(f"/api/v1/lessons/{name}")
    assert response.status_code == 200, response.text
    return response.json()


def written(folder, text, name="lawn.md"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def test_every_step_of_the_course_asks_something_and_explains_each_wrong_answer(client):
    entries = client.get("/api/v1/lessons").json()
    assert entries[0]["id"] == "bayes-rule"
    assert len(entries) == 18
    for entry in entries:
        found = lesson(client, entry["id"])
        assert found["practice"]
        assert [step["title"] for step in found["steps"]] == entry["steps"]
        for count, step in enumerate(found["steps"], 1):
            question = step["question"]
            assert step["after"]
            assert "&lt;&lt;" not in str(step)
            assert all(choice["right"] or choice["because"] for choice in question["choices"])
            if question["number"]:
                shown = question["number"]["answer"]
                assert question["hint"]
                assert ask(client, "lessons/mark", lesson=entry["id"], step=count, answer=shown)["right"]


@pytest.mark.parametrize(
    ("name", "step", "by_hand"),
    [
        ("bayes-rule", 3, 0.01 * 0.1 / (0.01 * 0.1 + 0.99 * 0.95)),
        ("pi", 4, 0.08 * 0.95 + 0.32 * 0.6 + 0.12 * 0.7 + 0.48 * 0.05),
        ("lambda", 2, 0.7 * 0.6 + 0.3 * 0.1),
        ("combining", 4, 0.1 * 0.8 / (0.1 * 0.8 + 0.9 * 0.2)),
        ("polytrees", 3, 0.2 * 0.7 + 0.8 * 0.05),
        ("loops", 2, 0.5985),
        ("join-trees", 3, 0.0252),
        ("join-trees", 4, 0.8 * 0.6 + 0.2 * 0.5),
        ("simplifying", 3, 0.79),
        ("gaussian-processes", 2, 2 * 2.718281828**-0.5 / 1.25),
        ("experts", 2, 1 / 10),
        ("rejection", 3, 1.01**1000),
    ],
)
def test_answers_agree_with_working_by_hand(name, step, by_hand):
    assert lessons.read(lessons.find(None)[name]).steps[step - 1].key.answer == pytest.approx(by_hand)


@pytest.mark.parametrize(
    ("name", "step", "variable"),
    [
        ("combining", 2, "Cough"),
        ("polytrees", 2, "Burglary"),
        ("polytrees", 4, "Studied"),
        ("d-separation", 1, "Late for class"),
    ],
)
def test_a_prediction_that_is_marked_right_comes_true(name, step, variable):
    data = lessons.read(lessons.find(None)[name]).steps[step - 1].data
    figures = data["figure"]["set"], data["question"]["then"]["set"]
    before, after = (infer(load(each["network"]), each["evidence"]).beliefs[variable]["yes"] for each in figures)
    happens = "Nothing" if after == pytest.approx(before) else "It rises" if after > before else "It falls"
    assert [happens in each["text"] for each in data["question"]["choices"] if each["right"]] == [True]


def test_a_number_is_marked_and_a_slip_is_named(client):
    def mark(answer):
        return ask(client, "lessons/mark", lesson="bayes-rule", step=3, answer=answer)

    assert all(mark(typed)["right"] for typed in ("0,00106", "2/1883", "0.106%", "0.0011"))
    assert "likelihood alone" in mark("0.1")["because"]
    assert "percentage" in mark("0.106")["because"]
    assert mark("0.5") == {"right": False, "because": None}
    assert "not a number" in refused(client, "lessons/mark", lesson="bayes-rule", step=3, answer="few")["detail"]
    for step in (2, 9):
        assert "does not ask" in refused(client, "lessons/mark", lesson="bayes-rule", step=step, answer="1")["detail"]
    assert "Did you mean 'loopy'" in client.get("/api/v1/lessons/loopey").json()["detail"]


def test_an_instructor_sees_edits_and_mistakes_without_a_restart(tmp_path):
    path = written(tmp_path, LAWN, "02-lawn.md")
    written(tmp_path, LAWN, "10-pi.md")
    written(tmp_path, "Notes", "README.md")
    lessons.check(tmp_path)
    client = connect(lessons=tmp_path)
    ids = [entry["id"] for entry in client.get("/api/v1/lessons").json()]
    assert ids[:4] == ["lawn", "pi", "bayes-rule", "lambda"]
    (step,) = lesson(client, "lawn")["steps"]
    assert "on 20% of nights" in step["text"]
    assert step["question"]["number"]["answer"] == "0.7353"
    before, after = step["figure"]["set"], step["question"]["then"]["set"]
    assert (before["evidence"], before["clickable"]) == ({}, [])
    assert (after["evidence"], after["clickable"]) == ({"Holmes's lawn": "wet"}, None)
    assert step["links"][0]["set"] == after | {"inspect": "belief:Rain"}

    path.write_text(LAWN.replace("P(Rain=yes) %", "P(Rain=no) %"), "utf-8")
    assert "on 80% of nights" in lesson(client, "lawn")["steps"][0]["text"]
    path.write_text(LAWN.replace("title:", "titel:"), "utf-8")
    assert client.get("/api/v1/lessons/lawn").json()["detail"].startswith("02-lawn.md, line 3: ")
    assert [entry["id"] for entry in client.get("/api/v1/lessons").json() if entry["mistake"]] == ["lawn"]


def test_a_network_beside_the_lesson_is_read_again_when_it_changes(tmp_path):
    path = written(tmp_path, LAWN.replace("example: holmes", "network: lawn.json"))
    save(load("holmes"), network := tmp_path / "lawn.json")
    assert "20%" in lessons.read(path).steps[0].data["text"]
    network.write_text(network.read_text("utf-8").replace("[[0.2, 0.8]]", "[[0.25, 0.75]]"), "utf-8")
    assert "25%" in lessons.read(path).steps[0].data["text"]


def test_what_an_author_types_stays_text(tmp_path):
    text = "<img src=x> $<b>$ [a](javascript:alert(1)) $<<P(Rain=yes) %>>$\n\n```table\n<i>\n```\n\nIt rains"
    source = LAWN.replace("It rains", text).replace("example: holmes", "network: own").split("```question")[0]
    rain = "{name: Rain, states: [yes, no], table: [[0.2, 0.8]]}, {name: <i>, states: [<u>, 2], table: [[1, 0]]}"
    path = written(tmp_path, source.replace("practice:", f"networks: {{own: {{variables: [{rain}]}}}}\npractice:"))
    html = lessons.read(path).steps[0].data["text"]
    assert not re.search("<(img|b|a|i|u)[ >]", html)
    assert "&lt;u&gt;" in html
    assert r"20\%" in html


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("1 + 2 * 3 ^ 2 - -4 / 8", "19.5"),
        ("belief(Rain) * 10", "2, 8"),
        ("max(pi(Rain)) - sum(lambda(Rain))", "−1.2"),
        ("message(Sprinkler -> Holmes's lawn)[2] %", "90%"),
        ("P(Rain=yes, Watson's lawn=dry) + P(Rain=yes | Rain=no)", "0"),
        ("P(Sprinkler=yes | Holmes's lawn=wet)", "0.3382"),
        ("messages() * 10000 * evidence()", "60,000"),
        ("field(beliefs.Rain.yes) / 3000 %", "0.0067%"),
    ],
)
def test_placeholders(tmp_path, expression, printed):
    path = written(tmp_path, LAWN.replace("P(Rain=yes) %", expression))
    assert f"on {printed} of nights" in lessons.read(path).steps[0].data["text"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format: 1", "format: 2", "'2' is wrong"),
        ("summary", "sumary", "no key 'sumary'"),
        ("[posterior]", "[posteriors]", "Did you mean 'posterior'"),
        ("## Did it rain?", "# Did it rain?", "## heading"),
        ("example: holmes", "example: watson", "no example 'watson'"),
        ("example: holmes", "network: ../lawn.json", "no network '../lawn.json'"),
        ("example: holmes", "example: holmes\nexample: asia", "comes twice"),
        ("example: holmes", "example: holmes\nalgorithm: magic", "no algorithm 'magic'"),
        ("example: holmes", "example: holmes\nstep: 7", "has 6 steps"),
        ("example: holmes", "example: holmes\ninspect: Rain -> Sprinkler", "no message"),
        ("example: holmes", "example: holmes\nclickable: [Snow]", "no variable 'Snow'"),
        ("example: holmes", "example: holmes\nstate: {}", "page"),
        ("example: holmes", "page: gp\nstate:\n  data: five\n  lenghtscale: 1", "no key 'lenghtscale'"),
        ("example: holmes", "page: gp\nstate: {data: six}", "no data set 'six'"),
        ("lawn wet.", "lawn wet.\n\n```questoin", "no block 'questoin'"),
        ("lawn wet.", "lawn wet.\nAnd <<P(Rain=maybe)>>", "no state 'maybe'"),
        ("lawn wet.", "lawn wet.\nAnd <<P(Rain=yes)", "not closed"),
        ("P(Rain=yes) %", "__import__('os')", "Cannot read"),
        ("P(Rain=yes) %", "open(Rain)", "no quantity 'open'"),
        ("P(Rain=yes) %", "1 / 0", "finite"),
        ("P(Rain=yes) %", "belief(Rain)[3]", "no entry 3"),
        ("P(Rain=yes) %", "field(status)", "not a number"),
        ("hint: Use", "hint: Note: use", "not valid YAML"),
        ("<<belief(Rain=yes)>>", "0.7353", "one placeholder"),
        ("<<belief(Rain=yes)>>", "<<belief(Rain)>>", "one number"),
        ("answer: <<P(Rain=yes)>>", "answer: <<0.735>>", "marked right"),
        (" {Holmes's lawn: wet}", "\n    Rain: yes\n    Holmes's lawn: damp", "no state 'damp'"),
        ("belief:Rain", "belief:Snow", "no variable 'Snow'"),
        ('"inspect: belief:Rain"', "inspect: belief:Rain", "A link to the figure"),
        ("  - wrong: This\n  - right: That", "  - wrong: Neither", "no right answer"),
        ("## Choose", "## Did it rain? ", "Two steps"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(tmp_path, old, new, complaint):
    text = LAWN + CHOICE
    line = text[: text.index(old)].count("\n") + 1 + new.count("\n")
    written(tmp_path, text.replace(old, new))
    with pytest.raises(Refusal, match=f"^lawn.md, line {line}: .*{re.escape(complaint)}"):
        lessons.check(tmp_path)


def test_a_folder_needs_lessons_that_can_be_read(tmp_path):
    with pytest.raises(Refusal, match="no lessons"):
        lessons.check(tmp_path)
    (tmp_path / "lawn.md").write_bytes(LAWN.replace("morning", "matinée").encode("latin-1"))
    with pytest.raises(Refusal, match="line 14: This is not UTF-8"):
        lessons.check(tmp_path)
    written(tmp_path, LAWN, "1-lawn.md")
    with pytest.raises(Refusal, match="already has the id"):
        lessons.check(tmp_path)
