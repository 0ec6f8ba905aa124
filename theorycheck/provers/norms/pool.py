"""The matrices that a problem mentions, each with the laws that the way it is written gives."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import matmul

from flint import fmpq

from ... import operations as ops
from ...expr.graph import Signs, operands
from ...expr.nodes import Expr
from ...expr.operands import number
from ...expr.operation import Operation
from ...kernel.proofs.conditions import is_sealed
from ...kernel.proofs.forms import Form, Monomial
from ...kernel.reals import to_fraction
from ..context import Context, subterms
from . import blocks, products, spectra, sums
from .laws import UNIT, Part, product, total
from .quantities import Matrix, Quantity, adjoint, measured
from .values import Values

_HIGHEST_POWER = 8


class Pool:
    """`gauges` are the only ones that get laws, and `roots` are where names are looked for."""

    def __init__(
        self, context: Context, values: Values, gauges: Collection[Operation], roots: list[Expr]
    ) -> None:
        self.context, self.values, self.gauges = context, values, gauges
        self.matrices: dict[Form, Matrix] = {}
        nodes = list(subterms(roots))
        self.sizes = [context.form(node) for node in nodes if node.op is ops.SIZE]
        """Those that are used as scalars, which alone are worth having in a bound."""
        named = (node for node in reversed(nodes) if node.op is ops.NAMED and node.shape)
        self._names = {context.form(node): node for node in named}
        self._powers: dict[Monomial, tuple[Expr, fmpq]] = {}
        for node in (node for node in nodes if node.op is ops.NAMED and not node.shape):
            for k in range(1, 5) if len((form := context.form(node)).terms) == 1 else ():
                for (monomial, _), c in list((form**k).terms.items())[:1] * (
                    len((form**k).terms) == 1
                ):
                    if monomial:
                        self._powers.setdefault(monomial, (node**k if k > 1 else node, c))
        orders = (t.statement for t in context.known if t.statement.kind == "loewner")
        positive = {order.rhs for order in orders if order.lhs.op is ops.ZEROS}
        self._signs = Signs(positive.__contains__)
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

    def product(self, factors: Sequence[Matrix]) -> Matrix:
        """The product of at least one matrix."""
        return self.matrix(reduce(matmul, (factor.expr for factor in factors)))

    def adjoint(self, matrix: Matrix) -> Matrix:
        """The conjugate transpose."""
        return matrix if matrix.is_hermitian else self.matrix(adjoint(matrix.expr))

    def scalar(self, form: Form) -> Expr:
        """A scalar as an expression, with each term as a power of a named one where it is that."""
        terms = []
        for (monomial, _), c in form.terms.items():
            unit = Form(form.ring, {(monomial, ()): fmpq(1)})
            name, scale = self._powers.get(monomial) or (form.ring.expr(unit), 1)
            terms.append(
                (1 if c / scale > 0 else -1, product([number(to_fraction(abs(c / scale))), name]))
            )
        return total(terms)

    def level(self, matrix: Matrix) -> Expr | None:
        """The real scalar of which a matrix is that multiple of the identity, if it is one."""
        if not matrix.is_hermitian or any(word for _, word in matrix.form.terms):
            return None
        coefficient, core = _peeled(matrix.expr)
        if core.op is ops.EYE and not coefficient.complex:
            return coefficient
        return self.context.ring.expr(Form(self.context.ring, matrix.form.terms))

    def sum(self, parts: Sequence[Part]) -> Matrix:
        """The sum of at least one part, which is not used to bound its parts."""
        terms = (
            (p.sign, p.matrix.expr if p.weight == UNIT else p.weight * p.matrix.expr) for p in parts
        )
        whole = self._entered(total(terms))
        sums.of_sum(self, whole, parts, both_ways=False)
        return whole

    def part(self, coefficient: Expr, matrix: Matrix) -> Part:
        """A multiple of a matrix. One of the identity, or of no one sign, is a matrix itself."""
        if matrix.expr.op is not ops.EYE and (found := self._signed(coefficient, matrix)):
            return found
        return Part(1, UNIT, self.matrix(_multiple(coefficient, matrix.expr)))

    def _signed(self, coefficient: Expr, matrix: Matrix) -> Part | None:
        if (value := self.context.form(coefficient).number) is not None:
            weight = UNIT if abs(value) == 1 else number(to_fraction(abs(value)))
            return Part(1 if value >= 0 else -1, weight, matrix)
        if coefficient.complex or not (sign := self.values.sign(coefficient)):
            return None
        if coefficient.op is ops.NEG and sign < 0:
            coefficient, weight = coefficient.args[0], coefficient.args[0]
        else:
            weight = coefficient if sign > 0 else -coefficient
        # The kernel's facts read a leading minus as the sign.
        return Part(sign, UNIT * weight if weight.op is ops.NEG else weight, matrix)

    def _entered(self, expr: Expr) -> Matrix:
        form = self.context.form(expr)
        fresh = form not in self.matrices
        matrix = self.matrices.setdefault(form, Matrix(self._names.get(form, expr), form))
        self._written[expr] = matrix
        if fresh:
            self.context.budget.spend(60 * len(self.gauges))
            spectra.of_matrix(self, matrix)
            self._link(matrix)
            products.of_isometry(self, matrix)
        if matrix.is_hermitian and not matrix.semidefinite and self._signs(expr) > 0:
            spectra.of_semidefinite(self, matrix)
        return matrix

    def _link(self, matrix: Matrix) -> None:
        """Relate a new matrix to any that it is a rational multiple of, or whose adjoint it is."""
        if not matrix.form.terms:
            return
        (ray, scale), (mirrored, _) = _ray(matrix.form), _ray(matrix.form.H)
        if (other := self._rays.setdefault(ray, matrix)) is not matrix:
            ratio = number(scale / _ray(other.form)[1])
            sums.of_sum(self, matrix, [self._signed(ratio, other)])  # type: ignore[list-item]
        elif mirrored != ray and mirrored in self._rays:
            self.matrix(self._rays[mirrored].expr.H)

    def _read(self, matrix: Matrix, expr: Expr) -> None:
        op, (coefficient, core) = expr.op, _peeled(expr)
        if core != expr:
            inner = self.matrix(core)
            if part := self._signed(coefficient, inner):
                sums.of_sum(self, matrix, [part])
            else:
                sums.of_multiple(self, matrix, coefficient, inner)
        elif op in (ops.ADD, ops.SUB):
            (a, A), (b, B) = map(_peeled, expr.args)
            b = b if op is ops.ADD else _negated(b)
            parts = [self.part(a, self.matrix(A)), self.part(b, self.matrix(B))]
            sums.of_sum(self, matrix, parts)
        elif op is ops.MATMUL:
            for factors in _spines(expr):
                products.of_product(self, matrix, list(map(self.matrix, factors)))
        elif op is ops.POW and not expr.data.terms and 0 < abs(expr.data.offset) <= _HIGHEST_POWER:
            base = expr.args[0] if expr.data.offset > 0 else ops.INV(expr.args[0])
            self.product([self.matrix(base)] * abs(expr.data.offset))
        else:
            inside = [] if is_sealed(expr) else [arg for arg in operands(expr) if arg.shape]
            arguments = list(map(self.matrix, inside))
            if rule := {**products.RULES, **blocks.RULES}.get(op):
                rule(self, matrix, expr, arguments)


def _ray(form: Form) -> tuple[Form, Fraction]:
    """A form over its first coefficient, and that coefficient."""
    first = form.terms[min(form.terms)]
    return form * (1 / first), to_fraction(first)


def _negated(scalar: Expr) -> Expr:
    return scalar.args[0] if scalar.op is ops.NEG else -scalar


def _multiple(coefficient: Expr, matrix: Expr) -> Expr:
    return matrix if coefficient == UNIT else coefficient * matrix


def _peeled(expr: Expr) -> tuple[Expr, Expr]:
    """A matrix as a scalar times the rest. A name is left whole."""
    if expr.op is ops.MATMUL:
        (a, A), (b, B) = map(_peeled, expr.args)
        return (UNIT, expr) if (A, B) == expr.args else (product([a, b]), A @ B)
    if expr.op not in (ops.NEG, ops.MUL, ops.DIV):
        return UNIT, expr
    scalar, core = _peeled(expr.args[expr.op is ops.MUL])
    if expr.op is ops.NEG:
        return _negated(scalar), core
    return scalar / expr.args[1] if expr.op is ops.DIV else product([expr.args[0], scalar]), core


def _spines(expr: Expr) -> Iterator[list[Expr]]:
    """A product as two factors, and as more each time that the first is itself a product."""
    factors = [expr]
    while factors[0].op is ops.MATMUL and len(factors) < _HIGHEST_POWER:
        factors = [*factors[0].args, *factors[1:]]
        yield factors
