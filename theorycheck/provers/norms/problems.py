"""A goal and its hypotheses, as the quantities to bound and those that may stay in a bound."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ... import operations as ops
from ...expr.graph import sides
from ...expr.nodes import Expr, Relation
from ...expr.operation import Operation
from ...kernel.facts.norms import GAUGES
from ...kernel.proofs.forms import SCALAR
from ...kernel.proofs.theorems import Theorem
from ...operations.leaves import meaning
from ..context import Context, subterms
from ..samples import Floats
from . import blocks, products, sums
from .pool import Pool
from .quantities import LOWER, UPPER, Key, Quantity, measured, mentions
from .values import Values


class Problem:
    """The goal is a comparison of scalars."""

    def __init__(self, context: Context, goal: Relation) -> None:
        self.context, self.goal, self.values = context, goal, Values(context)
        known = [each for each in context.known if not _is_condition(each.statement)]
        roots = sides([goal, *(each.statement for each in known)])
        nodes = list(subterms(roots))
        self.pool = Pool(context, self.values, _gauges(nodes), roots)
        self.nodes = self._quantities(goal)
        """How the goal writes each of its quantities."""
        self.given: dict[Key, Floats] = {}
        """What the hypotheses bound, each at the worst that they allow."""
        self.incidental: dict[Quantity, None] = dict.fromkeys(self.nodes)
        """The quantities that may end up in a bound without having one."""
        self.equations: list[Theorem] = []
        definitions = (each for node in nodes if node.shape for each in context.definitions(node))
        for theorem in (*known, *definitions):
            self._read(theorem)
        coefficients = (
            n.args[n.op is ops.DIV] for n in nodes if n.shape and n.op in (ops.MUL, ops.DIV)
        )
        named = (
            n
            for n in nodes
            if n.op is ops.NAMED and (q := measured(n.args[0])) and q[1].op is ops.VARIABLE
        )
        for quantity in map(self.pool.quantity, mentions([*coefficients, *named])):
            self.incidental[quantity] = None
            for side in (UPPER, LOWER):
                self._grant(self.given, (quantity, side), self.values(quantity.expr))
        self.prices, self.targets = dict(self.given), list[Key]()
        for quantity, written in self.nodes.items():
            for effect in sorted(self.values.effects(goal, written)):
                self.targets.append((quantity, -effect))
                self._grant(self.prices, (quantity, effect), self.values(written[0]))
        self._complete(nodes)

    def _quantities(self, relation: Relation) -> dict[Quantity, list[Expr]]:
        found = defaultdict(list)
        for node in mentions(sides([relation])):
            found[self.pool.quantity(node)].append(node)
        return found

    def _read(self, theorem: Theorem) -> None:
        statement = theorem.statement
        if statement.lhs.sides == SCALAR:
            for quantity, written in self._quantities(statement).items():
                for key, price in self._limits(statement, quantity, written):
                    self._grant(self.given, key, price)
        elif statement.kind == "loewner":
            sums.of_order(self.pool, theorem)
            if statement.lhs.op is not ops.ZEROS:
                sided = map(self.pool.matrix, sides([statement]))
                self.incidental |= {
                    H[ops.EIGMIN]: None for H in sided if self.pool.level(H) is None
                }
        else:
            sums.of_equation(self.pool, theorem)
            self.equations += [theorem] * bool(self.context.form(theorem.gap).terms)

    def _limits(
        self, relation: Relation, quantity: Quantity, written: list[Expr]
    ) -> Iterator[tuple[Key, Floats]]:
        """The sides on which a hypothesis bounds a quantity, and how far it may then be."""
        now = self.values(written[0])
        for own, other in ((relation.lhs, relation.rhs), (relation.rhs, relation.lhs)):
            if meaning(own) in written and set(written).isdisjoint(mentions([other])):
                # Short of a strict bound, what is 0 at the bound is still positive.
                price = (
                    (now + self.values(other)) / 2 if relation.kind == "<" else self.values(other)
                )
                break
        else:
            self.incidental[quantity], price = None, now
        effects = {UPPER, LOWER} if relation.kind == "=" else self.values.effects(relation, written)
        return (((quantity, -effect), price) for effect in sorted(effects))

    def _grant(self, prices: dict[Key, Floats], key: Key, price: Floats) -> None:
        prices[key] = (np.fmin if key[1] == UPPER else np.fmax)(prices.get(key, price), price)

    def _complete(self, nodes: list[Expr]) -> None:
        """Add the blocks of what is measured, and the rotations of what is under a trace."""
        assemblies = [node for node in nodes if node.op is ops.BLOCK]
        for quantity in dict.fromkeys(key[0] for key in (*self.prices, *self.targets)):
            if quantity.gauge in GAUGES and assemblies:
                blocks.of_partitioned(self.pool, quantity.matrix, assemblies)
        for node in nodes if ops.TRACE in self.pool.gauges else ():
            if node.op is ops.TRACE:
                products.of_trace(self.pool, self.pool.matrix(node.args[0]))

    def suffices(self, key: Key, price: Floats) -> bool:
        """Whether the goal holds at each point with one quantity at some price."""
        return not (self.values.slack(self.goal, self.nodes[key[0]], price) < 0).any()


def _is_condition(relation: Relation) -> bool:
    """Whether it says only that something is not 0."""
    return relation.kind == "<" and relation.rhs.op is ops.ABS and relation.lhs.data == 0


def _gauges(nodes: list[Expr]) -> set[Operation]:
    """The gauges that a problem mentions, and those that lead from one of them to another."""
    found = {ops.NORM, *(each[0] for each in map(measured, nodes) if each)}
    if found & {ops.TRACE, ops.ABS, ops.NUCLEAR}:
        found |= {ops.TRACE, ops.NUCLEAR, ops.FROBENIUS}
    if ops.FROBENIUS in found:
        found |= {ops.RANK}
    if any(node.op is ops.VARIABLE and node.data.kind.orthonormal for node in nodes):
        found |= {ops.SVMIN}
    if any(
        node.op.name in ("INV", "PINV")
        or (node.op is ops.POW and node.shape and node.data.least < 0)
        for node in nodes
    ):
        found |= {ops.SVMIN}
    return found
