"""An exercise and its solutions as plain data, for a page or a sheet."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import combinations, starmap
from typing import Any

from ..formats import native
from ..inference import infer
from ..inference.result import Result
from ..model.network import Network
from ..replay import whole_script
from ..working import explain
from .exercise import Exercise, Part, Replay, Solution
from .marking import Answers, after_choices


def exercise_data(exercise: Exercise) -> dict[str, Any]:
    """All that a student sees before asking for a solution."""
    return {
        "statement": exercise.statement,
        "figure": figure_data(exercise.network, exercise.observed) if exercise.network else None,
        "plot": exercise.plot and asdict(exercise.plot),
        "tables": list(map(vars, exercise.tables)),
        "parts": list(map(_part_data, exercise.parts)),
    }


def _part_data(part: Part) -> dict[str, Any]:
    words = {name: getattr(part, name) for name in ("id", "heading", "prompt", "hints", "marks")}
    return words | {"form": part.form.to_data(), "tables": list(map(vars, part.tables))}


def figure_data(network: Network, observed: Sequence[str] = ()) -> dict[str, Any]:
    """Places are scaled so that the nearest two variables are 1 apart. A field's variables are shown by number."""
    places = [each.position or (x, 0) for x, each in enumerate(network.variables)]
    unit = min(starmap(math.dist, combinations(places, 2)))
    names = network.names if network.directed else [str(x + 1) for x in range(len(network))]
    pairs = network.graph.edges if network.directed else [scope for scope, _ in network.factors if len(scope) == 2]
    return {
        "nodes": [
            {"name": name, "x": round(x / unit, 3), "y": round(y / unit, 3), "observed": name in observed}
            for name, (x, y) in zip(names, places, strict=True)
        ],
        "arcs": [[names[u], names[x]] for u, x in pairs],
        "directed": network.directed,
    }


def solved(part: Part) -> Solution:
    """With the working of its replay's subject among its own."""
    solution = part.solution() if callable(part.solution) else part.solution
    if not (run := solution.replay) or not run.subject:
        return solution
    return replace(solution, workings=[*solution.workings, explain(_result(run), run.subject)])


def _result(run: Replay) -> Result:
    return infer(run.network, run.evidence, algorithm=run.algorithm, options=run.options)


def answer_text(exercise: Exercise, part: Part) -> str:
    value = exercise.key[part.id]
    return "For example, " * bool(part.fault and len(value)) + part.form.show(value)


def solution_data(exercise: Exercise, part: Part, answers: Answers | None = None) -> dict[str, Any]:
    """The solution makes its own choices. Where the student's earlier ones lead elsewhere, `yours` says where."""
    solution, yours = solved(part), part.form.show(after_choices(exercise, part, answers or {}))
    return {
        "answer": answer_text(exercise, part),
        "yours": None if yours == part.form.show(exercise.key[part.id]) else yours,
        "typed": part.form.write(exercise.key[part.id]),
        "text": solution.text,
        "workings": [each.to_data() for each in solution.workings],
        "replay": solution.replay and _replay_data(solution.replay),
    }


def _replay_data(run: Replay) -> dict[str, Any]:
    ask = run.ask and dict(zip(("x", "y", "given"), run.ask, strict=True))
    asked = {name: getattr(run, name) for name in ("evidence", "algorithm", "options", "subject")}
    return asked | {"network": native.to_data(run.network), "step": _step(run), "ask": ask}


def _step(run: Replay) -> int | None:
    """How many frames have played when the one wanted is on show. Without one, the player rests at the end."""
    frames = whole_script(_result(run)).frames
    places = [n for n, frame in enumerate(frames, 1) if (frame.subject or "") == run.subject or frame.kind == run.frame]
    return max(places, default=None)
