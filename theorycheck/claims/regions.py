"""Named groups of hypotheses, with an optional way to reach the points that meet them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from .. import operations as ops
from ..errors import InputError
from ..expr.graph import Rewriter
from ..expr.nodes import Expr, Operand, Relation
from ..expr.operands import Relations, alike, as_expr, as_relation, flattened, relations
from ..expr.unrolling import Unroller
from .chance import almost_surely
from .errata import require_text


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
        require_text("a tc.Region", name=name, note=note)
        pairs = []
        for variable, value in (parametrisation or {}).items():
            if not (isinstance(variable, Expr) and variable.op is ops.VARIABLE):
                raise InputError(
                    f"A parametrisation's keys are variables, and {variable!r} is not."
                )
            pairs.append(alike(variable, as_expr(value), "parametrise"))
        vars(self).update(
            name=name,
            given=tuple(map(almost_surely, relations(given, "A region's `given`"))),
            parametrisation=tuple(pairs),
            where=relations(where, "A region's `where`"),
            note=note,
        )

    def rewritten(self, rewrite: Rewriter | Unroller) -> Region:
        """The region with every expression in it rewritten."""
        return Region(
            self.name,
            map(rewrite.relation, self.given),
            parametrisation={rewrite(v): rewrite(value) for v, value in self.parametrisation},
            where=map(rewrite.relation, self.where),
            note=self.note,
        )


Given = Relation | Region | Iterable["Given"]


def regions(given: Given) -> tuple[Region, ...]:
    """The regions in nested lists, followed by a nameless one for the relations among them."""
    items = list(flattened(given))
    loose = [as_relation(item, "`given`") for item in items if not isinstance(item, Region)]
    found = dict.fromkeys(item for item in items if isinstance(item, Region))
    return (*found, Region("", loose)) if loose else tuple(found)
