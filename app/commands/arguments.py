"""A question about a network, as the command line writes it."""

from collections.abc import Callable, Sequence
from typing import Any

import click
import orjson

from belieflab.engine import InvalidEvidence, Network
from belieflab.engine.inference import ALGORITHMS
from belieflab.engine.model.wording import quoted

evidence_option = click.option(
    "--evidence", "-e", multiple=True, metavar="NAME=STATE", help="Or NAME=0.8,0.1 for a likelihood."
)
_OPTIONS = [
    evidence_option,
    click.option(
        "--do", multiple=True, metavar="NAME=STATE", help="Intervene: force a state, and cut the arcs into it."
    ),
    click.option("--option", "-o", "options", multiple=True, metavar="KEY=VALUE", help="Such as root=A or cutset=C,D."),
    click.option("--algorithm", default="auto", show_default=True, type=click.Choice(["auto", *ALGORITHMS])),
]


def algorithm_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the parameters of `read_question`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def read_question(
    network: Network, evidence: Sequence[str], do: Sequence[str], options: Sequence[str], algorithm: str
) -> dict[str, Any]:
    """The arguments of `infer`."""
    return {
        "evidence": read_findings(network, evidence),
        "do": {name: str(state) for name, state in read_findings(network, do).items()},
        "algorithm": algorithm,
        "options": dict(map(_option, options)),
    }


def read_findings(network: Network, pairs: Sequence[str]) -> dict[str, str | list[float]]:
    findings: dict[str, str | list[float]] = {}
    for pair in pairs:
        name, value = _split(network, pair)
        finding = value if value in network[name].states else _likelihood(value) or value
        if findings.setdefault(name, finding) != finding:
            raise InvalidEvidence(f"There are two different findings on {quoted(name)}.")
    return findings


def _split(network: Network, pair: str) -> tuple[str, str]:
    """Names and states may hold '=' themselves, so split where the left side names a variable."""
    splits = [(pair[:at], pair[at + 1 :]) for at, character in enumerate(pair) if character == "="]
    if not splits:
        raise InvalidEvidence(f"Write it as NAME=STATE, not {quoted(pair)}.")
    splits += [(name.strip(), value.strip()) for name, value in splits]
    return next((split for split in splits if split[0] in network.index), splits[0])


def _option(pair: str) -> tuple[str, object]:
    """A value is JSON or plain text. A root is always a name, and a cutset may be names between commas."""
    key, _, value = pair.partition("=")
    try:
        return key, value if key == "root" else orjson.loads(value)
    except orjson.JSONDecodeError:
        return key, value.split(",") if key == "cutset" else value


def _likelihood(value: str) -> list[float] | None:
    try:
        return [float(number) for number in value.split(",")] if "," in value else None
    except ValueError:
        return None
