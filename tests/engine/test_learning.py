"""The spanning tree, tables by counting and by EM, and their working."""

import math
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from belieflab.engine import Budget, LimitExceeded, Refusal, infer, learning, load
from belieflab.engine.learning import Cases, fit_tables, learn, read_cases, sample_cases
from belieflab.engine.learning.expectation import Expectation
from tests import networks, oracles, terms

EXAM = learning.read_joint("c1d1 c1d2 c2d1 c2d2\ne1 0 .06 0 .32\ne2 .1 .14 .3 .08")
RAIN = load(networks.network(networks.binary("Rain", [], 0.5), networks.binary("Wet", ["Rain"], 0.5, 0.5)))


def arcs(network):
    return {frozenset((parent, each.name)) for each in network.variables for parent in each.parents}


def findings(cases, row):
    return {name: states[c] for name, states, c in zip(cases.names, cases.states, row, strict=True) if c >= 0}


def values(working):
    data = working.to_data()
    terms.check_equations(data)
    return [each["value"]["value"] for each in terms.equations(data)]


def test_the_exams_tree_and_link_matrices():
    tree = learning.spanning_tree(EXAM)
    assert tree.bits[np.triu_indices(3, 1)] == pytest.approx([0.0058, 0.0452, 0.3892], abs=5e-5)
    frames = learning.tree_script(tree, "D").frames
    assert [frame.label for frame in frames] == ["Join D – E", "Join C – E", "Skip C – D", "Root D"]
    assert frames[2].show["path"] == ["C", "E", "D"]
    assert [each.parents for each in tree.structure("D").variables] == [("E",), (), ("D",)]
    for parent, expected in ("C", [0.2, 0.457143]), ("D", [0, 0.633333]):
        assert learning.link_matrix(EXAM, parent, "E").network["E"].table[:, 0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_dependencies_and_the_tree_agree_with_other_libraries(seed):
    cases = sample_cases(load(networks.random_network(seed, 8)), 300, seed=seed, missing=0.2)
    tree, graph = learning.spanning_tree(cases), nx.Graph()
    for i, j in combinations(range(8), 2):
        both = cases.codes[:, [i, j]][(cases.codes[:, [i, j]] >= 0).all(axis=1)]
        graph.add_edge(i, j, weight=mutual_info_score(*both.T) / math.log(2))
        assert tree.bits[i, j] == pytest.approx(graph[i][j]["weight"], abs=1e-12)
    assert nx.is_tree(tree.graph)
    assert sum(tree.bits[arc] for arc in tree.graph.edges) == pytest.approx(
        nx.maximum_spanning_tree(graph).size("weight")
    )
    frames = learning.tree_script(tree).frames
    assert sum(1 if frame.subject else int(frame.label.split()[1]) for frame in frames[:-1]) == 28


@pytest.mark.parametrize("seed", range(4))
def test_a_tree_is_recovered_from_its_own_samples(seed):
    rng = np.random.default_rng(seed)
    links = [(f"X{x}", [f"X{rng.integers(x)}"], rng.uniform(0.7, 0.9), rng.uniform(0.1, 0.3)) for x in range(1, 12)]
    truth = load(networks.network(networks.binary("X0", [], 0.4), *(networks.binary(*link) for link in links)))
    cases = sample_cases(truth, 8000, seed=seed, missing=0.1 * (seed % 2))
    found = learn(cases).network
    for each in truth.variables:
        assert found[each.name].parents == each.parents
        assert found[each.name].table == pytest.approx(each.table, abs=0.04)
    assert arcs(learn(cases, root="X7").network) == arcs(truth)


def test_counting_with_and_without_a_pseudo_count():
    cases = read_cases(b"wet,RAIN,Other\nYes,yes,a\nYes,yes,b\nno,yes,a\n")
    plain, padded = fit_tables(RAIN, cases), fit_tables(RAIN, cases, pseudo_count=1)
    assert plain.counts["Wet"].tolist() == padded.counts["Wet"].tolist() == [[2, 1], [0, 0]]
    assert np.allclose(plain.network["Wet"].table, [[2 / 3, 1 / 3], [0.5, 0.5]])
    assert np.allclose(padded.network["Rain"].table, [[0.8, 0.2]])
    assert (plain.status, plain.unseen) == ("counted", {"Rain": [], "Wet": [1]})
    assert plain.log_likelihood == pytest.approx([math.log(4 / 27)])
    unused, unseen = learn(cases, structure=RAIN).notes
    assert ("'Other'" in unused, "'Wet' were never seen" in unseen) == (True, True)


def test_a_count_is_not_rounded_in_its_working():
    learned = learn(learning.read_joint("A N\nx 26433\ny 1"))
    assert "26433 + 1" in learned.working("A").to_data()["latex"].replace("{} ", "")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"Rain,Wet\nmaybe,no", "'Rain' holds 'maybe'"), (b"A,B\nx,y", "No column is named")]
)
def test_data_that_does_not_fit_the_network_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        fit_tables(RAIN, read_cases(content))


@pytest.mark.parametrize("seed", range(8))
def test_expected_counts_agree_with_enumeration_case_by_case(seed):
    data = networks.random_network(seed, 6)
    network = load(data)
    cases = sample_cases(network, 12, seed=seed, missing=0.5)
    expect = Expectation(network, cases, Budget())
    expect.step = 5
    counts, log_likelihood = expect([each.table for each in network.variables])
    given = [findings(cases, row) for row in cases.codes]
    assert log_likelihood == pytest.approx(sum(infer(network, each).log_evidence for each in given))
    joints = [oracles.joint(data, each) for each in given]
    posterior = sum(joint / joint.sum() for joint in joints)
    for each, found in zip(network.variables, counts, strict=True):
        assert np.allclose(found.ravel(), np.ravel(oracles.marginal(data, posterior, [*each.parents, each.name])))


@pytest.mark.parametrize("pseudo_count", [0, 0.5])
@pytest.mark.parametrize("seed", range(4))
def test_em_never_lowers_its_objective(seed, pseudo_count):
    network = load(networks.random_network(seed, 6, states=(2, 3)))
    cases = sample_cases(network, 40, seed=seed, missing=0.3).select(network.names[seed % 2 :])
    fit = fit_tables(network, cases, pseudo_count=pseudo_count, seed=seed, max_iterations=30)
    assert np.diff(fit.objective).min() > -1e-9
    assert fit.objective[-1] > fit.objective[0]
    likelihood = sum(infer(fit.network, findings(cases, row)).log_evidence for row in cases.codes)
    prior = sum(pseudo_count * np.log(each.table).sum() for each in fit.network.variables) if pseudo_count else 0
    assert (fit.log_likelihood[-1], fit.objective[-1]) == pytest.approx((likelihood, likelihood + prior))


def test_em_uses_the_incomplete_cases():
    """Wet is always known, so P(Rain, Wet) is P(Wet) from all cases times P(Rain | Wet) from the complete ones."""
    codes = np.array([[0, 0], [1, 0], [0, 1], [1, 1], [-1, 0]], np.int32)
    cases = Cases(RAIN.names, (("yes", "no"),) * 2, codes, np.array([3.0, 1, 1, 3, 8]))
    fit = fit_tables(RAIN, cases, tolerance=1e-14)
    assert fit.status == "converged"
    assert np.allclose(fit.counts["Wet"], [[9, 1], [3, 3]], atol=1e-5)
    assert fit_tables(RAIN, cases, max_iterations=1).status == "unconverged"


@pytest.mark.parametrize(("done", "note"), [(0, "no time for EM"), (2, "at the time limit, after 2 iterations")])
def test_em_that_runs_out_of_time_gives_what_it_has_and_says_so(done, note):
    def clock(_, doing):
        if doing == f"EM, iteration {done + 1}":
            raise LimitExceeded("Time is up.")

    cases = sample_cases(load("sprinkler"), 200, missing=0.5)
    late = learn(cases, budget=Budget(watcher=clock))
    assert (late.fit.status, late.fit.iterations) == ("out of time", done)
    assert note in late.notes[-1]
    name, family = late.network.names[1], [*late.network.variables[1].parents, late.network.names[1]]
    expected = fit_tables(late.network, cases, max_iterations=done).counts[name] if done else cases.counts(family)
    assert np.allclose(late.network[name].table, expected / expected.sum(axis=1, keepdims=True))


def test_a_case_too_unlikely_for_a_float_is_still_weighed():
    network = load(networks.hub(80, (1 - 1e-12, 1e-12)))
    cases = sample_cases(network, 2).select(network.names[1:])
    cases.codes[:] = np.arange(80) // 40
    expect = Expectation(network, cases.aligned(network), Budget())
    _, log_likelihood = expect([each.table for each in network.variables])
    assert log_likelihood == pytest.approx(2 * infer(network, findings(cases, cases.codes[0])).log_evidence)
    assert log_likelihood < -2000


@pytest.mark.parametrize("option", [{"seed": -1}, {"missing": 10}, {"count": 0}])
def test_sampling_refuses_an_option_out_of_range(option):
    with pytest.raises(Refusal, match=next(iter(option))):
        sample_cases(RAIN, **{"count": 5} | option)


@pytest.mark.parametrize("pseudo_count", [0, 2])
def test_every_working_evaluates_to_what_was_learned(pseudo_count):
    wide = load(networks.shaped([[], [0]], [9, 60]))
    for cases in EXAM, sample_cases(load("sprinkler"), 8, missing=0.2), sample_cases(wide, 200):
        learned = learn(cases, pseudo_count=pseudo_count)
        for (i, first), (j, second) in combinations(enumerate(cases.names), 2):
            assert values(learned.tree.working(first, second))[-1] == pytest.approx(learned.tree.bits[i, j])
        for variable in learned.network.variables:
            for row, entries in enumerate(variable.table):
                assert values(learned.working(variable.name, row))[1:] == entries[:32].tolist()
