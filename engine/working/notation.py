"""How workings write probabilities, joint states and tables. A scope is some variables, by index."""

from collections.abc import Iterable, Sequence

from ..model.network import Network, joint_states
from .latex import text
from .symbols import factor_symbol, symbols

MOST_NAMED = 12


def probability(of: Iterable[str], given: Sequence[str] = (), letter: str = "P") -> str:
    """P(d | a, b), from pieces of LaTeX."""
    condition = r" \mid " + ", ".join(given) if given else ""
    return f"{letter}({', '.join(of)}{condition})"


def probability_title(of: str, given: Sequence[str]) -> str:
    """The same in plain text."""
    return f"P({of} | {', '.join(given)})" if given else f"P({of})"


def factor_tex(network: Network, scope: Sequence[int], arguments: Sequence[str]) -> str:
    """A table of the network with an argument for each of its variables: P(c | a, b), or ψ_AB(a, b)."""
    if network.directed:
        return probability(arguments[-1:], arguments[:-1])
    return f"{factor_symbol(network, scope)}({', '.join(arguments)})"


def lower(network: Network, scope: Iterable[int]) -> list[str]:
    """The symbols for any state of these variables."""
    every = network.compiled(symbols)
    return [every[x].state for x in scope]


def legend(network: Network, scope: Sequence[int], most: int = MOST_NAMED) -> dict[str, str]:
    """What the first few symbols stand for, unless that is plain."""
    every = network.compiled(symbols)
    titles = {every[x].variable: network.variables[x].title for x in scope[:most]}
    return {symbol: title for symbol, title in titles.items() if symbol != title}


def states_of(network: Network, scope: Sequence[int], entry: int) -> list[str]:
    return joint_states([network.variables[x].states for x in scope], entry)


def settings(network: Network, scope: Sequence[int], entry: int) -> list[str]:
    """'A = a1', 'B = b2'."""
    states = states_of(network, scope, entry)
    return [f"{title} = {state}" for title, state in zip(network.titles(scope), states, strict=True)]


def spelled(network: Network, scope: Sequence[int], entry: int) -> list[str]:
    """One joint state, as LaTeX."""
    return list(map(text, states_of(network, scope, entry)))


def at_entry(head: str, network: Network, scope: Sequence[int], entry: int) -> str:
    """ψ(a1, b2)."""
    return head + "(" + r",\allowbreak ".join(spelled(network, scope, entry)) + ")"
