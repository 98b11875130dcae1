"""Users' words stay text in LaTeX, and numbers read as they would by hand."""

import re
from itertools import product

import pytest

from belieflab.engine import Style, explain, infer, load
from belieflab.engine.working import latex
from belieflab.engine.working.symbols import symbols
from belieflab.engine.working.terms import Number
from tests import networks

AWKWARD = ["<b>", "$x_1$", 'a"b', "体温", r"\href{x}{y}", "50% & #1", "}{", "a^b~c|d", "a:b", r"\term{pi}{0}", "\\"]
SPELLED = {"backslash": "\\", "asciicircum": "^", "asciitilde": "~", "less": "<", "greater": ">", "bar": "|"}
PIECE = r"\\text(\w+)\{\}|\\([{}$&#_%])|([^\\{}$&#_%^~<>|])"
TEXT = rf"\\text\{{((?:{PIECE})*)\}}"


def texts(tex):
    r"""What TeX would print for each well-formed `\text{…}`."""
    inside = [re.findall(PIECE, match[1]) for match in re.finditer(TEXT, tex)]
    return ["".join(SPELLED[name] if name else escaped or plain for name, escaped, plain in each) for each in inside]


@pytest.mark.parametrize("word", AWKWARD)
def test_a_name_changes_nothing_but_the_text(word):
    def workings(name):
        states = name, "no"
        network = networks.network(
            networks.binary(name, [], 0.3, states=states) | {"label": f"Cause {name}"},
            networks.binary("Effect", [name], 0.9, 0.2, states=states),
        )
        result = infer(load(network), {"Effect": name}, algorithm="pearl")
        subjects = ["step:1", "step:2", f"belief:{name}", "pi:Effect", "finding:Effect"]
        return [explain(result, *each).latex() for each in product(subjects, [Style(), Style(notation="matrix")])]

    for awkward, ordinary in zip(workings(word), workings("x" + re.sub(r"\D", " ", word)), strict=True):
        assert set(texts(awkward)) <= {word, "no"}
        assert len(texts(awkward)) == len(texts(ordinary))
        assert re.sub(TEXT, "", awkward) == re.sub(TEXT, "", ordinary)


@pytest.mark.parametrize(
    ("words", "expected"), [("a--b", r"\text{a-{}-{}b}"), ("a\n\nb", r"\text{a  b}"), ("a\0", r'\text{a\char"0{}}')]
)
def test_ligatures_and_control_characters_are_defused(words, expected):
    assert latex.text(words) == expected


def test_every_variable_gets_a_symbol_of_its_own():
    names = [*AWKWARD, "Alarm", "alarm", "Age", "X1", "x1", "X2", "John calls", "Jam", "1", "2"]
    found = symbols(load(networks.network(*(networks.binary(name, [], 0.5) for name in names))))
    assert len({each.state for each in found}) == len({each.variable for each in found}) == len(names)
    assert all(re.fullmatch(r"([A-Z]|\\mathit\{[A-Za-z]+\})(_\{\d+\})?", each.variable) for each in found)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (Number(0), "0"),
        (Number(0.99999999), "1"),
        (Number(0.28417), "0.2842"),
        (Number(0.15625), "0.1563"),
        (Number(2.5e-7), r"{2.5{\times}10^{-7}}"),
        (Number(3.25, -1500), r"{3.25{\times}10^{-1500}}"),
        (Number(9.99999, -1500), r"{1{\times}10^{-1499}}"),
    ],
)
def test_numbers_have_four_figures(number, expected):
    assert latex.render(number) == expected
