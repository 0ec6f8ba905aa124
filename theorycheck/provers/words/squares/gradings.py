"""The scalings that leave a problem alone. A certificate need only have terms that scale alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product

from flint import fmpz_mat

from ....kernel.proofs.forms import Form, Term
from ..premises import Premises
from ..symbols import Symbol, own_symbols, symbols

Degree = int
"""The degrees in all the scalings, as the digits of one number, so that they add at once."""
_BASE = 1 << 20


class Grading:
    """Degrees in which some forms, the rules and the normal form itself are all homogeneous."""

    def __init__(self, premises: Premises, forms: Sequence[Form]) -> None:
        self._ring = ring = premises.ring
        alike = [list(form.terms) for form in (*forms, *(r.form for r in premises.ideal.rules))]
        for pair in product(premises.letters, repeat=2):
            if ring.letters[pair[0]].sides[1] == ring.letters[pair[1]].sides[0]:
                alike += [[((), pair), *value.terms]] if (value := ring.rule(*pair)) else []
        names = list(premises.symbols | {name: None for form in forms for name in symbols(form)})
        for is_letter, number in names:
            if not is_letter and (atom := ring.atoms[number]).power:
                alike.append([(((number, atom.order),), ()), *atom.power.terms])
        rows = [[0] * len(names)]
        for terms in filter(None, alike):
            first, *others = map(self._exponents, terms)
            rows += ([other[name] - first[name] for name in names] for other in others)
        ring.budget.spend(len(rows) * len(names))
        basis, count = fmpz_mat(rows).nullspace()
        self._degrees = {
            name: sum(int(basis[row, k]) * _BASE**k for k in range(count))
            for row, name in enumerate(names)
        }

    def _exponents(self, term: Term) -> Counter[Symbol]:
        exponents: Counter[Symbol] = Counter()
        for symbol, exponent in own_symbols(self._ring, term):
            exponents[symbol] += exponent
        return exponents

    def __call__(self, term: Term) -> Degree:
        return sum(self._degrees.get(name, 0) * e for name, e in own_symbols(self._ring, term))

    def of(self, form: Form) -> Degree:
        """The degree of a form that is homogeneous and not 0."""
        return self(next(iter(form.terms)))
