"""The join tree's kernel: each kind of storage and arithmetic, any factors, and what is kept between runs."""

import math
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import numpy as np
import pytest

from belieflab.engine import Budget, ImpossibleEvidence, Refusal, infer, load
from belieflab.engine.inference import jointree_compiled, jointree_layout
from belieflab.engine.inference.jointree_compiled import Compiled
from belieflab.engine.inference.semirings import LOG_SUMS
from belieflab.engine.model.network import Factor
from tests import networks, oracles
from tests.networks import binary, random_evidence, random_network


@pytest.fixture(params=["flat", "dense", "mixed", "flat logs", "dense logs"])
def storage(request, monkeypatch):
    call_cost = {"flat": 10**9, "dense": -(10**9), "mixed": 100}[request.param.split()[0]]
    monkeypatch.setattr(jointree_layout, "CALL_COST", call_cost)
    if "logs" in request.param:
        monkeypatch.setattr(jointree_compiled, "SUMS", LOG_SUMS)
        monkeypatch.setattr(np, "errstate", lambda errstate=np.errstate, **_: errstate(all="ignore"))
    return request.param


def solve(data, evidence=None, **options):
    return infer(load(data), evidence, algorithm="jointree", options=options)


def assert_enumerated(result, data, evidence, number=float):
    assert oracles.flat(result.beliefs) == pytest.approx(
        oracles.flat(oracles.beliefs(data, evidence, number)), abs=1e-9
    )
    assert result.log_evidence == pytest.approx(
        float(Decimal(oracles.probability(data, evidence, number)).ln()), abs=1e-9
    )


@pytest.mark.usefixtures("storage")
def test_beliefs_agree_with_enumeration():
    for seed in range(60):
        data = random_network(seed, 3 + seed % 8, density=0.15 + seed % 4 * 0.2, most_parents=4)
        evidence = random_evidence(seed, data, possible=seed % 3 > 0)
        if oracles.probability(data, evidence):
            assert_enumerated(solve(data, evidence), data, evidence)
        else:
            with pytest.raises(ImpossibleEvidence):
                solve(data, evidence)


@pytest.mark.usefixtures("storage")
def test_a_lambda_keeps_its_figure_for_a_state_ruled_out_above():
    data = networks.network(binary("A", "", 1), binary("B", "A", 1, 0.5), binary("C", "B", 0.2, 0.7))
    up, down = solve(data, {"C": "yes"}).trace.steps
    assert np.multiply(up.values, math.exp(up.log_scale)) == pytest.approx([0.2, 0.7])
    assert down.values == (1, 0)


def test_storage_can_be_forced(storage):
    stages = solve(random_network(3, 14, states=(2, 3), density=0.25)).trace.run.kernel.layout.stages
    kinds = {"flat": {"FlatLevel"}, "dense": {"DenseClique"}, "mixed": {"FlatLevel", "DenseClique"}}
    assert {type(stage).__name__ for stage in stages} == kinds[storage.split()[0]]


@pytest.mark.parametrize("root", ["X0", "X3", "X5"])
@pytest.mark.parametrize("strong", [[1, 1e-200], [1e300, 1], [1, 1e-320], [1e308, 1e308]])
def test_extreme_ratios_pass_through_deterministic_tables(root, strong):
    data = networks.chain(6, link=(1, 0))
    evidence = {"X0": strong, "X1": strong, "X2": [0.2, 0.7], "X4": strong[::-1], "X5": strong[::-1]}
    assert_enumerated(solve(data, evidence, root=root), data, evidence, Decimal)


def test_tables_that_underflow_by_themselves():
    data = networks.network(binary("A", "", 1e-200), binary("B", "A", 1e-200, 0), binary("C", "AB", 1e-200, 0, 0, 0))
    assert_enumerated(solve(data, {"C": "yes"}), data, {"C": "yes"}, Decimal)


def test_any_factors_and_any_wanted_scopes():
    random, scopes = np.random.default_rng(0), [(1, 0), (1, 2), (2, 3), (3, 0)]
    tables = [5 * random.random((3, 3)) for _ in scopes]
    factors = [Factor(scope, table.ravel()) for scope, table in zip(scopes, tables, strict=True)]
    run = Compiled([3] * 4, factors, [(0, 3), (2,)]).rooted(0, Budget()).sum_product({}, Budget())
    joint = np.einsum("ba,bc,cd,da->abcd", *tables)
    assert run.log_total == pytest.approx(math.log(joint.sum()))
    assert run.marginals() == pytest.approx(np.append(joint.sum((1, 2)), joint.sum((0, 1, 3))) / joint.sum())


@pytest.mark.parametrize("root", ["Z", 3, ["A"]])
def test_an_unknown_root_is_refused(root):
    with pytest.raises(Refusal, match="no variable"):
        solve(networks.six_node(), root=root)


def test_roots_are_compiled_once_and_do_not_pile_up():
    network, weights = load(networks.chain(40)), []
    for name in network.names:
        first, second = (infer(network, algorithm="jointree", options={"root": name}).trace for _ in range(2))
        assert first.run.kernel is second.run.kernel
        weights.append(network.nbytes)
    assert weights[0] < weights[-1] < 1.1 * weights[jointree_compiled.MOST_ROOTS]


def test_threads_share_a_network():
    data = random_network(5, 10)
    network, cases = load(data), [random_evidence(seed, data) for seed in range(40)]

    def check(i):
        result = infer(network, cases[i], algorithm="jointree", options={"root": network.names[i % 10]})
        assert_enumerated(result, data, cases[i])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(check, range(40)))


def test_a_large_tree_is_rooted_in_the_middle_of_each_piece_unless_a_root_is_chosen():
    two_chains = [[x - 1] * (x not in (0, 22)) for x in range(22 + 12)]
    network = load(networks.shaped(two_chains, [2] * len(two_chains), zeros=0))

    def roots(**options):
        nodes = infer(network, algorithm="jointree", options=options).trace.nodes
        return sorted(sorted(node.scope) for node in nodes if node.extra["parent"] is None)

    assert roots() == [["V10", "V11"], ["V27", "V28"]]
    assert ["V0", "V1"] in roots(root="V0")
