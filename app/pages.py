"""The pages and their static files. Every URL in a page is relative, so any path prefix works."""

from functools import cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from belieflab.engine.examples import gallery
from belieflab.engine.inference import ALGORITHMS, DIRECTED, option_defaults

STATIC = Path(__file__).parent.with_name("static")
templates = Environment(loader=FileSystemLoader(STATIC.with_name("templates")), autoescape=True)
router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)


class Static(StaticFiles):
    """Browsers check back before they reuse a file, so an upgrade never mixes old modules with new."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def import_map() -> dict[str, str]:
    """Modules import each other by these names, never by path."""
    ours = {
        f"#{path.relative_to(STATIC / 'js').with_suffix('').as_posix()}": path for path in STATIC.glob("js/**/*.js")
    }
    vendored = {path.stem: path for path in STATIC.glob("vendor/*.js")}
    return {name: f"./static/{path.relative_to(STATIC).as_posix()}" for name, path in sorted((ours | vendored).items())}


@cache
def _explore(embedded: bool) -> str:
    algorithms = {name: {"directed": name in DIRECTED, "defaults": option_defaults(name)} for name in ALGORITHMS}
    return templates.get_template("explore.html").render(
        imports=import_map(), gallery=list(gallery().values()), algorithms=algorithms, embedded=embedded
    )


@router.get("/")
async def explore() -> str:
    return _explore(embedded=False)


@router.get("/embed")
async def embed() -> str:
    return _explore(embedded=True)


@router.get("/docs")
async def api_page() -> str:
    return templates.get_template("api.html").render()
