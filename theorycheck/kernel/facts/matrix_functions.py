"""Functions of one Hermitian matrix, which act on each of its eigenvalues."""

from __future__ import annotations

from fractions import Fraction

from ... import operations as ops
from ...expr.graph import fold, operands
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.sizes import Size
from ...operations.binders import FORALL, PRODUCT, SUM
from ...operations.complexes import ADJOINT
from ...operations.eigenvalues import eigenvalues
from ...operations.logic import TRUE, holds, iff, truth
from ...operations.matrix_functions import LOGM, MATRIX_POWER, SYMMETRIC_EXPM, logm
from ...operations.powers import REAL_POWER
from ...operations.relations import Eq, loewner
from ..proofs.limits import Rejected
from ..proofs.substitution import fresh_index
from .registry import Hermitian, Inference, Real, Square, fact, given
from .sources import BHATIA

_SCALAR_OPERATIONS = {
    **{op: op for op in (ops.ADD, ops.SUB, ops.NEG, ops.MUL, ops.DIV, ops.POW)},
    ops.MATMUL: ops.MUL,
    LOGM: ops.LOG,
    SYMMETRIC_EXPM: ops.EXP,
    MATRIX_POWER: REAL_POWER,
}


def on_spectrum(function: Expr, H: Expr) -> tuple[Expr, tuple[Size]]:
    """What an expression in H and real scalars does to an eigenvalue, and the index of that."""
    index = Size.of(fresh_index(Size(), H.sides[0], function, H))

    def scalar(node: Expr, *args: Expr) -> Expr:
        op = node.op
        if node.shape is None and not node.complex:
            return node
        if node.shape == H.shape:
            if op in (ops.EYE, ops.ZEROS):
                return number(int(op is ops.EYE))
            if op in (ops.NAMED, ADJOINT) or (op is ops.TRANSPOSE and not H.complex):
                return args[0]
            if op is MATRIX_POWER and args[1].data == Fraction(1, 2):
                return ops.SQRT(args[0])
            if op is ops.INV:
                return 1 / args[0]
            if op in _SCALAR_OPERATIONS:
                return _SCALAR_OPERATIONS[op](*args, data=node.data)
        raise Rejected("a term is not a function of one matrix")

    known = {H: eigenvalues(H)[ops.SIZE(data=index), 0]}
    return fold(function, scalar, known, lambda n: operands(n) if n.shape else ()), (index,)


def _each(relation: Relation, index: tuple[Size]) -> Relation:
    return holds(FORALL(truth(relation), TRUE, data=index))


@fact("the spectral theorem")
def spectral_order(function: Square, H: Hermitian) -> Relation:
    value, index = on_spectrum(function, H)
    return iff(loewner(0, function), _each(value >= 0, index))


@fact("the spectral theorem")
def spectral_inverse(function: Square, H: Hermitian) -> Relation:
    value, index = on_spectrum(function, H)
    return iff(abs(ops.DET(function)) > 0, _each(abs(value) > 0, index))


@fact("the spectral theorem")
def spectral_trace(function: Square, H: Hermitian) -> Relation:
    value, index = on_spectrum(function, H)
    return Eq(ops.TRACE(function), SUM(value, TRUE, data=index))


@fact("the spectral theorem")
def spectral_determinant(function: Square, H: Hermitian) -> Relation:
    value, index = on_spectrum(function, H)
    return Eq(ops.DET(function), PRODUCT(value, TRUE, data=index))


@fact("the spectral theorem")
def spectral_log_determinant(function: Square, H: Hermitian) -> Inference:
    value, index = on_spectrum(function, H)
    total = Eq(ops.LOG(ops.DET(function)), SUM(ops.LOG(value), TRUE, data=index))
    return given(_each(value > 0, index), then=total)


@fact("the Löwner-Heinz inequality", source=BHATIA)
def loewner_heinz(A: Hermitian, B: Hermitian, p: Real) -> Inference:
    premises = loewner(0, A), loewner(A, B), p > 0, p <= 1
    return given(*premises, then=loewner(MATRIX_POWER(A, p), MATRIX_POWER(B, p)))


@fact("monotonicity of the matrix logarithm", source=BHATIA)
def monotone_logarithm(A: Hermitian, B: Hermitian) -> Inference:
    return given(ops.EIGMIN(A) > 0, loewner(A, B), then=loewner(logm(A), logm(B)))
