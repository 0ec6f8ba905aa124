"""Settling at a witness the inner problems that have no closed form: by a proof, or by balls."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, TypeVar

from flint import ctx, fmpq, fmpq_mat

from .. import operations as ops
from ..claims.propositions import Inequality, Proposition
from ..errors import InputError, NotCertified
from ..expr.graph import Rewriter, Signs, operands, sides, variables, walk
from ..expr.leaves import Variable
from ..expr.nodes import Expr, Relation
from ..expr.operands import as_expr, number
from ..lowering.inner.domains import Ball, Domain, Limit
from ..lowering.inner.logic import every
from ..lowering.inner.polynomials import Coordinates
from ..lowering.inner.spelling import canonical
from ..lowering.instances import Instance
from ..lowering.real_form import RealForm, carrier, from_carrier
from ..operations.blocks import block
from ..operations.gathering import extent
from ..operations.logic import TRUE, conjuncts, holds, truth
from ..operations.piecewise import length
from ..operations.quantifiers import INF_OVER, SUP_OVER, Opened, opened, quantifies
from ..operations.unknowns import has_unknowns
from ..variables import kinds
from . import reals
from .entries import Unknown, free_entries
from .evaluator import Evaluator, Rows
from .proofs.limits import Rejected
from .proofs.records import Record, replay
from .reals import OutsideDomain, Undefined

MOST_OPERATIONS = 100_000
"""The work of one covering: its boxes, times the operations that are evaluated on each."""
_BITS, _MOST_HALVINGS = 64, 40

Item = TypeVar("Item")
Point = Mapping[Expr, Rows]
Box = dict[Unknown, tuple[fmpq, fmpq]]


def is_plain(binder: Expr) -> bool:
    """Whether its body and its conditions have values once its variables do."""
    return not (any(map(quantifies, binder.args)) or has_unknowns([binder]))


def owed(claim: Instance, point: Point, link: int) -> Iterator[tuple[str, Opened]]:
    """The name of each bound that a counterexample relies on, and the "for all" that it asserts."""
    used = variables(sides([*claim.hypotheses, claim.links[link]]))
    for bound, binder in claim.obligations.items():
        if bound in used and (not binder.op.logical or point[bound][0][0] >= 0):
            if binder.op is SUP_OVER or not is_plain(binder):
                raise NotCertified(f"no method settles {binder!r:.80}")
            over, given, body = opened(binder, [v.data.name for v in claim.variables])
            statement = truth(bound <= body) if binder.op is INF_OVER else body
            yield bound.data.name, Opened(over, given, statement)


def discharge(claim: Instance, point: Point, link: int, proofs: Mapping[str, Record]) -> None:
    """Check each obligation, by its proof if it has one, or else raise `NotCertified`."""
    for name, problem in owed(claim, point, link):
        try:
            if name in proofs:
                replay(as_claim(problem, point), 0, proofs[name])
            elif not is_covered(problem, point):
                raise NotCertified(f"the inner problem of {name} is not settled")
        except Rejected as fault:
            raise NotCertified(f"in the inner problem of {name}, {fault}") from None


def as_claim(problem: Opened, point: Point) -> Proposition:
    """An obligation at a point, as a claim in the real entries of its variables."""
    over, given, body = problem.variables, canonical(_met(problem)), canonical(problem.body)
    values, names = _rational_parts(Opened(over, given, body), point), (f"z_{i}" for i in count(1))
    for v in (v for v in variables([given, body]) if v not in over):
        values[v] = from_carrier(v, _written(carrier(v), point[carrier(v)]))
    for x in over:
        kind = kinds.INTEGER if x.data.kind.whole else kinds.SCALAR
        free = free_entries(carrier(x), {})
        cells = {cell: ops.VARIABLE(data=Variable(next(names), kind)) for cell in free}
        values[x] = from_carrier(x, _written(carrier(x), _rows(carrier(x), cells, number(0))))
    put = Rewriter(values)
    try:
        return Inequality("inner", holds(put(body)), given=conjuncts(holds(put(given))))
    except InputError as fault:
        raise NotCertified(f"in an inner problem, {fault}") from None


def _rational_parts(problem: Opened, point: Point) -> dict[Expr, Expr]:
    """Numbers for the parts without a bound variable. Each must have a value, or none could."""
    z, real, found = Coordinates(problem.variables), RealForm(), {}
    at = Evaluator({}, point, blurred=True)
    for part in walk(problem[1:], children=lambda node: operands(node) * z.depends(node)):
        try:
            with ctx.workprec(2 * _BITS):
                value = None if z.depends(part) else at(real(part))
        except Undefined as fault:
            raise NotCertified(f"in an inner problem, {fault}") from None
        if isinstance(value, fmpq | fmpq_mat) and not (part.complex or part.op.logical):
            found[part] = _written(part, at.rows(real(part)))
    return found


def _met(problem: Opened) -> Expr:
    """The truth of the declarations and the conditions."""
    return every([*(truth(r) for x in problem.variables for r in kinds.domain(x)), problem.given])


def is_covered(problem: Opened, point: Point) -> bool:
    """Whether boxes cover a bounded set, on each of which balls show the statement or miss the set.

    A box is halved along its longest side. The statement asks nothing where it has no value.
    """
    _rational_parts(problem, point)
    real, met = RealForm(), _met(problem)
    tests = [real.relation(r) for r in conjuncts(holds(met)) if met != TRUE]
    statement = real.relation(holds(problem.body))
    budget = MOST_OPERATIONS // sum(1 for _ in walk(sides([*tests, statement])))
    with ctx.workprec(_BITS):
        pending = [(box, 0)] if (box := _bounding_box(problem, point)) else []
        for _ in range(budget * len(pending)):
            box, halvings = pending.pop()
            at = _OnABox(point, box)
            if not (any(at.says(test, False) for test in tests) or at.says(statement, True)):
                if halvings > _MOST_HALVINGS * len(box):
                    break
                cell, (low, high) = max(box.items(), key=lambda item: item[1][1] - item[1][0])
                halves = ((low, (low + high) / 2), ((low + high) / 2, high))
                pending += [(box | {cell: half}, halvings + 1) for half in halves]
            if not pending:
                return True
    return False


class _OnABox(Evaluator):
    def __init__(self, point: Point, box: Box) -> None:
        super().__init__({}, point, blurred=True)
        self._balls = {cell: reals.between(*ends) for cell, ends in box.items()}

    def variable(self, node: Expr) -> Any:
        if (node, 0, 0) not in self._balls:
            return super().variable(node)
        rows = _rows(node, self._balls, fmpq(0))
        return reals.matrix(rows) if node.shape else rows[0][0]

    def says(self, relation: Relation, expected: bool) -> bool:
        """Whether a relation is as expected wherever in the box it has a value."""
        try:
            return self.holds(relation) is expected
        except Undefined as fault:
            return isinstance(fault, OutsideDomain)


def _bounding_box(problem: Opened, point: Point) -> Box | None:
    """One that holds every value of the variables, if their conditions give one."""
    at, real, box = Evaluator({}, point, blurred=True), RealForm(), {}
    given = conjuncts(holds(canonical(problem.given)))
    for x in problem.variables:
        own = [r for r in given if {*variables(sides([r]))} & {*problem.variables} == {x}]
        domain, kind = Domain([x], own, Signs()), x.data.kind
        radii = [number(1)] * (kind.orthonormal or kind.stochastic or kind.name == "projection")
        radii += [
            abs(b.radius) + (0 if b.centre is None else length(b.centre)) for b in domain.of(Ball)
        ]
        for cell in free_entries(carrier(x), {}):
            place = cell.row * extent(x)[1] + cell.column
            limits = [limit for limit in domain.of(Limit) if limit.place == place]
            # An entry of a Hermitian matrix's carrier is the sum of two parts.
            reach = [radius * (1 + x.complex) for radius in radii]
            lows = [*(-r for r in reach), *(each.value for each in limits if each.lower)]
            highs = [*reach, *(each.value for each in limits if not each.lower)]
            if not (lows and highs):
                return None
            try:
                ends = [[reals.bounds(at(real(end))) for end in side] for side in (lows, highs)]
            except Undefined:
                return None
            low, high = max(low for low, _ in ends[0]), min(high for _, high in ends[1])
            box[cell] = (max(low, fmpq(0)) if kind.stochastic else low), max(low, high)
    return box


def _rows(real: Expr, cells: Mapping[Unknown, Item], zero: Item) -> list[list[Item]]:
    """The entries of a carrier, from those that are free."""
    rows, columns = map(range, extent(real))
    placed = {place: item for cell, item in cells.items() for place in cell.cells(real)}
    return [[placed.get((i, j), zero) for j in columns] for i in rows]


def _written(like: Expr, rows: list[list[Any]]) -> Expr:
    return block(rows) if like.shape else as_expr(rows[0][0])
