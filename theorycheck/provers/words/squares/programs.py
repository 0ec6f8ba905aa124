"""Writing the gap of an inequality as a sum of weighted squares of words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from operator import mul

from flint import fmpq, fmpq_mat

from ....expr.nodes import Expr, Relation
from ....expr.operands import number
from ....kernel.proofs.forms import SCALAR, Form, Monomial, Terms
from ....kernel.proofs.signs import squares
from ....kernel.proofs.theorems import Theorem
from ....operations import TRACE
from ....operations.complexes import real
from ...solvers.semidefinite import halved, separated, solve
from ...terms import combined, rational, times, total
from ..factors import Factor, cleared, sign
from ..lemmas import Lemma, term
from ..rewriting.multiples import vanishing
from .bases import Bases, Block, Reach, weighted
from .cones import Cone

_SHORT_BITS = 16
_POSITIVE = "the share of the terms that are positive"


class Squares:
    """The search for one goal, which is first multiplied by some `positive` scalars."""

    def __init__(
        self, cone: Cone, goal: Relation, weights: list[Lemma], positive: Sequence[Lemma] = ()
    ) -> None:
        self._premises, self._goal, self._context = cone.premises, goal, cone.premises.context
        gap, divisor = cleared(self._context, self._context.form.gap(goal))
        self._gap = reduce(mul, (lemma.form for lemma in positive), gap)
        self._divisor = Factor((*divisor.lemmas, *positive), divisor.root)
        self._bases, self._ring = Bases(cone, self._gap, weights), self._context.ring
        self._traced = self._gap.sides == SCALAR
        self._weighted = cache(weighted)

    def search(self, reaches: Sequence[Reach]) -> Theorem | None:
        """Try each reach in turn, until the problem is too large for the budget."""
        budget, tried = self._context.budget, []
        for reach in reaches:
            blocks = self._bases.blocks(reach)
            if blocks in tried or sum(block.cost for block in blocks) > budget.left:
                continue
            tried.append(blocks)
            if theorem := self._solved(blocks):
                return theorem
        return None

    def _solved(self, blocks: list[Block]) -> Theorem | None:
        ring, gap, budget = self._ring, self._gap, self._context.budget
        tables = list(map(self._table, blocks))
        terms = [
            *gap.terms,
            *(each for table in tables for row in table for e in row for each in e),
        ]
        multiples = self._premises.ideal.spanning(terms, gap)
        free = [multiple.form.terms for multiple in multiples]
        # A strict goal is one with a multiple that is at least some positive terms.
        strict = self._goal.kind == "<"
        positive = list(self._positive(blocks)) if strict else []
        columns = [{**form.terms, _POSITIVE: fmpq(1)} for _, form in positive]
        found = solve(
            {_POSITIVE: fmpq(1)} if strict else gap.terms,
            tables,
            [*columns, (-gap).terms] if strict else [],
            free,
            spend=halved(budget),
        )
        if not found or not (scale := found.nonnegative[-1] if strict else fmpq(1)):
            return None
        parts, cited = [], list(self._divisor.lemmas)
        for block, gram in zip(blocks, found.grams, strict=True):
            if any(gram.entries()):
                parts.append(self._written(block, gram / scale))
                cited += filter(None, (*block.factor.lemmas, block.g, block.h))
        for (factor, _), share in zip(positive, found.nonnegative, strict=False):
            if share:
                parts.append(times(rational(share / scale), factor.expr(ring)))
                cited += factor.lemmas
        used = [each * (c / scale) for each, c in zip(multiples, found.free, strict=True) if c]
        null, equations = vanishing(used, gap)
        certificate = total(parts + [null] * bool(equations), gap)
        if self._divisor != Factor():
            certificate /= self._divisor.expr(ring)
        theorems = dict.fromkeys([*(lemma.theorem for lemma in cited), *equations])
        return self._context.algebra(self._goal, certificate, *theorems)

    def _table(self, block: Block) -> list[list[Terms]]:
        ring = self._ring
        factor = reduce(mul, (lemma.form for lemma in block.factor.lemmas), ring.number(1))
        hermitian = all(w.form == w.form.H for w in (block.g, block.h) if w)

        @cache
        def coefficient(left: Monomial, right: Monomial) -> Form:
            return term(ring, left).H * term(ring, right) * factor * fmpq(1, 2)

        def half(left: tuple[Monomial, Form], right: tuple[Monomial, Form]) -> Form:
            inner = self._weighted(left[1], right[1], block.g, block.h, traced=self._traced)
            return coefficient(left[0], right[0]) * inner

        def entry(left: tuple[Monomial, Form], right: tuple[Monomial, Form]) -> Terms:
            first = half(left, right)
            both = first + (first.H if hermitian else half(right, left))
            return (both.real if self._traced and not hermitian else both).terms

        return [[entry(a, b) for b in block.basis[: i + 1]] for i, a in enumerate(block.basis)]

    def _positive(self, blocks: list[Block]) -> Iterator[tuple[Factor, Form]]:
        ring = self._ring
        for block in blocks:
            for root, word in block.basis if not (block.g or block.h) else ():
                signs = [sign(self._context, atom) for atom, e in root for _ in range(2 * e)]
                lemmas = (*block.factor.lemmas, *filter(None, signs))
                if word.sides == SCALAR and None not in signs and all(x.strict for x in lemmas):
                    yield Factor(lemmas), reduce(mul, (x.form for x in lemmas), ring.number(1))

    def _written(self, block: Block, gram: fmpq_mat) -> Expr:
        ring = self._ring
        basis = [term(ring, monomial) * word for monomial, word in block.basis]
        weight = block.g.gap if block.g else number(1)
        parts = [
            squares(matrix, list(map(ring.expr, forms)), weight)
            for matrix, forms in simplified(gram, basis)
        ]
        whole = reduce(Expr.__add__, parts)
        if self._traced and whole.shape:
            whole = TRACE(whole @ block.h.gap if block.h else whole)
        return times(block.factor.expr(ring), real(whole) if self._traced else whole)


def simplified(gram: fmpq_mat, basis: list[Form]) -> list[tuple[list[list[fmpq]], list[Form]]]:
    """One square after another if their numbers are short, and otherwise the lines in use."""
    singles = []
    for pivot, row in separated(gram):
        if any(c.height_bits() > _SHORT_BITS for c in (pivot, *row)):
            used = [k for k in range(len(basis)) if gram[k, k]]
            return [([[gram[i, j] for j in used] for i in used], [basis[i] for i in used])]
        singles.append(([[pivot]], [combined(row, basis)]))
    return singles
