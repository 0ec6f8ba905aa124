"""Expectations, and statements that hold almost surely. Linearity is in the normal form."""

from __future__ import annotations

from ...expr.indices import is_random
from ...expr.nodes import Expr, Relation
from ...operations.binders import SUM
from ...operations.elementary import exp
from ...operations.logic import COMPARISON, TRUE, holds, where
from ...operations.probability.expectations import ALMOST_SURELY, MEAN
from ...operations.probability.subgaussian import SUBGAUSSIAN
from ...operations.relations import Eq
from ..proofs.chance import has_means, tilted
from ..proofs.conditions import indices_of, surely, throughout
from ..proofs.independence import has_independent_terms
from ..proofs.limits import require
from .registry import Inference, Real, Term, fact, given


def _are_fixed(*terms: Expr) -> None:
    require(not any(map(is_random, terms)), "a parameter is random")


@fact("the definition of almost surely")
def any_outcome(formula: Term) -> Inference:
    require(formula.op is ALMOST_SURELY, "a statement is not almost sure")
    return given(holds(formula), then=holds(formula.args[0]))


@fact("taking expectations")
def expectations(comparison: Term) -> Inference:
    require(comparison.op is COMPARISON, "no comparison is averaged")
    means = (MEAN(side) if is_random(side) else side for side in comparison.args)
    return given(surely(holds(comparison)), then=Relation(comparison.data, *means))


@fact("definiteness of the expectation")
def vanishing(value: Real) -> Inference:
    return given(surely(value >= 0), MEAN(value) <= 0, then=surely(Eq(value, 0)))


@fact("the Cauchy-Schwarz inequality")
def mean_of_product(first: Real, second: Real) -> Relation:
    return MEAN(first * second) ** 2 <= MEAN(first**2) * MEAN(second**2)


@fact("the definition of sub-Gaussian")
def subgaussian_tilt(value: Real, sigma: Real, tilt: Real) -> Inference:
    _are_fixed(sigma, tilt)
    require(not has_means([tilt]), "a λ depends on the laws")
    return given(holds(SUBGAUSSIAN(value, sigma)), then=tilted(value, tilt, sigma**2))


@fact("the definition of sub-Gaussian")
def subgaussian_parameter(value: Real, sigma: Real) -> Inference:
    _are_fixed(sigma)
    return given(holds(SUBGAUSSIAN(value, sigma)), then=sigma >= 0)


@fact("the definition of sub-Gaussian")
def subgaussian_variance(value: Real, sigma: Real) -> Inference:
    _are_fixed(sigma)
    return given(
        holds(SUBGAUSSIAN(value, sigma)), then=MEAN((value - MEAN(value)) ** 2) <= sigma**2
    )


@fact("Hoeffding's lemma", source="Hoeffding, J. Amer. Statist. Assoc. 58 (1963)")
def bounded_tilt(value: Real, low: Real, high: Real, tilt: Real) -> Inference:
    _are_fixed(low, high, tilt)
    bounds = surely(low <= value), surely(value <= high)
    return given(*bounds, then=tilted(value, tilt, (high - low) ** 2 / 4))


@fact("Chernoff's bound", source="Chernoff, Ann. Math. Statist. 23 (1952)")
def chernoff(low: Real, high: Real, distance: Real, tilt: Real, proxy: Real) -> Inference:
    _are_fixed(distance, tilt, proxy)
    premises = tilt >= 0, distance <= MEAN(low - high), tilted(high - low, tilt, proxy)
    bound = exp(tilt**2 * proxy / 2 - tilt * distance)
    return given(*premises, then=MEAN(where(low <= high, 1, 0)) <= bound)


@fact("independence")
def exponential_of_sum(node: Term, bound: Real) -> Inference:
    require(node.op is SUM and node.args[1] == TRUE and len(node.data) == 1, "a binder differs")
    require(has_independent_terms(indices_of(node)[0], node.args[0]), "terms are not independent")
    require(not node.complex, "a sum is complex")
    _are_fixed(bound)
    each = throughout(node, MEAN(exp(node.args[0])) <= exp(bound))
    return given(each, then=MEAN(exp(node)) <= exp(SUM(bound, TRUE, data=node.data)))
