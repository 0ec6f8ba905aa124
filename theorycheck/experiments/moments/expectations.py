"""Exact expectations at fixed sizes, from the moments of independent entries."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from sympy import QQ, latex, ring

from ...errors import InputError
from ...expr.functions import block, trace
from ...expr.graph import Rewriter, sides, variables, walk
from ...expr.nodes import Expr, Relation, number
from ...expr.ops import Op
from ...expr.symbols import symbol
from .laws import ENTRIES, Law, is_expectation
from .polynomials import NotPolynomial, expand, filled, shape_of

# Which variable, and the row and column in it.
Place = tuple[Expr, int, int]


class Expansion:
    """The expectations in `relations`, as polynomials in the entries of the other variables.

    `laws` and `entries` give, by name, each random variable's law and the one law of its entries.
    """

    def __init__(
        self, relations: Sequence[Relation], laws: Mapping[str, Law], entries: Mapping[str, str]
    ) -> None:
        self.laws, self.entries = laws, entries
        self.variables = variables(sides(relations))
        self.expectations = [node for node in walk(sides(relations)) if is_expectation(node)]
        self._places = [(v, i, j) for v in self.variables for i, j in np.ndindex(shape_of(v))]
        self._ring, *generators = ring(f"x:{len(self._places)}", QQ)
        named = dict(zip(self._places, generators, strict=True))
        self._known = {v: self._built(v, named, self._ring.zero) for v in self.variables}
        for node in self.expectations:
            self._known[node] = np.vectorize(self._mean, [object])(self._expand(node.args[0]))

    def settles(self, relation: Relation) -> bool:
        """Whether the relation holds at this size because its sides are the same polynomial."""
        try:
            difference = self._expand(relation.lhs) - self._expand(relation.rhs)
        except NotPolynomial:
            return False
        return relation.kind != "<" and not any(difference.flat)

    def substituted(self, relation: Relation) -> Relation:
        """The relation with each expectation written out, so that nothing in it is random."""
        written = {}
        for node in self.expectations:
            rows = [[self._expression(entry) for entry in row] for row in self._known[node][0]]
            written[node] = block(rows) if node.shape else rows[0][0]
        return Rewriter(written).relation(relation)

    def formulas(self, node: Expr) -> dict[tuple[int, int], str]:
        """LaTeX for the entries of an expectation, by row and column."""
        names = {
            x: f"{{{symbol(v.data.name)}}}" + f"_{{{i + 1}{j + 1}}}" * bool(v.shape)
            for x, (v, i, j) in zip(self._ring.symbols, self._places, strict=True)
        }
        value = self._known[node][0]
        return {
            (i, j): latex(value[i, j].as_expr(), symbol_names=names)
            for i, j in np.ndindex(value.shape)
        }

    def discrepancy(self, rng: np.random.Generator, draws: int) -> float:
        """The most standard errors by which a sample mean misses an entry of its exact value.

        The variables that are not random are given one value, drawn at random.
        """
        chosen = {place: rng.standard_normal() for place in self._places}
        known = {}
        for v in self.variables:
            if law := self.laws.get(v.data.name):
                sources = ENTRIES[self.entries[v.data.name]].draw(rng, (draws, *shape_of(v)))
                known[v] = np.array([law.build(source) for source in sources])
            else:
                known[v] = self._built(v, chosen, 0.0)
        values, worst = list(chosen.values()), 0.0

        def at_chosen(polynomial: Any) -> float:
            return sum(float(c) * math.prod(map(pow, values, m)) for m, c in polynomial.items())

        for node in self.expectations:
            sample = expand(node.args[0], known, float)
            known[node] = np.vectorize(at_chosen, [float])(self._known[node])
            # The second term keeps rounding from counting where an entry is not random at all.
            error = sample.std(0) / math.sqrt(draws) + 1e-9 * (1 + np.abs(sample).max())
            worst = max(worst, float(np.max(np.abs(sample.mean(0) - known[node]) / error)))
        return worst

    def _expand(self, expr: Expr) -> Any:
        return expand(expr, self._known, lambda x: self._ring(QQ(x.numerator, x.denominator)))

    def _built(self, variable: Expr, values: Mapping[Place, Any], zero: Any) -> Any:
        """A variable's array, from a value for each place in it."""
        declared, law = variable.data, self.laws.get(variable.data.name)

        def entry(i: int, j: int) -> Any:
            if law or not declared.is_symmetric:
                return values[variable, i, j]
            if declared.kind == "diagonal" and i != j:
                return zero
            return values[variable, min(i, j), max(i, j)]

        array = filled(shape_of(variable), entry)
        if law:
            array = np.asarray(law.build(array)) + zero
            _check_law(variable, array)
        return array[None]

    def _mean(self, polynomial: Any) -> Any:
        laws = [self.entries.get(variable.data.name) for variable, _, _ in self._places]
        terms: dict[tuple[int, ...], Any] = {}
        for powers, coefficient in polynomial.items():
            pairs = list(zip(laws, powers, strict=True))
            if moment := math.prod(ENTRIES[law].moment(p) for law, p in pairs if law and p):
                rest = tuple(0 if law else p for law, p in pairs)
                share = coefficient * QQ(moment.numerator, moment.denominator)
                terms[rest] = terms.get(rest, 0) + share
        return self._ring.from_dict(terms)

    def _expression(self, polynomial: Any) -> Expr:
        terms = []
        for powers, coefficient in polynomial.terms():
            term = number(Fraction(int(coefficient.numerator), int(coefficient.denominator)))
            for place, power in zip(self._places, powers, strict=True):
                term = term * _entry(*place) ** power if power else term
            terms.append(term)
        return sum(terms[1:], terms[0]) if terms else number(0)


def _check_law(variable: Expr, array: Any) -> None:
    declared = variable.data
    fits = array.shape == shape_of(variable)
    if fits and declared.is_symmetric:
        allowed = np.diag(np.diag(array)) if declared.kind == "diagonal" else array.T
        fits = np.array_equal(array, allowed)
    if not fits:
        raise InputError(
            f"The law of {declared.name} does not build a {declared.kind} variable of its shape. "
            "Pass tc.Law a `build` that does, such as lambda R: (R + R.T) / 2."
        )


def _entry(variable: Expr, row: int, column: int) -> Expr:
    if not variable.shape:
        return variable
    return trace(Expr(Op.UNIT, shape=variable.shape, data=(row, column)).T @ variable)
