"""`prove`: the provers alone, with no search for a counterexample."""

from __future__ import annotations

from dataclasses import dataclass

from .audit.collecting.library import already_made, library
from .claims.propositions import Proposition
from .errors import InputError
from .provers.driver import attempt
from .provers.explaining.rewording import residual


@dataclass(frozen=True)
class Attempt:
    """What became of one link. A link that is not proved may still be true."""

    proved: bool
    reason: str
    terms: tuple[str, ...] = ()
    """For an equation that is not proved, LaTeX of each term of lhs - rhs after expansion."""

    @property
    def residual(self) -> str | None:
        """The terms as one formula."""
        return " ".join(self.terms) or None


def prove(claim: Proposition) -> list[Attempt]:
    """Try to prove each link for all values that meet the hypotheses, and for all sizes.

    A proof says nothing about whether any point meets the hypotheses.
    """
    if not isinstance(claim, Proposition):
        raise InputError(f"`prove` takes an Inequality or an Identity, not {claim!r:.60}.")
    outcome = attempt(claim, library(claim, already_made))
    failure = " ".join(["No proof was found within the provers' budget.", *outcome.faults])
    return [
        Attempt(True, "The kernel has checked a proof for all sizes.")
        if number in outcome.theorems
        else Attempt(False, failure, residual(link) if link.kind == "=" else ())
        for number, link in enumerate(claim.links)
    ]
