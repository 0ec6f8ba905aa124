"""Reading the form of an expression: its terms and its magnitude."""

from __future__ import annotations

from functools import reduce
from operator import mul
from typing import Any

from ... import operations as ops
from ...expr.graph import remembered, walk
from ...expr.leaves import Kind
from ...expr.nodes import Expr
from ...expr.operands import number, zero
from ...expr.sizes import Size
from ...expr.symmetry import are_equal
from ...operations.piecewise import length, maximum

ONE = number(1)

_MOST_TERMS = 1000


def kind_of(expr: Expr) -> Kind | None:
    """The kind of a variable, and None for any other expression."""
    return expr.data.kind if expr.op is ops.VARIABLE else None


def depends(expr: Expr, variable: Expr) -> bool:
    """Whether `variable` occurs in `expr`."""
    return variable in walk([expr])


def split(expr: Expr, variable: Expr) -> tuple[dict[Expr, Expr], Expr] | None:
    """`expr` as a sum: each term in `variable` with its scalar coefficient, and the rest.

    None if there are too many terms to list.
    """
    involved = {variable}
    for node in walk([expr]):
        if involved.intersection(node.args):
            involved.add(node)
    terms: dict[Expr, Expr] = {}
    rest: list[Expr] = []
    pending = [(ONE, expr)]
    for _ in range(_MOST_TERMS):
        if not pending:
            # Terms that cancel, as in |x - x| or in x = c x at c = 1, ask nothing of the variable.
            terms = {term: c for term, c in terms.items() if not are_equal(c, number(0))}
            return terms, sum(rest[1:], rest[0]) if rest else zero(expr.shape)
        factor, node = pending.pop()
        first, last = (node.args[0], node.args[-1]) if node.args else (node, node)
        if node not in involved:
            if node != zero(node.shape):
                rest.append(times(factor, node))
        elif node.op in (ops.ADD, ops.SUB):
            pending += [(factor if node.op is ops.ADD else negated(factor), last), (factor, first)]
        elif node.op is ops.NEG:
            pending.append((negated(factor), first))
        elif node.op is ops.MUL and first not in involved:
            pending.append((times(factor, first), last))
        elif node.op is ops.MUL and last not in involved and last.shape is None:
            pending.append((times(factor, last), first))
        elif node.op is ops.DIV and last not in involved:
            pending.append((over(factor, last), first))
        else:
            terms[node] = terms[node] + factor if node in terms else factor
    return None


def _measured_parts(node: Expr) -> tuple[Expr, ...]:
    if not callable(declared := node.op.degree):
        return node.args if declared else ()
    # The size of an inverse does not follow from that of the matrix.
    pairs = zip(node.args, declared(node), strict=True)
    known = all(isinstance(p, Size) and (p.least >= 0 or not arg.shape) for arg, p in pairs)
    return node.args if known else ()


def _magnitude(node: Expr, *sizes: Expr) -> Expr:
    def factor(arg: Expr, size: Expr, power: Any) -> Expr:
        base = size if power.least >= 0 else length(arg)
        return base if power == Size(1) else ops.POW(base, data=power)

    if not sizes:
        return length(node)
    if callable(node.op.degree):
        return reduce(mul, map(factor, node.args, sizes, node.op.degree(node)))
    return maximum(sizes)


magnitude = remembered(_magnitude, _measured_parts)
"""How large an expression would be if nothing in it cancelled, up to a modest factor."""


def is_zero(expr: Expr) -> bool:
    """Whether `expr` is written as zero, as in `0` or `0 * I`."""
    while expr.op in (ops.MUL, ops.NEG) and expr.args[0].op is not ops.NUMBER:
        expr = expr.args[-1]
    return expr == zero(expr.shape) or (expr.op is ops.MUL and expr.args[0] == number(0))


def negated(expr: Expr) -> Expr:
    """Minus `expr`, with the sign folded in where that is plain."""
    if expr.op is ops.NUMBER:
        return number(-expr.data)
    return expr.args[0] if expr.op is ops.NEG else expr if expr.op is ops.ZEROS else -expr


def times(factor: Expr, expr: Expr) -> Expr:
    """The product, with ones, zeros and numbers folded."""
    if factor == ONE or is_zero(expr):
        return expr
    if factor.op is ops.NUMBER and expr.op is ops.NUMBER:
        return number(factor.data * expr.data)
    return negated(expr) if factor == number(-1) else factor * expr


def over(expr: Expr, divisor: Expr) -> Expr:
    """The quotient, folded like `times`."""
    if divisor.op is ops.NUMBER and divisor.data:
        return times(number(1 / divisor.data), expr)
    return expr if is_zero(expr) else Expr(ops.DIV, (expr, divisor), expr.shape)
