"""What ball arithmetic suggests at a point that the kernel has not certified.

No ball can show that two irrational numbers are equal. Here a narrow ball around a whole number is
taken to be that number, which settles ties, floors and divisions by zero. That is good enough to
doubt a claim, and never to refute one.
"""

from __future__ import annotations

from contextlib import suppress
from enum import Enum, auto
from typing import Any

from flint import arb, arb_mat, ctx, fmpq

from ...expr.graph import Expander, Rewriter
from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.certificates import PRECISIONS
from ...kernel.evaluator import Evaluator
from ...kernel.reals import OutsideDomain, Undefined, sign, to_fraction
from ...operations.decompositions import by_singular_values
from ...operations.eigenvalues import WITH_EIGENVALUES
from ...operations.logic import FALSE, defined_where
from ...operations.matrix_functions import EXPM
from ...operations.piecewise import FLOOR
from ...operations.ranks import PINV, RANK
from ..charts.margins import slack
from ..screening.space import Point, Space

_PRECISIONS = (*PRECISIONS, 2**12, 2**14)
# The binary order of a matrix whose exponential spreads over more bits than the most precision.
_LARGEST_EXPONENT = 10
# A point with more entries is first evaluated in balls alone, of so many bits. A tie then passes if
# the claim's numbers and terms span so few that any gap between its sides would have shown.
_FEW_ENTRIES, _GLANCE, _GLANCE_RESOLUTION = 200, 160, 64


class Truth(Enum):
    """How a relation fares at a point."""

    HOLDS = auto()
    FAILS = auto()
    UNDEFINED = auto()
    SWAMPED = auto()
    """The sides agree to every digit, but some term is too small or large for them to show."""
    UNKNOWN = auto()


class Judge:
    """Says how relations fare at one point of a chart, with as many digits as they need."""

    def __init__(self, space: Space, point: Point) -> None:
        self._space, self._rows = space, space.layout.unpack(point)
        self._large = len(point) > _FEW_ENTRIES
        self._evaluators: dict[int, Evaluator] = {}

    @property
    def evaluations(self) -> float:
        """The work so far, as a count of evaluations at the lowest precision."""
        return sum(bits / _PRECISIONS[0] for bits in self._evaluators)

    def __call__(self, relation: Relation) -> Truth:
        if self._large and (found := self._at_a_glance(relation)):
            return found
        for bits in _PRECISIONS:
            with ctx.workprec(bits):
                if found := self._decided(at := self._evaluator(Evaluator), relation):
                    return found
                if bits >= PRECISIONS[-1]:
                    snapping = _Snapping(self._space, at)
                    found = snapping.truth(relation, bits // 2)
                    retry = found is Truth.UNKNOWN and bits < _PRECISIONS[2]
                    if not (retry or bits < 2 * snapping.span <= _PRECISIONS[-1]):
                        break
        assert found
        return Truth.SWAMPED if found is Truth.UNKNOWN and snapping.astronomical else found

    def _at_a_glance(self, relation: Relation) -> Truth | None:
        """What balls alone decide, or that a tie passes. Large matrices of fractions are slow."""
        with ctx.workprec(_GLANCE):
            if found := self._decided(at := self._evaluator(_InBalls), relation):
                return found
            found = _Snapping(self._space, at).truth(relation, _GLANCE_RESOLUTION)
            return found if found is Truth.HOLDS else None

    def _evaluator(self, kind: type[Evaluator]) -> Evaluator:
        return self._evaluators.setdefault(ctx.prec, kind(self._space.dims, self._rows))

    def _decided(self, at: Evaluator, relation: Relation) -> Truth | None:
        try:
            holds = at.holds(self._space.charted.relation(relation))
        except Undefined as fault:
            return Truth.UNDEFINED if isinstance(fault, OutsideDomain) else None
        return None if holds is None else Truth.HOLDS if holds else Truth.FAILS


def truth(space: Space, relation: Relation, point: Point) -> Truth:
    """How one relation fares at a point of the chart."""
    return Judge(space, point)(relation)


class _InBalls(Evaluator):
    def variable(self, node: Expr) -> Any:
        value = super().variable(node)
        return arb_mat(value) if node.shape else value


def truth_in_the_limit(
    space: Space, relation: Relation, point: Point, neighbour: Point, resolution: int
) -> Truth:
    """How `relation` fares at a limit, which `point` is far nearer to than `neighbour` is."""
    with ctx.workprec(PRECISIONS[-1]):
        return _Snapping(space, *map(space.evaluator, (point, neighbour))).truth(
            relation, resolution
        )


class _Snapping:
    """Evaluates `at` one point, and takes the `others` to show how uncertain that point is."""

    def __init__(self, space: Space, at: Evaluator, *others: Evaluator) -> None:
        self._values, self._at, self._others = space.chart.values, at, others
        self._least = self._most = 0
        self._snapped = bool(others)
        self.astronomical = False
        """Whether a matrix has eigenvalues so far apart that no precision shows them all."""

    @property
    def span(self) -> int:
        """The bits from the smallest value met to the largest."""
        return self._most - self._least

    def truth(self, relation: Relation, resolution: int) -> Truth:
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

    def _settle_floor(self, node: Expr) -> Expr:
        """A chart can put a whole-number variable on a jump, where its ball holds two values."""
        if node.op is FLOOR and isinstance(ball := self._attempt(node), arb) and ball.rad() > 0.25:
            return FLOOR(self._snap(node.args[0]))
        return node

    def _snap(self, node: Expr) -> Expr:
        self.astronomical |= node.op in (EXPM, WITH_EIGENVALUES) and self._is_astronomical(node)
        if node.op in (RANK, PINV) and (
            self._others or isinstance(self._attempt(node.args[0]), arb_mat)
        ):
            return self._snapped_from(node.args, by_singular_values(node))
        # A value that is missing may be on a branch that is not taken.
        if isinstance(value := self._attempt(node), Undefined):
            return defined_where(FALSE, node) if isinstance(value, OutsideDomain) else node
        if (size := order(value)) is not None and not self._vanishes(node, size):
            self._least, self._most = min(self._least, size), max(self._most, size)
        if isinstance(value, fmpq) and not node.args:
            self._least = min(self._least, -value.q.bit_length())
        if not node.shape and (whole := self._whole(node, value)) is not None:
            self._snapped = True
            return number(whole)
        return node

    def _is_astronomical(self, node: Expr) -> bool:
        if node.op is WITH_EIGENVALUES:
            return 2 * self.span > _PRECISIONS[-1]
        exponent = self._attempt(node.args[0])
        return not isinstance(exponent, Undefined) and (order(exponent) or 0) > _LARGEST_EXPONENT

    def _vanishes(self, node: Expr, size: int) -> bool:
        """Whether a value is small only because it tends to zero with the point."""
        nearby = (order(other(node)) for other in self._others)
        return size > -_PRECISIONS[-1] and any(x is not None and x > size + 3 for x in nearby)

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
