"""Get a network from wherever a user has it."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from .examples import example, gallery, is_example
from .formats import native, read_network
from .model.errors import InvalidNetwork
from .model.limits import DEFAULT_LIMITS, Limits
from .model.network import Network
from .model.wording import quoted, suggestion


def load(source: str | PathLike[str] | Mapping[str, Any], *, limits: Limits = DEFAULT_LIMITS) -> Network:
    """The network that an example's id, a file's path or parsed JSON stands for."""
    if isinstance(source, Mapping):
        return native.from_data(source, limits)
    if isinstance(source, str) and is_example(source):
        return example(source)
    path = Path(source)
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        raise InvalidNetwork(f"There is no file or example {quoted(str(path))}.{suggestion(path, gallery())}") from None
    except OSError as error:
        raise InvalidNetwork(f"Cannot read {quoted(str(path))}: {error.strerror}.") from None
    return read_network(content, path.name, limits)
