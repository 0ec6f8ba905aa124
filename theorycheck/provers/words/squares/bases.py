"""Which squares to try: the pieces of the goal's words first, and longer words after them."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, combinations, product

from ....expr.sizes import ONE, Size
from ....kernel.proofs.forms import IMAGINARY, SCALAR, Form, Monomial, Sides, Word, merged
from ...terms import bare
from ..factors import Factor, sign
from ..lemmas import Lemma
from ..symbols import is_selector, length, longest, words
from .cones import Cone
from .gradings import Degree, Grading

_MOST_WORDS = 600


@dataclass(frozen=True)
class Reach:
    """How far a search goes beyond what is in the goal."""

    letters: int
    """How many may be put before a piece of one of its words."""
    length: int
    """By how many letters a square may be longer than it."""
    comparisons: int
    """How many known comparisons of scalars one square may be multiplied by."""
    atoms: int
    """How many more scalars a coefficient may have."""
    graded: bool = True
    """Whether each square must scale as the goal does, which one that is 0 need not."""


@dataclass
class Block:
    """Squares Σ G[i, j] bᵢᴴ g bⱼ times a factor. For a scalar goal, their trace against h."""

    factor: Factor
    g: Lemma | None
    h: Lemma | None
    basis: list[tuple[Monomial, Form]] = field(default_factory=list)
    """Each b, as a monomial and a word."""

    @property
    def cost(self) -> int:
        """About how many steps it takes to expand."""
        terms = math.prod(len(x.form.terms) for x in (self.g, self.h, *self.factor.lemmas) if x)
        return len(self.basis) * (len(self.basis) + 1) * (8 + 4 * terms)


def weighted(left: Form, right: Form, g: Lemma | None, h: Lemma | None, *, traced: bool) -> Form:
    """leftᴴ g right, or its trace against h. A weight that is None is the identity."""
    inner = left.H * (g.form * right if g else right)
    return (inner * h.form if h else inner).trace if traced else inner


class Bases:
    """The blocks for a goal whose gap has no denominators."""

    def __init__(self, cone: Cone, gap: Form, weights: list[Lemma]) -> None:
        self._cone, self._gap, self._ring = cone, gap, gap.ring
        weights = [weight for weight in weights if weight.form.terms]
        self._premises, self._weights = cone.premises, weights
        self._forms = list(dict.fromkeys([gap, self._premises.normal(gap)]))
        self._traced = gap.sides == SCALAR
        known = [lemma.form for lemma in (*weights, *cone.scalars)]
        self._degree = Grading(self._premises, [gap, *known])
        # A weight counts by its shortest term, since the longer ones may cancel.
        self._measures: dict[Lemma | None, tuple[Degree, int]] = {None: (0, 0)} | {
            g: (self._degree.of(g.form), min(length(gap.ring, *term) for term in g.form.terms))
            for g in weights
        }
        self._complex = any(IMAGINARY in m for form in (gap, *known) for m, _ in form.terms)

    def blocks(self, reach: Reach) -> list[Block]:
        """All squares within reach, those with the fewest factors first."""
        ring, degree = self._ring, self._degree
        room = max(map(longest, self._forms)) + reach.length
        wanted, coefficients = degree.of(self._gap), self._coefficients(reach)
        every = list(chain.from_iterable(coefficients.values()))
        blocks, shapes = dict[object, Block](), dict[Sides, int]()
        for word in self._words(reach, room // 2):
            own, spare = wanted - 2 * degree.of(word), room - 2 * longest(word)
            shape = shapes.setdefault(word.sides, len(shapes))
            for g, h in self._pairs(word):
                (g_degree, g_length), (h_degree, h_length) = self._measures[g], self._measures[h]
                fitting = coefficients.get(own - g_degree - h_degree, []) if reach.graded else every
                ring.budget.spend(1 + len(fitting))
                for size, factor, root in fitting:
                    if size + g_length + h_length <= spare:
                        key = factor, g, h, shape
                        if (block := blocks.get(key)) is None:
                            block = blocks[key] = Block(factor, g, h)
                        basis = block.basis
                        basis.append((root, word))
                        basis += [(merged(root, (IMAGINARY,)), word)] * self._complex
        return sorted(blocks.values(), key=lambda block: len(block.factor.lemmas))

    def _pairs(self, word: Form) -> Iterator[tuple[Lemma | None, Lemma | None]]:
        """The weights that fit. A trace is the same with the word flipped and the two swapped."""
        weights: list[Lemma | None] = [None, *self._weights]
        rows, columns = (
            [k for k, g in enumerate(weights) if g is None or g.form.sides[0] == side]
            for side in word.sides
        )
        for i, j in product(rows, columns if self._traced else [0]):
            if i > j or (i == j and (i or _is_upright(*word.sides))) or not self._traced:
                yield weights[i], weights[j]

    def _words(self, reach: Reach, most: int) -> list[Form]:
        """Those that no rule rewrites. The traces that fall out of one stay with it."""
        ring, premises = self._ring, self._premises
        sources = [*self._forms, *(lemma.form for lemma in self._cone.scalars)]
        pieces = dict.fromkeys(p for f in sources for word in words(f) for p in self._pieces(word))
        sizes = [ONE, *(side for x in premises.letters for side in ring.letters[x].sides)]
        found = dict.fromkeys(map(ring.identity, sizes if self._traced else self._gap.sides))
        found |= dict.fromkeys(ring.word(p) for p in pieces if length(ring, (), p) <= most)
        selectors = [x for x in premises.letters if is_selector(ring, x)]
        others = [x for x in premises.letters if x not in selectors]
        for letters in [*[others] * reach.letters, selectors]:
            found |= dict.fromkeys([word.H for word in found] if self._traced else ())
            short = [word for word in found if letters is selectors or longest(word) < most]
            for word, letter in product(short, letters):
                if ring.letters[letter].sides[1] == word.sides[0] and len(found) < _MOST_WORDS:
                    found[ring.word((letter,)) * word] = None
        found |= dict.fromkeys([word.H for word in found] if self._traced else ())
        plain = {
            bare(ring, (traces, word), form.sides): None
            for form in map(premises.normal, found)
            for monomial, word in form.terms
            for traces in [tuple(factor for factor in monomial if ring.atoms[factor[0]].word)]
        }
        return sorted(plain, key=longest)

    def _pieces(self, word: Word) -> Iterator[Word]:
        """The ends of a word of a matrix, and the arcs of that of a trace."""
        if not self._traced:
            if self._ring.letters[word[-1]].sides[1] == self._gap.sides[1]:
                yield from (word[start:] for start in range(len(word)))
            return
        self._ring.budget.spend(len(word) ** 2)
        for start, size in product(range(len(word)), repeat=2):
            yield (word + word)[start : start + size + 1]

    def _monomials(self, reach: Reach) -> list[Monomial]:
        """The divisors of the goal's monomials, some multiples of those, and the matrices' own."""
        ring, found = self._ring, dict[Monomial, None]()
        for monomial in dict.fromkeys(m for form in self._forms for m, _ in form.terms):
            ring.budget.spend(math.prod(e + 1 for _, e in monomial))
            found |= dict.fromkeys(_divisors(monomial))
        atoms = [((n, 1),) for is_letter, n in self._premises.symbols if not is_letter]
        for _ in range(reach.atoms):
            ring.budget.spend(len(found) * len(atoms))
            found |= dict.fromkeys(merged(*pair) for pair in product(list(found), atoms))
        found |= dict.fromkeys(m for g in self._cone.matrices for m, _ in g.form.terms)
        # The square of a root expands, and so is no divisor.
        roots = {a for ((a, _),) in atoms if ring.atoms[a].order == 2}
        squared = (merged(m, ((a, 1),)) for m in found for a, e in m if e == 1 and a in roots)
        return list(found | dict.fromkeys(squared))

    def _coefficients(self, reach: Reach) -> dict[Degree, list[tuple[int, Factor, Monomial]]]:
        """Scalars with a sign, by degree: their length, a factor, and the root of the rest."""
        ring, degree, scalars = self._ring, self._degree, self._cone.scalars
        measured = [(each, longest(each.form), degree.of(each.form)) for each in scalars]
        products = [
            ([each for each, *_ in chosen], sum(m[1] for m in chosen), sum(m[2] for m in chosen))
            for count in range(reach.comparisons + 1)
            for chosen in combinations(measured, count)
        ]
        found = defaultdict(list)
        for monomial in self._monomials(reach):
            if (signs := self._signs(monomial)) is None:
                continue
            root = tuple((atom, e // 2) for atom, e in monomial if e > 1)
            own_length, own_degree = length(ring, monomial), degree((monomial, ()))
            ring.budget.spend(3 * len(products))
            for chosen, size, scale in products:
                found[own_degree + scale].append(
                    (own_length + size, Factor((*signs, *chosen)), root)
                )
        return found

    def _signs(self, monomial: Monomial) -> list[Lemma] | None:
        """The lemmas that sign the atoms with odd exponents, if it may be a coefficient."""
        ring, odd = self._ring, [atom for atom, exponent in monomial if exponent % 2]
        for atom in odd:
            # The sign of a trace that stands alone is the kind of thing that is being proved.
            if ring.atoms[atom].word and not any(
                atom in dict(m) and length(ring, m, w) > length(ring, ((atom, 1),))
                for m, w in self._gap.terms
            ):
                return None
        signs = [sign(self._premises.context, atom) for atom in odd]
        return None if None in signs else list(filter(None, signs))


def _divisors(monomial: Monomial) -> Iterator[Monomial]:
    factors = [factor for factor in monomial if factor != IMAGINARY]
    for exponents in product(*(range(e + 1) for _, e in factors)):
        yield tuple((atom, e) for (atom, _), e in zip(factors, exponents, strict=True) if e)


def _is_upright(rows: Size, columns: Size) -> bool:
    """True of one of a shape and its transpose, and of a column."""
    return (rows != ONE, str(rows)) >= (columns != ONE, str(columns))
