"""What a result says of its proof, as plain data: the lines, the fate of each step, and any gap."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ...claims.propositions import Inequality
from ...errors import InputError
from ...expr.graph import sides
from ...expr.nodes import Expr, Relation
from ...results import Gap, Reasoning, Step, Witness
from ...search import PROBE, search
from ..arguments import Citation
from ..driver import Outcome, follows
from .gaps import gap
from .inferences import in_full
from .outlines import outline
from .writing import Writer

_MOST_DETAILS = 120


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
    wanted = {*claim.lines, *(root.statement for root in roots)}
    full = in_full(roots, claim.hypotheses, wanted)
    shown = outline(full, wanted)
    # The kernel's goal also says where a link has a value.
    as_written = {root.statement: link for root, link in zip(roots, claim.links, strict=False)}
    for line in (*full, *shown):
        line.statement = as_written.get(line.statement, line.statement)
    values, witness = _gap(outcome) or ({}, None)
    written = [*claim.roots, *sides(claim.lines), *values]
    page = Writer(written, shown)
    terms = [(page.formula(term), value) for term, value in values.items()]
    whole = all(isinstance(step, Relation) or step.lemma for step in steps)
    stated = claim.describe().definitions
    return Reasoning(
        lines=page.lines(),
        details=Writer(written, full[:_MOST_DETAILS], brief=False).lines(),
        steps=[*_steps(outcome, page)],
        follows=(follows(outcome) or (False if whole else None)) if steps else None,
        gap=Gap(values=terms, witness=witness) if witness else None,
        definitions=[tex for tex in page.definitions if tex not in stated],
    )


def _steps(outcome: Outcome, page: Writer) -> Iterator[Step]:
    for place, step in enumerate(outcome.argument.steps):
        fate = outcome.fates.get(place, "untried")
        if isinstance(step, Citation):
            yield Step(lemma=step.id, fate=fate if step.lemma else "untried")
        else:
            witness = None if fate == "proved" else _counterexample(outcome, step)
            fate = "false" if witness else fate
            yield Step(statement=page.formula(step), fate=fate, witness=witness)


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
