"""Pearl's rules as the textbook writes them: recursive, in decimals, and sharing nothing with the engine."""

import math
from decimal import Decimal
from functools import cache

import numpy as np

from tests import oracles
from tests.engine.cases import observed_in


class Textbook:
    def __init__(self, network, evidence):
        self.network, self.evidence, self.observed = network, evidence, observed_in(evidence)
        self.variables = {each["name"]: each for each in network["variables"]}
        self.parents = {x: each["parents"] for x, each in self.variables.items()}
        self.children = {x: [y for y in self.variables if x in self.parents[y]] for x in self.variables}
        self.pi, self.lambda_ = cache(self.pi), cache(self.lambda_)

    def finding(self, x):
        return oracles.finding(self.variables[x], self.evidence, Decimal)

    def rows(self, x):
        return [(u, np.array([Decimal(p) for p in row])) for u, row in oracles.rows(self.network, x)]

    def pi(self, x):
        return sum(row * math.prod(self.pi_message(k, x)[u[k]] for k in u) for u, row in self.rows(x))

    def lambda_(self, x):
        if x in self.observed:
            return self.finding(x)
        return self.finding(x) * math.prod(self.lambda_message(y, x) for y in self.children[x])

    def belief(self, x):
        return normalised(self.lambda_(x) * self.pi(x))

    def pi_message(self, x, child):
        if x in self.observed:
            return self.finding(x)
        others = math.prod(self.lambda_message(y, x) for y in self.children[x] if y != child)
        return normalised(self.pi(x) * self.finding(x) * others)

    def lambda_message(self, x, parent):
        message = np.array([Decimal(0) for _ in self.variables[parent]["states"]])
        for u, row in self.rows(x):
            others = math.prod(self.pi_message(k, x)[u[k]] for k in u if k != parent)
            message[u[parent]] += others * (self.lambda_(x) * row).sum()
        return message

    def message(self, step):
        return (self.pi_message if step.kind == "pi" else self.lambda_message)(step.sender, step.receiver)

    def heard_from(self, step):
        """The neighbours whose messages go into a step."""
        x = step.sender
        if x in self.observed:
            return set() if step.kind == "pi" else set(self.parents[x]) - {step.receiver}
        return {*self.parents[x], *self.children[x]} - {step.receiver}


def normalised(vector):
    return vector / vector.sum()
