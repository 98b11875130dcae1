"""Generalised BP's equations, its working and its frames."""

import re
from itertools import groupby

import numpy as np
import pytest

from belieflab.engine import Refusal, explain, load
from belieflab.engine.examples import example
from belieflab.engine.replay.gbp import gbp_run
from belieflab.engine.working.latex import plain
from belieflab.engine.working.sheet import Style
from tests import fields, networks, terms
from tests.engine.test_gbp import GRID, gbp, random_case


def printed(rule):
    words = plain(rule).replace(r"\,", " ").replace(r"\allowbreak", "").replace(r"\big", "")
    for command, sign in {r"\phi_": "φ", r"\psi_": "ψ", r" \to ": "→", r"\propto": "∝", r"\sum_": "Σ"}.items():
        words = words.replace(command, sign)
    return " ".join(re.sub("[{}_]", "", words).split())


def outcome(data):
    """The last value that a working gives to each entry."""
    values = {each["entry"]: each["value"] for each in terms.equations(data) if each["entry"] is not None}
    return [float(terms.evaluate(value)) for value in values.values()]


def check_step(result, step):
    data = explain(result, f"step:{step.id}").to_data()
    terms.check_equations(data)
    assert outcome(data) == pytest.approx(step.values[:32], rel=1e-9, abs=1e-300)
    cited = {int(each["subject"][5:]) for each in data["inputs"] if each["subject"].startswith("step:")}
    assert cited == set(step.inputs)
    assert all(earlier < step.id for earlier in cited)
    return data


@pytest.mark.parametrize(
    ("subject", "line", "expected"),
    [
        ("equation:R9", 0, "b5 ∝ φ5 m2→5 m4→5 m6→5 m8→5"),
        ("equation:R6", 0, "b45 ∝ φ4 φ5 ψ45 m12→45 m78→45 m2→5 m6→5 m8→5"),
        ("equation:R1", 0, "b1245 ∝ φ1 φ2 φ4 φ5 ψ12 ψ14 ψ25 ψ45 m36→25 m78→45 m6→5 m8→5"),
        ("rule:R6:R9", 0, "b5 = Σx4 b45"),
        ("rule:R6:R9", 2, "m4→5 ∝ Σx4 φ4 ψ45 m12→45 m78→45"),
        ("rule:R1:R6", 2, "m12→45 ∝ Σx1, x2 φ1 φ2 ψ12 ψ14 ψ25 m36→25 / m2→5"),
    ],
)
def test_the_equations_of_the_three_by_three_grid(subject, line, expected):
    assert printed(explain(gbp(GRID), subject).rules[line]) == expected


def test_each_term_says_what_it_lights():
    working = explain(gbp(GRID, {"x5": "on"}), "equation:R9")
    assert re.findall(r"\\term\{\w+\}\{(\d+)\}", working.rules[0]) == list("012345")
    assert [(each.subject, list(each.variables), each.link) for each in working.inputs] == [
        ("factor:5", ["x5"], None),
        ("finding:x5", ["x5"], None),
        *((f"rule:R{r}:R9", ["x5"], (f"R{r}", "R9")) for r in range(5, 9)),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_workings_come_to_the_recorded_values(seed):
    network, evidence, _ = random_case(seed, 6, states=(1, 2, 2, 2, 3))
    result = gbp(network, evidence, damping=(0.5, 0.3, 0)[seed % 3], max_iterations=3, tolerance=0)
    found = [check_step(result, step) for step in result.trace.steps[seed % 2 :: 2]]
    for t in 1, 3:
        beliefs = [explain(result, f"at:{t}:belief:{name}").to_data() for name in network.names]
        assert np.concatenate([outcome(data) for data in beliefs]) == pytest.approx(result.progress.beliefs[t])
        found += beliefs
    for subject in {each["subject"] for data in found for each in data["inputs"]}:
        data = explain(result, subject).to_data()
        assert data["subject"] == subject
        if not subject.startswith("rule:"):
            terms.check_equations(data)


def test_a_diverging_run_stays_finite_and_its_working_true():
    result = gbp(example("grid:4:2:0.5"), damping=0, max_iterations=200)
    assert result.status == "unconverged"
    assert np.isfinite(result.progress.beliefs).all()
    found = [check_step(result, step) for step in result.trace.steps[-12:]]
    assert any(block["title"] == "Kept above 0" for data in found for block in data["blocks"])


def test_long_products_are_folded_and_long_tables_paged():
    result = gbp(load(networks.hub(200)), {f"Y{i}": "yes" for i in range(200)})
    data = explain(result, f"region:{result.trace.nodes[-1].id}").to_data()
    terms.check_equations(data)
    assert len(data["inputs"]) < 20
    assert "more" in data["rules"][0]
    data = explain(gbp(GRID, clusters=[GRID.names]), "region:R1", Style(start=500)).to_data()
    terms.check_equations(data)
    assert len(outcome(data)) == 12


@pytest.mark.parametrize("subject", ["region:R10", "rule:R1:R9", "rule:R1", "at:99:belief:x1", "at:1:step:1", "step:0"])
def test_unknown_subjects_are_refused(subject):
    with pytest.raises(Refusal, match="There is no"):
        explain(gbp(GRID), subject)


def test_the_six_steps_come_before_the_iterations():
    result = gbp(GRID)
    frames = gbp_run(result).frames
    assert [(group, len(list(run))) for group, run in groupby(frame.group for frame in frames)] == [
        ("1 Clusters", 4),
        ("2 Intersections", 5),
        ("3 Hierarchy", 9),
        ("4 Messages", 12),
        ("5 Beliefs", 9),
        ("6 Updates", 12),
        ("Iterations", result.diagnostics["iterations"]),
    ]
    assert "1 − (1 + 1 + 1 + 1 − 1 − 1 − 1 − 1) = +1" in frames[17].caption
    assert (frames[18].label, frames[18].show["link"]) == ("m 14→25", ["R1", "R5"])


@pytest.mark.parametrize(
    ("network", "whole"),
    [
        (example("asia"), 0),
        (load(networks.chain(2)), 0),
        (example("grid:6:0.3:0.5"), 6),
        (load(fields.field({f"V{x}": 2 for x in range(70)}, [(["V0"], [1, 2])])), 6),
    ],
)
def test_every_frames_subject_has_a_working(network, whole):
    result = gbp(network)
    frames = gbp_run(result).frames
    assert sum(frame.show == {"all": True} for frame in frames) == whole
    assert all(explain(result, frame.subject).rules for frame in frames if frame.subject)
