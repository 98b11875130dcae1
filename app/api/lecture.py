"""Files for a lecture: a demo that needs no server, and a run's working as LaTeX."""

from typing import Annotated

from fastapi import APIRouter, Header, Response
from pydantic import Field

from belieflab.engine import Budget, to_latex

from ..demo import demo
from .common import Configured, Networks, QuickRoute
from .downloads import HTML, LATEX, download, file_answer
from .progress import LINES, Patiently
from .questions import example_body
from .working import Styled

router = APIRouter(tags=["Lecture"], route_class=QuickRoute)


class DemoRequest(Styled):
    model_config = example_body(clickable=["John calls", "Mary calls"])

    clickable: list[str] | None = None
    """The variables whose states can be clicked. Null is all of them."""
    embed: str = Field("", max_length=2000)
    """A query as for /embed, such as `theme=dark&step=0`."""


class LatexRequest(Styled):
    model_config = example_body()


@router.post(
    "/demo", summary="Write a clickable demo as one HTML file", response_class=Response, responses=file_answer(HTML)
)
def write_demo(
    body: DemoRequest,
    settings: Configured,
    networks: Networks,
    patiently: Patiently,
    accept: Annotated[str, Header(include_in_schema=False)] = "",
) -> Response:
    def job(budget: Budget) -> str:
        asked = body.model_dump(include={"clickable", "do", "algorithm", "options", "embed"})
        with networks.use(body.network) as network:
            return demo(network, body.evidence, **asked, style=body.style(), budget=budget).html

    if LINES in accept:
        return patiently(job)
    return download(job(Budget(settings.limits)), HTML, "demo", ".html")


@router.post(
    "/latex", summary="Write a whole run's working as LaTeX", response_class=Response, responses=file_answer(LATEX)
)
def write_latex(body: LatexRequest, settings: Configured, networks: Networks) -> Response:
    budget = Budget(settings.limits)
    with networks.use(body.network) as network:
        document = to_latex(body.answer(network, budget), body.style(), budget)
    return download(document, LATEX, network.name, ".tex")
