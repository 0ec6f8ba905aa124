"""The two editions' sensing ensembles, and the notation of their concentration bounds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import theorycheck as tc
from theorycheck.sensing import ENTRIES, Ensemble

Array = NDArray[np.float64]

d, n = tc.integer("d", 2), tc.integer("n", 1)
sigma = tc.scalar("sigma", 0)

# Moments are expanded entry by entry, so their matrices are small.
side = tc.dim("d", 2, 4)
A, U = tc.symmetric("A", side), tc.symmetric("U", side)
_S = tc.diagonal("S", side)
SIGNS = {_S: tc.Law("rademacher", lambda R: np.diag(np.diag(R)))}

# Both sides of each bound scale with U, so one size of it is enough.
size_of_U = tc.named("U_F", 1, tex=r"\lVert U \rVert_F")


@dataclass(frozen=True)
class Edition:
    """An edition of the paper, with the law that its Definition 2 gives to a sensing matrix."""

    name: str
    suffix: str
    sensing: tc.Region

    def id(self, stem: str) -> str:
        """The id of this edition's form of a claim."""
        return stem + self.suffix

    def ids(self, *stems: str) -> list[str]:
        """The ids of this edition's forms of several claims."""
        return [self.id(stem) for stem in stems]

    def revised(self, stem: str) -> str | None:
        """The id of the earlier claim that this edition's form replaces."""
        return stem if self.suffix else None

    def cite(self, places: dict[str, str]) -> dict[str, str]:
        """Where this form is printed. The journal's appendix repeats the preprint's wording."""
        return {self.name: places[self.name]} if self.suffix else places

    def ensemble(self, entries: str = "gaussian") -> Ensemble:
        """The simulator's sensing matrices."""
        return Ensemble(self.name, entries)

    def law(self, entries: tuple[str, ...] = ENTRIES) -> tc.Law:
        """The same matrices, for exact moments."""
        return tc.Law(entries, _averaged if self.name == "journal" else _mirrored)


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
    "",
    tc.Region(
        "The preprint's sensing matrices",
        [],
        note=f"A is symmetric, with independent entries on and above the diagonal. {_READING}",
    ),
)
JOURNAL = Edition(
    "journal",
    ".journal",
    tc.Region(
        "The journal's sensing matrices",
        [],
        note=f"A = (R + Rᵀ)/2, where the entries of R are independent. {_READING}",
    ),
)


def diagonal_part(M: tc.Expr, E: Callable[[tc.Expr], tc.Expr]) -> tc.Expr:
    """diag(M), written as the mean of SMS over the diagonal matrices of signs in `SIGNS`."""
    return tc.named(f"diag_{M!r}", E(_S @ M @ _S), tex=rf"\mathrm{{diag}}({M!r})")


DIRECTIONS = ("corner", "swap", "flat", "identity", "generic")


def direction(name: str, d: int) -> Array:
    """A symmetric U of Frobenius norm 1. The diagonal ones are a special case in the preprint."""
    first, second = np.eye(d)[:2]
    shapes = {
        "corner": np.outer(first, first),
        "swap": np.outer(first, second),
        "flat": np.ones((d, d)),
        "identity": np.eye(d),
        "generic": np.random.default_rng(d).standard_normal((d, d)),
    }
    M: Array = shapes[name] + shapes[name].T
    return M / float(np.linalg.norm(M))


def affordable(d: int, n: int = 1, entries: str = "gaussian") -> int:
    """A number of trials that costs about the same at every size."""
    drawn = 1 if entries == "gaussian" else max(1, n // 10)
    return min(20_000, 750_000 // (d * d * drawn))
