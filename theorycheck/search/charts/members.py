"""Meeting interpolation conditions by construction, with explicit members of each class.

Every member is built on a box, in axes of its own. A function has one curvature along each axis
within the box and another outside, which covers quadratics and Huber's function. A set is the box
itself, and an operator is linear within it and outside. All are rational, so a point is exact.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from ...claims.regions import Region
from ...expr.graph import sides, variables
from ...expr.leaves import Kind, Variable
from ...expr.nodes import Expr
from ...expr.operands import number, zero
from ...expr.sizes import ONE, Shape
from ...lowering.instances import Instance
from ...lowering.interpolation import curvatures
from ...lowering.samples import Data, linear_bounds
from ...operations import FROBENIUS, VARIABLE
from ...operations import unknowns as ops
from ...operations.entries import entrywise
from ...operations.inverses import inv
from ...operations.leaves import eye
from ...operations.piecewise import maximum, minimum
from ...operations.relations import loewner
from ...operations.traces import inner
from ...operations.unknowns import Unknown
from ...variables import kinds

# With more samples than this, free values meet all their conditions too seldom to be worth trying.
_MOST_FREE = 5
_ROOM = Fraction(1, 10**8)


def posed(claim: Instance) -> Iterator[Instance]:
    """Claims without unknowns to search in its place: on explicit members, and on free values."""
    members = [_Member(data) for data in claim.data]
    if explicit := bool(members) and all(member.possible for member in members):
        regions = [member.region() for member in members]
        bounds = [relation for member in members for relation in member.bounds]
        answers = [value for region in regions for _, value in region.parametrisation]
        yield replace(
            claim,
            variables=variables([*claim.variables, *answers, *sides(bounds)]),
            hypotheses=[*bounds, *claim.hypotheses],
            regions=[*claim.regions, *regions],
            data=(),
        )
    if not explicit or all(len(data.samples) <= _MOST_FREE for data in claim.data):
        yield claim.interpolated


def _narrowed(unknown: Unknown) -> Unknown:
    """A class just inside. The fractions of a long run must be rounded, which needs room."""
    upper = ("smooth", "lipschitz")
    properties = tuple(
        (word, (1 - _ROOM) * constant if word in upper else (1 + _ROOM) * constant + _ROOM**2)
        for word, constant in unknown.properties
    )
    return replace(unknown, properties=properties)


class _Member:
    def __init__(self, data: Data) -> None:
        self._data = data
        self._unknown = _narrowed(data.unknown) if len(data.samples) > _MOST_FREE else data.unknown
        self._asked = {question.op for question in data.questions.values()}
        self.possible = not {ops.FIXED_POINT, ops.ZERO} <= self._asked
        size = data.unknown.size
        self._vector, self._square, self._identity = (size, ONE), (size, size), eye(size)
        self._centre = self._new("centre", kinds.MATRIX, self._vector)
        self._width = self._new("width", kinds.SCALAR, None)
        self._axes = self._new("axes", kinds.ORTHONORMAL, self._square)
        self.bounds = [*data.steps, self._width >= 0]
        """What the member's own variables must meet, once `region` has made them."""

    def region(self) -> Region:
        """The parametrisation of the unknown's variables."""
        kinds_ = {"function": self._function, "set": self._set, "operator": self._operator}
        answers = dict(kinds_[self._unknown.kind]())
        return Region("", [], parametrisation=answers)

    def _new(self, name: str, kind: Kind, shape: Shape) -> Expr:
        return Expr(VARIABLE, (), shape, Variable(f"{name} of {self._unknown!r}", kind))

    def _local(self, point: Expr) -> Expr:
        return self._axes.T @ (point - self._centre)

    def _clipped(self, y: Expr) -> Expr:
        return entrywise(lambda entry: maximum(-self._width, minimum(self._width, entry)), y)

    def _set(self) -> Iterator[tuple[Expr, Expr]]:
        for variable, question in self._data.questions.items():
            x = question.args[1]
            # Written from x, a point of the set is its own projection in floats too.
            yield variable, x - self._axes @ ((y := self._local(x)) - self._clipped(y))

    def _operator(self) -> Iterator[tuple[Expr, Expr]]:
        M, r = self._data.linear_part or (
            self._new("matrix", kinds.MATRIX, self._square),
            self._new("rest", kinds.SCALAR, None),
        )
        self.bounds += linear_bounds(self._unknown, M, r)
        offset = self._new("offset", kinds.MATRIX, self._vector)
        if self._asked & {ops.FIXED_POINT, ops.ZERO}:
            offset = self._centre if ops.FIXED_POINT in self._asked else zero(self._vector)
        for variable, question in self._data.questions.items():
            if question.op is ops.IMAGE:
                y = self._local(x := question.args[1])
                folded = self._axes @ (2 * self._clipped(y) - y)
                yield variable, offset + M @ (x - self._centre) + r * folded
            else:
                yield variable, self._centre

    def _function(self) -> Iterator[tuple[Expr, Expr]]:
        G, bounded_below = self._unknown.constant("lipschitz"), ops.ARGMIN in self._asked
        inside = self._curvature("inside", bounded_below)
        outside = self._curvature("outside", bounded_below) if G is None else zero(self._square)
        tilt = (
            zero(self._vector) if bounded_below else self._new("tilt", kinds.MATRIX, self._vector)
        )
        if G is not None:
            self.bounds.append(FROBENIUS(tilt) + self._width * FROBENIUS(inside) <= G)
        for variable, question in self._data.questions.items():
            y = self._local(question.args[1]) if question.args[1:] else zero(self._vector)
            if question.op is ops.PROX:
                y = y - (step := question.args[2]) * tilt
                near = self._clipped(inv(stiff := self._identity + step * inside) @ y)
                y = near + inv(self._identity + step * outside) @ (y - stiff @ near)
            far = y - (near := self._clipped(y))
            if question.op is ops.VALUE:
                bend = inner(near / 2 + far, inside @ near) + inner(far, outside @ far) / 2
                yield variable, self._new("level", kinds.SCALAR, None) + inner(tilt, y) + bend
            elif question.op is ops.GRADIENT:
                yield variable, self._axes @ (tilt + inside @ near + outside @ far)
            else:
                yield variable, self._centre + self._axes @ y

    def _curvature(self, name: str, bounded_below: bool) -> Expr:
        H, (least, most) = self._new(name, kinds.DIAGONAL, self._square), curvatures(self._unknown)
        if bounded_below and self._unknown.constant("strongly_convex") is None:
            least = number(0)
        self.bounds += [] if least is None else [loewner(least * self._identity, H)]
        self.bounds += [] if most is None else [loewner(H, most * self._identity)]
        return H
