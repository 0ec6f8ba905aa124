"""Matrices, and the quantities that measure them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ...expr.graph import walk
from ...expr.nodes import Expr
from ...expr.operation import Operation
from ...expr.sizes import ONE
from ...kernel.facts.norms import GAUGES
from ...kernel.proofs.conditions import unsealed
from ...kernel.proofs.forms import SCALAR, Form
from ...operations import ABS, ADD, EIGMAX, EIGMIN, NORM, RANK, SUB, SVMIN, TRACE
from ...operations.complexes import KNOWN_REAL, REAL, real
from ...operations.leaves import meaning

if TYPE_CHECKING:
    from .laws.statements import Law, Part

UPPER, LOWER = 1, -1
NORMS = GAUGES[1:]
EXTREMES = {UPPER: EIGMAX, LOWER: EIGMIN}
_MOST_TRACES = 4


@dataclass(eq=False)
class Matrix:
    """All the expressions that have one form. Proofs write it as `expr`."""

    expr: Expr
    form: Form
    quantities: dict[Operation, Quantity] = field(default_factory=dict)
    sums: list[Sequence[Part]] = field(default_factory=list)
    products: list[list[Matrix]] = field(default_factory=list)
    """The ways in which it is known to be written."""
    semidefinite: bool = False

    def __getitem__(self, gauge: Operation) -> Quantity:
        """`TRACE` gives the real part of the trace, and `ABS` its modulus."""
        if (self.is_vector and gauge in GAUGES) or (gauge is ABS and self.form.sides == SCALAR):
            gauge = NORM
        if gauge not in self.quantities:
            self.quantities[gauge] = Quantity(gauge, self)
        return self.quantities[gauge]

    @cached_property
    def is_vector(self) -> bool:
        """Whether it has one row or one column, so that all its norms are one."""
        return ONE in self.form.sides

    @cached_property
    def is_square(self) -> bool:
        return self.form.sides[0] == self.form.sides[1]

    @cached_property
    def is_identity(self) -> bool:
        return self.form == self.form.ring.identity(self.form.sides[0])

    @cached_property
    def longest_word(self) -> int:
        """The most letters in a term."""
        return max((len(word) for _, word in self.form.terms), default=0)

    @cached_property
    def is_hermitian(self) -> bool:
        """Whether it is, and is not 1×1."""
        return self.is_square and not self.is_vector and self.form == self.form.H


@dataclass(eq=False)
class Quantity:
    """A norm, an extreme eigenvalue or singular value, the rank or the trace of a matrix."""

    gauge: Operation
    matrix: Matrix
    laws: list[Law] = field(default_factory=list)

    def __repr__(self) -> str:
        return repr(self.expr)

    @cached_property
    def expr(self) -> Expr:
        return measure(self.gauge, self.matrix.expr)

    @property
    def is_signed(self) -> bool:
        """Whether it can be negative."""
        return self.gauge in (EIGMAX, EIGMIN, TRACE)

    @property
    def is_trace(self) -> bool:
        """Whether it depends on the trace alone."""
        return self.gauge in (TRACE, ABS) or self.matrix.form.sides == SCALAR

    def is_natural(self, side: int) -> bool:
        """Whether bounds on that side are the ones that sums and products keep."""
        return self.gauge is TRACE or (side == LOWER) == (self.gauge in (EIGMIN, SVMIN))


Key = tuple[Quantity, int]
"""A quantity, and the side on which it is bounded."""


def measure(gauge: Operation, matrix: Expr) -> Expr:
    """A quantity as an expression."""
    if gauge in (TRACE, ABS):
        return (real if gauge is TRACE else abs)(TRACE.unchecked(matrix))
    return gauge.unchecked(matrix)


def measured(node: Expr) -> tuple[Operation, Expr] | None:
    """The gauge and the matrix, if a node is a quantity."""
    if node.op in (ABS, REAL, KNOWN_REAL) and (inner := _traced(node.args[0])) is not None:
        return ABS if node.op is ABS else TRACE, inner
    if node.op in (*GAUGES, EIGMAX, EIGMIN, RANK) or (node.op is TRACE and not node.complex):
        return node.op, node.args[0]
    return None


def _traced(scalar: Expr, depth: int = _MOST_TRACES) -> Expr | None:
    """The matrix of which a scalar is written as the trace, or as a sum of traces of its terms."""
    if (scalar := meaning(scalar)).op is TRACE:
        return scalar.args[0]
    if scalar.op in (ADD, SUB) and depth:
        left, right = (_traced(term, depth - 1) for term in scalar.args)
        if left is not None and right is not None and left.shape == right.shape:
            return scalar.op(left, right)
    return None


def mentions(roots: Iterable[Expr]) -> Iterator[Expr]:
    """The quantities that scalars are made of. Those inside a matrix are left out."""

    def children(node: Expr) -> tuple[Expr, ...]:
        return () if node.shape or measured(node) else unsealed(node)

    return filter(measured, walk(roots, children=children))
