"""Gradients and second derivatives of scalar expressions, by reverse-mode differentiation."""

from __future__ import annotations

from functools import reduce
from operator import add, matmul

from ..errors import InputError
from ..expr.graph import Expander, Rewriter, operands, walk
from ..expr.indices import is_indexed
from ..expr.leaves import Notation
from ..expr.nodes import Expr, Operand
from ..expr.notation import function, template
from ..expr.operands import alike, as_expr, as_scalar, number, zero
from ..expr.operation import Operation, always
from ..expr.sizes import ONE
from ..expr.unrolling import Unroller
from .arithmetic import paired
from .families import MEMBER
from .inverses import inv
from .leaves import NAMED, VARIABLE, eye, meaning
from .logic import WHERE, choice
from .norms import FROBENIUS, NORM, NUCLEAR
from .powers import POW
from .recurrences import STATE
from .traces import trace

_NABLA = Notation("∇_#2(#1)", r"\nabla_{#2} \left(#1\right)")
_CURVATURE = Notation("∇²_#2(#1)[#3, #3]", r"\nabla^2_{#2} \left(#1\right)\left[#3, #3\right]")

# Stands for an expression while a derivative is taken. Its data tells it from others.
STAND_IN = Operation("STAND_IN", notation=template("·", r"\cdot"))


def _unrolled(at: Unroller, node: Expr) -> Expr:
    loss, variable, *direction = node.args
    # A state becomes an expression in the variables, which the loss may also use directly.
    own = Expr(STAND_IN, shape=variable.shape, data=node.key)
    loss = at(Rewriter({variable: own})(loss) if variable.op is STATE else loss)
    against = at(own if variable.op is STATE else variable)
    result = _differentiated(Expander()(loss), against, *map(at, direction))
    return Rewriter({against: at(variable)})(result)


# A gradient, or with a third argument a second derivative, that can be taken only at fixed sizes.
# Its data keeps two of them apart when a hypothesis such as x = y is substituted into both.
DERIVATIVE = Operation(
    "DERIVATIVE",
    shape=lambda data, loss, variable, *direction: None if direction else variable.shape,
    notation=function("derivative", r"\mathrm{derivative}"),
    unroll=_unrolled,
    real=always,
    deferred=True,
)


def grad(scalar: Operand, variable: Expr) -> Expr:
    """The gradient of a scalar with respect to a variable, in the variable's shape.

    For a symmetric variable it is the symmetric matrix G with df = ⟨G, dX⟩. The gradient of a
    determinant is written with an inverse, so it says nothing at singular matrices.
    """
    loss = as_scalar(scalar, "tc.grad", "Differentiate tc.inner(M, H) for a fixed H instead.")
    return NAMED(_derivative("tc.grad", loss, variable), loss, variable, data=_NABLA)


def hessian(scalar: Operand, variable: Expr, direction: Operand) -> Expr:
    """The second derivative of a scalar at `variable` along `direction`, which is a scalar."""
    loss = as_scalar(scalar, "tc.hessian")
    along = alike(as_expr(variable), as_expr(direction), "take the second derivative")[1]
    value = _derivative("tc.hessian", loss, variable, along)
    return NAMED(value, loss, variable, along, data=_CURVATURE)


def _derivative(user: str, loss: Expr, variable: Expr, *direction: Expr) -> Expr:
    op = getattr(variable, "op", None)
    kind = (
        (variable.args[0] if op is MEMBER else variable).data.kind
        if op in (VARIABLE, MEMBER)
        else None
    )
    if op is not STATE and (
        kind is None or kind.whole or kind.diagonal or kind.orthonormal or kind.complex
    ):
        raise InputError(
            f"{user} cannot differentiate with respect to {variable!r:.60}. "
            "Use a real variable made by tc.scalar, tc.vector, tc.matrix, tc.symmetric or tc.psd."
        )
    dependent = dependents(loss, variable)[1:]
    if op is not VARIABLE or is_indexed(loss) or any(node.op.expansion for node in dependent):
        return DERIVATIVE(loss, variable, *direction, data=loss.key + variable.key)
    return _differentiated(loss, variable, *direction)


def _differentiated(loss: Expr, variable: Expr, direction: Expr | None = None) -> Expr:
    gradient = backpropagated(Rewriter(rule=smooth)(loss), variable, number(1))
    if direction is not None:
        # The direction stays fixed, even if it is written with the variable.
        fixed = Expr(STAND_IN, shape=direction.shape, data=direction.key)
        slope = Rewriter(rule=smooth)(paired(gradient, fixed))
        return Rewriter({fixed: direction})(
            paired(backpropagated(slope, variable, number(1)), fixed)
        )
    symmetric = variable.op is VARIABLE and variable.data.kind.symmetric
    return (gradient + gradient.T) / 2 if symmetric else gradient


def dependents(function: Expr, variable: Expr) -> list[Expr]:
    """The variable, and then each node that is made from it."""
    found = {variable: None}
    for node in walk([function], children=operands):
        if any(arg in found for arg in operands(node)):
            found[node] = None
    return list(found)


def backpropagated(root: Expr, variable: Expr, seed: Expr) -> Expr:
    """The gradient of the sum of the products of the entries of `root` with those of `seed`."""
    dependent, shares = dict.fromkeys(dependents(root, variable)), {root: [seed]}
    for node in reversed(list(dependent)[1:]):
        if node not in shares:
            continue
        adjoint = reduce(add, shares[node])
        if node.op is WHERE:
            # Each branch apart, since the other may have no derivative there.
            branches = (backpropagated(branch, variable, adjoint) for branch in node.args[1:])
            shares.setdefault(variable, []).append(choice(node.args[0], *branches))
            continue
        if node.op.derivative is None or (node.op is POW and node.shape) or node.complex:
            raise InputError(
                f"Cannot differentiate {node!r:.60} with respect to {variable!r}. Derivatives take "
                "real arithmetic, fixed powers, inverses, entries, sums, traces, determinants, "
                "Frobenius norms and the smooth functions of a scalar."
            )
        for index, arg in enumerate(operands(node)):
            if arg in dependent:
                shares.setdefault(arg, []).append(node.op.derivative(node, adjoint, index))
    return reduce(add, shares.get(variable, [zero(variable.shape)]))


def smooth(node: Expr) -> Expr:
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
