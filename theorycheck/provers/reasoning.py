"""What a result says of its proof, as plain data: the lines, the fate of each step, and any gap."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..claims.propositions import Inequality
from ..errors import InputError
from ..expr.graph import sides
from ..expr.nodes import Expr, Relation
from ..expr.typeset import Typesetter
from ..results import Formula, Gap, Line, Proof, Reasoning, Step, Witness
from ..search import PROBE, search
from .arguments import Citation
from .driver import Outcome, follows
from .exposition import Inference, ancestry, exposition
from .gaps import gap
from .identities import has_squares

_LONGEST_IDENTITY = 4000


def stored(outcome: Outcome) -> Proof:
    """The proof of a claim, with those of all the lemmas that it rests on."""
    found, waiting = {}, [outcome]
    for user in waiting:
        for id in _lemmas_used(user):
            if id not in found:
                found[id] = [*user.lemmas[id].records.values()]
                waiting.append(user.lemmas[id])
    return Proof(links=[*outcome.records.values()], lemmas=found)


def remarks(outcome: Outcome) -> list[str]:
    """What the provers did, a sentence each."""
    links, proved = len(outcome.argument.claim.links), len(outcome.theorems)
    if outcome.proved:
        return ["A proof for all sizes, which the kernel has checked."]
    found = f"proved {proved} of {links} links" if proved else "found no proof"
    return [f"The provers, which {found}.", *dict.fromkeys(outcome.faults)]


def reasoning(outcome: Outcome, *, proved: bool) -> Reasoning | None:
    """There is none for a claim that has neither a proof nor steps."""
    claim, steps = outcome.argument.claim, outcome.argument.steps
    if not (proved or steps):
        return None
    roots = [*outcome.theorems.values()] if proved else []
    inferences = exposition(roots, claim.hypotheses, claim.lines)
    values, witness = _gap(outcome) or ({}, None)
    relations = [*claim.lines, *(r for i in inferences for r in (i.statement, *i.supposing))]
    identities = [inference.identity for inference in inferences if inference.identity is not None]
    typeset = Typesetter([*claim.roots, *sides(relations), *identities, *values], letter="Upsilon")
    lines = [_line(inference, typeset) for inference in inferences]
    written = [*_steps(outcome, typeset)]
    shown = [(_formula(term, typeset), value) for term, value in values.items()]
    whole = all(isinstance(step, Relation) or step.lemma for step in steps)
    return Reasoning(
        lines=lines,
        steps=written,
        follows=(follows(outcome) or (False if whole else None)) if steps else None,
        gap=Gap(values=shown, witness=witness) if witness else None,
        definitions=[d for d in typeset.definitions if d not in claim.describe().definitions],
    )


def _lemmas_used(outcome: Outcome) -> list[str]:
    theorems = ancestry([*outcome.theorems.values()])
    return sorted({theorem.arguments[0] for theorem in theorems if theorem.rule == "lemma"})


def _line(inference: Inference, typeset: Typesetter) -> Line:
    theorem, identity = inference.theorem, inference.identity
    spelled = None if identity is None or not identity.args else _formula(identity, typeset)
    return Line(
        statement=_formula(inference.statement, typeset),
        supposing=[_formula(case, typeset) for case in inference.supposing],
        reason=inference.reason,
        lemma=theorem.rule == "lemma",
        cites=[*inference.cites],
        hypotheses=inference.hypotheses,
        identity=spelled if spelled and len(spelled.tex) <= _LONGEST_IDENTITY else None,
        squares=theorem.rule == "algebra" and has_squares(theorem.arguments[1]),
    )


def _steps(outcome: Outcome, typeset: Typesetter) -> Iterator[Step]:
    for place, step in enumerate(outcome.argument.steps):
        fate = outcome.fates.get(place, "untried")
        if isinstance(step, Citation):
            yield Step(lemma=step.id, fate=fate if step.lemma else "untried")
        else:
            witness = None if fate == "proved" else _counterexample(outcome, step)
            fate = "false" if witness else fate
            yield Step(statement=_formula(step, typeset), fate=fate, witness=witness)


def _counterexample(outcome: Outcome, line: Relation) -> Witness | None:
    claim = outcome.argument.claim
    try:
        alone = Inequality(claim.id, line, given=claim.regions)
    except InputError:
        return None
    return search(alone, PROBE, np.random.default_rng(0)).witness


def _gap(outcome: Outcome) -> tuple[dict[Expr, str], Witness] | None:
    claim, statements = outcome.argument.claim, list[Relation]()
    for step in outcome.argument.steps:
        if isinstance(step, Relation):
            statements.append(step)
        elif step.application:
            statements += step.application.links
        else:
            return None
    return gap(claim.links, statements, claim.hypotheses, outcome.samples) if statements else None


def _formula(item: Expr | Relation, typeset: Typesetter) -> Formula:
    if isinstance(item, Expr):
        whole = typeset.formulas[item]
        return Formula(text=whole.text, parts=[[*whole.terms] or [whole.tex]])
    whole = typeset.relation(item)
    if item.logical:
        return Formula(text=whole.text, parts=[[whole.tex]])
    lhs, rhs = (_formula(side, typeset).parts[0] for side in sides([item]))
    return Formula(text=whole.text, parts=[lhs, [f"{typeset.sign(item).tex} {rhs[0]}", *rhs[1:]]])
