"""Network files: one module per format."""

import gzip
import zlib
from collections.abc import Callable
from typing import NamedTuple

from ..model.errors import InvalidNetwork, LimitExceeded, Refusal
from ..model.limits import DEFAULT_LIMITS, Limits
from ..model.network import Network
from ..model.wording import listed, quoted
from . import bif, dsc, genie, hugin, native, netica, uai, xmlbif
from .names import Written

MOST_BYTES = 256 * 2**20


class Format(NamedTuple):
    """A file is saved with the first of `endings`."""

    endings: tuple[str, ...]
    read: Callable[[bytes, Limits], Network]
    write: Callable[[Network], Written] | None = None


FORMATS = {
    "json": Format((".json",), native.read, native.write),
    "bif": Format((".bif",), bif.read, bif.write),
    "xmlbif": Format((".xml", ".xmlbif", ".bifxml", ".xbif"), xmlbif.read, xmlbif.write),
    "net": Format((".net",), hugin.read, hugin.write),
    "xdsl": Format((".xdsl",), genie.read, genie.write),
    "uai": Format((".uai",), uai.read, uai.write),
    "dne": Format((".dne",), netica.read),
    "dsc": Format((".dsc",), dsc.read),
}
READERS = {ending: each.read for each in FORMATS.values() for ending in each.endings}
WRITERS = {ending: each.write for each in FORMATS.values() if each.write for ending in each.endings}


def read_network(
    content: bytes, filename: str, limits: Limits = DEFAULT_LIMITS, most_bytes: int = MOST_BYTES
) -> Network:
    """The network in a file's bytes. The file's extension, in any letter case, says which format it is.

    A gzipped file may unpack to `most_bytes`.
    """
    reader = READERS.get(_ending(filename))
    if reader is None:
        endings = listed(list(READERS), most=len(READERS), word="or")
        raise InvalidNetwork(f"Cannot open {quoted(filename)}: a network file's name must end in {endings}.")
    return reader(unpacked(content, most_bytes), limits)


def write_network(network: Network, filename: str) -> tuple[bytes, list[str]]:
    """The bytes of a file of this name, and notes on what its format could not hold as it was."""
    writer = WRITERS.get(_ending(filename))
    if writer is None:
        endings = listed(list(WRITERS), most=len(WRITERS), word="or")
        raise Refusal(f"Cannot save as {quoted(filename)}: the name must end in {endings}.")
    text, notes = writer(network)
    content = text.encode()
    return gzip.compress(content, mtime=0) if filename.lower().endswith(".gz") else content, list(notes)


def _ending(filename: str) -> str:
    return "".join(filename.lower().removesuffix(".gz").rpartition(".")[1:])


def unpacked(content: bytes, most_bytes: int) -> bytes:
    """A file's bytes, whether or not it is gzipped."""
    if not content.startswith(b"\x1f\x8b"):
        return content
    stream = zlib.decompressobj(wbits=31)
    try:
        result = stream.decompress(content, most_bytes + 1)
    except zlib.error:
        raise InvalidNetwork("The gzipped file is damaged.") from None
    if len(result) > most_bytes:
        raise LimitExceeded(f"The file, unpacked, is larger than the limit of {most_bytes / 2**20:g} MB.")
    if not stream.eof:
        raise InvalidNetwork("The gzipped file is cut short.")
    if stream.unused_data.strip(b"\0"):
        raise InvalidNetwork("The gzipped file has more than one part. Unpack it first.")
    return result
