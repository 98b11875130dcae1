"""Practice over REST, and sheets from the command line."""

import re
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from belieflab.app.commands.sheet import sheet
from belieflab.engine.practice import GENERATORS
from tests.app.clients import ask, refused


def test_a_solution_earns_its_marks_and_opens_at_its_own_frame(client):
    assert [each["kind"] for each in client.get("/api/v1/practice").json()] == list(GENERATORS)
    which = {"kind": "paper", "seed": 1, "version": 1}
    assert len(ask(client, "practice/exercise", **which)["parts"]) > 20
    for part, label in ("third/lambda:E>D", "λ E → D"), ("order", "EF"):
        solution = ask(client, "practice/solution", **which, part=part)
        assert ask(client, "practice/mark", **which, answers={part: solution["typed"]})[part]["verdict"] == "right"
        run = solution["replay"]
        played = ask(client, "replay", **{key: run[key] for key in ("network", "evidence", "algorithm", "options")})
        assert played["run"]["frames"][run["step"] - 1]["label"] == label


def test_a_solution_says_where_the_students_own_valid_choice_leads(client):
    def yours(**answers):
        return ask(client, "practice/solution", kind="paper", part="runs", answers=answers)["yours"]

    assert [yours(), yours(cutset=["D"]), yours(cutset=["C", "D"]), yours(cutset=["A", "E"])] == [
        None,
        None,
        "$4$",
        None,
    ]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("exercise", {"kind": "posterier"}, "Did you mean 'posterior'"),
        ("exercise", {"kind": "pi", "version": 0}, "version 0"),
        ("mark", {"kind": "pi", "answers": {"nine": []}}, "no part 'nine'"),
        ("sheet", {"kinds": []}, "at least one"),
        ("sheet", {"kinds": ["paper"], "variants": 1000}, "limit is"),
    ],
)
def test_a_refusal_names_its_cause(client, route, body, cause):
    assert cause in refused(client, f"practice/{route}", **body)["detail"]


def test_each_key_is_for_its_own_variant_and_questions_alone_give_nothing_away(client):
    body = {"kinds": ["bayes", "bayes", "cutset"], "variants": 3}
    questions = [each for variant in ask(client, "practice/sheet", **body)["variants"] for each in variant]
    assert len({each["address"] for each in questions}) == 9
    for each in questions:
        which = dict(re.findall(r"(\w+)=(\w+)", each["address"]))
        assert ask(client, "practice/exercise", **which) == each["exercise"]
        solution = ask(client, "practice/solution", **which, part=each["exercise"]["parts"][0]["id"])
        assert solution["answer"] == each["key"][0]["answer"]
    [[bare, *_], *_] = ask(client, "practice/sheet", **body, content="questions")["variants"]
    assert bare == questions[0] | {"address": None, "key": None}
    latex = client.post("/api/v1/practice/sheet?format=latex", json=body | {"content": "questions"}).text
    assert (latex.count(r"\begin{tikzpicture}"), "seed" in latex, "answer key" in latex) == (9, False, False)


def test_the_command_writes_every_kind_as_latex(tmp_path):
    title = r"50% of $x_1 & \input{λ}"
    result = CliRunner().invoke(sheet, [*GENERATORS, "--working", "--title", title, "--out", str(tmp_path / "a.tex")])
    assert result.exit_code == 0, result.output
    latex = (tmp_path / "a.tex").read_text("utf-8")
    assert r"\section{50\% of \$x\_1 \& \textbackslash{}input\{λ\}: answer key}" in latex
    assert latex.count(r"\subsection") == 2 * len(GENERATORS)
    assert "must end in" in CliRunner().invoke(sheet, ["pi", "--out", "a.pdf"]).output


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(tmp_path):
    CliRunner().invoke(sheet, ["paper", "regions", "improvement", "--working", "--out", str(tmp_path / "a.tex")])
    subprocess.run(["pdflatex", "-halt-on-error", "-draftmode", "a.tex"], cwd=tmp_path, check=True, input=b"")
