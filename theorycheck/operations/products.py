"""Hadamard and Kronecker products, and the partial trace."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from operator import add, mul
from typing import Any

import numpy as np

from ..errors import InputError
from ..expr.nodes import Expr
from ..expr.notation import Binding, Formula, filled, joined
from ..expr.operands import alike, as_matrix, as_size, as_square, each, is_listing
from ..expr.operation import Operation, common_sign, like_first
from ..expr.sizes import ONE, describe_shape
from ..expr.symmetry import FreeAlgebra, transposable
from ..kernel import reals
from .gathering import extent, gather, picked, places
from .leaves import EYE, with_shape


def _infix(text: str, tex: str) -> Callable[..., Formula]:
    def notation(node: Expr, *formulas: Formula) -> Formula:
        factors = [
            with_shape(formula, arg.sides[0]) if arg.op is EYE else formula.bound(Binding.POWER)
            for arg, formula in zip(node.args, formulas, strict=True)
        ]
        if node.args[0].op is node.op:
            factors[0] = formulas[0]
        return joined(Formula(text, tex), factors, Binding.SUM)

    return notation


def _hadamard_balls(at: object, node: Expr, left: Any, right: Any) -> Any:
    pairs = zip(left.tolist(), right.tolist(), strict=True)
    return reals.manageable(reals.matrix([list(map(mul, *pair)) for pair in pairs]))


def _commutative(at: FreeAlgebra, node: Expr, left: Any, right: Any) -> Any:
    return transposable(at, node, left, right) + transposable(at, node, right, left)


HADAMARD = Operation(
    "HADAMARD",
    takes=lambda A, B: alike(as_matrix(A, "tc.hadamard"), as_matrix(B, "tc.hadamard"), "multiply"),
    shape=like_first,
    notation=_infix("∘", r"\circ"),
    reference=lambda at, node, left, right: left * right,
    floats=lambda tape, node, left, right: tape.multiply(left, right),
    balls=_hadamard_balls,
    derivative=lambda node, adjoint, index: hadamard(adjoint, node.args[1 - index]),
    sign=lambda at, node, left, right: left * right,
    linear="separately",
    degree=lambda node: (ONE, ONE),
    symmetry=_commutative,
)


def _kron_reference(at: object, node: Expr, left: Any, right: Any) -> Any:
    blocks = left[..., :, None, :, None] * right[..., None, :, None, :]
    return blocks.reshape(*blocks.shape[:-4], left.shape[-2] * right.shape[-2], -1)


def _kron_expanded(node: Expr) -> Expr:
    left, right = node.args
    return HADAMARD.unchecked(
        gather(left, lambda A: np.kron(A, np.ones(extent(right), dtype=int))),
        gather(right, lambda B: np.tile(B, extent(left))),
    )


def _kron_sign(at: object, node: Expr, left: int, right: int) -> int:
    square = all(rows == columns for rows, columns in (arg.sides for arg in node.args))
    return left * right * (square or node.sides[1] == ONE)


KRON = Operation(
    "KRON",
    takes=each(as_matrix, "tc.kron"),
    shape=lambda data, A, B: (A.sides[0] * B.sides[0], A.sides[1] * B.sides[1]),
    notation=_infix("⊗", r"\otimes"),
    reference=_kron_reference,
    expansion=_kron_expanded,
    sign=_kron_sign,
    linear="separately",
    degree=lambda node: (ONE, ONE),
    symmetry=transposable,
)


def _factored(stack: Any, node: Expr, dims: Any) -> Any:
    """The diagonal blocks whose sum is the partial trace, along a new last axis."""
    sizes, keep = [size.at(dims) for size in node.data[0]], node.data[1]
    before, after = math.prod(sizes[:keep]), math.prod(sizes[keep + 1 :])
    split = stack.reshape(*stack.shape[:-2], *(before, sizes[keep], after) * 2)
    blocks = np.einsum("...aibajb->...ijab", split)
    return blocks.reshape(*blocks.shape[:-2], -1)


def _partial_trace_expanded(node: Expr) -> Expr:
    blocks = _factored(places(node.args[0]), node, {})
    return reduce(add, (picked(node.args[0], block) for block in np.moveaxis(blocks, -1, 0)))


def _partial_trace_notation(node: Expr, matrix: Formula) -> Formula:
    gone = ",".join(str(i + 1) for i in range(len(node.data[0])) if i != node.data[1])
    return filled(
        f"tr_{gone}(#1)", rf"\mathop{{\mathrm{{tr}}}}\nolimits_{{{gone}}}\left(#1\right)", matrix
    )


# Its data is the sizes of the factors, and the number of the one that is kept.
PARTIAL_TRACE = Operation(
    "PARTIAL_TRACE",
    shape=lambda data, matrix: (data[0][data[1]],) * 2,
    notation=_partial_trace_notation,
    reference=lambda at, node, M: _factored(M, node, at.dims).sum(-1),
    expansion=_partial_trace_expanded,
    sign=common_sign,
    linear="jointly",
    degree=1,
    symmetry=transposable,
)


def hadamard(left: Expr, right: Expr) -> Expr:
    """The product entry by entry."""
    return HADAMARD(left, right)


def kron(first: Expr, second: Expr, *others: Expr) -> Expr:
    """The Kronecker product."""
    return reduce(KRON, (first, second, *others))


def partial_trace(matrix: Expr, sizes: Sequence[int | Expr], keep: int = 0) -> Expr:
    """The trace over all factors of a Kronecker product of the given sizes, but number `keep`."""
    if not is_listing(sizes):
        raise InputError("tc.partial_trace takes the size of each factor, as in (m, n).")
    factors = tuple(map(as_size, sizes))
    if reduce(mul, factors, ONE) != as_square(matrix, "tc.partial_trace").sides[0]:
        raise InputError(
            f"tc.partial_trace got {describe_shape(matrix.shape)}, whose side is not the product "
            f"of the sizes {', '.join(map(str, factors))}. Declare it with that product."
        )
    if keep not in range(len(factors)):
        raise InputError(f"`keep` is {keep!r}; number the factor to keep from 0.")
    return PARTIAL_TRACE(matrix, data=(factors, keep))
