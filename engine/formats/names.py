"""Names that a format can hold, and notes on those that had to change."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..model.network import Network, Variable
from ..model.validation import MOST_NOTES
from ..model.wording import counted, listed, quoted

Spelling = Callable[[str], str]
"""The nearest that a format comes to a name. It is never empty, and stays valid with `_2` after it."""


class Written(NamedTuple):
    """A file's text, to be saved as UTF-8, and what had to change on the way."""

    text: str
    notes: Sequence[str] = ()


SIGNS = {"<": " lt ", "<=": " le ", ">": " gt ", ">=": " ge ", "+": " plus"}


def identifier(name: str) -> str:
    """ASCII letters, digits and underscores, starting with a letter."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    letters = re.sub(r"[<>]=?|\+$", lambda sign: SIGNS[sign[0]], letters)
    word = name if re.fullmatch(r"\w+", name, re.ASCII) else re.sub(r"\W+", "_", letters, flags=re.ASCII).strip("_")
    return word if word[:1].isalpha() else f"x{word}"


def one_line(name: str) -> str:
    """Any text but control characters and white space at the ends."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]", " ", name).strip() or "_"


def unique(names: Sequence[str], spell: Spelling) -> list[str]:
    """Each name as it is spelled, numbered where two would collide. One that needs no change keeps its spelling."""
    spellings = [spell(name) for name in names]
    taken, tried = set(names).intersection(spellings), Counter[str]()
    for at, (name, stem) in enumerate(zip(names, spellings, strict=True)):
        if stem != name:
            while spellings[at] in taken:
                tried[stem] += 1
                spellings[at] = f"{stem}_{tried[stem] + 1}"
            taken.add(spellings[at])
    return spellings


def respelled(network: Network, name: Spelling, state: Spelling) -> tuple[list[Variable], list[str]]:
    """The variables as a format can hold them, and notes. A changed name becomes the label, if there was none."""
    names = dict(zip(network.names, unique(network.names, name), strict=True))
    variables, notes = [], []
    for each in network.variables:
        new, states, label = names[each.name], tuple(unique(each.states, state)), each.label
        if new != each.name:
            label = label or each.name
            notes.append(f"Variable {quoted(each.name)} is saved as {quoted(new)}.")
        changes = [f"{quoted(a)} is saved as {quoted(b)}" for a, b in zip(each.states, states, strict=True) if a != b]
        if changes:
            notes.append(f"In {quoted(each.name)}, state {listed(changes)}.")
        parents = tuple(names[parent] for parent in each.parents)
        variables.append(replace(each, name=new, states=states, parents=parents, label=label))
    return variables, abridged(notes)


def abridged(notes: Sequence[str]) -> list[str]:
    """The first notes, and a count of the rest."""
    rest = len(notes) - MOST_NOTES
    return [*notes[:MOST_NOTES], *[f"And {counted(rest, 'more change')} like these."] * (rest > 0)]


def titled(network: Network, spell: Spelling) -> tuple[str, list[str]]:
    """The network's name as a format can hold it, and a note if it changed."""
    name = network.name and spell(network.name)
    return name, [f"The network's name {quoted(network.name)} is saved as {quoted(name)}."] * (name != network.name)
