"""Generalised belief propagation: messages between overlapping regions of variables."""

from collections.abc import Sequence

from ..model.evidence import Evidence
from ..model.limits import Budget
from ..model.network import Network
from ..structure.regions import RegionGraph
from ..structure.regions_clusters import covering, default_clusters, read_clusters
from ..structure.triangulation import Scope
from .approximation import Approximation
from .gbp_layout import Layout
from .gbp_rules import Rules
from .gbp_trace import RegionTrace
from .iteration import Iterations, Stopping
from .options import below


def gbp(
    network: Network,
    evidence: Evidence,
    budget: Budget,
    *,
    clusters: Sequence[Sequence[str]] | None = None,
    damping: float = 0.5,
    tolerance: float = 1e-6,
    max_iterations: int = 500,
) -> Approximation:
    """Iterate until each region's belief is the marginal of its parents'. `clusters` default to the short loops."""
    stopping, damping = Stopping(tolerance, max_iterations), below("damping", damping, 1)
    scopes = None if clusters is None else read_clusters(network, clusters, budget)
    layout = network.compiled(_Layouts).of(scopes, budget)
    trace = RegionTrace(evidence, Rules(layout, evidence, damping), chosen=scopes is not None)
    return Iterations(trace.run(), stopping, budget).result("gbp", trace, damping)


class _Layouts:
    """A network keeps the layout of its default clusters, and that of the last ones given."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.kept: dict[tuple[Scope, ...] | None, Layout] = {}

    @property
    def nbytes(self) -> int:
        return sum(layout.nbytes for layout in self.kept.values())

    def of(self, scopes: tuple[Scope, ...] | None, budget: Budget) -> Layout:
        network, kept = self.network, self.kept
        if scopes in kept:
            kept[scopes].check(budget)
            return kept[scopes]
        clusters = default_clusters(network, budget) if scopes is None else covering(network, scopes)
        layout = Layout(network, RegionGraph(clusters, budget), budget)
        self.kept = {key: each for key, each in kept.items() if None in (key, scopes)} | {scopes: layout}
        return layout
