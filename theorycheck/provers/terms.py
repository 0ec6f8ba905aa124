"""Building expressions, so that the lines of a proof read well."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add, matmul, mul

from flint import fmpq

from .. import operations as ops
from ..expr.nodes import Expr
from ..expr.operands import is_number, number, unwrapped, zero
from ..kernel.proofs.forms import SCALAR, Form, Sides, Term
from ..kernel.proofs.rings import Ring
from ..kernel.reals import to_fraction

UNIT = number(1)


def rational(value: fmpq) -> Expr:
    """A number."""
    return number(to_fraction(value))


def product(factors: Iterable[Expr]) -> Expr:
    """A product of scalars and at most one matrix, with no 1 in it, and a square as a power."""
    kept = [factor for factor in factors if not is_number(factor, 1)]
    if len(kept) == 2 and kept[0] == kept[1]:
        return kept[0] ** 2
    return reduce(mul, kept) if kept else UNIT


def times(*factors: Expr) -> Expr:
    """A product of scalars and any matrices, for a certificate, with no 1 or identity in it."""
    kept = [x for x in map(unwrapped, factors) if not is_number(x, 1)]
    parts = [x for x in kept if not x.shape]
    if matrices := [x for x in kept if x.shape]:
        parts.append(reduce(matmul, [x for x in matrices if x.op is not ops.EYE] or matrices))
    return reduce(mul, parts) if parts else UNIT


def monomial(powers: Iterable[tuple[Expr, int]]) -> Expr:
    """A product of whole powers, with the negative ones below the line."""
    pairs = list(powers)
    above, below = (
        [base if k == side else base ** (k * side) for base, k in pairs if k * side > 0]
        for side in (1, -1)
    )
    return product(above) / product(below) if below else product(above)


def negated(term: Expr) -> Expr:
    """The negative, with no sign written twice."""
    return term.args[0] if term.op is ops.NEG else -term


def signed_sum(terms: Iterable[tuple[int, Expr]]) -> Expr:
    """A sum with signs, with the positive terms first and no 0 written in it."""
    kept = sorted((pair for pair in terms if not is_number(pair[1], 0)), key=lambda pair: -pair[0])
    if not kept:
        return number(0)
    found = kept[0][1] if kept[0][0] > 0 else negated(kept[0][1])
    for sign, term in kept[1:]:
        found = found + term if sign > 0 else found - term
    return found


def bare(ring: Ring, term: Term, sides: Sides = SCALAR) -> Form:
    """The form with just one term, which is not reduced."""
    return Form(ring, {term: fmpq(1)}, sides)


def combined(weights: Iterable[fmpq], basis: Sequence[Form]) -> Form:
    """A linear combination of at least one form."""
    parts = (form * weight for form, weight in zip(basis, weights, strict=True))
    return basis[0].ring.total(parts, basis[0].sides)


def total(summands: Iterable[Expr], like: Form) -> Expr:
    """A sum, which is the zero with the sides of `like` if it is empty."""
    parts = list(map(unwrapped, summands))
    return reduce(add, parts) if parts else zero(None if like.sides == SCALAR else like.sides)
