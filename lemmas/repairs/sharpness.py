"""Repairs that show how tight they are, and tables of the values at which claims start to fail."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import inf

import theorycheck as tc

Cell = str | int | float | tc.Math | None

_CAPTION = (
    "A value that fails has a certified counterexample. A value that held withstood a search, "
    "which is evidence and not proof."
)


def thresholds(
    title: str,
    pairs: Sequence[tuple[tc.Claim, str]],
    settings: tc.Settings,
    caption: str = "",
    at_most: float | None = None,
) -> Iterator[tc.Table]:
    """A table of the sharp value of each claim's named constant. Quick effort leaves it out."""
    if settings.effort != "quick":
        brackets = [tc.sharpen(claim, name, settings, at_most=at_most) for claim, name in pairs]
        yield _table(title, brackets, caption)


def repair(
    false: tc.Inequality,
    conclusion: tc.Relation,
    *,
    printed: float,
    note: str,
    hardest: Sequence[tc.Relation] = (),
    by: Sequence[tc.Relation | tc.Inequality] = (),
) -> tc.Inequality:
    """`conclusion` under the hypotheses of `false`, with the sharp value of its one new constant.

    With that constant at `printed`, the conclusion is the one that the paper prints.
    `hardest` picks out sizes that get a second sharpening to themselves.
    """

    def tightness(settings: tc.Settings) -> Iterator[tc.Table]:
        if settings.effort == "quick":
            return
        (constant,) = repaired.constants.keys() - false.constants.keys()
        claims = [repaired]
        if hardest:
            claims.append(tc.Inequality(repaired.id, conclusion, given=[false.regions, hardest]))
        # A counterexample at some sizes is one for the whole claim, so the closest of them counts.
        brackets = [tc.sharpen(claim, constant, settings) for claim in claims]
        closest = min(brackets, key=lambda b: inf if b.fails is None else abs(b.fails - b.printed))
        caption = f"The printed statement is the case {constant} = {printed}."
        yield _table("How tight the repair is", [closest], caption)

    repaired = tc.Inequality(
        f"{false.id}.repaired",
        conclusion,
        given=false.regions,
        by=by,
        repairs=false,
        note=note,
        exhibits=[tightness],
    )
    return repaired


def _table(title: str, brackets: Sequence[tc.Bracket], caption: str) -> tc.Table:
    return tc.Table(
        title=title,
        columns=["Claim", "Constant", "Stated", "Sharp", "Held at", "Fails at"],
        rows=[_row(bracket) for bracket in brackets],
        caption=f"{caption} {_CAPTION}".strip(),
    )


def _row(bracket: tc.Bracket) -> list[Cell]:
    if bracket.value is not None:
        sharp = f"{bracket.value:#.3g}".rstrip(".")
    elif bracket.inconclusive:
        sharp = f"inconclusive at {len(bracket.inconclusive)} of {len(bracket.tried)} values"
    elif bracket.holds is None:
        sharp = "no value held"
    else:
        sharp = f"held up to {_digits(max(bracket.tried))}"
    stated, holds, fails = map(_digits, (bracket.printed, bracket.holds, bracket.fails))
    return [bracket.claim, bracket.constant, stated, sharp, holds if bracket.found else None, fails]


def _digits(value: Fraction | None) -> str | None:
    return None if value is None else f"{float(value):g}"
