"""Absorbing the identity: X − ηPX − ηXQ is (½I − ηP)X + X(½I − ηQ), whose factors are small."""

from __future__ import annotations

from typing import NamedTuple

from flint import fmpq

from ....kernel.proofs.forms import Form
from ..pool import Pool
from ..quantities import Matrix

Factors = tuple[Matrix, ...]
Terms = dict[Factors, Form]
"""A sum: the scalar of each product."""


class Absorbed(NamedTuple):
    """The sum LX + XR + rest. Either Hermitian factor may be missing, and X may be empty."""

    left: Terms
    core: Factors
    right: Terms
    rest: Terms


def absorbed(pool: Pool, terms: Terms) -> Absorbed | None:
    """A sum, gathered round the shortest of its products that is a factor of another."""
    for product in sorted(terms, key=lambda factors: 0 if factors[0].is_identity else len(factors)):
        core = () if product[0].is_identity else product
        left, right, rest = Terms(), Terms(), Terms()
        for factors, scalar in terms.items():
            extra = len(factors) - len(core)
            if factors == product:
                continue
            if extra > 0 and factors[extra:] == core and pool.product(factors[:extra]).is_hermitian:
                left[factors[:extra]] = scalar
            elif (
                extra > 0
                and factors[:-extra] == core
                and pool.product(factors[-extra:]).is_hermitian
            ):
                right[factors[-extra:]] = scalar
            else:
                rest[factors] = scalar
        if left or right:
            share = terms[product] * fmpq(1, 2 if left and right else 1)
            for side, factor in zip(pool.product(product).form.sides, (left, right), strict=True):
                if factor:
                    factor[pool.identity(side),] = share
            return Absorbed(left, core, right, rest)
    return None
