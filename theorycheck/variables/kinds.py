"""One definition for each kind of variable."""

from __future__ import annotations

from ..expr.leaves import Kind
from ..expr.nodes import Expr, Relation
from ..expr.operands import number, zero
from ..operations.leaves import eye
from ..operations.piecewise import floor

SCALAR = Kind("scalar")
INTEGER = Kind("integer", whole=True, conditions=lambda n: [Relation("=", floor(n), n)])
MATRIX = Kind("matrix")
SYMMETRIC = Kind("symmetric", phrase="symmetric", symmetric=True)
DIAGONAL = Kind("diagonal", phrase="diagonal", symmetric=True, diagonal=True)
PSD = Kind(
    "psd",
    phrase="positive semidefinite",
    conditions=lambda P: [Relation("loewner", zero(P.shape), P)],
    symmetric=True,
    semidefinite=True,
)
ORTHONORMAL = Kind(
    "orthonormal",
    phrase="with orthonormal columns",
    conditions=lambda Q: [Relation("=", Q.T @ Q, eye(Q.sides[1]))],
    orthonormal=True,
)


def domain(variable: Expr) -> list[Relation]:
    """What a variable's declaration asserts, beyond its being symmetric or diagonal."""
    low, high = variable.data.low, variable.data.high
    lower = [] if low is None else [number(low) <= variable]
    upper = [] if high is None else [variable <= number(high)]
    return [*lower, *upper, *variable.data.kind.conditions(variable)]
