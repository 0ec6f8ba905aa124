"""Sums over indices are linear: what does not depend on the index goes in front, or behind."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from itertools import count

from flint import fmpq

from ...expr.indices import free_indices
from ...expr.nodes import Expr
from ...expr.sizes import ONE, Index, Size
from ...operations import INV
from ...operations.binders import SUM
from ...operations.logic import TRUE
from .algebra import EXPANSIONS, Algebra
from .conditions import indices_of, is_evident
from .forms import Form
from .substitution import at_index


def linearly(
    form: Form, varies: Callable[[Expr], bool], apply: Callable[[Form], Form], *, empty: bool
) -> Form:
    """A linear map of a form. `apply` gives it for a term, less its factors that do not vary.

    If it may be an `empty` sum, divisors and inverses stay inside, as they may have no value.
    """
    ring, parts = form.ring, []
    for (monomial, word), c in form.terms.items():
        inside = tuple(
            (a, e) for a, e in monomial if (empty and e < 0) or varies(ring.atoms[a].expr)
        )
        outside = tuple(factor for factor in monomial if factor not in inside)
        nodes = enumerate(ring.letters[letter].node for letter in word)
        places = [place for place, node in nodes if (empty and node.op is INV) or varies(node)]
        start, stop = (places[0], places[-1] + 1) if places else (0, 0)
        core = Form(ring, {(inside, ()): fmpq(1)})
        image = apply(core * ring.word(word[start:stop]) if places else core)
        head = ring.product({(outside, word[:start]): c}, image.terms)
        parts.append(Form(ring, ring.product(head, {((), word[stop:]): fmpq(1)}), form.sides))
    return ring.total(parts, form.sides)


def _summed(at: Algebra, index: Index, term: Form) -> Form:
    if term.number == 1 and is_evident(index.stop - index.start):
        return at.ring.size(index.stop - index.start)
    body = at.ring.expr(term)
    # The name of the index does not matter, so its key has the first name that is not in use.
    taken = {other.name for other in free_indices(body) - {index}}
    name = next(name for number in count() if (name := f"#{number}") not in taken)
    neutral = Index(name, 0, 0, index.start, index.stop)
    renamed = at(at_index(body, index, Size.of(neutral)))
    node = SUM.unchecked(body, TRUE, data=(Size.of(index),))
    return at.opaque(node, [(SUM, neutral, renamed.varied(how)) for how in range(4)])


def over(at: Algebra, form: Form, index: Index) -> Form:
    """The sum of a form over an index."""
    empty = not is_evident(index.stop - index.start - ONE)
    return linearly(
        form, lambda expr: index in free_indices(expr), partial(_summed, at, index), empty=empty
    )


def _sum(at: Algebra, node: Expr) -> Form | None:
    if node.args[1] != TRUE:
        return None
    return reduce(partial(over, at), reversed(indices_of(node)), at(node.args[0]))


EXPANSIONS[SUM] = _sum
