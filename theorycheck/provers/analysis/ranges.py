"""What is plain at a glance about powers, and about constants such as π and log 2."""

from __future__ import annotations

import math
from contextlib import suppress
from fractions import Fraction
from itertools import count

from ... import operations as ops
from ...expr.nodes import Expr
from ...expr.numbers import Exact
from ...expr.operands import number
from ...expr.sizes import Size
from ...kernel.evaluator import Evaluator
from ...kernel.facts import elementary
from ...kernel.proofs.analysis import enclosure
from ...kernel.proofs.limits import Rejected
from ...kernel.proofs.theorems import Theorem
from ...kernel.reals import Undefined
from ...operations.powers import REAL_POWER
from ..context import Context
from .terms import is_transcendental, nodes, unknowns

_NEAREST, _FARTHEST, _EXTREME = 1e-10, 1e-5, 1e100
_MOST_STEPS = 3


def between(low: float, high: float) -> Fraction:
    """A decimal with few digits in an interval."""
    start = -math.floor(math.log10(max(abs(low), abs(high), 1 / _EXTREME))) - 1
    units = (Fraction(10) ** -digits / parts for digits in count(start) for parts in (1, 2))
    steps = (round(Fraction(low / 2 + high / 2) / unit) * unit for unit in units)
    return Exact(next(value for value in steps if low <= value <= high))


def plain_bounds(context: Context, expr: Expr) -> list[Theorem]:
    """Those of each power and each transcendental constant in an expression."""
    found: list[Theorem] = []
    for node in filter(is_transcendental, nodes(expr)):
        key = plain_bounds, node
        if not (bounds := context.notes.get(key)):
            bounds = _of_power(context, node) if unknowns(node) else _enclosing(context, node)
            context.notes[key] = bounds
        assert isinstance(bounds, list)
        found += bounds
    return found


def _of_power(context: Context, node: Expr) -> list[Theorem]:
    """That it is positive, and how one like x^(n + 2) comes from x^n, a factor at a time."""
    found = []
    if node.op is REAL_POWER:
        found.append(context.fact(elementary.positive_power, *node.args, quick=True))
    elif node.op is ops.POW:
        (x,), n = node.args, node.data
        found.append(context.fact(elementary.positive_whole_power, x, n, quick=True))
        offsets = range(min(n.offset, 0), max(n.offset, 0)) if abs(n.offset) <= _MOST_STEPS else ()
        steps = (Size(offset, n.terms) for offset in offsets)
        found += (context.fact(elementary.one_more_factor, x, step, quick=True) for step in steps)
    return list(filter(None, found))


def _enclosing(context: Context, constant: Expr) -> list[Theorem]:
    with suppress(Undefined, Rejected, OverflowError):
        value = float(Evaluator({}, {})(constant))
        if 1 / _EXTREME < abs(value) < _EXTREME:
            near, far = abs(value) * _NEAREST, abs(value) * _FARTHEST
            low, high = between(value - far, value - near), between(value + near, value + far)
            bounds = number(low) < constant, constant < number(high)
            return [enclosure(context.kernel, bound, ()) for bound in bounds]
    return []
