"""Reducing a form by equations, each of which gives one atom in terms of others."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ...expr.nodes import Expr
from ...expr.operands import zero
from ...kernel.proofs.forms import SCALAR, Form, merged
from ...kernel.proofs.theorems import Theorem
from ..context import Context


def reduced(
    context: Context, form: Form, equation_for: Callable[[int], Theorem | None]
) -> tuple[Form, Expr, list[Theorem]]:
    """What is left of a form, the multiples of equations that were taken off, and those."""
    ring, equation_for = context.ring, cache(equation_for)
    taken, cited = zero(None if form.sides == SCALAR else form.sides), []
    while found := next(
        ((a, e) for m, _ in form.terms for a, n in m if n > 0 and (e := equation_for(a))), None
    ):
        atom, equation = found
        scale = 1 / context.form(equation.gap).terms[((atom, 1),), ()]
        terms = {
            (merged(monomial, ((atom, -1),)), word): c * scale
            for (monomial, word), c in form.terms.items()
            if dict(monomial).get(atom, 0) > 0
        }
        multiple = ring.expr(Form(ring, terms, form.sides)) * equation.gap
        form, taken = form - context.form(multiple), taken + multiple
        cited.append(equation)
    return form, taken, cited


def is_about(context: Context, equation: Theorem | None, atom: int) -> Theorem | None:
    """The equation, if it is linear in an atom with a number for a coefficient."""
    terms = context.form(equation.gap).terms if equation else {}
    return equation if [m for m, _ in terms if atom in dict(m)] == [((atom, 1),)] else None
