"""The networks that requests name, kept with whatever was compiled for them."""

import marshal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from threading import Lock
from typing import Any

from cachetools import LRUCache

from belieflab.engine import Limits, Network
from belieflab.engine.examples import example
from belieflab.engine.formats import native
from belieflab.engine.model.validation import check_variable_count


class NetworkCache:
    """Keyed by content and bounded in bytes. A string is only ever an example's id, never a path."""

    def __init__(self, size: int, limits: Limits) -> None:
        self._limits = limits
        self._kept: LRUCache[bytes, Network] = LRUCache(size, getsizeof=lambda network: network.nbytes)
        self._lock = Lock()

    @contextmanager
    def use(self, given: object) -> Iterator[Network]:
        """The network is weighed after its use, when it holds all that was compiled."""
        if isinstance(given, str):
            yield example(given)
            return
        if isinstance(given, dict) and isinstance(variables := given.get("variables"), list):
            check_variable_count(len(variables), self._limits)  # before the time goes into hashing it
        key = _digest(given)
        with self._lock:
            network = self._kept.get(key)
        network = network or native.from_data(given, self._limits)
        try:
            yield network
        finally:
            with self._lock, suppress(ValueError):  # one larger than the whole cache is not kept
                self._kept.pop(key, None)
                self._kept[key] = network

    def clear(self) -> None:
        with self._lock:
            self._kept.clear()


def _digest(data: Any) -> bytes:
    """Marshal's version 2 writes equal data alike. orjson would reserve gigabytes for a list of millions."""
    return sha256(marshal.dumps(data, 2)).digest()
