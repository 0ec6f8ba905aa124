"""Expectations are linear, as sums are, and those of independent factors multiply.

A theorem with random variables is about laws of finite support, under which every expectation
exists. `chance.py` says why that is enough.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from operator import mul

from flint import fmpq

from ...expr.indices import is_random
from ...expr.nodes import Expr
from ...expr.sizes import Size
from ...operations.binders import SUM
from ...operations.logic import TRUE
from ...operations.probability.draws import DRAW
from ...operations.probability.expectations import MEAN
from .algebra import EXPANSIONS, Algebra
from .conditions import indices_of
from .forms import Form, Word
from .independence import are_independent, has_independent_terms
from .substitution import at_index, fresh_index
from .sums import linearly, over

Factor = tuple[Expr, int]
"""A node, and whether it is transposed or conjugated."""


def mean(at: Algebra, form: Form) -> Form:
    """The expectation."""
    return linearly(form, is_random, partial(_of_term, at), empty=False)


def _of_term(at: Algebra, term: Form) -> Form:
    ring = at.ring
    at.ring.budget.spend(20)
    if term.number is not None:
        return term
    ((monomial, word),) = term.terms
    parts = [Form(ring, {((factor,), ()): fmpq(1)}) for factor in monomial]
    nodes = [[ring.atoms[atom].expr] for atom, _ in monomial]
    if word:
        parts, nodes = [*parts, ring.word(word)], [*nodes, _nodes(at, word)]
    if len(group := _tied_to_first(nodes)) < len(parts):
        rest = set(range(len(parts))) - group
        first, second = (reduce(mul, (parts[i] for i in sorted(g))) for g in (group, rest))
        return mean(at, first) * mean(at, second)
    if not monomial and (cut := _cut(at, word)):
        return mean(at, ring.word(word[:cut])) * mean(at, ring.word(word[cut:]))
    if not word and monomial == ((monomial[0][0], 1),) and (found := _of_trace(at, monomial[0][0])):
        return found
    if all(exponent > 0 for _, exponent in monomial):
        factors = [(ring.atoms[atom].expr, 0) for atom, power in monomial for _ in range(power)]
        factors += [(ring.letters[letter].node, ring.letters[letter].how) for letter in word]
        if found := _of_sums(at, factors):
            return found
    return at.opaque(MEAN(ring.expr(term)), [(MEAN, term.varied(how)) for how in range(4)])


def _nodes(at: Algebra, word: Word) -> list[Expr]:
    return [at.ring.letters[letter].node for letter in word]


def _tied_to_first(parts: Sequence[Sequence[Expr]]) -> set[int]:
    """The places of the parts that are linked to the first by a chain of dependence."""
    group = [0]
    for place in group:
        tied = (i for i, part in enumerate(parts) if not are_independent(parts[place], part))
        group += [i for i in tied if i not in group]
    return set(group)


def _cut(at: Algebra, word: Word) -> int:
    """A place that parts a word into two that are independent, or else 0."""
    nodes = _nodes(at, word)
    return next((i for i in range(1, len(word)) if are_independent(nodes[:i], nodes[i:])), 0)


def _of_trace(at: Algebra, atom: int) -> Form | None:
    """The trace of the expectation of a turn of a real word, which leaves the most outside."""
    ring, word = at.ring, at.ring.atoms[atom].word
    if not word or any(node.complex for node in _nodes(at, word)):
        return None
    turns = [word[i:] + word[:i] for i in range(len(word))]
    if turn := next((turn for turn in turns if _cut(at, turn)), None):
        cut = _cut(at, turn)
        return (mean(at, ring.word(turn[:cut])) * mean(at, ring.word(turn[cut:]))).trace
    # A word that starts with a row is a scalar, and would come back here.
    matrix = ring.word(turns[ring.letters[word[0]].thin[0] % len(word)])
    return mean(at, matrix).trace if matrix.sides != ring.number(1).sides else None


def _of_sums(at: Algebra, factors: Sequence[Factor]) -> Form | None:
    """A product with one sum in it, or of two sums whose terms are independent of the others'."""
    sums = [n for n, _ in factors if n.op is SUM and n.args[1] == TRUE and is_random(n)]
    spans = {(index.start, index.stop) for node in sums for index in indices_of(node)}
    if len(spans) != 1 or any(node.data[1:] for node in sums):
        return None
    index = fresh_index(*spans.pop(), *(node for node, _ in factors))
    terms = {node: at_index(node.args[0], indices_of(node)[0], Size.of(index)) for node in sums}
    whole = [at(node).varied(how) for node, how in factors]
    opened = [at(terms.get(node, node)).varied(how) for node, how in factors]
    together = mean(at, reduce(mul, opened))
    if len(sums) == 1:
        return over(at, together, index)
    if len(sums) == 2 == sum(is_random(node) for node, _ in factors):
        apart, separately = (reduce(mul, (mean(at, f) for f in fs)) for fs in (opened, whole))
        if has_independent_terms(index, *terms.values()):
            return separately + over(at, together - apart, index)
    return None


EXPANSIONS[MEAN] = lambda at, node: mean(at, at(node.args[0]))
EXPANSIONS[DRAW] = Algebra.variable
