"""What multiplying and summing out mean on clique tables: in floats, in logarithms, or with max in place of Σ."""

from abc import ABC, abstractmethod

import numpy as np

from ..model.network import Array
from .arithmetic import FLOATS, LOGARITHMS, Arithmetic
from .projections import Projection

LOG_TINY = np.log(np.finfo(float).tiny)


class Semiring(ABC):
    arithmetic: Arithmetic = LOGARITHMS
    times: np.ufunc = np.add
    over: np.ufunc = np.subtract
    one = 0.0
    least = np.array(np.finfo(float).min)
    """What stands for the smallest number above zero."""

    @abstractmethod
    def marginal(self, table: Array, onto: Projection) -> Array: ...

    def divisor(self, vector: Array) -> Array:
        """The vector with its zeros replaced, so that 0/0 = 0."""
        return np.maximum(vector, self.least)

    def in_logs(self) -> "Semiring":
        return self

    def from_logs(self, logs: Array) -> Array:
        """Raises FloatingPointError if a number cannot be held."""
        return logs

    def condition(self, table: Array, onto: Projection) -> Array:
        """λ(S) = Σ_R ψ. It is returned, and ψ is divided by it in place."""
        message = self.marginal(table, onto)
        onto.spread(self.over, table, self.divisor(message))
        return message


class _Sums(Semiring):
    arithmetic, times, over, one = FLOATS, np.multiply, np.divide, 1.0
    least = np.array(np.finfo(float).smallest_subnormal)

    def marginal(self, table: Array, onto: Projection) -> Array:
        return onto.sum(table)

    def in_logs(self) -> Semiring:
        return LOG_SUMS

    def from_logs(self, logs: Array) -> Array:
        if ((logs < LOG_TINY) & (logs > -np.inf)).any():
            raise FloatingPointError("An entry is too small for a float.")
        return np.exp(logs, logs)


class _LogSums(Semiring):
    def marginal(self, table: Array, onto: Projection) -> Array:
        """ln Σ exp(t) = top + ln Σ exp(t − top)"""
        shifted = table.copy()
        tops = MAXIMA.condition(shifted, onto)
        logs: Array = tops + np.log(onto.sum(np.exp(shifted, shifted)))
        return logs


class _Maxima(Semiring):
    def marginal(self, table: Array, onto: Projection) -> Array:
        return onto.max(table)


SUMS, LOG_SUMS, MAXIMA = _Sums(), _LogSums(), _Maxima()
