"""Rules that the project holds itself to."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

from belieflab.app.settings import Settings

ROOT = Path(__file__).parent.parent
LAYERS = ["model", "structure", "formats", "examples", "loading", "inference", "working", "replay"]
LAYERS += ["learning", "simplifying", "continuous", "practice", "__init__"]
WEB = {"fastapi", "starlette", "uvicorn", "pydantic", "jinja2", "click", "threading", "asyncio"}


def imported_by(path):
    """The full name of everything that a module imports."""
    package = ".".join(["belieflab", *path.relative_to(ROOT).parent.parts])
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_the_engine_imports_only_from_its_lower_layers():
    paths = list((ROOT / "engine").rglob("*.py"))
    assert {path.relative_to(ROOT).parts[1].removesuffix(".py") for path in paths} == set(LAYERS)
    for path in paths:
        layer = path.relative_to(ROOT).parts[1].removesuffix(".py")
        allowed = tuple(f"belieflab.engine.{each}" for each in LAYERS[: LAYERS.index(layer) + 1])
        for name in imported_by(path):
            assert name.split(".")[0] not in WEB, f"{path} imports {name}"
            assert not name.startswith("belieflab") or name.startswith(allowed), f"{path} imports {name}"


@pytest.mark.parametrize("field", Settings.model_fields)
def test_every_setting_is_documented(field):
    variable = f"BELIEFLAB_{field.upper()}"
    assert any(variable in page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md")), variable
