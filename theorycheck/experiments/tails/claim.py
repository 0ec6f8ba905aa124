"""What the two kinds of tail claim share: the statement, and drawing from its sampler."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Unpack

from flint import arb, ctx

from ...claims.base import Metadata
from ...claims.regions import Given
from ...errors import InputError
from ...expr.nodes import Operand
from ...expr.operands import as_scalar
from ...expr.typeset import Typesetter
from ...kernel.evaluator import Evaluator
from ...kernel.reals import OutsideDomain, Real, Undefined
from ...results import Description
from ...settings import Settings
from ..confidence import scaled
from ..formulas import written_out
from ..parametric import BITS, Parametric
from ..points import Point, arguments, key, show
from .events import Event

Trials = int | Callable[..., int]

_SIGNS = {">": (">", r"\gt"), ">=": ("≥", r"\ge"), "<": ("<", r"\lt"), "<=": ("≤", r"\le")}
_FEWEST_TRIALS = 20


class TailClaim(Parametric):
    """An event and a bound on its probability. The formulas are the threshold and that bound."""

    kind = "tail"

    def __init__(
        self,
        id: str,
        event: Event,
        probability: Operand,
        trials: Trials,
        given: Given,
        **metadata: Unpack[Metadata],
    ) -> None:
        if not isinstance(event, Event):
            raise InputError(
                f"Claim {id} needs an event, with the statistic on the left: "
                "tc.Statistic(name, sample) >= threshold."
            )
        bound = as_scalar(probability, "A probability")
        super().__init__(id, [event.threshold, bound], given, **metadata)
        self.statistic, self.sign, self.trials = event.statistic, event.sign, trials

    def describe(self) -> Description:
        return self.quantified("", "")

    def quantified(self, text: str, tex: str) -> Description:
        """The description, with a quantifier in front."""
        typeset = Typesetter(self.roots)
        threshold, bound = (typeset.formulas[formula] for formula in self.formulas)
        label, (sign, tex_sign) = self.statistic.label, _SIGNS[self.sign]
        event = rf"\mathbb{{P}}\left({label.tex} {tex_sign} {threshold.tex}\right)"
        return self.description(
            typeset,
            f"{text}P({label.text} {sign} {threshold.text}) ≤ {bound.text}",
            [rf"{tex}{event} \le {bound.tex}"],
            label.where,
        )

    def exact_sides(self, at: Evaluator, point: Point) -> list[Real]:
        """The threshold and the bound at a point, from its evaluator."""
        return [at(written_out(formula, point)) for formula in self.formulas]

    def sides(self, point: Point) -> tuple[float, float]:
        """The floats nearest to the exact threshold and bound at a point, or else `Undefined`."""
        remedy = f"at {show(point)}. Leave that point out, or exclude it with `given`."
        try:
            with ctx.workprec(BITS):
                threshold, bound = map(arb, self.exact_sides(self.exactly(point), point))
        except OutsideDomain as error:
            raise InputError(f"In claim {self.id}, {error} {remedy}") from None
        if bound < 0:
            raise InputError(f"Claim {self.id} has the probability {float(bound)} {remedy}")
        if any(x.rel_accuracy_bits() < 53 and float(x.rad()) for x in (threshold, bound)):
            raise Undefined(f"balls cannot pin down the threshold or the bound at {show(point)}")
        return float(threshold), float(bound)

    def passed(self, point: Point) -> Point:
        """The parameters that the draws depend on."""
        return arguments(self.statistic.sample, point, skip=2)

    def usual_trials(self, point: Point) -> int:
        """The number of draws at standard effort."""
        usual = self.trials
        if callable(usual):
            usual = usual(**arguments(usual, self.passed(point), skip=0))
        if not (isinstance(usual, int) and usual > 0):
            raise InputError(f"Claim {self.id} has trials = {usual!r}; give a positive int.")
        return usual

    def first_trials(self, point: Point, settings: Settings) -> int:
        """The number of draws that a point starts with."""
        return scaled(self.usual_trials(point), settings, _FEWEST_TRIALS)

    def draw(self, point: Point, size: int, settings: Settings, *stream: object) -> list[Any]:
        """Batches of `size` draws in all, which are independent for each `stream`."""
        passed, usual = self.passed(point), self.usual_trials(point)
        rng = settings.rng(self.id, key(passed), *stream)
        # The sampler is never asked for more than it was written for.
        sizes = [min(usual, size - done) for done in range(0, size, usual)]
        return [self.statistic.draw(rng, batch, passed) for batch in sizes]
