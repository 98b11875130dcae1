"""Pearl's algorithm beside an uncut loop answers exactly the variables that the loop cannot affect."""

import math

import networkx as nx
import pytest

from belieflab.engine import UncutLoop, explain, infer, load
from tests import networks, oracles, terms


def partly(network, evidence):
    return infer(load(network), evidence, algorithm="pearl", options={"partial": True})


def unaffected(network, evidence):
    graph = nx.DiGraph((u, each["name"]) for each in network["variables"] for u in each["parents"])
    graph.add_nodes_from(each["name"] for each in network["variables"])

    def clear(name):
        kept = {name, *evidence}.union(*(nx.ancestors(graph, each) for each in (name, *evidence)))
        uncut = [(u, x) for u, x in graph.subgraph(kept).edges if not isinstance(evidence.get(u), str)]
        return not nx.cycle_basis(nx.Graph(uncut))

    return set(filter(clear, graph))


@pytest.mark.parametrize("seed", range(120))
def test_it_answers_all_that_it_can_and_nothing_else(seed):
    network = networks.random_network(seed, 8, density=0.35)
    evidence = networks.random_evidence(seed, network, observed=0.12, likelihoods=0.08)
    if not (names := unaffected(network, evidence)):
        with pytest.raises(UncutLoop):
            partly(network, evidence)
        return
    result, exact = partly(network, evidence), oracles.beliefs(network, evidence)
    assert oracles.flat(result.beliefs) == pytest.approx(oracles.flat({x: exact[x] for x in names}), abs=1e-9)
    assert result.log_evidence == pytest.approx(math.log(oracles.probability(network, evidence)), abs=1e-9)
    own = [f"{topic}:{name}" for topic in ("belief", "pi", "lambda") for name in names]
    for subject in ["evidence", *own, *(f"step:{step}" for step in result.trace.ids)]:
        terms.check_equations(explain(result, subject).to_data())


def test_the_six_node_exercise_gets_pi_of_d_but_not_of_e():
    result = partly(networks.six_node(), {"A": "a1"})
    assert (result.status, set(result.loop), list(result.beliefs)) == ("partial", set("CDE"), list("ABCD"))
    assert result.beliefs["D"]["d1"] == pytest.approx(0.594)


def test_a_finding_that_cuts_the_loop_is_in_neither_half():
    result = infer(load("six-nodes"), {"A": "a1", "C": "c2", "F": "f2"}, algorithm="pearl")
    meaning = explain(result, "belief:D").meaning
    assert meaning.startswith("With C = c2 cutting the loop, D splits")
    assert "parents (A = a1) and E⁻ through its children (F = f2)" in meaning
