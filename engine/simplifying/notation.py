"""How probabilities of a network's variables are written."""

from collections.abc import Iterable, Sequence

from ..model.network import Network, joint_states
from ..working.latex import text
from ..working.symbols import symbols


def probability(letter: str, of: Iterable[str], given: Sequence[str] = ()) -> str:
    """P(d | a, b), from pieces of LaTeX."""
    condition = r" \mid " + ", ".join(given) if given else ""
    return f"{letter}({', '.join(of)}{condition})"


def lower(network: Network, names: Iterable[str]) -> list[str]:
    """The symbols for any state of these variables."""
    return [network.compiled(symbols)[network.index[name]].state for name in names]


def rule_for(letter: str, network: Network, name: str, parents: Sequence[str]) -> str:
    return probability(letter, lower(network, [name]), lower(network, parents))


def states_of(network: Network, names: Sequence[str], entry: int) -> list[str]:
    return joint_states([network[name].states for name in names], entry)


def describe(network: Network, names: Sequence[str], entry: int) -> str:
    """'A = a1, B = b2'."""
    states = states_of(network, names, entry)
    return ", ".join(f"{network[name].title} = {state}" for name, state in zip(names, states, strict=True))


def spelled(network: Network, names: Sequence[str], entry: int) -> list[str]:
    """One joint state of these variables, as LaTeX."""
    return list(map(text, states_of(network, names, entry)))


def legend(network: Network, names: Iterable[str]) -> dict[str, str]:
    titles = {network.compiled(symbols)[network.index[name]].variable: network[name].title for name in names}
    return {symbol: title for symbol, title in titles.items() if symbol != title}
