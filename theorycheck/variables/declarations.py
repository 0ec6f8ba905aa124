"""Declaring dimensions, unknowns and constants."""

from __future__ import annotations

from dataclasses import replace
from numbers import Integral
from typing import Literal, get_args

from ..errors import InputError
from ..expr.leaves import Constant, Kind, Variable
from ..expr.nodes import Expr
from ..expr.numbers import Number, rational
from ..expr.operands import as_size
from ..expr.sizes import Dim, Size
from ..expr.symbols import checked_name
from ..operations.blocks import selector
from ..operations.leaves import CONSTANT, SIZE, VARIABLE, named
from ..operations.maps import LinearMap
from . import kinds

Side = int | Expr
Field = Literal["real", "complex"]


def dim(name: str, low: int, high: int) -> Expr:
    """A size to search from `low` to `high` inclusive. It is a scalar too, as in `tc.sqrt(n)`.

    Sizes add, subtract and multiply, and a comparison of them (`r < k`) may be a hypothesis.
    """
    if not (isinstance(low, Integral) and isinstance(high, Integral) and 0 <= low <= high):
        raise InputError(
            f"The range of {name} is {low!r} to {high!r}; give whole numbers with 0 <= low <= high."
        )
    return Expr(SIZE, data=Size(0, ((Dim(checked_name(name), int(low), int(high)), 1),)))


def scalar(
    name: str, low: Number | None = None, high: Number | None = None, *, field: Field = "real"
) -> Expr:
    """A real number from `low` to `high` inclusive, or a complex one. A bound may be left out."""
    kind = _varied(kinds.SCALAR, field)
    if kind.complex and (low, high) != (None, None):
        raise InputError(f"The complex {name} has no range. Bound its abs in `given`.")
    return _number(name, kind, low, high)


def integer(name: str, low: int | None = None, high: int | None = None) -> Expr:
    """A whole number that is not a matrix size, such as a count of samples or of steps."""
    if any(bound is not None and bound % 1 for bound in (low, high)):
        raise InputError(f"The range of {name} is {low} to {high}; give whole numbers.")
    return _number(name, kinds.INTEGER, low, high)


def constant(name: str, value: Number, *, inline: bool = False) -> Expr:
    """A printed number, which `--set` can override and `sharpen` can vary.

    Statements show it by its name, or with `inline` by its value.
    """
    return Expr(CONSTANT, data=Constant(checked_name(name), rational(value), inline))


def matrix(
    name: str, rows: Side, columns: Side, *, rank: Side | None = None, field: Field = "real"
) -> Expr:
    """Any matrix, or any of at most that rank."""
    return _matrix(name, _varied(kinds.MATRIX, field, rank), rows, columns)


def vector(name: str, size: Side, *, field: Field = "real") -> Expr:
    """A matrix with one column."""
    return matrix(name, size, 1, field=field)


def symmetric(name: str, size: Side, *, rank: Side | None = None) -> Expr:
    """A real symmetric matrix."""
    return _matrix(name, _varied(kinds.SYMMETRIC, "real", rank), size, size)


def hermitian(name: str, size: Side, *, rank: Side | None = None) -> Expr:
    """A complex matrix that is its own conjugate transpose."""
    return _matrix(name, _varied(kinds.HERMITIAN, "complex", rank), size, size)


def psd(name: str, size: Side, *, rank: Side | None = None, field: Field = "real") -> Expr:
    """A symmetric, or Hermitian, positive semidefinite matrix."""
    return _matrix(name, _varied(kinds.PSD, field, rank), size, size)


def projection(name: str, size: Side, *, rank: Side | None = None, field: Field = "real") -> Expr:
    """An orthogonal projection, onto a subspace of any dimension or of at most `rank`."""
    return _matrix(name, _varied(kinds.PROJECTION, field, rank), size, size)


def simplex(name: str, size: Side) -> Expr:
    """A column of probabilities, which sum to 1."""
    return _matrix(name, kinds.SIMPLEX, size, 1)


def stochastic(name: str, rows: Side, columns: Side) -> Expr:
    """A matrix whose rows are probabilities that sum to 1."""
    return _matrix(name, kinds.STOCHASTIC, rows, columns)


def diagonal(name: str, size: Side) -> Expr:
    """A diagonal matrix, with entries of either sign."""
    return _matrix(name, kinds.DIAGONAL, size, size)


def orthonormal(name: str, rows: Side, columns: Side, *, field: Field = "real") -> Expr:
    """A matrix with orthonormal columns. Sizes with more columns than rows are not searched."""
    return _matrix(name, _varied(kinds.ORTHONORMAL, field), rows, columns)


def linear_map(name: str, shape: tuple[Side, Side], size: Side) -> LinearMap:
    """Any linear map from the matrices of a shape to the vectors of a size."""
    if not (isinstance(shape, tuple | list) and len(shape) == 2):
        raise InputError(
            f"tc.linear_map takes the shape of its matrices, as in (d, e), but got {shape!r:.60}. "
            "A linear map of vectors is a tc.matrix."
        )
    rows, columns = shape
    sides = as_size(rows), as_size(columns)
    return LinearMap(_matrix(name, kinds.MAP, size, SIZE(data=sides[0] * sides[1])), sides)


def basis(**columns: Side) -> tuple[Expr, ...]:
    """The column blocks of one orthogonal matrix: `U, V = tc.basis(U=r, V=d - r)`.

    A witness gives the whole matrix, under the blocks' names joined together.
    """
    if len(columns) < 2:
        raise InputError("A basis needs two blocks or more; for one, use tc.orthonormal.")
    size = sum(columns.values())
    whole = orthonormal("".join(columns), size, size)
    widths = list(map(as_size, columns.values()))
    return tuple(named(name, whole @ selector(widths, i)) for i, name in enumerate(columns))


def _varied(kind: Kind, field: Field, rank: Side | None = None) -> Kind:
    if field not in get_args(Field):
        raise InputError(f"There is no field {field!r}. Use 'real' or 'complex'.")
    return replace(kind, complex=field == "complex", rank=None if rank is None else as_size(rank))


def _number(name: str, kind: Kind, low: Number | None, high: Number | None) -> Expr:
    least, most = (None if bound is None else rational(bound) for bound in (low, high))
    if least is not None and most is not None and least > most:
        raise InputError(f"The range of {name} is {low} to {high}, which is empty; swap the two.")
    return Expr(VARIABLE, data=Variable(checked_name(name), kind, least, most))


def _matrix(name: str, kind: Kind, rows: Side, columns: Side) -> Expr:
    shape = (as_size(rows), as_size(columns))
    return Expr(VARIABLE, shape=shape, data=Variable(checked_name(name), kind))
