"""A whole run as LaTeX. Whether it compiles is checked wherever pdflatex is installed, and its form everywhere."""

import re
import shutil
import subprocess

import pytest

from belieflab.engine import LimitExceeded, Style, infer, load, to_latex
from belieflab.engine.formats import native
from belieflab.engine.inference import ALGORITHMS

NAMES = ["α_1 & Ωmega", "50% #off ~^\\ {x $", "Température \\end{document}", "[雨] ế x₁ ≤ \u0301\x07"]
AWKWARD = native.from_data(
    {
        "name": "100% \\input{x}",
        "variables": [
            {
                "name": name,
                "states": ["[a]", "ναι%"],
                "parents": [NAMES[u] for u in parents],
                "table": [[0.3 + 0.1 * row, 0.7 - 0.1 * row] for row in range(2 ** len(parents))],
            }
            for name, parents in zip(NAMES, [[], [0], [0], [1, 2]], strict=True)
        ],
    }
)
BRIEF = {"loopy": {"max_iterations": 2}, "gbp": {"max_iterations": 2}}


def awkward(algorithm):
    evidence = {NAMES[0]: "ναι%", NAMES[3]: [0.2, 0.9]}
    return to_latex(infer(AWKWARD, evidence, algorithm=algorithm, options=BRIEF.get(algorithm)))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_awkward_names_leave_the_document_well_formed(algorithm):
    preamble, body = awkward(algorithm).split("\\begin{document}")
    assert body.count("\\end{document}") == 1
    assert "\\input" not in body
    assert '\\char"' not in body
    assert {each for each in body if not each.isascii()} == set(re.findall(r"\\standin\{(.)\}", preamble))
    assert r"\standin{Ω}{03A9}{\ensuremath{\Omega}}" in preamble
    for paragraph in re.sub(r"\\[^a-zA-Z]|%\n", "", body).split("\n\n"):
        assert paragraph.count("{") == paragraph.count("}")
        assert paragraph.count("$") % 2 == 0
        assert not re.search("[%#_^]", re.sub(r"\$[^$]*\$", "", paragraph))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_pdflatex_compiles_it(tmp_path):
    (tmp_path / "run.tex").write_text(awkward("jointree"), "utf-8")
    subprocess.run(["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "run.tex"], cwd=tmp_path, check=True)


def test_it_has_every_message_and_belief_once_in_the_style_asked_for():
    result = infer(load("burglary"), {"John calls": "yes", "Mary calls": "yes"})
    document = to_latex(result)
    titles = re.findall(r"\\subsection\{(.*)\}", document)
    assert len(set(titles)) == len(titles) == 8 + 5 + 1
    assert r"\mathbf{0.5922}" in document
    assert "Burglary & yes & $0.2842$" in document
    assert "bmatrix" in to_latex(result, Style(notation="matrix"))


def test_a_run_that_is_too_long_is_refused():
    with pytest.raises(LimitExceeded, match="1,000 workings"):
        to_latex(infer(load("asia"), algorithm="loopy", options={"tolerance": 0, "max_iterations": 100}))
