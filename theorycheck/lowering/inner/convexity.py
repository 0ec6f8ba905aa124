"""Convex functions, and the affine or quadratic ones below them that touch them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ... import operations as ops
from ...expr.leaves import Kind
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.sizes import ONE, Shape, Size
from ...operations.arithmetic import paired
from ...operations.complexes import conj, real
from ...operations.gathering import entries
from ...operations.unknowns import GRADIENT, VALUE, Unknown
from ...variables import kinds
from .domains import Domain
from .folding import minus, scaled
from .norms import dual_norm, is_norm

Fresh = Callable[[Kind, Shape], Expr]
"""Makes a multiplier: a new variable of the search and of the witness."""


def is_convex(expr: Expr, domain: Domain) -> bool:
    """Whether a scalar is convex in the variables, by its form."""
    for term, factor in domain.terms(expr)[0].items():
        if domain.z.affine(term):
            continue
        sign = domain.signs(factor)
        if q := domain.z.quadratic(term):
            # To be positive on a part of the space, as p[0] p[1] is on a simplex, is not enough.
            positive = domain.signs(domain.freed(term)) > 0
            curved = 1 if positive else 0 if q.H is None else domain.signs(q.H)
            convex = sign * curved > 0
        elif term.op is (ops.MAX if sign > 0 else ops.MIN):
            convex = all(is_convex(scaled(number(sign), arg), domain) for arg in term.args)
        elif term.op is VALUE:
            convex = sign > 0 and _is_convex_unknown(term.args[0], term.args[1], domain)
        else:
            convex = _pairs_with(term, sign, domain) is not None
        if not (sign and convex):
            return False
    return True


def _is_convex_unknown(f: Expr, point: Expr, domain: Domain) -> bool:
    declared = Unknown.of(f).constant("strongly_convex") is not None
    return declared and not domain.z.depends(f) and bool(domain.z.affine(point))


def _pairs_with(term: Expr, sign: int, domain: Domain) -> Expr | None:
    """The affine u, if `sign` times the term is a norm of u, its square or its top eigenvalue."""
    base = term.args[0] if term.op is ops.POW and term.data.offset == 2 else term
    convex = (sign > 0 and is_norm(base)) or term.op is (ops.EIGMAX if sign > 0 else ops.EIGMIN)
    return base.args[0] if convex and domain.z.affine(base.args[0]) else None


def minorant(expr: Expr, domain: Domain, fresh: Fresh, needs: list[Relation]) -> Expr:
    """A polynomial of degree at most 2 below a function that `is_convex`, or is such a polynomial.

    It is below for all multipliers that meet what is added to `needs`, and some make it touch.
    """
    if domain.z.quadratic(expr):
        return expr
    terms, total = domain.terms(expr)
    for term, factor in terms.items():
        if not domain.z.quadratic(term):
            sign = number(domain.signs(factor))
            term, factor = _below(term, sign, domain, fresh, needs), scaled(sign, factor)
        total = total + scaled(factor, term)
    return total


def _below(term: Expr, sign: Expr, domain: Domain, fresh: Fresh, needs: list[Relation]) -> Expr:
    if term.op in (ops.MAX, ops.MIN):
        weights = entries(fresh(kinds.SIMPLEX, (Size(len(term.args)), ONE)))
        parts = (minorant(scaled(sign, arg), domain, fresh, needs) for arg in term.args)
        return sum(map(scaled, weights, parts), number(0))
    if term.op is VALUE:
        f, at = term.args[0], fresh(kinds.MATRIX, term.args[1].shape)
        return VALUE(f, at) + inner_product(GRADIENT(f, at), term.args[1] - at)
    u = _pairs_with(term, int(sign.data), domain)
    assert u is not None
    spectral = term.op in (ops.EIGMAX, ops.EIGMIN)
    y = fresh(replace(kinds.PSD, complex=u.complex) if spectral else kinds.general(u), u.shape)
    product = inner_product(y, u)
    if term.op is ops.POW:
        return 2 * product - dual_norm(term.args[0], y) ** 2
    needs.append(
        Relation("=", real(ops.TRACE(y)), number(1)) if spectral else dual_norm(term, y) <= 1
    )
    return product if sign.data > 0 else minus(product)


def inner_product(left: Expr, right: Expr) -> Expr:
    """The real inner product of two scalars or two matrices."""
    return real(paired(conj(left), right))
