"""Bounds from below that hold for all values of some multipliers, which the search then chooses."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ... import operations as ops
from ...expr.graph import Rewriter
from ...expr.nodes import Expr, Relation
from ...expr.operands import zero
from ...operations.gathering import entries
from ...operations.logic import truth
from ...operations.unknowns import ARGMIN, PROJECT, VALUE
from ...variables import kinds
from .convexity import Fresh, inner_product, is_convex, minorant
from .domains import Ball, Domain
from .folding import rational
from .logic import every
from .optima import Optimum

ClosedForm = Callable[[Expr, Domain], Optimum | None]


def by_duality(
    objective: Expr, domain: Domain, fresh: Fresh, exactly: ClosedForm
) -> Optimum | None:
    """The Lagrangian bound, where it is known to be tight if the set has an interior.

    That is for a convex problem, and by the S-lemma for one quadratic constraint.
    """
    declared = [x.data.kind for x in domain.variables]
    if any(k.orthonormal or k.whole or k.rank or k.name == "projection" for k in declared):
        return None
    relations = [_squared(r, domain) for r in domain.restrictions]
    if any(r.logical for r in relations):
        return None
    convex = is_convex(objective, domain) and all(_is_convex(r, domain) for r in relations)
    scalars = [objective, *(r.lhs - r.rhs for r in relations if r.kind != "loewner")]
    quadratic = all(not each.shape and domain.z.quadratic(each) for each in scalars)
    if not (convex or (quadratic and domain.is_flat and len(scalars) == 2 == len(relations) + 1)):
        return None
    for put, base, relaxed in _relaxations(domain, convex=convex):
        needs: list[Relation] = []
        total = minorant(put(objective), base, fresh, needs)
        for relation in (_squared(r, base) for r in relaxed):
            total = total + _penalty(relation, base, fresh, needs)
        if found := exactly(total, base):
            return Optimum(found.value, every([*map(truth, needs), found.finite]), None)
    return None


def has_multipliers(objective: Expr, domain: Domain) -> bool:
    """Whether a tight bound is reached for all outer values: on a polyhedron, or a proper ball."""
    ratio = objective.args[0] if objective.op is ops.NEG else objective
    if ratio.op is ops.DIV and domain.z.depends(ratio.args[1]):
        return domain.signs(ratio.args[1]) > 0
    if len(domain.restrictions) == 1 and domain.is_flat and (balls := domain.of(Ball)):
        return is_convex(objective, domain) or bool(rational(balls[0].radius))
    if any(x.data.kind.semidefinite for x in domain.variables):
        return domain.only()
    gaps = (r.lhs - r.rhs for r in domain.restrictions)
    closed = all(r.kind in ("<=", "=") and not r.logical for r in domain.restrictions)
    return closed and all(map(domain.z.affine, gaps))


def _relaxations(
    domain: Domain, *, convex: bool
) -> Iterator[tuple[Rewriter, Domain, list[Relation]]]:
    """A change of variables, a simpler set, and the relations that cut the domain out of it.

    A compact set comes first, as the least value over it is finite for all multipliers.
    """
    balls = [r for r in domain.given if isinstance(domain.restrictions[r], Ball)]
    for kept in [balls[:1], []] if balls and convex else [[]]:
        others = [r for r in domain.given if r not in kept]
        yield Rewriter(), domain.changed(dropped=others), others
    put, own = domain.freed, [r for x in domain.variables for r in _conditions(x)]
    yield (
        put,
        Domain([*map(put, domain.variables)], [], domain.signs),
        [*map(put.relation, [*domain.given, *own])],
    )


def _conditions(x: Expr) -> list[Relation]:
    declared = kinds.domain(x)
    return (
        [*(entry >= 0 for entry in entries(x)), declared[-1]]
        if x.data.kind.stochastic
        else declared
    )


def _squared(relation: Relation, domain: Domain) -> Relation:
    """A bound on a length as one on its square, which is a polynomial."""
    lhs, rhs = relation.lhs, relation.rhs
    if lhs.op is ops.FROBENIUS and not domain.z.depends(rhs):
        return Relation(relation.kind, lhs**2, rhs * abs(rhs))
    if rhs.op is ops.FROBENIUS and not domain.z.depends(lhs):
        return Relation(relation.kind, lhs * abs(lhs), rhs**2)
    return relation


def _is_convex(relation: Relation, domain: Domain) -> bool:
    gap = relation.rhs if _is_membership(relation) else relation.lhs - relation.rhs
    return is_convex(gap, domain) if relation.kind in ("<", "<=") else bool(domain.z.affine(gap))


def _is_membership(relation: Relation) -> bool:
    """Whether it says that a point is in an unknown convex set."""
    lhs, rhs = relation.lhs, relation.rhs
    return relation.kind == "=" and lhs.op is PROJECT and lhs.args[1] == rhs


def _penalty(relation: Relation, domain: Domain, fresh: Fresh, needs: list[Relation]) -> Expr:
    """A polynomial that is not positive where the relation holds."""
    gap = relation.lhs - relation.rhs
    if _is_membership(relation):
        outside = fresh(kinds.MATRIX, gap.shape)
        nearest = PROJECT(relation.lhs.args[0], outside)
        return inner_product(outside - nearest, relation.rhs - nearest)
    kind = kinds.general(gap) if relation.kind == "=" else replace(kinds.PSD, complex=gap.complex)
    below = minorant(gap, domain, fresh, needs) if relation.kind in ("<", "<=") else gap
    return inner_product(fresh(kind, gap.shape), below)


def at_a_minimiser(objective: Expr, domain: Domain) -> Optimum | None:
    """An unknown function is taken to have a minimiser, which finitely many values never forbid."""
    if objective.op is not VALUE or domain.z.depends(f := objective.args[0]):
        return None
    free = domain.is_flat and domain.only() and [objective.args[1]] == domain.variables
    return Optimum(VALUE(f, ARGMIN(f))) if free else None


def of_a_ratio(objective: Expr, domain: Domain, fresh: Fresh) -> Optimum | None:
    """A ratio of two quadratic forms is at least t if the forms are in that order."""
    if objective.op is ops.NEG and objective.args[0].op is ops.DIV:
        objective = -objective.args[0].args[0] / objective.args[0].args[1]
    if objective.op is not ops.DIV or not domain.is_flat or domain.equations():
        return None
    top, bottom = (domain.z.form(part) for part in objective.args)
    if top is None or bottom is None or not domain.is_whole_space:
        return None
    t, nothing = fresh(kinds.SCALAR, None), zero(bottom.shape)
    order = [Relation("loewner", nothing, bottom), Relation("loewner", t * bottom, top)]
    return Optimum(t, truth(order), truth(ops.TRACE(bottom) > 0))
