"""Checking one claim, in stages that can run in different processes."""

from __future__ import annotations

import gc
import warnings
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from functools import cache
from importlib import import_module
from typing import Any

from ...claims.base import Claim, Experiment
from ...claims.propositions import Proposition
from ...errors import InputError
from ...expr.operands import flattened
from ...garbage import collecting_seldom
from ...results import Description, Figure, Finding, Result, Table
from ...settings import Settings
from ..collecting.library import already_made, library
from ..failures import claim_failure, suggestion
from .tidying import tidy

FIRST = -1
EXHIBITS = -2

_RESTATED = (
    "Its file gave another statement when a worker read it. Run the audit again if the file was "
    "edited meanwhile, and seed any random numbers that the statement is made from."
)


@dataclass(frozen=True)
class Stage:
    """`FIRST`, `EXHIBITS`, or a further part of a deep search, which goes on from `first`."""

    part: int
    first: Finding | None = None


@dataclass(frozen=True)
class Outcome:
    """What a stage found of the statement with `fingerprint`, and the parts that it calls for."""

    finding: Finding
    parts: range = range(0)
    fingerprint: str = ""


class Check:
    """The stages that one claim still needs, and its result once they are all in."""

    def __init__(self, claim: Claim, settings: Settings) -> None:
        self.claim, self._settings = claim, settings
        self.opening = [Stage(FIRST), Stage(EXHIBITS)] if claim.exhibits else [Stage(FIRST)]
        self._awaited = len(self.opening)
        self._findings: dict[int, Finding] = {}
        self._fingerprints: set[str] = set()

    @property
    def done(self) -> bool:
        """Whether every stage has been recorded."""
        return len(self._findings) == self._awaited

    def record(self, stage: Stage, outcome: Outcome) -> list[Stage]:
        """Take in the outcome of a stage, and return the stages that follow from it."""
        self._findings[stage.part] = outcome.finding
        self._fingerprints.add(outcome.fingerprint)
        self._awaited += len(outcome.parts)
        return [Stage(part, outcome.finding) for part in outcome.parts]

    def result(self, page: str = "") -> Result:
        """The result, which does not depend on the order in which the stages ended."""
        claim, statement = self.claim, Description(text="")
        try:
            claim = claim.with_constants(self._settings.constants)
            statement = claim.describe()
            finding = self._merged(claim)
        except Exception as error:
            finding = failed(claim_failure(error, claim))
        return Result(
            **{field.name: getattr(finding, field.name) for field in fields(Finding)},
            id=claim.id,
            kind=claim.kind,
            statement=statement,
            role=claim.role,
            main=claim.main,
            page=page,
            erratum=claim.erratum,
            cause=claim.cause,
            gaps=claim.gaps,
            restriction=claim.restriction,
            note=claim.note,
            cite=claim.cite,
            uses=list(claim.uses),
            repairs=claim.repairs,
            revises=claim.revises,
        )

    def _merged(self, claim: Claim) -> Finding:
        parts = sorted(self._findings.keys() - {EXHIBITS})
        findings = [self._findings[part] for part in parts]
        exhibits = self._findings.get(EXHIBITS, _exhibited([]))
        if errors := [found for found in (*findings, exhibits) if found.verdict == "error"]:
            return errors[0]
        if self._fingerprints != {claim.fingerprint}:
            return failed(_RESTATED)
        finding = findings[0]
        if isinstance(claim, Proposition) and len(findings) > 1:
            from ...decide import merge

            with _steady():
                finding = tidy(merge(claim, findings))
        return replace(
            finding,
            tables=finding.tables + exhibits.tables,
            figures=finding.figures + exhibits.figures,
        )


def check_here(claim: Claim, settings: Settings) -> Result:
    """Take every stage for a claim in this process."""
    require_constants([claim], settings.constants)
    check, lemmas = Check(claim, settings), library(claim, already_made)
    stages = list(check.opening)
    while stages:
        stage = stages.pop(0)
        stages += check.record(stage, take(claim, settings, stage, lemmas))
    return check.result()


def take(claim: Claim, settings: Settings, stage: Stage, lemmas: Mapping[str, Claim]) -> Outcome:
    """Take one stage. Whatever the claim's code raises becomes the verdict `error`."""
    try:
        with collecting_seldom(), _steady():
            claim = claim.with_constants(settings.constants)
            outcome = _take(claim, settings, stage, lemmas)
        gc.collect(1)  # The cycles that it left would otherwise pile up from claim to claim.
        return Outcome(tidy(outcome.finding), outcome.parts, claim.fingerprint)
    except (Exception, SystemExit) as error:
        return Outcome(failed(claim_failure(error, claim)))


def failed(reason: str) -> Finding:
    """The finding for a claim that could not be checked."""
    return Finding(verdict="error", evidence="none", reason=reason)


def require_constants(claims: Collection[Claim], values: Mapping[str, object]) -> None:
    """Refuse to set a constant that none of the claims has."""
    known = {name for claim in claims for name in claim.constants}
    for name in sorted(values.keys() - known):
        remedy = f"The constants are: {', '.join(sorted(known))}."
        raise InputError(
            f"No claim being checked has a constant named {name!r}.{suggestion(name, known)} "
            + (remedy if known else "Declare one with tc.constant(name, value).")
        )


def _take(claim: Claim, settings: Settings, stage: Stage, lemmas: Mapping[str, Claim]) -> Outcome:
    if stage.part == EXHIBITS:
        return Outcome(_exhibited([*flattened(make(settings) for make in claim.exhibits)]))
    if isinstance(claim, Experiment):
        return Outcome(claim.run(settings))
    if not isinstance(claim, Proposition):
        raise InputError("A new kind of claim must be a subclass of Experiment.")
    from ...decide import decide, further_parts, pursue

    if stage.first is not None:
        return Outcome(pursue(claim, settings, stage.first, stage.part))
    first = decide(claim, settings, lemmas)
    return Outcome(first, further_parts(first, settings))


def _exhibited(items: list[object]) -> Finding:
    for item in items:
        if not isinstance(item, Table | Figure):
            raise InputError(f"An exhibit gave {item!r:.60}; give a tc.Table or a tc.Figure.")
    return Finding(
        verdict="inconclusive",
        evidence="none",
        tables=[item for item in items if isinstance(item, Table)],
        figures=[item for item in items if isinstance(item, Figure)],
    )


@contextmanager
def _steady() -> Iterator[None]:
    """Shut out what varies between runs: BLAS threads reorder sums, and filters raise warnings."""
    with _thread_pools().limit(limits=1), warnings.catch_warnings(action="ignore"):
        yield


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    # Only loaded libraries can be limited, and SciPy brings a BLAS of its own beside NumPy's.
    import_module("scipy.linalg")
    return ThreadpoolController()
