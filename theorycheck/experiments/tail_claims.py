"""What the two kinds of tail claim share: the statement, and drawing from its sampler."""

from __future__ import annotations

from collections.abc import Callable
from typing import Unpack

import numpy as np

from ..claims.base import Metadata
from ..claims.regions import Given
from ..errors import InputError
from ..expr.nodes import Operand
from ..expr.operands import as_scalar
from ..expr.reference import evaluate
from ..expr.typeset import Typesetter
from ..results import Description
from ..settings import Settings
from .confidence import Floats, scaled
from .events import Event
from .parametric import Parametric
from .points import Point, arguments, key, show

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

    def sides(self, point: Point) -> tuple[float, float]:
        """The threshold and the claimed probability at a point."""
        threshold, bound = (float(evaluate(formula, point)) for formula in self.formulas)
        if np.isnan(threshold) or not bound >= 0:
            raise InputError(
                f"Claim {self.id} has the threshold {threshold} and the probability {bound} at "
                f"{show(point)}. Leave that point out, or exclude it with `given`."
            )
        return threshold, bound

    def passed(self, point: Point) -> Point:
        """The parameters that the draws depend on."""
        return arguments(self.statistic.sample, point, skip=2)

    def sample(self, point: Point, settings: Settings, look: int, stream: int = 0) -> Floats:
        """Sorted draws, independent for each look and stream. Each look takes more than the last.

        Quick effort shrinks only the first look, so that a refutation is as easy to confirm.
        """
        passed = self.passed(point)
        usual = self.trials
        if callable(usual):
            usual = usual(**arguments(usual, passed, skip=0))
        if not (isinstance(usual, int) and usual > 0):
            raise InputError(f"Claim {self.id} has trials = {usual!r}; give a positive int.")
        total = scaled(usual, settings, _FEWEST_TRIALS)
        if look:
            total = max(total, usual) * 4 ** (look - 1)
        rng = settings.rng(self.id, key(passed), look, stream)
        # The sampler is never asked for more than it was written for.
        sizes = [min(usual, total - done) for done in range(0, total, usual)]
        return np.sort(np.concatenate([self.statistic.draw(rng, size, passed) for size in sizes]))
