"""One definition for each kind of variable.

The parametrisations are rational, so rational coordinates give an exact member of the set.
"""

from __future__ import annotations

from dataclasses import replace

from ..expr import leaves
from ..expr.leaves import Fresh, Kind
from ..expr.nodes import Expr, Relation
from ..expr.operands import number, zero
from ..expr.sizes import ONE, Size
from ..operations.entries import diag, entrywise
from ..operations.gathering import entries
from ..operations.inverses import inv
from ..operations.leaves import EYE, SIZE, UNIT, eye, ones
from ..operations.logic import where
from ..operations.piecewise import floor, minimum
from ..operations.products import hadamard
from ..operations.ranks import rank

SCALAR = leaves.SCALAR
INTEGER = Kind("integer", whole=True, conditions=lambda n: [Relation("=", floor(n), n)])
MATRIX = Kind("matrix")
MAP = Kind("linear map", phrase="the matrix of a linear map on stacked columns")
SYMMETRIC = Kind("symmetric", phrase="symmetric", symmetric=True)
HERMITIAN = Kind("hermitian", phrase="Hermitian", symmetric=True, complex=True)
DIAGONAL = Kind("diagonal", phrase="diagonal", symmetric=True, diagonal=True)
PSD = Kind(
    "psd",
    phrase="positive semidefinite",
    conditions=lambda P: [Relation("loewner", zero(P.shape), P)],
    symmetric=True,
    semidefinite=True,
)


def general(variable: Expr) -> Kind:
    """The kind of any matrix, or any scalar, over the same field as a variable."""
    return replace(MATRIX if variable.shape else SCALAR, complex=variable.complex)


def frame(fresh: Fresh, variable: Expr) -> Expr:
    """Orthonormal columns, by the Cayley transform and a reflection that may be left out."""
    rows = variable.sides[0]
    G = fresh(general(variable), (rows, rows), bounded=True)
    identity, corner = eye(rows), Expr(UNIT, shape=G.shape, data=(0, 0))
    flip = floor(minimum(abs(fresh(SCALAR, None, bounded=True)), 1))
    rotation = 2 * inv(identity + G - G.H) - identity
    return rotation @ (identity - 2 * flip * corner) @ Expr(EYE, shape=variable.shape)


ORTHONORMAL = Kind(
    "orthonormal",
    phrase="with orthonormal columns",
    conditions=lambda Q: [Relation("=", Q.H @ Q, eye(Q.sides[1]))],
    parametrisation=frame,
    orthonormal=True,
)


def _projection(fresh: Fresh, P: Expr) -> Expr:
    size = P.sides[0]
    width = min(size.offset, (P.data.kind.rank or size).offset)
    if not width:
        return zero(P.shape)
    Q = frame(fresh, P) @ Expr(EYE, shape=(size, Size(width)))
    switches = fresh(MATRIX, (Size(width), ONE), bounded=True)
    return Q @ diag(entrywise(lambda g: where(g > 0, 1, 0), switches)) @ Q.H


PROJECTION = Kind(
    "projection",
    phrase="an orthogonal projection",
    conditions=lambda P: [Relation("=", P @ P, P)],
    parametrisation=_projection,
    symmetric=True,
    semidefinite=True,
)


def _distributions(fresh: Fresh, rows: Size, columns: Size) -> Expr:
    G = fresh(MATRIX, (rows, columns), bounded=True)
    return inv(diag(hadamard(G, G) @ ones(columns))) @ hadamard(G, G)


def _are_distributions(P: Expr) -> list[Relation]:
    total = Relation("=", P @ ones(P.sides[1]), ones(P.sides[0]))
    return [minimum(entries(P)) >= 0, total]


STOCHASTIC = Kind(
    "stochastic",
    phrase="row-stochastic",
    conditions=_are_distributions,
    parametrisation=lambda fresh, P: _distributions(fresh, *P.sides),
    stochastic=True,
)
SIMPLEX = Kind(
    "simplex",
    phrase="a probability vector",
    conditions=lambda p: _are_distributions(p.T),
    parametrisation=lambda fresh, p: _distributions(fresh, ONE, p.sides[0]).T,
    stochastic=True,
)


def low_rank(fresh: Fresh, variable: Expr, most: int) -> Expr:
    """A matrix, symmetric or semidefinite as the variable is, as a product of thin factors."""
    kind, width = variable.data.kind, Size(most)
    if most < 1:
        return zero(variable.shape)
    U = fresh(general(variable), (variable.sides[0], width))
    if kind.semidefinite:
        return U @ U.H
    if kind.symmetric:
        return U @ fresh(DIAGONAL, (width, width)) @ U.H
    return U @ fresh(general(variable), (variable.sides[1], width)).H


def domain(variable: Expr) -> list[Relation]:
    """What a variable's declaration asserts, beyond its being symmetric or diagonal.

    The sizes of a variable that is stochastic must be fixed.
    """
    low, high, kind = variable.data.low, variable.data.high, variable.data.kind
    lower = [] if low is None else [number(low) <= variable]
    upper = [] if high is None else [variable <= number(high)]
    ranked = [] if kind.rank is None else [rank(variable) <= SIZE(data=kind.rank)]
    return [*lower, *upper, *kind.conditions(variable), *ranked]
