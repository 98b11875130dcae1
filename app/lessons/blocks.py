"""The keys of a lesson's YAML blocks. Each scalar arrives as text, and is converted by its type here."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Panel = Literal["toolbar", "options", "legend", "caption", "player", "timeline", "inspector"]


class Block(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class InlineVariable(Block):
    name: str
    states: list[str]
    parents: list[str] = []
    table: list[list[float]]
    label: str | None = None
    position: list[float] | None = None


class InlineNetwork(Block):
    name: str = ""
    variables: list[InlineVariable]


class Header(Block):
    format: Literal["1"]
    title: str
    summary: str = ""
    part: str = "From your instructor"
    practice: list[str] = []
    networks: dict[str, InlineNetwork] = {}


class Ask(Block):
    x: str
    y: str
    given: list[str] = []


class FigureBlock(Block):
    """`example`, `network` or `page` starts afresh. Without them a block changes the figure before it."""

    example: str | None = None
    network: str | None = None
    page: Literal["data", "simplify", "gp", "experts", "optimisation", "rejection"] | None = None
    state: dict[str, Any] = {}
    evidence: dict[str, str | list[float]] = {}
    do: dict[str, str] = {}
    algorithm: str = "auto"
    options: dict[str, Any] = {}
    tool: Literal["observe", "intervene", "independence", "cutset", "cluster"] = "observe"
    ask: Ask | None = None
    step: str | None = None
    play: bool = False
    inspect: str | None = None
    tab: Literal["working", "table", "messages", "plots", "compare"] | None = None
    panels: list[Panel] = ["toolbar", "legend", "caption", "player"]
    clickable: list[str] | None = None


class Choice(Block):
    right: str | None = None
    wrong: str | None = None
    because: str = ""


class Slip(Block):
    answer: str
    because: str


class QuestionBlock(Block):
    ask: str
    choices: list[Choice] = []
    answer: str | None = None
    slips: list[Slip] = []
    hint: str = ""
    then: FigureBlock = Field(default_factory=FigureBlock)
