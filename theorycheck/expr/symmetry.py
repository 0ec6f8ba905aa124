"""Deciding whether a matrix expression is symmetric for all sizes and values of its variables.

The expression is evaluated modulo a large prime, with a pseudo-random matrix for each variable.
That is exact, so the smallest asymmetry shows, and needs no expansion, so it is quick. A scalar is
a multiple of the identity. The functions here are the `symmetry` that operations can declare.
"""

from __future__ import annotations

import hashlib
from fractions import Fraction
from itertools import product
from typing import Any
from weakref import WeakKeyDictionary

from flint import nmod_mat

from ..errors import InputError
from .graph import fold
from .nodes import Expr, Operand
from .operands import as_square
from .sizes import ONE

PRIME = 2**61 - 1
_SIDE = 6
_POSITIONS = list(product(range(_SIDE), repeat=2))


class FreeAlgebra:
    """Stand-ins that obey the rules of matrix algebra, and no others."""

    def __init__(self) -> None:
        self._images: WeakKeyDictionary[Expr, nmod_mat] = WeakKeyDictionary()

    def __call__(self, expr: Expr) -> nmod_mat:
        def image(node: Expr, *args: nmod_mat) -> Any:
            return (node.op.symmetry or opaque)(self, node, *args)

        found: nmod_mat = fold(expr, image, self._images)
        return found

    def number(self, value: Fraction | int) -> nmod_mat:
        """A scalar."""
        residue = value.numerator * pow(value.denominator, PRIME - 2, PRIME) % PRIME
        return nmod_mat(_SIDE, _SIDE, [residue * (i == j) for i, j in _POSITIONS], PRIME)

    def random(self, *keys: object, diagonal: bool = False) -> nmod_mat:
        """A matrix that is unrelated to that of any other keys."""
        digest = hashlib.shake_128(repr(keys).encode()).digest(8 * _SIDE**2)
        entries = zip(memoryview(digest).cast("Q"), _POSITIONS, strict=True)
        kept = [entry * (i == j or not diagonal) for entry, (i, j) in entries]
        return nmod_mat(_SIDE, _SIDE, kept, PRIME)

    def scalar(self, *keys: object) -> nmod_mat:
        """A scalar that is unrelated to that of any other keys."""
        return self.number(int(self.random(*keys)[0, 0]))

    def inverse(self, matrix: nmod_mat) -> nmod_mat:
        """The inverse. Where there is none, no claim has a value."""
        return matrix.inv() if matrix.det() else self.random("inverse", matrix)


_ALGEBRA = FreeAlgebra()


def is_symmetric(matrix: Expr) -> bool:
    """Whether `matrix` equals its transpose by the rules of algebra alone."""
    return matrix.sides == (ONE, ONE) or (image := _ALGEBRA(matrix)) == image.transpose()


def are_equal(left: Expr, right: Expr) -> bool:
    """Whether two expressions are equal by the rules of algebra alone."""
    return left.shape == right.shape and _ALGEBRA(left) == _ALGEBRA(right)


def as_symmetric(value: Operand, user: str) -> Expr:
    """`value`, which must be a symmetric matrix."""
    if not is_symmetric(matrix := as_square(value, user)):
        raise InputError(
            f"{user} needs a symmetric matrix, and {matrix!r:.60} is not always one. "
            "Declare its variables with tc.symmetric or tc.psd, or use (M + M.T) / 2."
        )
    return matrix


def opaque(at: FreeAlgebra, node: Expr, *args: nmod_mat) -> nmod_mat:
    """Nothing is known, but that equal arguments give equal values."""
    keys = (node.op, node.data, node.shape, [arg.shape for arg in node.args], args)
    return at.scalar(*keys) if node.sides == (ONE, ONE) else at.random(*keys)


def transposable(at: FreeAlgebra, node: Expr, *args: nmod_mat) -> nmod_mat:
    """Transposing every argument transposes the value."""
    if node.sides == (ONE, ONE):
        return opaque(at, node, *args)
    flipped = tuple(arg.transpose() for arg in args)
    return at.random(node.op, node.data, args) + at.random(node.op, node.data, flipped).transpose()
