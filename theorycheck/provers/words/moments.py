"""Facts about the traces that a problem mentions: their signs, and Cauchy-Schwarz between them.

They decide what is not linear in the traces, where a sum of squares would need a factor that may
be 0.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations, product

from ...expr.nodes import Expr, Relation
from ...expr.operands import number
from ...expr.sizes import ONE
from ...kernel.facts import traces
from ...kernel.facts.inverses import semidefinite
from ...kernel.proofs.forms import SCALAR, Form
from ...kernel.proofs.signs import squares
from ...kernel.proofs.theorems import Theorem
from ...operations import FROBENIUS, NORM, TRACE
from ...operations.complexes import real
from ...operations.leaves import eye
from ..context import terms_of
from ..terms import times
from .lemmas import Lemma, stated, term
from .squares.bases import weighted
from .squares.cones import Cone
from .symbols import traced, words

_MOST_FACTS = 24


@dataclass(frozen=True)
class Moment:
    """tr(uᴴ g u h), which is not negative. A weight that is None is the identity."""

    u: Form
    g: Lemma | None
    h: Lemma | None
    form: Form


class Moments:
    """The moments that have no trace but those of a goal and of the scalars that bear on it."""

    def __init__(self, cone: Cone, goal: Relation) -> None:
        self._cone, self._goal, self._premises = cone, goal, cone.premises
        self.context, self._ring = cone.premises.context, cone.premises.ring
        known = self._premises.theorems.values()
        self._forms = [self.context.form.gap(goal), *(f for f in known if f.sides == SCALAR)]
        self._own = {atom: None for form in self._forms for atom in traced(form)}
        normal = (self._premises.normal(term(self._ring, ((atom, 1),))) for atom in self._own)
        atoms = [*self._own, *(atom for form in normal for atom in traced(form))]
        self._cycles = dict.fromkeys(self._ring.atoms[atom].word for atom in atoms)

    def _value(self, u: Form, v: Form, g: Lemma | None, h: Lemma | None) -> Form | None:
        """tr(uᴴ g v h) rewritten, if it is of interest."""
        written = weighted(u, v, g, h, traced=True)
        form = self._premises.normal(written)
        seen = [word in self._cycles for word in words(form)]
        # The product of two differences seldom has all its terms in the goal.
        measured = u in self._measured and v in self._measured and any(seen)
        return form if written.terms and (all(seen) or measured) else None

    @cached_property
    def _moments(self) -> list[Moment]:
        found = []
        weights: list[Lemma | None] = [None, *self._cone.matrices, *self._cone.products]
        for u in self._vectors():
            rows, columns = ([w for w in weights if not w or w.form.sides[0] == n] for n in u.sides)
            for g, h in product(rows, columns):
                if weights.index(g) >= weights.index(h) and (form := self._value(u, u, g, h)):
                    found.append(Moment(u, g, h, form))
        return found

    @cached_property
    def _measured(self) -> list[Form]:
        """What a Euclidean norm is taken of."""
        statements = [self._goal, *(theorem.statement for theorem in self._premises.theorems)]
        return [
            self.context.form(node.args[0])
            for node in terms_of(*statements)
            if node.op is FROBENIUS or (node.op is NORM and ONE in node.args[0].sides)
        ]

    def _vectors(self) -> list[Form]:
        """What is measured, and the arcs of the traces, up to one letter past the half."""
        ring, found = self._ring, list(self._measured)
        for word in self._cycles:
            if thin := ring.letters[word[0]].thin[0]:
                ends = [ring.word(word[k:]) for k in range(1, len(word))]
                found += ends + [ring.word(word[:k]).H for k in range(1, len(word))]
            for start, size in product(range(len(word) * (not thin)), range(len(word) // 2 + 1)):
                arc = ring.word((word + word)[start : start + size + 1])
                found += [arc, arc.H, ring.identity(arc.sides[0])]
        return [form for form in dict.fromkeys(found) if form.terms and form.sides != SCALAR]

    def _weight(self, weight: Lemma | None, like: Expr, side: int) -> Expr:
        return weight.gap if weight else eye(like.sides[side])

    def _signed(self, *weights: Lemma | None) -> list[Theorem]:
        return list(filter(None, (w.signed(self.context) for w in weights if w)))

    @cached_property
    def scalars(self) -> list[Theorem]:
        """Comparisons and equations between the traces."""
        return list(filter(None, self._scalars()))

    def _scalars(self) -> Iterator[Theorem | None]:
        ring, certified = self._ring, self._premises.certified
        for atom in self._own:
            if (normal := self._premises.normal(value := term(ring, ((atom, 1),)))) != value:
                yield certified(Relation("=", ring.expr(value), ring.expr(normal)), number(0))
        firsts = {moment.form: moment for moment in self._moments[::-1] if any(words(moment.form))}
        for moment in sorted(firsts.values(), key=lambda m: len(m.form.terms))[:_MOST_FACTS]:
            yield self._sign(moment)
        pairs: dict[Form, tuple[Moment, Moment]] = {}
        for first, second in combinations(self._moments, 2):
            alike = (first.g, first.h, first.u.sides) == (second.g, second.h, second.u.sides)
            if alike and (cross := self._value(first.u, second.u, first.g, first.h)):
                pairs.setdefault(first.form * second.form - cross * cross.H, (first, second))
        for form in sorted(pairs, key=lambda form: len(form.terms))[:_MOST_FACTS]:
            if form.terms and (theorem := self._cauchy_schwarz(*pairs[form])):
                yield self._rooted(theorem, *pairs[form]) or self._rewritten(theorem, form)

    def _sign(self, moment: Moment) -> Theorem | None:
        g, h = moment.g, moment.h
        square = squares([[1]], [self._ring.expr(moment.u)], g.gap if g else 1)
        certificate = real(TRACE(square @ h.gap if h else square))
        cited = (weight.theorem for weight in (g, h) if weight)
        return self._premises.certified(stated(moment.form), certificate, *cited)

    def _cauchy_schwarz(self, first: Moment, second: Moment) -> Theorem | None:
        X, Y = (self._ring.expr(moment.u) for moment in (first, second))
        G, H = self._weight(first.g, X, 0), self._weight(first.h, X, 1)
        using = self._signed(first.g, first.h)
        return self.context.fact(traces.weighted_cauchy_schwarz, X, Y, G, H, using=using)

    def _rooted(self, theorem: Theorem, *moments: Moment) -> Theorem | None:
        """With square roots taken, if the problem has both of them."""
        atoms = (self._ring.atoms[n] for is_letter, n in self._premises.symbols if not is_letter)
        roots = {self._premises.normal(a.power): a.expr for a in atoms if a.order == 2 and a.power}
        if not all(moment.form in roots for moment in moments):
            return None
        a, b = theorem.statement.lhs.args[0], times(*(roots[moment.form] for moment in moments))
        low = self._premises.certified(a**2 <= b**2, theorem.gap, theorem)
        return low and self.context.fact(traces.square_roots, a, b, 0, using=[low], quick=True)

    def _rewritten(self, theorem: Theorem, form: Form) -> Theorem | None:
        same = self.context.form(theorem.gap) == form
        return theorem if same else self._premises.certified(stated(form), theorem.gap, theorem)

    def matrices(self) -> list[Lemma]:
        """For each moment, tr(g k) g − g k g with k = u h uᴴ, and the same with the two swapped."""
        found = []
        for moment in self._moments:
            ways = (moment.u, moment.g, moment.h), (moment.u.H, moment.h, moment.g)
            for u, g, h in ways if moment.g or moment.h or any(words(moment.u)) else ():
                G = g.form if g else self._ring.identity(u.sides[0])
                K = weighted(u.H, u.H, h, None, traced=False)
                if G.sides != SCALAR and len(moment.form.terms) <= 3:
                    form = (G * K).trace.real * G - G * K * G
                    found.append(Lemma(form, partial(self._below_trace, u, g, h)))
        return found[:_MOST_FACTS]

    def _below_trace(self, u: Form, g: Lemma | None, h: Lemma | None) -> Theorem | None:
        U = self._ring.expr(u)
        K = times(U, h.gap, U.H) if h else times(U, U.H)
        square = squares([[1]], [U.H], h.gap if h else 1)
        inner = self.context.algebra(semidefinite(K), square, *[h.theorem] if h else [])
        using = [*self._signed(g), *filter(None, [inner])]
        return self.context.fact(traces.below_trace, self._weight(g, U, 0), K, using=using)
