"""What Loewner inequalities say of scalars alone: μ𝟙 ⪯ S ⪯ L𝟙 needs μ ≤ L."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from flint import fmpq

from ...expr.nodes import Expr
from ...kernel.proofs.forms import SCALAR
from ...kernel.proofs.theorems import Theorem
from ...operations import SIZE, TRACE
from ...operations.complexes import real
from ..context import Context
from ..terms import rational, times
from .lemmas import stated
from .symbols import symbols


def note_sandwiches(context: Context) -> bool:
    """Learn each such comparison, and tell whether one of them is new."""
    before = len(context.known)
    for matrix, *cited in list(_combinations(context)):
        mean = real(TRACE(matrix)) / SIZE(data=matrix.sides[0])
        found = symbols(form := context.form(mean))
        if found and not any(is_letter for is_letter, _ in found):
            goal = stated(form)
            if not context.prove(goal, quick=True):
                context.learn(*filter(None, [context.algebra(goal, mean, *cited)]))
    return len(context.known) > before


def _combinations(context: Context) -> Iterator[tuple[Expr, *tuple[Theorem, ...]]]:
    """Each known semidefinite matrix, and the sums of two in which a word cancels."""
    loewner = (each for each in context.known if each.statement.kind == "loewner")
    bounds = {each: G for each in loewner if (G := context.form(each.gap)).sides != SCALAR}
    yield from ((each.gap, each) for each in bounds if context.is_new(note_sandwiches, each))
    for (first, G), (second, H) in combinations(bounds.items(), 2):
        shared = next((term for term in G.terms if term[1] and term in H.terms), None)
        ratio = -G.terms[shared] / H.terms[shared] if shared else fmpq(0)
        if ratio > 0 and context.is_new(note_sandwiches, first, second):
            yield first.gap + times(rational(ratio), second.gap), first, second
