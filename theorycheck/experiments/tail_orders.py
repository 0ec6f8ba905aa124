"""Claims that a tail bound holds for some value of a constant."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from ..claims.base import Metadata
from ..claims.regions import Given
from ..errors import InputError
from ..expr.graph import variables
from ..expr.nodes import Expr, Operand
from ..expr.reference import evaluate
from ..expr.symbols import symbol
from ..results import Description, Finding
from ..settings import Settings
from .confidence import Estimate, Floats, clopper_pearson
from .events import Event, count
from .points import Point, Ray, key, show
from .tail_claims import TailClaim, Trials
from .trends import checked_rays, judge

# The values of the constant that are tried, about 1% apart.
_VALUES = np.geomspace(1e-9, 1e9, 4097)


class TailOrder(TailClaim):
    """The claim that `event` has at most the given `probability`, for some positive constant.

    `for_some` is that constant, a `tc.scalar`; the bound should get easier as it grows. Its least
    value that fits is followed along `rays`, and judged as a `Rate`'s constant is.
    """

    def __init__(
        self,
        id: str,
        event: Event,
        probability: Operand,
        *,
        for_some: Expr,
        rays: Ray | Sequence[Ray],
        trials: Trials = 2_000,
        given: Given = (),
        **metadata: Unpack[Metadata],
    ) -> None:
        super().__init__(id, event, probability, trials, given, **metadata)
        hypotheses = self.roots[len(self.formulas) :]
        if for_some not in variables(self.formulas) or for_some in variables(hypotheses):
            raise InputError(
                f"In claim {id}, `for_some` must be a tc.scalar that is in the threshold or the "
                "probability, and not in `given`."
            )
        self.unknown: str = for_some.data.name
        self.rays = checked_rays(id, rays)
        self.require((point for ray in self.rays for point in ray.points), free=[self.unknown])

    def describe(self) -> Description:
        return self.quantified(f"∃ {self.unknown}: ", rf"\exists {symbol(self.unknown)} : \quad ")

    def run(self, settings: Settings) -> Finding:
        samples: dict[object, Floats] = {}
        unresolved = set()

        def gauge(point: Point, look: int, chance: float) -> Estimate:
            if (index := (key(self.passed(point)), look)) not in samples:
                samples[index] = self.sample(point, settings, look)
            fitted = self._fit(point, samples[index], chance)
            if look == 0 and fitted.high == math.inf:
                unresolved.add(key(point))
            return fitted

        finding = judge(self, self.rays, gauge, name=f"the least {self.unknown} that fits")
        remark = (
            f" At {len(unresolved)} points the claimed tail is below the resolution of the run, "
            "so that value is an underestimate."
        )
        return replace(
            finding,
            points=sum(map(len, samples.values())),
            reason=finding.reason + remark * bool(unresolved),
        )

    def _fit(self, point: Point, ordered: Floats, chance: float) -> Estimate:
        """The value of the constant from which the sample meets the bound, with its limits."""
        thresholds, bounds, _ = np.broadcast_arrays(
            *(evaluate(formula, {**point, self.unknown: _VALUES}) for formula in self.formulas),
            _VALUES,
        )
        hits = count(self.sign, ordered, thresholds)
        distinct, place = np.unique(hits, return_inverse=True)
        low, high = (limit[place] for limit in clopper_pearson(distinct, len(ordered), chance))
        fits = _after_last(~(hits / len(ordered) <= bounds) | np.isnan(thresholds))
        if fits == len(_VALUES):
            raise InputError(
                f"No value of {self.unknown} up to {_VALUES[-1]:g} fits claim {self.id} at "
                f"{show(point)}. Write the bound so that a greater value weakens it."
            )
        broken = _after_last(low > bounds)
        safe = _VALUES[fits:][high[fits:] <= bounds[fits:]]
        return Estimate(
            float(_VALUES[broken - 1]) if broken else 0.0,
            float(_VALUES[fits]),
            float(safe.min(initial=math.inf)),
        )


def _after_last(flags: Any) -> int:
    return int(np.flatnonzero(flags).max(initial=-1)) + 1
