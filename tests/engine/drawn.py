"""What the tests of the editors' file formats share."""

import re
from random import Random

from belieflab.engine.formats.native import from_data
from belieflab.engine.model.errors import InvalidNetwork, LimitExceeded
from tests.networks import network, variable

STRAYS = [*'(){};,|="\\%#<>/-\n', "/*", "//", "0", "1e999", "9" * 30, "nan", "é", "node", "default"]


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1).encode()


def meaning(read):
    return {each.name: (each.states, each.parents, each.table.round(12).tolist()) for each in read.variables}


def damaged_outcomes(read, text, count=300):
    """Whether each of some damaged copies is read or refused. Any other error escapes."""
    rng, pieces, outcomes = Random(0), re.findall(r"[\w.]+|\s+|.", text), set()
    for _ in range(count):
        copy = list(pieces)
        for at in rng.sample(range(len(copy)), rng.randint(1, 2)):
            copy[at] = rng.choice(["", rng.choice(STRAYS), rng.choice(pieces), f"{copy[at]} {copy[at]}"])
        try:
            read("".join(copy).encode())
            outcomes.add("read")
        except (InvalidNetwork, LimitExceeded):
            outcomes.add("refused")
    return outcomes


def awkward():
    return from_data(
        network(
            variable("体温", ["<b>", 'a"b', "c:\\"], ["node", "$x_1$"], [[1 / 3, 2 / 3, 0]] * 3 + [[1e-300, 0, 1]]),
            variable("node", ["1", "0"], [], [[0.25, 0.75]]) | {"position": [-30, 45]},
            variable("$x_1$", ["50% ; }", "高"], [], [[0.1, 0.9]]) | {"position": [200, 45], "label": "=1+1"},
            name='The "odd" one',
        )
    )
