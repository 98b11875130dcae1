"""Reading numbers, fair marking, and the six-node paper's published answers."""

from random import Random

import pytest

from belieflab.engine import Refusal
from belieflab.engine.formats.typed import read_number
from belieflab.engine.practice import GENERATORS, generate, mark
from belieflab.engine.practice.exercise import Exercise, Part, Solution
from belieflab.engine.practice.forms import Numbers
from belieflab.engine.practice.numbers import close
from belieflab.engine.practice.showing import exercise_data

PAPER = generate("paper", 1)

PUBLISHED = {
    "first/pi:D": ".594 .406",
    "second/pi:E": ".32 .68",
    "third/pi:D": ".6 .4",
    "third/lambda:F>E": ".6 .5",
    "third/lambda:E>D": ".5 .58",
    "third/belief:D": ".563910 .436090",
    "information": ".0058 .0452 .3892",
    "link-1": ".2 .457143",
    "link-2": "0 .633333",
    "dropped": ".3 .79 .72 0",
    "moral": "A–B A–C B–C",
    "cliques": "ABCD CDE EF",
    "order": "ABCD CDE EF",
    "s": " CD E",
    "r": "ABCD E F",
    "potential:ABCD": ".024 0 0 .056 .0108 .0252 .084 0 .096 0 .1344 .0896 0 .144 0 .336",
    "up": ".6 .5",
    "absorbed": "0 .5 .18 .35 0 .5 .48 .1",
    "cutset": "C",
    "smallest": "D",
}


def marked(answers):
    return mark(PAPER, {part: typed.split(" ") for part, typed in answers.items()})


def verdicts(answers):
    return [each.mistake or each.verdict for each in marked(answers).values()]


@pytest.mark.parametrize(
    "typed",
    [
        "0.25",
        ".25",
        "0,25",
        ",25",
        " 1 / 4 ",
        "¼",
        "25%",
        "25,0 %",
        "2.5e-1",
        "2,5E−1",
        "2.5 × 10^-1",
        "0,5/2",
        "25x10⁻²",
    ],
)
def test_a_quarter_however_it_is_written(typed):
    assert read_number(typed) == pytest.approx(0.25)


@pytest.mark.parametrize("typed", ["", "a", "1/0", "1/2/3", "1,000.5", "0.2 0.8", "nan", "inf", "1e999", "1½", "10²"])
def test_what_is_not_one_number_is_refused(typed):
    with pytest.raises(Refusal):
        read_number(typed)


@pytest.mark.parametrize(
    ("given", "expected", "accepted"),
    [
        (4.8e-5, 4.771e-5, True),
        (0.016, 0.01628, True),
        (0.02, 0.01628, False),
        (0.017, 0.01628, False),
        (0, 0.001, False),
        (0.001, 0, False),
        (3e-15, 1e-15, False),
        (0.568, 0.56391, True),
        (0.57, 0.56391, False),
        (0.13, 0.125, True),
        (0.12, 0.125, True),
        (0.12, 0.1251, False),
    ],
)
def test_the_tolerance_is_relative(given, expected, accepted):
    assert close([given], [expected]) == accepted


def test_the_smaller_of_two_probabilities_may_be_one_minus_the_larger():
    typed = [0.94, 0.06], [0.936, 0.064], [0.93, 0.07], [0.94, 0.05]
    assert [close(each, [0.9362, 0.0638]) for each in typed] == [True, True, False, False]
    assert not close([1, 0], [0.999, 0.001])


def test_the_published_answers_earn_their_marks():
    assert verdicts(PUBLISHED) == ["right"] * len(PUBLISHED)
    assert PAPER.key["weakest"] == "C → D"
    assert verdicts({"cutset": "E"}) == ["collider treated as a chain"]


def test_a_lambda_may_be_scaled_but_a_belief_may_not():
    assert [verdicts({"up": typed})[0] for typed in ("6 5", "0,55 0,45", "-6 -5", "0 0")] == ["right"] * 2 + [
        "wrong"
    ] * 2
    assert verdicts({"third/belief:D": "0.3 0.232"}) == ["no normalisation"]


def test_a_slip_costs_only_its_own_marks():
    slip = {"third/lambda:F>E": "0.4 0.5"}
    assert verdicts(slip | {"third/lambda:E>D": "0.5 0.42", "third/belief:D": "0.641 0.359"}) == [
        "wrong",
        "follows",
        "follows",
    ]
    assert verdicts(slip | {"third/belief:D": "0.641 0.359"}) == ["wrong", "follows"]
    assert verdicts(slip | {"third/belief:D": "0.3 0.168"}) == ["wrong", "no normalisation"]
    assert verdicts(slip | {"third/belief:D": "0.564 0.436"}) == ["wrong", "right"]
    assert verdicts({"third/belief:D": "0.641 0.359"}) == ["wrong"]
    assert verdicts({"third/pi:D": "0 0", "third/belief:D": "0 0"}) == ["wrong", "wrong"]
    assert verdicts({"order": "CDE ABCD EF", "s": "CD  E", "r": "AB CDE F"}) == ["wrong", "follows", "follows"]


def test_a_wrong_answer_with_no_known_cause_is_told_what_can_be_told():
    assert "3 of the 4" in marked({"dropped": ".3 .79 .5 0"})["dropped"].comment
    assert "A is not a loop cutset" in marked({"cutset": "A"})["cutset"].comment
    assert "fewer than 2" in marked({"smallest": "C D"})["smallest"].comment
    assert "leaves the loop" in marked({"hidden": "E F"})["hidden"].comment
    assert verdicts({"up": "0.6 half"}) == ["unreadable"]


def test_a_right_method_badly_written_is_told_so():
    assert "rounded too far" in marked({"information": "0.01 0.05 0.39"})["information"].comment
    assert "put % after" in marked({"dropped": "30 79 72 0"})["dropped"].comment
    slipped = marked({"third/lambda:F>E": "0.4 0.5", "third/belief:D": "0.65 0.35"})
    assert "Close" in slipped["third/belief:D"].comment


@pytest.mark.parametrize(
    ("answer", "typed", "verdict"),
    [(20959, "20,959", "right"), (20.959, "20,959", "right"), (2096, "2096,0", "right"), (2096, "20,96", "wrong")],
)
def test_a_comma_parts_thousands_only_where_the_answer_runs_to_them(answer, typed, verdict):
    part = Part(id="k", prompt="", form=Numbers(["k"]), answer=answer, solution=Solution())
    assert mark(Exercise(statement="", parts=[part]), {"k": [typed]})["k"].verdict == verdict


def scribble(form, random):
    numbers = ["0", "0", "1", "-1", "0.5", "1e99", "1e-300", "-1e99"]
    some = random.sample(options := form.get("options", []), random.randint(0, len(options)))
    return {
        "numbers": lambda: [random.choice(numbers) for _ in form["labels"]],
        "choice": lambda: some[:1],
        "gaps": lambda: list(map(random.choice, form["gaps"])),
        "ordering": lambda: random.sample(options, len(options)),
        "sets": lambda: ["".join(random.choices(options, k=random.randrange(4))) for _ in form["labels"] or "abc"],
    }.get(form["type"], lambda: some)()


@pytest.mark.parametrize("kind", GENERATORS)
def test_anything_that_can_be_entered_gets_a_mark(kind):
    exercise, random = generate(kind, 1), Random(kind)
    parts = exercise_data(exercise)["parts"]
    for _ in range(20):
        answers = {part["id"]: scribble(part["form"], random) for part in parts if random.random() < 0.8}
        assert mark(exercise, answers).keys() == answers.keys()
