"""The products of priced matrices that a matrix might be a combination of."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import starmap

import numpy as np

from ....expr.nodes import Expr
from ....kernel.proofs.forms import SCALAR, Form, Word
from ....kernel.proofs.theorems import Theorem
from ...samples import Floats
from ..quantities import Matrix
from ..terms import adjoint
from ..values import ROUNDING

_MOST_TERMS = 12_000
LONGEST_BLIND = 4
_NONE: frozenset[Word] = frozenset()


@dataclass(frozen=True, eq=False)
class Factor:
    """A matrix or the gap of an equation, or the adjoint of either."""

    source: Matrix | Theorem
    flipped: bool
    form: Form
    prices: Floats
    """Bounds on its spectral, Frobenius and nuclear norms, a row for each."""

    @cached_property
    def words(self) -> set[Word]:
        """Those that it can spell. Only an equation may go for nothing."""
        return {word for _, word in self.form.terms if word or isinstance(self.source, Theorem)}

    @property
    def expr(self) -> Expr:
        plain = self.source.gap if isinstance(self.source, Theorem) else self.source.expr
        return adjoint(plain) if self.flipped else plain

    def with_adjoint(self) -> list[Factor]:
        """It, and its adjoint if that is another."""
        flipped = replace(self, flipped=True, form=self.form.H)
        return [self] if flipped.form in (self.form, -self.form) else [self, flipped]


@dataclass(frozen=True, eq=False)
class Product:
    """Its prices are those of Hölder's inequality. With no factors it is an identity matrix."""

    factors: tuple[Factor, ...]
    form: Form
    prices: Floats

    @cached_property
    def vanishes(self) -> bool:
        return any(isinstance(factor.source, Theorem) for factor in self.factors)

    def times(self, factor: Factor) -> Product:
        if not self.factors:
            return Product((factor,), factor.form, factor.prices)
        if self.vanishes or isinstance(factor.source, Theorem):
            prices = np.zeros_like(self.prices)
        else:
            (a, b, c), (x, y, z) = self.prices, factor.prices
            prices = np.array([a * x, np.fmin(a * y, b * x), np.fmin(np.fmin(a * z, c * x), b * y)])
        self.form.ring.budget.spend(15)
        return Product((*self.factors, factor), self.form * factor.form, prices)

    def work(self, factor: Factor) -> int:
        """What it takes to multiply by a factor, in products of terms."""
        return 4 + len(self.form.terms) * len(factor.form.terms)

    def takes(self, factor: Factor) -> bool:
        """Whether the sizes fit, with no scalar between the two and at most one equation."""
        twice = self.vanishes and isinstance(factor.source, Theorem)
        inner = self.form.sides[1]
        return (
            inner == factor.form.sides[0]
            and not twice
            and not (self.factors and self.form.sides == SCALAR)
        )


def spelling(
    words: Collection[Word], starts: Sequence[Product], factors: Sequence[Factor]
) -> Iterator[Product]:
    """The products in which a word of each factor, in turn, spells one of some words."""
    prefixes = {word[:stop] for word in words for stop in range(len(word) + 1)}
    level: list[tuple[Product, set[Word]]] = [(start, {()}) for start in starts]
    cheapest, work = _Cheapest(), 0

    @cache
    def following(head: Word, factor: Factor) -> set[Word]:
        return {head + tail for tail in factor.words} & prefixes

    while level and work < _MOST_TERMS:
        longer: dict[Form, set[Word]] = defaultdict(set)
        for product, spelled in level:
            for factor in filter(product.takes, factors):
                reached = _NONE.union(*[following(head, factor) for head in spelled])
                if not reached or (work := work + product.work(factor)) > _MOST_TERMS:
                    continue
                if cheapest.takes(new := product.times(factor)):
                    longer[new.form] |= reached
        level = [(cheapest[form], spelled) for form, spelled in longer.items()]
        yield from (product for product, spelled in level if not spelled.isdisjoint(words))


def shortest(
    starts: Sequence[Product], factors: Sequence[Factor], longest: int = LONGEST_BLIND
) -> Iterator[Product]:
    """All products of a few factors, which can reduce to words that they do not spell."""
    level, cheapest, work = list(starts), _Cheapest(), 0
    for _ in range(longest):
        pairs = [(each, factor) for each in level for factor in filter(each.takes, factors)]
        if (work := work + sum(starmap(Product.work, pairs))) > _MOST_TERMS:
            return
        forms = [new.form for new in starmap(Product.times, pairs) if cheapest.takes(new)]
        yield from (level := [cheapest[form] for form in dict.fromkeys(forms)])


class _Cheapest(dict[Form, Product]):
    """For each form, the product that costs least, or of those the first."""

    def takes(self, new: Product) -> bool:
        """Keep a product if it is the best so far, and say whether it is."""
        if not new.form.terms:
            return False
        if (old := self.get(new.form)) is not None:
            pairs = ((new.prices, old.prices), (old.prices, new.prices))
            wins, losses = ((a < b * (1 - ROUNDING)).sum() for a, b in pairs)
            if wins <= losses:
                return False
        self[new.form] = new
        return True
