"""Get a network from wherever a user has it, and save one."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike
from os.path import realpath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .examples import example, gallery, is_example
from .formats import native, read_network, write_network
from .model.errors import InvalidNetwork, Refusal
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


def save(network: Network, path: str | PathLike[str]) -> list[str]:
    """Write a file in the format that its extension says, and return notes on what had to change.

    A file that is already there is replaced only once the new one is whole.
    """
    content, notes = write_network(network, Path(path).name)
    target = Path(realpath(path))
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.write_bytes(content)
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"Cannot write {quoted(str(path))}: {error.strerror}.") from None
    return notes
