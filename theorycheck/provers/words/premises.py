"""What is known that bears on a goal, with the facts that its letters and atoms bring."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from ...expr.nodes import Expr, Relation
from ...expr.sizes import ONE
from ...kernel.facts import inverses
from ...kernel.proofs.forms import CONJUGATED, TRANSPOSED, Form, Word
from ...kernel.proofs.theorems import Theorem
from ...operations import INV, POW
from ...operations.complexes import conj
from ...operations.matrix_functions import MATRIX_POWER
from ...operations.ranks import PINV
from ..context import Context
from .lemmas import Lemma, known, stated, term
from .rewriting.ideals import Ideal
from .rewriting.multiples import vanishing
from .symbols import Symbol, symbols, words

_MOST_PREMISES = 40
_FURTHEST = 6
_COMPLETING = 20_000


class Premises:
    """The theorems that are linked to some forms by shared letters and atoms, the nearest first."""

    def __init__(self, context: Context, *forms: Form) -> None:
        self.context, self.ring, self._forms = context, context.ring, forms
        self.symbols: dict[Symbol, None] = {}
        self.theorems: dict[Theorem, Form] = {}
        self._link()

    def _link(self) -> None:
        context, forms = self.context, list(self._forms)
        waiting = {each: context.form(each.gap) for each in context.known}
        for _ in range(_FURTHEST):
            seen = set(self.symbols)
            fresh = [symbol for form in forms for symbol in self._within(form, seen)]
            self.symbols |= dict.fromkeys(fresh)
            if not fresh or len(self.theorems) >= _MOST_PREMISES:
                break
            for node in map(self.node, fresh):
                waiting |= {each: context.form(each.gap) for each in _meaning(context, node)}
            near = {each: gap for each, gap in waiting.items() if self.bears(gap)}
            forms = [waiting.pop(each) for each in near]
            self.theorems |= near

    def _within(self, form: Form, seen: set[Symbol]) -> Iterator[Symbol]:
        """The new symbols of a form, and those of what its letters are inverses or roots of."""
        for symbol in (symbol for symbol in symbols(form) if symbol not in seen):
            seen.add(symbol)
            yield symbol
            if symbol[0] and (node := self.node(symbol)).op in (INV, PINV, POW, MATRIX_POWER):
                yield from self._within(self.context.form(node.args[0]), seen)

    def bears(self, form: Form) -> bool:
        """Whether a form is linked to the others."""
        return not self.symbols.keys().isdisjoint(self._within(form, set()))

    def node(self, symbol: Symbol) -> Expr:
        """The expression that a letter or an atom stands for."""
        is_letter, number = symbol
        return self.ring.letters[number].node if is_letter else self.ring.atoms[number].expr

    @cached_property
    def _words(self) -> list[Word]:
        forms = [*self._forms, *self.theorems.values()]
        return list(dict.fromkeys(word for form in forms for word in words(form)))

    @cached_property
    def letters(self) -> list[int]:
        """Each letter, and its adjoint."""
        bases = (number for is_letter, number in self.symbols if is_letter)
        found = (*bases, *(letter for word in self._words for letter in word))
        letters = {self.ring.letters[x].variants[how] for x in found for how in (0, 3)}
        # Their users look at each pair.
        self.ring.budget.spend(len(letters) ** 2 // 2)
        return sorted(letters)

    @cached_property
    def ideal(self) -> Ideal:
        """The equations."""
        ring = self.ring
        equations = [
            variant
            for theorem, form in self.theorems.items()
            if theorem.statement.kind == "="
            for variant in self._variants(theorem, form)
        ]
        joints: list[Word] = [
            pair
            for pair in product(self.letters if equations else (), repeat=2)
            if ring.letters[pair[0]].sides[1] == ring.letters[pair[1]].sides[0]
            if ring.rule(*pair) is not None
        ]
        for word in self._words:
            if ring.letters[word[0]].thin[0] and ring.letters[word[-1]].thin[1]:
                flips = (tuple(ring.letters[x].variants[how] for x in word[::-1]) for how in (1, 3))
                joints += dict.fromkeys([word, *flips])
        return Ideal(self.context, equations, joints)

    def _variants(self, theorem: Theorem, form: Form) -> Iterator[Lemma]:
        gap, seen = theorem.gap, {form, -form}
        yield known(self.context, theorem)
        for how, written in ((3, gap.H), (TRANSPOSED, gap.T), (CONJUGATED, conj(gap))):
            if (variant := form.varied(how)) not in seen:
                seen.add(variant)
                yield self._derived(variant, written, theorem)

    def _derived(self, form: Form, certificate: Expr, theorem: Theorem) -> Lemma:
        return Lemma(form, lambda: self.context.algebra(stated(form, "="), certificate, theorem))

    def complete(self) -> None:
        """Find the rules that are cheap to find."""
        with self.context.budget.share(_COMPLETING):
            while self.ideal.grow():
                pass

    def normal(self, form: Form) -> Form:
        """What the rules rewrite a form to."""
        return self.ideal.reduced(form)[0]

    def certified(self, goal: Relation, certificate: Expr, *cited: Theorem) -> Theorem | None:
        """A goal whose gap is a certificate, up to what the equations make 0."""
        context = self.context
        rest, multiplier = (context.form.gap(goal) - context.form(certificate)).cleared()
        if (multiples := self.ideal.explaining(rest)) is None:
            return None
        if multiples:
            null, equations = vanishing(multiples, rest)
            null = null / self.ring.expr(term(self.ring, multiplier)) if multiplier else null
            certificate = certificate + null if context.form(certificate).terms else null
            cited += tuple(equations)
        return context.algebra(goal, certificate, *cited)


def _meaning(context: Context, node: Expr) -> list[Theorem]:
    """The defining facts of a node."""
    if node.op in (INV, MATRIX_POWER):
        # Its premises may be too hard for `definitions`, which finds them once they are proved.
        own = inverses.left_inverse if node.op is INV else inverses.rational_power
        context.fact(own, *node.args)
    if node.op is POW and node.shape:
        exponent = node.data - ONE if node.data.offset > 0 else node.data
        steps = (context.fact(inverses.next_power, *node.args, exponent, k) for k in (0, 1))
        return list(filter(None, steps))
    return context.definitions(node)
