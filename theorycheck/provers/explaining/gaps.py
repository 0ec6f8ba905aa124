"""Showing that steps fall short of a conclusion, with each norm or trace as an unknown number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from ...claims.propositions import Inequality
from ...errors import InputError
from ...expr.graph import fold, operands, sides, sign, variables
from ...expr.nodes import Expr, Relation
from ...expr.operands import unwrapped
from ...kernel.proofs.conditions import is_sealed
from ...operations.leaves import unnamed
from ...results import Witness
from ...search import Budget, search
from ...variables.declarations import scalar
from ..samples import Floats, Samples

_BUDGET = Budget(points=1000, sizes=2, descent=4000, ties=0)
_MOST_UNKNOWNS = 16


def gap(
    links: Sequence[Relation],
    steps: Sequence[Relation],
    hypotheses: Sequence[Relation],
    points: Samples,
) -> tuple[dict[Expr, str], Witness] | None:
    """Values of terms that meet the steps and the scalar hypotheses, and break a link.

    There are none to show if a step says something of matrices that numbers cannot.
    """
    if not all(map(_is_scalar, links)) or not points:
        return None
    if not all(_is_scalar(s) or (s.kind == "=" and points.plausible(s)) for s in steps):
        return None
    abstract = _Abstraction(points, [*links, *steps, *hypotheses])
    try:
        conclusion = list(map(abstract.relation, links))
        given = [abstract.relation(r) for r in (*steps, *hypotheses) if _is_scalar(r)]
        claim = Inequality("gap", conclusion, given=[r for r in given if r.lhs != r.rhs])
    except InputError:
        return None
    if len(claim.variables) > _MOST_UNKNOWNS:
        return None
    if not (witness := search(claim, _BUDGET, np.random.default_rng(0)).witness) or witness.radius:
        return None
    values = {abstract.terms.get(v, v): str(witness.values[v.data.name]) for v in claim.variables}
    return values, witness


def _is_scalar(relation: Relation) -> bool:
    plain = (not (side.shape or side.complex) for side in map(unwrapped, sides([relation])))
    return not relation.logical and all(plain)


class _Abstraction:
    """Terms that agree at every sample share an unknown, so no gap is a mere matter of spelling."""

    def __init__(self, points: Samples, relations: Iterable[Relation]) -> None:
        self.terms: dict[Expr, Expr] = {}
        self._points, self._done = points, dict[Expr, Expr]()
        self._values: dict[Expr, Floats] = {}
        taken = {v.data.name for v in variables(sides(relations))}
        self._names = (name for k in count() if (name := f"term{k}") not in taken)

    def relation(self, relation: Relation) -> Relation:
        lhs, rhs = (
            fold(unwrapped(side), self._rebuilt, self._done, self._arithmetic)
            for side in sides([relation])
        )
        return Relation("<=" if relation.kind == "loewner" else relation.kind, lhs, rhs)

    @staticmethod
    def _arithmetic(node: Expr) -> tuple[Expr, ...]:
        opaque = is_sealed(node) or any(arg.shape or arg.complex for arg in operands(node))
        return () if opaque else operands(node)

    def _rebuilt(self, node: Expr, *args: Expr) -> Expr:
        if args:
            return unnamed(node.op.unchecked(*args, data=node.data))
        if not node.args:
            return node
        values = self._points.values(node)
        earlier = np.reshape([*self._values.values()], (-1, len(values)))
        if (alike := np.isclose(earlier, values, rtol=1e-7, atol=1e-12).all(axis=1)).any():
            return [*self._values][int(alike.argmax())]
        positive = sign(node) == 1 or bool((values > -1e-12).all())
        unknown = scalar(next(self._names), 0 if positive else None)
        self.terms[unknown], self._values[unknown] = node, values
        return unknown
