"""Claims that a tail bound holds for some value of a constant."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from typing import Any, Unpack

import numpy as np

from ...claims.base import Metadata
from ...claims.regions import Given
from ...errors import InputError
from ...expr.graph import variables
from ...expr.nodes import Expr, Operand
from ...expr.symbols import symbol
from ...results import Description, Finding
from ...settings import Settings
from ..confidence import REPLICAS, WORK, Estimate, Floats
from ..formulas import evaluate
from ..points import Point, key, show
from ..rates.curves import NOTICED
from ..rates.rays import Ray, checked_rays
from ..rates.verdict import judge
from .claim import TailClaim, Trials
from .draws import Draws
from .events import Event
from .observations import VACUOUS

# The values of the constant that are tried: 4% apart, and 0.04% apart near the least that fits.
_VALUES, _NEARBY = np.geomspace(1e-9, 1e9, 1025), np.geomspace(0.8, 1.2, 1025)
# Those that are tried if the least that fits is not among the first.
_FURTHER = np.geomspace(1e-45, 1e45, 5121)
# A point in doubt gets up to this many times its first draws.
_MOST_TIMES = 64
# The chance that a normal variable is a standard deviation or more above its mean.
_ONE_DEVIATION = 0.16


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
        self._greatest = math.inf if for_some.data.high is None else for_some.data.high
        self.rays = checked_rays(id, rays)
        self.require((point for ray in self.rays for point in ray.points), free=[self.unknown])

    def describe(self) -> Description:
        return self.quantified(f"∃ {self.unknown}: ", rf"\exists {symbol(self.unknown)} : \quad ")

    def run(self, settings: Settings) -> Finding:
        batches: dict[object, list[Any]] = {}

        def drawn(point: Point, size: int) -> list[Any]:
            """The draws of the first look, and of each doubling up to `size` times as many."""
            earlier = drawn(point, size // 2) if size > 1 else []
            if (index := (key(self.passed(point)), size)) not in batches:
                more = (size - size // 2) * self.first_trials(point, settings)
                batches[index] = self.draw(point, more, settings, size)
            return earlier + batches[index]

        @cache
        def profile(place: Any, size: int) -> Profile:
            return self._profile(dict(place), Draws(drawn(dict(place), size)))

        finding = judge(
            self,
            self.rays,
            lambda point, size: profile(key(point), size),
            # Quick effort shrinks the first look, but not the last.
            most=_MOST_TIMES * max(1, 1 / WORK[settings.effort]),
            name=f"the least {self.unknown} that fits",
        )
        finding = replace(finding, points=sum(map(len, chain(*batches.values()))))
        if finding.verdict != "held":
            return finding
        profiles = [profile(key(point), 1) for ray in self.rays for point in ray.points]
        if all(first.vacuous for first in profiles):
            return replace(finding, verdict="inconclusive", reason=VACUOUS)
        if (needed := max(first.limits(NOTICED).value for first in profiles)) > self._greatest:
            reason = (
                f"It needs {self.unknown} of about {needed:.3g}, which is past its declared range. "
                "Leave the upper bound out, or test that value with a tc.TailBound."
            )
            return replace(finding, verdict="inconclusive", reason=reason)
        return finding

    def _profile(self, point: Point, draws: Draws) -> Profile:
        def tried(values: Floats) -> Profile:
            thresholds, bounds = (
                evaluate(formula, {**point, self.unknown: values}) for formula in self.formulas
            )
            bounds = np.where(np.isnan(thresholds), np.nan, bounds)
            hits, bounds, _ = np.broadcast_arrays(
                draws.count(self.sign, thresholds), bounds, values
            )
            return Profile(values, bounds, hits, len(draws))

        coarse = tried(_VALUES)
        if coarse.fits == len(_VALUES) and np.any(coarse.hits / len(draws) <= coarse.bounds):
            raise InputError(
                f"Claim {self.id} fits small values of {self.unknown} at {show(point)}, but not "
                "large ones. Write the bound so that a greater value weakens it."
            )
        if not coarse.encloses:
            coarse = tried(_FURTHER)
        if not coarse.encloses:
            return coarse
        return tried(np.union1d(coarse.values, coarse.values[coarse.fits] * _NEARBY))


@dataclass(frozen=True)
class Profile:
    """The bound at each value of the constant, and how often in `trials` the event happened."""

    values: Floats
    bounds: Floats
    hits: Any
    trials: int

    @property
    def fits(self) -> int:
        """The place of the value from which the sample meets the bound."""
        return _after_last(~(self.hits / self.trials <= self.bounds))

    @property
    def encloses(self) -> bool:
        """Whether that value lies between the ends of `values`."""
        return 0 < self.fits < len(self.values)

    @property
    def vacuous(self) -> bool:
        """Whether it does so only where the bound is 1 or more."""
        return bool(np.all(self.bounds[self.fits :][:1] >= 1))

    def limits(self, chance: float) -> Estimate:
        """That value with its limits, or 0 where the smallest that was tried will do."""
        too_many, too_few = self._chances
        fits, broken = self.fits, _after_last(too_many < chance)
        safe = fits + np.flatnonzero(too_few[fits:] <= chance)
        return Estimate(
            float(self.values[broken - 1]) if broken else 0.0,
            math.inf if fits == len(self.values) else float(self.values[fits]) if fits else 0.0,
            math.inf if not len(safe) else float(self.values[safe[0]]) if safe[0] else 0.0,
        )

    @cached_property
    def replicas(self) -> Floats:
        """That value, and then log-normal ones with the spread of its limits."""
        low, value, high = self.limits(_ONE_DEVIATION)
        # The draws at different points are independent, so their replicas must be too.
        normal = np.random.default_rng(self.hits).standard_normal(REPLICAS)
        return np.append(value, value * np.divide(high, low) ** (normal / 2))

    @cached_property
    def _chances(self) -> tuple[Floats, Floats]:
        """The chances of at least and of at most so many hits, were each bound exact."""
        from scipy.special import bdtr, bdtrc

        p = np.clip(self.bounds, 0, 1)
        too_few = np.where(p == 1, 0.0, bdtr(self.hits, self.trials, p))
        return bdtrc(self.hits - 1, self.trials, p), too_few


def _after_last(flags: Any) -> int:
    return int(np.flatnonzero(flags).max(initial=-1)) + 1
