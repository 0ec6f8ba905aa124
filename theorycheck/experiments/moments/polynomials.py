"""Evaluating an expression of fixed sizes that is a polynomial in its variables' entries.

A value is an array of shape (draws, rows, columns), in which a scalar is 1×1. The same rules
serve arrays of SymPy polynomials, with one draw, and the floats of the Monte Carlo check.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from ...errors import InputError
from ...expr.graph import operands, variables, walk
from ...expr.nodes import Expr
from ...expr.ops import Op

MAX_PRODUCTS = 5_000_000


class NotPolynomial(InputError):
    """An expression is not a polynomial in its variables' entries."""


def shape_of(expr: Expr) -> tuple[int, int]:
    """The rows and columns of an expression whose sizes are fixed."""
    return expr.sides[0].offset, expr.sides[1].offset


def filled(shape: tuple[int, ...], entry: Callable[..., Any]) -> Any:
    """The array whose entries are a function of their indices."""
    return np.reshape([entry(*index) for index in np.ndindex(shape)], shape)


def expand(root: Expr, known: dict[Expr, Any], convert: Callable[[Fraction], Any]) -> Any:
    """The value of `root` from the `known` values, which gain all that is worked out."""

    def children(node: Expr) -> tuple[Expr, ...]:
        return node.args[0].args if _is_squared_norm(node) else operands(node)

    for node in walk([root], known, children):
        known[node] = _apply(node, [known[arg] for arg in children(node)], convert)
    return known[root]


def _is_squared_norm(node: Expr) -> bool:
    return node.op is Op.POW and node.args[0].op is Op.FROBENIUS and node.data.offset % 2 == 0


def _apply(node: Expr, args: list[Any], convert: Callable[[Fraction], Any]) -> Any:
    match node.op:
        case Op.NUMBER:
            return filled((1, 1, 1), lambda *_: convert(node.data))
        case Op.EYE | Op.ZEROS:
            ones = node.op is Op.EYE
            return filled((1, *shape_of(node)), lambda _, i, j: convert(Fraction(ones and i == j)))
        case Op.NAMED:
            return args[0]
        case Op.ADD:
            return args[0] + args[1]
        case Op.SUB:
            return args[0] - args[1]
        case Op.NEG:
            return -args[0]
        case Op.MUL:
            return _product(np.multiply, *args)
        case Op.MATMUL:
            return _product(np.matmul, *args)
        case Op.DIV if not variables(node.args[1:]):
            return args[0] / args[1]
        case Op.TRANSPOSE:
            return args[0].swapaxes(1, 2)
        case Op.TRACE:
            return np.trace(args[0], axis1=1, axis2=2)[:, None, None]
        case Op.POW if (power := node.data.offset) > 0:
            base = args[0]
            if _is_squared_norm(node):
                base = _product(np.multiply, base, base).sum((1, 2), keepdims=True)
                power //= 2
            return reduce(lambda a, b: _product(np.matmul, a, b), [base] * power)
    raise NotPolynomial(
        f"{node!r:.60} is not a polynomial in its variables, so its expectation cannot be "
        "computed exactly. Sample it with tc.Rate or tc.TailBound."
    )


def _product(multiply: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    if left.dtype == object:
        terms = np.vectorize(len, [int])
        if multiply(terms(left), terms(right)).sum() > MAX_PRODUCTS:
            raise InputError(
                f"Expanding an expectation takes over {MAX_PRODUCTS:,} products of terms. "
                "Lower the sizes or the power."
            )
    return multiply(left, right)
