"""The mistakes that an audit found, each with all the claims that it explains."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import get_args

from ...results import Erratum, Result, Severity
from ..index import Index
from .editions import Editions


@dataclass(frozen=True)
class Effect:
    """A claim that a mistake makes false, or in whose proof it leaves a `gap`."""

    claim: Result
    erratum: Erratum
    gap: bool
    current: bool
    """Whether the latest edition has it."""

    @property
    def cite(self) -> dict[str, str]:
        """Where the mistake is."""
        return self.erratum.cite or self.claim.cite

    @property
    def prominent(self) -> bool:
        """Whether it is more than a slip in a step."""
        return self.gap or self.claim.main or self.claim.role == "result"


@dataclass
class Cause:
    """A mistake, its `effects` on the source, and the auditor's own claims that it explains."""

    effects: list[Effect] = field(default_factory=list)
    asides: list[Result] = field(default_factory=list)

    @property
    def erratum(self) -> Erratum:
        """The gravest of its errata. They have one title and one reason."""
        return min((effect.erratum for effect in self.effects), key=_gravity)

    @property
    def current(self) -> bool:
        """Whether the latest edition has it."""
        return any(effect.current for effect in self.effects)

    @property
    def prominent(self) -> bool:
        """Whether it belongs in the summary."""
        grave = self.erratum.severity in ("major", "moderate")
        return grave or any(effect.prominent for effect in self.effects)

    @property
    def leading(self) -> list[Effect]:
        """The effects that say most: those in the latest edition, and of them those on results."""
        effects = [effect for effect in self.effects if effect.current] or self.effects
        return [effect for effect in effects if effect.prominent] or effects

    @property
    def reading(self) -> bool:
        """Whether nothing fails but on one reading."""
        return all(effect.erratum.reading for effect in self.leading)


def causes(index: Index) -> list[Cause]:
    """The causes in the order that numbers them: what the reader most needs comes first."""
    editions = Editions(index)
    found: dict[tuple[str, str], Cause] = {}
    for claim in index.audit.claims:
        errata = [(gap, True) for gap in claim.gaps]
        if claim.verdict == "refuted":
            errata.insert(0, (claim.cause or Erratum(claim.erratum or ""), False))
        for erratum, gap in errata:
            key = (erratum.title, erratum.reason) if erratum.reason else (claim.id, "")
            cause = found.setdefault(key, Cause())
            if gap or claim.main or claim.role in ("result", "step"):
                current = editions.is_current(claim, erratum.cite)
                cause.effects.append(Effect(claim, erratum, gap, current))
            else:
                cause.asides.append(claim)
    return sorted((cause for cause in found.values() if cause.effects), key=_rank)


def _gravity(erratum: Erratum) -> int:
    return get_args(Severity).index(erratum.severity)


def _rank(cause: Cause) -> tuple[int, ...]:
    main = [effect for effect in cause.effects if effect.claim.main]
    return (
        not cause.prominent,
        not cause.current,
        cause.reading,
        _gravity(cause.erratum),
        not main,
        all(effect.gap for effect in main or cause.effects),
    )
