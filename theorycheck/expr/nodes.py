"""Expressions and the relations between them. Python's operators build both."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Integral
from typing import Any, Literal, NoReturn

from ..errors import InputError
from .numbers import Number, rational
from .ops import Op
from .sizes import ONE, Shape, Size, describe_shape

MAX_EXPONENT = 1000


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Expr:
    """A scalar or a matrix. Two expressions are `==` when they are written alike."""

    op: Op
    args: tuple[Expr, ...] = ()
    shape: Shape = None
    data: Any = None
    key: bytes = field(init=False)

    # Makes NumPy hand `array @ expr` and `float64 * expr` over to this class.
    __array_ufunc__ = None

    def __post_init__(self) -> None:
        # A digest keeps comparison flat, however deep or heavily shared the expression is.
        own = (self.op.name, self.data, None if self.args else self.shape)
        parts = [repr(own).encode(), *(arg.key for arg in self.args)]
        object.__setattr__(self, "key", hashlib.blake2b(b"".join(parts), digest_size=16).digest())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expr) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        from .typeset import text

        return text(self)

    def _repr_latex_(self) -> str:
        from .typeset import latex

        return f"${latex(self)}$"

    def __bool__(self) -> NoReturn:
        raise TypeError("An expression has no truth value. Put conditions in `given=[...]`.")

    def __float__(self) -> NoReturn:
        raise TypeError(
            "An expression is not a float. Use tc.sqrt, tc.log and tc.exp, not those of `math`."
        )

    @property
    def sides(self) -> tuple[Size, Size]:
        """Rows and columns, counting a scalar as 1×1."""
        return self.shape or (ONE, ONE)

    @property
    def T(self) -> Expr:
        """The transpose."""
        if self.shape is None:
            return self
        return Expr(Op.TRANSPOSE, (self,), (self.shape[1], self.shape[0]))

    def __add__(self, other: Operand) -> Expr:
        return _sum(Op.ADD, self, as_expr(other))

    def __radd__(self, other: Operand) -> Expr:
        # The builtin `sum` starts from 0.
        return self if as_expr(other) == ZERO else _sum(Op.ADD, as_expr(other), self)

    def __sub__(self, other: Operand) -> Expr:
        return _sum(Op.SUB, self, as_expr(other))

    def __rsub__(self, other: Operand) -> Expr:
        return _sum(Op.SUB, as_expr(other), self)

    def __neg__(self) -> Expr:
        return Expr(Op.NEG, (self,), self.shape)

    def __pos__(self) -> Expr:
        return self

    def __mul__(self, other: Operand) -> Expr:
        return _product(self, as_expr(other))

    def __rmul__(self, other: Operand) -> Expr:
        return _product(as_expr(other), self)

    def __truediv__(self, other: Operand) -> Expr:
        divisor = as_scalar(other, "`/`", "To divide by a matrix, multiply by tc.inv(M).")
        if divisor == ZERO:
            raise InputError("This divides by zero.")
        return Expr(Op.DIV, (self, divisor), self.shape)

    def __rtruediv__(self, other: Operand) -> Expr:
        return as_expr(other) / self

    def __matmul__(self, other: Operand) -> Expr:
        right = as_expr(other)
        if self.shape is None or right.shape is None:
            raise _mismatch("multiply with `@`", self, right, "Multiply by a scalar with `*`.")
        if self.shape[1] != right.shape[0]:
            raise _mismatch("multiply", self, right, "The inner sizes differ; is a `.T` missing?")
        return Expr(Op.MATMUL, (self, right), (self.shape[0], right.shape[1]))

    def __rmatmul__(self, other: Operand) -> Expr:
        return as_expr(other) @ self

    def __pow__(self, exponent: int | Expr) -> Expr:
        power = size_of(as_expr(exponent))
        if power is None:
            raise InputError(
                f"The exponent {exponent!r} is not a whole number or a tc.dim. "
                "For a scalar, write tc.sqrt(x) or tc.exp(p * tc.log(x))."
            )
        if max(power.largest, (power * -1).largest) > MAX_EXPONENT:
            raise InputError(f"The exponent {power} goes past the limit of {MAX_EXPONENT}.")
        return Expr(
            Op.POW, (self if self.shape is None else as_square(self, "`**`"),), self.shape, power
        )

    def __rpow__(self, base: Operand) -> Expr:
        return as_expr(base) ** self

    def __abs__(self) -> Expr:
        return Expr(Op.ABS, (as_scalar(self, "`abs`", "For a matrix, use tc.norm(M)."),))

    def __le__(self, other: Operand) -> Relation:
        return _comparison("<=", self, other)

    def __lt__(self, other: Operand) -> Relation:
        return _comparison("<", self, other)

    def __ge__(self, other: Operand) -> Relation:
        return _comparison("<=", other, self)

    def __gt__(self, other: Operand) -> Relation:
        return _comparison("<", other, self)


Operand = Expr | Number


@dataclass(frozen=True, repr=False)
class Relation:
    """A comparison of scalars, a Loewner inequality of symmetric matrices, or an equation."""

    kind: Literal["<=", "<", "=", "loewner"]
    lhs: Expr
    rhs: Expr

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "A relation has no truth value, so Python cannot chain or combine it. "
            "For `a <= b <= c` or `p and q` write a list, `[a <= b, b <= c]`; "
            "for the builtins `max` and `min` write tc.max and tc.min."
        )

    def __repr__(self) -> str:
        from .typeset import text

        return text(self)

    def _repr_latex_(self) -> str:
        from .typeset import latex

        return f"${latex(self)}$"


def number(value: Number) -> Expr:
    """An exact number as an expression."""
    return Expr(Op.NUMBER, data=rational(value))


ZERO = number(0)


def as_expr(value: Operand) -> Expr:
    """An expression as it is, or a number made into one."""
    if isinstance(value, Expr):
        return value
    if getattr(value, "ndim", 0):
        raise InputError("An array is not an expression. Make it one with tc.block(array).")
    return number(value)


def as_scalar(value: Operand, user: str, remedy: str = "") -> Expr:
    """`value` as a scalar, which a 1×1 matrix such as `x.T @ x` also is."""
    expr = _unwrapped(as_expr(value))
    if expr.shape is not None:
        raise InputError(f"{user} needs a scalar, but got {describe_shape(expr.shape)}. {remedy}")
    return expr


def as_matrix(value: Operand, user: str) -> Expr:
    """`value`, which must be a matrix."""
    expr = as_expr(value)
    if expr.shape is None:
        raise InputError(f"{user} needs a matrix, but got the scalar {expr!r}.")
    return expr


def as_square(value: Operand, user: str) -> Expr:
    """`value`, which must be a square matrix."""
    expr = as_matrix(value, user)
    if expr.sides[0] != expr.sides[1]:
        raise InputError(f"{user} needs a square matrix, but got {describe_shape(expr.shape)}.")
    return expr


def size_of(expr: Expr) -> Size | None:
    """The size that a scalar stands for, if it is a whole-number combination of dimensions."""
    if expr.op is Op.NUMBER:
        return Size(int(expr.data)) if expr.data.denominator == 1 else None
    if expr.op is Op.SIZE:
        return Size(expr.data.offset, expr.data.terms)
    if expr.op not in (Op.ADD, Op.SUB, Op.MUL, Op.NEG):
        return None
    sizes = []
    # From the right, so that a long sum of other things is dismissed without descending it.
    for arg in reversed(expr.args):
        if (size := size_of(arg)) is None:
            return None
        sizes.append(size)
    right, left = sizes[0], sizes[-1]
    if expr.op is Op.MUL:
        if left.terms and right.terms:
            return None
        return left * right.offset if left.terms else right * left.offset
    return {Op.ADD: left + right, Op.SUB: left - right, Op.NEG: left * -1}[expr.op]


def as_size(value: int | Expr | Size) -> Size:
    """A matrix size from an int, a tc.dim, or a sum or difference of them."""
    size = size_of(as_expr(value)) if isinstance(value, Integral | Expr) else value
    if not isinstance(size, Size) or size.largest < 1:
        raise InputError(
            f"{value!r} is not a size. Use a positive int, a tc.dim, or a combination like d - r."
        )
    return size


def alike(left: Expr, right: Expr, action: str) -> tuple[Expr, Expr]:
    """Two expressions of one shape. The number 0 stands for a zero matrix."""
    if left.shape != right.shape:
        left, right = _unwrapped(left), _unwrapped(right)
    if left.shape == right.shape:
        return left, right
    if left == ZERO:
        return Expr(Op.ZEROS, shape=right.shape), right
    if right == ZERO:
        return left, Expr(Op.ZEROS, shape=left.shape)
    remedy = "Multiply the scalar by tc.eye(n)."
    if left.shape and right.shape:
        remedy = "Their sizes must be the same tc.dim or int; is a `.T` missing?"
    raise _mismatch(action, left, right, remedy)


def _unwrapped(expr: Expr) -> Expr:
    return Expr(Op.TRACE, (expr,)) if expr.shape == (ONE, ONE) else expr


def _sum(op: Op, left: Expr, right: Expr) -> Expr:
    left, right = alike(left, right, "add" if op is Op.ADD else "subtract")
    return Expr(op, (left, right), left.shape)


def _product(left: Expr, right: Expr) -> Expr:
    if left.shape and right.shape:
        left, right = _unwrapped(left), _unwrapped(right)
    if left.shape and right.shape:
        raise _mismatch("multiply with `*`", left, right, "The matrix product is `@`.")
    return Expr(Op.MUL, (right, left) if left.shape else (left, right), left.shape or right.shape)


def _comparison(kind: Literal["<=", "<"], lhs: Operand, rhs: Operand) -> Relation:
    remedy = "Compare matrices with tc.loewner(X, Y), or compare their norms."
    return Relation(
        kind, as_scalar(lhs, "A comparison", remedy), as_scalar(rhs, "A comparison", remedy)
    )


def _mismatch(action: str, left: Expr, right: Expr, remedy: str) -> InputError:
    first, second = (f"{expr!r:.60} ({describe_shape(expr.shape)})" for expr in (left, right))
    return InputError(f"Cannot {action}: {first} and {second}. {remedy}")


def value_of(expr: Expr) -> Fraction | None:
    """The value of a number or a constant, and None for anything else."""
    if expr.op is Op.CONSTANT:
        return Fraction(expr.data.value)
    return Fraction(expr.data) if expr.op is Op.NUMBER else None
