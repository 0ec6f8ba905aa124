"""The lines of a proof that a reader needs: no side conditions, and no bookkeeping of logic."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from ...expr.graph import sides, sign
from ...expr.nodes import Expr, Relation
from ...expr.operands import is_number
from ...expr.typeset import text
from ...kernel.facts import FACTS
from ...kernel.facts.equality import ABSURD
from ...kernel.proofs.theorems import Theorem
from ...operations import ABS, SIZE, ZEROS
from ...operations.binders import FORALL
from ...operations.logic import IMPLIES, TRUE, holds
from ..ancestry import ancestry, parents
from .rewording import plainer

_BOOKKEEPING = {"assume", "suppose", "logic", "generalise", "every_outcome"}
_UNSPOKEN = {
    "substitution",
    "a special case",
    "an example",
    "the choice of an index",
    "instantiation",
    "writing out the steps and terms",
}
# The starts of the titles of facts that an outline mentions, and gives no line of their own.
MINOR = (
    *("the definition", "the laws", "the norm of the identity"),
    *("antisymmetry", "homogeneity", "invariance", "positivity", "its sign"),
)
DERIVATIVE = "the sign of the derivative"
_RULES = {
    "monotonicity": DERIVATIVE,
    "enclosure": "interval arithmetic",
    "isometry": "the definition of the RIP",
}


@dataclass(eq=False)
class Inference:
    """A statement that holds where `supposing` does, for some `reasons`, from those it `cites`."""

    statement: Relation
    supposing: tuple[Relation, ...] = ()
    reasons: tuple[str, ...] = ()
    cites: tuple[Inference, ...] = ()
    lemma: str = ""
    certificate: Expr | None = None
    gaps: dict[Expr, Inference] = field(default_factory=dict)
    """The lines whose gaps are in the certificate."""
    zeros: tuple[Expr, ...] = ()
    """The gaps of the equations in it."""
    named: bool = False
    """Whether it is an instance of a theorem that a reader would want to see."""

    @property
    def is_absurd(self) -> bool:
        """Whether it is the contradiction that ends a case."""
        lhs, rhs = self.statement.lhs, self.statement.rhs
        return self.statement == ABSURD or (self.statement.kind == "<" and lhs == rhs)


HYPOTHESES = Inference(holds(TRUE))
"""What a line cites when it rests on the claim's hypotheses."""


def in_full(
    roots: Sequence[Theorem], hypotheses: Collection[Relation], wanted: Collection[Relation]
) -> list[Inference]:
    """The lines that prove some theorems, in order. Statements that are `wanted` get their own."""
    cases = [case for theorem in ancestry(roots, parents) for case in _discharged(theorem)]
    graph = _Graph(cases, hypotheses, wanted)
    for theorem in ancestry(roots, _sources):
        graph.add(theorem)
    ends = (line for root in roots for line in graph.support[root])
    return [line for line in ancestry(ends, lambda line: line.cites) if line is not HYPOTHESES]


class _Graph:
    """`support` has the lines that each theorem stands for."""

    def __init__(
        self, cases: list[Relation], hypotheses: Collection[Relation], wanted: Collection[Relation]
    ) -> None:
        self.support: dict[Theorem, tuple[Inference, ...]] = {}
        self._cases, self._hypotheses, self._wanted = dict.fromkeys(cases), hypotheses, wanted
        self._plain = plainer(sides([*wanted, *hypotheses]))
        self._lines: dict[object, Inference] = {}
        self._restated: dict[Theorem, Inference] = {}

    def add(self, theorem: Theorem) -> None:
        """Take in a theorem, after its parents."""
        statement, step, sources = theorem.statement, _uncut(theorem), _sources(theorem)
        own = step.assumptions.difference(*(each.assumptions for each in parents(step)))
        supposing = tuple(case for case in self._cases if case in theorem.assumptions)
        rests = tuple(dict.fromkeys(line for each in sources for line in self.support[each]))
        rests += (HYPOTHESES,) * any(each in self._hypotheses for each in own)
        if statement not in self._wanted and _is_side_condition(statement):
            rests = ()
        elif line := self._earlier(step, supposing) or self._new(step, supposing, rests):
            self._restated[theorem] = self._lines[self._plain.relation(statement), supposing] = line
            rests = (line,)
        self.support[theorem] = rests

    def _earlier(self, theorem: Theorem, supposing: tuple[Relation, ...]) -> Inference | None:
        """A line that says the same, which takes the new wording if that is better."""
        statement, wanted = theorem.statement, theorem.statement in self._wanted
        looks = self._plain.relation(statement)
        if line := self._lines.get((looks, supposing)) or self._lines.get((looks, ())):
            line.statement = statement if wanted else line.statement
            return None if line.is_absurd else line
        source = _rearranged(theorem)
        if not (source and (line := self._restated.get(source))):
            return None
        shorter = len(text(statement)) <= len(text(line.statement))
        alike = statement.kind == line.statement.kind
        if (
            alike
            and line.statement not in self._wanted
            and (shorter or (wanted and not line.named))
        ):
            line.statement = statement
        return None if wanted and line.statement != statement else line

    def _new(
        self, theorem: Theorem, supposing: tuple[Relation, ...], rests: tuple[Inference, ...]
    ) -> Inference | None:
        if _is_silent(theorem) and (supposing or theorem.statement not in self._wanted):
            return None
        rule = theorem.rule
        line = Inference(theorem.statement, supposing, cites=rests)
        if rule == "algebra":
            _, line.certificate, cited = theorem.arguments
            line.gaps = {each.gap: self._restated[each] for each in cited if each in self._restated}
            line.zeros = tuple(each.gap for each in cited if each.statement.kind == "=")
        elif rule == "lemma":
            line.lemma, line.named = theorem.arguments[0], True
        elif rule not in _BOOKKEEPING:
            title = _title(theorem)
            line.reasons = (title,) * (title not in _UNSPOKEN)
            line.named = bool(line.reasons) and not title.startswith(MINOR)
        elif _joins_cases(theorem):
            line.reasons = ("cases",)
        return line


def _uncut(theorem: Theorem) -> Theorem:
    """The step that gave a theorem, before its premises were proved."""
    while theorem.rule == "cut":
        theorem = theorem.arguments[0]
    return theorem


def _sources(theorem: Theorem) -> list[Theorem]:
    """What that step was given, after the proofs of its premises that are not routine."""
    if theorem.rule != "cut":
        return parents(theorem)
    step, premises = theorem.arguments
    return [*(each for each in premises if not is_routine(each.statement)), *_sources(step)]


def _discharged(theorem: Theorem) -> list[Relation]:
    """What was supposed on the way to a theorem, such as a case or the range of a variable."""
    supposed = {each for parent in parents(theorem) for each in parent.assumptions}
    cases = supposed - theorem.assumptions if theorem.rule != "cut" else set()
    return sorted((case for case in cases if not _is_side_condition(case)), key=text)


def _rearranged(theorem: Theorem) -> Theorem | None:
    """The theorem of which this one only rearranges the terms."""
    if theorem.rule == "algebra":
        smooth = plainer(())
        return next(
            (t for t in theorem.arguments[2] if smooth(t.gap) == smooth(theorem.arguments[1])), None
        )
    return None


def _innermost(statement: Relation) -> Relation:
    while (op := statement.rhs.op) in (FORALL, IMPLIES):
        statement = holds(statement.rhs.args[op is IMPLIES])
    return statement


def _is_side_condition(statement: Relation) -> bool:
    """Whether it says only that a divisor is not 0, or that a size is in range."""
    statement = _innermost(statement)
    about = {"<": ABS, "<=": SIZE}.get(statement.kind)
    return is_number(statement.lhs, 0) and statement.rhs.op is about


def _is_evident(statement: Relation) -> bool:
    """Whether it says that a norm, a square or the like is not negative."""
    zero = statement.lhs.op is ZEROS or is_number(statement.lhs, 0)
    return zero and statement.kind in ("<=", "loewner") and sign(statement.rhs) == 1


def is_routine(premise: Relation) -> bool:
    """Whether a premise is a sign, a symmetry, or that a term has a value."""
    premise = _innermost(premise)
    if premise.kind == "=":
        return premise.rhs == premise.lhs.H
    return _is_evident(premise) or (premise.kind == "<" and is_number(premise.lhs, 0))


def _is_silent(theorem: Theorem) -> bool:
    """Whether a step says nothing new: it expands, turns an equation round, or substitutes."""
    if theorem.rule == "algebra":
        _, certificate, cited = theorem.arguments
        restates = any(certificate in (each.gap, -each.gap) for each in cited)
        moved = theorem.statement.lhs.op is ZEROS and theorem.statement.kind == "="
        return restates or moved or not certificate.args or _is_evident(theorem.statement)
    bookkeeping = theorem.rule in _BOOKKEEPING and not _joins_cases(theorem)
    return bookkeeping or _title(theorem) in _UNSPOKEN


def _title(theorem: Theorem) -> str:
    rule = theorem.rule
    return FACTS[theorem.arguments[0]].title if rule == "fact" else _RULES.get(rule, rule)


def _joins_cases(theorem: Theorem) -> bool:
    return theorem.rule == "logic" and sum(p.rule == "suppose" for p in parents(theorem)) > 1
