"""Seeded damage to good input. FUZZ=100 in the environment tries a hundred times as much."""

import os
import re
from copy import deepcopy

EFFORT = int(os.environ.get("FUZZ", 1))

ODD = ["", "-1", "0", "1e999", "1e-999", "nan", "inf", "9" * 30, "9" * 5000, "1/0", ".", "٣", "²", "ß", "\0", "\ufeff"]
ODD += [*"\"'\\(){}[]<>,;:=|&%$#*!\n\r\t\u2028", "/*", "//", "<!--", "]]>", "&#0;", "&x;", "{{", "}}", "```", "---"]
ODD += ["(" * 2000, "[" * 2000, "{" * 2000, "<a>" * 2000, " " * 5000]

WORDS = ["", " ", "X0", "yes", "\ud800", "\0", "name", "position", "label", "evidence", "pi:X1", "step:0", "x" * 300]
NUMBERS = [-1, 0, 1, 2, 3, 1000, 10**9, 2**63, 2**64, 10**400, 0.5, -0.5, 5e-324, 1e-300, 1e-9, 1e9, 1e300, -1e308]
NUMBERS += [float("nan"), float("inf")]


def damaged(rng, content):
    """Bytes with a few words dropped, repeated, swapped or replaced, or with the end cut off."""
    words = re.findall(rb"[\w.]+|\s+|.", content, re.DOTALL)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        at, other = rng.randrange(len(words) + 1), rng.randrange(len(words) + 1)
        odd, run = rng.choice(ODD).encode(), words[other : other + rng.choice([1, 1, 5, 30])]
        length, new = rng.choice(
            [(1, []), (9, []), (1, [odd]), (1, [odd]), (0, [odd]), (0, run), (1, run[:1]), (1, [rng.randbytes(1)])]
        )
        words[at : at + length] = new
    return b"".join(words[: rng.randint(0, len(words))] if rng.random() < 0.05 else words)


def junk(rng, depth=0):
    kind = rng.randrange(5 if depth < 2 else 3)
    if kind < 3:
        return rng.choice([WORDS, NUMBERS, [None, True, False]][kind])
    inner = [junk(rng, depth + 1) for _ in range(rng.randrange(3))]
    return inner if kind == 3 else {rng.choice(WORDS): each for each in inner}


def spoiled(rng, data):
    """JSON data with a value or two changed. Most keep their type, so that they get past the schema."""
    data = deepcopy(data)
    for _ in range(rng.choice([1, 1, 2])):
        container, key = _place(rng, data)
        old = container[key]
        if rng.random() < 0.3:
            container[rng.choice([key, *WORDS]) if isinstance(container, dict) and rng.random() < 0.3 else key] = junk(
                rng
            )
        elif isinstance(old, str):
            container[key] = rng.choice(
                [rng.choice(WORDS), damaged(rng, old.encode(errors="replace")).decode("latin-1")]
            )
        elif isinstance(old, list | dict):
            container[key] = type(old)() if isinstance(old, dict) else rng.choice([[], old[:1], old[1:], old * 2])
        else:
            container[key] = not old if isinstance(old, bool) else rng.choice(NUMBERS)
    return data


def _place(rng, container):
    key = rng.choice(list(container) if isinstance(container, dict) else range(len(container)))
    inner = container[key]
    return _place(rng, inner) if inner and isinstance(inner, list | dict) and rng.random() < 0.75 else (container, key)
