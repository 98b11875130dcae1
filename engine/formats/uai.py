"""The UAI competitions' format: a Bayesian network or a Markov field, with numbers in place of names."""

import math
import re
from collections.abc import Sequence

from ..model.errors import InvalidNetwork, LimitExceeded
from ..model.fields import build_field
from ..model.limits import DEFAULT_LIMITS, Budget, Limits
from ..model.network import Array, Network
from ..model.validation import Declaration, build_network, check_variable_count
from ..model.wording import counted, listed, quoted
from .names import Written
from .tables import Tables, by_variable
from .text import at_line, decode, numbers, spelled

MOST_STATES = 1_000_000
"""In all. A variable that is in no table has states that the file only declares."""


class _Words:
    """A file's words, taken in order."""

    def __init__(self, text: str, limits: Limits) -> None:
        self._text = re.sub("#.*", "", text)
        self._words, self._next, self._budget = self._text.split(), 0, Budget(limits)

    def take(self, count: int, what: str) -> list[str]:
        self._budget.check()
        self._next += count
        if self._next > len(self._words):
            raise self.fault(f"the file ends before the end of {what}.")
        return self._words[self._next - count : self._next]

    def whole(self, what: str, least: int = 0, most: float = math.inf) -> int:
        (word,) = self.take(1, what)
        if not (re.fullmatch("[0-9]{1,18}", word) and least <= int(word) <= most):
            bounds = f"from {least}" + (f" to {most}" if most < math.inf else " up")
            raise self.fault(f"{what} must be a whole number {bounds}, not {quoted(word)}.")
        return int(word)

    def finish(self) -> None:
        if self._next < len(self._words):
            raise self.fault(f"the file goes on after its last table, with {quoted(self.take(1, '')[0])}.")

    def fault(self, problem: str) -> InvalidNetwork:
        """A refusal at the line of the word last taken."""
        rest = "".join(self._text.split(maxsplit=min(self._next, len(self._words)))[self._next :])
        return at_line(self._text[: len(self._text) - len(rest)].rstrip().count("\n") + 1, problem)


def read(content: bytes, limits: Limits = DEFAULT_LIMITS) -> Network:
    words = _Words(decode(content), limits)
    (kind,) = words.take(1, "its header")
    if kind.upper() not in ("BAYES", "MARKOV"):
        raise words.fault(f"only BAYES and MARKOV networks are supported, not {quoted(kind)}.")
    sizes = _sizes(words, limits)
    scopes = [_scope(words, number + 1, len(sizes)) for number in range(words.whole("the number of tables"))]
    factors = [_factor(words, number, scope, sizes) for number, scope in enumerate(scopes, 1)]
    words.finish()
    states = {str(x): _numbered(size) for x, size in enumerate(sizes)}
    if kind.upper() == "MARKOV":
        declared = [Declaration(name, its_states, (), ()) for name, its_states in states.items()]
        return build_field(declared, [(scope, values.tolist()) for scope, values in factors], limits=limits)
    tables = Tables(states, limits)
    given = by_variable([(scope[-1], (scope[:-1], values)) for scope, values in factors], states)
    declared = [Declaration(name, states[name], given[name][0], tables.flat(name, *given[name])) for name in states]
    return build_network(declared, limits=limits)


def write(network: Network) -> Written:
    lines = ["BAYES" if network.directed else "MARKOV", str(len(network)), " ".join(map(str, network.sizes))]
    lines += [str(len(network.factors)), *(" ".join(map(str, (len(scope), *scope))) for scope, _ in network.factors)]
    for scope, values in network.factors:
        lines += ["", str(len(values)), *map(spelled, values.reshape(-1, network.sizes[scope[-1]]))]
    return Written("\n".join(lines) + "\n", _losses(network))


def _sizes(words: _Words, limits: Limits) -> list[int]:
    count = words.whole("the number of variables")
    check_variable_count(count, limits)
    sizes = [words.whole(f"the number of states of variable {x}", 1) for x in range(count)]
    if sum(sizes) > MOST_STATES:
        largest = str(sizes.index(max(sizes)))
        problem = f"declares {max(sizes):,} states, and the limit for all variables together is {MOST_STATES:,}."
        raise LimitExceeded(f"Variable {quoted(largest)} {problem}", [largest])
    return sizes


def _scope(words: _Words, number: int, variables: int) -> list[int]:
    count = words.whole(f"the number of variables in table {number}", 1, variables)
    return [words.whole(f"each variable of table {number}", 0, variables - 1) for _ in range(count)]


def _factor(words: _Words, number: int, scope: Sequence[int], sizes: Sequence[int]) -> tuple[list[str], Array]:
    names = [str(x) for x in scope]
    place = f"{number} (on variable{'s' * (len(names) > 1)} {listed(names)})"
    count = words.whole(f"the size of table {place}")
    if count != math.prod(sizes[x] for x in scope):
        raise words.fault(f"table {place} declares {counted(count, 'number')}, which is not one per joint state.")
    values = numbers(" ".join(words.take(count, f"table {place}")), f"Table {place}", names)
    if len(values) != count:
        raise words.fault(f"the numbers of table {place} must have only white space between them.")
    return names, values


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(count)))


def _losses(network: Network) -> list[str]:
    variables, notes = network.variables, []
    if renamed := [f"{quoted(name)} is {x}" for x, name in enumerate(network.names) if name != str(x)]:
        notes.append(f"UAI has no names, so the variables are numbered in order: {listed(renamed)}.")
    if any(each.states != _numbered(len(each.states)) for each in variables):
        notes.append("UAI has no names for states, so they are numbered in order from 0.")
    lost = {
        "the network's name": network.name,
        "display names": any(each.label for each in variables),
        "positions": any(each.position for each in variables),
    }
    if any(lost.values()):
        notes.append(f"UAI cannot hold {listed([what for what, present in lost.items() if present], word='or')}.")
    return notes
