"""Writing the gap of a goal as multiples of inequalities, plus squared lengths of vectors."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product, starmap
from operator import add

from flint import fmpq, fmpq_mat

from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...kernel.proofs.forms import SCALAR, TRANSPOSED, Form, Terms
from ...kernel.proofs.signs import squares
from ...kernel.proofs.theorems import Theorem
from ...kernel.reals import to_fraction
from ...operations.unknowns import GRADIENT
from ..context import Context
from ..solvers.semidefinite import solve
from ..words.factors import cleared, without_denominators
from ..words.lemmas import Lemma, halved, times, total
from ..words.squares.programs import simplified
from .multipliers import Parameters, Product

_MOST_FACTORS = 3


@dataclass(frozen=True)
class Block:
    """Squares of combinations of `basis`, times a weight. Each element is a factor and a letter."""

    weight: Product
    basis: list[tuple[Form, int]]


class Combination:
    """The search for one goal, among some inequalities and some equations of vectors or scalars."""

    def __init__(
        self, context: Context, goal: Relation, lemmas: Sequence[Lemma], equations: Sequence[Lemma]
    ) -> None:
        self._context, self._goal, self._ring = context, goal, context.ring
        self._gap, self._divisor = cleared(context, context.form.gap(goal))
        self._lemmas = [without_denominators(context, each) for each in lemmas if each.form.terms]
        self._equations = [(each, *each.form.cleared()) for each in equations if each.form.terms]
        forms = [self._gap, *(each.form for each in self._lemmas)]
        forms += [form for _, form, _ in self._equations]
        self.parameters = Parameters(context, forms)
        self._degree = max(map(self.parameters.degree, forms))
        self._rows = self._coefficients(forms)
        uses = Counter(letter for row in self._rows for letter in row)
        # With the commonest last, the vectors are differences from it, and short numbers suit them.
        hub = max(uses, key=lambda letter: (self._is_point(letter), uses[letter]), default=None)
        self._letters = sorted(uses, key=lambda letter: (letter == hub, letter))
        self._vectors = self._unmoved()
        self._unseen = {*self._letters} - self._vectors.keys()

    def _is_point(self, letter: int) -> bool:
        return self._ring.letters[letter].node.op is not GRADIENT

    def _column(self, letter: int) -> int:
        own = self._ring.letters[letter]
        return letter if own.thin[1] else own.variants[TRANSPOSED]

    def _coefficients(self, forms: Sequence[Form]) -> list[dict[int, fmpq]]:
        """The rows of the matrix of each form's inner products, for each monomial apart."""
        rows: dict[object, dict[int, fmpq]] = defaultdict(lambda: defaultdict(fmpq))
        for place, form in enumerate(forms):
            for (monomial, word), c in form.terms.items():
                own, rest = self.parameters.split(monomial)
                pair = self._ring.atoms[rest[0][0]].word if len(rest) == 1 == rest[0][1] else ()
                if len(word) == 1:
                    rows[place, own][self._column(word[0])] += c
                elif len(pair) == 2 and self._ring.letters[pair[0]].thin[0]:
                    first, second = map(self._column, pair)
                    rows[place, own, first][second] += c
                    rows[place, own, second][first] += c
        return list(rows.values())

    def _unmoved(self) -> dict[int, Form]:
        """Vectors that span all that the forms see, such as differences, by their first letters.

        The other letters can be taken for 0, which leaves the squares no direction to vanish in.
        """
        ring, letters = self._ring, self._letters
        self._context.budget.spend(len(self._rows) * len(letters) // 8)
        entries = [row.get(letter, 0) for row in self._rows for letter in letters]
        matrix = fmpq_mat(len(self._rows), len(letters), entries)
        reduced, rank = (matrix.transpose() * matrix).rref()
        vectors = {}
        for row in reduced.tolist()[:rank]:
            terms = {((), (letter,)): c for letter, c in zip(letters, row, strict=True) if c}
            ((_, (first,)), *_) = terms
            vectors[first] = Form(ring, terms, ring.letters[first].sides)
        # In the order of the steps, in which the solver can tell a worst case by its recurrence.
        return dict(sorted(vectors.items(), key=lambda item: bool(ring.letters[item[0]].node.args)))

    def _seen(self, form: Form) -> Terms:
        """The terms that are left where the letters that do not matter are 0."""
        if not self._unseen:
            return form.terms
        atoms, terms = self._ring.atoms, form.terms.items()
        return {
            term: c
            for term, c in terms
            if not any(
                len(pair := atoms[a].word) == 2
                and not self._unseen.isdisjoint(map(self._column, pair))
                for a, _ in term[0]
            )
        }

    def run(self) -> Theorem | None:
        """Try ever higher degrees, and multiples of the goal by what is positive."""
        parameters = self.parameters
        positive = [p for p in parameters.products(2) if all(each.strict for each in p.lemmas)]
        attempts = product(positive, range(3 if parameters.atoms else 1))
        ordered = sorted(attempts, key=lambda attempt: 2 * len(attempt[0].lemmas) + attempt[1])
        return next(filter(None, starmap(self._search, ordered)), None)

    def _search(self, scale: Product, extra: int) -> Theorem | None:
        """With the goal times `scale` or more, and degrees up to `extra` above those at hand."""
        parameters, ring, budget = self.parameters, self._ring, self._context.budget
        degree = max(self._degree, parameters.degree(self._gap) + scale.degree) + extra
        grade = parameters.grade(self._gap) + scale.grade

        def fitting(form: Form) -> list[Product]:
            room, wanted = degree - parameters.degree(form), grade - parameters.grade(form)
            return [each for each in parameters.products(room) if each.grade == wanted]

        one = Lemma(ring.number(1), lambda: None)
        multiples = [(each, p) for each in (one, *self._lemmas) for p in fitting(each.form)]
        scales = [each for each in fitting(self._gap) if each.lemmas != scale.lemmas]
        blocks, nulls = list(self._blocks(degree, grade)), list(self._nulls(degree, grade))
        found = solve(
            self._seen(self._gap * scale.form),
            [self._table(block) for block in blocks],
            [
                *(
                    self._seen(each.form * p.form if p.lemmas else each.form)
                    for each, p in multiples
                ),
                *(self._seen(-self._gap * each.form) for each in scales),
            ],
            [self._seen(form) for *_, form in nulls],
            limit=2 * budget.left,
            spend=halved(budget),
        )
        if not found:
            return None
        cited: list[Lemma] = [*self._divisor.lemmas]

        def written(c: fmpq, *lemmas: Lemma) -> Expr:
            cited.extend(used := [lemma for lemma in lemmas if lemma is not one])
            return times(number(to_fraction(c)), *(lemma.gap for lemma in used))

        shares = iter(found.nonnegative)
        parts = [
            written(c, *p.lemmas, each)
            for (each, p), c in zip(multiples, shares, strict=False)
            if c
        ]
        larger = [written(c, *each.lemmas) for each, c in zip(scales, shares, strict=True) if c]
        for block, gram in zip(blocks, found.grams, strict=True):
            if any(gram.entries()):
                basis = [factor * self._vectors[letter] for factor, letter in block.basis]
                sums = (squares(m, list(map(ring.expr, b))) for m, b in simplified(gram, basis))
                parts.append(times(written(fmpq(1), *block.weight.lemmas), reduce(add, sums)))
        vanishing: dict[Lemma, list[Form]] = defaultdict(list)
        for (equation, factor, _), c in zip(nulls, found.free, strict=True):
            vanishing[equation] += [factor * c] if c else []
        for equation, factors in vanishing.items():
            if factors:
                cited.append(equation)
                parts.append(times(ring.expr(reduce(add, factors)), equation.gap))
        certificate = total(parts, self._gap)
        below = times(
            self._divisor.expr(ring), reduce(add, [written(fmpq(1), *scale.lemmas), *larger])
        )
        certificate = certificate if below == number(1) else certificate / below
        theorems = dict.fromkeys(lemma.theorem for lemma in cited)
        return self._context.algebra(self._goal, certificate, *theorems)

    def _blocks(self, degree: int, grade: int) -> Iterator[Block]:
        parameters = self.parameters
        for weight in parameters.products(degree):
            if len(weight.lemmas) == len({*weight.lemmas}) <= _MOST_FACTORS:
                basis = [
                    (factor, letter)
                    for factor in parameters.monomials((degree - weight.degree) // 2)
                    for letter, vector in self._vectors.items()
                    if 2 * (parameters.grade(factor) + parameters.grade(vector)) + weight.grade
                    == grade
                ]
                yield from [Block(weight, basis)] if basis else []

    def _table(self, block: Block) -> list[list[Terms]]:
        ring = self._ring
        self._context.budget.spend(10 * len(block.basis) ** 2)

        def entry(left: tuple[Form, int], right: tuple[Form, int]) -> Terms:
            row = ring.letters[left[1]]
            if row.sides != ring.letters[right[1]].sides:
                return {}
            product = ring.trace((row.variants[TRANSPOSED], right[1]), row.sides[1])
            plain = not self.parameters.atoms
            return (product if plain else left[0] * right[0] * block.weight.form * product).terms

        return [[entry(a, b) for b in block.basis[: i + 1]] for i, a in enumerate(block.basis)]

    def _nulls(self, degree: int, grade: int) -> Iterator[tuple[Lemma, Form, Form]]:
        """Multiples of the equations: each with its factor, and their product."""
        parameters, ring = self.parameters, self._ring
        for equation, form, multiplier in self._equations:
            scalar = form.sides == SCALAR
            rows = (
                [ring.number(1)]
                if scalar
                else [v.T for v in self._vectors.values() if v.sides == form.sides]
            )
            for monomial in parameters.monomials(degree - parameters.degree(form)):
                for row in rows:
                    if sum(map(parameters.grade, (monomial, row, form))) == grade:
                        factor = monomial * row
                        yield (
                            equation,
                            factor * Form(ring, {(multiplier, ()): fmpq(1)}),
                            factor * form,
                        )
