"""The matrices that a problem mentions, each with the laws that the way it is written gives."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import matmul

from flint import fmpq

from ... import operations as ops
from ...expr.graph import Signs
from ...expr.nodes import Expr
from ...expr.operation import Operation
from ...expr.sizes import Size
from ...kernel.proofs.conditions import unsealed
from ...kernel.proofs.forms import Form
from ...operations.leaves import eye
from ...operations.matrix_functions import MATRIX_POWER
from ...operations.ranks import PINV
from ..context import Context
from ..terms import UNIT, negated, product, rational, signed_sum
from .laws import blocks, functions, products, spectra, sums
from .laws.statements import Part
from .quantities import Matrix, Quantity, measured
from .terms import LONGEST_PRODUCT, Names, factorings, peeled
from .values import Values

_RULES = {**blocks.RULES, **functions.RULES}


class Pool:
    """`nodes` are all the terms of the problem."""

    def __init__(self, context: Context, values: Values, nodes: Sequence[Expr]) -> None:
        self.context, self.values, self.names = context, values, Names(context.form, nodes)
        self.matrices: dict[Form, Matrix] = {}
        self.gauges = _gauges(nodes)
        """The only ones that get laws, besides the extreme eigenvalues."""
        self._sizes = [context.form(node) for node in nodes if node.op is ops.SIZE]
        orders = (each.statement for each in context.known if each.statement.kind == "loewner")
        self._signs = Signs({each.rhs for each in orders if each.lhs.op is ops.ZEROS}.__contains__)
        self._written: dict[Expr, Matrix] = {}
        self._rays: dict[Form, Matrix] = {}

    def quantity(self, node: Expr) -> Quantity:
        """The quantity that a scalar is."""
        found = measured(node)
        assert found
        return self.matrix(found[1])[found[0]]

    def matrix(self, expr: Expr) -> Matrix:
        """The matrix that an expression is. It and its parts join the pool."""
        if expr not in self._written:
            self._read(self._entered(expr), expr)
        return self._written[expr]

    def identity(self, side: Size) -> Matrix:
        """The identity matrix."""
        return self.matrix(eye(side))

    def product(self, factors: Sequence[Matrix]) -> Matrix:
        """The product of at least one matrix."""
        return self.matrix(reduce(matmul, (factor.expr for factor in factors)))

    def sum(self, parts: Sequence[Part]) -> Matrix:
        """The sum of at least one part, which is not used to bound its parts."""
        terms = ((part.sign, product([part.weight, part.matrix.expr])) for part in parts)
        whole = self._entered(signed_sum(terms))
        sums.of_sum(self, whole, parts, both_ways=False)
        return whole

    def part(self, coefficient: Expr, matrix: Matrix) -> Part:
        """A multiple of a matrix. One of the identity, or of no one sign, is a matrix itself."""
        if not matrix.is_identity and (found := self._signed(coefficient, matrix)):
            return found
        if coefficient.op is ops.NEG:
            return self.part(coefficient.args[0], matrix).times(-1)
        return Part(1, UNIT, self.matrix(product([coefficient, matrix.expr])))

    def level(self, matrix: Matrix) -> Expr | None:
        """The real scalar of which a matrix is that multiple of the identity, if it is one."""
        if not matrix.is_hermitian or matrix.longest_word:
            return None
        coefficient, core = peeled(matrix.expr)
        if core.op is ops.EYE and not coefficient.complex:
            return coefficient
        return self.names.scalar(Form(self.context.ring, matrix.form.terms))

    def counts(self, size: Size) -> bool:
        """Whether a size is worth having in a bound: it is a number, or is used as a scalar."""
        return not size.terms or self.context.ring.size(size) in self._sizes

    def _signed(self, coefficient: Expr, matrix: Matrix) -> Part | None:
        if (value := self.context.form(coefficient).number) is not None:
            return _rational_part(value, matrix)
        if coefficient.complex or not (sign := self.values.sign(coefficient)):
            return None
        weight = coefficient if sign > 0 else negated(coefficient)
        # The kernel's facts read a leading minus as the sign.
        return Part(sign, UNIT * weight if weight.op is ops.NEG else weight, matrix)

    def _entered(self, expr: Expr) -> Matrix:
        form = self.context.form(expr)
        fresh = form not in self.matrices
        matrix = self.matrices.setdefault(form, Matrix(self.names.matrices.get(form, expr), form))
        self._written[expr] = matrix
        if fresh:
            self.context.budget.spend(100 * len(self.gauges))
            spectra.of_matrix(self, matrix)
            products.of_isometry(self, matrix)
            self._link(matrix)
        if matrix.is_hermitian and not matrix.semidefinite and self._signs(expr) > 0:
            spectra.of_semidefinite(self, matrix)
        return matrix

    def _link(self, matrix: Matrix) -> None:
        """Relate a new matrix to any that it is a rational multiple of, or whose adjoint it is."""
        if not matrix.form.terms:
            return
        ray, mirrored = (form * (1 / _leading(form)) for form in (matrix.form, matrix.form.H))
        if (other := self._rays.setdefault(ray, matrix)) is not matrix:
            ratio = _leading(matrix.form) / _leading(other.form)
            sums.of_sum(self, matrix, [_rational_part(ratio, other)])
        elif mirrored != ray and mirrored in self._rays:
            self.matrix(self._rays[mirrored].expr.H)

    def _read(self, matrix: Matrix, expr: Expr) -> None:
        op, (coefficient, core) = expr.op, peeled(expr)
        if core != expr:
            if part := self._signed(coefficient, self.matrix(core)):
                sums.of_sum(self, matrix, [part])
            else:
                sums.of_multiple(self, matrix, coefficient, self.matrix(core))
        elif op in (ops.ADD, ops.SUB):
            left, right = (self.part(c, self.matrix(A)) for c, A in map(peeled, expr.args))
            sums.of_sum(self, matrix, parts := [left, right.times(1 if op is ops.ADD else -1)])
            functions.of_roots(self, matrix, parts)
        elif op is ops.MATMUL:
            for factors in factorings(expr):
                products.of_product(self, matrix, list(map(self.matrix, factors)))
        elif op is ops.POW and not expr.data.terms and 0 < abs(expr.data.offset) <= LONGEST_PRODUCT:
            base = expr.args[0] if expr.data.offset > 0 else ops.INV(expr.args[0])
            self.product([self.matrix(base)] * abs(expr.data.offset))
        else:
            inside = [arg for arg in unsealed(expr) if arg.shape]
            arguments = list(map(self.matrix, inside))
            if op in _RULES:
                _RULES[op](self, matrix, expr, *arguments)


def _leading(form: Form) -> fmpq:
    return form.terms[min(form.terms)]


def _rational_part(value: fmpq, matrix: Matrix) -> Part:
    return Part(1 if value >= 0 else -1, rational(abs(value)), matrix)


def _gauges(nodes: Sequence[Expr]) -> set[Operation]:
    """The gauges that a problem mentions, and those that lead from one of them to another."""
    found = {ops.NORM, *(each[0] for each in map(measured, nodes) if each)}
    if found & {ops.TRACE, ops.ABS, ops.NUCLEAR}:
        found |= {ops.TRACE, ops.NUCLEAR, ops.FROBENIUS}
    if ops.FROBENIUS in found:
        found.add(ops.RANK)
    for node in (node for node in nodes if node.shape):
        inverts = node.op in (ops.INV, PINV, MATRIX_POWER) or (
            node.op is ops.POW and node.data.least < 0
        )
        if inverts or (node.op is ops.VARIABLE and node.data.kind.orthonormal):
            found.add(ops.SVMIN)
    return found
