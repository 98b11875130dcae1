"""Seeded networks with evidence that Pearl's algorithm can answer."""

from random import Random

import networkx as nx

from tests import networks


def skeleton(network, observed=()):
    """The undirected graph, less the arcs that leave an observed variable."""
    graph = nx.Graph()
    for each in network["variables"]:
        graph.add_node(each["name"])
        graph.add_edges_from((parent, each["name"]) for parent in each["parents"] if parent not in observed)
    return graph


def observed_in(evidence):
    return {name for name, finding in evidence.items() if isinstance(finding, str)}


def polytree(seed):
    network = networks.random_polytree(seed, size=1 + seed % 8)
    return network, networks.random_evidence(seed, network)


def cut_loops(seed):
    """A network with loops, and evidence that cuts every one."""
    rng = Random(seed)
    while True:
        network = networks.random_network(rng.random(), size=6)
        evidence = networks.random_evidence(rng.random(), network, observed=0.35)
        if not nx.is_forest(skeleton(network)) and nx.is_forest(skeleton(network, observed_in(evidence))):
            return network, evidence


def likelihoods(seed):
    """Findings on nearly every variable, and few that stop a message."""
    network = networks.random_polytree(seed, size=7, states=(2, 2, 3), apart=0)
    return network, networks.random_evidence(seed, network, observed=0.15, likelihoods=0.75)


def extreme(seed):
    """Likelihoods anywhere in the range of a float, which no run in plain floats survives."""
    rng, (network, evidence) = Random(seed), likelihoods(seed)
    for name in sorted(evidence.keys() - observed_in(evidence)):
        evidence[name] = [weight * 10.0 ** rng.randint(-300, 300) for weight in evidence[name]]
    return network, evidence


KINDS = [polytree, cut_loops, likelihoods, extreme]
