"""Certificates and residuals, rewritten for a reader."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import permutations, product
from operator import add

from flint import fmpq_mat

from ... import operations as ops
from ...expr.graph import Rewriter, sides, walk
from ...expr.leaves import Notation
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number, number, zero
from ...expr.sizes import ONE, Size
from ...expr.typeset import Typesetter, text
from ...kernel.facts.writing_out import WritingOut
from ...kernel.proofs.algebra import Algebra
from ...kernel.proofs.forms import Form
from ...kernel.proofs.limits import Budget, Exhausted, Rejected
from ...kernel.proofs.signs import SQUARES
from ...kernel.reals import from_fraction
from ...operations.binders import SUM
from ...operations.entries import SLICE
from ...operations.recurrences import ITERATE, Definition
from ..solvers.semidefinite import separated
from ..terms import bare, combined, rational

_STEPS = 200_000
_LONGEST_RESIDUAL = 600


def plainer(written: Iterable[Expr]) -> Rewriter:
    """Smooths what the provers wrote, and leaves what was `written` by the claim's author."""
    nodes = list(walk(written))
    iterates = tuple(node for node in nodes if node.op is ITERATE and not node.data[1].terms)
    return Rewriter(_names(iterates) | {node: node for node in nodes}, _smoothed)


@lru_cache(maxsize=4)
def _names(iterates: tuple[Expr, ...]) -> dict[Expr, Expr]:
    """The name of each earlier value of some recurrences, by how the provers write it out."""
    write, names = WritingOut(), {}
    for node in iterates:
        sequences = range(len(Definition.of(node).states))
        for which, step in product(sequences, range(node.data[1].offset)):
            named = ITERATE.unchecked(*node.args, data=(which, Size(step + 1)))
            with suppress(Rejected):
                if (value := write(named)).args:
                    names[value] = named
    return names


def _smoothed(node: Expr) -> Expr:
    op, args = node.op, node.args
    if op in (ops.MUL, ops.MATMUL):
        return _product(node, *args)
    if op in (ops.ADD, ops.SUB) and any(map(_is_zero, args)):
        return args[0] if _is_zero(args[1]) else args[1] if op is ops.ADD else -args[1]
    if op in (SUM, ops.NEG, ops.DIV, ops.TRANSPOSE, ops.TRACE) and _is_zero(args[0]):
        return zero(node.shape)
    if op is ops.ADD and args[1].op is ops.NEG:
        return ops.SUB.unchecked(args[0], args[1].args[0])
    if op in (ops.TRANSPOSE, ops.NEG) and args[0].op is op:
        return args[0].args[0]
    if op is SLICE and args[0].op is ops.EYE and node.data[1][1] == ONE:
        return SLICE.unchecked(args[0], data=(node.data[0], (node.data[1][0], None)))
    if op is ops.FROBENIUS and ONE in args[0].sides:
        return ops.NORM.unchecked(args[0])
    idle = (
        (op in (ops.TRANSPOSE, ops.POW) and _is_identity(args[0]))
        or (op is ops.POW and node.data == ONE)
        or (op is ops.TRACE and not args[0].shape)
    )
    return args[0] if idle else _as_entry(node)


def _product(node: Expr, left: Expr, right: Expr) -> Expr:
    if _is_zero(left) or _is_zero(right):
        return zero(node.shape)
    if left.op is ops.NEG or (left.op is ops.NUMBER and left.data < 0):
        positive = left.args[0] if left.args else number(-left.data)
        return -_smoothed(node.op.unchecked(positive, right))
    if is_number(left, 1) or _is_identity(left):
        return right
    return left if is_number(right, 1) or (node.op is ops.MATMUL and _is_identity(right)) else node


def _is_zero(node: Expr) -> bool:
    return node.op is ops.ZEROS or is_number(node, 0)


def _is_identity(node: Expr) -> bool:
    return node.op is ops.EYE and node.sides[0] == node.sides[1]


def _as_entry(node: Expr) -> Expr:
    """x[j] for the product of a column x with the unit vector e[j]."""
    if node.op is ops.TRACE and (inner := node.args[0]).op is ops.MATMUL and ONE in inner.sides:
        row, column = inner.args
        if row.op is ops.TRANSPOSE:
            for vector, unit in permutations([row.args[0], column]):
                if unit.op is SLICE and unit.args[0].op is ops.EYE:
                    return SLICE.unchecked(vector, data=(unit.data[1], (Size(), None)))
    return node


def collected(relation: Relation) -> Relation:
    """A relation with each side expanded, or over a common denominator, if that is shorter."""
    form = Algebra(Budget(_STEPS))

    def shortest(side: Expr) -> Expr:
        with suppress(Exhausted, Rejected):
            above, factors = form(side).cleared()
            below = bare(form.ring, (factors, ()))
            fraction = [form.ring.expr(above) / form.ring.expr(below)] if factors else []
            spellings = map(plainer(()), [form.ring.expr(form(side)), *fraction])
            return min([side, *spellings], key=lambda spelling: len(text(spelling)))
        return side

    return (
        relation if relation.logical else Relation(relation.kind, *map(shortest, sides([relation])))
    )


def identity(certificate: Expr, labels: Mapping[Expr, int], zeros: Iterable[Expr]) -> Expr | None:
    """A certificate with sums of squares for Gram matrices, and numbers for the gaps of lines."""
    form = Algebra(Budget(_STEPS))

    def label(gap: Expr, line: int) -> Expr:
        return ops.NAMED(gap, number(line), data=Notation("⟨#1⟩", r"\langle #1 \rangle"))

    def summed(node: Expr) -> Expr:
        return (
            reduce(add, [*_squares(node, form)] or [zero(node.shape)])
            if node.op is SQUARES
            else node
        )

    named = {gap: label(gap, line) for gap, line in labels.items() if gap.op is ops.SUB}
    with suppress(Exhausted, Rejected):
        return Rewriter(named | {gap: zero(gap.shape) for gap in zeros}, summed)(certificate)
    return None


def _squares(node: Expr, form: Algebra) -> Iterator[Expr]:
    weight, *basis = node.args
    places = range(len(basis))
    gram = [[from_fraction(node.data[max(i, j)][min(i, j)]) for j in places] for i in places]
    for pivot, row in separated(fmpq_mat(gram)):
        square = _square(combined(row, list(map(form, basis))), weight)
        yield square if pivot == 1 else ops.MUL.unchecked(rational(pivot), square)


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
