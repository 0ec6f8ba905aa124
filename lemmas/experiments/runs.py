"""Runs of FGD inside the hypotheses of Theorem 1, and the notation of the claims about them.

Scaling X* and σ together scales the whole run, so σ_r = 1 throughout and σ₁ = κ.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

import theorycheck as tc
from theorycheck import sensing

from .editions import JOURNAL, PREPRINT, Array
from .sampling import C_1

d, r, k, n = (tc.integer(name, 1) for name in "drkn")
kappa, sigma, t = tc.scalar("kappa", 1), tc.scalar("sigma", 0), tc.integer("t", 0)
sigma_r = tc.named("sigma_r", 1)
sigma_1 = tc.named("sigma_1", kappa * sigma_r)
eta = tc.named("eta", 1 / (100 * sigma_1))
q = tc.named("q", tc.sqrt(k * d * tc.log(d) / n))
s = tc.named("s", tc.sqrt(d * tc.log(d) / n) * sigma)
eps_stat = tc.named("epsilon_stat", kappa * s)

# The errors are small differences between entries of size σ₁.
ROUNDING = 4e-15 * kappa

E_TEX = r"E_t = F_t F_t^\top - X^\ast"
M_TEX = r"M_t = \max(\lVert S_t S_t^\top - D_S \rVert, \lVert S_t T_t^\top \rVert)"
D_TEX = (
    r"D_t = \max(\lVert S_t S_t^\top - D_S \rVert, \lVert S_t T_t^\top \rVert, "
    r"\lVert T_t T_t^\top \rVert)"
)


def _hypotheses(name: str, rank: tc.Expr) -> tc.Region:
    noise = tc.max(1, sigma**2 / sigma_r**2)
    return tc.Region(
        name,
        [r < k, k <= d, n > C_1 * rank * kappa**2 * d * tc.log(d) ** 3 * noise],
        note=(
            "Runs take the step 1/(100σ₁) from the edge of Assumption 1, with Gaussian entries and "
            "noise, a target in a random basis, and C₁ = 1000² as in the proof. D_T is 0, unless a "
            "setting gives a residual: the size of its eigenvalues, in units of σ√(d log d/n)."
        ),
    )


HYP = _hypotheses("Runs under Theorem 1", k)
HYP_SQUARED = _hypotheses("Runs under the journal's Theorem 4(b)", k**2)

STARTS = ("generic", "signal", "cross", "tail", "corner")


@dataclass(frozen=True, kw_only=True)
class Case:
    """The parameters of a run. `residual` is the size of D_T's eigenvalues, in units of s."""

    ensemble: str
    d: int
    r: int
    k: int
    kappa: float
    sigma: float
    n: float
    start: str = "generic"
    residual: float = 0.0

    @property
    def eta(self) -> float:
        return 1 / (100 * self.kappa)

    @property
    def q(self) -> float:
        return math.sqrt(self.k * self.d * math.log(self.d) / self.n)

    @property
    def s(self) -> float:
        return self.sigma * self.q / math.sqrt(self.k)

    @property
    def eps_stat(self) -> float:
        return self.kappa * self.s

    def problem(self, rng: Generator) -> sensing.Problem:
        """A target with eigenvalues from κ down to 1, and n measurements of it."""
        signal = np.geomspace(self.kappa, 1, self.r)
        target = sensing.Target.random(rng, self.d, signal, self.residual * self.s)
        ensemble = sensing.Ensemble(self.ensemble)
        return sensing.Problem.sample(rng, target, ensemble, n=self.n, sigma=self.sigma)

    def first_iterate(self, rng: Generator, target: sensing.Target) -> Array:
        """A point on the edge of the basin, chosen without looking at the data.

        Each adversarial start spends the whole radius where convergence is slowest: on the
        weakest direction of SSᵀ or of STᵀ, on every spare column of T, or on SSᵀ and TTᵀ at once.
        """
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


def setting(ensemble: str, **changes: Any) -> dict[str, Any]:
    """The usual parameters with some changed, and unless it is one of them, the least n."""
    given = {"ensemble": ensemble, **USUAL, **changes}
    return given if "n" in given else given | {"n": fewest_samples(given)}


def ray(
    ensemble: str, parameter: str, values: Sequence[float], *, power: int = 1, **changes: Any
) -> tc.Ray:
    """A ray from the usual parameters. A change may be a function of the one that varies.

    Unless n is given, it is the least allowed at each point.
    """
    given = {"ensemble": ensemble, **USUAL, **changes}

    def fewest(x: float) -> float:
        at = {name: value(x) if callable(value) else value for name, value in given.items()}
        return fewest_samples(at | {parameter: x}, power)

    return tc.Ray(parameter, values, **given | {"n": given.get("n", fewest)})


def in_edition(
    edition: str,
    id: str,
    *,
    cite: tuple[str, str],
    uses: Sequence[str] = (),
    shared: Sequence[str] = (),
    errata: tuple[str | None, str | None] = (None, None),
) -> dict[str, Any]:
    """The id and the references of a claim's form in one edition. Pairs put the preprint first.

    Each of `uses` has a form in each edition too, and the `shared` steps have only one.
    """
    which = sensing.EDITIONS.index(edition)
    printing = (PREPRINT, JOURNAL)[which]
    return {
        "id": printing.id(id),
        "cite": {edition: cite[which]},
        "uses": [*printing.ids(*uses), *shared],
        "erratum": errata[which],
        "revises": printing.revised(id),
    }
