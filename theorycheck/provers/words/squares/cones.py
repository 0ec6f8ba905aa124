"""The inequalities that a sum of squares may be weighted by."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import combinations, product

from ....expr.nodes import Expr
from ....expr.operands import zero
from ....kernel.facts import traces
from ....kernel.facts.inverses import semidefinite
from ....kernel.proofs.forms import IMAGINARY, SCALAR, Form
from ....kernel.proofs.signs import squares
from ....kernel.proofs.theorems import Theorem
from ....operations import INV
from ....operations.ranks import PINV
from ....operations.relations import Eq
from ..factors import sign, without_denominators
from ..lemmas import Lemma, known
from ..premises import Premises
from ..roots import squared
from ..symbols import longest, words

_MOST_PRODUCTS = 10
_SUBGOAL_STEPS = 50_000


class Cone:
    """The semidefinite matrices and the signed scalars among some premises, and their products."""

    def __init__(self, premises: Premises) -> None:
        self.premises, self._context = premises, premises.context
        premises.complete()

    def _known(self, *, scalar: bool) -> Iterator[Lemma]:
        for theorem, form in self.premises.theorems.items():
            if theorem.statement.kind != "=" and form.terms and (form.sides == SCALAR) == scalar:
                yield known(self._context, theorem)

    def _distinct(self, lemmas: list[Lemma]) -> list[Lemma]:
        firsts: dict[Form, Lemma] = {}
        for lemma in sorted(lemmas, key=lambda lemma: not lemma.strict):
            lemma = without_denominators(self._context, lemma)
            if (form := self.premises.normal(lemma.form)).terms:
                firsts.setdefault(form * (1 / abs(form.terms[min(form.terms)])), lemma)
        return list(firsts.values())

    @cached_property
    def matrices(self) -> list[Lemma]:
        """Those that are known, and the inverses of those that can be shown to be semidefinite."""
        context, found = self._context, list(self._known(scalar=False))
        for node in map(self.premises.node, self.premises.symbols):
            if node.op in (INV, PINV) and (form := context.form(node.args[0])).H == form:
                with context.budget.share(_SUBGOAL_STEPS):
                    if theorem := context.prove(semidefinite(node.args[0])):
                        inverse = Lemma(context.form(node), partial(self._inverse, node, theorem))
                        found += [known(context, theorem), inverse]
        return self._distinct(found)

    def _inverse(self, node: Expr, theorem: Theorem) -> Theorem | None:
        square = squares([[1]], [node], theorem.gap)
        return self.premises.certified(semidefinite(node), square, theorem)

    @cached_property
    def products(self) -> list[Lemma]:
        """The products of two matrices that commute, and of those with an inverse."""
        pairs = self._commuting(combinations(self.matrices, 2), self.matrices)
        inverses = [each for each in self.matrices if self._is_inverse(each.form)]
        return pairs + self._commuting(product(pairs, inverses), self.matrices + pairs)

    def _is_inverse(self, form: Form) -> bool:
        (_, word), *others = form.terms
        return not others and len(word) == 1 and form.ring.letters[word[0]].node.op is INV

    def _commuting(self, pairs: Iterable[tuple[Lemma, Lemma]], old: list[Lemma]) -> list[Lemma]:
        found = []
        for first, second in pairs:
            G, H = first.form, second.form
            if G.sides == H.sides and not self.premises.normal(G * H - H * G).terms:
                found.append(Lemma(G * H, partial(self._product, first, second)))
        fresh = self._distinct(old + found)[len(old) :]
        matrices = (lemma for lemma in fresh if any(words(self.premises.normal(lemma.form))))
        return list(matrices)[:_MOST_PRODUCTS]

    def _product(self, first: Lemma, second: Lemma) -> Theorem | None:
        G, H = first.gap, second.gap
        commuting = self.premises.certified(Eq(G @ H, H @ G), zero(G.shape))
        using = [first.signed(self._context), second.signed(self._context), commuting]
        return self._context.fact(traces.commuting_product, G, H, using=filter(None, using))

    @cached_property
    def coefficients(self) -> list[Lemma]:
        """The signs of the atoms in the matrices, those that are strict first."""
        monomials = (monomial for lemma in self.matrices for monomial, _ in lemma.form.terms)
        atoms = dict.fromkeys(atom for m in monomials for atom, _ in m if (atom, 1) != IMAGINARY)
        signs = filter(None, (sign(self._context, atom) for atom in atoms))
        return sorted(signs, key=lambda lemma: not lemma.strict)

    @cached_property
    def scalars(self) -> list[Lemma]:
        """Comparisons, with those between norms squared. The sign of one atom is left out."""
        found: list[Lemma] = []
        for lemma in self._known(scalar=True):
            found += filter(None, [lemma, squared(self._context, lemma)])
        return [
            lemma
            for lemma in self._distinct(found)
            if len(lemma.form.terms) > 1 or longest(lemma.form)
        ]
