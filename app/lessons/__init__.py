"""Lessons, read from Markdown files."""

from pathlib import Path


def check(folder: Path) -> None:
    raise NotImplementedError
