"""Bounding each quantity of a goal by the others, and leaving the rest to arithmetic."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import product

import numpy as np

from ... import operations as ops
from ...expr.nodes import Relation
from ...kernel.proofs.limits import Rejected
from ...kernel.proofs.theorems import Theorem
from .. import analysis, arithmetic
from ..samples import Floats
from .bounds import Bound, Bounds
from .deriving import Deriver
from .problems import Problem
from .quantities import LOWER, NORMS, UPPER, Key
from .rewriting.rewriter import Rewriter
from .values import ROUNDING

_NOISE = 1e-12
# A quantity that stands in its own bound costs this much more than the goal allows it.
_SURCHARGE = 1 + 1e-4


class Attempt:
    """Tries bounds that are ever more costly to find, and proves only those that look enough."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._context = problem, problem.context
        self._deriver = Deriver(problem.context)
        self._tables: dict[Key | None, Bounds] = {}
        self._rewriters: dict[Bounds, Rewriter] = {}
        self._theorems: dict[Relation, Theorem] = {}
        self._informed = False

    def run(self) -> Theorem | None:
        """Each round takes one more bound on each quantity. The first keeps to natural sides."""
        searches, tried = {key: self._search(key) for key in self._problem.targets}, 0
        for first in (True, False, False):
            for key, search in searches.items():
                if key[0].is_natural(key[1]) or not first:
                    next((bounds for bounds in search if sum(map(self._learn, bounds))), None)
            if len(self._theorems) > tried or not (first or self._informed):
                self.inform()
                tried = len(self._theorems)
                if theorem := self._concluded():
                    return theorem
        return None

    def _concluded(self) -> Theorem | None:
        context, goal, theorems = self._context, self._problem.goal, self._theorems.values()
        with suppress(Rejected):
            theorem = arithmetic.prove(context, goal, theorems)
            return theorem or analysis.prove(context.knowing(*theorems), goal)
        return None

    def _bounds(self, prices: Mapping[Key, Floats], thorough: bool = False) -> Bounds:
        return Bounds(prices, self._problem.values, self._context.budget, thorough)

    def _search(self, key: Key) -> Iterator[list[Bound]]:
        """Bounds that look enough, from the matrices as written and then from each rewriting."""
        problem, (quantity, side) = self._problem, key
        barred = key if key in problem.prices else None
        if barred not in self._tables:
            others = {other: price for other, price in problem.prices.items() if other != barred}
            self._tables[barred] = self._bounds(others)
        table = self._tables[barred]
        yield self._enough(table, key)
        if not quantity.is_natural(side) or quantity in problem.parameters:
            return
        if quantity.gauge not in (ops.SVMIN, ops.RANK):
            yield from self._rewritten(table, key)
        yield self._enough(self._bounds(table.prices, thorough=True), key)

    def _rewritten(self, table: Bounds, key: Key) -> Iterator[list[Bound]]:
        problem, (quantity, side) = self._problem, key
        if table not in self._rewriters:
            self._rewriters[table] = Rewriter(problem, table)
        price = problem.values.allowance(problem.goal, problem.written[quantity], side) * _SURCHARGE
        for circular in self._rewriters[table].improve(key, price):
            yield self._contracting(table, key, price) if circular else self._enough(table, key)

    def _enough(self, table: Bounds, key: Key) -> list[Bound]:
        options = filter(_is_usable, table.options(key))
        suffices = self._problem.suffices
        return _distinct(b for b in options if suffices(key, b.price - key[1] * _NOISE * b.peak))

    def _contracting(self, table: Bounds, key: Key, price: Floats) -> list[Bound]:
        """Bounds on a quantity in terms of itself, which it cannot meet if it is at some price."""
        (bounds := self._bounds({**table.prices, key: price})).freeze(key)
        return _distinct(
            bound
            for bound in bounds.options(key)
            if not (bound.price > price + _NOISE * bound.peak).any()
            and (bound.price < price * (1 - 100 * ROUNDING)).any()
        )

    def _learn(self, bound: Bound) -> bool:
        """Prove a bound, and say whether that gave anything new."""
        self.inform()
        for derive in (self._deriver.theorem, self._deriver.unsolved):
            with suppress(Rejected):
                theorem = derive(bound)
                known = theorem.statement in self._theorems
                self._theorems.setdefault(theorem.statement, theorem)
                return not known
        return False

    def inform(self) -> None:
        """Make known what the hypotheses say of the quantities that bounds are in terms of."""
        if self._informed:
            return
        self._informed, table = True, self._bounds(self._problem.given)
        keys = product(self._problem.incidental, (UPPER, LOWER))
        for law in self._problem.direct_laws():
            with suppress(Rejected):
                self._context.learn(*self._deriver.reasons(law))
        # The signs of weights may rest on λmin ≤ λmax and its like, so those come first.
        for key in sorted(filter(self._is_wanted, keys), key=lambda key: key[0].is_natural(key[1])):
            best = None
            for bound in filter(_is_usable, table.options(key)):
                if np.isfinite(bound.price).all() and bound.improves(best):
                    best = bound
            if best:
                with suppress(Rejected):
                    self._context.learn(self._deriver.theorem(best))

    def _is_wanted(self, key: Key) -> bool:
        """Whether a bound may be news to arithmetic, and is not just a crude one on a target."""
        problem, (quantity, side) = self._problem, key
        natural = quantity.is_natural(side)
        own = quantity, side if natural else -side
        aimed = own in problem.targets and own not in problem.prices
        if natural:
            return not aimed and (key not in problem.given or quantity.gauge in NORMS)
        crude = aimed and len(quantity.matrix.form.terms) > 1
        return not crude and (quantity.is_signed or quantity.gauge is ops.SVMIN)


def _is_usable(bound: Bound) -> bool:
    return bound.key not in bound.uses and bool(np.isfinite(bound.price).any())


def _distinct(bounds: Iterable[Bound]) -> list[Bound]:
    """The shortest of some bounds, and the last that is somewhere better than all before it."""
    chosen: list[Bound] = []
    for bound in sorted(bounds, key=lambda bound: len(bound.uses)):
        gains = (bound.key[1] * (other.price - bound.price) for other in chosen)
        if all((gain > ROUNDING * abs(bound.price)).any() for gain in gains):
            chosen.append(bound)
    return chosen[:1] + chosen[1:][-1:]
