"""Taking matrices apart as they are written, and writing forms with a claim's own names."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from flint import fmpq

from ... import operations as ops
from ...expr.nodes import Expr
from ...kernel.proofs.algebra import Algebra
from ...kernel.proofs.forms import Form, Monomial
from ...operations.complexes import ADJOINT
from ...operations.matrix_functions import MATRIX_POWER
from ..terms import UNIT, bare, negated, product, rational, signed_sum

LONGEST_PRODUCT = 8


def adjoint(matrix: Expr) -> Expr:
    """The conjugate transpose, with no mark written twice."""
    undone = matrix.op is ADJOINT or (matrix.op is ops.TRANSPOSE and not matrix.complex)
    return matrix.args[0] if undone else matrix.H


def is_square_root(matrix: Expr) -> bool:
    """Whether a matrix is written as one."""
    return matrix.op is MATRIX_POWER and matrix.args[1].data == Fraction(1, 2)


def peeled(matrix: Expr) -> tuple[Expr, Expr]:
    """A matrix as a scalar times the rest. A name is left whole."""
    if matrix.op is ops.MATMUL:
        (a, A), (b, B) = map(peeled, matrix.args)
        return (UNIT, matrix) if matrix.args == (A, B) else (product([a, b]), A @ B)
    if matrix.op not in (ops.NEG, ops.MUL, ops.DIV):
        return UNIT, matrix
    scalar, core = peeled(matrix.args[matrix.op is ops.MUL])
    if matrix.op is ops.NEG:
        return negated(scalar), core
    if matrix.op is ops.DIV:
        return scalar / matrix.args[1], core
    return product([matrix.args[0], scalar]), core


def factorings(matrix: Expr) -> Iterator[list[Expr]]:
    """A product as two factors, and as one more each time that the first is itself a product."""
    factors = [matrix]
    while factors[0].op is ops.MATMUL and len(factors) < LONGEST_PRODUCT:
        factors = [*factors[0].args, *factors[1:]]
        yield factors


class Names:
    """Writes forms with the names that some expressions give them."""

    def __init__(self, algebra: Algebra, nodes: Iterable[Expr]) -> None:
        named = {node: algebra(node) for node in nodes if node.op is ops.NAMED}
        self.matrices = {form: node for node, form in reversed(named.items()) if node.shape}
        self._powers: dict[Monomial, tuple[Expr, fmpq]] = {}
        for node, form in named.items():
            for exponent in range(1, 5) if not node.shape and len(form.terms) == 1 else ():
                ((monomial, _), c), *others = (form**exponent).terms.items()
                if monomial and not others:
                    self._powers.setdefault(monomial, (node**exponent if exponent > 1 else node, c))

    def scalar(self, form: Form) -> Expr:
        """A scalar, with each term as a multiple of a power of a name if it is one."""
        terms = []
        for term, c in form.terms.items():
            plain = bare(form.ring, term)
            name, scale = self._powers.get(term[0]) or (form.ring.expr(plain), fmpq(1))
            terms.append((1 if c / scale > 0 else -1, product([rational(abs(c / scale)), name])))
        return signed_sum(terms)
