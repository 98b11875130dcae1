"""Reading and writing UAI."""

import pytest

from belieflab.engine import InvalidNetwork, LimitExceeded, load
from belieflab.engine.formats import uai
from tests import networks

FILE = """# 1 2 3
BAYES
3
2 2 3
3
3 2 1 0  # the child is last
1 2
1 1
12 .1 .9 .2 .8 .3 .7 .4 .6 .5 .5 .6 .4
3 0.5 0.25 0.25
2 0.125 0.875
"""


def read(old="", new=""):
    assert old in FILE
    return uai.read(FILE.replace(old, new).encode())


def test_tables_follow_the_scopes():
    network = read()
    assert (network["0"].parents, network["2"].states) == (("2", "1"), ("0", "1", "2"))
    assert network["0"].table[:, 0].tolist() == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    assert network["1"].table.tolist() == [[0.125, 0.875]]


def test_a_markov_field_keeps_its_weights():
    network = uai.read(b"MARKOV 3 2 3 2  2 2 1 0 1 0  6 1 2 3 4 5 6  2 7 0")
    assert (network.directed, network.sizes) == (False, (2, 3, 2))
    assert [(scope, list(values)) for scope, values in network.factors] == [((1, 0), [*range(1, 7)]), ((0,), [7, 0])]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("BAYES", "CREDAL", "Line 2: .*'CREDAL'"),
        ("2 2 3", "2 0 3", "Line 4: the number of states of variable 1"),
        ("3 2 1 0", "3 2 1 3", "Line 6: each variable of table 1"),
        ("1 1\n", "1 0\n", "'0' has two tables"),
        ("3 0.5", "4 0.5", r"Line 10: table 2 \(on variable 2\) declares 4"),
        (" 0.875", "", "Line 11: the file ends before the end of table 3"),
        ("0.875", "0.875\n\n7", "Line 13: .*after its last table"),
        ("0.875", "inf", "Table 3 .* holds 'inf'"),
        ("0.875", "0,875", "Line 11: .*only white space"),
        ("0.875", "2", "'1', row 1 sums to 2.125"),
    ],
)
def test_a_fault_is_refused_with_its_place(old, new, cause):
    with pytest.raises(InvalidNetwork, match=cause):
        read(old, new)


@pytest.mark.parametrize("content", [b"MARKOV 999999999999", b"MARKOV 1 999999999999 0"])
def test_a_declared_size_past_the_limit_is_refused(content):
    with pytest.raises(LimitExceeded, match="999,999,999,999"):
        uai.read(content)


def test_the_notes_say_what_the_format_loses():
    names, states, title = uai.write(load(networks.sprinkler())).notes
    assert "'Cloudy' is 0, 'Sprinkler' is 1" in names
    assert "states" in states
    assert "network's name" in title
    assert not uai.write(read()).notes
