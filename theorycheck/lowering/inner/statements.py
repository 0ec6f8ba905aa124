"""That a statement holds for all values of some variables, as that some infima are not negative."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import chain, product

from ... import operations as ops
from ...expr.graph import Signs, degree, sides, variables
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number, zero
from ...expr.sizes import ONE
from ...operations import logic
from ...operations.logic import FALSE, TRUE, conjuncts, holds, truth
from ...operations.piecewise import length
from ...operations.quantifiers import quantifies
from .domains import Domain
from .folding import flipped
from .logic import every, met, negated, some
from .optima import Optimum
from .polynomials import Coordinates, Quadratic, column
from .reductions import Solver
from .restating import on_a_unit_sphere
from .spelling import canonical

_MOST_SYSTEMS = 64


def never(statement: Expr, over: Sequence[Expr], signs: Signs, solver: Solver) -> Expr | None:
    """The truth of there being no values of some variables at which a statement holds.

    If the solver makes multipliers, it is 1 for some of their values just when there are none.
    """
    z, found, lifted = Coordinates(over), [], 0
    if quantifies(statement) or (systems := _systems(canonical(statement), z)) is None:
        return None
    for system in systems:
        own = [holds(part) for part in system if z.depends(part)]
        used = [x for x in over if x in variables(sides(own))]
        empty = _empty(Domain(used, own, signs), solver) if own else FALSE
        if empty is None:
            return None
        lifted += not {*variables([empty])} <= {*variables([statement])}
        found.append(some([*(negated(part) for part in system if not z.depends(part)), empty]))
    # Several sets of multipliers are seldom found at once, and to miss them would pass the claim.
    return every(found) if lifted < 2 or solver.loose else None


def restrictions(given: Expr, z: Coordinates) -> list[Relation]:
    """The relations that a truth value asserts, with each bound on a modulus as two."""
    systems = _systems(canonical(given), z) or []
    parts = (
        systems[0] if len(systems) == 1 else [truth(r) for r in conjuncts(holds(canonical(given)))]
    )
    return [holds(part) for part in parts if part != TRUE]


def _systems(statement: Expr, z: Coordinates) -> list[list[Expr]] | None:
    """Lists of comparisons, such that the statement holds where all of one list do."""
    if not z.depends(statement):
        return [[statement]]
    op, args = (statement := _split(statement, z)).op, statement.args
    if op not in (logic.ALL, logic.ANY):
        return [[statement]]
    found = [systems for part in args if (systems := _systems(part, z)) is not None]
    count = math.prod(map(len, found)) if op is logic.ALL else sum(map(len, found))
    if len(found) < len(args) or count > _MOST_SYSTEMS:
        return None
    return [[*chain(*each)] for each in product(*found)] if op is logic.ALL else [*chain(*found)]


def _split(statement: Expr, z: Coordinates) -> Expr:
    """The statement with "and" or "or" in place of another connective, a maximum or a modulus."""
    op, args = statement.op, statement.args
    if op is logic.IMPLIES:
        return logic.ANY.unchecked(negated(args[0]), args[1])
    if op is logic.IFF:
        return logic.ANY.unchecked(every(args), every(map(negated, args)))
    if op is logic.NE and not any(side.shape or side.complex for side in args):
        return logic.ANY.unchecked(truth(args[0] < args[1]), truth(args[1] < args[0]))
    if op is not logic.COMPARISON or statement.data not in ("<", "<="):
        return statement
    for place, side in enumerate(args):
        options = side.args if side.op in (ops.MAX, ops.MIN) else ()
        if side.op is ops.ABS and not side.args[0].complex:
            options = (side.args[0], -side.args[0])
        if options and z.depends(side):
            pairs = ((args[0], option) if place else (option, args[1]) for option in options)
            parts = (met(Relation(statement.data, *pair)) for pair in pairs)
            return (logic.ANY if (side.op is ops.MIN) != bool(place) else logic.ALL).unchecked(
                *parts
            )
    return statement


def _empty(domain: Domain, solver: Solver) -> Expr | None:
    """The truth of a set's having no point. Its last relation is tried first as the objective."""
    for tried in dict.fromkeys([Solver(), solver]):
        # Multipliers for a closed set are best left homogeneous, as in Farkas' lemma.
        optimum = tried.least(number(0), domain) if domain.is_closed else None
        if optimum and optimum.inhabited is None:
            return every([optimum.finite, met(optimum.value > 0)])
        for relation in domain.given[::-1]:
            if (
                found := _excluded(relation, domain.changed(dropped=[relation]), tried)
            ) is not None:
                return found
        if (optimum := Solver().least(number(0), domain)) and optimum.inhabited is not None:
            return negated(optimum.inhabited)
    return None


def _excluded(relation: Relation, domain: Domain, solver: Solver) -> Expr | None:
    """The truth of a relation's holding nowhere in a set."""
    if relation.rhs.op is logic.NE:
        gap = relation.rhs.args[0] - relation.rhs.args[1]
        if domain.is_whole_space and not domain.equations() and (u := domain.z.affine(gap)):
            parts = (part for part in (u.slope, u.offset) if part is not None)
            return every(truth(Relation("=", part, zero(part.shape))) for part in parts)
        relation = length(gap) > 0
    if relation.kind == "=" and not (domain.is_flat or solver.fresh):
        relation = length(relation.lhs - relation.rhs) ** 2 <= 0
    if relation.kind not in ("<", "<=") or relation.logical:
        return None
    strict, lhs, rhs = relation.kind == "<", relation.lhs, relation.rhs
    # Multipliers cannot show that an infimum of 0 is not reached.
    solver = Solver() if solver.wary and not strict else solver
    for low, high in dict.fromkeys([(lhs, rhs), *_squares(lhs, rhs, domain)]):
        if strict and (order := _by_coefficients(low, high, domain)) is not None:
            return order
        gap = low if is_number(high, 0) else -high if is_number(low, 0) else low - high
        for within in dict.fromkeys([_scaled_away(low, high, domain, strict=strict), domain]):
            # Over a set that is not closed, an infimum of 0 may or may not be reached.
            if (strict or within.is_closed) and (found := solver.least(gap, within)):
                return _stays_above_zero(found, may_touch=strict)
    return None


def _stays_above_zero(least: Optimum, *, may_touch: bool) -> Expr:
    above = met(Relation("<=" if may_touch else "<", number(0), least.value))
    if not may_touch and least.reached != TRUE:
        above = some([above, every([met(least.value >= 0), negated(least.reached)])])
    enough = every([least.finite, above])
    return enough if least.inhabited is None else some([negated(least.inhabited), enough])


def _squares(lhs: Expr, rhs: Expr, domain: Domain) -> list[tuple[Expr, Expr]]:
    """The squares of two sides that are not negative, with each factor squared apart."""

    def squared(side: Expr) -> Expr:
        if side.op is ops.MUL:
            return squared(side.args[0]) * squared(side.args[1])
        return side.args[0] if side.op is ops.SQRT and domain.signs(side.args[0]) > 0 else side**2

    return [(squared(lhs), squared(rhs))] * (domain.signs(lhs) > 0 and domain.signs(rhs) > 0)


def _by_coefficients(low: Expr, high: Expr, domain: Domain) -> Expr | None:
    """That one quadratic function is nowhere below another, as an order between two matrices."""
    first, second = domain.z.quadratic(high), domain.z.quadratic(low)
    if not (first and second and domain.is_whole_space) or domain.equations():
        return None
    if first.H is second.H is None:
        return None
    size, pair = domain.z.size, (first, second)
    pure = all(q.g is None and is_number(q.c, 0) for q in pair)

    def matrix(q: Quadratic) -> Expr:
        H = zero((size, size)) if q.H is None else q.H
        g = zero((size, ONE)) if q.g is None else q.g / 2
        return H if pure else ops.BLOCK.unchecked(H, g, flipped(g), column(q.c), data=2)

    return truth(Relation("loewner", *map(matrix, pair)))


def _scaled_away(low: Expr, high: Expr, domain: Domain, *, strict: bool) -> Domain:
    """The domain with each variable on a unit sphere, whose scale the comparison does not feel.

    At 0 both sides vanish, so a comparison that is not strict needs that point left out already.
    """
    for x in domain.variables:
        degrees = {degree(side, x, {}) for side in (low, high) if not is_number(side, 0)}
        (power, *others), sphere = degrees or {None}, on_a_unit_sphere(x, [low, high], domain)
        punctured = sphere is not None and len(sphere.given) <= len(domain.given)
        if sphere and power and power > 0 and not others and (strict or punctured):
            domain = sphere
    return domain
