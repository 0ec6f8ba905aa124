"""The spectral radius of a matrix that need not be symmetric, from characteristic polynomials."""

from __future__ import annotations

import math
from typing import Any

from flint import arb, ctx, fmpq_mat

from .reals import Matrix, Real, greatest, hull, root


def spectral_radius(square: Matrix) -> Real:
    """The largest modulus of an eigenvalue."""
    if isinstance(square, fmpq_mat):
        return greatest([r for f, _ in square.charpoly().factor()[1] for r in _moduli(f)])
    # The coefficients of a polynomial bound its largest root to within a factor that depends on
    # its degree alone, and that factor fades when the roots are those of a high power.
    # Balls widen with each squaring, above all at a defective eigenvalue, so every few are tried.
    ranges, squarings = [], 0
    while squarings < ctx.prec // 8:
        for _ in range(steps := 4 + squarings // 3):
            square = square * square
        squarings += steps
        ends = _largest_root(square.charpoly())
        ranges.append([(x.log() / 2**squarings).exp() if x > 0 else x for x in ends])
    lows, highs = zip(*ranges, strict=True)
    return hull(max(x.lower() for x in lows), min(x.upper() for x in highs))


def _largest_root(monic: Any) -> tuple[arb, arb]:
    """Bounds from below and above on the largest modulus of a root."""
    terms = list(enumerate(monic.coeffs()[-2::-1], 1))
    low = max(_root(c.abs_lower() / math.comb(len(terms), k), k).lower() for k, c in terms)
    return low, max((2 * _root(c.abs_upper(), k)).upper() for k, c in terms)


def _root(value: arb, degree: int) -> arb:
    return value.root(degree) if value > 0 else value


def _moduli(irreducible: Any) -> list[Real]:
    """Those of a polynomial's roots, rational where that is plain."""
    c, b, *a = irreducible.coeffs()
    if not a:
        return [abs(c / b)]
    if len(a) == 1 and b * b < 4 * a[0] * c:
        return [root(c / a[0])]
    return [abs(z) for z, _ in irreducible.complex_roots()]
