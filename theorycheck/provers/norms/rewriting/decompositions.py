"""Writing a matrix as the cheapest combination of products, by a linear program."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from flint import fmpq

from ....kernel.proofs.forms import IMAGINARY, SCALAR, Form, Monomial, Term, Terms, Word, merged
from ...samples import Floats
from ...solvers.linear import combination
from ..values import Values
from .factors import Product

Cost = Callable[[Product, Floats], Floats]
"""What a product adds to a bound at each point, given the values of its coefficient."""

_ROUNDS, _REWEIGHTINGS, _MOST_COLUMNS = 3, 3, 500
_DEAREST = 100
_FINEST = 2**40


class Column(NamedTuple):
    """A product times a scalar of one term, and the form of that."""

    scalar: Form
    product: Product
    form: Form


def cheapest(
    target: Form, products: Iterable[Product], cost: Cost, scale: Floats, values: Values
) -> dict[Product, Form] | None:
    """Scalars for some products, with which they, or their traces, add up to the target.

    Each point counts by the share of `scale` that the costs come to there.
    """
    ring, columns, costs = target.ring, [], []
    for column in _columns(target, products):
        ((monomial, _), c), *_ = column.scalar.terms.items()
        factors = (values(ring.atoms[atom].expr) ** power for atom, power in monomial)
        scalar = float(c) * np.prod([values.ones, *factors], axis=0)
        for sign in (1, -1):
            if not np.isinf(found := cost(column.product, sign * scalar)).any():
                columns.append(Column(column.scalar * sign, column.product, column.form * sign))
                costs.append(np.nan_to_num(found))
    if not columns:
        return None
    # Where next to nothing is allowed, a cost is prohibitive, but must stay in the solver's range.
    shares = np.nan_to_num(costs / np.fmax(scale, 1e-4 * np.abs(costs).max(axis=0)))
    if (weights := _balanced(target, columns, shares)) is None:
        return None
    scalars: dict[Product, Form] = defaultdict(lambda: ring.number(0))
    for place, weight in weights.items():
        scalars[columns[place].product] += columns[place].scalar * weight
    return {product: scalar for product, scalar in scalars.items() if scalar.terms}


def _balanced(target: Form, columns: list[Column], shares: Floats) -> dict[int, fmpq] | None:
    """Weights of least mean cost. While some points are over the scale, those count for more."""
    stress, first = np.ones(shares.shape[1]), None
    for _ in range(_REWEIGHTINGS):
        weights = _solved(target, columns, np.average(shares, axis=1, weights=stress))
        if weights is None:
            break
        first = first or weights
        totals = np.array(list(map(float, weights.values()))) @ shares[list(weights)]
        if shares.min() < 0 or not (over := totals > 1 + 1e-6).any():
            return weights
        if np.average(totals, weights=stress) > 1:
            break
        stress[over] *= 30
    return first


def _solved(target: Form, columns: list[Column], costs: Floats) -> dict[int, fmpq] | None:
    lengths = np.array([len(column.product.factors) for column in columns])
    costs = costs + 1e-5 * (1 + lengths) * (abs(costs) + 1e-4)
    # Dear columns drown the differences between the others, so they wait until they are needed.
    cheap = np.flatnonzero((costs < _DEAREST) | (costs.min() < 0)).tolist()
    for kept in [cheap, list(range(len(columns)))][: 1 + (len(cheap) < len(columns))]:
        vectors = [columns[place].form.terms for place in kept]
        target.ring.budget.spend(200 + 10 * sum(map(len, vectors)))
        prices = [fmpq(int(costs[place] * _FINEST) + 1, _FINEST) for place in kept]
        if (weights := combination(target.terms, vectors, costs=prices)) is not None:
            return {kept[place]: weight for place, weight in weights.items()}
    return None


def _columns(target: Form, products: Iterable[Product]) -> Iterator[Column]:
    """Multiples of products that share a term with the target, or with an earlier multiple."""
    ring, traced = target.ring, target.sides == SCALAR

    def parted(term: Term) -> tuple[Monomial, Word | Monomial]:
        """The scalar in a term, and the word or the traces that it multiplies."""
        if not traced:
            return term
        inside = tuple(factor for factor in term[0] if ring.atoms[factor[0]].word)
        return tuple(factor for factor in term[0] if factor not in inside), inside

    index = defaultdict(list)
    divisors = {atom for monomial, _ in target.terms for atom, power in monomial if power < 0}
    for product in products:
        form = product.form.trace if traced else product.form
        for term, c in form.terms.items():
            monomial, core = parted(term)
            index[core].append((product, form, tuple((a, -e) for a, e in monomial), c))
    rows, seen, taken = dict(target.terms), set(target.terms), set[tuple[Product, Monomial]]()
    for _ in range(_ROUNDS):
        fresh: Terms = {}
        for term, wanted in rows.items():
            monomial, core = parted(term)
            for product, form, inverse, c in index.get(core, ()):
                ratio = merged(monomial, inverse)
                usable = all(a != IMAGINARY[0] and (e > 0 or a in divisors) for a, e in ratio)
                if usable and (product, ratio) not in taken and len(taken) < _MOST_COLUMNS:
                    taken.add((product, ratio))
                    scalar = Form(ring, {(ratio, ()): abs(wanted / c)})
                    yield (column := Column(scalar, product, scalar * form))
                    fresh |= {t: v for t, v in column.form.terms.items() if t not in seen}
        seen.update(rows := fresh)
