"""The terms that a stored proof may make: only those that a user could have written.

The rules read a node's data and count on its arguments, so any other could give a false theorem.
Each function here raises `Rejected`, or one of the errors that a replay takes for malformed.
"""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from inspect import signature
from operator import mul
from types import NoneType
from typing import Any

from ... import operations as ops
from ...expr.graph import operands
from ...expr.leaves import Bound, Constant, Kind, Notation, Variable
from ...expr.nodes import Expr, Relation
from ...expr.operation import Operation
from ...expr.sizes import Compound, Dim, Index, Size, least_of
from ...operations.complexes import IMAGINARY_UNIT
from ...operations.leaves import ONES
from ...operations.moments import EXPECTATION
from ...operations.quantifiers import BOUND
from ...operations.trigonometry import PI
from ...variables import kinds
from .limits import require

_DIM, _VARIABLE = (str, int, int), (str, Kind, Fraction | None, Fraction | None)
_FIELDS: dict[type, tuple[Any, ...]] = {
    Relation: (str, Expr, Expr),
    Size: (int, tuple),
    Dim: _DIM,
    Index: (*_DIM, Size, Size),
    Compound: (*_DIM, str, tuple),
    Variable: _VARIABLE,
    Bound: _VARIABLE,
    Constant: (str, Fraction, int),
    Notation: (str, str),
}
STORED = {each.__name__: each for each in _FIELDS}
"""The classes that a row makes from its fields."""

# The types of each leaf's data and shape.
_LEAVES: dict[Operation, tuple[Any, Any]] = {
    ops.VARIABLE: (Variable, tuple | None),
    BOUND: (Bound, tuple | None),
    ops.NUMBER: (Fraction, NoneType),
    ops.CONSTANT: (Constant, NoneType),
    ops.SIZE: (Size, NoneType),
    **dict.fromkeys([PI, IMAGINARY_UNIT], (NoneType, NoneType)),
    **dict.fromkeys([ops.EYE, ops.ZEROS, ONES], (NoneType, tuple)),
}
_KINDS = {kind.name: kind for kind in vars(kinds).values() if isinstance(kind, Kind)}
_MALFORMED = "a term is malformed"


def from_fields(name: str, *parts: Any) -> Any:
    """One of the `STORED` classes. A size must be as its own arithmetic would have made it."""
    require(all(map(isinstance, parts, _FIELDS[STORED[name]])), _MALFORMED)
    item = STORED[name](*parts)
    if isinstance(item, Size):
        proper = (isinstance(dim, Dim) and type(n) is int and n for dim, n in item.terms)
        require(all(proper) and len(dict(item.terms)) == len(item.terms), _MALFORMED)
    if isinstance(item, Compound):
        require(_are_sizes(item.parts), _MALFORMED)
        whole = least_of(*item.parts) if item.function == "min" else reduce(mul, item.parts)
        require(whole == Size.of(item), _MALFORMED)
    return item


def kind_of(name: str, complex: int, rank: Size | None, counts: tuple[Size, ...]) -> Kind:
    """A kind of variable."""
    require(isinstance(rank, Size | None) and _are_sizes(counts), _MALFORMED)
    return replace(_KINDS[name], complex=bool(complex), rank=rank, counts=counts)


def node_of(op: Operation, data: Any, *args: Any) -> Expr:
    """A node. One with no arguments is given its shape."""
    if op in _LEAVES:
        (shape,) = args
        require(all(map(isinstance, (data, shape), _LEAVES[op])), _MALFORMED)
        require(shape is None or (_are_sizes(shape) and len(shape) == 2), _MALFORMED)
        return Expr(op, (), shape, data)
    require(args and all(isinstance(arg, Expr) for arg in args), _MALFORMED)
    # A fraction, a variable or a notation would pass the node off as a number, a leaf or a name.
    plain = _is_plain(data) and not isinstance(data, Fraction)
    require(isinstance(data, Notation) if op is ops.NAMED else plain, _MALFORMED)
    node = op.unchecked(*args, data=data)
    require(op.takes(*args) == args and _has_room(op, len(operands(node))), _MALFORMED)
    require(op is not ops.NAMED or node != EXPECTATION(args[0]), "a name is reserved")
    return node


def _are_sizes(items: object) -> bool:
    return isinstance(items, tuple) and all(isinstance(item, Size) for item in items)


def _is_plain(data: object) -> bool:
    if isinstance(data, tuple):
        return all(map(_is_plain, data))
    return isinstance(data, int | str | bytes | Fraction | Size | None)


@cache
def _has_room(op: Operation, count: int) -> bool:
    """Whether the rule for an operation's value takes so many operands, if it has such a rule."""
    try:
        if rule := op.floats or op.reference:
            signature(rule).bind("evaluator", "node", *range(count))
    except TypeError:
        return False
    return True
