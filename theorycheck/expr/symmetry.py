"""Deciding whether a matrix expression is symmetric for all sizes and values of its variables.

The expression is evaluated modulo a large prime, with a pseudo-random matrix for each variable.
That is exact, so the smallest asymmetry shows, and needs no expansion, so it is quick. A scalar is
a multiple of the identity. The functions here are the `symmetry` that operations can declare.

An oblong matrix has a square stand-in too, which has an inverse. So that X (XᵀX)⁻¹ Xᵀ does not pass
for the identity, an inverse cancels only if it would still exist with all that is oblong set to 0.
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
from .indices import is_indexed
from .nodes import OPERATIONS, Expr, Operand
from .operands import as_scalar, as_square, unwrapped
from .sizes import ONE

PRIME = 2**61 - 1
_SIDE = 6
_POSITIONS = list(product(range(_SIDE), repeat=2))


class FreeAlgebra:
    """Stand-ins that obey the rules of matrix algebra, and no others."""

    def __init__(self, plain: FreeAlgebra | None = None) -> None:
        self._images: WeakKeyDictionary[Expr, nmod_mat] = WeakKeyDictionary()
        self.conjugated = plain is not None
        self.mirror: FreeAlgebra = plain or type(self)(self)
        """Gives the stand-ins of the complex conjugates."""

    def __call__(self, expr: Expr) -> nmod_mat:
        def image(node: Expr, *args: nmod_mat) -> Any:
            if self.conjugated and not node.complex:
                return self.mirror(node)
            return self._image(node, *args)

        found: nmod_mat = fold(expr, image, self._images)
        return found

    def _image(self, node: Expr, *args: nmod_mat) -> Any:
        return (node.op.symmetry or opaque)(self, node, *args)

    def oblong(self, *keys: object) -> nmod_mat:
        """As `random`, for a factor that is not square, such as one that picks some rows."""
        return self.random(*keys)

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

    def trace(self, matrix: nmod_mat, *keys: object) -> nmod_mat:
        """A scalar that is the same for the transpose, and for each rotation of a product."""
        return self.scalar(keys, sum(matrix[i, i] for i in range(_SIDE)))

    def polynomial(self, matrix: nmod_mat, *keys: object) -> nmod_mat:
        """A polynomial in a matrix, whose coefficients depend on the keys and on its spectrum."""
        spectrum = matrix.charpoly()
        terms = (self.scalar(keys, spectrum, power) * matrix**power for power in range(_SIDE))
        return sum(terms, self.number(0))

    def inverse(self, expr: Expr) -> nmod_mat:
        """That of the inverse. One that may not cancel is still a polynomial in the matrix."""
        image = self(expr)
        cancels = image.det() and (expr.shape is None or _SQUARES_ONLY(expr).det())
        return image.inv() if cancels else self.polynomial(image, "inverse")


class _SquaresOnly(FreeAlgebra):
    """The same with 0 for all that is oblong."""

    def _image(self, node: Expr, *args: nmod_mat) -> Any:
        return super()._image(node, *args) if node.sides[0] == node.sides[1] else self.oblong()

    def oblong(self, *keys: object) -> nmod_mat:
        return self.number(0)


_ALGEBRA, _SQUARES_ONLY = FreeAlgebra(), _SquaresOnly()


def is_symmetric(expr: Expr) -> bool:
    """Whether `expr` equals its conjugate transpose by the rules of algebra alone."""
    if expr.sides == (ONE, ONE):
        scalar = unwrapped(expr)
        return not expr.complex or _ALGEBRA(scalar) == _ALGEBRA.mirror(scalar)
    return _ALGEBRA(expr) == (_ALGEBRA.mirror if expr.complex else _ALGEBRA)(expr).transpose()


def are_equal(left: Expr, right: Expr) -> bool:
    """Whether two expressions are equal by the rules of algebra alone."""
    return left.shape == right.shape and _ALGEBRA(left) == _ALGEBRA(right)


def algebraic_key(expr: Expr) -> object:
    """Something hashable, which expressions share if they `are_equal`."""
    return expr.shape, repr(_ALGEBRA(expr))


def as_symmetric(value: Operand, user: str) -> Expr:
    """`value`, which must be a symmetric matrix, or if it is complex a Hermitian one."""
    if is_symmetric(matrix := as_square(value, user)) or is_indexed(matrix):
        return matrix
    kind, declaration, flip = (
        ("Hermitian", "hermitian", "H") if matrix.complex else ("symmetric", "symmetric", "T")
    )
    raise InputError(
        f"{user} needs a {kind} matrix, and {matrix!r:.60} is not always one. "
        f"Declare its variables with tc.{declaration} or tc.psd, or use (M + M.{flip}) / 2."
    )


def as_real(value: Operand, user: str, remedy: str = "") -> Expr:
    """`value`, which must be a scalar that is real, if only by algebra."""
    scalar = as_scalar(value, user, remedy)
    return OPERATIONS["KNOWN_REAL"](scalar) if scalar.complex else scalar


def opaque(at: FreeAlgebra, node: Expr, *args: nmod_mat) -> nmod_mat:
    """Nothing is known, but that equal arguments give equal values."""
    keys = (node.op, node.data, node.shape, [arg.shape for arg in node.args], args)
    return at.scalar(*keys) if node.sides == (ONE, ONE) else at.random(*keys)


def transposable(at: FreeAlgebra, node: Expr, *args: nmod_mat) -> nmod_mat:
    """Transposing every argument transposes the value."""
    keys = (node.op, node.data, [sorted(map(repr, arg.sides)) for arg in node.args])
    draw = at.scalar if node.sides == (ONE, ONE) else at.random
    return draw(keys, args) + draw(keys, tuple(arg.transpose() for arg in args)).transpose()


def polynomial(at: FreeAlgebra, node: Expr, matrix: nmod_mat, *others: nmod_mat) -> nmod_mat:
    """It is a polynomial in its first argument, whose coefficients depend on the spectrum."""
    if node.sides == (ONE, ONE):
        return opaque(at, node, at(unwrapped(node.args[0])), *others)
    return at.polynomial(matrix, node.op, node.data, others)
