"""The interpolation inequalities at the points that a goal and its hypotheses speak of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import permutations

from ...expr.graph import fold
from ...expr.nodes import Expr, Relation
from ...kernel.facts import Fact
from ...kernel.facts import interpolation as facts
from ...kernel.proofs.conditions import unsealed
from ...lowering import interpolation
from ...lowering.interpolation import Law, alone, laws, sample
from ...operations import unknowns as ops
from ...operations.unknowns import Unknown
from ..context import Context, subterms
from ..words.lemmas import Lemma

_SPECIAL = (ops.ARGMIN, ops.FIXED_POINT, ops.ZERO)
# The work of writing one inequality, apart from expanding it.
_STEPS = 150
_SYMMETRIC = {
    interpolation.monotone_slopes,
    interpolation.lipschitz,
    interpolation.monotone,
    interpolation.cocoercive,
}

Choice = Callable[[Unknown, bool], list[Law]]


def without_values(unknown: Unknown, least: bool) -> list[Law]:
    """The laws that take a function's gradient for a mere operator."""
    return [law for law in laws(unknown, least) if law in _SYMMETRIC]


def without_lengths(unknown: Unknown, least: bool) -> list[Law]:
    """All but the law with a norm that is not squared, and the sum of two others."""
    spare = (interpolation.lipschitz_values, interpolation.monotone_slopes)
    return [law for law in laws(unknown, least) if law not in spare]


class Inequalities:
    """Each is a lemma, so only those that a certificate cites are ever proved."""

    def __init__(self, context: Context, roots: Sequence[Expr]) -> None:
        self._context, self._sample = context, cache(sample)
        self._between = cache(self._instance)
        self.equations: list[Lemma] = []
        """That a gradient or an image is the one that its point is defined by."""
        self.samples: dict[Expr, list[Expr]] = {}
        """For each unknown, the questions that give its samples."""
        points: dict[object, list[Expr]] = {}
        asked = [node for node in subterms(roots) if node.op in ops.QUESTIONS]
        for node in sorted(asked, key=lambda node: node.op is ops.VALUE):
            owner, valued = node.args[0], node.op is ops.VALUE
            question = ops.GRADIENT(*node.args) if valued else node
            here = points.setdefault((owner, context.form(self._sample(question).point)), [])
            if here and (valued or context.form(question) in map(context.form, here)):
                continue
            if here and not Unknown.of(owner).kinked:
                slope = self._sample(here[0]).slope
                self.equations.append(
                    self._lemma(Relation("=", question, slope), facts.only_slope, here[0])
                )
            else:
                self.samples.setdefault(owner, []).append(question)
            here.append(question)
        self._depths: dict[Expr, dict[Expr, int]] = {owner: {} for owner in self.samples}

    @property
    def count(self) -> int:
        """How many samples there are."""
        return sum(map(len, self.samples.values()))

    def lemmas(self, reach: int | None, choose: Choice) -> Iterator[Lemma]:
        """The chosen laws between samples that are within `reach` steps, or between all."""
        for owner, questions in self.samples.items():
            unknown = Unknown.of(owner)
            for question in questions:
                for relation in alone(unknown, self._sample(question)):
                    yield self._lemma(relation, facts.bounded_slope, question)
            for (i, first), (j, second) in permutations(enumerate(questions), 2):
                if reach is None or self._are_near(first, second, reach):
                    for law in choose(unknown, self._sample(second).least):
                        if i < j or law not in _SYMMETRIC:
                            yield self._between(law, first, second)

    def _instance(self, law: Law, first: Expr, second: Expr) -> Lemma:
        relation = law(Unknown.of(first.args[0]), self._sample(first), self._sample(second))
        return self._lemma(relation, facts.BETWEEN[law], first, second)

    def _lemma(self, relation: Relation, fact: Fact, *questions: Expr) -> Lemma:
        context = self._context
        context.budget.spend(_STEPS)
        return Lemma(context.form.gap(relation), partial(context.fact, fact, *questions))

    def _are_near(self, first: Expr, second: Expr, reach: int) -> bool:
        """Most proofs compare a point only with the next, and with where the method is going."""
        apart = abs(self._depth(first) - self._depth(second))
        return apart <= reach or not self._hubs.isdisjoint((first, second))

    @cached_property
    def _hubs(self) -> set[Expr]:
        """The samples that are no step of a method: a minimiser, or a point to compare with."""
        hubs = set()
        for questions in self.samples.values():
            used = set(subterms(arg for question in questions for arg in question.args))
            hubs |= {
                q for q in questions if q.op in _SPECIAL or (q not in used and self._depth(q) == 1)
            }
        return hubs

    def _depth(self, question: Expr) -> int:
        """How many questions about its unknown lead up to one, itself included."""
        owner = question.args[0]

        def depth(node: Expr, *args: int) -> int:
            return max(args, default=0) + (node.op in ops.QUESTIONS and node.args[0] == owner)

        return fold(question, depth, self._depths[owner], unsealed)
