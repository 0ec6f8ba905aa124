"""Real iterates: do the one-step errata matter in a run?

A counterexample to a one-step lemma may lie where FGD never goes. This page evaluates the very same
statements at the iterates of runs, and checks two things that other pages take for granted.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

import theorycheck as tc
from theorycheck import sensing

from .. import lemma2, lemma3, lemma6, lemma7
from ..notation.editions import EDITIONS, JOURNAL, PREPRINT
from ..notation.theorem import E_TEX, ROUNDING, THEOREM_1, eta, sigma_r, t
from . import Array
from .rays import every_start
from .runs import STARTS, USUAL, Case, setting

ONE_STEP: list[tc.Claim] = [
    *(lemma2.signal, lemma2.cross, lemma2.tail_size, lemma2.tail_error),
    *(lemma6.signal, lemma6.cross_S, lemma6.cross_T, lemma6.tail_size),
    *(*lemma3.signal.values(), *lemma3.cross.values()),
    *(*lemma3.excess.values(), *lemma7.stays.values()),
]

_GROUPS = {
    "Journal's ensemble, generic starts": (JOURNAL, ["generic"] * 4),
    "Journal's ensemble, adversarial starts": (JOURNAL, STARTS[1:]),
    "Preprint's ensemble, all starts": (PREPRINT, STARTS),
}
_MOST_STEPS = 50_000


def iterates(rng: Generator, case: Case) -> dict[str, Array]:
    """The variables of the one-step lemmas along a run, in the eigenbasis of its target."""
    run = case.run(rng, min(3 * case.horizon, _MOST_STEPS), points=200)
    target = run.problem.target
    fixed = {"D_S": target.D_S, "D_T": target.D_T, "n": case.n, "sigma": case.sigma}
    return {
        "S": run.S,
        "T": run.T,
        "Delta": target.basis.T @ run.Delta @ target.basis,
        **{name: np.array([value] * len(run.times), float) for name, value in fixed.items()},
    }


def _failures(audit: tc.Settings) -> Iterator[tc.Table]:
    runs = [
        (group, iterates(audit.rng("iterates", group, kappa, more, i), Case(**given)))
        for (group, (edition, starts)), kappa, more in product(
            _GROUPS.items(), (1, 10), ({}, {"n": 1e18})
        )
        for i, given in enumerate(setting(edition, kappa=kappa, start=s, **more) for s in starts)
    ]
    groups = np.concatenate([[group] * len(run["n"]) for group, run in runs])
    members = [groups == group for group in _GROUPS]
    values = {name: np.concatenate([run[name] for _, run in runs]) for name in runs[0][1]}
    rows: list[list[Any]] = []
    for claim in ONE_STEP:
        seen = tc.margins(claim.with_constants(audit.constants), USUAL, values)
        counts = [f"{seen.violated[at].sum():,} of {seen.admissible[at].sum():,}" for at in members]
        worst = np.nanmin(seen.margin) if seen.admissible.any() else None
        rows.append([claim.id, *counts, worst])
    yield tc.Table(
        title="How often each one-step lemma fails on real iterates",
        columns=["Claim", *_GROUPS, "Worst margin"],
        rows=rows,
        caption=(
            f"Failures beyond rounding, out of the iterates that meet the claim's hypotheses. The "
            f"{len(groups):,} iterates are from {len(runs)} runs at d = 4, κ = 1 and 10, and the "
            "least n and n = 1e18. Half are spaced evenly in t, and half evenly in log t."
        ),
    )


def _errors(rng: Generator, **parameters: Any) -> Iterator[dict[str, Any]]:
    for run in Case(**parameters).trace(rng, 5000):
        yield {"t": run.times[1:], "e_t": run.error[1:]}


def _distances(rng: Generator, **parameters: Any) -> dict[str, Any]:
    case = Case(**parameters)
    run = case.run(rng, 5 / (case.eta * case.scales.s), points=200)
    end = run.problem.minimiser(case.k)
    return {"t": run.times, "g_t": sensing.symmetric_norms(run.E - end.E)}


in_the_basin = tc.Trajectory(
    "iterates.basin",
    _errors,
    tc.scalar("e_t", 0) <= sensing.BASIN_RADIUS * sigma_r,
    over=every_start(JOURNAL),
    runs=5,
    rounding=ROUNDING,
    given=THEOREM_1,
    where=[E_TEX, r"e_t = \lVert E_t \rVert"],
    role="aside",
    note=(
        "The one-step lemmas assume that the iterate is in the basin, and Assumption 1 says so "
        "only of the first. With the journal's ensemble a run that starts on its edge stays inside."
    ),
    exhibits=[_failures],
)

to_the_minimiser = tc.Trajectory(
    "iterates.limit",
    _distances,
    tc.scalar("g_t", 0) <= 1 / (eta * t),
    when=t > 0,
    over=[
        setting(edition, d=3, r=1, k=2, sigma=sigma, start=start)
        for edition in EDITIONS
        for sigma, start in ((1, "generic"), (1e4, "tail"))
    ],
    failure=0.5,
    runs=5,
    given=THEOREM_1,
    where=[r"g_t = \lVert F_t F_t^\top - \hat{F} \hat{F}^\top \rVert", r"\hat{F} = \arg\min L"],
    role="aside",
    note=(
        "Claims about t → ∞ are measured at the factor of least loss, and are about medians. This "
        "checks that most runs go there at the rate 1/t: at 200 steps of each, until the bound is "
        "a fifth of s. A run can lag, when the noise has two nearly equal directions to offer T."
    ),
)
