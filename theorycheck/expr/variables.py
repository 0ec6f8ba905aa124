"""Declaring dimensions, unknowns and constants."""

from __future__ import annotations

from numbers import Integral

from ..errors import InputError
from .functions import block, eye, floor, named, zeros
from .nodes import Expr, Relation, as_size, number
from .numbers import Number, rational
from .ops import Constant, Kind, Op, Variable
from .sizes import Dim, Size
from .symbols import checked_name

Side = int | Expr


def dim(name: str, low: int, high: int) -> Expr:
    """A size to search from `low` to `high` inclusive. It is a scalar too, as in `tc.sqrt(n)`.

    Sizes add and subtract (`d - r`), and a comparison of them (`r < k`) may be a hypothesis.
    """
    if not (isinstance(low, Integral) and isinstance(high, Integral) and 0 <= low <= high):
        raise InputError(
            f"The range of {name} is {low!r} to {high!r}; give whole numbers with 0 <= low <= high."
        )
    return Expr(Op.SIZE, data=Size(0, ((Dim(checked_name(name), int(low), int(high)), 1),)))


def scalar(name: str, low: Number | None = None, high: Number | None = None) -> Expr:
    """A real number from `low` to `high` inclusive. A bound that is left out does not bind."""
    return _number(name, "scalar", low, high)


def integer(name: str, low: int | None = None, high: int | None = None) -> Expr:
    """A whole number that is not a matrix size, such as a count of samples or of steps."""
    if any(bound is not None and bound % 1 for bound in (low, high)):
        raise InputError(f"The range of {name} is {low} to {high}; give whole numbers.")
    return _number(name, "integer", low, high)


def constant(name: str, value: Number, *, inline: bool = False) -> Expr:
    """A printed number, which `--set` can override and `sharpen` can vary.

    Statements show it by its name, or with `inline` by its value.
    """
    return Expr(Op.CONSTANT, data=Constant(checked_name(name), rational(value), inline))


def matrix(name: str, rows: Side, columns: Side) -> Expr:
    """Any real matrix. A vector is a matrix with one column."""
    return _matrix(name, "matrix", rows, columns)


def symmetric(name: str, size: Side) -> Expr:
    """A symmetric matrix."""
    return _matrix(name, "symmetric", size, size)


def psd(name: str, size: Side) -> Expr:
    """A symmetric positive semidefinite matrix."""
    return _matrix(name, "psd", size, size)


def diagonal(name: str, size: Side) -> Expr:
    """A diagonal matrix, with entries of either sign."""
    return _matrix(name, "diagonal", size, size)


def orthonormal(name: str, rows: Side, columns: Side) -> Expr:
    """A matrix with orthonormal columns. Sizes with more columns than rows are not searched."""
    return _matrix(name, "orthonormal", rows, columns)


def basis(**columns: Side) -> tuple[Expr, ...]:
    """The column blocks of one orthogonal matrix: `U, V = tc.basis(U=r, V=d - r)`.

    A witness gives the whole matrix, under the blocks' names joined together.
    """
    if len(columns) < 2:
        raise InputError("A basis needs two blocks or more; for one, use tc.orthonormal.")
    size = sum(columns.values())
    whole = orthonormal("".join(columns), size, size)

    def selector(name: str) -> Expr:
        width = columns[name]
        return block(
            [[eye(n) if other == name else zeros(n, width)] for other, n in columns.items()]
        )

    return tuple(named(name, whole @ selector(name)) for name in columns)


def domain(variable: Expr) -> list[Relation]:
    """What a variable's declaration asserts, beyond its being symmetric or diagonal."""
    declared: Variable = variable.data
    relations = []
    if declared.low is not None:
        relations.append(number(declared.low) <= variable)
    if declared.high is not None:
        relations.append(variable <= declared.high)
    if declared.kind == "integer":
        relations.append(Relation("=", floor(variable), variable))
    if declared.kind == "psd":
        relations.append(Relation("loewner", Expr(Op.ZEROS, shape=variable.shape), variable))
    if declared.kind == "orthonormal":
        gram = variable.T @ variable
        relations.append(Relation("=", gram, Expr(Op.EYE, shape=gram.shape)))
    return relations


def _number(name: str, kind: Kind, low: Number | None, high: Number | None) -> Expr:
    least, most = (None if bound is None else rational(bound) for bound in (low, high))
    if least is not None and most is not None and least > most:
        raise InputError(f"The range of {name} is {low} to {high}, which is empty; swap the two.")
    return Expr(Op.VARIABLE, data=Variable(checked_name(name), kind, least, most))


def _matrix(name: str, kind: Kind, rows: Side, columns: Side) -> Expr:
    shape = (as_size(rows), as_size(columns))
    return Expr(Op.VARIABLE, shape=shape, data=Variable(checked_name(name), kind))
