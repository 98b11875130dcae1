"""Every discrete generator, over hundreds of seeds, against a student who shares no code with it."""

import zlib
from collections import Counter
from random import Random

import networkx as nx
import numpy as np
import orjson
import pytest

from belieflab.engine.practice import GENERATORS, continuous, generate, mark
from belieflab.engine.practice.exercise import value_of
from belieflab.engine.practice.showing import exercise_data, solution_data
from tests.engine.student import Student, unit
from tests.terms import check_equations, entries, equations

KINDS = [kind for kind, each in GENERATORS.items() if each not in continuous.GENERATORS]
SEEDS = 200


def transposed(student):
    yield "lambda:B>A", student.tables["B"][1][:, student.evidence["B"]]


def unnormalised(student):
    yield "belief:D", student.summed("D", student.evidence)


def echoed(student):
    yield "pi:A>D", unit(student.summed("A", student.evidence))


def echoed_between_cliques(student):
    [(_, up), _, (_, down), _] = student.clique_messages()
    below = student.summed("BC", {"D": int(student.parts["up"]["prompt"][9]) - 1}, "CD").reshape(2, 2)
    assert np.allclose(below.sum(axis=1), up)
    yield "belief", unit(down @ below)


def forgotten(student):
    name = list(student.parts)[-1]
    yield name, student.summed(name[-1], student.evidence, "CDE")


def collider_as_chain(student):
    for name, x, y, given in student.statements():
        apart = not nx.has_path(nx.restricted_view(student.graph.to_undirected(), given, []), x, y)
        no_descendant = not any(student.graph.in_degree(u) > 1 for z in given for u in nx.ancestors(student.graph, z))
        if apart != nx.is_d_separator(student.graph, x, y, set(given)) and no_descendant:
            yield name, [str(apart)]


SLIPS = {
    "bayes": {"transposed table": transposed},
    "posterior": {"no normalisation": unnormalised, "message echoed to its sender": echoed},
    "clique-messages": {"message echoed to its sender": echoed_between_cliques},
    "lambda": {"forgotten parent": forgotten},
    "independence": {"collider treated as a chain": collider_as_chain},
}
"""Mistakes that the student makes without the generator's help."""


@pytest.mark.parametrize("kind", KINDS)
def test_an_independent_answer_gets_full_marks_and_each_mistake_is_named(kind):
    slips, made = SLIPS.get(kind, {}), Counter()
    for seed in range(SEEDS if GENERATORS[kind].varies else 1):
        exercise = generate(kind, seed)
        student = Student(exercise_data(exercise), Random(seed))
        verdicts = {part: each.verdict for part, each in mark(exercise, student.answers(kind)).items()}
        assert verdicts == dict.fromkeys(student.parts, "right"), seed

        planted = [(part, mistake) for part in exercise.parts for mistake in part.mistakes]
        assert planted
        for part, mistake in planted:
            typed = part.form.write(value_of(mistake.answer, exercise.key))
            found = mark(exercise, {part.id: typed})[part.id]
            assert (found.marks, found.mistake, found.comment) == (0, mistake.name, mistake.diagnosis), (seed, part.id)

        for name, slip in slips.items():
            for part, value in slip(student):
                assert mark(exercise, {part: student.typed(value)})[part].mistake == name, (seed, part)
                made[name] += 1
    assert all(made[name] >= SEEDS / 2 for name in slips)


@pytest.mark.parametrize("kind", KINDS)
def test_a_solution_works_out_to_the_answer_that_is_marked_right(kind):
    exercise = generate(kind, 0)
    for part in exercise.parts:
        solution = solution_data(exercise, part)
        assert mark(exercise, {part.id: solution["typed"]})[part.id].verdict == "right"
        assert part.hints
        assert solution["text"] or solution["workings"]
        if worked := [each for each in solution["workings"] if each["blocks"]]:
            for working in worked:
                check_equations(working)
            values = [float(v) for working in worked for each in equations(working) for v in entries(each["value"])]
            assert all(np.isclose(values, figure).any() for figure in exercise.key[part.id]), part.id


def fingerprint(kind):
    """Of the graphs, numbers and answers of a few seeds. Wording may change freely."""
    exercises = [generate(kind, seed) for seed in range(5)]
    shown = [[data["figure"], data["tables"]] for data in map(exercise_data, exercises)]
    answers = [{part.id: part.form.write(each.key[part.id]) for part in each.parts} for each in exercises]
    return GENERATORS[kind].version, zlib.crc32(orjson.dumps([shown, answers]))


def test_a_seed_keeps_its_exercise_until_the_version_changes():
    assert {kind: fingerprint(kind) for kind in KINDS} == {
        "bayes": (1, 3524070956),
        "pi": (1, 331173256),
        "lambda": (1, 3740413980),
        "posterior": (1, 3296957840),
        "polytree": (1, 2916413314),
        "independence": (1, 2309212255),
        "cutset": (1, 3597210115),
        "dropped-arc": (1, 2700677963),
        "spanning-tree": (1, 1651313973),
        "cliques": (1, 3368115641),
        "ordering": (1, 4001577538),
        "potentials": (1, 2702484749),
        "clique-messages": (1, 2119462112),
        "regions": (1, 3044928428),
        "gibbs": (1, 2761409719),
        "paper": (1, 3824789858),
        "paper-variant": (1, 2758520422),
    }
