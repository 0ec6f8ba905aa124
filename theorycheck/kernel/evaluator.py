"""The exact value of an expression at one rational point."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from flint import arb, ctx, fmpq

from ..expr.graph import fold
from ..expr.nodes import Expr, Relation
from ..expr.numbers import radicand
from ..expr.sizes import Dims
from . import reals
from .cancelling import cancelled
from .reals import OutsideDomain, Real, Undefined
from .spectra import Spectrum, spectral_norm

Rows = list[list[Fraction]]

FINE = 1024
"""The most bits that a certificate is checked with."""


class Evaluator:
    """Evaluates expressions at the point `values`, in which a scalar is one row of one entry.

    Irrational values become balls at flint's current precision. With `rounded` they become nearby
    rationals instead, which proposes a point and certifies nothing. With `blurred`, a float that
    could not be read exactly is a ball around all that it may have meant.
    """

    def __init__(
        self,
        dims: Dims,
        values: Mapping[Expr, Rows],
        *,
        rounded: bool = False,
        blurred: bool = False,
    ) -> None:
        self.dims = dims
        self._entry = reals.meant if blurred else reals.from_fraction
        self._inputs = values
        self._rounded = rounded
        self._values: dict[Expr, Any] = {}
        self._spectra: dict[Expr, Spectrum] = {}

    def __call__(self, root: Expr) -> Any:
        """A `Real` for a scalar and a `Matrix` for a matrix, or else `Undefined` is raised."""
        if isinstance(value := fold(root, self._attempt, self._values), Undefined):
            raise value.with_traceback(None)
        return value

    def number(self, value: Fraction) -> Real:
        """The value of a number in the statement."""
        if square := radicand(value):
            return reals.root(reals.from_fraction(square)) * (1 if value > 0 else -1)
        return self._entry(value)

    def variable(self, node: Expr) -> Any:
        """The value of a variable."""
        rows = [[self._entry(entry) for entry in row] for row in self._inputs[node]]
        return reals.matrix(rows) if node.shape else rows[0][0]

    def spectrum(self, symmetric: Expr) -> Spectrum:
        """The eigenvalues of a matrix, which several operations may share."""
        if symmetric not in self._spectra:
            self._spectra[symmetric] = Spectrum(self(symmetric))
        return self._spectra[symmetric]

    def rows(self, expr: Expr) -> Rows:
        """The value of `expr` in the form of `values`."""
        return [list(map(reals.to_fraction, row)) for row in reals.rows(self(expr))]

    def holds(self, relation: Relation) -> bool | None:
        """Whether `relation` holds, or None if the balls are too wide to tell."""
        lhs, rhs = self(relation.lhs), self(relation.rhs)
        if relation.lhs == relation.rhs:
            return relation.kind != "<"
        truth = _allows(relation.kind, rhs - lhs)
        # More digits come first, since with them a witness can show where the sides part.
        if truth is None and ctx.prec >= FINE and (rest := cancelled(relation)) != relation:
            return self.holds(rest)
        return truth

    def slack(self, relation: Relation) -> Real:
        """By how much `relation` holds: negative where it is broken."""
        lhs, rhs = self(relation.lhs), self(relation.rhs)
        if relation.lhs == relation.rhs:
            return fmpq(0)
        if relation.kind == "=":
            return -spectral_norm(rhs - lhs) if relation.lhs.shape else -abs(rhs - lhs)
        return Spectrum(rhs - lhs)[0] if relation.kind == "loewner" else rhs - lhs

    def size(self, expr: Expr) -> Real:
        """A scalar's value, or a matrix's spectral norm."""
        return spectral_norm(self(expr)) if expr.shape else self(expr)

    def _attempt(self, node: Expr, *args: Any) -> Any:
        """A node's value, or why it has none: the branch that needs it may not be taken."""
        failures = [arg for arg in args if isinstance(arg, Undefined)]
        if failures and not node.op.lazy:
            return min(failures, key=lambda failure: not isinstance(failure, OutsideDomain))
        try:
            return self(node.op.expansion(node)) if node.op.expansion else self._apply(node, *args)
        except Undefined as failure:
            return failure

    def _apply(self, node: Expr, *args: Any) -> Any:
        assert node.op.balls, f"{node.op} has no value of its own"
        try:
            value = node.op.balls(self, node, *args)
        except ZeroDivisionError:
            value = arb("nan")
        if not isinstance(value, arb):
            return value
        if value.is_finite():
            return reals.centre(value) if self._rounded else value
        if any(self.holds(condition) is False for condition in node.op.domain(node)):
            raise OutsideDomain(f"{node!r:.60} has no value")
        raise Undefined(f"{node!r:.60} cannot be shown to have a value")


def _allows(kind: str, gap: Any) -> bool | None:
    if kind == "=":
        signs = {reals.sign(x) for row in reals.rows(gap) for x in row}
        return False if signs & {-1, 1} else None if None in signs else True
    if kind == "loewner":
        return Spectrum(gap).is_semidefinite()
    sign = reals.sign(gap)
    return None if sign is None else sign > 0 or (sign == 0 and kind != "<")
