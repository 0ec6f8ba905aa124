"""Taking a problem apart until a closed form applies."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ... import operations as ops
from ...expr.graph import Rewriter, degree, sides, variables, walk
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number
from ...expr.sizes import ONE, Size
from ...operations.elementary import exp, sqrt
from ...operations.gathering import entries, extent, picked
from ...operations.logic import TRUE, choice, truth, where
from ...operations.piecewise import maximum, minimum
from ...variables import kinds
from .convexity import Fresh
from .domains import Ball, Domain, Rank, Sparsity
from .duals import at_a_minimiser, by_duality, has_multipliers, of_a_ratio
from .folding import expanded, minus, rational, scaled
from .logic import assuming, every, met, some
from .minors import on_low_ranks
from .norms import is_norm
from .optima import CLOSED_FORMS, Optimum
from .restating import by_its_range, on_a_unit_sphere, redeclared, with_kind
from .spelling import canonical


@dataclass(frozen=True)
class Solver:
    """Finds infima. With `fresh` it may bound them by multipliers, and if `loose` not tightly.

    If `wary`, it does so only where some multipliers are sure to give the infimum itself.
    """

    fresh: Fresh | None = None
    loose: bool = False
    wary: bool = False

    def least(self, objective: Expr, domain: Domain) -> Optimum | None:
        """The infimum of a scalar, or None if no method applies."""
        if self.fresh and (found := Solver().least(objective, domain)):
            return found
        objective, domain = redeclared(objective, domain)
        for ball in domain.of(Ball):
            if ball.kind == "=":
                objective = canonical(Rewriter({ball.norm: ball.radius})(objective))
        if not domain.z.depends(objective) and domain.only():
            return Optimum(objective)
        direct = (method(objective, domain) for method in CLOSED_FORMS)
        steps = (self._peeled, self._normalised, self._by_supports, self._expanded, self._in_turn)
        found = next(filter(None, direct), None)
        found = found or next(filter(None, (step(objective, domain) for step in steps)), None)
        if found or not self.fresh or (self.wary and not has_multipliers(objective, domain)):
            return found
        return (
            at_a_minimiser(objective, domain)
            or of_a_ratio(objective, domain, self.fresh)
            or by_duality(objective, domain, self.fresh, Solver().least)
            or (on_low_ranks(objective, domain, self.fresh) if self.loose else None)
        )

    def _peeled(self, objective: Expr, domain: Domain) -> Optimum | None:
        """A rising function of something simpler, or the least of several things."""
        terms, rest = domain.terms(objective)
        if len(terms) != 1:
            return None
        ((term, factor),) = terms.items()
        sign = domain.signs(factor)
        if objective in (term, -term):
            return self._of_a_function(term, sign, domain)
        low = self.least(term, domain) if sign >= 0 else None
        high = self.least(-term, domain) if sign <= 0 else None
        parts = [part for part in (low, high) if part]
        # A factor that may be zero would make an infinite value finite.
        counts = rational(factor) or (sign and self.fresh)
        if len(parts) < 2 - abs(sign) or (_may_be_infinite(parts) and not counts):
            return None
        values = [scaled(k, p.value) for k, p in ((factor, low), (minus(factor), high)) if p]
        value = values[0] if sign else where(factor >= 0, *values)
        reached = (
            assuming(met(side > 0), part.reached)
            for side, part in ((factor, low), (minus(factor), high))
            if part and part.reached != TRUE
        )
        return _joined(value if is_number(rest, 0) else rest + value, parts, every(reached))

    def _of_a_function(self, term: Expr, sign: int, domain: Domain) -> Optimum | None:
        """The infimum of a term, or if `sign` is -1 of its negative."""
        op, first = term.op, term.args[0] if term.args else term
        options = [first, -first] if op is ops.ABS and not first.complex and sign < 0 else []
        options += term.args if op is (ops.MIN if sign > 0 else ops.MAX) else []
        if op.name == "SUP_NORM" and sign < 0:
            options = list(map(abs, entries(first)))
        if options:
            found = [
                self.least(option if sign > 0 else minus(option), domain) for option in options
            ]
            parts = list(filter(None, found))
            return _least_of(parts) if all(found) else None
        if (composed := _composition(term, sign, domain)) is None:
            return None
        inside, outside = composed
        inner = self.least(inside if sign > 0 else -inside, domain)
        if inner and sign > 0 and op is ops.EXP and not self.fresh:
            value = choice(inner.finite, exp(inner.value), number(0))
            return Optimum(value, TRUE, inner.inhabited, every([inner.finite, inner.reached]))
        if inner is None or (sign > 0 and not self.fresh and _may_be_infinite([inner])):
            return None
        value = outside(inner.value) if sign > 0 else -outside(minus(inner.value))
        return replace(inner, value=value)

    def _normalised(self, objective: Expr, domain: Domain) -> Optimum | None:
        """What does not change with the scale of a variable, on a unit sphere."""
        for x in domain.variables:
            divides = any(n.op is ops.DIV and degree(n.args[1], x, {}) for n in walk([objective]))
            if (
                divides
                and degree(objective, x, {}) == 0
                and (sphere := on_a_unit_sphere(x, [objective], domain))
            ):
                return self.least(objective, sphere)
        return None

    def _by_supports(self, objective: Expr, domain: Domain) -> Optimum | None:
        """Over sparse vectors, the least over each choice of the entries that may be nonzero."""
        x, balls = domain.x, domain.of(Ball)
        if len(domain.of(Sparsity)) != 1 or not domain.only(Sparsity, Ball) or not domain.is_flat:
            return None
        if x.sides[1] != ONE or any(ball.centre is not None for ball in balls):
            return None
        given, found = [r for r in domain.given if domain.restrictions[r] in balls], []
        for support in domain.of(Sparsity)[0].supports:
            y = replace(x, shape=(Size(len(support)), ONE))
            rows = [[support.index(i) + 1 if i in support else 0] for i in range(extent(x)[0])]
            norms = (n for n in walk([objective, *sides(given)]) if is_norm(n) and n.args[0] == x)
            put = Rewriter(
                {x: picked(y, np.array(rows))}
                | {n: replace(n, args=(y, *n.args[1:])) for n in norms}
            )
            if not (
                part := self.least(
                    put(objective), Domain([y], map(put.relation, given), domain.signs)
                )
            ):
                return None
            found.append(part)
        return _least_of(found)

    def _expanded(self, objective: Expr, domain: Domain) -> Optimum | None:
        """With the products cancelled that orthonormal columns or a projection allow."""
        x, kind, balls = domain.x, domain.kind, domain.of(Ball)
        unit = [(b.norm, b.radius, b.kind) for b in balls] == [
            (ops.FROBENIUS.unchecked(x), number(1), "=")
        ]
        is_unit_vector = unit and x.sides[1] == ONE and domain.is_flat and domain.only(Ball)
        if domain.variables[1:] or not (
            kind.orthonormal or kind.name == "projection" or is_unit_vector
        ):
            return None
        Q = with_kind(x, kinds.ORTHONORMAL) if is_unit_vector else x
        if (simpler := expanded(Rewriter({x: Q})(objective))) is None:
            return None
        if kind.orthonormal and not domain.only():
            return None
        if Q.data.kind.orthonormal:
            P = replace(with_kind(Q, kinds.PROJECTION), shape=(x.sides[0], x.sides[0]))
            on_ranges = Rewriter(rule=lambda node: by_its_range(node, Q, P))(simpler)
            if Q not in variables([on_ranges]):
                spans = Domain(
                    [P], [Relation("=", ops.RANK(P), number(extent(x)[1]))], domain.signs
                )
                objective, domain, simpler = on_ranges, spans, on_ranges
        if not domain.z.depends(simpler := Rewriter({Q: x})(simpler)):
            return Optimum(simpler) if is_unit_vector or kind.orthonormal else None
        return next(filter(None, (method(simpler, domain) for method in CLOSED_FORMS)), None)

    def _in_turn(self, objective: Expr, domain: Domain) -> Optimum | None:
        """Over one variable exactly, and then over the others."""
        for x in domain.variables[::-1] if domain.variables[1:] else ():
            own = [r for r in domain.given if x in variables(sides([r]))]
            first = Solver().least(objective, Domain([x], own, domain.signs))
            others = [y for y in domain.variables if y != x]
            rest = Domain(others, [r for r in domain.given if r not in own], domain.signs)
            if (
                not first
                or first.inhabited is None
                or any(map(rest.z.depends, (first.finite, first.inhabited, first.reached)))
            ):
                continue
            if then := self.least(canonical(first.value), rest):
                return _joined(then.value, [first, then], every([first.reached, then.reached]))
        return None


def _composition(
    term: Expr, sign: int, domain: Domain
) -> tuple[Expr, Callable[[Expr], Expr]] | None:
    """A simpler term, and the rising function that makes this one of it."""
    op, first = term.op, term.args[0] if term.args else term
    # Lengths are squared, or else squares are taken apart. To do both would never end.
    squaring = not domain.of(Rank)
    if op in (ops.FROBENIUS, ops.ABS) and squaring:
        return term**2, _root
    if op is ops.SQRT and domain.signs(first) > 0:
        return first, _root
    if op is ops.EXP and not first.complex:
        return first, exp
    if op is not ops.POW or first.complex or (power := term.data.offset) < 1:
        return None
    if domain.signs(first) <= 0:
        first = abs(first) if sign < 0 and power % 2 == 0 else term
    elif power == 2 and squaring and first.op in (ops.FROBENIUS, ops.ABS):
        first = term
    return None if first is term else (first, lambda value: maximum(value, 0) ** power)


def _root(value: Expr) -> Expr:
    return canonical(
        sqrt(value if value.op is ops.POW and value.data.offset == 2 else maximum(value, 0))
    )


def _may_be_infinite(parts: list[Optimum]) -> bool:
    return any(part.finite != TRUE for part in parts)


def _least_of(parts: list[Optimum]) -> Optimum:
    value, reached = minimum(part.value for part in parts), TRUE
    if any(part.reached != TRUE for part in parts):
        reached = some(every([truth(part.value <= value), part.reached]) for part in parts)
    return _joined(value, parts, reached)


def _joined(value: Expr, parts: list[Optimum], reached: Expr) -> Optimum:
    """A value that is made from those of problems over one set, or over the factors of one."""
    known = [part.inhabited for part in parts if part.inhabited is not None]
    inhabited = every(known) if len(known) == len(parts) else None
    return Optimum(value, every(part.finite for part in parts), inhabited, reached)
