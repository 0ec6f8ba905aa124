"""A goal and its hypotheses, as the quantities to bound and those that may stay in a bound."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ... import operations as ops
from ...expr.graph import sides
from ...expr.nodes import Expr, Relation
from ...kernel.facts.norms import GAUGES
from ...kernel.proofs.forms import SCALAR
from ...kernel.proofs.theorems import Theorem
from ...operations.leaves import meaning
from ..arithmetic.meanings import nonzero_term
from ..context import Context, terms_of
from ..samples import Floats
from .laws import blocks, products, sums, traces
from .laws.statements import Law
from .pool import Pool
from .quantities import LOWER, UPPER, Key, Matrix, Quantity, measured, mentions
from .values import Values


class Problem:
    """The goal is a comparison of scalars."""

    def __init__(self, context: Context, goal: Relation) -> None:
        self.context, self.goal, self.values = context, goal, Values.of(context)
        known = [each for each in context.known if nonzero_term(each.statement) is None]
        nodes = terms_of(goal, *(each.statement for each in known))
        self.pool = Pool(context, self.values, nodes)
        self.written = self._quantities(goal)
        """How the goal writes each of its quantities."""
        self.parameters = list(map(self.pool.quantity, mentions(_parameters(nodes))))
        self.incidental = dict.fromkeys([*self.written, *self.parameters])
        """The quantities that may end up in a bound without having one."""
        self.given = {(q, s): self.values(q.expr) for q in self.parameters for s in (UPPER, LOWER)}
        """What may stay in any bound, each at the worst that the hypotheses allow."""
        self.equations: list[Theorem] = []
        definitions = [each for node in nodes if node.shape for each in context.definitions(node)]
        for theorem in (*known, *definitions):
            self._read(theorem)
        self.prices, self.targets = dict(self.given), list[Key]()
        """What may stay in a bound for this goal, and what needs a bound."""
        for quantity, written in self.written.items():
            for effect in sorted(self.values.effects(goal, written)):
                self.targets.append((quantity, -effect))
                _grant(self.prices, (quantity, effect), self.values(written[0]))
            # The eigenvalue that multiplies a squared length may be of either sign.
            if quantity.matrix.is_vector and any(q.gauge is ops.TRACE for q in self.written):
                for side in (UPPER, LOWER) if quantity.gauge is ops.NORM else ():
                    _grant(self.prices, (quantity, side), self.values(written[0]))
        self._complete(nodes)

    def suffices(self, key: Key, price: Floats) -> bool:
        """Whether the goal holds at each point at which a price is beyond a quantity's value."""
        written = self.written[key[0]]
        beyond = key[1] * (price - self.values(written[0])) > 0
        return not (beyond & (self.values.slack(self.goal, written, price) < 0)).any()

    def direct_laws(self) -> list[Law]:
        """Those between two of the problem's quantities, which arithmetic can use as they are."""
        own = {quantity for quantity, _ in (*self.prices, *self.targets)}
        laws = dict.fromkeys(law for quantity in self.incidental for law in quantity.laws)
        pairs = ((law, {q for term in law.terms for q in term.factors}) for law in laws)
        return [law for law, pair in pairs if type(law) is Law and len(pair) == 2 and pair <= own]

    def products(self) -> list[Counter[Matrix]]:
        """For each term of the goal, the matrices whose norms it multiplies."""
        norms = {self.context.form(q.expr): q.matrix for q in self.written if q.gauge in GAUGES}
        atoms = {
            a: M for form, M in norms.items() for monomial, _ in form.terms for a, _ in monomial
        }
        terms = self.context.form.gap(self.goal).terms
        return [Counter({atoms[a]: e for a, e in monomial if a in atoms}) for monomial, _ in terms]

    def _quantities(self, relation: Relation) -> dict[Quantity, list[Expr]]:
        found = defaultdict(list)
        for node in mentions(sides([relation])):
            found[self.pool.quantity(node)].append(node)
        return found

    def _read(self, theorem: Theorem) -> None:
        statement, pool = theorem.statement, self.pool
        if statement.lhs.sides == SCALAR:
            for quantity, written in self._quantities(statement).items():
                self._limit(statement, quantity, written)
        elif statement.kind == "loewner":
            sums.of_order(pool, theorem)
            for H in (
                map(pool.matrix, sides([statement])) if statement.lhs.op is not ops.ZEROS else ()
            ):
                if H.longest_word:
                    self.incidental[H[ops.EIGMIN]] = None
        else:
            sums.of_equation(pool, theorem)
            if self.context.form(theorem.gap).terms:
                self.equations.append(theorem)

    def _limit(self, relation: Relation, quantity: Quantity, written: list[Expr]) -> None:
        """Note the sides on which a hypothesis bounds a quantity, and how far it may then be."""
        price = self.values(written[0])
        for own, other in ((relation.lhs, relation.rhs), (relation.rhs, relation.lhs)):
            if meaning(own) in written and set(written).isdisjoint(mentions([other])):
                # Short of a strict bound, what is 0 at the bound is still positive.
                limit = self.values(other)
                price = (price + limit) / 2 if relation.kind == "<" else limit
                break
        else:
            self.incidental[quantity] = None
        effects = {UPPER, LOWER} if relation.kind == "=" else self.values.effects(relation, written)
        for effect in sorted(effects):
            _grant(self.given, (quantity, -effect), price)

    def _complete(self, nodes: Sequence[Expr]) -> None:
        """Add the blocks of what is measured, and the rotations of what is under a trace."""
        assemblies = [node for node in nodes if node.op is ops.BLOCK]
        quantities = [quantity for quantity, _ in (*self.prices, *self.targets)]
        for matrix in dict.fromkeys(
            q.matrix for q in quantities if q.gauge in GAUGES and assemblies
        ):
            blocks.of_partitioned(self.pool, matrix, assemblies)
        for matrix in dict.fromkeys(q.matrix for q in quantities if q.gauge is ops.SVMIN):
            products.of_common_factor(self.pool, matrix)
        for matrix in dict.fromkeys(q.matrix for q in quantities if q.is_trace):
            traces.of_trace(self.pool, matrix)


def _grant(prices: dict[Key, Floats], key: Key, price: Floats) -> None:
    prices[key] = (np.fmin if key[1] == UPPER else np.fmax)(prices.get(key, price), price)


def _parameters(nodes: Sequence[Expr]) -> Iterator[Expr]:
    """The scalars that are treated as unknowns: coefficients, and named quantities of variables."""
    for node in nodes:
        if node.shape and node.op in (ops.MUL, ops.DIV):
            yield node.args[node.op is ops.DIV]
        elif (
            node.op is ops.NAMED
            and (found := measured(node.args[0]))
            and found[1].op is ops.VARIABLE
        ):
            yield node
