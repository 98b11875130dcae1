"""The pages. Every URL in a page is relative, so any path prefix works."""

from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader

from belieflab.engine.examples import gallery
from belieflab.engine.inference import ALGORITHMS, DIRECTED, option_defaults
from belieflab.engine.model.wording import quoted

from .assets import STATIC, address, files, serve
from .modules import import_map, needed_by

SECTIONS = {
    "Explore": {"explore": "Explore"},
    "Lessons": {"lessons": "Lessons"},
    "Practice": {"practice": "Practice"},
    "Data": {"data": "Learn from data", "simplify": "Simplify a network"},
    "Labs": {
        "gp": "Gaussian processes",
        "experts": "Distributed experts",
        "optimisation": "Bayesian optimisation",
        "rejection": "Rejection sampling",
    },
}
TITLES = {name: title for pages in SECTIONS.values() for name, title in pages.items()}
SHEETS = ["widgets", "dialog", "layout", "toolbar", "player", "inspector", "panels", "working", "chart"]

templates = Environment(loader=FileSystemLoader(STATIC.with_name("templates")), autoescape=True)
templates.globals |= {"sections": SECTIONS, "address": address}
router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


def _page(name: str, embedded: bool) -> str:
    algorithms = {name: {"directed": name in DIRECTED, "defaults": option_defaults(name)} for name in ALGORITHMS}
    needed = needed_by("#main" if name == "explore" else f"#{name}/main")
    return templates.get_template("page.html").render(
        page=name,
        title=TITLES[name],
        embedded=embedded,
        sheets=SHEETS + (EXPLORE_SHEETS if name == "explore" else _own_sheets(needed)),
        imports=import_map(),
        modules=needed,
        gallery=list(gallery().values()),
        algorithms=algorithms,
    )


def sheets_of(page: str) -> list[str]:
    """PAGE.css, and then any PAGE-PART.css."""
    return [page, *(path.stem for name, path in files().items() if name.startswith(f"css/{page}-"))]


EXPLORE_SHEETS = [*sheets_of("graph"), "structure", "approximate", "editor", "predict", "lecture"]


def _own_sheets(needed: list[str]) -> list[str]:
    """A page's own, after that of any other page whose components it borrows."""
    folders = dict.fromkeys(name[1:].partition("/")[0] for name in needed)
    return [
        *sheets_of("page"),
        *["bench"] * ("#page/bench" in needed),
        *(sheet for folder in reversed(folders) if folder in TITLES for sheet in sheets_of(folder)),
    ]


def _route(name: str) -> None:
    async def page() -> str:
        return _page(name, embedded=False)

    router.get("/" if name == "explore" else f"/{name}")(page)


router.add_route("/static/{name:path}", serve, include_in_schema=False)
for each in TITLES:
    _route(each)


@router.get("/embed")
async def embed(page: str = "explore") -> str:
    if page not in TITLES:
        raise HTTPException(404, f"There is no page {quoted(page)} to embed.")
    return _page(page, embedded=True)


@router.get("/docs")
async def api_page() -> str:
    return templates.get_template("api.html").render()
