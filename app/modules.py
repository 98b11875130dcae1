"""The pages' JavaScript modules, which import each other by name and never by path."""

import re
from functools import cache
from pathlib import Path

from .assets import address, files

IMPORT = re.compile(r'^(?:import|export)\s(?:[^";]*?\sfrom\s)?"([^"]+)";', re.MULTILINE)


@cache
def _files() -> dict[str, str]:
    found = {name: re.fullmatch(r"js/(.+)\.js|vendor/([^/]+)\.js", name) for name in files()}
    return {match[2] or f"#{match[1]}": name for name, match in found.items() if match}


def modules() -> dict[str, Path]:
    return {name: files()[file] for name, file in _files().items()}


def import_map() -> dict[str, str]:
    return {name: address(file) for name, file in _files().items()}


@cache
def needed_by(entry: str) -> list[str]:
    """A module and all that must load before it runs. That leaves out whatever `import()` loads later."""
    found = [entry]
    for name in found:
        imported = IMPORT.findall(modules()[name].read_text("utf-8")) if name.startswith("#") else []
        found += [each for each in dict.fromkeys(imported) if each not in found]
    return found
