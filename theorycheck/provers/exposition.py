"""The lines of a proof that a reader needs: no side conditions, and no bookkeeping of logic."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ..expr.graph import sign
from ..expr.nodes import Expr, Relation
from ..expr.operands import is_number
from ..kernel.facts import FACTS
from ..kernel.proofs.theorems import Theorem
from .identities import identity

_BOOKKEEPING = {"assume", "cut", "suppose", "logic", "generalise"}
_HYPOTHESES = 0
"""Stands among the numbers of lines, which start from 1."""


@dataclass(frozen=True)
class Inference:
    """A statement that holds where `supposing` does, by `reason` from the lines `cites`."""

    statement: Relation
    supposing: tuple[Relation, ...]
    reason: str
    cites: tuple[int, ...]
    hypotheses: bool
    theorem: Theorem
    identity: Expr | None


def parents(theorem: Theorem) -> list[Theorem]:
    """The theorems that a rule was given. Those that prove another's premises come first."""
    nested = [part if isinstance(part, tuple) else (part,) for part in theorem.arguments]
    ordered = nested[::-1] if theorem.rule == "cut" else nested
    return [each for part in ordered for each in part if isinstance(each, Theorem)]


def ancestry(roots: Sequence[Theorem], *, routine: bool = True) -> Iterator[Theorem]:
    """Each theorem of some proofs once, after its parents. `routine` takes in side conditions."""
    seen, stack = set(), [(root, False) for root in reversed(roots)]
    while stack:
        theorem, expanded = stack.pop()
        if expanded:
            yield theorem
        elif theorem not in seen:
            seen.add(theorem)
            premises = theorem.arguments[1] if theorem.rule == "cut" and not routine else ()
            skipped = [premise for premise in premises if _is_routine(premise.statement)]
            stack += [
                (theorem, True),
                *((p, False) for p in parents(theorem)[::-1] if p not in skipped),
            ]


def exposition(
    roots: Sequence[Theorem], hypotheses: Collection[Relation], lines: Collection[Relation]
) -> list[Inference]:
    """The proofs of a claim's links. Each link is shown, and each of the author's `lines`."""
    theorems = list(ancestry(roots, routine=False))
    cases = dict.fromkeys(each.arguments[0] for each in theorems if each.rule == "suppose")
    wanted = {*lines, *(root.statement for root in roots)}
    shown: list[Inference] = []
    numbers: dict[tuple[Relation, tuple[Relation, ...]], int] = {}
    # The lines that a theorem, or the latest proof of a statement, stands for.
    support: dict[Theorem | Relation, set[int]] = {each: {_HYPOTHESES} for each in hypotheses}
    for theorem in theorems:
        statement, given = theorem.statement, parents(theorem)
        own = theorem.assumptions.difference(*(parent.assumptions for parent in given))
        sources: list[Theorem | Relation] = [
            *(given[-1:] if theorem.rule == "cut" else given),
            *own,
        ]
        rests = set[int]().union(*(support.get(source, ()) for source in sources))
        supposing = tuple(case for case in cases if case in theorem.assumptions - own)
        if number := numbers.get((statement, supposing)) or numbers.get((statement, ())):
            rests = {number}
        elif statement in wanted or not _is_silent(theorem, rests):
            cites = tuple(sorted(rests - {_HYPOTHESES}))
            labels = {
                p.gap: min(s)
                for p in given
                if len(s := support.get(p, set())) == 1
                and min(s)
                and shown[min(s) - 1].statement == p.statement
            }
            shown.append(
                Inference(
                    statement,
                    supposing,
                    _reason(theorem),
                    cites,
                    _HYPOTHESES in rests,
                    theorem,
                    identity(theorem.arguments[1], labels) if theorem.rule == "algebra" else None,
                )
            )
            rests = {numbers.setdefault((statement, supposing), len(shown))}
        support[theorem] = rests
        if theorem.rule != "assume":
            support[statement] = rests
    return shown


def _is_routine(premise: Relation) -> bool:
    """Whether a premise is a sign, a symmetry, or that a term has a value."""
    if premise.logical:
        return False
    if premise.kind == "=":
        return premise.rhs == premise.lhs.H
    if premise.kind == "loewner":
        return (
            not premise.lhs.args
            and sign(premise.lhs) == sign(-premise.lhs)
            and sign(premise.rhs) == 1
        )
    return is_number(premise.lhs, 0)


def _is_silent(theorem: Theorem, rests: Collection[int]) -> bool:
    """Whether a step says nothing new: it rearranges one statement, or substitutes in it."""
    if theorem.rule == "algebra":
        _, certificate, cited = theorem.arguments
        return not certificate.args or any(certificate in (c.gap, -c.gap) for c in cited)
    if theorem.rule == "fact":
        return bool(theorem.arguments[0] == "substitution")
    return theorem.rule in _BOOKKEEPING and not _joins_cases(theorem)


def _joins_cases(theorem: Theorem) -> bool:
    return theorem.rule == "logic" and sum(p.rule == "suppose" for p in parents(theorem)) > 1


def _reason(theorem: Theorem) -> str:
    if theorem.rule == "fact":
        return FACTS[theorem.arguments[0]].title
    if theorem.rule == "lemma":
        return str(theorem.arguments[0])
    if theorem.rule == "algebra":
        return "" if theorem.arguments[2] else "expanding"
    if _joins_cases(theorem):
        return "cases"
    return "" if theorem.rule in _BOOKKEEPING else theorem.rule.replace("_", " ")
