"""Dropped arcs and hidden nodes, against the exam's figures and enumeration."""

import math
import sys
from itertools import product

import numpy as np
import pytest

from belieflab.engine import Budget, LimitExceeded, Limits, Refusal, infer, load
from belieflab.engine.formats.native import from_data, to_data
from belieflab.engine.learning import joint_cases, sample_cases
from belieflab.engine.simplifying import (
    add_hidden,
    belief_errors,
    count_loops,
    divergence,
    drop_arc,
    explain_simplifying,
    hidden_places,
    rank_arcs,
)
from tests import networks, oracles
from tests.terms import check_equations, equations

SIX = load("six-nodes")
TABLE = joint_cases("ECD", [["e1", "e2"], ["c1", "c2"], ["d1", "d2"]], np.array([0, 6, 0, 32, 10, 14, 30, 8]) / 100)


def joint(network, names):
    data = to_data(network)
    return oracles.marginal(data, oracles.joint(data), names)


def enumerated(original, simplified):
    p, q = joint(original, original.names), joint(simplified, original.names)
    return float(np.sum(p[p > 0] * np.log2(p[p > 0] / q[p > 0])))


def firsts(change, name):
    return change.network[name].table[:, 0].tolist()


def test_the_exams_arc_is_averaged_away_with_its_assumption_and_working():
    change = drop_arc(SIX, "C", "D")
    assert firsts(change, "D") == pytest.approx([0.3, 0.79, 0.72, 0])
    assert "C is independent of A and B" in change.method
    working = change.working("D", 1).to_data()
    check_equations(working)
    assert [each["value"]["value"] for each in equations(working)] == pytest.approx([0.79, 0.21])
    assert [row["states"] for row in working["tables"][0]["rows"]] == [["a1", "b2", "c1"], ["a1", "b2", "c2"]]
    assert infer(change.network, {"F": "f2"}).algorithm == "pearl"


def test_a_joint_table_ranks_the_arcs_and_gives_the_tables_that_it_covers():
    (loop,) = rank_arcs(SIX, TABLE)
    assert [(arc.parent + arc.child, round(arc.bits, 4), arc.source) for arc in loop.arcs] == [
        ("CD", 0.0058, "data"),
        ("CE", 0.0452, "data"),
        ("DE", 0.3892, "data"),
    ]
    assert firsts(drop_arc(SIX, "C", "E", cases=TABLE), "E") == pytest.approx([0, 0.38 / 0.6])
    assert firsts(drop_arc(SIX, "D", "E", cases=TABLE), "E") == pytest.approx([0.2, 0.32 / 0.7])
    uncovered = drop_arc(SIX, "C", "D", cases=TABLE)
    assert uncovered.source == "average"
    assert "no column for A or B" in uncovered.method
    with pytest.raises(Refusal, match="no column for A or B"):
        drop_arc(SIX, "C", "D", cases=TABLE, source="data")


def test_data_that_never_saw_a_case_makes_the_divergence_infinite_and_the_evidence_impossible():
    few = joint_cases("DE", [["d1", "d2"], ["e1", "e2"]], np.array([0, 0, 0, 1.0]))
    change = drop_arc(SIX, "C", "E", cases=few)
    assert change.unseen == {"E": [0]}
    assert divergence(SIX, change.network).bits == math.inf
    assert "rules out C = c1, D = d2, E = e1" in explain_simplifying(SIX, change.network, "kl").remarks[0]
    found = belief_errors(SIX, change.network, {"D": "d2", "E": "e1"})
    assert found.before.beliefs
    assert (found.after.beliefs, found.errors) == (None, {})
    assert "impossible" in found.after.impossible
    assert divergence(SIX, drop_arc(SIX, "C", "E", cases=few, pseudo_count=1).network).bits < math.inf


@pytest.mark.parametrize("seed", range(8))
def test_dropping_arcs_until_no_loop_is_left_costs_what_enumeration_says(seed):
    original = network = from_data(networks.random_network(seed, 6, density=0.6))
    for left in reversed(range(count_loops(original))):
        arc = rank_arcs(network)[0].arcs[0]
        pair = joint(network, [arc.parent, arc.child])
        apart = np.outer(pair.sum(axis=1), pair.sum(axis=0))
        assert arc.bits == pytest.approx(pair[pair > 0] @ np.log2(pair[pair > 0] / apart[pair > 0]), abs=1e-9)
        assert arc.cost == pytest.approx(
            enumerated(network, drop_arc(network, arc.parent, arc.child).network), abs=1e-9
        )
        averaged, best = (
            drop_arc(network, arc.parent, arc.child, original=original, source=source).network
            for source in ("average", "original")
        )
        assert divergence(original, best).bits == pytest.approx(enumerated(original, best), abs=1e-9)
        assert divergence(original, best).bits <= divergence(original, averaged).bits + 1e-9
        network = best
        assert count_loops(network) == left
    assert infer(network).algorithm == "pearl"


@pytest.mark.parametrize("seed", range(4))
def test_suggested_hidden_nodes_cut_loops_and_cost_what_enumeration_says(seed):
    original = network = from_data(networks.random_network(seed, 7, states=(1, 2, 2, 3), density=0.5))
    while places := hidden_places(network):
        place = places[-1]
        options = {"states": 2, "restarts": 1, "max_iterations": 3, "original": original}
        network = add_hidden(network, place.parents, place.children, **options).network
        assert count_loops(network) == place.loops_left
        assert divergence(original, network).bits == pytest.approx(enumerated(original, network), abs=1e-9)
    assert count_loops(network) < count_loops(original)


def test_a_four_state_hidden_node_loses_next_to_nothing_and_two_states_lose_more():
    place = hidden_places(SIX)[0]
    assert (place.parents, place.children, place.lossless) == (["A", "B", "C"], ["D", "E"], 4)
    change = add_hidden(SIX, place.parents, place.children, states=4)
    assert enumerated(SIX, change.network) < 1e-3
    assert divergence(SIX, change.network).bits < 1e-3
    assert infer(change.network).algorithm == "pearl"
    assert all(np.diff(fit.log_likelihood).min() > -1e-12 for fit in change.restarts)
    two = add_hidden(SIX, place.parents, place.children, states=2)
    lost = (two.ceiling - max(fit.log_likelihood[-1] for fit in two.restarts)) / math.log(2)
    assert lost == pytest.approx(enumerated(SIX, two.network))
    assert lost > 0.01
    alone = add_hidden(SIX, place.parents, place.children, states=2, restarts=1, seed=two.best)
    assert firsts(alone, "H") == firsts(two, "H")


def test_a_hidden_node_is_fitted_to_cases_with_gaps_and_leaves_other_tables_alone():
    cases = sample_cases(SIX, 4000, missing=0.1)
    change = add_hidden(SIX, "ABC", "DE", cases=cases, restarts=2, max_iterations=50)
    assert (change.source, change.ceiling) == ("data", None)
    assert 1e-5 < enumerated(SIX, change.network) < 0.03
    assert all(change.network[name].table is SIX[name].table for name in "ABCF")


def test_a_divergence_too_wide_to_sum_is_an_estimate_that_says_so(monkeypatch):
    simplified = add_hidden(SIX, [], "CDE", states=2, restarts=1).network
    monkeypatch.setattr(sys.modules[divergence.__module__], "MOST_ENTRIES", 8)
    found = divergence(SIX, simplified)
    assert not found.exact
    assert abs(found.bits - enumerated(SIX, simplified)) < 4 * found.standard_error < 0.1
    working = explain_simplifying(SIX, simplified, "kl").to_data()
    check_equations(working)
    assert "estimate" in working["blocks"][0]["title"]
    never = joint_cases("EF", [["e1", "e2"], ["f1", "f2"]], np.array([0, 0.5, 0, 0.5]))
    ruled_out = divergence(SIX, drop_arc(simplified, "E", "F", cases=never).network)
    assert (bool(ruled_out.batches), ruled_out.bits, ruled_out.exact) == (True, math.inf, True)


def test_only_the_changed_family_is_summed_however_long_the_network():
    data = networks.six_node()
    data["variables"] += [networks.binary(f"X{i}", [f"X{i - 1}" if i else "F"], 0.9, 0.2) for i in range(300)]
    long = from_data(data)
    assert divergence(long, drop_arc(long, "C", "D").network).bits == pytest.approx(
        enumerated(SIX, drop_arc(SIX, "C", "D").network)
    )


def test_every_figure_has_a_working_that_comes_to_it():
    original, evidence = load("oscillation"), {"Sneezing": "yes"}
    dropped = drop_arc(original, "Cold", "Watery eyes").network
    change = add_hidden(dropped, ["Cold"], ["Sneezing", "Runny nose"], states=2, restarts=1, max_iterations=2)

    def last_value(network, subject, **options):
        working = explain_simplifying(original, network, subject, evidence=evidence, **options).to_data()
        check_equations(working)
        for source in working["inputs"]:
            explain_simplifying(original, network, source["subject"], evidence=evidence)
        return equations(working)[-1]["value"]["value"]

    assert last_value(change.network, "kl") == pytest.approx(enumerated(original, change.network))
    before, after = (oracles.beliefs(to_data(each), evidence)["Cold"]["no"] for each in (original, change.network))
    assert last_value(change.network, "error:Cold") == pytest.approx(abs(before - after))
    assert belief_errors(original, change.network, evidence).errors["Cold"] == pytest.approx(abs(before - after))
    assert last_value(dropped, "table:1:H", change=lambda: change) == change.network["H"].table[1, -1]
    for arc, figure in product(rank_arcs(dropped)[0].arcs, ["dependency", "cost"]):
        subject = f"{figure}:{dropped[arc.child].parents.index(arc.parent)}:{arc.child}"
        assert last_value(dropped, subject) == pytest.approx(arc.cost if figure == "cost" else arc.bits)


def test_em_reports_rising_progress_and_can_be_cancelled():
    shares = []

    def watcher(share, doing):
        shares.append(share)
        if doing.startswith("Restart 3 of 5"):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        add_hidden(SIX, "ABC", "DE", max_iterations=5, budget=Budget(watcher=watcher))
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(0.4)
    with pytest.raises(LimitExceeded):
        add_hidden(SIX, "ABC", "DE", states=64, budget=Budget(Limits(entries=100)))


def test_restarts_that_finished_in_time_are_kept():
    def clock(_, doing):
        if doing.startswith("Restart 3"):
            raise LimitExceeded("Time is up.")

    change = add_hidden(SIX, "ABC", "DE", max_iterations=5, budget=Budget(watcher=clock))
    assert "The time limit cut this short. Of 2 starts" in change.method


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: drop_arc(SIX, "D", "C"), "no arc from 'D' to 'C'"),
        (lambda: drop_arc(SIX, "C", "D", source="data"), "no data"),
        (lambda: drop_arc(SIX, "C", "D", source="guess"), "not 'guess'"),
        (lambda: add_hidden(SIX, "F", "D"), "directed cycle"),
        (lambda: add_hidden(SIX, "C", "CD"), "'C' is named twice"),
        (lambda: add_hidden(SIX, "C", []), "at least one child"),
        (lambda: add_hidden(SIX, "C", "DE", name="A"), "already has a variable 'A'"),
        (lambda: add_hidden(SIX, "C", "DE", name="\ud800"), "plain text"),
        (lambda: add_hidden(SIX, "C", "DE", states=0), "from 1 to 64 states"),
        (lambda: divergence(SIX, load("asia")), "must have the original's 'A'"),
        (lambda: rank_arcs(load("denoising")), "Markov random field"),
        (lambda: explain_simplifying(SIX, SIX, "cost:7:D"), "no parent number 7"),
        (lambda: drop_arc(SIX, "C", "D").working("D", 4), "no row 4"),
    ],
)
def test_a_mistake_is_refused_by_name(attempt, words):
    with pytest.raises(Refusal, match=words):
        attempt()
