"""Expressions and the relations between them. Python's operators build both."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from hashlib import blake2b
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

from .habits import Symbolic, refusal
from .numbers import Number
from .sizes import ONE, Shape, Size

if TYPE_CHECKING:
    from .operation import Operation

OPERATIONS: dict[str, Operation] = {}
"""Every operation, by name. Defining one enters it here."""


class _Typeset:
    """Prints as a formula, in a terminal and in a notebook."""

    __slots__ = ()

    def __repr__(self: Any) -> str:
        from .typeset import text

        return text(self)

    def _repr_latex_(self: Any) -> str:
        from .typeset import latex

        return f"${latex(self)}$"


@dataclass(frozen=True, init=False, eq=False, repr=False, slots=True, weakref_slot=True)
class Expr(_Typeset, Symbolic):
    """A scalar or a matrix. Two expressions are `==` when they are written alike."""

    op: Operation
    args: tuple[Expr, ...]
    shape: Shape
    data: Any
    key: bytes = field(init=False)
    """A digest, which keeps comparison flat however deep or heavily shared the expression is."""
    complex: bool = field(init=False)
    """False if it is real by its form. If True it may yet be real by algebra, as x^H x is."""
    notes: dict[object, Any] = field(init=False)
    """The values at this node of the functions that `graph.remembered` makes."""

    def __init__(
        self, op: Operation, args: tuple[Expr, ...] = (), shape: Shape = None, data: Any = None
    ) -> None:
        _set_op(self, op)
        _set_args(self, args)
        _set_shape(self, shape)
        _set_data(self, data)
        _set_notes(self, {})
        name, data, args = op.stored_as(self) if op.stored_as else (op.name, data, args)
        head = f"('{name}', {data!r}, {None if args else shape!r})".encode()
        digest = blake2b(head, digest_size=16)
        for arg in args:
            digest.update(arg.key)
        _set_key(self, digest.digest())
        _set_complex(self, not op.real(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Expr, (self.op, self.args, self.shape, self.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expr) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    __bool__ = refusal("An expression has no truth value. Put conditions in `given=[...]`.")
    __float__ = refusal(
        "An expression is not a float. Use tc.sqrt, tc.log and tc.exp, not those of `math`."
    )

    @property
    def sides(self) -> tuple[Size, Size]:
        """Rows and columns, counting a scalar as 1×1."""
        return self.shape or (ONE, ONE)

    @property
    def T(self) -> Expr:
        """The transpose."""
        return OPERATIONS["TRANSPOSE"](self) if self.shape else self

    @property
    def H(self) -> Expr:
        """The conjugate transpose."""
        if not self.complex:
            return self.T
        return OPERATIONS["ADJOINT" if self.shape else "CONJ"](self)

    def __getitem__(self, position: Position | tuple[Position, Position]) -> Expr:
        from ..operations.entries import subscripted

        return subscripted(self, position)

    def __add__(self, other: Operand) -> Expr:
        return OPERATIONS["ADD"](self, other)

    def __radd__(self, other: Operand) -> Expr:
        # The builtin `sum` starts from 0.
        starts = isinstance(other, Real) and other == 0
        return self if starts else OPERATIONS["ADD"](other, self)

    def __sub__(self, other: Operand) -> Expr:
        return OPERATIONS["SUB"](self, other)

    def __rsub__(self, other: Operand) -> Expr:
        return OPERATIONS["SUB"](other, self)

    def __neg__(self) -> Expr:
        return OPERATIONS["NEG"](self)

    def __pos__(self) -> Expr:
        return self

    def __mul__(self, other: Operand) -> Expr:
        return OPERATIONS["MUL"](self, other)

    def __rmul__(self, other: Operand) -> Expr:
        return OPERATIONS["MUL"](other, self)

    def __truediv__(self, other: Operand) -> Expr:
        return OPERATIONS["DIV"](self, other)

    def __rtruediv__(self, other: Operand) -> Expr:
        return OPERATIONS["DIV"](other, self)

    def __matmul__(self, other: Operand) -> Expr:
        return OPERATIONS["MATMUL"](self, other)

    def __rmatmul__(self, other: Operand) -> Expr:
        return OPERATIONS["MATMUL"](other, self)

    def __pow__(self, exponent: Operand) -> Expr:
        from ..operations.powers import power

        return power(self, exponent)

    def __rpow__(self, base: Operand) -> Expr:
        from ..operations.powers import power

        return power(base, self)

    def __abs__(self) -> Expr:
        return OPERATIONS["ABS"](self)

    def __le__(self, other: Operand) -> Relation:
        return _comparison("<=", self, other)

    def __lt__(self, other: Operand) -> Relation:
        return _comparison("<", self, other)

    def __ge__(self, other: Operand) -> Relation:
        return _comparison("<=", other, self)

    def __gt__(self, other: Operand) -> Relation:
        return _comparison("<", other, self)


# The quickest way to fill the slots of a frozen class.
_set_op, _set_args, _set_shape, _set_data, _set_key, _set_complex, _set_notes = (
    getattr(Expr, slot.name).__set__ for slot in fields(Expr)
)

Operand = Expr | Number | complex
Position = int | Expr | slice


@dataclass(frozen=True, repr=False)
class Relation(_Typeset):
    """A comparison of scalars, a Loewner inequality of symmetric matrices, or an equation.

    A statement of logic is the comparison of 1 with its truth value.
    """

    kind: Literal["<=", "<", "=", "loewner"]
    lhs: Expr
    rhs: Expr

    def __hash__(self) -> int:
        return hash((self.lhs.key, self.rhs.key))

    @property
    def logical(self) -> bool:
        """Whether it is a statement of logic, whose truth value is `rhs`."""
        lhs = self.lhs
        return self.rhs.op.logical and (self.kind, lhs.op.name, lhs.data) == ("<=", "NUMBER", 1)

    __bool__ = __and__ = __or__ = __invert__ = refusal(
        "A relation has no truth value, so Python cannot chain or combine it. "
        "For `a <= b <= c` or `p and q` write a list, `[a <= b, b <= c]`; for `or`, tc.any_of; "
        "for `if`, tc.where; for the builtins `max` and `min` write tc.max and tc.min."
    )


def _comparison(kind: Literal["<=", "<"], lhs: Operand, rhs: Operand) -> Relation:
    from ..operations.relations import compared

    return compared(kind, lhs, rhs)
