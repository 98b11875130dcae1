"""The past of a long run, in bounded memory."""

from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    """`kept` has iteration 0, the `first` few after it, and every `stride`th.

    Whenever that makes more than `most`, the stride grows by `factor`.
    """

    def __init__(self, start: T, most: int, *, first: int = 0, factor: int = 2) -> None:
        self.kept, self.stride = {0: start}, 1
        self._most, self._first, self._factor = most, first, factor

    def add(self, t: int, moment: T) -> None:
        if self._keeps(t):
            self.kept[t] = moment
        if len(self.kept) > self._most:
            self.stride *= self._factor
            self.kept = {earlier: each for earlier, each in self.kept.items() if self._keeps(earlier)}

    def _keeps(self, t: int) -> bool:
        return t <= self._first or t % self.stride == 0
