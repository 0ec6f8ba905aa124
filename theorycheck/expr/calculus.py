"""Gradients of scalar expressions, by reverse-mode differentiation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add, matmul

from ..errors import InputError
from .functions import inv, trace
from .graph import Rewriter, operands, walk
from .nodes import ZERO, Expr, Operand, as_scalar, number
from .ops import Notation, Op
from .sizes import ONE, Size

_NABLA = Notation("∇_#2(#1)", r"\nabla_{#2} \left(#1\right)")
_UNIT = number(1)


def grad(scalar: Operand, variable: Expr) -> Expr:
    """The gradient of a scalar with respect to a variable, in the variable's shape.

    For a symmetric variable it is the symmetric matrix G with df = ⟨G, dX⟩. The gradient of a
    determinant is written with an inverse, so it says nothing at singular matrices.
    """
    function = as_scalar(scalar, "tc.grad", "Differentiate tc.inner(M, H) for a fixed H instead.")
    kind = variable.data.kind if getattr(variable, "op", None) is Op.VARIABLE else None
    if kind not in ("scalar", "matrix", "symmetric", "psd"):
        raise InputError(
            f"tc.grad cannot differentiate with respect to {variable!r:.60}. "
            "Use a variable made by tc.scalar, tc.matrix, tc.symmetric or tc.psd."
        )
    gradient = _gradient(Rewriter(rule=_smooth)(function), variable)
    if variable.data.is_symmetric:
        gradient = (gradient + gradient.T) / 2
    return Expr(Op.NAMED, (gradient, function, variable), variable.shape, _NABLA)


def _gradient(function: Expr, variable: Expr) -> Expr:
    dependent = {variable: None}
    for node in walk([function], children=operands):
        if any(arg in dependent for arg in operands(node)):
            dependent[node] = None
    shares = {function: [_UNIT]}
    for node in reversed(list(dependent)[1:]):
        if node.op not in _PULLBACKS or (node.op is Op.POW and node.shape):
            raise InputError(
                f"tc.grad cannot differentiate {node!r:.60} with respect to {variable!r}. It takes "
                "arithmetic, fixed powers, inverses, blocks, traces, determinants, "
                "Frobenius norms, sqrt, log and exp."
            )
        adjoint = reduce(add, shares[node])
        for index, arg in enumerate(operands(node)):
            if arg in dependent:
                shares.setdefault(arg, []).append(_PULLBACKS[node.op](node, adjoint, index))
    if variable not in shares:
        return Expr(Op.ZEROS, shape=variable.shape) if variable.shape else ZERO
    return reduce(add, shares[variable])


def _smooth(node: Expr) -> Expr:
    """The node in a form that has a pullback, and whose gradient is defined at 0 if it exists."""
    if node.op in (Op.NORM, Op.NUCLEAR) and ONE in node.args[0].sides:
        return Expr(Op.FROBENIUS, node.args)
    if node.op is not Op.POW or node.data.terms:
        return node
    base, exponent = node.args[0], int(node.data.offset)
    if exponent == 0:
        return _eye(base.sides[0]) if base.shape else _UNIT
    if base.shape:
        return reduce(matmul, [base if exponent > 0 else inv(base)] * abs(exponent))
    while base.op is Op.NAMED:
        base = base.args[0]
    if base.op is Op.FROBENIUS and exponent % 2 == 0:
        return trace(base.args[0].T @ base.args[0]) ** (exponent // 2)
    return node


def _eye(size: Size) -> Expr:
    return Expr(Op.EYE, shape=(size, size))


def _paired(left: Expr, right: Expr) -> Expr:
    """The inner product of two scalars or two matrices."""
    return trace(left.T @ right) if left.shape else left * right


def _product(node: Expr, adjoint: Expr, index: int) -> Expr:
    return node.args[0] * adjoint if index else _paired(adjoint, node.args[1])


def _quotient(node: Expr, adjoint: Expr, index: int) -> Expr:
    return (-_paired(adjoint, node) if index else adjoint) / node.args[1]


def _power(node: Expr, adjoint: Expr, index: int) -> Expr:
    lowered = Expr(Op.POW, node.args, data=node.data - ONE)
    return adjoint * Expr(Op.SIZE, data=node.data) * lowered


def _matmul(node: Expr, adjoint: Expr, index: int) -> Expr:
    return node.args[0].T @ adjoint if index else adjoint @ node.args[1].T


def _block(node: Expr, adjoint: Expr, index: int) -> Expr:
    row, column = divmod(index, node.data)
    heights = [block.sides[0] for block in node.args[:: node.data]]
    widths = [block.sides[1] for block in node.args[: node.data]]
    return _selector(heights, row).T @ adjoint @ _selector(widths, column)


def _selector(sizes: Sequence[Size], chosen: int) -> Expr:
    """One column block of an identity matrix."""
    blocks = tuple(
        Expr(Op.EYE if index == chosen else Op.ZEROS, shape=(size, sizes[chosen]))
        for index, size in enumerate(sizes)
    )
    return Expr(Op.BLOCK, blocks, (sum(sizes, Size()), sizes[chosen]), 1)


# From the gradient with respect to a node, its share of that with respect to one argument.
_PULLBACKS: dict[Op, Callable[[Expr, Expr, int], Expr]] = {
    Op.NAMED: lambda node, adjoint, index: adjoint,
    Op.ADD: lambda node, adjoint, index: adjoint,
    Op.SUB: lambda node, adjoint, index: -adjoint if index else adjoint,
    Op.NEG: lambda node, adjoint, index: -adjoint,
    Op.MUL: _product,
    Op.DIV: _quotient,
    Op.POW: _power,
    Op.MATMUL: _matmul,
    Op.TRANSPOSE: lambda node, adjoint, index: adjoint.T,
    Op.BLOCK: _block,
    Op.INV: lambda node, adjoint, index: -(node.T @ adjoint @ node.T),
    Op.SQRT: lambda node, adjoint, index: adjoint / (2 * node),
    Op.LOG: lambda node, adjoint, index: adjoint / node.args[0],
    Op.EXP: lambda node, adjoint, index: adjoint * node,
    Op.TRACE: lambda node, adjoint, index: adjoint * _eye(node.args[0].sides[0]),
    Op.DET: lambda node, adjoint, index: adjoint * node * inv(node.args[0]).T,
    Op.FROBENIUS: lambda node, adjoint, index: adjoint / node * node.args[0],
}
