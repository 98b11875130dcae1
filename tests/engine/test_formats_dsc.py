import re

import pytest

from belieflab.engine.formats import dsc
from belieflab.engine.model.errors import InvalidNetwork, LimitExceeded
from tests.engine.drawn import changed, damaged_outcomes, meaning

LOAN = """belief network "Loans"
node Job { name : "Has a job; or not"; type : discrete [ 2 ] = { "1", "0" }; position : (30, 40); }
node Debt size { type: discrete[3] = {"none", "some", "a lot"}; /* } */ cost: fix = 2.00, observe = 1.00; }
node default { type : discrete [ 2 ] = { "yes", "no" }; }
probability ( Job ) { 0.8, 0.2; }
probability(Debt size) { // 0.1;
  0.5, 0.3, 0.2; }
probability ( default | Job, Debt size ) {
  (0, 0) : 0.1, 0.9; (1, 0) : 0.4, 0.6;
  (0, 1) : 0.2, 0.8; (1, 1) : 0.5, 0.5;
  (0, 2) : 0.3, 0.7; (1, 2) : 1, 0;
}
"""
ROWS = [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6], [0.5, 0.5], [1, 0]]
MEANING = {
    "Job": (("1", "0"), (), [[0.8, 0.2]]),
    "Debt size": (("none", "some", "a lot"), (), [[0.5, 0.3, 0.2]]),
    "default": (("yes", "no"), ("Job", "Debt size"), ROWS),
}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("belief", "\ufeff// Saved today\r\nBelief"),
        ('belief network "Loans"', "diagnostic network Loans { version is 1; }"),
        ("node Job", 'service { name: "Desk"; } properties { type cost = real; } node Job'),
        ("probability (", "partitions { node Job { level 0 state 0 } } probability ("),
        ("(1, 1) :", "default :"),
    ],
)
def test_reads_rows_by_their_indices(old, new):
    read = dsc.read(changed(LOAN, old, new))
    assert (read.name, read.notes, meaning(read)) == ("Loans", (), MEANING)
    assert (read["Job"].label, read["Job"].position) == ("Has a job; or not", (30, 40))


def test_rows_whose_indices_are_all_zero_are_read_in_order():
    text = re.sub(r"\(\d, \d\)", "(0, 0)", LOAN)
    read = dsc.read(text.encode())
    assert read["default"].table[:, 0].tolist() == [0.1, 0.4, 0.2, 0.5, 0.3, 1]
    assert "'default'" in read.notes[0]
    with pytest.raises(InvalidNetwork, match="'default' has a table of 10 numbers"):
        dsc.read(changed(text, "(0, 0) : 1, 0;", ""))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('discrete [ 2 ] = { "1", "0" }', "continuous", "'Job' is a continuous node"),
        ("[3]", "[4]", "'Debt size' lists 3 states but declares '4'"),
        ("probability ( Job ) { 0.8, 0.2; }", "", "'Job' has no table"),
        ("(0, 0) :", "function: max; (0, 0) :", "'default' is given as a function"),
        ("(1, 2) : 1, 0;", "", "no row for Job = 0, Debt size = a lot"),
        ("(1, 2)", "(1, 1)", "two rows for Job = 0, Debt size = some"),
        ("(1, 2)", "(1, 3)", "Line 8: .* index '3' for 'Debt size'"),
        ("(1, 2)", "(1, -1)", "index '-1'"),
        ("(1, 2)", "(1)", "one index per parent"),
        ("0.9; (1, 0) : 0.4,", "0.9, 0.4; (1, 0) :", r"row \(0, 0\) of 3 numbers"),
        ("0.8, 0.2", "0.8, x", "Line 5: the table of 'Job' holds 'x'"),
        ("node default", "nod default", "Line 4"),
    ],
)
def test_refuses(old, new, words):
    with pytest.raises(InvalidNetwork, match=words):
        dsc.read(changed(LOAN, old, new))


def test_a_declared_number_of_states_allocates_nothing():
    with pytest.raises(LimitExceeded, match="'Job'"):
        dsc.read(changed(LOAN, '[ 2 ] = { "1", "0" }', f"[{10**15}]"))


def test_damage_never_crashes():
    assert damaged_outcomes(dsc.read, LOAN) == {"read", "refused"}
