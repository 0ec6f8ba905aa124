"""The functions and relations that a statement may use."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product

from ..errors import InputError
from .nodes import (
    ZERO,
    Expr,
    Operand,
    Relation,
    alike,
    as_expr,
    as_matrix,
    as_scalar,
    as_size,
    as_square,
)
from .ops import Notation, Op
from .sizes import ONE, Size
from .symbols import checked_name, checked_tex, symbol
from .symmetry import is_symmetric

_NORMS = {2: Op.NORM, "fro": Op.FROBENIUS, "nuc": Op.NUCLEAR}


def norm(matrix: Expr, kind: int | str = 2) -> Expr:
    """The spectral norm, or with `"fro"` the Frobenius and with `"nuc"` the nuclear norm."""
    if kind not in _NORMS:
        raise InputError(f"There is no norm {kind!r}. Use 'fro', 'nuc', or 2 for the spectral.")
    return Expr(_NORMS[kind], (as_matrix(matrix, "tc.norm"),))


def trace(matrix: Expr) -> Expr:
    """The sum of the diagonal."""
    return Expr(Op.TRACE, (as_square(matrix, "tc.trace"),))


def inner(left: Expr, right: Expr) -> Expr:
    """The inner product tr(leftᵀ right) of two matrices or vectors of one shape."""
    alike(as_matrix(left, "tc.inner"), as_matrix(right, "tc.inner"), "take the inner product")
    notation = Notation("⟨#1, #2⟩", r"\left\langle #1, #2 \right\rangle")
    return Expr(Op.NAMED, (trace(left.T @ right), left, right), None, notation)


def det(matrix: Expr) -> Expr:
    """The determinant."""
    return Expr(Op.DET, (as_square(matrix, "tc.det"),))


def inv(matrix: Expr) -> Expr:
    """The inverse. A claim says nothing about points at which it does not exist."""
    return Expr(Op.INV, (as_square(matrix, "tc.inv"),), matrix.shape)


def eigmin(matrix: Expr) -> Expr:
    """The least eigenvalue of a symmetric matrix."""
    return Expr(Op.EIGMIN, (_as_symmetric(matrix, "tc.eigmin"),))


def eigmax(matrix: Expr) -> Expr:
    """The greatest eigenvalue of a symmetric matrix."""
    return Expr(Op.EIGMAX, (_as_symmetric(matrix, "tc.eigmax"),))


def svmin(matrix: Expr) -> Expr:
    """The least of the min(rows, columns) singular values."""
    return Expr(Op.SVMIN, (as_matrix(matrix, "tc.svmin"),))


def sqrt(value: Operand) -> Expr:
    """The square root of a scalar."""
    remedy = "For the root of a matrix, declare the root with tc.psd and square it."
    return Expr(Op.SQRT, (as_scalar(value, "tc.sqrt", remedy),))


def log(value: Operand) -> Expr:
    """The natural logarithm of a scalar."""
    return Expr(Op.LOG, (as_scalar(value, "tc.log"),))


def exp(value: Operand) -> Expr:
    """The exponential of a scalar."""
    return Expr(Op.EXP, (as_scalar(value, "tc.exp"),))


def floor(value: Operand) -> Expr:
    """The greatest whole number that is at most a scalar."""
    return Expr(Op.FLOOR, (as_scalar(value, "tc.floor"),))


def minimum(*values: Operand | Iterable[Operand]) -> Expr:
    """The least of several scalars, or of one list of them."""
    return _extremum(Op.MIN, values, "tc.min")


def maximum(*values: Operand | Iterable[Operand]) -> Expr:
    """The greatest of several scalars, or of one list of them."""
    return _extremum(Op.MAX, values, "tc.max")


def eye(size: int | Expr) -> Expr:
    """The identity matrix."""
    return Expr(Op.EYE, shape=(as_size(size), as_size(size)))


def zeros(rows: int | Expr, columns: int | Expr) -> Expr:
    """The zero matrix."""
    return Expr(Op.ZEROS, shape=(as_size(rows), as_size(columns)))


def block(rows: Iterable[Iterable[Operand]]) -> Expr:
    """A matrix from rows of blocks, or from a 2-D array of numbers.

    A scalar is a 1×1 block, and 0 is a zero block of the size that its row and column need.
    """
    try:
        grid = [[as_expr(entry) for entry in row] for row in rows]
    except TypeError:
        grid = []
    if len({len(row) for row in grid}) != 1 or not grid[0]:
        raise InputError("tc.block needs a list of rows of equal length, like [[A, B], [0, C]].")
    heights = [_common_side(row, 0) for row in grid]
    widths = [_common_side(column, 1) for column in zip(*grid, strict=True)]
    blocks = tuple(
        Expr(Op.ZEROS, shape=shape) if entry == ZERO else entry if entry.shape else entry * eye(1)
        for entry, shape in zip(
            (e for row in grid for e in row), product(heights, widths), strict=True
        )
    )
    return Expr(Op.BLOCK, blocks, (sum(heights, Size()), sum(widths, Size())), len(widths))


def named(name: str, value: Operand, *, tex: str | None = None) -> Expr:
    """`value` under a name, so that statements read like the paper. Reports give the definition."""
    expr = as_expr(value)
    notation = Notation(checked_name(name), symbol(name) if tex is None else checked_tex(tex))
    return Expr(Op.NAMED, (expr,), expr.shape, notation)


def loewner(lesser: Operand, greater: Operand) -> Relation:
    """The relation that `greater - lesser` is positive semidefinite. Either may be 0."""
    lhs, rhs = alike(as_expr(lesser), as_expr(greater), "compare")
    return Relation("loewner", _as_symmetric(lhs, "tc.loewner"), _as_symmetric(rhs, "tc.loewner"))


def Eq(lhs: Operand, rhs: Operand) -> Relation:
    """The relation that two scalars, or two matrices, are equal."""
    return Relation("=", *alike(as_expr(lhs), as_expr(rhs), "equate"))


def chain(*parts: Operand | str) -> list[Relation]:
    """The links of a displayed chain: `tc.chain(a, "<=", b, "=", c)`.

    The signs are `<=`, `<`, `>=`, `>` and `=`. Between matrices, `<=` is the Loewner order.
    """
    terms = [as_expr(part) for part in parts[::2] if not isinstance(part, str)]
    signs = [part for part in parts[1::2] if part in ("<=", "<", ">=", ">", "=")]
    if not signs or len(terms) != len(signs) + 1 or len(parts) != 2 * len(signs) + 1:
        raise InputError("tc.chain alternates terms and signs, as in tc.chain(a, '<=', b, '=', c).")
    links = []
    for left, sign, right in zip(terms, signs, terms[1:], strict=False):
        lhs, rhs = (right, left) if sign in (">=", ">") else (left, right)
        if sign == "=":
            links.append(Eq(lhs, rhs))
        elif sign in ("<", ">"):
            links.append(lhs < rhs)
        else:
            links.append(lhs <= rhs if lhs.sides == rhs.sides == (ONE, ONE) else loewner(lhs, rhs))
    return links


def _as_symmetric(matrix: Expr, user: str) -> Expr:
    if not is_symmetric(as_square(matrix, user)):
        raise InputError(
            f"{user} needs a symmetric matrix, and {matrix!r:.60} is not always one. "
            "Declare its variables with tc.symmetric or tc.psd, or use (M + M.T) / 2."
        )
    return matrix


def _extremum(op: Op, values: Sequence[Operand | Iterable[Operand]], user: str) -> Expr:
    groups = (value if isinstance(value, Iterable) else [value] for value in values)
    scalars = tuple(as_scalar(value, user) for group in groups for value in group)
    if not scalars:
        raise InputError(f"{user} needs at least one scalar.")
    return scalars[0] if len(scalars) == 1 else Expr(op, scalars)


def _common_side(blocks: Sequence[Expr], axis: int) -> Size:
    sizes = {entry.sides[axis] for entry in blocks if entry != ZERO}
    if len(sizes) > 1:
        line, side = (("row", "heights"), ("column", "widths"))[axis]
        found = ", ".join(sorted(map(str, sizes)))
        raise InputError(f"The blocks in one {line} of tc.block have different {side}: {found}.")
    return sizes.pop() if sizes else ONE
