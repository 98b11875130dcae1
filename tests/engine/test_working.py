"""Every working evaluates to what the trace recorded, and cites its inputs and table rows truthfully."""

from decimal import Decimal
from functools import cache
from itertools import product
from unittest.mock import Mock

import networkx as nx
import pytest

from belieflab.engine import Refusal, Style, explain, infer, load
from tests import networks, oracles, terms
from tests.engine import cases
from tests.engine.textbook import Textbook, normalised

STYLES = [
    {"notation": notation, "subscripts": subscripts, "figures": figures}
    for notation, subscripts, figures in product(["sums", "matrix"], ["child", "both"], ["by_hand", "normalised"])
]
each_style = pytest.mark.parametrize("style", STYLES, ids=lambda style: " ".join(style.values()))


class Marker:
    """Marks the workings of one run against the textbook."""

    def __init__(self, network, evidence):
        self.textbook = Textbook(network, evidence)
        self.result = infer(load(network), evidence, algorithm="pearl")
        self.expected = cache(self.expected)

    def subjects(self):
        steps = [f"step:{step}" for step in self.result.trace.ids]
        own = [f"{topic}:{name}" for topic in ("belief", "pi", "lambda") for name in self.result.beliefs]
        return [*steps, *own, *(f"finding:{name}" for name in self.textbook.evidence), "evidence"]

    def expected(self, subject, figures):
        book, (topic, _, which) = self.textbook, subject.partition(":")
        if topic == "evidence":
            return [Decimal(self.result.log_evidence).exp()]
        if topic == "step":
            step = self.result.trace.step(int(which))
            topic, vector = step.kind, book.message(step)
        else:
            vector = {"belief": book.belief, "pi": book.pi, "lambda": book.lambda_, "finding": book.finding}[topic](
                which
            )
        return normalised(vector) if (topic, figures) == ("lambda", "normalised") else vector

    def mark(self, subject, **choices):
        style = Style(**choices)
        working = explain(self.result, subject, style).to_data()
        terms.check_equations(working)
        expected = self.expected(subject, style.figures)
        assert (working["subject"], working["entries"]) == (subject, len(expected))
        assert terms.close(conclusion(working), expected[working["start"] : working["stop"]]), subject
        if subject != "evidence":
            self.check_citations(working, style.figures)
        return working

    def check_citations(self, working, figures):
        for equation in terms.equations(working):
            for number in terms.numbers(equation["term"]):
                if "input" in number:
                    source = self.expected(working["inputs"][number["input"]]["subject"], figures)
                    assert terms.close(terms.entries(number), [source[number["entry"]]]), working["subject"]


def conclusion(working):
    """The figures that a working ends with: an equation per entry, or one for the whole vector."""
    last = working["blocks"][-1]["equations"]
    if last[-1]["entry"] is None:
        return terms.entries(last[-1]["term"])
    assert not last[-1]["proportional"]
    by_entry = {equation["entry"]: terms.evaluate(equation["term"]) for equation in last}
    return [by_entry[entry] for entry in range(working["start"], working["stop"])]


def folded(working):
    numbers = [number for equation in terms.equations(working) for number in terms.numbers(equation["term"])]
    return [number["folded"] for number in numbers if "folded" in number]


@pytest.mark.parametrize("kind", cases.KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_every_subject_in_every_style(kind, seed):
    marker = Marker(*kind(seed))
    for subject, style in product(marker.subjects(), STYLES):
        marker.mark(subject, **style)


@pytest.mark.parametrize("kind", cases.KINDS)
@pytest.mark.parametrize("seed", range(40))
def test_the_probability_of_the_evidence(kind, seed):
    network, evidence = kind(seed)
    working = Marker(network, evidence).mark("evidence")
    assert terms.close(conclusion(working), [oracles.probability(network, evidence, Decimal)])


@pytest.mark.parametrize("seed", range(12))
def test_following_inputs_ends_at_findings_priors_and_leaves(seed):
    marker = Marker(*cases.polytree(seed))
    book = marker.textbook

    def findings_behind(subject):
        inputs = explain(marker.result, subject).inputs
        return (
            {subject} if subject.startswith("finding:") else set().union(*(findings_behind(i.subject) for i in inputs))
        )

    for name in book.variables:
        behind = {subject.removeprefix("finding:") for subject in findings_behind(f"belief:{name}")}
        only_those = oracles.beliefs(book.network, {each: book.evidence[each] for each in behind})
        assert marker.result.beliefs[name] == pytest.approx(only_those[name])


@pytest.mark.parametrize("seed", range(12))
def test_the_rows_shown_are_the_tables_own(seed):
    marker = Marker(*cases.polytree(seed))
    variables = marker.textbook.variables
    for name in variables:
        working, rows = marker.mark(f"pi:{name}"), oracles.rows(marker.textbook.network, name)
        (table,) = working["tables"]
        assert (table["keys"], table["total"]) == (variables[name]["parents"], len(rows))
        for row in table["rows"]:
            given, entries = rows[row["index"]]
            assert row["states"] == [variables[parent]["states"][state] for parent, state in given.items()]
            assert [cell["value"] for cell in row["cells"]] == entries
        cells = {row["index"]: row["cells"] for row in table["rows"]}
        for equation in terms.equations(working):
            read = [number for number in terms.numbers(equation["term"]) if "input" not in number]
            assert read == [cells[row][equation["entry"]] for row in equation["rows"]]


@each_style
def test_a_big_table_is_folded(style):
    network = networks.shaped([[], [], [], [], [0, 1, 2, 3]], [4, 4, 4, 4, 3], zeros=0)
    marker = Marker(network, {"V4": [1, 2, 5]})
    assert folded(marker.mark("pi:V4", **style)) == [256 - 12] * 3
    for step in marker.result.trace.steps[4:]:
        working = marker.mark(f"step:{step.id}", **style)
        assert folded(working) == [64 - 12] * 4
        assert {row for each in terms.equations(working) for row in each["rows"]} == {
            row["index"] for row in working["tables"][0]["rows"]
        }


def test_terms_that_an_observed_parent_cancels_are_left_out():
    network = networks.shaped([[], [], [0, 1]], [5, 5, 2], zeros=0)
    working = Marker(network, {"V0": "s3"}).mark("pi:V2")
    assert [len(equation["term"]["args"]) for equation in terms.equations(working)] == [5, 5]
    assert working["remarks"] == ["Terms whose π is 0 are left out."]


@each_style
def test_many_states_come_page_by_page(style):
    marker = Marker(networks.shaped([[], [0]], [70, 50]), {"V1": list(range(50))})
    for subject in "step:1", "step:2", "belief:V0", "pi:V1", "lambda:V0", "finding:V1":
        starts = [0]
        while (working := marker.mark(subject, start=starts[-1], **style))["stop"] < working["entries"]:
            starts.append(working["stop"])
        assert starts == list(range(0, working["entries"], 32))


def test_a_later_page_shows_the_columns_that_it_reads():
    network = networks.shaped([[], [0]], [2, 50])
    working = Marker(network, {}).mark("pi:V1", start=32)
    (table,), (variable,) = working["tables"], (each for each in network["variables"] if each["name"] == "V1")
    assert list(table["columns"]) == variable["states"][32:]
    assert [[cell["value"] for cell in row["cells"]] for row in table["rows"]] == [
        row[32:] for row in variable["table"]
    ]


@pytest.fixture(scope="module")
def hub():
    return Marker(networks.hub(1500), {f"Y{i}": "yes" if i < 1000 else "no" for i in range(1499)})


@each_style
def test_a_hub_keeps_figures_that_no_float_holds(hub, style):
    assert folded(hub.mark("lambda:Hub", **style)) == [1500 - 12] * 2
    for subject in "belief:Hub", "pi:Y1499", f"step:{len(hub.result.trace)}", "evidence":
        assert len(hub.mark(subject, **style)["latex"]) < 3000


def test_a_belief_shades_the_two_halves():
    result = infer(load("burglary"), {"John calls": "yes"}, algorithm="pearl")
    shade = {side: set(names) for side, names in explain(result, "belief:Alarm").shade.items()}
    assert shade == {"pi": {"Burglary", "Earthquake"}, "lambda": {"John calls", "Mary calls"}}
    shade = {side: set(names) for side, names in explain(result, "belief:Burglary").shade.items()}
    assert shade == {"pi": set(), "lambda": {"Alarm", "Earthquake", "John calls", "Mary calls"}}


@pytest.mark.parametrize("seed", range(10))
def test_the_halves_of_a_polytree_are_what_removing_the_variable_leaves(seed):
    data = networks.random_polytree(seed, 12)
    network = load(data)
    result = infer(network, networks.random_evidence(seed, data, observed=0.4))
    for x, name in enumerate(network.names):
        rest = nx.restricted_view(network.graph.to_undirected(), [x], [])
        for kind, neighbours in ("pi", network.parents[x]), ("lambda", network.children[x]):
            side = sorted(v for u in neighbours for v in nx.node_connected_component(rest, u))
            assert explain(result, f"belief:{name}").shade[kind] == [network.names[v] for v in side]


def test_a_partial_run_shades_the_variables_that_send_nothing_up():
    result = infer(load("asia"), algorithm="pearl", options={"partial": True})
    network = result.trace.network
    for x, name in enumerate(network.names):
        joined = nx.node_connected_component(network.graph.to_undirected(), x) - {x}
        shade = explain(result, f"belief:{name}").shade
        assert sorted(shade["pi"] + shade["lambda"]) == sorted(network.names[v] for v in joined)
        assert {network.names[y] for y in network.children[x]} <= set(shade["lambda"])


def test_the_workings_of_a_whole_run_do_not_each_walk_it_again():
    result = infer(load(networks.chain(100)))
    result.trace.inputs = Mock(wraps=result.trace.inputs)
    for name in result.beliefs:
        explain(result, f"belief:{name}")
    assert result.trace.inputs.call_count <= 3 * len(result.trace)


@pytest.mark.parametrize(
    ("style", "written"),
    [
        ({}, r"\lambda_{E}(d)"),
        ({"subscripts": "both"}, r"\lambda_{ED}(d)"),
        ({"notation": "matrix"}, r"P(E \mid C\&D)"),
    ],
)
def test_the_notations_of_the_lecture_and_the_exam(style, written):
    marker = Marker(networks.six_node(), {"A": "a1", "C": "c2", "F": "f2"})
    (step,) = (step for step in marker.result.trace.steps if (step.sender, step.receiver) == ("E", "D"))
    latex = marker.mark(f"step:{step.id}", **style)["latex"]
    assert written in latex
    assert r"\mathbf{0.58}" in latex


@pytest.mark.parametrize(
    ("subject", "start", "problem"),
    [
        ("step:0", 0, "no step '0'"),
        ("step:9", 0, "from 1 to 8"),
        ("step:²", 0, "no step"),
        ("belief:alarm", 0, "Did you mean 'Alarm'"),
        ("finding:Alarm", 0, "no finding on 'Alarm'"),
        ("why", 0, "no working for 'why'"),
        ("belief:Alarm", 2, "from 0 to 1"),
        ("pi:Alarm", -1, "from 0 to 1"),
    ],
)
def test_what_does_not_exist_is_refused(subject, start, problem):
    with pytest.raises(Refusal, match=problem):
        explain(infer(load("burglary"), algorithm="pearl"), subject, Style(start=start))
