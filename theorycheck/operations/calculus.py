"""Gradients of scalar expressions, by reverse-mode differentiation."""

from __future__ import annotations

from functools import reduce
from operator import add, matmul

from ..errors import InputError
from ..expr.graph import Rewriter, operands, walk
from ..expr.leaves import Notation
from ..expr.nodes import Expr, Operand
from ..expr.operands import as_scalar, number, zero
from ..expr.sizes import ONE
from .inverses import inv
from .leaves import NAMED, VARIABLE, eye, meaning
from .norms import FROBENIUS, NORM, NUCLEAR
from .powers import POW
from .traces import trace

_NABLA = Notation("∇_#2(#1)", r"\nabla_{#2} \left(#1\right)")


def grad(scalar: Operand, variable: Expr) -> Expr:
    """The gradient of a scalar with respect to a variable, in the variable's shape.

    For a symmetric variable it is the symmetric matrix G with df = ⟨G, dX⟩. The gradient of a
    determinant is written with an inverse, so it says nothing at singular matrices.
    """
    function = as_scalar(scalar, "tc.grad", "Differentiate tc.inner(M, H) for a fixed H instead.")
    kind = variable.data.kind if getattr(variable, "op", None) is VARIABLE else None
    if kind is None or kind.whole or kind.diagonal or kind.orthonormal:
        raise InputError(
            f"tc.grad cannot differentiate with respect to {variable!r:.60}. "
            "Use a variable made by tc.scalar, tc.matrix, tc.symmetric or tc.psd."
        )
    gradient = _gradient(Rewriter(rule=_smooth)(function), variable)
    if kind.symmetric:
        gradient = (gradient + gradient.T) / 2
    return NAMED(gradient, function, variable, data=_NABLA)


def _gradient(function: Expr, variable: Expr) -> Expr:
    dependent = {variable: None}
    for node in walk([function], children=operands):
        if any(arg in dependent for arg in operands(node)):
            dependent[node] = None
    shares = {function: [number(1)]}
    for node in reversed(list(dependent)[1:]):
        if node.op.derivative is None or (node.op is POW and node.shape):
            raise InputError(
                f"tc.grad cannot differentiate {node!r:.60} with respect to {variable!r}. It takes "
                "arithmetic, fixed powers, inverses, blocks, traces, determinants, "
                "Frobenius norms, sqrt, log and exp."
            )
        adjoint = reduce(add, shares[node])
        for index, arg in enumerate(operands(node)):
            if arg in dependent:
                shares.setdefault(arg, []).append(node.op.derivative(node, adjoint, index))
    return reduce(add, shares.get(variable, [zero(variable.shape)]))


def _smooth(node: Expr) -> Expr:
    """The node in a form that has a derivative, which is defined at 0 if the gradient is."""
    if node.op in (NORM, NUCLEAR) and ONE in node.args[0].sides:
        return FROBENIUS(*node.args)
    if node.op is not POW or node.data.terms:
        return node
    base, exponent = node.args[0], int(node.data.offset)
    if exponent == 0:
        return eye(base.sides[0]) if base.shape else number(1)
    if base.shape:
        return reduce(matmul, [base if exponent > 0 else inv(base)] * abs(exponent))
    if (base := meaning(base)).op is FROBENIUS and exponent % 2 == 0:
        return trace(base.args[0].T @ base.args[0]) ** (exponent // 2)
    return node
