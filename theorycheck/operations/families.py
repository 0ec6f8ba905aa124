"""Families of variables that are declared alike."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, overload

from ..errors import InputError
from ..expr.habits import Whole
from ..expr.leaves import Random
from ..expr.nodes import Expr
from ..expr.notation import position_formula, subscripted
from ..expr.operands import as_whole
from ..expr.operation import Operation, common_sign, like_first
from ..expr.sizes import Size, in_range
from ..expr.unrolling import Unroller
from .entries import place
from .leaves import VARIABLE, member_image
from .probability.draws import DRAW, drawn, subscripts
from .unknowns import Declared, Unknown


def member(family: Expr, position: Sequence[int], at: Unroller) -> Expr:
    """One member of a family as a variable of its own, at fixed sizes."""
    name = f"{family.data.name}[{','.join(map(str, position))}]"
    return Expr(VARIABLE, (), at.fixed(family.shape), replace(at.fixed(family.data), name=name))


def members(variable: Expr, at: Unroller) -> list[Expr]:
    """A variable at fixed sizes, or each member of a family."""
    if not (counts := [count.at(at.dims) for count in variable.data.kind.counts]):
        return [at(variable)]
    at.spend(math.prod(counts))
    return [member(variable, position, at) for position in product(*map(range, counts))]


# Its argument is a variable whose kind has counts, and its data is a position for each.
MEMBER = Operation(
    "MEMBER",
    shape=like_first,
    needs=lambda node: in_range(node.data, node.args[0].data.kind.counts),
    notation=lambda node, name: subscripted(name, *map(position_formula, node.data)),
    unroll=lambda at, node: member(node.args[0], [i.at(at.dims) for i in node.data], at),
    sign=common_sign,
    symmetry=lambda at, node, image: member_image(at, node.args[0], node.data),
)


@dataclass(frozen=True, repr=False)
class Family(Whole):
    """Variables that are declared alike. `x[t]` is one of them, with any index or whole number."""

    variable: Expr
    chosen: tuple[Size, ...] = ()

    @property
    def name(self) -> str:
        return repr(self.variable) + "".join(f"[{position}]" for position in self.chosen)

    def __getitem__(self, position: int | Expr | tuple[int | Expr, ...]) -> Any:
        counts = self.variable.data.kind.counts[len(self.chosen) :]
        positions = position if isinstance(position, tuple) else (position,)
        if len(positions) > len(counts):
            raise InputError(
                f"Too many subscripts for the family {self.name}. An entry of a member is "
                f"{self.name}[t][i], and tc.family(tc.family(x, n), T) takes two subscripts."
            )
        chosen = (*self.chosen, *map(place, positions, counts))
        if len(positions) < len(counts):
            return Family(self.variable, chosen)
        if isinstance(self.variable.data, Random):
            return drawn(self.variable, chosen)
        return MEMBER(self.variable, data=chosen)


def declared_by(item: object) -> Expr | None:
    """The variable behind a declaration, be it plain, random or a whole family."""
    if isinstance(item, Family):
        return None if item.chosen else item.variable
    if isinstance(item, Expr) and item.op is DRAW and not subscripts(item):
        return item.args[0]
    return item if isinstance(item, Expr) and item.op is VARIABLE else None


@overload
def family(variable: Expr | Family, count: int | Expr) -> Family: ...
@overload
def family(variable: Declared, count: int | Expr) -> Declared: ...
def family(variable: Expr | Family | Unknown, count: int | Expr) -> Family | Unknown:
    """`count` variables, each declared as `variable` is. A family of them takes two subscripts."""
    if isinstance(variable, Unknown):
        return variable.family(count)
    if (first := declared_by(variable)) is None:
        raise InputError(
            f"tc.family takes a variable, but got {variable!r:.60}. For a sequence of expressions, "
            "write one expression in a tc.index, or use tc.recurrence."
        )
    kind = replace(first.data.kind, counts=(as_whole(count, "a count"), *first.data.kind.counts))
    return Family(replace(first, data=replace(first.data, kind=kind)))
