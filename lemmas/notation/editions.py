"""The two editions of the paper: where each prints a claim, and its sensing matrices."""

from dataclasses import dataclass
from typing import Any, TypedDict, TypeVar

import numpy as np

import theorycheck as tc
from theorycheck.sensing import ENTRIES, Ensemble

Choice = TypeVar("Choice")


class Printing(TypedDict):
    """The keywords that place a claim in an edition."""

    id: str
    cite: dict[str, str]
    revises: str | None


@dataclass(frozen=True)
class Edition:
    """An edition of the paper, with the law that its Definition 2 gives to a sensing matrix.

    A claim that differs between the editions is a dictionary, with a form for each of `EDITIONS`.
    """

    name: str
    sensing: tc.Region

    def pick(self, *, preprint: Choice, journal: Choice) -> Choice:
        """Whichever of two things belongs to this edition."""
        return preprint if self is PREPRINT else journal

    def id(self, stem: str) -> str:
        """The id of this edition's form of a claim."""
        return self.pick(preprint=stem, journal=f"{stem}.journal")

    def ids(self, *stems: str) -> list[str]:
        """The ids of this edition's forms of several claims."""
        return [self.id(stem) for stem in stems]

    def prints(self, stem: str, *, preprint: str, journal: str, reprint: str = "") -> Printing:
        """This edition's form of a claim, given where each edition prints its own.

        `reprint` is where the journal's appendix repeats the preprint's form.
        """
        if self is JOURNAL:
            return {"id": self.id(stem), "cite": {"journal": journal}, "revises": stem}
        repeated = {"journal": reprint} if reprint else {}
        return {"id": stem, "cite": {"preprint": preprint, **repeated}, "revises": None}

    def ensemble(self, entries: str = "gaussian") -> Ensemble:
        """The simulator's sensing matrices."""
        return Ensemble(self.name, entries)

    def law(self, entries: tuple[str, ...] = ENTRIES) -> tc.Law:
        """The same matrices, for exact moments."""
        return tc.Law(entries, self.pick(preprint=_mirrored, journal=_averaged))


def _mirrored(R: Any) -> Any:
    return np.triu(R) + np.triu(R, 1).T


def _averaged(R: Any) -> Any:
    return (R + R.T) / 2


_READING = (
    "The paper asks for sub-Gaussian entries of variance proxy 1. We read that as variance 1 too, "
    "and try Gaussian, Rademacher and uniform entries where the cost allows."
)

PREPRINT = Edition(
    "preprint",
    tc.Region(
        "The preprint's sensing matrices",
        [],
        note=f"A is symmetric, with independent entries on and above the diagonal. {_READING}",
    ),
)
JOURNAL = Edition(
    "journal",
    tc.Region(
        "The journal's sensing matrices",
        [],
        note=f"A = (R + Rᵀ)/2, where the entries of R are independent. {_READING}",
    ),
)
EDITIONS = (PREPRINT, JOURNAL)
