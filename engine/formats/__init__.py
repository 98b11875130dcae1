"""Network files: one module per format."""

from pathlib import PurePath

from ..model.errors import InvalidNetwork
from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Network
from ..model.wording import listed, quoted
from . import native

READERS = {".json": native.read}


def read_network(content: bytes, filename: str, limits: Limits = DEFAULT_LIMITS) -> Network:
    """The network in a file's bytes. The file's extension, in any letter case, says which format it is."""
    reader = READERS.get(PurePath(filename).suffix.lower())
    if reader is None:
        endings = listed(list(READERS), word="or")
        raise InvalidNetwork(f"Cannot open {quoted(filename)}: a network file's name must end in {endings}.")
    return reader(content, limits)
