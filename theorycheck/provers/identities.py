"""Certificates and residuals, rewritten for a reader."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from operator import add

from .. import operations as ops
from ..expr.graph import Rewriter, walk
from ..expr.leaves import Notation
from ..expr.nodes import Expr, Relation
from ..expr.operands import is_number, number, zero
from ..expr.sizes import ONE
from ..expr.typeset import Typesetter
from ..kernel.proofs.algebra import Algebra
from ..kernel.proofs.forms import Form
from ..kernel.proofs.limits import Budget, Exhausted, Rejected
from ..kernel.proofs.signs import SQUARES
from ..kernel.reals import from_fraction

_STEPS = 200_000
_LONGEST_RESIDUAL = 600


def identity(certificate: Expr, labels: Mapping[Expr, int]) -> Expr | None:
    """A certificate with sums of squares for Gram matrices, and numbers for the gaps of lines."""
    form = Algebra(Budget(_STEPS))

    def label(gap: Expr, line: int) -> Expr:
        return ops.NAMED(gap, number(line), data=Notation("⟨#1⟩", r"\langle #1 \rangle"))

    named = {gap: label(gap, line) for gap, line in labels.items() if gap.op is ops.SUB}

    def plainer(node: Expr) -> Expr:
        if node.op is SQUARES:
            return reduce(add, [*_squares(node, form)] or [zero(node.shape)])
        return node.args[1] if node.op is ops.MUL and is_number(node.args[0], 1) else node

    with suppress(Exhausted, Rejected):
        return Rewriter(named, plainer)(certificate)
    return None


def has_squares(certificate: Expr) -> bool:
    """Whether a certificate rests on a square, which a reader could not be left to guess."""
    return any(node.op is SQUARES for node in walk([certificate]))


def _squares(node: Expr, form: Algebra) -> Iterator[Expr]:
    """By the factors LDLᵀ of the Gram matrix."""
    (weight, *basis), ring = node.args, form.ring
    places = range(len(basis))
    gram = [[Fraction(node.data[max(i, j)][min(i, j)]) for j in places] for i in places]
    for k in places:
        if pivot := gram[k][k]:
            row = [entry / pivot for entry in gram[k]]
            gram = [[gram[i][j] - pivot * row[i] * row[j] for j in places] for i in places]
            terms = (form(each) * from_fraction(c) for each, c in zip(basis, row, strict=True))
            square = _square(ring.total(terms, basis[0].sides), weight)
            yield square if pivot == 1 else ops.MUL.unchecked(number(pivot), square)


def _square(root: Form, weight: Expr) -> Expr:
    right = root.ring.expr(root)
    if weight.shape and right.shape:
        if root == root.ring.identity(root.sides[0]):
            return weight
        return root.ring.expr(root.H) @ weight @ right
    if root.sides[1] == ONE:
        square = (ops.NORM(right) if right.shape else abs(right) if right.complex else right) ** 2
    else:
        square = right**2 if root.H == root else root.ring.expr(root.H) @ right
    return weight if root.number == 1 else square if is_number(weight, 1) else weight * square


def residual(equation: Relation) -> tuple[str, ...]:
    """LaTeX for each term of the left side less the right, for as long as the terms fit."""
    form = Algebra(Budget(_STEPS))
    try:
        difference = form.ring.expr(-form.gap(equation))
    except (Exhausted, Rejected):
        return ()
    formula, kept = Typesetter([difference], alone=True).formulas[difference], list[str]()
    for term in formula.terms or [formula.tex]:
        if len(" ".join([*kept, term])) > _LONGEST_RESIDUAL:
            return (*kept, r"+ \cdots" if kept else r"\cdots")
        kept.append(term)
    return tuple(kept)
