"""Proofs that bound each quantity of a goal by the others, and leave the rest to arithmetic."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ... import operations as ops
from ...expr.graph import sides
from ...expr.nodes import Relation
from ...expr.operands import number
from ...kernel.facts import spectra
from ...kernel.facts.norms import GAUGES
from ...kernel.proofs.forms import SCALAR
from ...kernel.proofs.limits import Rejected
from ...kernel.proofs.signs import gap
from ...kernel.proofs.theorems import Theorem
from ...operations.leaves import meaning
from .. import arithmetic, words
from ..context import Context, subterms
from ..samples import Floats
from .bounds import Bound, Bounds
from .deriving import Deriver
from .orders import by_squares
from .problems import Problem
from .quantities import LOWER, NORMS, UPPER, Key
from .rewriting import Rewriter

_SPECTRAL = {*GAUGES, ops.EIGMAX, ops.EIGMIN}
_CALCULUS_STEPS = 300_000


def prove(context: Context, goal: Relation) -> Theorem | None:
    """An inequality, where it or what is known has a norm, an eigenvalue or a singular value."""
    statements = [goal, *(theorem.statement for theorem in context.known)]
    if goal.logical or goal.kind == "=" or not len(context.samples):
        return None
    if not any(node.op in _SPECTRAL for node in subterms(sides(statements))):
        return None
    if (least := meaning(goal.rhs)).op is ops.MIN:
        parts = [context.prove(Relation(goal.kind, goal.lhs, each)) for each in least.args]
        return arithmetic.prove(context, goal, filter(None, parts)) if all(parts) else None
    inner = context.knowing()
    helpers = arithmetic.prove, words.by_equations, words.prove
    inner.methods = [m for m in context.methods if m.quick or m.prover in helpers]
    with np.errstate(all="ignore"):
        scalar = goal if goal.lhs.sides == SCALAR else ops.EIGMIN(gap(goal)) >= 0
        attempt, theorem = Attempt(inner, scalar), None
        with context.budget.share(_CALCULUS_STEPS):
            theorem = attempt.run()
        if not theorem:
            attempt.inform()
            return by_squares(attempt.problem, attempt.known_bounds, goal)
    if scalar is goal:
        return theorem
    above = inner.fact(spectra.order_by_eigenvalue, -1, gap(goal), number(0), using=[theorem])
    return above and inner.algebra(goal, above.gap, above)


class Attempt:
    """Tries bounds that are ever more costly to find, and proves only those that look enough."""

    def __init__(self, context: Context, goal: Relation) -> None:
        self.context, self.problem = context, Problem(context, goal)
        self._deriver = Deriver(context)
        self._tables: dict[Key | None, Bounds] = {}
        self._rewriters: dict[Bounds, Rewriter] = {}
        self._theorems: dict[Theorem, None] = {}
        self._informed = False

    def run(self) -> Theorem | None:
        targets, tried = self.problem.targets, None
        natural = [key for key in targets if key[0].is_natural(key[1])]
        searches = {key: self._search(key) for key in natural}
        for stage in range(3):
            if stage == 1:
                searches |= {key: self._search(key) for key in targets if key not in natural}
            for search in searches.values():
                for bounds in search:
                    if sum(map(self._learn, bounds)):
                        break
            if tried != len(self._theorems) and (self._theorems or stage == 1):
                self.inform()
                tried = len(self._theorems)
                if theorem := arithmetic.prove(self.context, self.problem.goal, self._theorems):
                    return theorem
        return None

    def known_bounds(self, keys):
        table = Bounds(self.problem.prices, self.problem.values, self.context.budget)
        table.update(*keys)
        for key in keys:
            if (bound := table[key]) and bound.law:
                with suppress(Rejected):
                    yield key, self._deriver.theorem(bound)

    def _table(self, key: Key) -> Bounds:
        """The bounds in which a quantity does not stand for itself."""
        problem, without = self.problem, key if key in self.problem.prices else None
        if without not in self._tables:
            prices = {k: price for k, price in problem.prices.items() if k != without}
            self._tables[without] = Bounds(prices, problem.values, self.context.budget)
        return self._tables[without]

    def _search(self, key: Key) -> Iterator[list[Bound]]:
        """Bounds that look enough, from the matrices as written and then from each rewriting."""
        problem, table = self.problem, self._table(key)
        if key in problem.given and problem.suffices(key, problem.given[key]):
            yield [Bound(key, problem.given[key])]
        yield self._enough(table, key)
        if not key[0].is_natural(key[1]) or key[0].gauge in (ops.SVMIN, ops.RANK):
            return
        if (
            len(key[0].matrix.form.terms) == 1
            and not problem.equations
            and key[0].matrix.expr.op is ops.VARIABLE
            and len(problem.pool.matrices) < 3
        ):
            return
        if table not in self._rewriters:
            self._rewriters[table] = Rewriter(problem.pool, table, problem.equations)
        allowance = problem.values.allowance(problem.goal, problem.nodes[key[0]], key[1])
        for circular in self._rewriters[table].improve(key, allowance):
            if circular:
                yield self._contracting(table, key, allowance * (1 + 1e-4))
            else:
                yield self._enough(table, key)

    def _contracting(self, table: Bounds, key: Key, price: Floats) -> list[Bound]:
        """Bounds on a quantity in terms of itself, which it cannot meet at a price."""
        bounds = Bounds({**table.prices, key: price}, self.problem.values, self.context.budget)
        return _distinct(
            [b for b in bounds.options(key) if not (b.price > price * (1 - 1e-7) + 1e-30).any()]
        )

    def _enough(self, table: Bounds, key: Key) -> list[Bound]:
        options = (
            b for b in table.options(key) if key not in b.uses and np.isfinite(b.price).any()
        )
        return _distinct(
            [
                bound
                for bound in options
                if self.problem.suffices(key, bound.price - key[1] * 1e-12 * bound.peak)
            ]
        )

    def _learn(self, bound: Bound) -> bool:
        """Prove a bound, and say whether that gave anything new."""
        self.inform()
        if not bound.law:
            return True
        for derive in (self._deriver.theorem, self._deriver.unsolved):
            with suppress(Rejected):
                theorem = derive(bound)
                new = all(theorem.statement != each.statement for each in self._theorems)
                self._theorems |= {theorem: None} if new else {}
                return new
        return False

    def inform(self) -> None:
        """Make known what the hypotheses say of the quantities that bounds are in terms of."""
        if self._informed:
            return
        self._informed, problem = True, self.problem
        table = Bounds(problem.given, problem.values, self.context.budget)
        keys = [(q, side) for q in problem.incidental for side in (UPPER, LOWER)]
        for key in sorted(keys, key=lambda key: key[0].is_natural(key[1])):
            aim = key in problem.targets and key not in problem.prices
            if key[0].is_natural(key[1]) and (
                aim or (key in problem.given and key[0].gauge not in NORMS)
            ):
                continue
            if key[0].gauge in (*NORMS, ops.ABS, ops.RANK) and key[1] == LOWER:
                continue
            best = None
            for bound in table.options(key):
                if (
                    key not in bound.uses
                    and bound.improves(best)
                    and np.isfinite(bound.price).all()
                ):
                    best = bound
            if best:
                with suppress(Rejected):
                    self.context.learn(self._deriver.theorem(best))


def _distinct(bounds: list[Bound]) -> list[Bound]:
    """The shortest of some bounds, and the tightest that is somewhere better than all before it."""
    chosen: list[Bound] = []
    for bound in sorted(bounds, key=lambda bound: len(bound.uses)):
        gains = (bound.key[1] * (other.price - bound.price) for other in chosen)
        if all((gain > 1e-9 * abs(bound.price)).any() for gain in gains):
            chosen.append(bound)
    return chosen[:1] + chosen[1:][-1:]
