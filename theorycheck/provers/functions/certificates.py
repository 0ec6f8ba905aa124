"""Writing the gap of a goal as multiples of inequalities, plus squared lengths of vectors.

This is the dual of the program that finds a worst case. With symbolic constants, the multipliers
and the weights of the squares are products of what is known not to be negative (Handelman).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product, starmap
from operator import add

from flint import fmpq

from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number
from ...kernel.proofs.forms import SCALAR, Form, Terms
from ...kernel.proofs.signs import squares
from ...kernel.proofs.theorems import Theorem
from ..context import Context
from ..solvers.semidefinite import Solution, halved, solve
from ..terms import bare, rational, times, total
from ..words.factors import cleared, without_denominators
from ..words.lemmas import Lemma
from ..words.squares.programs import simplified
from .multipliers import Parameters, Product, atoms_in
from .spans import Span

_MOST_FACTORS, _MOST_EXTRA = 3, 2
_MOST_READ = 8
"""With more vectors nobody reads a certificate, so it need not be a short one."""


@dataclass(frozen=True)
class _Block:
    """Squares of combinations of `basis`, times a weight. Each element is a factor and a letter."""

    weight: Product
    basis: list[tuple[Form, int]]


@dataclass(frozen=True)
class _Shape:
    """The terms that a certificate may have. The goal is multiplied by `scale` plus `larger`."""

    scale: Product
    larger: list[Product]
    multiples: list[tuple[tuple[Lemma, ...], Form]]
    blocks: list[_Block]
    nulls: list[tuple[Lemma, Form, Form]]
    """Multiples of equations: each with its factor, and their product."""


class Combination:
    """The search for one goal, among some inequalities and some equations of vectors or scalars."""

    def __init__(
        self, context: Context, goal: Relation, lemmas: Sequence[Lemma], equations: Sequence[Lemma]
    ) -> None:
        self._context, self._goal, self._ring = context, goal, context.ring
        self._gap, self._divisor = cleared(context, context.form.gap(goal))
        self._lemmas = [without_denominators(context, each) for each in lemmas if each.form.terms]
        self._equations = [(each, *each.form.cleared()) for each in equations if each.form.terms]
        self._known = [*(e.form for e in self._lemmas), *(form for _, form, _ in self._equations)]
        forms = [self._gap, *self._known]
        self._parameters = Parameters(context, forms)
        self._span = Span(forms, self._parameters)

    def run(self) -> Theorem | None:
        """Try ever higher degrees, and multiples of the goal by what is positive."""
        parameters = self._parameters
        # An inner product can come from a square, but any other term needs a fact about it.
        lone = atoms_in([self._gap]) - atoms_in(self._known) - {*parameters.atoms}
        if any(len(self._ring.atoms[atom].word) != 2 for atom in lone):
            return None
        positive = [p for p in parameters.products(2) if all(each.strict for each in p.lemmas)]
        attempts = product(positive, range(_MOST_EXTRA + 1 if parameters.atoms else 1))
        ordered = sorted(attempts, key=lambda attempt: 2 * len(attempt[0].lemmas) + attempt[1])
        return next(filter(None, map(self._solved, starmap(self._shape, ordered))), None)

    def _shape(self, scale: Product, extra: int) -> _Shape:
        """With degrees up to `extra` above those at hand."""
        parameters, one = self._parameters, self._ring.number(1)
        degree = max(map(parameters.degree, [self._gap * scale.form, *self._known])) + extra
        grade = parameters.grade(self._gap) + scale.grade

        def fitting(form: Form) -> list[Product]:
            room, wanted = degree - parameters.degree(form), grade - parameters.grade(form)
            return [each for each in parameters.products(room) if each.grade == wanted]

        multiples = [(each.lemmas, each.form) for each in fitting(one)] + [
            ((*each.lemmas, lemma), each.form * lemma.form if each.lemmas else lemma.form)
            for lemma in self._lemmas
            for each in fitting(lemma.form)
        ]
        larger = [each for each in fitting(self._gap) if each.lemmas != scale.lemmas]
        blocks, nulls = list(self._blocks(degree, grade)), list(self._nulls(degree, grade))
        return _Shape(scale, larger, multiples, blocks, nulls)

    def _blocks(self, degree: int, grade: int) -> Iterator[_Block]:
        parameters, of = self._parameters, self._parameters.grade
        for weight in parameters.products(degree):
            if len(weight.lemmas) == len({*weight.lemmas}) <= _MOST_FACTORS:
                basis = [
                    (factor, letter)
                    for factor in parameters.monomials((degree - weight.degree) // 2)
                    for letter, vector in self._span.vectors.items()
                    if 2 * (of(factor) + of(vector)) + weight.grade == grade
                ]
                yield from [_Block(weight, basis)] if basis else []

    def _nulls(self, degree: int, grade: int) -> Iterator[tuple[Lemma, Form, Form]]:
        parameters, ring = self._parameters, self._ring
        for equation, form, multiplier in self._equations:
            rows = [
                vector.T for vector in self._span.vectors.values() if vector.sides == form.sides
            ]
            monomials = parameters.monomials(degree - parameters.degree(form))
            for monomial, row in product(
                monomials, [ring.number(1)] if form.sides == SCALAR else rows
            ):
                if sum(map(parameters.grade, (monomial, row, form))) == grade:
                    factor, clearing = monomial * row, bare(ring, (multiplier, ()))
                    yield equation, factor * clearing, factor * form

    def _solved(self, shape: _Shape) -> Theorem | None:
        seen, budget = self._span.seen, self._context.budget
        found = solve(
            seen(self._gap * shape.scale.form),
            list(map(self._table, shape.blocks)),
            [
                *(seen(form) for _, form in shape.multiples),
                *(seen(-self._gap * each.form) for each in shape.larger),
            ],
            [seen(form) for *_, form in shape.nulls],
            sparse=len(self._span.vectors) <= _MOST_READ,
            limit=2 * budget.left,
            spend=halved(budget),
        )
        return self._certified(shape, found) if found else None

    def _table(self, block: _Block) -> list[list[Terms]]:
        self._context.budget.spend(10 * len(block.basis) ** 2)

        def entry(left: tuple[Form, int], right: tuple[Form, int]) -> Terms:
            inner = self._span.product(left[1], right[1])
            symbolic = bool(self._parameters.atoms)
            return (left[0] * right[0] * block.weight.form * inner if symbolic else inner).terms

        return [[entry(a, b) for b in block.basis[: i + 1]] for i, a in enumerate(block.basis)]

    def _certified(self, shape: _Shape, found: Solution) -> Theorem | None:
        ring, cited = self._ring, list(self._divisor.lemmas)

        def written(lemmas: Sequence[Lemma], c: fmpq | int = 1) -> Expr:
            cited.extend(lemmas)
            return times(rational(fmpq(c)), *(lemma.gap for lemma in lemmas))

        shares = iter(found.nonnegative)
        parts = [
            written(each, c) for (each, _), c in zip(shape.multiples, shares, strict=False) if c
        ]
        larger = [
            written(each.lemmas, c) for each, c in zip(shape.larger, shares, strict=True) if c
        ]
        for block, gram in zip(shape.blocks, found.grams, strict=True):
            if any(gram.entries()):
                basis = [factor * self._span.vectors[letter] for factor, letter in block.basis]
                sums = (squares(m, list(map(ring.expr, b))) for m, b in simplified(gram, basis))
                parts.append(times(written(block.weight.lemmas), reduce(add, sums)))
        factors: dict[Lemma, list[Form]] = defaultdict(list)
        for (equation, factor, _), c in zip(shape.nulls, found.free, strict=True):
            if c:
                factors[equation].append(factor * c)
        for equation, forms in factors.items():
            parts.append(times(ring.expr(reduce(add, forms)), written([equation])))
        scale = reduce(add, [written(shape.scale.lemmas), *larger])
        certificate, below = total(parts, self._gap), times(self._divisor.expr(ring), scale)
        certificate = certificate if is_number(below, 1) else certificate / below
        theorems = dict.fromkeys(lemma.theorem for lemma in cited)
        return self._context.algebra(self._goal, certificate, *theorems)
