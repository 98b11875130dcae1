"""Explore as one HTML file that needs no server: its own modules, styles and fonts, and a recording of the engine."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any

import orjson

from belieflab.engine import Budget, LimitExceeded, Network, Refusal, Result, Style, infer
from belieflab.engine.formats import native
from belieflab.engine.model.evidence import Findings, read_evidence
from belieflab.engine.model.wording import quoted
from belieflab.engine.replay.recording import Choices, record

from .assets import STATIC
from .modules import modules, needed_by
from .pages import EXPLORE_SHEETS, SHEETS, templates

FORMAT = 1
FONTS = "inter-latin-wght|inter-greek|KaTeX_(Main-(Regular|Bold|Italic)|Math-Italic|Size.-Regular)\\."
EXTENDED_LATIN = re.compile("[\u0100-\u02af\u1e00-\u1eff]")


@dataclass(frozen=True)
class Demo:
    """A whole page, which a notebook displays in a frame."""

    html: str = field(repr=False)

    def save(self, path: str | Path) -> None:
        try:
            Path(path).write_text(self.html, "utf-8")
        except OSError as error:
            raise Refusal(f"Cannot write {quoted(str(path))}: {error.strerror}.") from None

    def _repr_html_(self) -> str:
        return templates.get_template("notebook.html").render(page=self.html)


def demo(
    network: Network,
    evidence: Findings | None = None,
    *,
    clickable: Sequence[str] | None = None,
    do: Mapping[str, str] | None = None,
    algorithm: str = "auto",
    options: Mapping[str, Any] | None = None,
    style: Style | None = None,
    embed: str = "",
    budget: Budget | None = None,
) -> Demo:
    """It opens on `evidence`. Every variable is clickable unless some are named. `embed` is a query, as for /embed."""
    evidence, do, style, budget = _plain(network, evidence or {}), do or {}, style or Style(), budget or Budget()

    def answer(findings: Findings) -> Result:
        """Beside an uncut loop, the page shows whatever Pearl can still answer."""
        chosen = {**(options or {}), "partial": True} if algorithm == "pearl" else options
        return infer(network, findings, do=do, algorithm=algorithm, options=chosen, budget=budget)

    start = {"evidence": evidence, "do": do, "algorithm": algorithm, "options": options or {}}
    try:
        recording = record(answer, evidence, _choices(network, evidence, clickable, do), style, budget)
    except LimitExceeded as refusal:
        if monotonic() < budget.deadline:
            raise
        raise LimitExceeded(f"{refusal} Choose fewer clickable variables, or run belieflab export.") from None
    return assemble(network, start, recording, style, embed)


def _plain(network: Network, evidence: Findings) -> Findings:
    """Checked, and with each likelihood as a list of floats."""
    read_evidence(network, evidence)
    return {name: given if isinstance(given, str) else list(map(float, given)) for name, given in evidence.items()}


def _choices(network: Network, evidence: Findings, clickable: Sequence[str] | None, do: Mapping[str, str]) -> Choices:
    """No finding, each state, and the likelihood that the variable starts with if it has one."""
    names = [name for name in network.names if name not in do] if clickable is None else clickable
    choices: dict[str, list[str | Sequence[float] | None]] = {}
    for name in names:
        if name in do:
            raise Refusal(f"{quoted(name)} is set by intervention, so it cannot be clickable too.", [name])
        finding = evidence.get(name, "")
        choices[name] = [None, *network[name].states, *([] if isinstance(finding, str) else [finding])]
    return choices


def assemble(
    network: Network, start: Mapping[str, Any], recording: Mapping[str, Any], style: Style, embed: str
) -> Demo:
    """Users' text reaches the page only compressed, or escaped by the template."""
    about = {"format": FORMAT, "network": native.to_data(network), "style": asdict(style)}
    data = orjson.dumps({**about, **recording, "start": orjson.Fragment(json.dumps(start))})  # a seed may pass 64 bits
    program = _program(extended=bool(EXTENDED_LATIN.search(data.decode())))
    return Demo(standalone("explore", network.name, program, data, embed))


def standalone(page: str, title: str, program: str, data: bytes, query: str = "") -> str:
    """One file that runs a `bundle` on some JSON."""
    loader = (STATIC / "offline.js").read_text("utf-8")
    return templates.get_template("offline.html").render(
        page=page, title=title, query=query, recording=_packed(data), program=program, loader=loader
    )


def _packed(data: bytes) -> str:
    return b64encode(gzip.compress(data, 6, mtime=0)).decode()


@cache
def _program(*, extended: bool) -> str:
    """The modules by name, with the recording in the server's place, and the styles with their fonts inside."""
    names = [*needed_by("#main"), *needed_by("#source/recorded"), *needed_by("#inspector/plots"), "tex"]
    code = {name: modules()[name].read_text("utf-8") for name in names}
    code["#source/live"] = code["#source/server"]
    code["#source/server"] = code.pop("#source/recorded").replace('"#source/server"', '"#source/live"')
    return bundle(code, EXPLORE_SHEETS, FONTS + "|latin-ext" * extended)


def bundle(code: Mapping[str, str], own_sheets: Sequence[str], fonts: str) -> str:
    """Modules that start at `#main`, with the shared styles, the page's own, and the fonts that match a pattern."""
    sheets = [STATIC / f"css/{name}.css" for name in ["base", *SHEETS, *own_sheets]] + [STATIC / "vendor/tex.css"]
    css = "\n".join(sheet.read_text("utf-8") for sheet in sheets)
    css = re.sub(r"@font-face\s*\{[^}]*\}", lambda rule: _font_face(rule[0], fonts), css)
    licences = (STATIC / "vendor/LICENCES.txt").read_text("utf-8")
    return _packed(orjson.dumps({"modules": code, "css": css, "licences": licences}))


def _font_face(rule: str, wanted: str) -> str:
    def inlined(url: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{b64encode((STATIC / 'vendor/fonts' / url[1]).read_bytes()).decode()})"

    return re.sub(r'url\([^)]*/([\w.-]+)"?\)', inlined, rule) if re.search(wanted, rule) else ""
