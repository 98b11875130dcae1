"""Short symbols for variables: A for Alarm, and a for one of its states."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model.network import Network


class Symbol(NamedTuple):
    letters: str
    number: str

    @property
    def variable(self) -> str:
        return self._tex(self.letters)

    @property
    def state(self) -> str:
        return self._tex(self.letters.lower())

    def _tex(self, letters: str) -> str:
        stem = letters if len(letters) == 1 else rf"\mathit{{{letters}}}"
        return f"{stem}_{{{self.number}}}" if self.number else stem


_SHORTENINGS: list[Callable[[list[str]], str]] = [
    lambda words: words[0][0].upper(),
    lambda words: "".join(word[0] for word in words[:3]).upper(),
    lambda words: words[0][:2].title(),
    lambda words: words[0][:3].title(),
    lambda words: "".join(word[:2].title() for word in words[:3]),
]


def symbols(network: Network) -> list[Symbol]:
    """For each variable, the shortest abbreviation that no other could claim, or else X with a number."""
    chosen: dict[int, Symbol] = {}
    for shorten in _SHORTENINGS:
        wanted = {x: _abbreviated(each.title, shorten) for x, each in enumerate(network.variables) if x not in chosen}
        claims = Counter(symbol.state for symbol in [*chosen.values(), *wanted.values()] if symbol)
        chosen |= {x: symbol for x, symbol in wanted.items() if symbol and claims[symbol.state] == 1}
    taken = set(chosen.values())
    spare = (symbol for number in range(1, len(network) + 1) if (symbol := Symbol("X", str(number))) not in taken)
    return [chosen.get(x) or next(spare) for x in range(len(network))]


def _abbreviated(title: str, shorten: Callable[[list[str]], str]) -> Symbol | None:
    words, numbers = re.findall("[A-Z]?[a-z]+|[A-Z]", title), re.findall("[0-9]{1,6}", title)
    return Symbol(shorten(words), numbers[-1] if numbers else "") if words else None


def subscript(network: Network, scope: Sequence[int]) -> str:
    """Variables as a subscript: 45 for x4 and x5, AB for A and B, and with commas wherever that could be misread."""
    every = network.compiled(symbols)
    names = [every[x].number if network.compiled(_all_numbered) else every[x].variable for x in scope[:12]]
    return ("" if all(len(name) == 1 for name in names) else ",").join(names + [r"\dots"] * (len(scope) > 12))


def factor_symbol(network: Network, scope: Sequence[int]) -> str:
    """A Markov field's factor: φ on one variable, and ψ on several."""
    return (r"\phi" if len(scope) == 1 else r"\psi") + f"_{{{subscript(network, scope)}}}"


def _all_numbered(network: Network) -> bool:
    every = network.compiled(symbols)
    return len({symbol.letters for symbol in every}) == 1 and all(symbol.number for symbol in every)
