"""The rules of analysis: enclosures over a box, and monotonicity from the sign of a derivative."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from flint import ctx, fmpq

from ... import operations as ops
from ...expr.graph import Rewriter, sides, walk
from ...expr.leaves import Variable
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...operations.calculus import STAND_IN, backpropagated, dependents
from ...operations.powers import REAL_POWER
from ...operations.trigonometry import COS, PI, SIN
from ...variables.kinds import SCALAR
from .. import reals
from ..evaluator import Evaluator
from .limits import require
from .theorems import Kernel, Sequent, Theorem, rule, well_formed

Box = tuple[tuple[Expr, Fraction, Fraction], ...]
"""Some real terms, each with a lower and an upper bound."""

MOST_PIECES = 2000
_BITS = 128

# Each is differentiable wherever it has a value, if the argument of a root or a power is positive.
_SMOOTH = {ops.ADD, ops.SUB, ops.NEG, ops.MUL, ops.DIV, ops.POW, ops.SQRT, REAL_POWER}
_SMOOTH |= {ops.EXP, ops.LOG, SIN, COS}
_ENCLOSED = {*_SMOOTH, ops.NUMBER, ops.CONSTANT, PI, ops.ABS}


def _is_real(term: Expr) -> bool:
    return term.shape is None and not term.complex


def _is_plain(node: Expr) -> bool:
    """Whether a node is a function of its real arguments alone, as a power by a size is not."""
    return all(map(_is_real, (node, *node.args))) and not (node.op is ops.POW and node.data.terms)


class _Piece(Evaluator):
    """Evaluates with a ball for each of some terms, and takes numbers as algebra does."""

    def __init__(self, balls: Mapping[Expr, reals.Real]) -> None:
        super().__init__({}, {})
        self._values.update(balls)

    def number(self, value: Fraction) -> reals.Real:
        return reals.from_fraction(value)

    def settles(self, goal: Relation) -> bool:
        with suppress(reals.Undefined), ctx.workprec(_BITS):
            return self.holds(goal) is True
        return False


@rule
def enclosure(kernel: Kernel, goal: Relation, box: Box) -> Sequent:
    """A relation holds in a box if ball arithmetic shows it in each piece of a bisection."""
    terms = [term for term, _, _ in box]
    nodes = list(walk(sides([well_formed(goal)]), known=terms))
    enclosed = all(node.op in _ENCLOSED and _is_plain(node) for node in nodes)
    require(enclosed and all(map(_is_real, terms)), "a term cannot be enclosed")
    require(all(low < high for _, low, high in box), "a box has no inside")
    # A ball rule may look inside its argument, and so must not see what a bounded term is.
    unknowns = [Expr(STAND_IN, data=place) for place in range(len(box))]
    hidden = Rewriter(dict(zip(terms, unknowns, strict=True))).relation(goal)
    pieces = [[(reals.from_fraction(low), reals.from_fraction(high)) for _, low, high in box]]
    for piece in pieces:
        kernel.budget.spend(3 * len(nodes) + 5 * len(box))
        balls = (reals.between(*ends) for ends in piece)
        if _Piece(dict(zip(unknowns, balls, strict=True))).settles(hidden):
            continue
        require(box and len(pieces) < MOST_PIECES, "balls do not show a relation")
        side = max(range(len(box)), key=lambda i: _share(piece[i], pieces[0][i]))
        low, high = piece[side]
        halves = (low, (low + high) / 2), ((low + high) / 2, high)
        pieces += [[*piece[:side], half, *piece[side + 1 :]] for half in halves]
    return goal, [bound for x, low, high in box for bound in (number(low) <= x, x <= number(high))]


def _share(part: tuple[fmpq, fmpq], whole: tuple[fmpq, fmpq]) -> fmpq:
    return (part[1] - part[0]) / (whole[1] - whole[0])


def derivative(function: Expr, variable: Expr) -> Expr:
    """The derivative of a function that is made of smooth operations on real scalars."""
    nodes = dependents(function, variable)[1:]
    smooth = all(node.op in _SMOOTH and _is_plain(node) for node in nodes)
    require(smooth and _is_real(function), "a function is not evidently smooth")
    return backpropagated(function, variable, number(1))


def smoothness(kernel: Kernel, f: Expr, t: Expr, slope: Theorem) -> frozenset[Relation]:
    """Where such a function has that derivative, and the terms of a theorem on it have values."""
    roots = (node for node in dependents(f, t) if node.op in (ops.SQRT, REAL_POWER))
    positive = frozenset(node.args[0] > 0 for node in roots)
    return positive.union(*map(kernel.conditions, (f, *sides([slope.statement]))))


@rule
def monotonicity(
    kernel: Kernel,
    goal: Relation,
    f: Expr,
    t: Expr,
    low: Expr,
    high: Expr,
    slope: Theorem,
    smooth: tuple[Theorem, ...],
) -> Sequent:
    """f(low) ≤ f(high) if 0 ≤ f'(t) for all t strictly between them, and likewise for <.

    `goal` and `slope` may be any comparisons whose gaps expand as those do. `smooth` has the
    conditions of `smoothness` that depend on t.
    """
    free = t.op is ops.VARIABLE and t.data == Variable(t.data.name, SCALAR)
    require(free and all(map(_is_real, (t, low, high))), "an interval is not one of real numbers")
    require(goal.kind == slope.statement.kind in ("<=", "<"), "a slope is of another kind")
    rising = kernel.form.gap(slope.statement) - kernel.form(derivative(f, t))
    require(rising.is_zero, "a theorem does not give the sign of the derivative")
    first, last = Rewriter({t: low}), Rewriter({t: high})
    rise = kernel.form.gap(goal) - kernel.form(last(f) - first(f))
    require(rise.is_zero, "a goal does not compare the values at the ends")

    unproved = smoothness(kernel, f, t, slope) - {theorem.statement for theorem in smooth}
    assumed = unproved.union(*(each.assumptions for each in (slope, *smooth))) - {low < t, t < high}
    require(t not in walk([low, high, *sides(assumed)]), "a point of an interval is not arbitrary")

    # The operations are continuous wherever they have values, except for x^y at x = y = 0.
    moving = set(dependents(f, t))
    bases = [node.args[0] for node in moving if node.op is REAL_POWER and node.args[1] in moving]
    continuous = [end(base) > 0 for end in (first, last) for base in bases]
    defined = map(kernel.conditions, (first(f), last(f), *sides([goal])))
    return goal, assumed.union([Relation(goal.kind, low, high)], continuous, *defined)
