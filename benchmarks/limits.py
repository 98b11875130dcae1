"""Every limit, tried on a default server, whose workers' memory is capped: `python -m benchmarks.limits`."""

import gzip
from collections.abc import Iterator
from itertools import combinations
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

import click
import httpx
import orjson

from tests import fields, networks

from .servers import serving
from .timing import milliseconds, print_table

MB = 2**20
AT_ONCE, IN_TIME = 1, 11.5


class Case(NamedTuple):
    name: str
    route: str
    body: bytes
    seconds: float = AT_ONCE
    status: int = 422


def asking(network: object, **rest: object) -> bytes:
    return orjson.dumps({"network": network, **rest})


def grid(side: int) -> Any:
    """A Bayesian network in which each variable's parents are those above it and to its left."""
    parents = [[x - side] * (x >= side) + [x - 1] * (x % side > 0) for x in range(side**2)]
    return networks.shaped(parents, [2] * side**2, zeros=0)


def tangle(size: int, parents: int) -> Any:
    random = Random(0)
    return networks.shaped([random.sample(range(x), min(x, parents)) for x in range(size)], [2] * size, zeros=0)


def sizes() -> Iterator[Case]:
    yield Case("A request past 32 MB", "infer", bytes(32 * MB + 1), status=413)
    for route in "import?filename=a.bif.gz", "learn?filename=a.csv.gz":
        yield Case("A gzip of 256 MB", route, gzip.compress(bytes(256 * MB), 1))
    yield Case("20,001 variables", "infer", asking(networks.chain(20_001)))
    yield Case("41,000 variables", "infer", asking(networks.chain(41_000)))
    yield Case("290,000 variables", "infer", asking(crowd := networks.chain(290_000)))
    yield Case("290,000 variables in JSON", "import?filename=a.json", orjson.dumps(crowd))
    variables = "".join(f"variable v{x} {{ type discrete [2] {{ a, b }}; }}\n" for x in range(500_000))
    yield Case("500,000 variables in BIF", "import?filename=a.bif", variables.encode())
    nodes = "".join(f'node v{x} {{ states = ("a" "b"); }}\n' for x in range(500_000))
    yield Case("500,000 variables in NET", "import?filename=a.net", nodes.encode())
    tags = "".join(f"<VARIABLE><NAME>v{x}</NAME><OUTCOME>a</OUTCOME></VARIABLE>" for x in range(300_000))
    yield Case("300,000 variables in XML", "import?filename=a.xml", f"<BIF><NETWORK>{tags}</NETWORK></BIF>".encode())
    yield Case("A billion states in UAI", "import?filename=a.uai", b"MARKOV 1 1000000000 0")
    family = [networks.binary(f"U{x}", [], 0.5) for x in range(40)]
    family.append(networks.binary("X", [each["name"] for each in family], 0.5))
    yield Case("A table of 2^41 entries", "infer", asking(networks.network(*family)))
    pairs: list[tuple[int, ...]] = [()] * 40 + [*combinations(range(40), 2)]
    yield Case("A clique of 40 variables", "infer", asking(networks.shaped(pairs, [2] * len(pairs))))
    yield Case("20,000 variables of 3 parents", "infer", asking(tangle(20_000, 3)))
    yield Case("20,000 variables of 5 parents", "infer", asking(tangle(20_000, 5)))
    yield Case("A 14 × 1,400 field", "infer", asking(fields.grid(14, 1400)))
    yield Case("A 40 × 40 field", "infer", asking(fields.grid(40, 40)))
    yield Case("A 141 × 141 grid", "infer", asking(grid(141)))
    yield Case("A 141 × 141 field", "infer", asking(fields.grid(141, 141)))


def nesting() -> Iterator[Case]:
    yield Case("JSON a million deep", "infer", b'{"network": ' + b"[" * MB)
    for ending, opening in ("json", b"["), ("xml", b"<a>"), ("net", b"potential (A) { data = ("), ("dne", b"a b {"):
        yield Case("Nested 100,000 deep", f"import?filename=a.{ending}", opening * 100_000)
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    yield Case(
        "XML entities", "import?filename=a.xml", f'<!DOCTYPE a [<!ENTITY e0 "x">{entities}]><a>&e9;</a>'.encode()
    )


def work() -> Iterator[Case]:
    for algorithm in "gibbs", "rejection", "likelihood":
        yield Case(
            f"A billion samples, {algorithm}", "infer", asking("asia", algorithm=algorithm, options={"samples": 10**9})
        )
    yield Case("A cutset of a 12 × 12 grid", "infer", asking(grid(12), algorithm="cutset"))
    endless = asking(fields.grid(80, 80, coupling=3), algorithm="loopy", options={"max_iterations": 10**5})
    yield Case("100,000 iterations", "infer", endless, IN_TIME)
    line = {"lengthscale": 1, "signal_variance": 1, "noise_variance": 1, "query": [[0]]}
    yield Case("100,000 points", "gp", orjson.dumps({"x": [[x] for x in range(10**5)], "y": [0] * 10**5, **line}))
    yield Case("100,000 columns", "learn?filename=a.csv", b"\n".join([b"a," * 10**5] * 3))
    yield Case("Ten million empty lists", "infer", b'{"network": [' + b"[]," * 10**7 + b"[]]}", IN_TIME)
    yield Case("A likelihood of ten million", "infer", asking("burglary", evidence={"Alarm": [1] * 10**7}))
    yield Case("20,000 variables, traced", "infer", asking(networks.chain(20_000)), IN_TIME, 200)
    yield Case("A hub of 19,999, truncated", "infer", asking(networks.hub(19_999)), IN_TIME, 200)
    wide = networks.shaped([[], [], [], [0, 1], [1, 2], [0, 2]], [360] * 3 + [2] * 3, zeros=0)
    yield Case("A join tree of 47 million entries", "infer", asking(wide), IN_TIME, 200)


@click.command()
def main() -> None:
    """Fail if any answer is late, or is not of the kind expected."""
    rows, json = [], {"Content-Type": "application/json"}
    with serving() as origin, httpx.Client(base_url=f"{origin}/api/v1/", timeout=60, trust_env=False) as client:
        for case in (case for cases in (sizes, nesting, work) for case in cases()):
            start = perf_counter()
            answer = client.post(case.route, content=case.body, headers=json)
            took = perf_counter() - start
            held = answer.status_code == case.status and took <= case.seconds
            said = f"{answer.status_code} {answer.json().get('detail', '')[:70]}"
            rows.append(
                {"Case": case.name, "Route": case.route, "Bytes": f"{len(case.body):,}", "Time": milliseconds(took)}
                | {"Allowed": f"{case.seconds:g} s", "Held": "yes" if held else "NO", "Answer": said}
            )
    print_table(rows)
    if any(row["Held"] == "NO" for row in rows):
        raise click.ClickException("A limit did not hold.")


if __name__ == "__main__":
    main()
