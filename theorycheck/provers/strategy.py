"""The provers, in the order in which they are tried."""

from __future__ import annotations

from ..kernel.proofs.goals import Goal
from ..kernel.proofs.theorems import Kernel
from . import analysis, arithmetic, functions, logic, norms, rewriting, variables, words
from .classical import citing, spectral
from .context import Context, Method
from .indices import bounds, entries, induction, quantifiers, termwise
from .probability import copies, moments, outcomes, tails
from .samples import Samples

STEPS = 600_000
"""The budget for one line of a proof, which is about a second."""

# The quick ones come first, and alone take side conditions and goals that fail at a sample.
METHODS = [
    Method(logic.restated, STEPS, quick=True),
    Method(quantifiers.plainly, STEPS // 4, quick=True),
    Method(outcomes.plainly, STEPS // 4, quick=True),
    Method(bounds.noting_signs, STEPS // 4, quick=True),
    Method(arithmetic.at_once, STEPS // 10, quick=True),
    Method(analysis.at_once, STEPS // 10, quick=True),
    Method(logic.by_detachment, STEPS),
    Method(logic.by_parts, STEPS),
    Method(induction.of_an_invariant, STEPS * 3 // 4),
    Method(quantifiers.by_quantifiers, STEPS // 2),
    Method(variables.by_generalising, STEPS // 3),
    Method(variables.by_extremes, STEPS // 3),
    Method(variables.by_instances, STEPS // 3),
    Method(functions.by_writing_out, STEPS),
    Method(outcomes.by_outcomes, STEPS),
    Method(induction.by_unfolding, STEPS),
    Method(rewriting.by_definitions, STEPS // 2),
    Method(logic.by_choices, STEPS),
    Method(functions.prove, 3 * STEPS // 4),
    Method(citing.by_citing, STEPS // 2),
    Method(words.by_equations, STEPS // 6),
    Method(arithmetic.prove, STEPS // 3),
    Method(copies.by_members, STEPS // 3),
    Method(tails.by_chernoff, STEPS // 2),
    Method(moments.by_tangent, STEPS // 8),
    Method(moments.by_moments, STEPS // 3),
    Method(words.by_nearest_squares, STEPS // 60),
    Method(termwise.by_terms, STEPS // 3),
    Method(entries.by_entries, STEPS // 2),
    Method(bounds.by_adding, STEPS // 3),
    Method(induction.along_a_sequence, STEPS // 2),
    Method(bounds.by_outer_operation, STEPS // 3),
    Method(analysis.prove, STEPS // 2),
    Method(norms.prove, STEPS),
    Method(words.by_determinants, STEPS // 2),
    Method(words.by_invertibility, STEPS // 3),
    Method(words.prove, STEPS // 2),
    Method(spectral.by_spectrum, STEPS // 2),
    Method(induction.by_induction, STEPS),
    Method(logic.by_both_bounds, STEPS),
    Method(logic.by_known_cases, STEPS),
]


def starting(kernel: Kernel, goal: Goal, samples: Samples) -> Context:
    """The context in which a link of a claim is to be proved."""
    context = Context(kernel, METHODS, Samples()).assuming(*goal.given)
    context.samples = samples
    return context
