"""Sums over one index: their ranges, their terms, and the equations that tidy them."""

from __future__ import annotations

from ...expr.nodes import Expr
from ...expr.sizes import Index, Size
from ...kernel.facts import indices as facts
from ...kernel.proofs.conditions import indices_of
from ...kernel.proofs.forms import Form
from ...kernel.proofs.substitution import at_index, fresh_index
from ...kernel.proofs.theorems import Theorem
from ...operations.binders import SUM
from ...operations.logic import TRUE
from ..context import Context
from .equations import is_about

Range = tuple[Size, Size]


def range_of(node: Expr) -> Range | None:
    """That of a sum with one index and no conditions."""
    if node.op is not SUM or node.args[1] != TRUE or node.data[1:]:
        return None
    return indices_of(node)[0].start, indices_of(node)[0].stop


def term_at(node: Expr, index: Index) -> Expr:
    """The term of such a sum at another index."""
    return at_index(node.args[0], indices_of(node)[0], Size.of(index))


def sums_in(form: Form) -> list[Expr]:
    """The sums among a form's factors."""
    return list(filter(range_of, factors_of(form)))


def factors_of(form: Form) -> list[Expr]:
    """The factors of a form's terms, and the letters of their traces."""
    ring = form.ring
    atoms = [ring.atoms[a] for monomial, _ in form.terms for a, _ in monomial]
    words = [*(word for _, word in form.terms), *(atom.word for atom in atoms)]
    nodes = [ring.letters[letter].node for word in words for letter in word]
    nodes += [atom.expr for atom in atoms if not atom.word]
    return list(dict.fromkeys(nodes))


def sum_equation(context: Context, number_: int) -> Theorem | None:
    """An equation that takes a trace inside a sum, counts terms, or sorts a double sum."""
    ring, atom = context.ring, context.ring.atoms[number_]
    for place, letter in enumerate(ring.letters[x] for x in atom.word):
        if span := range_of(letter.node):
            others = atom.word[place + 1 :] + atom.word[:place]
            factor = (ring.word(others) if others else ring.identity(letter.sides[0])).varied(
                letter.how
            )
            index = fresh_index(*span, atom.expr)
            node = SUM.unchecked(term_at(letter.node, index), TRUE, data=(Size.of(index),))
            return is_about(
                context, context.fact(facts.trace_of_sum, ring.expr(factor), node), number_
            )
    if atom.word or not range_of(node := atom.expr):
        return None
    if context.form(node.args[0]).number == 1:
        return is_about(context, context.fact(facts.count_of_terms, node, quick=True), number_)
    if range_of(node.args[0]) and (swap := context.fact(facts.order_of_summation, node)):
        swapped = [a for m, _ in context.form(swap.statement.rhs).terms for a, _ in m]
        return is_about(context, swap, number_) if max(swapped, default=0) < number_ else None
    return None
