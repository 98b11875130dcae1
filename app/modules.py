"""The pages' JavaScript modules, which import each other by name and never by path."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent.with_name("static")
IMPORT = re.compile(r'^(?:import|export)\s(?:[^";]*?\sfrom\s)?"([^"]+)";', re.MULTILINE)


@cache
def modules() -> dict[str, Path]:
    ours = {
        f"#{path.relative_to(STATIC / 'js').with_suffix('').as_posix()}": path for path in STATIC.glob("js/**/*.js")
    }
    return dict(sorted((ours | {path.stem: path for path in STATIC.glob("vendor/*.js")}).items()))


def import_map() -> dict[str, str]:
    return {name: f"./static/{path.relative_to(STATIC).as_posix()}" for name, path in modules().items()}


def needed_by(entry: str) -> list[str]:
    """A module and all that must load before it runs. That leaves out whatever `import()` loads later."""
    found = [entry]
    for name in found:
        imported = IMPORT.findall(modules()[name].read_text("utf-8")) if name.startswith("#") else []
        found += [each for each in dict.fromkeys(imported) if each not in found]
    return found
