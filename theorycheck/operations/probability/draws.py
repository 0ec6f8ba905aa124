"""The value that a random variable takes."""

from __future__ import annotations

from collections.abc import Sequence

from ...expr.indices import OUTCOME
from ...expr.nodes import Expr
from ...expr.notation import Formula, position_formula, subscripted
from ...expr.operation import Operation, common_sign, like_first
from ...expr.sizes import Size, in_range
from ...expr.unrolling import Unroller
from ..leaves import member_image
from .laws import atom, law_of
from .outcomes import Sample, tally


def subscripts(draw: Expr) -> tuple[Size, ...]:
    """Which member of its family a draw is, if it has one."""
    places: tuple[Size, ...] = draw.data[1:]
    return places


def _notation(node: Expr, name: Formula) -> Formula:
    return subscripted(name, *map(position_formula, subscripts(node))) if node.data[1:] else name


def _unrolled(at: Unroller, node: Expr) -> Expr:
    variable, position = node.args[0], [place.at(at.dims) for place in subscripts(node)]
    places = zip(variable.data.roles, position, strict=True)
    label = tuple(place for place in places if place[0] != "joint")
    counts = tally(Sample(law_of(variable, position, at), label), at)
    return atom(variable, position, counts.index(1), at)


# Its argument is a variable that is `Random`. Its data is the outcome, and then any subscripts.
DRAW = Operation(
    "DRAW",
    shape=like_first,
    needs=lambda node: in_range(subscripts(node), node.args[0].data.kind.counts),
    notation=_notation,
    unroll=_unrolled,
    sign=common_sign,
    symmetry=lambda at, node, image: member_image(at, node.args[0], node.data),
)


def drawn(variable: Expr, places: Sequence[Size] = ()) -> Expr:
    """A random variable, or the member of a family of them at some subscripts."""
    return DRAW(variable, data=(Size.of(OUTCOME), *places))
