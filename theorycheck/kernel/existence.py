"""Proving that a small box holds a point at which some equations are exactly true.

Let F be their gaps, J its Jacobian, c the centre of the box and C any matrix. If x - C F(x) maps
the box into itself, which the mean value theorem shows from C F(c) and I - C J, then by Brouwer's
theorem C F vanishes somewhere in it (Krawczyk). Redundant equations outnumber the rows of C. But F
vanishes there too if there are identities S F = 0 such that C and S together have no kernel.

Norms and eigenvalues have no rule for a derivative. For those it is enough that each gap is
continuous, and has opposite signs on its own pair of faces of the box (Poincaré and Miranda).
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, arb_mat, fmpq
from numpy.typing import NDArray

from .. import operations as ops
from ..errors import InputError, NotCertified
from ..expr.graph import Rewriter, variables, walk
from ..expr.nodes import Expr, Relation
from ..expr.operands import number
from ..expr.sizes import Dims, Size
from ..lowering.real_form import RealForm
from ..operations import logic
from ..operations.calculus import backpropagated, smooth
from ..operations.eigenvalues import EIGENVALUES
from ..operations.inverses import expanded_det
from ..operations.norms import SINGULAR_VALUES
from ..operations.piecewise import MAX, MIN
from . import reals
from .entries import Unknown
from .evaluator import Evaluator, Rows
from .reals import Matrix, Undefined
from .redundancy import distinct_entries, identities

_CONTINUOUS = {MIN, MAX, ops.NORM, ops.NUCLEAR, ops.SVMIN, SINGULAR_VALUES}
_CONTINUOUS |= {ops.EIGMIN, ops.EIGMAX, EIGENVALUES}


@dataclass(frozen=True)
class Box:
    """The points whose `unknowns` are within `radius` of a centre's, and whose others equal its."""

    unknowns: Sequence[Unknown]
    radius: Fraction


class BoxEvaluator(Evaluator):
    """Encloses the values that expressions take on a box."""

    def __init__(
        self, dims: Dims, centre: Mapping[Expr, Rows], box: Box, *, blurred: bool = False
    ) -> None:
        super().__init__(dims, centre, blurred=blurred)
        self.box, self.centre = box, Evaluator(dims, centre, blurred=blurred)
        self._blurred = blurred
        self.equations: dict[Relation, None] = {}
        """What `assuming` has assumed, and `prove_solution` must show."""

    def variable(self, node: Expr) -> Any:
        rows, radius = reals.rows(super().variable(node)), reals.from_fraction(self.box.radius)
        for unknown in self.box.unknowns:
            for i, j in unknown.cells(node):
                rows[i][j] += reals.between(-radius, radius)
        return reals.matrix(rows) if node.shape else rows[0][0]

    def face(self, unknown: Unknown, side: int) -> BoxEvaluator:
        """The same on the face where one unknown is least, or with a `side` of 1, greatest."""
        centre = unknown.moved(self._inputs, side * self.box.radius)
        others = Box([u for u in self.box.unknowns if u != unknown], self.box.radius)
        return BoxEvaluator(self.dims, centre, others, blurred=self._blurred)

    def assuming(self, statement: Relation, real: RealForm) -> Relation:
        """The statement, if the sides are equal in each comparison that the box leaves open."""

        def rule(node: Expr) -> Expr:
            if node.op not in (logic.COMPARISON, logic.NE) or node.data == "loewner":
                return node
            try:
                if self.holds(real.relation(Relation(node.data or "=", *node.args))) is not None:
                    return node
            except Undefined:
                return node
            self.equations[real.relation(Relation("=", *node.args))] = None
            return number(int(node.data in ("<=", "=")))

        return logic.holds(Rewriter(rule=rule)(logic.truth(statement)))


def prove_solution(at: BoxEvaluator) -> None:
    """Show that some point of the box meets all of `at.equations`, or raise `NotCertified`."""
    try:
        if not _changes_sign(at):
            _contract(at)
    except (Undefined, InputError, ZeroDivisionError):
        raise NotCertified("the equations are not smooth and regular there") from None


def independent_columns(jacobian: NDArray[np.float64]) -> list[int]:
    """A guess at unknowns that the equations determine: the first that will do, each time."""
    J, chosen = np.nan_to_num(jacobian), []
    while J.size and (lengths := np.linalg.norm(J, axis=0)).max() > 1e-9:
        chosen.append(best := int(np.argmax(lengths >= lengths.max() / 100)))
        J -= np.outer(J[:, best], J[:, best] @ J) / lengths[best] ** 2
    return chosen


def _changes_sign(at: BoxEvaluator) -> bool:
    """The test of Poincaré and Miranda, on equations between scalars."""
    spare = list(at.box.unknowns)
    for equation in at.equations:
        gap = equation.rhs - equation.lhs
        if gap.shape or not all(_is_continuous(node) for node in walk([gap])):
            return False
        own = (u for u in spare if at.face(u, -1)(gap) * at.face(u, 1)(gap) < 0)
        if (unknown := next(own, None)) is None:
            return False
        spare.remove(unknown)
    return True


def _is_continuous(node: Expr) -> bool:
    """Whether a node is continuous wherever it has a value, if its arguments are."""
    return bool(node.op.derivative or node.op in _CONTINUOUS or not node.args)


def _contract(at: BoxEvaluator) -> None:
    """Krawczyk's test."""
    unknowns, local = at.box.unknowns, Rewriter(rule=lambda node: _smooth_on(at, node))
    gaps = [local(equation.rhs - equation.lhs) for equation in at.equations]
    switches = variables(node.args[0] for node in walk(gaps) if node.op is logic.WHERE)
    if any(unknown.variable in switches for unknown in unknowns):
        raise Undefined("a choice may jump within the box")
    if not (entries := distinct_entries(at, gaps, unknowns)):
        return
    J = arb_mat([_gradient(at, *entry) for entry in entries.values()])
    F = arb_mat([[reals.rows(at.centre(gap))[i][j]] for gap, i, j in entries.values()])
    C = (J.mid().transpose() * J.mid()).solve(J.mid().transpose(), algorithm="approx").mid()
    radius, size = arb(reals.from_fraction(at.box.radius)), len(unknowns)
    contraction = (arb_mat(reals.identity(size, size)) - C * J).tolist()
    for shift, row in zip((C * F).entries(), contraction, strict=True):
        if not abs(shift) + radius * sum(map(abs, row)) < radius:
            raise NotCertified("the box is not shown to hold a solution of the equations")
    values = [reals.rows(at(unknown.variable))[unknown.row][unknown.column] for unknown in unknowns]
    if not any(_is_injective(C.tolist() + S) for S in identities(list(entries), values)):
        raise NotCertified("some of the equations are not shown to follow from the others")


def _smooth_on(at: BoxEvaluator, node: Expr) -> Expr:
    """A node that has the same values on the box, and a rule for its derivative."""
    if node.op is logic.WHERE and isinstance(condition := at(node.args[0]), fmpq):
        return node.args[1 if condition else 2]
    if node.op in (MIN, MAX):
        order = 1 if node.op is MAX else -1
        for arg in node.args:
            if all(other == arg or order * at(arg - other) >= 0 for other in node.args):
                return arg
    if node.op in (ops.FLOOR, logic.POSITIVE) and isinstance(value := at(node), fmpq):
        return number(reals.to_fraction(value))
    if node.op is ops.DET:
        return expanded_det(node.args[0], node.args[0].sides[0].at(at.dims))
    if node.op is ops.POW:
        node = Expr(ops.POW, node.args, node.shape, Size(node.data.at(at.dims)))
    return smooth(node)


def _gradient(at: BoxEvaluator, gap: Expr, row: int, column: int) -> list[Any]:
    """One entry's derivative in each unknown, which exists wherever this has a value."""
    at(gap)
    seed = Expr(ops.UNIT, shape=gap.shape, data=(row, column)) if gap.shape else number(1)
    owners = {unknown.variable for unknown in at.box.unknowns}
    slopes = {owner: reals.rows(at(backpropagated(gap, owner, seed))) for owner in owners}
    return [sum(slopes[u.variable][i][j] for i, j in u.cells(u.variable)) for u in at.box.unknowns]


def _is_injective(rows: list[list[Any]]) -> bool:
    matrix: Matrix = arb_mat(rows)
    return bool((matrix.transpose() * matrix).det() > 0)
