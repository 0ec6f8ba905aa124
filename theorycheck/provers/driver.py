"""Proving a claim: its lemmas and lines in turn, and then each link from all that was proved."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

import msgspec
import numpy as np

from ..claims.base import Claim
from ..claims.propositions import Proposition
from ..expr.graph import walk
from ..expr.nodes import Relation
from ..garbage import collecting_seldom
from ..kernel.proofs import rules
from ..kernel.proofs.conditions import throughout
from ..kernel.proofs.goals import Goal, goals
from ..kernel.proofs.limits import Budget, Rejected
from ..kernel.proofs.records import Record, record, replay
from ..kernel.proofs.theorems import Kernel, Theorem
from ..operations.logic import implies
from ..operations.unknowns import has_unknowns
from ..results import Fate, Proof
from .ancestry import ancestry, parents
from .arguments import Argument, Citation, arguments
from .context import Context, ordered
from .indices.quantifiers import within
from .samples import Samples, samples
from .strategy import STEPS, starting

_DEEPEST = 60
_GLANCE, _PER_OPERATION = 15_000, 25
"""The steps of a first try without sample points, which cost more than most proofs do. A long
claim gets more for each operation, since it takes that to expand it."""
_MOST_SAMPLED = 4000
"""With more operations, samples would cost more than all the attempts that they could spare."""

_Instance = tuple[Theorem, Relation]
"""A link of a lemma, which assumes its hypotheses, and its statement for all its free indices."""


@dataclass
class Outcome:
    """What became of an argument. Only a link whose record has been replayed has a theorem."""

    argument: Argument
    samples: Samples = field(default_factory=Samples)
    theorems: dict[int, Theorem] = field(default_factory=dict)
    records: dict[int, Record] = field(default_factory=dict)
    fates: dict[int, Fate] = field(default_factory=dict)
    """Of each step that was reached. A lemma is inapplicable if its hypotheses were not proved."""
    lemmas: dict[str, Outcome] = field(default_factory=dict)
    """The proved lemmas that it cites."""
    faults: list[str] = field(default_factory=list)
    """The errors that provers raised."""

    @property
    def proved(self) -> bool:
        """Whether every link is."""
        return len(self.theorems) == len(self.argument.claim.links)

    @property
    def proof(self) -> Proof:
        """Its records, with those of all the lemmas that they rest on."""
        found, waiting = {}, [self]
        for user in waiting:
            theorems = ancestry(user.theorems.values(), parents)
            for id in sorted({each.arguments[0] for each in theorems if each.rule == "lemma"}):
                if id not in found:
                    found[id] = [*user.lemmas[id].records.values()]
                    waiting.append(user.lemmas[id])
        return Proof(links=[*self.records.values()], lemmas=found)


def attempt(
    claim: Proposition, library: Mapping[str, Claim] = {}, constants: Mapping[str, Fraction] = {}
) -> Outcome:
    """Try to prove each link. `library` and `constants` are as for `arguments`."""
    *lemmas, own = arguments(claim, library, constants)
    # A lemma is proved when it is needed, but a long chain of them would overflow the stack.
    for lemma in lemmas[:-_DEEPEST]:
        _attempt(lemma)
    return _attempt(own)


@lru_cache(maxsize=2048)
def _attempt(argument: Argument) -> Outcome:
    outcome = Outcome(argument)
    operations = sum(1 for _ in walk(argument.claim.roots))
    # A glance saves drawing samples, and a claim about unknown functions has none to draw.
    if not (argument.steps or has_unknowns(argument.claim.roots)):
        _prove_links(outcome, max(_GLANCE, _PER_OPERATION * operations))
    if not outcome.proved:
        with guarded(outcome):
            outcome.samples = samples(argument.claim) if operations <= _MOST_SAMPLED else Samples()
        _prove_links(outcome, STEPS)
        outcome.theorems = dict(sorted(outcome.theorems.items()))
        outcome.records = dict(sorted(outcome.records.items()))
        for batch, _ in outcome.samples.parts:
            batch.forget()
    return outcome


def _prove_links(outcome: Outcome, budget: int) -> None:
    claim = outcome.argument.claim
    with guarded(outcome):
        driver, links = _Driver(outcome), goals(claim)
        hopeless = not all(outcome.samples.plausible(goal.conclusion) for goal in links)
        for link, goal in enumerate(links):
            # Once the claim cannot be proved, its links have one budget between them.
            steps = min(budget, STEPS // len(links)) if hopeless else budget
            with guarded(outcome):
                if link not in outcome.theorems and (theorem := driver.proved(goal, steps)):
                    rows = msgspec.json.decode(msgspec.json.encode(record(claim, theorem)))
                    outcome.theorems[link] = replay(claim, link, rows, driver.lemma)
                    outcome.records[link] = rows
            hopeless = hopeless or link not in outcome.theorems


def forget() -> None:
    """Make the next attempts start afresh."""
    _attempt.cache_clear()
    goals.cache_clear()


def follows(outcome: Outcome) -> bool:
    """Whether the claim can be proved once its steps are granted, true or not."""
    steps = outcome.argument.steps
    if outcome.proved or all(outcome.fates.get(place) == "proved" for place in range(len(steps))):
        return outcome.proved
    with guarded(trial := Outcome(outcome.argument, outcome.samples)):
        driver, links = _Granting(trial), enumerate(goals(outcome.argument.claim))
        return all(driver.proved(goal) for link, goal in links if link not in outcome.theorems)
    return False


@contextmanager
def guarded(outcome: Outcome) -> Iterator[None]:
    """A fault in a prover costs a proof, and no more."""
    try:
        with np.errstate(all="ignore"), collecting_seldom():
            yield
    except Exception as error:
        outcome.faults.append(
            f"A prover failed ({type(error).__name__}: {error!s:.200}). Please report it."
        )


class _Driver:
    def __init__(self, outcome: Outcome) -> None:
        self._outcome, self._steps = outcome, outcome.argument.steps
        self._kernel = Kernel(Budget(10**18), self.lemma)
        self._goals: dict[str, Sequence[Goal]] = {}
        self._prepared: dict[tuple[Relation, ...], Context] = {}

    def lemma(self, id: str, link: int) -> Goal:
        """A link of a lemma that may be used."""
        if id not in self._goals:
            raise Rejected(f"the lemma {id!r:.60} is not proved")
        return self._goals[id][link]

    def proved(self, goal: Goal, budget: int = STEPS) -> Theorem | None:
        """A theorem for a link. Each of the claim's steps has a budget of its own."""
        bare = starting(self._kernel, goal, self._outcome.samples)
        contexts = self._contexts(bare, goal)
        theorems = (self._within_budget(each, goal.conclusion, budget) for each in contexts)
        return next(filter(None, theorems), None)

    def _contexts(self, bare: Context, goal: Goal) -> list[Context]:
        """Those in which to try a link, in turn."""
        # A false claim does not pay for the proofs of its lemmas, unless its lines need them.
        if not (self._outcome.argument.claim.lines or bare.samples.plausible(goal.conclusion)):
            return [bare]
        informed = self._informed(bare, goal)
        # More knowledge makes larger problems, and a hint must never cost a proof.
        return [informed, bare] if self._steps and informed.known[len(bare.known) :] else [informed]

    def _informed(self, bare: Context, goal: Goal) -> Context:
        """The context after the steps, which an earlier link that assumes less may have taken."""
        taken = set(self._outcome.fates.values()) == {"proved"}
        for given, context in self._prepared.items():
            if given == goal.given or (taken and {*given} <= {*goal.given}):
                return context.assuming(*(each for each in goal.given if each not in given))
        return self._prepared.setdefault(goal.given, self._after_steps(bare.knowing()))

    def _after_steps(self, context: Context) -> Context:
        """A lemma whose hypotheses do not follow at once gets another chance after each step."""
        waiting: dict[int, list[_Instance]] = {}
        for place, step in enumerate(self._steps):
            known = len(context.known) + len(context.compound)
            if isinstance(step, Relation):
                context, found = self._with_line(context, step)
                self._note(place, "proved" if found else "unproved")
            elif instances := self._instances(step):
                waiting[place] = self._unapplied(context, place, instances)
            else:
                self._note(place, "unproved")
            if len(context.known) + len(context.compound) > known:
                for earlier in sorted(waiting.keys() - {place}):
                    waiting[earlier] = self._unapplied(context, earlier, waiting[earlier])
        return context

    def _note(self, place: int, fate: Fate) -> None:
        """What is proved on the way to one link counts as proved."""
        if self._outcome.fates.get(place) != "proved":
            self._outcome.fates[place] = fate

    def _unapplied(
        self, context: Context, place: int, instances: list[_Instance]
    ) -> list[_Instance]:
        left = [instance for instance in instances if not self._applies(context, *instance)]
        self._note(place, "inapplicable" if left else "proved")
        return left

    def _with_line(self, context: Context, line: Relation) -> tuple[Context, bool]:
        if theorem := self._within_budget(context, line, STEPS):
            context.learn(theorem)
        return context, theorem is not None

    def _instances(self, step: Citation) -> list[_Instance]:
        """One for each link of a lemma, if it is proved."""
        if not (step.lemma and step.application and self._admits(step.lemma)):
            return []
        links = self._goals.setdefault(step.id, goals(step.lemma.claim))
        values = tuple(step.application.values.get(v, v) for v in links[0].variables)
        sizes = tuple(step.application.sizes[dim] for dim in links[0].dims)
        with guarded(self._outcome):
            theorems = [
                rules.lemma(self._kernel, step.id, n, values, sizes) for n in range(len(links))
            ]
            return [(each, step.application.throughout(each.statement)) for each in theorems]
        return []

    def _admits(self, lemma: Argument) -> bool:
        """A proof knows its lemmas by id, so of two with one id only the first can serve."""
        if not (found := _attempt(lemma)).proved:
            return False
        return self._outcome.lemmas.setdefault(lemma.claim.id, found).argument == lemma

    def _applies(self, context: Context, instance: Theorem, closed: Relation) -> bool:
        with guarded(self._outcome), self._kernel.budget.share(STEPS):
            if closed == instance.statement:
                theorem = context.settled(instance)
            else:
                theorem = _wherever_it_applies(context, instance, closed)
            if theorem:
                context.learn(theorem)
                context.samples = self._narrowed(context.samples, theorem.statement)
                return True
        return False

    def _narrowed(self, points: Samples, statement: Relation) -> Samples:
        return points

    def _within_budget(self, context: Context, goal: Relation, budget: int) -> Theorem | None:
        with guarded(self._outcome), self._kernel.budget.share(budget):
            return context.prove(goal)
        return None


def _wherever_it_applies(context: Context, instance: Theorem, closed: Relation) -> Theorem:
    """A lemma at all indices, with any hypotheses that do not follow as premises, for induction."""
    scope, missing, lemmas = within(context, closed.rhs), [], []
    for premise in ordered(instance.assumptions - scope.assumed):
        found = None
        with context.budget.share(STEPS // 40):
            found = scope.prove(premise)
        lemmas += [found] if found else []
        missing += [] if found else [premise]
    theorem = rules.cut(context.kernel, instance, tuple(lemmas))
    for premise in missing:
        theorem = rules.suppose(context.kernel, premise, theorem)
    if missing:
        theorem = context.follows(implies(missing, instance.statement), theorem)
    return rules.generalise(context.kernel, throughout(closed.rhs, theorem.statement), theorem)


class _Granting(_Driver):
    """Takes each step to be true. Its theorems are never recorded."""

    def _contexts(self, bare: Context, goal: Goal) -> list[Context]:
        return [self._informed(bare, goal)]

    def _with_line(self, context: Context, line: Relation) -> tuple[Context, bool]:
        return context.assuming(line), True

    def _admits(self, lemma: Argument) -> bool:
        return True

    def _narrowed(self, points: Samples, statement: Relation) -> Samples:
        return points.where(statement)
