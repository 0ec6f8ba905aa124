"""Reading a narrow ball around a whole number as that number.

No ball can show that two irrational numbers are equal. Snapping settles ties, floors and divisions
by zero well enough to doubt a claim, and never to refute one.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from flint import arb, arb_mat, ctx, fmpq

from ...expr.graph import Expander, Rewriter, sides, varies, walk
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.evaluator import Evaluator
from ...kernel.reals import OutsideDomain, Undefined, sign, to_fraction
from ...operations.decompositions import by_singular_values
from ...operations.eigenvalues import WITH_EIGENVALUES
from ...operations.logic import FALSE, defined_where
from ...operations.matrix_functions import EXPM
from ...operations.piecewise import FLOOR
from ...operations.ranks import PINV, RANK
from ..charts.margins import slack
from ..screening.space import Space

MOST_BITS = 2**14
# The binary order of a matrix whose exponential spreads over more bits than those.
_REACH = 10


class Truth(Enum):
    """How a relation fares at a point."""

    HOLDS = auto()
    FAILS = auto()
    UNDEFINED = auto()
    SWAMPED = auto()
    """The sides agree to every digit, but some term is too small or large for them to show."""
    UNKNOWN = auto()


class Snapping:
    """Evaluates `at` one point, and takes the `others` to show how uncertain that point is."""

    def __init__(self, space: Space, at: Evaluator, *others: Evaluator) -> None:
        self._values, self._at, self._others = space.chart.values, at, others
        self._least = self._most = 0
        self._snapped = bool(others)
        self._hypotheses = space.hypotheses
        self._vast: set[Expr] = set()
        """The functions of a matrix whose eigenvalues no precision shows, and what uses them."""
        self._lost: set[Expr] = set()

    @property
    def span(self) -> int:
        """The bits from the smallest value met to the largest."""
        return self._most - self._least

    def truth(self, relation: Relation, resolution: int) -> Truth:
        """How a relation fares, unless a tie was snapped among terms that span more bits."""
        try:
            for value in self._values.values():
                self._at(value)
        except Undefined:
            return Truth.UNDEFINED
        try:
            settled = Rewriter(rule=self._settle_floor)
            values = {variable: settled(value) for variable, value in self._values.items()}
            gap = self._at(Rewriter(values, self._snap)(slack(relation)))
        except OutsideDomain:
            return Truth.UNKNOWN if self._snapped and self.span > resolution else Truth.UNDEFINED
        except Undefined:
            return Truth.UNKNOWN
        if self._snapped and self.span > resolution:
            return Truth.SWAMPED if abs(gap) < arb(2) ** -resolution else Truth.UNKNOWN
        if (side := sign(gap)) is None:
            return Truth.UNKNOWN
        return Truth.HOLDS if _allows(relation, side) else Truth.FAILS

    def is_out_of_reach(self, relation: Relation) -> bool:
        """Whether `truth` failed for a vast matrix alone, at a scale that the claim does not name.

        Golden and Thompson's inequality cannot be evaluated at a matrix of norm 10⁵, and nothing
        in it suggests a change there. A claim that mentions 10⁵ might begin to fail just there.
        """
        return (
            bool(self._vast)
            and self._lost <= self._vast
            and all(abs(size) <= _REACH + 1 for size in self._constants([relation]))
            and all(size <= _REACH + 1 for size in self._constants(self._hypotheses))
        )

    def _constants(self, relations: list[Relation]) -> Iterator[int]:
        values = (self._attempt(node) for node in walk(sides(relations)) if not varies(node))
        return (order(value) or 0 for value in values if not isinstance(value, Undefined))

    def _settle_floor(self, node: Expr) -> Expr:
        """A chart can put a whole-number variable on a jump, where its ball holds two values."""
        if node.op is FLOOR and isinstance(ball := self._attempt(node), arb) and ball.rad() > 0.25:
            return FLOOR(self._snap(node.args[0]))
        return node

    def _snap(self, node: Expr) -> Expr:
        if not self._vast.isdisjoint(node.args) or self._is_vast(node):
            self._vast.add(node)
        if node.op in (RANK, PINV) and (
            self._others or isinstance(self._attempt(node.args[0]), arb_mat)
        ):
            return self._snapped_from(node.args, by_singular_values(node))
        # A value that is missing may be on a branch that is not taken.
        if isinstance(value := self._attempt(node), Undefined):
            if isinstance(value, OutsideDomain):
                return defined_where(FALSE, node)
            self._lost.add(node)
            return node
        if (size := order(value)) is not None and not self._vanishes(node, size):
            self._least, self._most = min(self._least, size), max(self._most, size)
        if isinstance(value, fmpq) and not node.args:
            self._least = min(self._least, -value.q.bit_length())
        if not node.shape and (whole := self._whole(node, value)) is not None:
            self._snapped = True
            return number(whole)
        return node

    def _is_vast(self, node: Expr) -> bool:
        if node.op is not EXPM:
            return node.op is WITH_EIGENVALUES and 2 * self.span > MOST_BITS
        exponent = self._attempt(node.args[0])
        return not isinstance(exponent, Undefined) and (order(exponent) or 0) > _REACH

    def _vanishes(self, node: Expr, size: int) -> bool:
        """Whether a value is small only because it tends to zero with the point."""
        nearby = (order(other(node)) for other in self._others)
        return size > -MOST_BITS and any(x is not None and x > size + 3 for x in nearby)

    def _whole(self, node: Expr, value: Any) -> int | None:
        """The whole number that a scalar cannot be told from, if it is not plainly that."""
        ball, narrow = arb(value), arb(2) ** (self._most - ctx.prec // 4)
        if ball.rad() > narrow:
            return None
        for other in self._others:
            ball += arb(0, abs(arb(other(node) - value)).upper() / 16)
        if ball.is_exact() or not (isinstance(value, arb) or self._others):
            return None
        if ball.contains(0):
            return 0
        if not (ball.rad() < 1e-6 and 0.5 < abs(ball) < 2**ctx.prec):
            return None
        whole = round(to_fraction(ball))
        return whole if ball.contains(whole) else None

    def _snapped_from(self, done: tuple[Expr, ...], expr: Expr) -> Expr:
        return Rewriter({arg: arg for arg in done}, self._snap)(Expander()(expr))

    def _attempt(self, node: Expr) -> Any:
        """A node's value, or why it has none. Its domain is snapped too, if too close to call."""
        try:
            return self._at(node)
        except Undefined as failure:
            with suppress(Undefined):
                for condition in node.op.domain(node):
                    side = sign(self._at(self._snapped_from(node.args, slack(condition))))
                    if side is not None and not _allows(condition, side):
                        return OutsideDomain()
            return failure


def _allows(relation: Relation, side: int) -> bool:
    return side > 0 or (side == 0 and relation.kind != "<")


def order(value: Any) -> int | None:
    """The binary exponent of a scalar or of a matrix's largest entry, if that is not zero."""
    entries = value.entries() if hasattr(value, "entries") else [value]
    mantissa, exponent = max(arb(entry).abs_lower() for entry in entries).man_exp()
    return int(exponent + mantissa.bit_length()) if mantissa else None
