"""Changes of variable that leave an inner problem's value as it is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import matmul

from ... import operations as ops
from ...expr.graph import Rewriter, degree, sides, variables, walk
from ...expr.leaves import Kind, Variable
from ...expr.nodes import Expr, Relation
from ...expr.operands import number, zero
from ...operations.complexes import conj
from ...operations.gathering import extent
from ...operations.leaves import eye
from ...operations.piecewise import length
from ...variables import kinds
from .domains import Domain, Puncture, Rank, Sparsity
from .norms import is_norm


def on_a_unit_sphere(x: Expr, within: list[Expr], domain: Domain) -> Domain | None:
    """The part of a cone on which a norm of `x` is 1: one that occurs `within`, if any does."""
    kind = x.data.kind
    if kind.orthonormal or kind.stochastic or kind.whole or kind.name == "projection":
        return None
    own = [r for r in domain.restrictions if x in variables(sides([r]))]
    if not all(_is_conic(relation, x, domain) for relation in own):
        return None
    norms = (node for node in walk(within) if is_norm(node) and node.args[0] == x)
    norm = next(norms, length(x))
    punctures = [r for r in own if Domain([x], [r], domain.signs).of(Puncture)]
    return domain.changed([Relation("=", norm, number(1))], punctures)


def _is_conic(relation: Relation, x: Expr, domain: Domain) -> bool:
    """Whether a relation still holds when `x` is multiplied by a positive number."""
    read = Domain([x], [relation], domain.signs).restrictions
    if relation not in read or isinstance(read[relation], Puncture | Rank | Sparsity):
        return True
    degrees = {degree(side, x, {}) for side in sides([relation]) if side != zero(side.shape)}
    return not relation.logical and len(degrees) == 1 and None not in degrees


def redeclared(objective: Expr, domain: Domain) -> tuple[Expr, Domain]:
    """The problem with a product of factors as one variable, and with kinds that relations give."""
    roots = [objective, *sides(domain.given)]
    for node in walk(roots):
        if (whole := _as_one(node, domain)) is not None:
            put, factors = Rewriter({node: whole}), variables([node])
            if not {*factors} & {*variables(map(put, roots))}:
                others = [x for x in domain.variables if x not in factors]
                kept = map(put.relation, domain.given)
                return redeclared(put(objective), Domain([whole, *others], kept, domain.signs))
    for x in domain.variables:
        for kind, relation in _definitions(x):
            if relation in domain.given:
                put = Rewriter({x: with_kind(x, kind)})
                given = (put.relation(r) for r in domain.given if r != relation)
                return redeclared(
                    put(objective), Domain([*map(put, domain.variables)], given, domain.signs)
                )
    return objective, domain


def _as_one(node: Expr, domain: Domain) -> Expr | None:
    """A variable of low rank that ranges over what L Rᵀ does, or L Lᵀ, for any real L and R."""
    if node.op is not ops.MATMUL:
        return None
    left, right = node.args
    factors = [left, right.args[0] if right.op is ops.TRANSPOSE else right]
    if not all(x in domain.variables and x.data.kind == kinds.MATRIX for x in factors):
        return None
    if left == right:
        return None
    kind = replace(kinds.PSD if left == factors[1] else kinds.MATRIX, rank=left.sides[1])
    return Expr(ops.VARIABLE, (), node.shape, Variable(f"·{left.data.name}", kind))


def _definitions(x: Expr) -> Iterator[tuple[Kind, Relation]]:
    kind, (rows, columns) = x.data.kind, extent(x)
    if x.shape and kind == kinds.general(x) and rows >= columns:
        yield kinds.ORTHONORMAL, Relation("=", x.H @ x, eye(columns))
        if rows == columns:
            yield kinds.ORTHONORMAL, Relation("=", x @ x.H, eye(rows))
    if kind in (kinds.SYMMETRIC, kinds.HERMITIAN):
        yield kinds.PSD, Relation("loewner", zero(x.shape), x)


def with_kind(x: Expr, kind: Kind) -> Expr:
    """A variable of another kind, over the same field."""
    return replace(x, data=replace(x.data, kind=replace(kind, complex=x.complex)))


def by_its_range(node: Expr, Q: Expr, P: Expr) -> Expr:
    """A trace with P in place of Q Qᴴ."""
    factors = list(node.args) if node.op is ops.TRACE else []
    while factors and factors[0].op is ops.MATMUL:
        factors[:1] = factors[0].args
    for left, right, value in ((Q, Q.H, P), (conj(Q), Q.T, conj(P))):
        if left in factors and right == (turned := _from(left, factors))[1 % len(factors)]:
            return ops.TRACE(reduce(matmul, [value, *turned[2:]]))
    return node


def _from(first: Expr, cycle: list[Expr]) -> list[Expr]:
    return cycle[cycle.index(first) :] + cycle[: cycle.index(first)]
