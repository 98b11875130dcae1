"""Each feature as a user reaches it through each interface, at any size."""

import json
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from belieflab.app.demo import demo
from belieflab.engine import Budget, compare, infer, load, save, separation, to_latex
from belieflab.engine.continuous import Committee, Hyper, Objective, Strategy, optimise, rejection_sample, train
from belieflab.engine.formats.native import to_data
from belieflab.engine.learning import learn, sample_cases, write_cases
from belieflab.engine.practice import make_sheet, sheet_latex
from belieflab.engine.simplifying import rank_arcs
from tests.networks import with_random_tables

Data = dict[str, Any]


class Use(NamedTuple):
    """`body` is posted to `route`, `command` follows `belieflab`, and `address` is opened in the browser."""

    python: Callable[[], object]
    route: str
    body: Data | bytes
    command: Sequence[object] = ()
    address: str = ""


def _link(page: str, state: Data, network: Data | None = None) -> str:
    def packed(data: Data) -> str:
        return urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode().rstrip("=")

    return f"/{page}#v=1&s={packed(state)}" + (f"&n={packed(network)}" if network else "")


def _network(size: int, folder: Path, looped: int | None = None) -> tuple[Data, Path]:
    """A variable has parents among the five before it: one, or for the first `looped` (by default all) up to two."""
    rng = Random(size)
    counts = [rng.randint(1, 2) if looped is None or x < looped else 1 for x in range(size)]
    parents = [rng.sample(range(max(x - 5, 0), x), min(x, count)) for x, count in enumerate(counts)]
    data = with_random_tables(rng, parents, (2, 3), 0)
    save(network := load(data), folder / "network.json")
    return to_data(network), folder / "network.json"


def inference(algorithm: str, size: int, folder: Path) -> Use:
    data, file = _network(size, folder, {"pearl": 0, "cutset": 12}.get(algorithm))
    name, state = data["variables"][-1]["name"], data["variables"][-1]["states"][0]
    return Use(
        lambda: infer(load(data), {name: state}, algorithm=algorithm),
        "infer",
        {"network": data, "evidence": {name: state}, "algorithm": algorithm},
        ["infer", file, "-e", f"{name}={state}", "--algorithm", algorithm],
        _link("", {"evidence": [[name, state]], "algorithm": algorithm}, data),
    )


def comparing(size: int, folder: Path) -> Use:
    data, file = _network(size, folder)
    address = _link("", {"evidence": [], "tab": "compare"}, data)
    return Use(lambda: compare(load(data), {}), "compare", {"network": data}, ["compare", file], address)


def independence(size: int, folder: Path) -> Use:
    data, _ = _network(size, folder)
    x, y, given = (data["variables"][at]["name"] for at in (0, -1, size // 2))
    ask = {"x": x, "y": y, "given": [given]}
    address = _link("", {"evidence": [], "tool": "independence", "ask": ask}, data)
    return Use(lambda: separation(load(data), x, y, [given]), "separation", {"network": data, **ask}, (), address)


def converting(size: int, folder: Path) -> Use:
    (data, file), out = _network(size, folder), folder / "network.bif"
    return Use(lambda: save(load(file), out), "export?format=bif", {"network": data}, ["convert", file, out])


def latex(size: int, folder: Path) -> Use:
    data, file = _network(size, folder, looped=0)
    command = ["export", file, "--out", folder / "working.tex"]
    return Use(lambda: to_latex(infer(load(data))), "latex", {"network": data}, command)


def offline(size: int, folder: Path) -> Use:
    data, file = _network(size, folder, looped=0)
    name = data["variables"][-1]["name"]
    command = ["export", file, "--out", folder / "demo.html", "--clickable", name]
    return Use(lambda: demo(load(data), clickable=[name]), "demo", {"network": data, "clickable": [name]}, command)


def learning(rows: int, folder: Path) -> Use:
    file = folder / "cases.csv"
    file.write_bytes(write_cases(sample_cases(load("car"), rows)))
    address = _link("data", {"data": {"sample": {"network": "car", "count": rows}}, "stage": "tree"})
    return Use(lambda: learn(file), "learn?filename=cases.csv", file.read_bytes(), ["learn", file], address)


def simplifying(size: int, folder: Path) -> Use:
    data, _ = _network(size, folder)
    question = {"network": data}
    return Use(lambda: rank_arcs(load(data)), "simplify/loops", question, (), _link("simplify", question))


def _wave(count: int) -> tuple[list[float], list[float], Data]:
    x = np.linspace(-4, 4, count)
    y = np.sin(x) + np.random.default_rng(0).normal(0, 0.2, count)
    body = {"x": x[:, None].tolist(), "y": y.tolist(), "query": [[0]], **asdict(Hyper(1, 1, 0.1))}
    return x.tolist(), y.tolist(), body


def training(count: int, _: Path) -> Use:
    x, y, body = _wave(count)
    address = _link("gp", {"points": list(zip(x, y, strict=True)), "view": "train"})
    return Use(lambda: train(x, y, Hyper(1, 1, 0.1)), "gp/train", body, (), address)


def experts(count: int, _: Path) -> Use:
    x, y, body = _wave(count)
    address = _link("experts", {"points": list(zip(x, y, strict=True))})
    return Use(lambda: Committee(x, y, Hyper(1, 1, 0.1), 4).ask([0]), "experts", body | {"experts": 4}, (), address)


def optimising(rounds: int, _: Path) -> Use:
    bowl, question = Objective(np.cos, start=[0], candidates=np.linspace(0, 10, 201)), {"rounds": rounds}
    address = _link("optimisation", question)
    return Use(lambda: optimise(bowl, Strategy(), rounds=rounds), "optimisation", question, (), address)


def rejecting(draws: int, _: Path) -> Use:
    question: Data = {"width": 1.01, "dimensions": 1000, "draws": draws}
    return Use(lambda: rejection_sample(**question), "rejection", question, (), _link("rejection", question))


def sheets(variants: int, folder: Path) -> Use:
    kinds = ["posterior", "cliques", "independence"]
    command = ["sheet", *kinds, "--variants", variants, "--out", folder / "sheet.tex"]
    body = {"kinds": kinds, "variants": variants}
    return Use(
        lambda: sheet_latex(make_sheet(kinds, variants=variants), Budget()),
        "practice/sheet?format=latex",
        body,
        command,
    )


FEATURES: dict[str, tuple[Callable[[int, Path], Use], int, str]] = {
    "Pearl": (partial(inference, "pearl"), 30, "variables"),
    "Join tree": (partial(inference, "jointree"), 30, "variables"),
    "Cutset": (partial(inference, "cutset"), 30, "variables"),
    "Best explanation": (partial(inference, "mpe"), 30, "variables"),
    "Loopy BP": (partial(inference, "loopy"), 30, "variables"),
    "Generalised BP": (partial(inference, "gbp"), 30, "variables"),
    "Gibbs": (partial(inference, "gibbs"), 30, "variables"),
    "Rejection": (partial(inference, "rejection"), 30, "variables"),
    "Likelihood weighting": (partial(inference, "likelihood"), 30, "variables"),
    "Compare": (comparing, 10, "variables"),
    "Independence": (independence, 30, "variables"),
    "Convert": (converting, 100, "variables"),
    "LaTeX": (latex, 10, "variables"),
    "Offline file": (offline, 10, "variables"),
    "Learn": (learning, 5000, "rows"),
    "Rank arcs": (simplifying, 10, "variables"),
    "Train a GP": (training, 50, "points"),
    "Experts": (experts, 50, "points"),
    "Optimise": (optimising, 3, "rounds"),
    "Rejection lab": (rejecting, 100_000, "draws"),
    "Problem sheets": (sheets, 3, "variants"),
}
"""How each is used, with its usual size."""
