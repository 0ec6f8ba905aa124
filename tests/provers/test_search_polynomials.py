"""The polynomials of the search agree with SymPy's."""

import random

import pytest
import sympy
from flint import fmpq

from theorycheck.provers.arithmetic.searching.polynomials import Poly, monomial, powers

ATOMS = sympy.symbols("x y z")


def random_poly(rng, lowest=0):
    return Poly.sum(
        Poly.term(
            sum(monomial(atom, rng.randint(lowest, 2)) for atom in range(3)),
            fmpq(rng.choice([-3, -1, 1, 2]), rng.randint(1, 3)),
        )
        for _ in range(4)
    )


def symbolic(poly):
    return sum(
        sympy.Rational(str(value)) * sympy.prod(ATOMS[a] ** e for a, e in powers(term).items())
        for term, value in poly.terms.items()
    )


@pytest.mark.parametrize("seed", range(5))
def test_arithmetic_with_negative_exponents(seed):
    rng, (x, y, z) = random.Random(seed), ATOMS
    p, q = random_poly(rng, -2), random_poly(rng, -2)
    assert symbolic(p * q - p) == sympy.expand(symbolic(p) * (symbolic(q) - 1))
    assert symbolic(p.derivative(1)) == sympy.diff(symbolic(p), y)
    assert symbolic(p.swapped(0, 2)) == symbolic(p).xreplace({x: z, z: x})


@pytest.mark.parametrize("seed", range(5))
def test_division_and_factors(seed):
    rng = random.Random(seed)
    p, q, divisor = (random_poly(rng) for _ in range(3))
    steps, quotient, rest = (p * q).divided(divisor, 0)
    lead = sympy.LC(symbolic(divisor), ATOMS[0])
    whole = symbolic(quotient) * symbolic(divisor) + symbolic(rest)
    assert sympy.expand(lead**steps * symbolic(p) * symbolic(q) - whole) == 0
    assert rest.degrees.get(0, 0) < divisor.degrees[0]
    scale, factors = (p * q).factors()
    product = sympy.prod(symbolic(factor) ** power for factor, power in factors)
    assert sympy.expand(sympy.Rational(str(scale)) * product) == symbolic(p * q)
    assert len(factors) == len(sympy.factor_list(symbolic(p * q))[1])
