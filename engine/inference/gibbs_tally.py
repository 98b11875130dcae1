"""What each Gibbs chain has counted, and how well the chains agree."""

from collections.abc import Sequence

import numpy as np

from ..model.network import Array, Network
from .arithmetic import Segments
from .projections import Index
from .sampling_trace import Estimate

MOST_R_HAT = 1000
"""Chains that never move have an infinite R̂, which reads as this."""


class ChainTally:
    """`counts[state, chain]`. Sweeps are counted across the chains in turn, so a checkpoint may fall within a round."""

    def __init__(self, network: Network, chains: int, checkpoints: Sequence[int]) -> None:
        self.estimates: list[Estimate] = []
        self.counts, self.lengths = np.zeros((sum(network.sizes), chains)), np.zeros(chains)
        self._places = Segments(network.sizes).starts[:, None] * chains + np.arange(chains)
        self._ahead, self._seen = sorted(checkpoints, reverse=True), 0

    @property
    def done(self) -> bool:
        return not self._ahead

    def add(self, states: Index) -> None:
        """One sweep of every chain, or of as many as the last checkpoint still needs."""
        chains, first = len(self.lengths), 0
        places = self._places + states * chains
        while self._ahead and first < chains:
            stop = min(chains, first + self._ahead[-1] - self._seen)
            np.add.at(self.counts.ravel(), places[:, first:stop].ravel(), 1.0)
            self.lengths[first:stop] += 1
            self._seen, first = self._seen + stop - first, stop
            if self._seen == self._ahead[-1]:
                self.estimates.append(self._estimate(self._ahead.pop()))

    def _estimate(self, total: int) -> Estimate:
        """spread = C / (C − 1) Σ_c (count_c − p length_c)², over C chains.

        The effective sample size is the fewest independent samples that would give some belief as large an error. For
        that, a state seen only rarely counts as having p = 0.05: its few visits say little about the chains.
        """
        chains, counts = np.count_nonzero(self.lengths), self.counts.sum(axis=1)
        p = counts / total
        spread = ((self.counts - p[:, None] * self.lengths) ** 2).sum(axis=1) * chains / max(chains - 1, 1)
        lump = max(float((spread / (total * np.maximum(p * (1 - p), 0.05))).max()), 1)
        return Estimate(total, counts, total, spread, total / lump, lump)

    def r_hats(self) -> Array:
        """Gelman and Rubin's R̂ for every state: √(variance over all chains / mean variance within one)."""
        shares, length = self.counts / self.lengths, self.lengths.mean()
        within, between = (shares * (1 - shares)).mean(axis=1), shares.var(axis=1, ddof=1)
        squares = (length - 1) / length * (1 + between / np.maximum(within, 1e-12))
        r_hats: Array = np.sqrt(np.clip(squares, 1, MOST_R_HAT**2))
        return r_hats

    def strays(self) -> Array:
        """For every state, how far one chain's share lies from the others', if far beyond their scatter, or else 0.

        One trapped chain among many hardly moves R̂.
        """
        shares = self.counts / self.lengths
        gaps = np.sort(np.abs(shares - np.median(shares, axis=1, keepdims=True)), axis=1)
        return np.where(gaps[:, -1] > np.maximum(0.3, 8 * gaps[:, 3 * len(self.lengths) // 4]), gaps[:, -1], 0)
