"""Every number of a loopy run can be worked out, and followed back to what was given."""

import numpy as np
import pytest

from belieflab.engine import Refusal, Style, explain, infer, load
from tests import fields, networks
from tests.terms import check_equations, close, entries, equations, numbers

SCHEDULES = ["parallel", "sequential", "residual"]
KINDS = {
    "network": (networks.random_network, networks.random_evidence),
    "field": (fields.random_field, fields.random_evidence),
}


def run(data, evidence=None, **options):
    return infer(load(data), evidence or {}, algorithm="loopy", options=options)


def outcome(working):
    """What each entry finally comes to."""
    last = working["blocks"][-1]["equations"]
    by_entry = [entries(equation["value"])[0] for equation in last if equation["entry"] is not None]
    return by_entry or entries(last[-1]["value"])


def follow(result, subject, style, seen):
    """Check a working, and that each figure it takes from an input is what that input's own working comes to."""
    if subject not in seen:
        working = explain(result, subject, style).to_data()
        assert working["subject"] == subject
        check_equations(working)
        sources = [follow(result, source["subject"], style, seen) for source in working["inputs"]]
        for number in (number for each in equations(working) for number in numbers(each["term"]) if "input" in number):
            assert close(entries(number), [sources[number["input"]][number["entry"]]]), subject
        seen[subject] = outcome(working)
    return seen[subject]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("seed", range(4))
def test_every_working_comes_to_what_the_run_recorded(kind, schedule, seed):
    data = KINDS[kind][0](seed, 5)
    result = run(data, KINDS[kind][1](seed, data), schedule=schedule, damping=seed % 2 * 0.3, max_iterations=3)
    style, seen = Style(notation="matrix" if seed % 3 == 0 else "sums"), {}
    for step in result.trace.steps:
        assert close(follow(result, f"step:{step.id}", style, seen), step.values)
    for t, beliefs in zip(result.progress.at, result.progress.beliefs, strict=True):
        found = [follow(result, f"at:{t}:belief:{name}", style, seen) for name in result.beliefs]
        assert close(np.concatenate(found), beliefs)
    for name, belief in result.beliefs.items():
        assert close(follow(result, f"belief:{name}", style, seen), belief.values())


@pytest.mark.parametrize("data", [networks.hub(1), fields.field({"Hub": 2}, [])])
def test_the_smallest_networks_have_workings(data):
    result = run(data)
    for subject in ("belief:Hub", "at:0:belief:Hub", "at:1:belief:Hub"):
        assert close(follow(result, subject, Style(), {}), result.beliefs["Hub"].values())


def test_a_parallel_message_cites_the_iteration_before():
    result = run(networks.six_node(), {"F": "f2"})
    step = next(step for step in result.trace.steps if (step.round, step.sender, step.receiver) == (3, "E", "D"))
    working = explain(result, f"step:{step.id}")
    assert working.title == "λ message from E to D, in iteration 3"
    assert [source.subject for source in working.inputs] == [f"step:{step.inputs[0]}", "at:2:lambda:E"]
    assert working.inputs[0].source == "from C, in iteration 2"


def test_a_message_on_the_grid_is_written_as_sum_product():
    result = run("grid:3:0.5:1")
    step = next(step for step in result.trace.steps if (step.sender, step.receiver) == ("x4", "x5"))
    symbols = [source.symbol.partition("(")[0] for source in explain(result, f"step:{step.id}").inputs]
    assert sorted(symbols) == [r"\phi_{4}", r"\psi_{45}", r"m_{1 \to 4}", r"m_{7 \to 4}"]


def test_many_children_neither_underflow_nor_flood_the_working():
    result = run(networks.hub(1500), {f"Y{i}": "yes" for i in range(1500)})
    working = explain(result, "lambda:Hub").to_data()
    check_equations(working)
    assert 0 < outcome(working)[1] < 1e-300
    assert all(len(numbers(each["term"])) < 50 for each in equations(working))


@pytest.mark.parametrize(
    "subject",
    ["step:0", "step:99999", "at:999:belief:x1", "at:1:pi:x1", "at:1", "start:0", "factor:0", "factor:22", "evidence"],
)
def test_unknown_subjects_are_refused(subject):
    with pytest.raises(Refusal, match="There is no"):
        explain(run("grid:3:0.5:1"), subject)
