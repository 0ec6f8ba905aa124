"""Named groups of hypotheses, with an optional way to reach the points that meet them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from .. import operations as ops
from ..errors import InputError
from ..expr.graph import Rewriter
from ..expr.nodes import Expr, Operand, Relation
from ..expr.operands import alike, as_expr


@dataclass(frozen=True, init=False)
class Region:
    """Hypotheses that several claims share. Pass it as `given=`, alone or in a list.

    Most regions need only `given`. For one that is too thin for the search to find, add
    `parametrisation`, which gives variables as expressions in other ones, and `where`, which
    constrains the auxiliary variables in those expressions. A parametrisation only proposes
    points: each is tested against `given`, and the search also wanders off it.
    """

    name: str
    given: tuple[Relation, ...]
    parametrisation: tuple[tuple[Expr, Expr], ...]
    where: tuple[Relation, ...]
    note: str

    def __init__(
        self,
        name: str,
        given: Relations,
        *,
        parametrisation: Mapping[Expr, Operand] | None = None,
        where: Relations = (),
        note: str = "",
    ) -> None:
        pairs = []
        for variable, value in (parametrisation or {}).items():
            if not (isinstance(variable, Expr) and variable.op is ops.VARIABLE):
                raise InputError(
                    f"A parametrisation's keys are variables, and {variable!r} is not."
                )
            pairs.append(alike(variable, as_expr(value), "parametrise"))
        vars(self).update(
            name=name,
            given=relations(given, "A region's `given`"),
            parametrisation=tuple(pairs),
            where=relations(where, "A region's `where`"),
            note=note,
        )

    def rewritten(self, rewrite: Rewriter) -> Region:
        """The region with every expression in it rewritten."""
        return Region(
            self.name,
            map(rewrite.relation, self.given),
            parametrisation={variable: rewrite(value) for variable, value in self.parametrisation},
            where=map(rewrite.relation, self.where),
            note=self.note,
        )


Relations = Relation | Iterable["Relations"]
Given = Relation | Region | Iterable["Given"]


def relations(nested: Relations, user: str) -> tuple[Relation, ...]:
    """The relations in nested lists."""
    return tuple(_relation(item, user) for item in _flattened(nested))


def regions(given: Given) -> tuple[Region, ...]:
    """The regions in nested lists, followed by a nameless one for the relations among them."""
    items = list(_flattened(given))
    loose = [_relation(item, "`given`") for item in items if not isinstance(item, Region)]
    found = dict.fromkeys(item for item in items if isinstance(item, Region))
    return (*found, Region("", loose)) if loose else tuple(found)


def _flattened(nested: object) -> Iterator[object]:
    if isinstance(nested, Iterable) and not isinstance(nested, str):
        for item in nested:
            yield from _flattened(item)
    else:
        yield nested


def _relation(item: object, user: str) -> Relation:
    if isinstance(item, Relation):
        return item
    remedy = "Write a comparison, tc.loewner(X, Y) or tc.Eq(X, Y)."
    if isinstance(item, bool):
        remedy = "For `==` write tc.Eq(X, Y); to compare plain numbers, make one a tc.constant."
    raise InputError(f"{user} takes relations, but got {item!r:.60}. {remedy}")
