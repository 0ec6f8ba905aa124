"""Finding the value of a constant at which a claim starts to fail."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from .claims.base import Claim
from .claims.propositions import Proposition
from .errors import InputError
from .expr.nodes import Expr
from .expr.numbers import Number, format_number, rational
from .results import Witness
from .settings import Settings


@dataclass(frozen=True)
class Bracket:
    """Where a claim starts to fail as one constant varies.

    At `fails` it has the certified `witness`. At `holds` it withstood a search of `points` points,
    which is evidence and not proof. Either is None if no such value was found.
    """

    claim: str
    constant: str
    printed: Fraction
    holds: Fraction | None
    fails: Fraction | None
    witness: Witness | None
    points: int
    tried: tuple[Fraction, ...]

    @property
    def found(self) -> bool:
        """Whether there is a value on each side."""
        return self.holds is not None and self.fails is not None

    @property
    def value(self) -> float | None:
        """The threshold to three digits, if one was found."""
        if self.holds is None or self.fails is None:
            return None
        return (
            0.0
            if self.holds * self.fails <= 0
            else float(f"{float(self.holds + self.fails) / 2:.3g}")
        )

    def __str__(self) -> str:
        name, ends = (
            self.constant,
            " to ".join(map(format_number, (min(self.tried), max(self.tried)))),
        )
        tried = f"the {len(self.tried)} values tried from {ends}"
        if self.holds is None and self.fails is None:
            return f"{self.claim}: the search was inconclusive at all of {tried} for {name}."
        if self.holds is None:
            return f"{self.claim}: no value of {name} helps. It held at none of {tried}."
        if self.fails is None:
            return f"{self.claim}: no value of {name} breaks it. It failed at none of {tried}."
        return (
            f"{self.claim}: the threshold of {name} is {self.value:#.3g} "
            f"(stated: {format_number(self.printed)}).\n"
            f"  fails at {name} = {format_number(self.fails)}, with a certified counterexample\n"
            f"  held at  {name} = {format_number(self.holds)}, on {self.points:,} points"
        )


def sharpen(
    claim: Claim,
    constant: str | Expr,
    settings: Settings | None = None,
    *,
    at_most: Number | None = None,
) -> Bracket:
    """Bracket, to better than three digits, the threshold of `constant` nearest its stated value.

    Bisection runs on short searches, each of which starts from the counterexamples before it.
    The value that holds is then attacked with the effort of `settings`. No value above `at_most`
    is tried, apart from the stated one.
    """
    settings = settings or Settings()
    name = constant if isinstance(constant, str) else getattr(constant.data, "name", repr(constant))
    if not isinstance(claim, Proposition):
        raise InputError(
            f"Only inequalities and identities can be sharpened, and {claim.id} is a {claim.kind}."
        )
    if name not in claim.constants:
        known = ", ".join(claim.constants) or "none; declare one with tc.constant"
        raise InputError(f"Claim {claim.id} has no constant {name!r}. Its constants: {known}.")
    # Here, so that stating a claim does not load the compiled search.
    from .search.bisection import Bisection

    ceiling = None if at_most is None else rational(at_most)
    trials = Bisection(claim.with_constants(settings.constants), name, settings, ceiling)
    holds, fails = trials.run()
    return Bracket(
        claim.id,
        name,
        trials.printed,
        holds,
        fails,
        witness=None if fails is None else trials.witness(fails),
        points=0 if holds is None else trials.findings[holds].points,
        tried=tuple(sorted(trials.findings)),
    )
