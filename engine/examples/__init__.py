"""The gallery: networks as JSON files, listed in `gallery.json` with a line on what to try."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ..formats import native
from ..model.errors import Refusal
from ..model.network import Network
from ..model.wording import listed, quoted

FOLDER = Path(__file__).parent


class UnknownExample(Refusal):
    code = "unknown_example"


@cache
def gallery() -> dict[str, dict[str, Any]]:
    """Each entry by its id, in the order shown."""
    return {entry["id"]: entry for entry in json.loads((FOLDER / "gallery.json").read_bytes())}


@cache
def example(example_id: str) -> Network:
    if example_id not in gallery():
        choices = listed(list(gallery()), most=len(gallery()), word="or")
        raise UnknownExample(f"There is no example {quoted(example_id)}. Choose {choices}.")
    return native.read((FOLDER / f"{example_id}.json").read_bytes())
