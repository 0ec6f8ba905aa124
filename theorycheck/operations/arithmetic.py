"""Sums, products and quotients."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..errors import InputError
from ..expr.nodes import Expr
from ..expr.notation import Binding, Formula
from ..expr.operands import alike, as_scalar, is_number, mismatch, unwrapped
from ..expr.operation import Operation, Parts, common_sign, like_first
from ..expr.sizes import ONE
from ..expr.symmetry import are_equal, is_symmetric
from ..kernel import reals
from .leaves import EYE, NUMBER, meaning
from .traces import TRACE

_LONGEST_PRODUCT = 16


def _sum_notation(sign: str, left: Formula, right: Formula) -> Formula:
    right = right.bound(Binding.OPERATOR)
    terms = (left.terms or (left.tex,)) + (last := f"{sign} {right.tex}",)
    return Formula(f"{left.text} {sign} {right.text}", f"{left.tex} {last}", Binding.SUM, terms)


def _everywhere(rule: Any) -> dict[str, Any]:
    """The rules of an operation that Python's operators do in every kind of arithmetic."""
    return dict.fromkeys(("reference", "balls", "symmetry"), lambda at, node, *args: rule(*args))


ADD = Operation(
    "ADD",
    takes=lambda left, right: alike(left, right, "add"),
    shape=like_first,
    notation=lambda node, left, right: _sum_notation("+", left, right),
    floats=lambda tape, node, left, right: tape.add(left, right),
    derivative=lambda node, adjoint, index: adjoint,
    sign=common_sign,
    linear="jointly",
    degree=1,
    size=lambda node, left, right: left + right,
    **_everywhere(lambda left, right: left + right),
)

SUB = Operation(
    "SUB",
    takes=lambda left, right: alike(left, right, "subtract"),
    shape=like_first,
    notation=lambda node, left, right: _sum_notation("-", left, right),
    floats=lambda tape, node, left, right: tape.subtract(left, right),
    derivative=lambda node, adjoint, index: -adjoint if index else adjoint,
    sign=lambda at, node, left, right: common_sign(at, node, left, -right),
    linear="jointly",
    degree=1,
    size=lambda node, left, right: left - right,
    **_everywhere(lambda left, right: left - right),
)


def _negation_notation(node: Expr, arg: Formula) -> Formula:
    arg = arg.bound(Binding.PRODUCT)
    return Formula(f"-{arg.text}", f"-{arg.tex}", Binding.SIGNED)


NEG = Operation(
    "NEG",
    shape=like_first,
    notation=_negation_notation,
    floats=lambda tape, node, value: tape.negate(value),
    derivative=lambda node, adjoint, index: -adjoint,
    sign=lambda at, node, sign: -sign,
    linear="jointly",
    degree=1,
    size=lambda node, size: size * -1,
    **_everywhere(lambda value: -value),
)


def paired(left: Expr, right: Expr) -> Expr:
    """The sum of the products of like entries, of two scalars or two matrices."""
    return TRACE(left.T @ right) if left.shape else left * right


def _scalar_first(left: Expr, right: Expr) -> tuple[Expr, Expr]:
    if left.shape and right.shape:
        left, right = unwrapped(left), unwrapped(right)
    if left.shape and right.shape:
        raise mismatch("multiply with `*`", left, right, "The matrix product is `@`.")
    return (right, left) if left.shape else (left, right)


def _product_notation(node: Expr, left: Formula, right: Formula) -> Formula:
    signed = left.binding is Binding.SIGNED
    left = left if signed else left.bound(Binding.PRODUCT)
    # A sum over an index is closed off in a product of matrices, which often goes on.
    right = right.bound(Binding.OPERATOR if node.op is MUL else Binding.PRODUCT)
    if left.text == "1":
        return right
    if node.shape == (ONE, ONE) and node.args[1].op is EYE:
        return left
    binding = min(right.binding, Binding.PRODUCT)
    if signed:
        binding = Binding.SIGNED if binding is Binding.PRODUCT else Binding.SUM
    # Juxtaposition would read as one number, or as a mixed fraction.
    dotted = right.tex[0].isdigit() or (left.tex[-1].isdigit() and right.tex.startswith(r"\frac"))
    if "/" in left.text and node.args[0].op in (DIV, NUMBER):
        left = Formula(f"({left.text})", left.tex)
    return Formula(
        left.text + ("·" if right.text[0].isdigit() else " ") + right.text,
        left.tex + (r" \cdot " if dotted else " ") + right.tex,
        binding,
    )


MUL = Operation(
    "MUL",
    takes=_scalar_first,
    shape=lambda data, factor, value: value.shape,
    notation=_product_notation,
    reference=lambda at, node, factor, value: factor * value,
    floats=lambda tape, node, factor, value: tape.multiply(factor, value),
    balls=lambda at, node, factor, value: reals.manageable(reals.scaled(value, factor)),
    derivative=lambda node, adjoint, index: (
        node.args[0] * adjoint if index else paired(adjoint, node.args[1])
    ),
    sign=lambda at, node, left, right: left * right,
    linear="separately",
    degree=lambda node: (ONE, ONE),
    symmetry=lambda at, node, factor, value: factor * value,
    size=lambda node, left, right: left * right,
)


def _scalar_divisor(value: Expr, divisor: Expr) -> tuple[Expr, Expr]:
    if is_number(divisor, 0):
        raise InputError("This divides by zero.")
    return value, as_scalar(divisor, "`/`", "To divide by a matrix, multiply by tc.inv(M).")


def _quotient_notation(node: Expr, top: Formula, bottom: Formula) -> Formula:
    text = f"{top.bound(Binding.PRODUCT).text}/{bottom.bound(Binding.POWER).text}"
    return Formula(text, rf"\frac{{{top.tex}}}{{{bottom.tex}}}", Binding.PRODUCT)


def _quotient_parts(node: Expr, value: Parts, divisor: Parts) -> Parts:
    (a, b), (c, d) = value, divisor
    square = c * c + d * d
    return (c * a + d * b) / square, (c * b - d * a) / square


DIV = Operation(
    "DIV",
    takes=_scalar_divisor,
    shape=like_first,
    domain=lambda node: [abs(node.args[1]) > 0],
    notation=_quotient_notation,
    reference=lambda at, node, value, divisor: value / divisor,
    floats=lambda tape, node, value, divisor: tape.divide(value, divisor),
    balls=lambda at, node, value, divisor: reals.manageable(reals.divided(value, divisor)),
    derivative=lambda node, adjoint, index: (
        (-paired(adjoint, node) if index else adjoint) / node.args[1]
    ),
    parts=_quotient_parts,
    sign=lambda at, node, left, right: left * right,
    linear="in the first",
    degree=lambda node: (ONE, ONE * -1),
    symmetry=lambda at, node, value, divisor: value * at.inverse(node.args[1]),
)


def _conformable(left: Expr, right: Expr) -> tuple[Expr, Expr]:
    if left.shape is None or right.shape is None:
        raise mismatch("multiply with `@`", left, right, "Multiply by a scalar with `*`.")
    if left.shape[1] != right.shape[0]:
        raise mismatch("multiply", left, right, "The inner sizes differ; is a `.T` missing?")
    return left, right


def _product_sign(at: Callable[[Expr], int], node: Expr, left: int, right: int) -> int:
    """The sign of X P X^H is that of P, and matrices that commute multiply their signs."""
    if node.sides[0] != node.sides[1]:
        return 0
    if node.args[0].sides == node.sides and left * right and is_symmetric(node):
        return left * right
    factors, pending, scale = list[Expr](), [node], 1
    while pending and len(factors) < _LONGEST_PRODUCT:
        if (factor := meaning(pending.pop())).op is MATMUL:
            pending += factor.args
        elif factor.op is MUL:
            scale *= at(factor.args[0])
            pending.append(factor.args[1])
        else:
            factors.append(factor)
    while len(factors) > 1 and are_equal(factors[0].H, factors[-1]):
        factors = factors[1:-1]
    if pending or factors[1:]:
        return int(are_equal(node.args[0].H, node.args[1]))
    return scale * at(factors[0]) if factors else scale


MATMUL = Operation(
    "MATMUL",
    takes=_conformable,
    shape=lambda data, left, right: (left.sides[0], right.sides[1]),
    notation=_product_notation,
    reference=lambda at, node, left, right: left @ right,
    floats=lambda tape, node, left, right: tape.matmul(left, right),
    balls=lambda at, node, left, right: reals.manageable(left * right),
    derivative=lambda node, adjoint, index: (
        node.args[0].T @ adjoint if index else adjoint @ node.args[1].T
    ),
    sign=_product_sign,
    linear="separately",
    degree=lambda node: (ONE, ONE),
    symmetry=lambda at, node, left, right: left * right,
)
