"""What operations do to entries."""

from __future__ import annotations

from collections.abc import Callable

from ...expr.indices import is_indexed
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number
from ...expr.operation import Operation
from ...expr.sizes import ONE, Size
from ...operations import FROBENIUS, SIZE
from ...operations.binders import SUM, SUP
from ...operations.entries import DIAGONAL, DIAGONAL_MATRIX, ENTRYWISE, at_entry
from ...operations.leaves import eye
from ...operations.logic import TRUE
from ...operations.p_norms import P_NORM
from ...operations.products import hadamard
from ...operations.relations import Eq
from ...operations.traces import trace
from ..proofs.limits import require
from ..proofs.substitution import fresh_index
from .registry import Inference, Matrix, Real, Square, Term, fact, given


def _over(op: Operation, count: Size, body: Callable[[Expr], Expr], *terms: Expr) -> Expr:
    """A sum or a greatest value, over an index that is new to some terms."""
    index = Size.of(fresh_index(Size(), count, *terms))
    return op(body(SIZE(data=index)), TRUE, data=(index,))


@fact("the definition of the trace")
def trace_by_entries(A: Square) -> Relation:
    return Eq(trace(A), _over(SUM, A.sides[0], lambda i: A[i, i], A))


@fact("the definition of the product")
def product_by_entries(A: Matrix, B: Matrix) -> Relation:
    return Eq(A @ B, _over(SUM, A.sides[1], lambda i: A[:, i] @ B[i, :], A, B))


@fact("the definition of the norm")
def p_norm(x: Matrix, p: Real) -> Inference:
    require(ONE in x.sides, "a p-norm is of no vector")
    length, plain = x.sides[x.sides[0] == ONE], is_number(p, 1)
    total = _over(SUM, length, lambda i: abs(x[i]) if plain else abs(x[i]) ** p, x, p)
    return given(p >= 1, then=Eq(P_NORM(x, p), total if plain else total ** (1 / p)))


@fact("the definition of the norm")
def largest_line(node: Term) -> Relation:
    A = node.op(*node.args).args[0]
    B = (
        A.T
        if node.op.name == "COLUMN_SUM_NORM" or (A.sides[0] == ONE and node.op.name == "SUP_NORM")
        else A
    )

    def along(op: Operation) -> Callable[[Expr], Expr]:
        return lambda i: _over(op, B.sides[1], lambda j: abs(B[i, j]), B, i)

    lines = {
        "SUP_NORM": (lambda i: abs(B[i, 0])) if B.sides[1] == ONE else along(SUP),
        "MAX_NORM": along(SUP),
        "ROW_SUM_NORM": along(SUM),
        "COLUMN_SUM_NORM": along(SUM),
        "ROW_NORM": lambda i: FROBENIUS(B[i, :]),
    }
    require(node.op.name in lines, "a norm is not the largest of several")
    return Eq(node, _over(SUP, B.sides[0], lines[node.op.name], B))


@fact("the definition of the Hadamard product")
def hadamard_entry(A: Matrix, B: Matrix, i: Size, j: Size) -> Relation:
    at = SIZE(data=i), SIZE(data=j)
    return Eq(hadamard(A, B)[at], A[at] * B[at])


@fact("the definition of the entries")
def entrywise_entry(node: Term, i: Size, j: Size) -> Relation:
    require(node.op is ENTRYWISE and not is_indexed(node.args[0]), "a term is not entrywise")
    at = SIZE(data=i), SIZE(data=j)

    def entry(A: Expr) -> Expr:
        require(A == node.args[1], "an item is of another matrix")
        return A[at]

    return Eq(node[at], at_entry(node, entry))


@fact("the definition of the diagonal")
def diagonal_entry(A: Matrix, i: Size) -> Relation:
    at = SIZE(data=i)
    return Eq(DIAGONAL(A)[at, 0], A[at, at])


@fact("the definition of a diagonal matrix")
def diagonal_column(x: Matrix, i: Size) -> Relation:
    require(x.sides[1] == ONE, "a diagonal is no column")
    at = SIZE(data=i)
    return Eq(DIAGONAL_MATRIX(x)[:, at], x[at, 0] * eye(x.sides[0])[:, at])
