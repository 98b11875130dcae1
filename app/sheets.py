"""Problem sheets as one HTML file to print, drawn by the same modules as the page."""

from functools import cache

import orjson

from belieflab.engine import Budget
from belieflab.engine.practice import Sheet, sheet_data

from .demo import FONTS, bundle, standalone
from .modules import modules, needed_by
from .pages import sheets_of


@cache
def _program() -> str:
    code = {name: modules()[name].read_text("utf-8") for name in [*needed_by("#practice/printed"), "tex"]}
    return bundle(
        code | {"#main": 'import "#practice/printed";'},
        [*sheets_of("page"), *sheets_of("practice")],
        f"{FONTS}|latin-ext|KaTeX_Cal",
    )


def sheet_page(sheet: Sheet, budget: Budget) -> str:
    return standalone("practice", sheet.title, _program(), orjson.dumps(sheet_data(sheet, budget)))
