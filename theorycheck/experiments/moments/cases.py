"""Deciding a moment claim size by size: each size is an ordinary claim with nothing random."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from ...claims.propositions import Inequality
from ...claims.sizes import size_constraints
from ...decide import decide
from ...errors import NotCertified
from ...expr.graph import dimensions, sides, variables, walk
from ...expr.indices import free_indices
from ...expr.nodes import Relation
from ...expr.numbers import from_text
from ...expr.reference import satisfied
from ...expr.sizes import Dims
from ...expr.typeset import latex
from ...expr.unrolling import Unroller
from ...kernel.certificates import certify
from ...operations.moments import EXPECTATION
from ...results import Finding, Math, Table, Witness
from ...search import SHARES, search
from ...settings import Settings
from ..confidence import scaled
from ..points import show
from .expectations import Expectations

if TYPE_CHECKING:
    from .claim import Moment

_DRAWS = 2_000
_ENTRIES_SHOWN = 4
_LONGEST_SHOWN = 600


class Case:
    """A moment claim at one size, under every choice of laws for its entries."""

    def __init__(self, claim: Moment, dims: Dims) -> None:
        self.id, self.dims = claim.id, dims
        self.fix = Unroller(dims)
        self.links = [self.fix.relation(link) for link in claim.links]
        self.hypotheses = [self.fix.relation(relation) for relation in claim.hypotheses]
        self.expansions = [
            Expectations(self.links, claim.laws, dict(zip(claim.laws, entries, strict=True)))
            for entries in product(*(law.entries for law in claim.laws.values()))
        ]

    def unsettled(self) -> dict[Relation, tuple[int, Expectations]]:
        """What is left to search, with the link and the expansion that each relation came from."""
        left: dict[Relation, tuple[int, Expectations]] = {}
        for expansion, (index, link) in product(self.expansions, enumerate(self.links)):
            if not expansion.settles(link):
                left.setdefault(expansion.substituted(link), (index, expansion))
        return left

    def inequality(self, links: list[Relation]) -> Inequality:
        """The claim that these relations hold under the hypotheses."""
        return Inequality(self.id, links, given=self.hypotheses)


def sizes(claim: Moment) -> Iterator[Dims]:
    """The dimensions in range that the hypotheses and shapes allow, the smallest first."""
    dims = dimensions(claim.roots)
    constraints = size_constraints(claim.roots, claim.hypotheses)
    on_sizes = [r for r in claim.hypotheses if not (r.logical or variables(sides([r])))]
    for values in sorted(product(*(range(dim.low, dim.high + 1) for dim in dims)), key=sum):
        at = {dim.name: value for dim, value in zip(dims, values, strict=True)}
        if all(size.at(at) >= 0 for size in constraints) and all(
            satisfied(r, at) for r in on_sizes
        ):
            yield at


def decide_moment(claim: Moment, settings: Settings) -> Finding:
    """Refuted at the first size that fails, and otherwise held."""
    cases, findings = [], []
    for dims in sizes(claim):
        cases.append(Case(claim, dims))
        findings.append(_decide_case(cases[-1], settings))
        if findings[-1].verdict == "refuted":
            break
    if not cases:
        reason = "No size in range meets the hypotheses. Widen the dimensions' ranges."
        return Finding(verdict="inconclusive", evidence="none", reason=reason)
    tried = [
        f"At {show(case.dims) or 'its one size'}: {line}"
        for case, finding in zip(cases, findings, strict=True)
        for line in finding.tried
    ]
    ranks = ("error", "refuted", "inconclusive", "held")
    worst = min(findings, key=lambda found: (ranks.index(found.verdict), found.margin or 0))
    reason = "The moments were computed exactly at each size in range, but not for all sizes."
    return replace(
        worst,
        reason=reason if worst.verdict == "held" else worst.reason,
        points=sum(finding.points for finding in findings),
        tried=tried,
        tables=[_formulas(claim, cases[0]), _cross_check(cases[-1], settings)],
    )


def certify_moment(claim: Moment, witness: Witness) -> None:
    """Confirm that the witness breaks its link under one of the laws, or raise `NotCertified`."""
    if witness.dims not in sizes(claim):
        raise NotCertified(f"the claim does not cover the dimensions {witness.dims}")
    case = Case(claim, witness.dims)
    left = case.unsettled()
    evidence = from_text(witness.radius or "0"), witness.unknowns, witness.proofs
    failure = NotCertified(f"link number {witness.link} is not one that can fail at that size")
    for position, (index, _) in enumerate(left.values()):
        if index == witness.link:
            try:
                certify(case.inequality(list(left)), {}, witness.fractions, position, *evidence)
            except NotCertified as error:
                failure = error
            else:
                return
    raise failure


def _decide_case(case: Case, settings: Settings) -> Finding:
    left = case.unsettled()
    if not left:
        tried = ["Both sides expand to the same polynomial."]
        laws = len(case.expansions)
        return Finding(verdict="held", evidence="search", margin=0.0, points=laws, tried=tried)
    inequality = case.inequality(list(left))
    found = search(inequality, SHARES[settings.effort][0], settings.rng(case.id))
    if found.verdict == "inconclusive":
        # A proof at one size earns only `held`, so the provers are wanted only here.
        found = decide(inequality, settings)
    found = replace(found, links=[], proof=None, reasoning=None)
    if found.verdict == "proved":
        return replace(found, verdict="held", evidence="search")
    if found.witness is None:
        return found
    index, expansion = list(left.values())[found.witness.link]
    return replace(
        found,
        witness=replace(found.witness, dims=dict(case.dims), link=index),
        reason=f"The exact moments contradict it, with {_laws(expansion)}.",
    )


def _laws(expansion: Expectations) -> str:
    return " and ".join(f"{law} entries in {name}" for name, law in expansion.entries.items())


def _formulas(claim: Moment, case: Case) -> Table:
    rows: list[list[str | int | float | Math | None]] = []
    stated = [n for n in walk(claim.formulas) if n.op is EXPECTATION and not free_indices(n)]
    for node in stated:
        laws_by_entry: dict[tuple[tuple[int, int], str], list[str]] = {}
        for expansion in case.expansions:
            for entry in list(expansion.formulas(case.fix(node)).items())[:_ENTRIES_SHOWN]:
                laws_by_entry.setdefault(entry, []).append(_laws(expansion))
        rows += [
            [
                Math(latex(node)),
                f"({i + 1}, {j + 1})" if node.shape else None,
                Math(tex) if len(tex) <= _LONGEST_SHOWN else "too long to show",
                "all" if len(laws) == len(case.expansions) else "; ".join(laws),
            ]
            for ((i, j), tex), laws in laws_by_entry.items()
        ]
    return Table(
        title="The exact expectations" + f" at {show(case.dims)}" * bool(case.dims),
        columns=["Expectation", "Entry", "Value", "Laws"],
        rows=rows,
    )


def _cross_check(case: Case, settings: Settings) -> Table:
    draws = scaled(_DRAWS, settings, least=1)
    return Table(
        title="Monte Carlo check" + f" at {show(case.dims)}" * bool(case.dims),
        columns=["Laws", "Draws", "Largest gap, in standard errors"],
        rows=[
            [_laws(e), draws, round(e.discrepancy(settings.rng(case.id, e.entries), draws), 1)]
            for e in case.expansions
        ],
        caption="Sample means against the exact entries. The verdict does not rest on them.",
    )
