"""Exact expectations at fixed sizes, from the moments of independent entries."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from sympy import QQ, latex

from ...errors import InputError
from ...expr.graph import Rewriter, sides, variables, walk
from ...expr.nodes import Expr, Relation
from ...expr.reference import Reference
from ...expr.typeset import latex as typeset
from ...operations.gathering import extent
from ...operations.moments import EXPECTATION
from ...variables import kinds
from .laws import ENTRIES, Law
from .polynomials import NotPolynomial, Polynomials, filled


class Expectations:
    """The expectations in `relations`, as polynomials in the entries of the other variables.

    `laws` and `entries` give, by name, each random variable's law and the one law of its entries.
    """

    def __init__(
        self, relations: Sequence[Relation], laws: Mapping[str, Law], entries: Mapping[str, str]
    ) -> None:
        self.laws, self.entries = laws, entries
        self.variables = variables(sides(relations))
        self._drawn = Rewriter(
            {v: _built(v, laws[_owner(v)]) for v in self.variables if _owner(v) in laws}
        )
        self._ring = ring = Polynomials(list(map(self._drawn, sides(relations))))
        self._means = {}
        for node in walk(sides(relations)):
            if node.op is EXPECTATION:
                mean = np.vectorize(self._mean, [object])(ring(self._drawn(node.args[0])))
                self._means[node] = ring.values[ring.plain(self._drawn(node))] = mean

    def settles(self, relation: Relation) -> bool:
        """Whether the relation holds at this size because its sides are the same polynomial."""
        try:
            difference = self._ring(self._drawn(relation.lhs - relation.rhs))
        except NotPolynomial:
            return False
        return relation.kind != "<" and not any(difference.flat)

    def substituted(self, relation: Relation) -> Relation:
        """The relation with each expectation written out, so that nothing in it is random."""
        written = {node: self._ring.written(mean, node) for node, mean in self._means.items()}
        return Rewriter(written).relation(relation)

    def formulas(self, node: Expr) -> dict[tuple[int, int], str]:
        """LaTeX for the entries of an expectation, by row and column."""
        names = {
            x.as_expr(): f"{{{typeset(owner)}}}" + f"_{{{i + 1}{j + 1}}}" * bool(owner.shape)
            for (owner, i, j), x in self._ring.generators.items()
        }
        entries = np.ndenumerate(self._means[node])
        return {(i, j): latex(entry.as_expr(), symbol_names=names) for (i, j), entry in entries}

    def discrepancy(self, rng: np.random.Generator, draws: int) -> float:
        """The most standard errors by which a sample mean misses an entry of its exact value.

        The variables that are not random are given one value, drawn at random.
        """
        chosen = {
            place: rng.standard_normal()
            if variables(place[:1])
            else Reference({}, {})(place[0]).item()
            for place in self._ring.unknowns
        }
        at, worst = Reference({}, {}), 0.0
        for v in self.variables:
            if law := self.laws.get(_owner(v)):
                sources = ENTRIES[self.entries[_owner(v)]].draw(rng, (draws, *extent(v)))
                at.values[v] = np.array([law.build(source) for source in sources])
            else:
                at.values[v] = filled(v, chosen).astype(float)

        def at_chosen(polynomial: Any) -> float:
            terms = polynomial.items()
            return sum(float(c) * math.prod(map(pow, chosen.values(), m)) for m, c in terms)

        for node, mean in self._means.items():
            sample = at(node.args[0]) + np.zeros((draws, 1, 1))
            at.values[node] = exact = np.vectorize(at_chosen, [float])(mean)
            # The second term keeps rounding from counting where an entry is not random at all.
            error = sample.std(0) / math.sqrt(draws) + 1e-9 * (1 + np.abs(sample).max())
            worst = max(worst, float(np.max(np.abs(sample.mean(0) - exact) / error)))
        return worst

    def _mean(self, polynomial: Any) -> Any:
        laws = [self.entries.get(_owner(x)) for x, _, _ in self._ring.unknowns]
        random = [(place, law) for place, law in enumerate(laws) if law]
        terms: dict[tuple[int, ...], Any] = {}
        for powers, coefficient in polynomial.items():
            moments = [_moment(law, powers[place]) for place, law in random if powers[place]]
            if all(moments):
                rest = tuple(0 if law else power for law, power in zip(laws, powers, strict=True))
                terms[rest] = terms.get(rest, 0) + math.prod(moments, start=coefficient)
        return self._ring.ring.from_dict(terms)


@cache
def _moment(law: str, power: int) -> Any:
    return QQ(*ENTRIES[law].moment(power).as_integer_ratio())


def _owner(unknown: Expr) -> str:
    """The name of a variable, or of the family that it is a member of."""
    return str(getattr(unknown.data, "name", "").partition("[")[0])


def _built(variable: Expr, law: Law) -> Expr:
    """A random variable in terms of its independent entries."""
    kind = variable.data.kind
    source = replace(variable, data=replace(variable.data, kind=kinds.MATRIX))
    ring = Polynomials([source])
    array = np.asarray(law.build(ring(source))) + ring.ring.zero
    fits = array.shape == extent(variable)
    if fits and kind.symmetric:
        fits = np.array_equal(array, np.diag(np.diag(array)) if kind.diagonal else array.T)
    if not fits:
        raise InputError(
            f"The law of {variable!r} does not build a {kind.name} variable of its shape. "
            "Pass tc.Law a `build` that does, such as lambda R: (R + R.T) / 2."
        )
    return ring.written(array, variable, from_floats=True)
