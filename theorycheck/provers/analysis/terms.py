"""Scalars as elementary functions of unknowns, which are variables, sizes, norms and the like."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from operator import add
from typing import TypeGuard

from flint import fmpq

from ... import operations as ops
from ...expr.graph import Rewriter, fold, walk
from ...expr.leaves import Notation
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.proofs.algebra import Algebra
from ...operations.powers import REAL_POWER
from ...operations.trigonometry import COS, PI, SIN

ARITHMETIC = {ops.ADD, ops.SUB, ops.NEG, ops.MUL, ops.DIV, ops.NUMBER}
EXPONENTIAL = {ops.EXP, REAL_POWER, ops.POW}
CIRCULAR = {SIN, COS}
PIECEWISE = {ops.ABS, ops.MIN, ops.MAX}
TRANSCENDENTAL = {*EXPONENTIAL, *CIRCULAR, ops.LOG, PI}
_ELEMENTARY = {*ARITHMETIC, *TRANSCENDENTAL, *PIECEWISE, ops.SQRT}

_HIGHEST_POWER = 60
_OPAQUE = Notation("(#1)", r"\left(#1\right)")


def is_scalar(relation: Relation) -> bool:
    """Whether a relation compares or equates real numbers."""
    plain = not any(side.shape or side.complex for side in (relation.lhs, relation.rhs))
    return plain and not relation.logical and relation.kind != "loewner"


def is_unknown(node: Expr) -> bool:
    """Whether nothing is seen inside a node."""
    return node.op not in _ELEMENTARY or any(arg.shape or arg.complex for arg in node.args)


def opaque(value: Expr) -> Expr:
    """A value as an unknown of its own. The kernel and the reader see through it."""
    return ops.NAMED(value, value, data=_OPAQUE)


def is_whole(unknown: Expr) -> bool:
    """Whether an unknown takes whole values only."""
    declared = unknown.op is ops.VARIABLE and unknown.data.kind.whole
    return bool(declared or unknown.op in (ops.SIZE, ops.FLOOR))


def is_hiding(unknown: Expr) -> bool:
    """Whether an unknown may obey laws that only other provers know, as a norm does."""
    return unknown.op not in (ops.VARIABLE, ops.SIZE, ops.FLOOR, ops.NAMED)


def is_small(exponent: fmpq | None) -> TypeGuard[fmpq]:
    """Whether an exponent is a whole number by which a power is multiplied out."""
    return exponent is not None and exponent.q == 1 and abs(exponent) <= _HIGHEST_POWER


def is_arithmetic(node: Expr) -> bool:
    """Whether a node is a rational function of its arguments."""
    fixed = node.op is ops.POW and not node.data.terms and abs(node.data.offset) <= _HIGHEST_POWER
    return (fixed or node.op in ARITHMETIC) and not is_unknown(node)


def is_transcendental(node: Expr) -> bool:
    """Whether a node is a function that arithmetic knows little of."""
    return node.op in TRANSCENDENTAL and not is_arithmetic(node) and not is_unknown(node)


def arguments(node: Expr) -> tuple[Expr, ...]:
    """What a node is a function of. The exponent of a whole power counts, if it is a size."""
    if is_unknown(node):
        return ()
    if node.op is ops.POW and not is_arithmetic(node):
        return node.args[0], _spelled(node)
    return node.args


def _spelled(power: Expr) -> Expr:
    size = power.data
    dims = ((Expr(ops.SIZE, data=size.of(dim)), count) for dim, count in size.terms)
    parts = [dim if count == 1 else count * dim for dim, count in dims]
    return reduce(add, parts + [number(size.offset)] * bool(size.offset))


def nodes(*roots: Expr) -> Iterator[Expr]:
    """Each sub-expression as far down as the unknowns, after its arguments."""
    return walk(roots, children=arguments)


@lru_cache(maxsize=4096)
def unknowns(expr: Expr) -> tuple[Expr, ...]:
    """The unknowns, in order of first mention."""
    return tuple(filter(is_unknown, nodes(expr)))


def functions(expr: Expr) -> list[Expr]:
    """The transcendental functions of unknowns in an expression."""
    return [node for node in nodes(expr) if is_transcendental(node) and unknowns(node)]


def is_algebraic(expr: Expr) -> bool:
    """Whether arithmetic knows every operation in an expression."""
    return not any(map(is_transcendental, nodes(expr)))


def atoms(expr: Expr) -> list[Expr]:
    """What an expression is a rational function of."""
    found = walk([expr], children=lambda node: node.args * is_arithmetic(node))
    return [node for node in found if not is_arithmetic(node)]


@lru_cache(maxsize=4096)
def simplicity(expr: Expr) -> tuple[int, str]:
    """A key that sorts an expression after its parts, and letters alphabetically."""
    size = fold(expr, lambda node, *sizes: 1 + sum(sizes), children=arguments)
    return size, repr(expr) if size == 1 else expr.key.hex()


def replaced(expr: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """An expression with values for some unknowns, except inside other unknowns."""
    return Rewriter({unknown: values.get(unknown, unknown) for unknown in unknowns(expr)})(expr)


def branches(kink: Expr) -> tuple[Expr, ...]:
    """The values that an absolute value, a minimum or a maximum chooses among."""
    return (kink.args[0], -kink.args[0]) if kink.op is ops.ABS else kink.args


class Skeleton:
    """Rewrites a scalar, keeping its form, so that each unknown is spelled in one way."""

    def __init__(self, form: Algebra) -> None:
        self._form = form
        self._done: dict[Expr, Expr] = {}

    def __call__(self, expr: Expr) -> Expr:
        def children(node: Expr) -> tuple[Expr, ...]:
            return () if is_unknown(node) else node.args

        return fold(expr, self._rule, self._done, children)

    def _rule(self, node: Expr, *args: Expr) -> Expr:
        if not is_unknown(node):
            return node if args == node.args else Expr(node.op, args, None, node.data)
        if node.op is ops.VARIABLE or node.data == _OPAQUE:
            return node
        if node.op is ops.NAMED:
            return self(node.args[0])
        expanded = self._form.ring.expr(self._form(node))
        return expanded if is_unknown(expanded) else self(expanded)
