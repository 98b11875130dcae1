"""Lessons, read from Markdown files. docs/lessons.md describes the format."""

import re
from functools import lru_cache
from pathlib import Path

from belieflab.engine import Limits, Refusal
from belieflab.engine.model.limits import DEFAULT_LIMITS
from belieflab.engine.model.wording import quoted

from .reader import Lesson
from .source import Mistake, Place

__all__ = ["COURSE", "Lesson", "Mistake", "check", "find", "read"]

COURSE = Path(__file__).with_name("course")


def find(folder: Path | None) -> dict[str, Path]:
    """Each lesson's file by its id: an instructor's first, then those of the course that they do not replace."""
    own = _files(folder) if folder else {}
    return own | {name: path for name, path in _files(COURSE).items() if name not in own}


def _files(folder: Path) -> dict[str, Path]:
    """`02-pi.md` is the lesson `pi`, and comes before `10-cutsets.md`."""
    named = []
    for path in folder.glob("[!._]*.md"):
        if path.stem.upper() != "README":
            order = re.match(r"(\d+)[-_ ]+(.+)", path.stem)
            named.append((int(order[1]), order[2], path) if order else (0, path.stem, path))
    files: dict[str, Path] = {}
    for _, name, path in sorted(named):
        if files.setdefault(name, path) != path:
            raise Place(path.name, 1).mistake(f"{files[name].name} already has the id {quoted(name)}.")
    return files


def read(path: Path, limits: Limits = DEFAULT_LIMITS) -> Lesson:
    """Kept until any file in its folder changes, since a lesson may use the networks beside it."""
    stats = [each.stat() for each in path.parent.iterdir() if each.is_file()]
    return _read(path, limits, hash(frozenset((each.st_ino, each.st_mtime_ns, each.st_size) for each in stats)))


@lru_cache(maxsize=256)
def _read(path: Path, limits: Limits, _version: int) -> Lesson:
    return Lesson(path, limits)


def check(folder: Path) -> None:
    """Refuse the first mistake in a folder's lessons, naming its file and line."""
    files = _files(folder)
    if not files:
        raise Refusal(f"There are no lessons in {quoted(str(folder))}. A lesson is a file that ends in .md.")
    for path in files.values():
        read(path).to_data()
