"""From data to a network."""

from itertools import combinations
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response

from belieflab.engine import Budget, LimitExceeded, learning
from belieflab.engine.formats import native
from belieflab.engine.learning import MISSING, Cases, Column, Fit, Learned, SpanningTree
from belieflab.engine.learning.information import pair_counts
from belieflab.engine.working.subjects import within_range

from ..networks import NetworkCache
from ..settings import Settings
from . import learning_schemas as schemas
from .common import Answer, Configured, Networks, QuickRoute
from .data import read_columns, read_data
from .downloads import BYTES, CSV, download, file_answer, file_content
from .learning_counts import CountsRequest
from .progress import Patiently
from .working import WorkingAnswer

router = APIRouter(tags=["Learning"], route_class=QuickRoute)

PREVIEW = 8


@router.post(
    "/learn",
    summary="Learn the spanning tree of a CSV file, and its tables",
    response_model=schemas.LearnAnswer,
    openapi_extra={"requestBody": BYTES},
)
def learn(
    options: Annotated[schemas.LearnOptions, Query()],
    content: Annotated[bytes, Depends(file_content)],
    settings: Configured,
    patiently: Patiently,
) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        read = learning.read_cases(
            content, header_line=options.header_line, most_bytes=settings.max_request_bytes, budget=budget
        )
        bins = learning.read_bins(options.bins)
        cases, _ = learning.prepare(read, leave_out=options.leave_out, keep=options.keep, bins=bins, budget=budget)
        tree = learning.spanning_tree(cases, budget=budget)
        structure = tree.structure(options.root, name=PurePath(options.filename).stem)
        learned = learning.learn(cases, structure=structure, pseudo_count=options.pseudo_count, budget=budget)
        _check_size(_entries(learned.fit), settings)
        return {"network": native.to_data(learned.network), "dependencies": _dependencies(tree), "notes": learned.notes}

    return patiently(job)


@router.post("/learn/preview", summary="Describe each column of some data", response_model=schemas.PreviewAnswer)
def preview(body: schemas.AboutData, settings: Configured, networks: Networks, patiently: Patiently) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        cases, columns = read_columns(body.data, settings, networks, budget)
        first = [
            [None if code == MISSING else states[code] for states, code in zip(cases.states, row, strict=True)]
            for row in cases.codes[:PREVIEW].tolist()
        ]
        about = {"rows": len(cases), "total": float(cases.weights.sum()), "joint": cases.joint, "notes": cases.notes}
        return about | {
            "columns": list(map(_column, columns)),
            "first": first,
            "weights": cases.weights[:PREVIEW].tolist(),
        }

    return patiently(job)


@router.post("/learn/tree", summary="Build the spanning tree arc by arc", response_model=schemas.TreeAnswer)
def tree(body: schemas.TreeRequest, settings: Configured, networks: Networks, patiently: Patiently) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        cases = read_data(body.data, settings, networks, budget)
        _check_size(sum(len(a) * len(b) for a, b in combinations(cases.states, 2)), settings)
        found = learning.spanning_tree(cases, budget=budget)
        return {
            "names": cases.names,
            "bits": found.bits.tolist(),
            "arcs": [[cases.names[u], cases.names[x]] for x, u in found.parents(body.root).items()],
            "script": learning.tree_script(found, body.root).to_data(),
            "states": cases.states,
            "counts": {f"information:{i}:{j}": table.tolist() for i, j, table in pair_counts(cases, budget)},
            "joint": cases.joint,
        }

    return patiently(job)


@router.post("/learn/tables", summary="Learn a network's tables", response_model=schemas.TablesAnswer)
def tables(body: schemas.TablesRequest, settings: Configured, networks: Networks, patiently: Patiently) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        learned = _learned(body, read_data(body.data, settings, networks, budget), networks, budget)
        fit = learned.fit
        _check_size(_entries(fit), settings)
        return {
            "network": native.to_data(fit.network),
            "tables": [_table(fit, x, f"table:{x}") for x in fit.network.order],
            "notes": learned.notes,
        } | {key: getattr(fit, key) for key in ("status", "joint", "pseudo_count", "log_likelihood", "objective")}

    return patiently(job)


@router.post(
    "/learn/links",
    summary="Find a link matrix for each arc of the spanning tree, taken alone, in both directions",
    response_model=schemas.LinksAnswer,
)
def links(body: schemas.AboutData, settings: Configured, networks: Networks, patiently: Patiently) -> Response:
    def job(budget: Budget) -> dict[str, Any]:
        cases = read_data(body.data, settings, networks, budget)
        arcs = [(each.i, each.j) for each in learning.spanning_tree(cases, budget=budget).candidates if each.taken]
        pairs = [pair for arc in arcs for pair in (arc, arc[::-1])]
        fits = [learning.link_matrix(cases, cases.names[i], cases.names[j], budget=budget) for i, j in pairs]
        _check_size(_entries(*fits), settings)
        found = [_table(fit, 1, f"link:{i}:{j}") for fit, (i, j) in zip(fits, pairs, strict=True)]
        return {"tables": found, "joint": cases.joint}

    return patiently(job)


@router.post("/learn/working", summary="Show the arithmetic behind a learned figure", response_model=WorkingAnswer)
def working(body: CountsRequest) -> Answer:
    return Answer(within_range(body.of.working(body.subject, body.start)).to_data())


@router.post("/learn/cases", summary="Sample cases as a CSV file", response_class=Response, responses=file_answer(CSV))
def sampled(body: schemas.SampleRequest, settings: Configured, networks: Networks) -> Response:
    budget = Budget(settings.limits)
    content = learning.write_cases(body.cases(networks, budget), most_bytes=settings.max_request_bytes)
    return download(content, CSV, "cases", ".csv")


def _learned(body: schemas.TablesRequest, cases: Cases, networks: NetworkCache, budget: Budget) -> Learned:
    if body.structure is None:
        return learning.learn(cases, root=body.root, pseudo_count=body.pseudo_count, budget=budget)
    with networks.use(body.structure) as structure:
        return learning.learn(cases, structure=structure, pseudo_count=body.pseudo_count, seed=body.seed, budget=budget)


def _entries(*fits: Fit) -> int:
    return sum(counts.size for fit in fits for counts in fit.counts.values())


def _check_size(entries: int, settings: Settings) -> None:
    if entries > settings.max_trace_numbers:
        raise LimitExceeded(
            f"The tables have {entries:,} entries, and an answer may hold {settings.max_trace_numbers:,}. "
            "Leave out the columns that have most states."
        )


def _dependencies(found: SpanningTree) -> list[dict[str, Any]]:
    names, bits = found.cases.names, found.bits.tolist()
    return [{"between": [names[i], names[j]], "bits": bits[i][j]} for i, j in combinations(range(len(names)), 2)]


def _column(column: Column) -> dict[str, Any]:
    shown = slice(None if column.used else PREVIEW)
    return vars(column) | {"states": column.states[shown], "counts": column.counts[shown].tolist()}


def _table(fit: Fit, x: int, subject: str) -> dict[str, Any]:
    variable = fit.network.variables[x]
    return {
        "subject": subject,
        "title": variable.title,
        "states": variable.states,
        "parents": [
            {"title": each.title, "states": each.states} for each in map(fit.network.__getitem__, variable.parents)
        ],
        "table": variable.table.tolist(),
        "counts": fit.counts[variable.name].tolist(),
        "totals": fit.counts[variable.name].sum(axis=1).tolist(),
        "unseen": fit.unseen[variable.name],
    }
