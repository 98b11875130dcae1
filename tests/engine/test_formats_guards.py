"""Files that could be misread without a sign, or cost far more than their size."""

import pytest

from belieflab.engine import Refusal
from belieflab.engine.formats import bif, dsc, genie, hugin, native, netica, xmlbif
from belieflab.engine.formats.names import identifier

RAGGED = """node A { states = ("a" "b"); } node B { states = ("x" "y" "z"); }
potential (A) { data = (.5 .5); } potential (B | A) { data = ((.5 .5) (0 0) (.3 .7)); }"""


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (hugin, RAGGED, "brackets 2 numbers as a row"),
        (xmlbif, "<a>" * 3000 + "</a>" * 3000, "nested more than 100 deep"),
        (dsc, "probability(A){" + "1;" * 600_000 + "}", "more than 500,000 rows"),
        (netica, "a b {" * 3000, "nested too deeply"),
        (bif, "variable A {" * 20_001, "20,001 variables"),
        (hugin, "node A {" * 20_001, "20,001 variables"),
        (xmlbif, "</VARIABLE>" * 20_001, "20,001 variables"),
        (genie, "<cpt >" * 20_001, "20,001 variables"),
        (native, '{"states": ' * 50_000, "50,000 variables"),
    ],
    ids=[
        "ragged",
        "deep",
        "long",
        "deep blocks",
        "many in BIF",
        "many in NET",
        "many in XMLBIF",
        "many in XDSL",
        "JSON",
    ],
)
def test_the_refusal_names_the_cause(reader, text, cause):
    with pytest.raises(Refusal, match=cause):
        reader.read(text.encode())


@pytest.mark.parametrize("note", [b"url = http://example.org/a;", b"with no semicolon"])
def test_a_bif_property_does_not_swallow_the_row_after_it(note):
    text = b"""variable A { type discrete [2] {a, b}; } variable B { type discrete [2] {x, y}; }
        probability (A) { table .5, .5; }
        probability (B | A) { default .5, .5;
          property NOTE (a) .1, .9;
          (b) .2, .8; }"""
    network = bif.read(text.replace(b"NOTE", note))
    assert network.variables[1].table[0].tolist() == pytest.approx([0.1, 0.9])


def test_a_respelled_range_still_says_which_side_it_is_on():
    assert [identifier(state) for state in ("<7.5", ">=7.5", "12+")] == ["lt_7_5", "ge_7_5", "x12_plus"]
