"""Likelihood weighting's blind spot: parents' states too rare to be drawn, which would explain the findings far better.

Then all the samples may weigh the same, so that their effective number gives no sign of it.
"""

import math
from functools import reduce

import numpy as np

from ..model.evidence import Evidence
from ..model.network import Array
from ..model.wording import listed
from .arithmetic import log, log_sum
from .forward_sampler import Forward
from .sampling import Doubt
from .sampling_trace import allowed_states

LARGEST_SHARE = 0.1
"""How much one sample that was never drawn may weigh, against all that were."""


def unseen_weight(forward: Forward, evidence: Evidence, samples: int) -> Doubt | None:
    """Findings with the same parents are judged together, by the weight that they give each row of parents' states."""
    network, allowed = forward.network, allowed_states(forward.network, evidence)
    siblings: dict[tuple[int, ...], list[int]] = {}
    for x in forward.log_weights:
        siblings.setdefault(network.parents[x], []).append(x)
    for parents, found in siblings.items():
        logs: Array = np.sum([forward.log_weights[x] for x in found], axis=0)
        visits = forward.visits[parents].astype(float)
        unseen = reduce(np.kron, [allowed[u] for u in parents], np.ones(1, bool)) & (visits == 0)
        if logs[unseen].max(initial=-np.inf) > math.log(LARGEST_SHARE) + log_sum(logs + log(visits)):
            return Doubt(
                "a doubtful estimate, which may have missed the best explanation",
                f"No sample drew the states of {listed(network.titles(parents), most=5)} that best explain "
                f"{listed(network.titles(found), most=5)}. If they are possible, one such sample would shift the "
                "estimate far beyond its error bands. Try more samples, Gibbs sampling or an exact algorithm.",
                10 * samples,
            )
    return None
