"""Attempting one link: expand both sides, then argue about the sign of what is left."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from .. import operations as ops
from ..expr.nodes import Relation
from ..expr.sizes import ONE
from .attempts import Attempt, GaveUp, StepCounter
from .expansion import NormalForms, Value
from .inequalities import is_nonnegative
from .matrices import Matrix
from .ratios import Ratio
from .residuals import matrix_terms, scalar_terms
from .scalars import OutOfAtoms, Scalars
from .spectra import is_never_empty

EXPANSION_STEPS = 100_000
HYPOTHESIS_STEPS = 20_000
SIGN_STEPS = 30_000
# Arithmetic slows with the number of generators, so the large ring is a second resort.
FEW_ATOMS, MOST_ATOMS = 32, 400

_EXPANDED = "Both sides expand to the same expression, for all sizes."
_SIGNED = "The sign of the difference follows from the hypotheses by exact algebra."


def attempt(link: Relation, given: Sequence[Relation]) -> Attempt:
    """Try to prove `link` from the relations in `given`."""
    try:
        with suppress(OutOfAtoms):
            return _attempt(NormalForms(Scalars(FEW_ATOMS, StepCounter())), link, given)
        return _attempt(NormalForms(Scalars(MOST_ATOMS, StepCounter())), link, given)
    except GaveUp as reason:
        return Attempt(False, str(reason))


def _attempt(expansion: NormalForms, link: Relation, given: Sequence[Relation]) -> Attempt:
    scalars = expansion.scalars
    _assume(expansion, [relation for relation in given if relation.kind == "="])
    scalars.budget.allow(EXPANSION_STEPS, "The expansion")
    residual = _difference(expansion, link)
    if isinstance(residual, Matrix):
        if _vanishes(expansion, residual):
            return Attempt(True, _EXPANDED)
        terms = matrix_terms(residual, scalars) if link.kind == "=" else ()
        return Attempt(False, "The two sides expand to different expressions.", terms)
    if not residual and link.kind != "<":
        return Attempt(True, _EXPANDED)
    _assume(expansion, [relation for relation in given if relation.kind != "="])
    scalars.budget.allow(SIGN_STEPS, "The search for a sign argument")
    if link.kind != "=":
        if is_nonnegative(-residual, scalars, strict=link.kind == "<"):
            return Attempt(True, _SIGNED)
        return Attempt(False, "No argument was found for the sign of the difference.")
    with suppress(GaveUp):
        if is_nonnegative(residual, scalars) and is_nonnegative(-residual, scalars):
            return Attempt(True, "The hypotheses bound the difference by 0 from both sides.")
    terms = scalar_terms(residual, scalars)
    return Attempt(False, "The two sides expand to different expressions.", terms)


def _difference(expansion: NormalForms, relation: Relation) -> Value:
    """lhs - rhs, as a scalar if it is 1×1."""
    value = expansion.difference(relation)
    if isinstance(value, Matrix) and value.rows == value.columns == ONE:
        return expansion.matrices.trace(value)
    return value


def _assume(expansion: NormalForms, given: Sequence[Relation]) -> None:
    """Record hypotheses until they grow too large. A proof that needs fewer is still a proof."""
    scalars, matrices = expansion.scalars, expansion.matrices
    scalars.budget.allow(HYPOTHESIS_STEPS, "The expansion of the hypotheses")
    try:
        for relation in given:
            excess = _difference(expansion, relation)
            if isinstance(excess, Ratio) and relation.kind == "=":
                scalars.know_zero(excess)
            elif isinstance(excess, Ratio):
                scalars.know(-excess, strict=relation.kind == "<")
            elif relation.kind == "=":
                matrices.know_equal(excess, Matrix(excess.rows, excess.columns))
            elif is_never_empty(excess.rows):
                scalars.know(-expansion.spectra.eigenvalue(ops.EIGMAX, excess))
    except GaveUp as reason:
        if isinstance(reason, OutOfAtoms) and len(scalars.labels) < MOST_ATOMS:
            raise


def _vanishes(expansion: NormalForms, residual: Matrix) -> bool:
    """Whether the residual is zero, perhaps after clearing an inverse on either side."""
    if not residual.terms:
        return True
    matrices = expansion.matrices
    lefts, rights = (
        [matrices.identity(size), *(m for m in expansion.alphabet.invertible if m.rows == size)]
        for size in (residual.rows, residual.columns)
    )
    with suppress(GaveUp):
        return any(
            not matrices.simplified(matrices.multiply(left, residual, right)).terms
            for left, right in product(lefts, rights)
        )
    return False
