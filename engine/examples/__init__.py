"""The gallery: networks as JSON files, listed in `gallery.json` with a line on what to try."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ..formats import native
from ..model.errors import Refusal
from ..model.network import Network
from ..model.wording import listed, quoted
from .grids import grid_called, noisy_picture

FOLDER = Path(__file__).parent


class UnknownExample(Refusal):
    code = "unknown_example"


@cache
def gallery() -> dict[str, dict[str, Any]]:
    """Each entry by its id, in the order shown."""
    return {entry["id"]: entry for entry in json.loads((FOLDER / "gallery.json").read_bytes())}


def is_example(name: str) -> bool:
    return name in gallery() or name.startswith("grid:")


def example(example_id: str) -> Network:
    return _grid(example_id) if example_id.startswith("grid:") else _listed(example_id)


_grid = lru_cache(maxsize=4)(grid_called)


@cache
def _listed(example_id: str) -> Network:
    if example_id not in gallery():
        choices = listed(list(gallery()), most=len(gallery()), word="or")
        raise UnknownExample(f"There is no example {quoted(example_id)}. Choose {choices}.")
    if shared := gallery()[example_id].get("network"):
        return example(shared)
    return noisy_picture() if example_id == "denoising" else native.read((FOLDER / f"{example_id}.json").read_bytes())
