"""What ball arithmetic suggests at a point that the kernel has not certified."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from flint import arb_mat, ctx

from ...expr.nodes import Expr, Relation
from ...kernel.certificates import PRECISIONS
from ...kernel.evaluator import Evaluator
from ...kernel.reals import OutsideDomain, Undefined
from ..screening.space import Point, Space
from .snapping import MOST_BITS, Snapping, Truth

_PRECISIONS = (*PRECISIONS, 2**12, MOST_BITS)
_ORDERS = 8
# A point with more entries is first evaluated in balls alone, of so many bits. A tie then passes if
# the claim's numbers and terms span so few that any gap between its sides would have shown.
_FEW_ENTRIES, _GLANCE, _GLANCE_RESOLUTION = 200, 160, 64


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
                    snapping = Snapping(self._space, at)
                    found = snapping.truth(relation, bits // 2)
                    retry = found is Truth.UNKNOWN and bits < _PRECISIONS[2]
                    # Near equality, the sides may differ by a high power of the smallest term.
                    needed = snapping.span * (_ORDERS if found is Truth.FAILS else 2)
                    if not (retry or (bits < needed and 2 * snapping.span <= MOST_BITS)):
                        break
        assert found
        excused = found is Truth.UNKNOWN and snapping.is_out_of_reach(relation)
        return Truth.SWAMPED if excused else found

    def _at_a_glance(self, relation: Relation) -> Truth | None:
        """What balls alone decide, or that a tie passes. Large matrices of fractions are slow."""
        with ctx.workprec(_GLANCE):
            if found := self._decided(at := self._evaluator(InBalls), relation):
                return found
            found = Snapping(self._space, at).truth(relation, _GLANCE_RESOLUTION)
            return found if found is Truth.HOLDS else None

    def _evaluator(self, kind: type[Evaluator]) -> Evaluator:
        return self._evaluators.setdefault(ctx.prec, kind(self._space.dims, self._rows))

    def _decided(self, at: Evaluator, relation: Relation) -> Truth | None:
        try:
            holds = at.holds(self._space.charted.relation(relation))
        except Undefined as fault:
            return Truth.UNDEFINED if isinstance(fault, OutsideDomain) else None
        return None if holds is None else Truth.HOLDS if holds else Truth.FAILS


class InBalls(Evaluator):
    """Takes matrices as balls, which do not grow long as fractions do."""

    def variable(self, node: Expr) -> Any:
        value = super().variable(node)
        return arb_mat(value) if node.shape else value


def truth_in_the_limit(
    space: Space, relations: Iterable[Relation], point: Point, neighbour: Point, resolution: int
) -> Iterator[Truth]:
    """How each relation fares at a limit, which `point` is far nearer to than `neighbour` is."""
    evaluators = [*map(space.evaluator, (point, neighbour))]
    for relation in relations:
        with ctx.workprec(PRECISIONS[-1]):
            found = Snapping(space, *evaluators).truth(relation, resolution)
        yield found
