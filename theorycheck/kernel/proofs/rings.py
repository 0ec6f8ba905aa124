"""The atoms and letters that forms are made of, and the products of them that reduce."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import groupby, pairwise
from operator import matmul, mul

from flint import fmpq

from ...expr.nodes import Expr
from ...expr.operands import as_expr, number, zero
from ...expr.sizes import ONE, Compound, Size
from ...operations import TRACE
from ...operations.complexes import conj, imag, real
from ...operations.leaves import eye
from ..reals import to_fraction
from .forms import (
    CONJUGATED,
    IMAGINARY,
    SCALAR,
    TRANSPOSED,
    Form,
    Monomial,
    Sides,
    Term,
    Terms,
    Word,
    collected,
    merged,
)
from .limits import Budget, require

LONGEST_WORD = 200
_UNIT: Terms = {((), ()): fmpq(1)}
_UNSEEN: Terms = {}


@dataclass
class Atom:
    """A real scalar. If it has an `order`, its power of that order is `power`."""

    written: Callable[[], Expr]
    order: int = 0
    """1 for a denominator, and 2 for a square root, which is never negative."""
    power: Form | None = None
    word: Word = ()
    """The word of whose trace it is the real or the imaginary part."""

    @cached_property
    def expr(self) -> Expr:
        return self.written()


@dataclass
class Letter:
    """A matrix that is not 1×1: the variant number `how` of `node`."""

    node: Expr
    how: int
    variants: Sequence[int] = ()
    """Itself, its transpose, its conjugate and its conjugate transpose."""
    diagonal: int | None = None
    """For a diagonal matrix, its place in the order in which such letters are written."""

    @cached_property
    def expr(self) -> Expr:
        node = self.node
        return (
            node.H if self.how == 3 else conj(node) if self.how == 2 else (node, node.T)[self.how]
        )

    @cached_property
    def sides(self) -> Sides:
        return self.node.sides[::-1] if self.how & TRANSPOSED else self.node.sides

    @cached_property
    def thin(self) -> tuple[bool, bool]:
        """Whether it has one row, and whether it has one column."""
        return self.sides[0] == ONE, self.sides[1] == ONE


@dataclass
class Ring:
    """Numbers atoms and letters by keys. Things with equal keys must have equal values."""

    budget: Budget
    rule: Callable[[int, int], Form | None]
    """What the product of two letters is, if it reduces."""
    atoms: list[Atom] = field(default_factory=list)
    letters: list[Letter] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._reductions: dict[Term, Terms | None] = {}
        self._traces: dict[Word, Form] = {}
        self.i = self.atom("i", Atom(lambda: as_expr(1j), 2, self.number(-1)))

    def number(self, value: fmpq | int) -> Form:
        """A rational."""
        return Form(self, _UNIT) * value

    def identity(self, size: Size) -> Form:
        """The identity matrix."""
        return Form(self, _UNIT, (size, size))

    def form(self, terms: Terms, sides: Sides = SCALAR) -> Form:
        """The sum of terms that may not be reduced."""
        return Form(self, self.product(terms, _UNIT), sides)

    def word(self, word: Word) -> Form:
        """The product of at least one letter."""
        sides = self.letters[word[0]].sides[0], self.letters[word[-1]].sides[1]
        return self.form({((), word): fmpq(1)}, sides)

    def size(self, size: Size) -> Form:
        """A size as a scalar."""
        total = self.number(size.offset)
        for dim, count in size.terms:
            if isinstance(dim, Compound) and dim.function == "product":
                total += reduce(mul, map(self.size, dim.parts)) * count
            else:
                total += self.atom(dim, Atom(lambda dim=dim: as_expr(Size.of(dim)))) * count  # type: ignore[misc, arg-type]
        return total

    def atom(self, key: Hashable, atom: Atom) -> Form:
        """The atom with a key, which is `atom` if the key is new."""
        if self._numbers.setdefault(("atom", key), len(self.atoms)) == len(self.atoms):
            self.atoms.append(atom)
        return Form(self, {(((self._numbers["atom", key], 1),), ()): fmpq(1)})

    def letter(self, node: Expr, keys: Sequence[Hashable]) -> list[int]:
        """The numbers of a matrix and its variants, from a key for each."""
        for how, key in enumerate(keys):
            if self._numbers.setdefault(("letter", key), len(self.letters)) == len(self.letters):
                self.letters.append(Letter(node, how))
        numbers = [self._numbers["letter", key] for key in keys]
        for how, letter in enumerate(numbers):
            self.letters[letter].variants = [numbers[how ^ further] for further in range(4)]
        return numbers

    def total(self, forms: Iterable[Form], sides: Sides = SCALAR) -> Form:
        """The sum."""
        items: list[tuple[Term, fmpq]] = []
        for form in forms:
            require(form.sides == sides, "the sizes in a sum differ")
            items += form.terms.items()
        self.budget.spend(len(items) // 4 + 1)
        return Form(self, collected(items), sides)

    def product(self, left: Terms, right: Terms) -> Terms:
        """The product, reduced."""
        self.budget.spend(len(left) * len(right) + 1)
        items, reductions = [], self._reductions
        for (first, head), a in left.items():
            for (second, tail), b in right.items():
                term = merged(first, second) if first and second else first or second, head + tail
                if (reduced := reductions.get(term, _UNSEEN)) is _UNSEEN:
                    reduced = reductions[term] = self._reduced(*term)
                if reduced is None:
                    items.append((term, a * b))
                else:
                    self.budget.spend(len(reduced))
                    items += [(other, a * b * c) for other, c in reduced.items()]
        return collected(items)

    def _reduced(self, monomial: Monomial, word: Word) -> Terms | None:
        require(len(word) <= LONGEST_WORD, "a product of matrices is too long")
        self.budget.spend(len(word) // 2)

        def spliced(monomial: Monomial, start: int, stop: int, middle: Form) -> Terms:
            head = self.product({(monomial, word[:start]): fmpq(1)}, middle.terms)
            return self.product(head, {((), word[stop:]): fmpq(1)})

        for number_, exponent in monomial:
            if (atom := self.atoms[number_]).power is not None and exponent >= atom.order:
                return spliced(merged(monomial, ((number_, -atom.order),)), 0, 0, atom.power)
        for place, pair in enumerate(pairwise(word)):
            if (value := self.rule(*pair)) is not None:
                return spliced(monomial, place, place + 2, value)
        # Between two sides of length 1 lies a scalar.
        cuts = [place + 1 for place, letter in enumerate(word) if self.letters[letter].thin[1]]
        cuts = [0, *cuts] if word and self.letters[word[0]].thin[0] else cuts
        if cuts[1:]:
            return spliced(monomial, cuts[0], cuts[1], self.trace(word[cuts[0] : cuts[1]], ONE))
        return None

    def trace(self, word: Word, side: Size) -> Form:
        """The trace of a reduced word, which is `side` if that is empty."""
        if not word:
            return self.size(side)
        if word not in self._traces:
            self._traces[word] = self._trace(word)
        return self._traces[word]

    def _trace(self, word: Word) -> Form:
        first, last = self.letters[word[0]], self.letters[word[-1]]
        commuting = first.diagonal is not None and last.diagonal is not None
        seam = self.rule(word[-1], word[0]) if word[1:] and not first.thin[0] else None
        if seam is not None and not (commuting and ((), word[:1] + word[-1:]) in seam.terms):
            return (seam * self.word(word[1:-1]) if word[2:] else seam).trace
        self.budget.spend(len(word) ** 2)
        own, conjugate = (
            min(self._rotated(word, how), self._rotated(word, how | TRANSPOSED))
            for how in (0, CONJUGATED)
        )
        cycle = min(own, conjugate)

        def part(name: str, take: Callable[[Expr], Expr]) -> Form:
            atom = Atom(lambda: take(TRACE.unchecked(self._written(cycle))), word=cycle)
            return self.atom((name, cycle), atom)

        if own == conjugate:
            return part("real", real)
        return part("real", real) + self.i * part("imag", imag) * (1 if own == cycle else -1)

    def _rotated(self, word: Word, how: int) -> Word:
        """The least rotation of a variant of a word. It starts at a row vector if it has one."""
        letters = self.letters
        word = tuple(letters[x].variants[how] for x in word[:: -1 if how & TRANSPOSED else 1])
        starts = [i for i, x in enumerate(word) if letters[x].thin[0]]
        starts = starts or [i for i, x in enumerate(word) if letters[x].diagonal is None] or [0]

        def ordered(turned: Word) -> Word:
            runs = groupby(turned, lambda x: letters[x].diagonal is not None)
            return tuple(x for diagonal, run in runs for x in (sorted(run) if diagonal else run))

        return min(ordered(word[i:] + word[:i]) for i in starts)

    def reciprocal(self, form: Form) -> Form:
        """One over a scalar, where that is not 0."""
        require(form.sides == SCALAR and not form.is_zero, "a divisor is zero or a matrix")
        if any(IMAGINARY in monomial[:1] for monomial, _ in form.terms):
            return form.H * self.reciprocal(form * form.H)
        numerator, multiplier = form.cleared()
        monomials = [dict(monomial) for monomial, _ in numerator.terms]
        shared = ((a, -min(m.get(a, 0) for m in monomials)) for a in sorted(monomials[0]))
        over = tuple(factor for factor in shared if factor[1])
        scale = 1 / numerator.terms[min(numerator.terms)]
        rest = numerator * Form(self, {(over, ()): scale})
        if rest.number != 1:
            (((factor,), _),) = self.atom(rest, Atom(lambda: self.expr(rest), 1, rest)).terms
            over = merged(over, ((factor[0], -1),))
        return self.form({(merged(over, multiplier), ()): scale})

    def _written(self, word: Word) -> Expr:
        return reduce(matmul, (self.letters[letter].expr for letter in word))

    def expr(self, form: Form) -> Expr:
        """An expression with that form. No rule depends on its being so."""
        self.budget.spend(
            sum(10 * (1 + len(monomial) + len(word)) for monomial, word in form.terms)
        )
        total = None
        for (monomial, word), c in sorted(form.terms.items(), key=lambda item: item[1] < 0):
            above, below = (
                [
                    self.atoms[a].expr if e == sign else self.atoms[a].expr ** (e * sign)
                    for a, e in monomial
                    if e * sign > 0
                ]
                for sign in (1, -1)
            )
            if word or form.sides != SCALAR:
                above.append(self._written(word) if word else eye(form.sides[0]))
            if abs(c) != 1 or not above:
                above.insert(0, number(to_fraction(abs(c))))
            term = reduce(mul, above) / reduce(mul, below) if below else reduce(mul, above)
            if total is None:
                total = term if c > 0 else -term
            else:
                total = total + term if c > 0 else total - term
        return zero(None if form.sides == SCALAR else form.sides) if total is None else total
