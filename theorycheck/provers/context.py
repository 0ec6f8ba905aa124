"""What is known at one place in a proof, and the way to ask the kernel and the other provers."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..errors import InputError
from ..expr.graph import sides, walk
from ..expr.nodes import Expr, Relation
from ..kernel.facts import DEFINING, Fact
from ..kernel.facts.equality import denial
from ..kernel.proofs import rules
from ..kernel.proofs.conditions import unsealed
from ..kernel.proofs.limits import Rejected
from ..kernel.proofs.theorems import Kernel, Theorem
from ..operations.logic import ALL, NE, holds
from .samples import Samples

Prover = Callable[["Context", Relation], Theorem | None]

_DEEPEST = 12


@dataclass(frozen=True)
class Method:
    """A prover, and the most steps that one call may take. Side conditions try `quick` ones."""

    prover: Prover
    steps: int
    quick: bool = False


def subterms(roots: Iterable[Expr]) -> Iterator[Expr]:
    """The sub-expressions that forms are made from: none inside a choice or a sum."""
    return walk(roots, children=unsealed)


def terms_of(*relations: Relation) -> list[Expr]:
    """Those of both sides of some relations."""
    return list(subterms(sides(relations)))


def needed(theorem: Theorem | None) -> Theorem:
    """A theorem without which the step at hand fails."""
    if theorem is None:
        raise Rejected("a step is not proved")
    return theorem


class Context:
    """Each theorem that a method here returns assumes only what is `assumed`.

    They return None for what they cannot do, and raise `Exhausted` when the budget is spent.
    """

    def __init__(self, kernel: Kernel, methods: Sequence[Method], samples: Samples) -> None:
        self.kernel, self.methods, self.samples = kernel, methods, samples
        self.form, self.ring, self.budget = kernel.form, kernel.form.ring, kernel.budget
        self.assumed: frozenset[Relation] = frozenset()
        self.known: list[Theorem] = []
        """Comparisons and equations, of scalars and of matrices. It only grows."""
        self.compound: list[Theorem] = []
        """Statements of logic, apart from conjunctions."""
        self.notes: dict[object, object] = {}
        """For provers to keep their work in. A context made from this one starts with none."""
        self.shared: dict[object, object] = {}
        """For work that does not depend on what is known. Contexts made from this one share it."""
        self._stated: set[Relation] = set()
        self._done: set[object] = set()
        self._proved: dict[Relation, Theorem] = {}
        self._failed: set[object] = set()
        self._open: list[Relation] = []
        self._outer_depth = 0

    @property
    def depth(self) -> int:
        """How many goals are open. It is 1 in a prover that works on a line of the claim."""
        return self._outer_depth + len(self._open)

    def around(self, goal: Relation) -> list[Relation]:
        """A goal, and the comparisons and equations that are known."""
        return [goal, *(theorem.statement for theorem in self.known)]

    def learn(self, *theorems: Theorem) -> None:
        """Make theorems known."""
        for theorem in theorems:
            statement = theorem.statement
            if statement in self._stated:
                continue
            self._proved.setdefault(statement, theorem)
            if statement.rhs.op is ALL:
                self.learn(*(self.follows(holds(part), theorem) for part in statement.rhs.args))
            elif statement.rhs.op is NE:
                apart = rules.fact(self.kernel, "distinctness", statement.rhs.args)
                if settled := self.settled(apart):
                    self.learn(self.follows(holds(apart.statement.rhs.args[1]), theorem, settled))
            else:
                (self.compound if statement.logical else self.known).append(theorem)
                self._stated.add(statement)

    def is_new(self, *task: object) -> bool:
        """Whether a task is asked about for the first time, here and in the contexts around."""
        new = task not in self._done
        self._done.add(task)
        return new

    def knowing(self, *theorems: Theorem, without: Iterable[Theorem] = ()) -> Context:
        """A context in which more is known, or less."""
        inner, dropped = copy.copy(self), set(without)
        inner.known = [theorem for theorem in self.known if theorem not in dropped]
        inner.compound = [theorem for theorem in self.compound if theorem not in dropped]
        inner.notes, inner._proved, inner._failed = {}, dict(self._proved), set()
        inner._done = set(self._done)
        inner._stated = {theorem.statement for theorem in (*inner.known, *inner.compound)}
        inner._outer_depth, inner._open = self.depth, []
        inner.learn(*theorems)
        return inner

    def assuming(self, *relations: Relation, without: Iterable[Theorem] = ()) -> Context:
        """A context with more assumptions, which `rules.suppose` or `cases` must discharge."""
        inner = self.knowing(without=without)
        inner.assumed |= {*relations}
        for relation in relations:
            inner.samples = inner.samples.where(relation)
        inner.learn(*(rules.assume(self.kernel, relation) for relation in relations))
        return inner

    def prove(self, goal: Relation, *, quick: bool = False) -> Theorem | None:
        """Try each method in turn, or only the quick ones."""
        attempt = goal, quick, len(self.known), len(self.compound)
        if goal in self._proved or attempt in self._failed:
            return self._proved.get(goal)
        if goal in self._open or self.depth >= _DEEPEST:
            return None
        self._open.append(goal)
        try:
            for method in self._methods_for(goal, quick):
                with self.budget.share(method.steps), suppress(Rejected, InputError):
                    if theorem := self.settled(method.prover(self, goal)):
                        assert theorem.statement == goal, method
                        self._proved[goal] = theorem
                        return theorem
        finally:
            self._open.pop()
        self._failed.add(attempt)
        return None

    def _methods_for(self, goal: Relation, quick: bool) -> Iterator[Method]:
        yield from (method for method in self.methods if method.quick)
        if not quick and self.samples.plausible(goal):
            yield from (method for method in self.methods if not method.quick)

    def settled(
        self, theorem: Theorem | None, using: Iterable[Theorem] = (), *, quick: bool = False
    ) -> Theorem | None:
        """A theorem, with proofs of its premises and of its terms' having values put in."""
        if theorem is None or theorem.assumptions <= self.assumed:
            return theorem
        ready, lemmas = {each.statement: each for each in using}, []
        for premise in ordered(theorem.assumptions - self.assumed):
            if not (lemma := ready.get(premise) or self.prove(premise, quick=quick)):
                return None
            lemmas.append(lemma)
        return rules.cut(self.kernel, theorem, tuple(lemmas))

    def fact(
        self, fact: Fact, *terms: object, using: Iterable[Theorem] = (), quick: bool = False
    ) -> Theorem | None:
        """A fact for some terms. Premises that are not among `using`, as written, are proved."""
        with suppress(Rejected):
            return self.settled(rules.fact(self.kernel, fact.name, terms), using, quick=quick)
        return None

    def definitions(self, node: Expr) -> list[Theorem]:
        """The defining facts of a node's operation, of those whose premises are quickly proved."""
        facts = (self.fact(each, *node.args, quick=True) for each in DEFINING.get(node.op, ()))
        return list(filter(None, facts))

    def algebra(self, goal: Relation, certificate: Expr, *cited: Theorem) -> Theorem | None:
        """A goal whose gap expands as the certificate does. A wrong one raises `Rejected`."""
        return self.settled(rules.algebra(self.kernel, goal, certificate, cited))

    def follows(self, goal: Relation, *theorems: Theorem) -> Theorem:
        """What follows by propositional logic. What does not raises `Rejected`."""
        return rules.logic(self.kernel, goal, theorems)

    def cases(
        self,
        goal: Relation,
        cases: Sequence[Relation],
        *exhaustive: Theorem,
        prover: Prover | None = None,
    ) -> Theorem | None:
        """Prove a goal in each case. That one applies must follow by logic from `exhaustive`."""
        parts = []
        for case in cases:
            inner = self.assuming(case, without=exhaustive)
            if not (theorem := inner.settled((prover or Context.prove)(inner, goal))):
                return None
            if theorem.assumptions <= self.assumed:
                return theorem
            parts.append(rules.suppose(self.kernel, case, theorem))
        return self.follows(goal, *exhaustive, *parts)

    def split(self, goal: Relation, case: Relation, prover: Prover | None = None) -> Theorem | None:
        """Prove a goal where a relation holds, and where it does not."""
        return self.cases(goal, [case, denial(case)], prover=prover)


def ordered(relations: Iterable[Relation]) -> list[Relation]:
    """A set of relations in one order, so that a proof is the same in every process."""
    return sorted(relations, key=lambda each: (each.lhs.key, each.rhs.key, each.kind))
