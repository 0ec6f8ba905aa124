"""Real powers, logarithms and exponentials of matrices."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb_mat

from ..expr.leaves import Notation
from ..expr.nodes import Expr, Relation
from ..expr.notation import function
from ..expr.operands import as_square, each
from ..expr.operation import Operation, like_first, never_negative
from ..expr.symmetry import as_real, as_symmetric, is_symmetric, polynomial
from ..kernel import reals
from .complexes import embedded
from .eigenvalues import EIGENVALUES, EIGMIN, with_eigenvalues
from .elementary import exp, log
from .gathering import entries
from .inverses import det
from .leaves import NAMED
from .piecewise import maximum
from .powers import power, power_notation

_HALVINGS, _ORDER, _LARGEST_NORM = 14, 6, 256


def _applied(scalar_function: Callable[[Expr], Expr], matrix: Expr) -> Expr:
    values = entries(EIGENVALUES.unchecked(matrix))
    return with_eigenvalues(matrix, list(map(scalar_function, values)))


def _by_eigenvalues(scalar_function: Callable[[Any], Any], matrix: Any) -> Any:
    values, vectors = np.linalg.eigh(matrix)
    return vectors * scalar_function(values[..., None, :]) @ vectors.conj().mT


def _power_domain(node: Expr) -> list[Relation]:
    matrix, exponent = node.args
    negative = isinstance(exponent.data, Fraction) and exponent.data < 0
    return [abs(det(matrix)) > 0] if negative else []


# A claim is refused unless it shows that the base is semidefinite, so only rounding is clipped.
MATRIX_POWER = Operation(
    "MATRIX_POWER",
    takes=lambda P, p: (as_symmetric(P, "A real power"), as_real(p, "An exponent")),
    shape=like_first,
    domain=_power_domain,
    notation=power_notation,
    reference=lambda at, node, P, p: _by_eigenvalues(lambda x: np.maximum(x, 0) ** p, P),
    expansion=lambda node: _applied(lambda x: power(maximum(x, 0), node.args[1]), node.args[0]),
    sign=never_negative,
    symmetry=polynomial,
)

LOGM = Operation(
    "LOGM",
    takes=each(as_symmetric, "tc.logm"),
    shape=like_first,
    domain=lambda node: [EIGMIN(node.args[0]) > 0],
    notation=function("logm", r"\log"),
    reference=lambda at, node, P: _by_eigenvalues(np.log, P),
    expansion=lambda node: _applied(log, node.args[0]),
    symmetry=polynomial,
)


def _exponential_reference(at: object, node: Expr, matrix: Any) -> Any:
    from scipy.linalg import expm

    return expm(matrix)


def _exponential_floats(tape: Any, node: Expr, matrix: Any) -> Any:
    """Scaling and squaring, on exp(X) - I so that a small X keeps its digits."""
    identity = np.eye(len(matrix), dtype=np.intp)
    # Past the reach of the series the scale is not finite, which leaves the point to balls.
    reach = tape.less(tape.normalised(matrix)[1], tape.number(_LARGEST_NORM / len(matrix)))
    X = tape.divide(matrix, tape.multiply(reach, tape.number(2**_HALVINGS)))
    excess = tape.multiply(X, tape.number(1 / _ORDER))
    for order in range(_ORDER - 1, 0, -1):
        excess = tape.multiply(tape.add(X, tape.matmul(X, excess)), tape.number(1 / order))
    for _ in range(_HALVINGS):
        excess = tape.matmul(excess, tape.add(excess, identity * tape.number(2)))
    return tape.add(excess, identity)


_EXPONENTIAL: dict[str, Any] = {
    "shape": like_first,
    "notation": function("expm", r"\exp"),
    "reference": _exponential_reference,
    "symmetry": polynomial,
}

EXPM = Operation(
    "EXPM",
    takes=each(as_square, "tc.expm"),
    floats=_exponential_floats,
    balls=lambda at, node, M: reals.finite(arb_mat(M).exp()),
    parts=embedded,
    sign=lambda at, node, sign: int(is_symmetric(node.args[0])),
    **_EXPONENTIAL,
)

SYMMETRIC_EXPM = Operation(
    "SYMMETRIC_EXPM",
    takes=each(as_symmetric, "tc.expm"),
    expansion=lambda node: _applied(exp, node.args[0]),
    sign=never_negative,
    **_EXPONENTIAL,
)

_LOGDET = Notation("logdet(#1)", r"\log\det\left(#1\right)")


def sqrtm(matrix: Expr) -> Expr:
    """The semidefinite square root of a semidefinite matrix."""
    return MATRIX_POWER(as_symmetric(matrix, "tc.sqrtm"), Fraction(1, 2))


def expm(matrix: Expr) -> Expr:
    """The exponential of a square matrix."""
    return (SYMMETRIC_EXPM if is_symmetric(as_square(matrix, "tc.expm")) else EXPM)(matrix)


def logm(matrix: Expr) -> Expr:
    """The logarithm of a symmetric matrix, where that is positive definite."""
    return LOGM(matrix)


def logdet(matrix: Expr) -> Expr:
    """The logarithm of the determinant, where that is positive."""
    return NAMED(log(det(as_square(matrix, "tc.logdet"))), matrix, data=_LOGDET)
