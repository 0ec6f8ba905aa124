"""The provers, in the order in which they are tried."""

from __future__ import annotations

from ..kernel.proofs.goals import Goal
from ..kernel.proofs.theorems import Kernel
from . import arithmetic, logic, rewriting
from .context import Context, Method
from .samples import Samples

STEPS = 600_000
"""The budget for one line of a proof, which is about a second."""

# The quick ones come first, and alone take side conditions and goals that fail at a sample.
METHODS = [
    Method(logic.restated, STEPS, quick=True),
    Method(arithmetic.at_once, STEPS // 10, quick=True),
    Method(logic.by_parts, STEPS),
    Method(rewriting.by_definitions, STEPS // 2),
    Method(logic.by_detachment, STEPS // 2),
    Method(logic.by_choices, STEPS),
    Method(arithmetic.prove, STEPS // 3),
    Method(logic.by_both_bounds, STEPS),
    Method(logic.by_known_cases, STEPS),
]


def starting(kernel: Kernel, goal: Goal, samples: Samples) -> Context:
    """The context in which a link of a claim is to be proved."""
    context = Context(kernel, METHODS, Samples()).assuming(*goal.given)
    context.samples = samples
    return context
