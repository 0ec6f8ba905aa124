"""The definition of an operation: all that the engine may know about it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal

from ..errors import InputError
from .nodes import OPERATIONS, Expr, Operand, Relation
from .operands import as_expr
from .sizes import Index, Shape, Size

if TYPE_CHECKING:
    from .notation import Formula
    from .unrolling import Unroller

Rule = Callable[..., Any]
"""A node's value from an evaluator, the node, and the values of its operands."""
Parts = tuple[Expr, Expr]

_IS_COMPLEX = attrgetter("complex")

INDEXING = "Indices start at 0, and the last is one less than the size."


@dataclass(frozen=True, eq=False, repr=False)
class Operation:
    """Calling it makes a node. A property that it does not declare is unknown, never a default."""

    name: str
    """Part of every stored fingerprint, so it never changes."""
    _: KW_ONLY
    notation: Callable[..., Formula]
    """From the node and the formulas of its arguments."""
    takes: Callable[..., tuple[Expr, ...]] = lambda *operands: operands
    """Its operands in the form that it needs, or an error that names the remedy."""
    shape: Callable[..., Shape] = lambda data, *args: None
    domain: Callable[[Expr], list[Relation]] = lambda node: []
    """Where it has a value."""
    needs: Callable[[Expr], list[Size]] = lambda node: []
    """Sizes that must not be negative, or else an index is out of range."""

    reference: Rule | None = None
    """In plain NumPy, on stacks of matrices in which a scalar is 1×1."""
    floats: Rule | None = None
    """On a `numeric.tape.Tape`."""
    balls: Rule | None = None
    """In rationals, or in balls that are certain to hold the value."""
    square: Callable[[Any], Any] | None = None
    """Its square from the value of its argument, which is often rational when it is not."""
    lazy: bool = False
    """Whether it can have a value where an operand has none. Its ball rule then gets the error."""
    parts: Callable[..., Parts] | None = None
    """Its real and imaginary parts from its operands', unless its being `linear` gives them."""
    expansion: Callable[[Expr], Expr] | None = None
    """In place of the rules for floats, balls and parts: it in other operations, at fixed sizes."""
    unroll: Callable[[Unroller, Expr], Expr] | None = None
    """Its meaning at fixed sizes and indices, if it decides which of its arguments are needed."""
    derivative: Callable[[Expr, Expr, int], Expr] | None = None
    """From the gradient with respect to the node, its share of that for one argument."""

    real: Callable[[Expr], bool] = lambda node: not any(map(_IS_COMPLEX, node.args))
    sign: Rule = lambda at, node, *signs: 0
    """1 if it is never negative and -1 if never positive, as `graph.Signs` means that."""
    linear: Literal["jointly", "separately", "in the first"] | None = None
    degree: Literal[1] | Callable[[Expr], tuple[Size | Fraction | None, ...]] | None = None
    """1 if scaling all arguments by t > 0 scales it by t, or else the power of each argument."""
    symmetry: Rule | None = None
    """Its stand-in in `symmetry.FreeAlgebra`."""
    size: Callable[..., Size | None] | None = None
    """The size that it stands for, from the node and the sizes of its arguments."""
    logical: bool = False
    """Whether it is the truth value, 1 or 0, of a statement."""
    binds: Callable[[Expr], Sequence[Index]] = lambda node: ()
    """The indices that it runs over."""
    deferred: bool = False
    """Whether nothing is known of it until it is unrolled."""

    stored_as: Callable[[Expr], tuple[str, object, tuple[Expr, ...]]] | None = None
    """The name, data and arguments that fingerprints know a node by, if not its own."""

    def __post_init__(self) -> None:
        if OPERATIONS.setdefault(self.name, self) is not self:
            raise ValueError(f"Two operations are named {self.name}.")

    def __call__(self, *operands: Operand, data: Any = None) -> Expr:
        node = self.unchecked(*self.takes(*map(as_expr, operands)), data=data)
        for size in self.needs(node):
            if size.largest < 0:
                raise InputError(f"An index in {node!r:.60} is out of range. {INDEXING}")
        return node

    def unchecked(self, *args: Expr, data: Any = None) -> Expr:
        """The node, on arguments that are known to suit it."""
        return Expr(self, args, self.shape(data, *args), data)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (self.name,)


def _named(name: str) -> Operation:
    from .. import _public  # noqa: F401  (defines every operation, in a fresh process too)

    return OPERATIONS[name]


def like_first(data: object, first: Expr, *others: Expr) -> Shape:
    """The shape rule of an operation that keeps the shape of its first argument."""
    return first.shape


def always(node: Expr) -> bool:
    """The `real` of an operation whose value is real whatever its arguments are."""
    return True


def never_negative(at: object, node: Expr, *signs: int) -> int:
    """The sign rule of a norm, a root or an exponential."""
    return 1


def common_sign(at: object, node: Expr, *signs: int) -> int:
    """The sign rule of an operation that keeps a sign which all its arguments share."""
    return signs[0] if len(set(signs)) == 1 else 0


def sign_if_square(at: object, node: Expr, sign: int) -> int:
    """The sign rule of an operation that keeps a semidefinite matrix so."""
    rows, columns = node.args[0].sides
    return sign * (rows == columns)
