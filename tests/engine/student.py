"""A student who sees only what the page shows, and answers by enumeration and networkx. Nothing here uses the engine.

Where many answers are right, it picks one at random. Each method yields (part, value).
"""

import re
from itertools import combinations, product

import networkx as nx
import numpy as np
from scipy.special import rel_entr


def cells(table):
    return np.array([row[1:] for row in table["rows"]], float)


def unit(values):
    return values / values.sum()


def spell(names):
    return "".join(sorted(names))


def named(edges):
    return ["–".join(sorted(edge)) for edge in edges]


def states_in(text):
    return {letter.upper(): int(state) - 1 for letter, state in re.findall(r"\b([a-f])_([12])", text)}


class Student:
    def __init__(self, shown, random):
        self.shown, self.random, self.parts = shown, random, {part["id"]: part for part in shown["parts"]}
        self.graph = nx.DiGraph(map(tuple, shown["figure"]["arcs"]) if shown["figure"] else None)
        self.names, self.evidence = spell(self.graph), states_in(shown["statement"])
        self.tables = {}
        for table in shown["tables"] if shown["figure"] else ():
            x, *parents = re.findall("[A-F]", table["title"])
            self.tables[x] = (x + "".join(parents), cells(table).reshape([2] * (len(parents) + 1)))

    def summed(self, onto, evidence=None, tables=None):
        """The product of some variables' tables and the findings, summed onto these variables."""
        factors = [self.tables[x] for x in (self.names if tables is None else tables)]
        factors += [(x, np.eye(2)[state]) for x, state in (evidence or {}).items()] + [(x, np.ones(2)) for x in onto]
        return np.einsum(",".join(scope for scope, _ in factors) + "->" + onto, *(each for _, each in factors)).ravel()

    def pearl(self):
        """By their meanings: π is P(x | the evidence above), and λ is P(the evidence below | x), at any scale."""
        evidence = self.evidence
        for name, part in self.parts.items():
            evidence = states_in(part["heading"]) or evidence
            if found := re.fullmatch(r"(?:\w+/)?(pi|lambda|belief):([A-F])>?([A-F]?)", name):
                yield name, self._figure(*found.groups(), evidence)

    def _figure(self, kind, x, y, evidence):
        if kind == "belief":
            return unit(self.summed(x, evidence))
        graph = nx.Graph(self.graph.edges)
        graph.remove_edges_from(self.graph.out_edges(set(evidence)))
        graph.remove_edges_from([(x, y)] if y else self.graph.out_edges(x) if kind == "pi" else self.graph.in_edges(x))
        side = nx.node_connected_component(graph, x)
        if kind == "pi":
            above = side | nx.ancestors(self.graph, x)
            return unit(self.summed(x, {u: state for u, state in evidence.items() if u in above}))
        return self.summed(y or x, evidence, side if y else side - {x}) * self.random.uniform(0.1, 50)

    def polytree(self):
        graph = self.graph.to_undirected()
        yield "polytree", ["Yes" if nx.is_tree(graph) else "No"]
        yield "looped", list({x for edge in set(graph.edges) - set(nx.bridges(graph)) for x in edge})
        yield "spare", np.array([len(nx.cycle_basis(graph))])

    def statements(self):
        for name, part in self.parts.items():
            x, y, *given = re.findall("[A-J]", part["prompt"])
            yield name, x, y, given

    def independence(self):
        for name, x, y, given in self.statements():
            yield name, [str(nx.is_d_separator(self.graph, x, y, set(given)))]

    def cutset(self):
        loops = list(nx.simple_cycles(self.graph.to_undirected()))
        cutters = [
            {x for x, *ends in zip(c, [c[-1], *c], [*c[1:], c[0]], strict=False) if set(ends) & set(self.graph[x])}
            for c in loops
        ]
        subsets = (set(each) for size in range(1, 5) for each in combinations(self.names, size))
        valid = [sorted(each) for each in subsets if all(each & some for some in cutters)]
        yield "cutset", (chosen := self.random.choice(valid))
        yield "runs", np.array([2 ** len(chosen)])
        yield "smallest", self.random.choice([each for each in valid if len(each) == len(valid[0])])

    def cliques(self):
        moral = nx.moral_graph(self.graph)
        filled, _ = nx.complete_to_chordal_graph(moral)
        yield "moral", named(moral.edges - self.graph.to_undirected().edges)
        yield "fill", named(filled.edges - moral.edges)
        yield "cliques", list(map(spell, nx.chordal_graph_cliques(filled)))

    def ordering(self):
        """Prim's algorithm on the overlaps, with ties broken at random."""
        names = self.parts["order"]["form"]["options"]
        left = self.random.sample(names, len(names))
        order = [next(each for each in left if "A" in each)]
        while left := [each for each in left if each not in order]:
            order.append(max(left, key=lambda each: max(len(set(each) & set(other)) for other in order)))
        earlier = [set("".join(order[: order.index(each)])) for each in names]
        yield "order", order
        yield "s", [spell(set(each) & seen) for each, seen in zip(names, earlier, strict=True)]
        yield "r", [spell(set(each) - seen) for each, seen in zip(names, earlier, strict=True)]

    def potentials(self):
        cliques = self.parts["homes"]["form"]["gaps"][0]
        homes = {
            x: self.random.choice([k for k in cliques if set(scope) <= set(k)]) for x, (scope, _) in self.tables.items()
        }
        self.homes = homes
        yield "homes", list(homes.values())
        for clique in cliques:
            yield f"potential:{clique}", self.summed(clique, tables=[x for x in homes if homes[x] == clique])

    def clique_messages(self):
        evidence = states_in(self.parts["up"]["prompt"])
        yield "up", self.summed("B", evidence, "CD")
        yield "absorbed", self.summed("AB", evidence)
        yield "down", unit(self.summed("B", evidence))
        yield "belief", unit(self.summed("C", evidence))

    def dropped(self):
        kept = self.tables["D"][0][1:-1]
        yield "dropped", (self.summed(kept + "D").reshape(-1, 2) / self.summed(kept)[:, None])[:, 0]

    def dropped_arc(self):
        graph = self.graph.to_undirected()
        yield "arcs", [f"{u} → {x}" for u, x in self.graph.edges if nx.is_tree(nx.restricted_view(graph, [], [(u, x)]))]
        yield "pi:C", self.summed("C")
        yield from self.dropped()

    def spanning_tree(self):
        [table] = self.parts["information"]["tables"] or self.shown["tables"]
        pairs = {pair: np.einsum(f"ECD->{pair}", cells(table).reshape(2, 2, 2)) for pair in ("CD", "CE", "DE")}
        bits = [rel_entr(p, np.outer(p.sum(1), p.sum(0))).sum() / np.log(2) for p in pairs.values()]
        yield "information", np.array(bits)
        yield "weakest", [" → ".join(weakest := list(pairs)[np.argmin(bits)])]
        for number, p in enumerate((p for pair, p in pairs.items() if pair != weakest), 1):
            yield f"link-{number}", p[:, 0] / p.sum(1)

    def regions(self):
        options = self.parts["rule"]["form"]["options"]
        messages = {each: tuple(map(set, re.findall(r"\d+", each))) for each in options}

        def entering(region):
            return {m for m, (out, left) in messages.items() if left <= set(region) and not out <= set(region)}

        yield "counts", np.array([1, -1, 1])
        yield from ((name, list(entering(name[7:]))) for name in self.parts if name.startswith("belief:"))
        out, left = re.findall(r"\d+", self.parts["rule"]["prompt"])
        yield "rule", list(entering(out + left) - entering(left))
        yield "numbers", unit(cells(self.parts["numbers"]["tables"][0]).prod(axis=1))

    def gibbs(self):
        state = dict(self.evidence)
        yield "blanket", list(nx.moral_graph(self.graph)["B"])
        for name in self.parts:
            if name.startswith("conditional:"):
                chances = unit(self.summed(name[-1], {x: s for x, s in state.items() if x != name[-1]}))
                yield name, chances
            elif name == "pick":
                state["B"] = int(float(re.search(r"0\.\d+", self.parts[name]["prompt"])[0]) >= chances[0])
                yield name, [f"b{state['B'] + 1}"]

    def paper(self):
        for task in self.pearl, self.spanning_tree, self.dropped, self.cliques, self.ordering, self.potentials:
            yield from task()
        yield from self.cutset()
        yield "up", self.summed("E", {"F": 1}, "F")
        yield "absorbed", self.summed("CDE", {"F": 1}, [x for x, home in self.homes.items() if home != "ABCD"])
        yield "hidden", self.random.choice([["ABC", "DE"], ["C", "DE"], ["", "CDE"]])
        yield "hidden-above", unit(self.summed("CD", dict(zip("ABC", (0, 1, 0), strict=True))))
        yield "hidden-below", self.summed("CD", {"E": 0}, "E")
        yield "hidden-fitting", ["EM or gradient descent"]

    def answers(self, kind):
        task = {"bayes": "pearl", "pi": "pearl", "lambda": "pearl", "posterior": "pearl", "paper-variant": "paper"}
        return {name: self.typed(value) for name, value in getattr(self, task.get(kind, kind).replace("-", "_"))()}

    def typed(self, value):
        """Numbers to three figures, in any of the ways that people write them."""
        if not isinstance(value, np.ndarray):
            return value
        ways = ["{0:.3g}", "{0:.2e}", "{1:.3g}%", "{1:.3g}/100"]
        marks = product(ways, ".,")
        way, mark = self.random.choice(list(marks))
        return [way.format(each, 100.0 * each).replace(".", mark) for each in value.tolist()]
