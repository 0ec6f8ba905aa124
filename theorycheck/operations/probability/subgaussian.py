"""The hypothesis that a random scalar is sub-Gaussian."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from operator import add, mul

from flint import fmpq

from ...errors import InputError
from ...expr.indices import is_random
from ...expr.nodes import Expr, Operand, Relation
from ...expr.notation import Binding, Formula, function
from ...expr.operands import number
from ...expr.operation import Operation, always, never_negative
from ...expr.symmetry import as_real
from ...expr.unrolling import Unroller
from ...kernel import reals
from ...kernel.cumulants import is_subgaussian
from ..elementary import exp, log, sqrt
from ..logic import ALL, choice, holds, truth
from ..piecewise import maximum, minimum
from .expectations import distribution, over_outcomes

_TINY = Fraction(1, 10**200)
# For values within [-1, 1], floats cancel at any smaller λ.
_LEAST_TILT = Fraction(1, 500)
_STARTS, _ASCENTS = 4, 3


def _halves(items: Sequence[Expr]) -> tuple[Sequence[Expr], Sequence[Expr]]:
    return items[: len(items) // 2], items[len(items) // 2 :]


def _inner(left: Iterable[Expr], right: Iterable[Expr]) -> Expr:
    total: Expr = reduce(add, map(mul, left, right))
    return total


def _estimate(node: Expr) -> Expr:
    """The root of the largest 2 K(λ) / λ², where K is the cumulant function, at 0 and a few λ.

    Each start is the best λ if one value were set against all the others merged (Kearns and Saul).
    Each ascent goes to the best λ for the tangent of K, which lies below K.
    """
    chances, values = _halves(node.args)
    # Floats then see a constant as one.
    shifted = [value - values[0] for value in values]
    mean = _inner(chances, shifted)
    reach = maximum(abs(x - mean) for x in shifted)
    ys = [(x - mean) / choice(truth(reach > 0), reach, number(1)) for x in shifted]
    ratios, starts = [_inner(chances, (y**2 for y in ys))], list(zip(chances, ys, strict=True))
    for p, y in dict.fromkeys(starts[: _STARTS // 2] + starts[-_STARTS // 2 :]):
        rest = maximum(1 - p, _TINY)
        tilt = 2 * rest * log(rest / maximum(p, _TINY)) * _reciprocal(y)
        for _ in range(1 + _ASCENTS * (len(values) > 2)):
            tilt = choice(truth(tilt < 0), minimum(tilt, -_LEAST_TILT), maximum(tilt, _LEAST_TILT))
            top = maximum(exponents := [log(chance) + tilt * y for chance, y in starts])
            total = reduce(add, masses := [exp(exponent - top) for exponent in exponents])
            cumulant, slope = top + log(total), _inner(masses, ys) / total
            ratios.append(2 * cumulant / tilt**2)
            tilt = 2 * (tilt * slope - cumulant) * _reciprocal(slope)
    return reach * sqrt(maximum(0, *ratios))


def _reciprocal(x: Expr) -> Expr:
    return x / (x**2 + _LEAST_TILT**6)


# Its arguments are probabilities and then values. It is never above their least parameter.
PARAMETER_ESTIMATE = Operation(
    "PARAMETER_ESTIMATE",
    notation=function("parameter", r"\mathrm{parameter}"),
    reference=lambda at, node, *values: at(_estimate(node)),
    expansion=_estimate,
    sign=never_negative,
)


def _decided(at: object, node: Expr, sigma: reals.Real, *law: reals.Real) -> reals.Real:
    found = is_subgaussian(law[: len(law) // 2], law[len(law) // 2 :], sigma * sigma)
    return reals.between(fmpq(0), fmpq(1)) if found is None else fmpq(int(found))


# 1 if the bound holds for all λ, and otherwise 0. Floats go by the estimate, and take it to be 1.
FOR_ALL_TILTS = Operation(
    "FOR_ALL_TILTS",
    notation=function("subgaussian", r"\mathrm{subgaussian}"),
    floats=lambda tape, node, *args: tape.number(1),
    balls=_decided,
)


def _unrolled(at: Unroller, node: Expr) -> Expr:
    """The first part follows from the second and σ ≥ 0, and is there for the search to solve."""
    found, sigma = distribution(node.args[0], at), at(node.args[1])
    law = (*found.values(), *found)
    at.spend(min(len(found), _STARTS) * (1 + _ASCENTS * (len(found) > 2)) * 16 * len(found))
    return ALL(
        truth(PARAMETER_ESTIMATE(*law) <= sigma),
        truth(FOR_ALL_TILTS(sigma, *law) >= Fraction(1, 2)),
    )


def _notation(node: Expr, value: Formula, sigma: Formula) -> Formula:
    return Formula(
        f"{value.text} is sub-Gaussian with parameter {sigma.text}",
        rf"{value.tex} \text{{ is sub-Gaussian with parameter }} {sigma.tex}",
        Binding.RELATION,
    )


SUBGAUSSIAN = Operation(
    "SUBGAUSSIAN",
    notation=_notation,
    unroll=_unrolled,
    binds=over_outcomes,
    logical=True,
    real=always,
    sign=never_negative,
)


def subgaussian(value: Operand, sigma: Operand) -> Relation:
    """That σ ≥ 0, and E exp(λ (X − E X)) ≤ exp(λ² σ² / 2) for every real λ."""
    X = as_real(value, "tc.subgaussian", "State it of each entry, or of tc.inner(u, X).")
    parameter = as_real(sigma, "The parameter of tc.subgaussian")
    if is_random(parameter):
        raise InputError(
            f"The parameter of tc.subgaussian must be a number, and {parameter!r:.60} is random. "
            "Put it inside tc.E, or use a tc.scalar."
        )
    return holds(SUBGAUSSIAN(X, parameter))
