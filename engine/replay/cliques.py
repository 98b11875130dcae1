"""A join tree in the player: how it is built, and then its messages."""

from collections.abc import Iterable, Set
from dataclasses import replace

from ..inference.jointree_outline import Event, Outline
from ..inference.jointree_trace import JoinTreeTrace
from ..model.limits import Budget
from ..model.wording import listed
from .frames import Frame, Script
from .scripts import changes, whole_run

OPENING = "A join tree gathers the variables into cliques that form a tree, so that messages have no loop to go round."


def cliques_run(trace: JoinTreeTrace) -> Script:
    messages, preparing = whole_run(trace), [*trace.rooted.kept(_construction, trace.outline), *_entries(trace)]
    settled = {name for frame in messages for name in frame.settles}
    rest = [
        name for x, name in enumerate(trace.network.names) if name not in settled and x not in trace.evidence.observed
    ]
    return Script(OPENING, [*preparing[:-1], replace(preparing[-1], settles=rest), *messages])


def cliques_changes(trace: JoinTreeTrace, earlier: JoinTreeTrace, budget: Budget) -> Script | None:
    return changes(trace, earlier, lambda step, changed: _why_it_stops(trace, step, changed), budget)


def _why_it_stops(trace: JoinTreeTrace, step: int, changed: Set[int]) -> str | None:
    outline, sent = trace.outline, trace.outline.sent[step - 1]
    name, children = outline.labels[sent.receiver], outline.heard[sent.receiver]
    if not children:
        return f"It ends there: {name} is a leaf."
    if unmoved := [outline.labels[k] for k in children if outline.pi_step[k] not in changed]:
        return (
            f"It does not go on to {listed(unmoved, most=3, word='or')}: nothing that they share with {name} has moved."
        )
    return None


def _entries(trace: JoinTreeTrace) -> Iterable[Frame]:
    for event in trace.entered:
        finding = trace.evidence.describe(trace.network, trace.network.index[event["variable"]])
        yield Frame(
            group="Evidence",
            kind="enter",
            label=finding,
            caption=(
                f"Enter {finding} by multiplying it into {trace.title(event['node'])}, the first clique that holds it."
            ),
            subject=f"table:{event['node']}:0",
            show={"node": event["node"], "variables": [event["variable"]]},
        )


def _construction(outline: Outline) -> list[Frame]:
    teller, events = _Teller(outline), list(outline.construction)
    if not outline.tree.triangulation.fills:
        events.insert([event["kind"] for event in events].index("clique"), {"kind": "chordal"})
    return [getattr(teller, event["kind"])(event) for event in events]


class _Teller:
    """A method for each kind of event."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline

    def named(self, names: Iterable[str]) -> str:
        return listed([self.outline.network[name].title for name in names], most=5)

    def label(self, node: str) -> str:
        return self.outline.labels[self.outline.index[node]]

    def about(self, event: Event, group: str, caption: str, variables: Iterable[str] | None = None) -> Frame:
        node = event["node"]
        scope = self.outline.nodes[self.outline.index[node]].scope
        show = {"node": node, "variables": list(scope if variables is None else variables)}
        return Frame(group=group, kind=event["kind"], label=self.label(node), caption=caption, show=show)

    def marry(self, event: Event) -> Frame:
        child = self.outline.network[event["child"]]
        caption = (
            f"Join the parents of {child.title} ({self.named(child.parents)}) to each other: "
            "its table needs them all in one clique."
        )
        show = {"edges": event["edges"], "variables": [child.name]}
        return Frame(group="Moralise", kind="marry", label=f"Marry {child.title}'s parents", caption=caption, show=show)

    def undirect(self, _: Event) -> Frame:
        caption = (
            "Drop the directions. In this moral graph, two variables are joined exactly when some table holds both."
        )
        return Frame(group="Moralise", kind="undirect", label="Drop directions", caption=caption)

    def chordal(self, _: Event) -> Frame:
        caption = "Every loop of four or more variables already has a chord across it, so no edge needs filling in."
        return Frame(group="Triangulate", kind="fill", label="Nothing to fill in", caption=caption)

    def fill(self, event: Event) -> Frame:
        pair, eliminated = event["edges"][0], self.named([event["eliminated"]])
        caption = (
            f"Summing out {eliminated} leaves a table over its neighbours, so {self.named(pair)} must be joined. "
            "This gives long loops a chord."
        )
        show = {"edges": event["edges"], "variables": [event["eliminated"]]}
        label = " – ".join(self.named([name]) for name in pair)
        return Frame(group="Triangulate", kind="fill", label=label, caption=caption, show=show)

    def clique(self, event: Event) -> Frame:
        members, label = self.named(event["variables"]), self.label(event["node"])
        if len(event["variables"]) == 1:
            return self.about(event, "Cliques", f"{members} is joined to nothing, so it is a clique by itself.")
        return self.about(
            event,
            "Cliques",
            f"Every pair of {members} is joined, and no other variable is joined to them all: clique {label}.",
        )

    def order(self, event: Event) -> Frame:
        label = self.label(event["node"])
        if event["parent"] is None:
            return self.about(
                event,
                "Order",
                f"Start from {label}, a root. It shares nothing with earlier cliques, "
                "so S is empty and R is all of it.",
            )
        shared = f"S = {self.named(event['s'])}, all within its parent {self.label(event['parent'])}"
        return self.about(
            event,
            "Order",
            f"Next, {label}. What it shares with earlier cliques is {shared}. "
            f"The rest is R = {self.named(event['r'])}.",
        )

    def assign(self, event: Event) -> Frame:
        label, tables = self.label(event["node"]), event["tables"]
        if not self.outline.network.directed:
            taken = f"those on {listed(tables, most=5)}" if tables else "none"
            return self.about(
                event,
                "Tables",
                f"Each factor goes to the first clique that holds its variables. {label} takes {taken}.",
            )
        caption = f"Each table goes to the first clique that holds its variable and parents. {label} takes "
        caption += f"the table{'s' * (len(tables) > 1)} of {self.named(tables)}." if tables else "none."
        return self.about(event, "Tables", caption, tables)

    def potential(self, event: Event) -> Frame:
        caption = f"The initial potential of {self.label(event['node'])} is the product of its tables."
        return replace(self.about(event, "Potentials", caption), subject=f"potential:{event['node']}")
