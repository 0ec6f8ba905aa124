"""Runs of FGD inside the hypotheses of Theorem 1, with σ_r = 1 and σ₁ = κ."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

import theorycheck as tc
from theorycheck import sensing

from ..notation.editions import Edition
from ..notation.scales import FLOATS, Scales, scales
from . import Array

STARTS = ("generic", "signal", "cross", "tail", "corner")


@dataclass(frozen=True, kw_only=True)
class Case:
    """The parameters of a run. `residual` is the size of D_T's eigenvalues, in units of s.

    `start` is one of `STARTS`, or a factor in the eigenbasis of the target.
    """

    ensemble: str
    d: int
    r: int
    k: int
    kappa: float
    sigma: float
    n: float
    start: str | Array = "generic"
    residual: float = 0.0

    @property
    def eta(self) -> float:
        return 1 / (100 * self.kappa)

    @property
    def scales(self) -> Scales[float]:
        return scales(self.d, self.k, self.n, self.kappa, self.sigma, FLOATS)

    @property
    def eps_comp(self) -> float:
        """The journal's ε_comp. The preprint's lacks the second term."""
        return self.kappa * self.scales.q + self.scales.eps_stat

    @property
    def floor(self) -> float:
        """The error 50ε_stat, below which Lemma 3 no longer applies."""
        return 50 * self.scales.eps_stat

    @property
    def horizon(self) -> float:
        """The count of steps σ₁/ε_stat, from which Theorem 1(b) applies."""
        return self.kappa / self.scales.eps_stat

    @property
    def spectrum(self) -> tuple[Array, float]:
        """The eigenvalues of D_S, from κ down to 1, and the one of D_T."""
        return np.geomspace(self.kappa, 1, self.r), self.residual * self.scales.s

    def problem(self, rng: Generator) -> sensing.Problem:
        """A target in a random basis, and n measurements of it."""
        target = sensing.Target.random(rng, self.d, *self.spectrum)
        ensemble = sensing.Ensemble(self.ensemble)
        return sensing.Problem.sample(rng, target, ensemble, n=self.n, sigma=self.sigma)

    def first_iterate(self, rng: Generator, target: sensing.Target) -> Array:
        """The given start, or one on the edge of the basin, chosen without looking at the data.

        Each adversarial start spends the whole radius where convergence is slowest: on the
        weakest direction of SSᵀ or of STᵀ, on every spare column of T, or on SSᵀ and TTᵀ at once.
        """
        if not isinstance(self.start, str):
            return target.basis @ self.start
        if self.start == "generic":
            return sensing.basin_start(rng, target, self.k)
        radius, weakest = sensing.BASIN_RADIUS, self.r - 1
        signal, cross, tail = np.zeros((3, self.d, self.k))
        signal[weakest, weakest] = math.sqrt(1 - radius) - 1
        cross[self.r, weakest] = radius
        tail[self.r :, self.r :] = math.sqrt(radius) * np.eye(self.d - self.r, self.k - self.r)
        moves = {"signal": signal, "cross": cross, "tail": tail, "corner": signal + tail}
        return sensing.start_along(target, target.basis @ moves[self.start])

    def run(self, rng: Generator, steps: float, points: int = 100) -> sensing.Curves:
        """A fresh run, thinned."""
        problem = self.problem(rng)
        F0 = self.first_iterate(rng, problem.target)
        return problem.run(F0, step=self.eta, iterations=math.ceil(steps), points=points)

    def trace(self, rng: Generator, steps: float) -> Iterator[sensing.Curves]:
        """Every step of a fresh run, in stretches that overlap by one."""
        problem = self.problem(rng)
        F0 = self.first_iterate(rng, problem.target)
        return problem.trace(F0, step=self.eta, iterations=math.ceil(steps), chunk=2500)

    def onward(self, run: sensing.Curves) -> list[sensing.Curves]:
        """Stand-ins for all the steps from a run's last on: a quarter as many again, and t = ∞."""
        steps = math.ceil(run.times[-1] / 4)
        later = run.problem.run(run.factor, step=self.eta, iterations=steps, points=20)
        return [later, run.problem.minimiser(self.k)]


USUAL = {"d": 4, "r": 2, "k": 3, "kappa": 1, "sigma": 1}


def fewest_samples(given: dict[str, Any], power: int = 1) -> float:
    """A round sample size just above the one that Theorem 1 asks for, with k to this `power`."""
    size = given["k"] ** power * given["d"] * math.log(given["d"]) ** 3
    least = 1000**2 * size * (given["kappa"] * max(1, given["sigma"])) ** 2
    return float(f"{1.06 * least:.2g}")


def setting(edition: Edition, **changes: Any) -> dict[str, Any]:
    """The usual parameters with some changed, and unless it is one of them, the least n."""
    given = {"ensemble": edition.name, **USUAL, **changes}
    return given if "n" in given else given | {"n": fewest_samples(given)}


def ray(
    edition: Edition, parameter: str, values: Sequence[float], *, power: int = 1, **changes: Any
) -> tc.Ray:
    """A ray from the usual parameters. A change may be a function of the one that varies.

    Unless n is given, it is the least allowed at each point.
    """
    given = {"ensemble": edition.name, **USUAL, **changes}

    def fewest(x: float) -> float:
        at = {name: value(x) if callable(value) else value for name, value in given.items()}
        return fewest_samples(at | {parameter: x}, power)

    return tc.Ray(parameter, values, **given | {"n": given.get("n", fewest)})
