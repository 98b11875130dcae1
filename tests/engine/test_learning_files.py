"""CSV files and joint tables, as people really save and type them."""

import csv
import gzip
import io

import numpy as np
import pytest

from belieflab.engine import LimitExceeded, load
from belieflab.engine.learning import InvalidData, prepare, read_cases, read_joint, sample_cases, write_cases
from tests.networks import binary, network

CLEAN = "Côte,Pet,Wet\nyes,None,no\nno,cat,yes\nyes,?,no\nyes,cat,no\nno,None,yes\n"
ROWS = [["yes", "None", "no"], ["no", "cat", "yes"], ["yes", None, "no"], ["yes", "cat", "no"], ["no", "None", "yes"]]
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons with a mark": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    "Unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "Windows": CLEAN.encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r").encode(),
    "gzipped": gzip.compress(CLEAN.encode()),
    "title": f"Our survey\n\n{CLEAN}".encode(),
    "title with a comma": f"Our survey, March\n{CLEAN.replace(',', ';')}".encode(),
    "padded title": f'"Survey, March",,\n,,\n{CLEAN}'.encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n").encode(),
    "spaces": CLEAN.replace(",", " , ").replace("\n", "\xa0\n").encode(),
    "case": CLEAN.replace("\nyes,cat,no", "\nYES,cat,No").encode(),
    "quoted": "\n".join('"' + line.replace(",", '", "') + '"' for line in CLEAN.splitlines()).encode(),
    "trailing commas": CLEAN.replace("\n", ",\n").encode(),
    "empty first column": ("," + CLEAN.replace("\n", "\n,")).encode(),
    **{f"missing as {mark!r}": CLEAN.replace("?", mark).encode() for mark in ("", "NA", "N/A", "#N/A", "NaN", " ")},
}


def rows_of(cases):
    return [[None if c < 0 else states[c] for states, c in zip(cases.states, row, strict=True)] for row in cases.codes]


def table(**columns):
    lines = zip(*([name, *values] for name, values in columns.items()), strict=True)
    return read_cases("\n".join(";".join(map(str, line)) for line in lines).encode())


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_reads_the_same(way):
    cases = read_cases(SAVED[way])
    assert (cases.names, rows_of(cases)) == (("Côte", "Pet", "Wet"), ROWS)
    assert any("not UTF-8" in note for note in cases.notes) == (way == "Windows")


HEADER, BODY = CLEAN.partition("\n")[0] + "\n", CLEAN.partition("\n")[2] * 8
NUMBERED = "".join(f"{number},{line}\n" for number, line in enumerate(BODY.splitlines(), 1))
DRESSED = {
    "a title with as many commas": ("Pets, coasts, and wet\n" + HEADER + BODY, "Line 1 was taken for a title"),
    "a title with more": ("Pets, coasts, rain, and so on\n\n" + HEADER + BODY, "Line 1 was taken for a title"),
    "groups above the names": ("Home,,Weather\n" + HEADER + BODY, "Line 1 was taken for a title"),
    "questions below them": (HEADER + "By the sea?,Which pet?,Rain?\n" + BODY, "Line 2 was taken for a second header"),
    "totals": (HEADER + BODY + "Total,,24\n", "Line 42 was taken for totals"),
    "a source": (HEADER + BODY + "\nFrom our survey\n", "Line 43 was taken for totals or a remark"),
    "an index": ("," + HEADER + NUMBERED, "row names"),
    "R's write.table": ((HEADER + NUMBERED).replace(",", " "), "row names"),
}


@pytest.mark.parametrize("way", DRESSED)
def test_what_is_no_case_is_skipped_with_a_note(way):
    text, note = DRESSED[way]
    cases = read_cases(text.encode())
    assert (cases.names, rows_of(cases)) == (("Côte", "Pet", "Wet"), ROWS * 8)
    assert note in cases.notes[0]


def test_the_user_may_say_where_the_header_is():
    content = DRESSED["questions below them"][0].encode()
    assert read_cases(content, header_line=2).names == ("By the sea?", "Which pet?", "Rain?")
    with pytest.raises(InvalidData, match="line 99"):
        read_cases(content, header_line=99)


def test_a_file_of_counts_is_not_taken_for_four_cases():
    cases = read_cases(b"Rain,Wet,Freq\nno,no,59\nno,yes,9\nyes,no,2\nyes,yes,30\n")
    assert cases.counts(cases.names).tolist() == [[59, 9], [2, 30]]
    plain = read_cases(b"Rain,Wet,N\nno,no,1\nno,yes,2\nyes,no,2\nno,no,3\n")
    assert (plain.names, "'N' was taken for a variable" in plain.notes[0]) == (("Rain", "Wet", "N"), True)


def test_counts_may_list_only_the_joint_states_that_occurred():
    lines = [",".join([*f"{5 * row:08b}", str(row + 1)]) for row in range(52)]
    assert read_cases("\n".join(["A,B,C,D,E,F,G,H,Count", *lines]).encode()).weights.sum() == 52 * 53 / 2


@pytest.mark.parametrize(
    "rising", ["657 1.032 2.482", "921,5 1.026,5 3.114,5", "657 1,032 $2,482.5", "0.5 1.032 2", "−12 −1.5 2"]
)
def test_numbers_are_binned_in_their_order_however_they_are_written(rising):
    cases, _ = prepare(table(Pay=rising.split()[::-1], Wet="xyz"), bins={"Pay": 3})
    assert list(cases.states[0]) == rising.split()


def test_a_whole_number_is_one_state_with_or_without_its_point():
    assert table(Flag=["1", "0", "1.0", "1", "-2", "-1"], Wet="xyxyxy").states[0] == ("-2", "-1", "0", "1")


def test_a_file_with_no_header_keeps_its_first_row_and_says_so():
    content = CLEAN.partition("\n")[2].encode()
    cases = read_cases(content)
    assert (cases.names[0], rows_of(cases)) == ("Column 1", ROWS)
    assert "Line 1 was taken for a case" in cases.notes[0]
    assert len(read_cases(NUMBERED.encode())) == 40
    assert read_cases(content, header_line=1).names == ("yes", "None", "no")


def test_a_header_repeated_by_joining_files_is_skipped():
    cases = read_cases((CLEAN * 2).encode())
    assert (cases.names, rows_of(cases)) == (("Côte", "Pet", "Wet"), ROWS * 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "yes,cat\n", "Line 7 has 2 cells, but line 1 has 3"),
        ("Title\n\n" + CLEAN.replace("no,cat,yes", "no,cat,yes,no"), "Line 5 has 4 cells, but line 3 has 3"),
        ('A,B\n"two\nlines",y\nx\nx,y\n', "Line 4 has 1 cell"),
        ("A,B\nx,y,z\nx,y,z\nx,y,z\n", "Line 2 has 3 cells, but line 1 has 2"),
        ('A,B\nx,y\nx,"y\nx,y\n', "Line 3 has a quotation mark left open"),
        ("A,A\nx,y\n", "named 'A'"),
        ("A,B\n", "no cases"),
        (" \n,,\n", "empty"),
        ("PK\3\4\0\0\0\0\1\2\0", "not a text file"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(content, cause):
    with pytest.raises(InvalidData, match=cause):
        read_cases(content.encode())


def test_limits_on_unpacked_size_columns_and_states():
    with pytest.raises(LimitExceeded, match="unpacked"):
        read_cases(gzip.compress(CLEAN.encode() * 100), most_bytes=1000)
    with pytest.raises(LimitExceeded, match="251 columns"):
        table(**{f"c{j}": "ab" for j in range(251)})
    with pytest.raises(LimitExceeded, match="201 states"):
        prepare(table(A=range(201), B="x" * 201), keep=["A"])


def test_identifiers_are_left_out_and_numbers_binned_unless_the_user_chooses():
    heights = [f"{150 + (7 * i % 30) / 2}".replace(".", ",") for i in range(30)]
    read = table(Id=range(30), Name=[f"p{i}" for i in range(30)], Height=heights, Year=[1, 2, 10] * 10, Note="?" * 30)
    cases, columns = prepare(read)
    assert [column.kind for column in columns] == ["identifiers", "identifiers", "numbers", "states", "empty"]
    assert cases.states == (("150,0 to 154,5", "155,0 to 159,5", "160,0 to 164,5"), ("1", "2", "10"))
    assert cases.counts(["Height"]).tolist() == [10, 10, 10]
    assert [note.split("'")[1] for note in cases.notes] == ["Id", "Name", "Height", "Note"]
    chosen, _ = prepare(read, keep=["Id"], bins={"Height": 2}, leave_out=["Year", "Name"])
    assert (chosen.names, list(map(len, chosen.states))) == (("Id", "Height"), [30, 2])
    with pytest.raises(InvalidData, match="does not hold numbers"):
        prepare(read, bins={"Name": 2})


def test_slips_are_pointed_out():
    cases, columns = prepare(
        table(Wet=["no", "yse"] + ["yes", "no"] * 49 + ["no"], Size=[i / 7 for i in range(100)] + ["#REF!"])
    )
    assert "'yse' only once" in cases.notes[0]
    assert "taken as missing: '#REF!'" in cases.notes[2]
    assert columns[1].missing == 1


def test_sampled_cases_are_safe_in_a_spreadsheet_and_read_back_the_same():
    states = [("=1+1", "@SUM(A1)"), ("NA", "?"), ("-2+3", "-1"), ("'=x", 'a,"b"'), ("+", "'90s")]
    data = network(*(binary(f"=V{x}", [], 0.5, states=each) for x, each in enumerate(states)))
    cases = sample_cases(load(data), 60, missing=0.1)
    content = write_cases(cases)
    cells = {cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row}
    assert {cell for cell in cells if cell[0] in "=+-@"} == {"-1"}
    again = read_cases(content)
    assert (again.names, rows_of(again)) == (cases.names, rows_of(cases))


@pytest.mark.parametrize(
    "text",
    [
        "  c1d1 c1d2\ne1  .1  .2\ne2 .3   .4",
        "\tc1d1\tc1d2\ne1\t0,1\t0,2\ne2\t0,3\t0,4\n",
        "| E | c1 d1 | c1 d2 |\n|---|---|---|\n| e1 | 1/10 | 1/5 |\n| e2 | 30% | 40% |",
        ";C=c1 & D=d1;C=c1 & D=d2\nE=e1;.1;.2\nE=e2;.3;.4",
        "C, D, E, P\nc1, d1, e1, .1\nc1, d1, e2, .3\nC1, d2, e1, .2\nc1, d2, e2, .4",
        "C D E P(C,D,E)\nc1 d1 e1 .1\nc1 d1 e2 .3\nc1 d2 e1 .2\nc1 d2 e2 .4",
    ],
)
def test_a_joint_table_in_any_form(text):
    cases = read_joint(text)
    assert (cases.names, cases.states, cases.joint) == (("C", "D", "E"), (("c1",), ("d1", "d2"), ("e1", "e2")), True)
    assert np.allclose(cases.counts(["E", "D"]), [[0.1, 0.2], [0.3, 0.4]])


def test_a_joint_table_may_be_counts_or_slightly_off():
    counted, off = read_joint("a1 a2\nb1 3 1\nb2 0 4"), read_joint("A P\nx .5\ny .49")
    assert (counted.joint, counted.counts(["A"]).tolist()) == (False, [3, 5])
    assert off.weights.sum() == pytest.approx(1)
    assert "summed to 0.99" in off.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A P\nx .5\ny .3", "sums to 0.8"),
        ("A P\nx 1.5\ny -.5", "Line 3 holds '-.5'"),
        ("A\tN\nx\t2,000\ny\t500", "'2,000' could be read two ways"),
        ("A P\nx nan", "Line 2 holds 'nan'"),
        ("A P\nx .5\nX .5", "Line 3 gives X a second time"),
        ("a1 a2\nb1 .5 .2\nb2 .3", "Line 3 needs a label such as e1, and then 2 numbers"),
        ("a1 a2\na1 .5 .5", "exactly one state"),
        ("x .5\ny .5", "Line 1 must name"),
        ("", "headings"),
    ],
)
def test_a_faulty_joint_table_is_refused(text, cause):
    with pytest.raises(InvalidData, match=cause):
        read_joint(text)
