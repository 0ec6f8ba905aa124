"""Inverses, pseudo-inverses and roots of matrices."""

from __future__ import annotations

from fractions import Fraction

from ...expr.nodes import Expr, Relation
from ...expr.operands import zero
from ...expr.sizes import ONE, Size
from ...operations import INV, POW
from ...operations.leaves import eye
from ...operations.matrix_functions import MATRIX_POWER
from ...operations.ranks import PINV
from ...operations.relations import Eq
from ..proofs.conditions import not_negative
from ..proofs.limits import require
from .registry import Hermitian, Inference, Matrix, Real, Square, Term, fact, given

_INVERSE = "the definition of the inverse"
_PENROSE = "the definition of the pseudo-inverse"
_POWER = "the definition of a power"


def semidefinite(matrix: Expr) -> Relation:
    """That a matrix is Hermitian and has no negative eigenvalue."""
    return Relation("loewner", zero(matrix.shape), matrix)


@fact(_INVERSE, defines=INV)
def left_inverse(M: Square) -> Relation:
    return Eq(INV(M) @ M, eye(M.sides[0]))


@fact(_INVERSE, defines=INV)
def right_inverse(M: Square) -> Relation:
    return Eq(M @ INV(M), eye(M.sides[0]))


@fact(_PENROSE, defines=PINV)
def pinv_restores(M: Matrix) -> Relation:
    return Eq(M @ PINV(M) @ M, M)


@fact(_PENROSE, defines=PINV)
def pinv_is_restored(M: Matrix) -> Relation:
    return Eq(PINV(M) @ M @ PINV(M), PINV(M))


@fact(_PENROSE, defines=PINV)
def pinv_projects_columns(M: Matrix) -> Relation:
    return Eq((M @ PINV(M)).H, M @ PINV(M))


@fact(_PENROSE, defines=PINV)
def pinv_projects_rows(M: Matrix) -> Relation:
    return Eq((PINV(M) @ M).H, PINV(M) @ M)


@fact(_POWER, defines=MATRIX_POWER)
def power_is_semidefinite(P: Hermitian, p: Real) -> Inference:
    return given(semidefinite(P), *_defined(P, p), then=semidefinite(MATRIX_POWER(P, p)))


@fact(_POWER, defines=MATRIX_POWER)
def rational_power(P: Hermitian, p: Real) -> Inference:
    require(isinstance(p.data, Fraction) and p.data.denominator > 1, "an exponent is no fraction")
    above, below = p.data.as_integer_ratio()
    require(max(abs(above), below) <= 24, "an exponent is too long")
    power, root = MATRIX_POWER(P, p), MATRIX_POWER(P, Fraction(1, below))
    if above < 0:
        equation = Eq(power @ MATRIX_POWER(P, -p.data), eye(P.sides[0]))
    else:
        equation = Eq(root**below, P) if above == 1 else Eq(power, root**above)
    return given(semidefinite(P), then=equation)


@fact("the uniqueness of the semidefinite square root")
def equal_roots(P: Hermitian, Q: Hermitian) -> Inference:
    return given(Eq(P @ P, Q @ Q), semidefinite(P), semidefinite(Q), then=Eq(P, Q))


@fact(_POWER)
def next_power(M: Term, k: Size, on_the_left: int) -> Inference:
    power = POW(M, data=k)
    product = M * power if not M.shape else M @ power if on_the_left else power @ M
    return given(not_negative(k), then=Eq(POW(M, data=k + ONE), product))


def _defined(P: Expr, p: Expr) -> list[Relation]:
    """A power by a number brings its own condition."""
    return [] if isinstance(p.data, Fraction) else [p >= 0]
