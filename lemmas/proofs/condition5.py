"""Condition (5): the sample gradient stays near the population gradient along a run

Lemma 3 assumes a bound on Δ_t, and the proof of Theorem 1 sets out to establish it at every step
above the statistical error. Here it is measured at each such step of a run, up to step 20,000.
Runs with a small κ and the least n reach the statistical error by then, and the others do not.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import theorycheck as tc
from theorycheck.sensing import EDITIONS, JOURNAL, sample_noise, symmetric_norms

from .editions import Array, affordable
from .runs import D_TEX, HYP, ROUNDING, STARTS, Case, d, eps_stat, in_edition, q, s, setting

D, delta = tc.scalar("D_t", 0), tc.scalar("delta_t", 0)

WEIGHTS = {"preprint": (10, 4), "journal": (5, 1)}
"""The multiples of qD_t and of s in each edition's condition."""

_MOST_STEPS = 20_000


def _above_the_floor(rng: Generator, **parameters: Any) -> Iterator[dict[str, Any]]:
    """Each step of a run until D_t is down to 50ε_stat, or for as long as is affordable."""
    case = Case(**parameters)
    first: Array | None = None
    for run in case.trace(rng, min(1.25 * case.kappa / case.eps_stat, _MOST_STEPS)):
        first = run.D[:1] if first is None else first
        now = {"t": run.times, "D_t": run.D, "delta_t": run.delta_norm}
        yield {name: curve[:-1] for name, curve in now.items()} | {"D_t+1": run.D[1:], "D_0": first}
        if run.D[-1] <= 50 * case.eps_stat:
            return


def settings(ensemble: str) -> list[dict[str, Any]]:
    """Every start at small and large κ, and then loud noise, a huge n, and other sizes."""
    return [
        *(setting(ensemble, kappa=kappa, start=STARTS) for kappa in (1, 30, 1000, 100_000)),
        setting(ensemble, n=1e18, start=["generic", "corner"]),
        setting(ensemble, d=2, r=1, k=2, sigma=100, start="tail"),
        setting(ensemble, sigma=100, start="tail"),
        setting(ensemble, d=8, k=8, kappa=3, start="corner"),
    ]


def at_every_step(
    edition: str, conclusion: tc.Relation, *, id: str, note: str, **more: Any
) -> tc.Trajectory:
    """A step of the proof about runs above the floor, which may fail with chance d^(−c)."""
    return tc.Trajectory(
        id,
        _above_the_floor,
        conclusion,
        over=settings(edition),
        failure=tc.exp(-tc.constant("c", 0.25) * tc.log(d)),
        runs=5,
        rounding=ROUNDING,
        given=HYP,
        role="step",
        note=f"The failure probability is d^(−c) for an unspecified c. We take c = 1/4. {note}",
        **more,
    )


def _exponents(audit: tc.Settings) -> Iterator[tc.Table]:
    rows: list[list[Any]] = []
    n = 10**12
    for size in (2, 3, 4, 6, 8, 12, 16):
        rng, trials = audit.rng("exponents", size), affordable(size)
        norms = symmetric_norms(sample_noise(rng, JOURNAL, d=size, n=n, sigma=1, trials=trials))
        share = np.mean(norms > np.sqrt(size * np.log(size) / n))
        rows.append([size, trials, share, -np.log(share) / np.log(size)])
    yield tc.Table(
        title="The exponent c that the noise allows",
        columns=["d", "Data sets", "Share with noise above s", "Greatest c"],
        rows=rows,
        caption=(
            "As n grows, the term in D_t vanishes at the last steps above 50ε_stat, and (5) comes "
            "down to the averaged noise having norm at most s. Small d sets the limit on c."
        ),
    )


def _condition(edition: str) -> tc.Trajectory:
    slope, offset = WEIGHTS[edition]
    notes = {
        "preprint": "It fails in every run, so no c > 0 would do.",
        "journal": (
            "The noise term alone is about √(2d/n)·σ, which exceeds s in a good share of runs "
            "while log d < 2. So a c much above 1/2 would be false at small d, but no value of c "
            "is printed. The share falls faster than any power of d after that."
        ),
    }
    return at_every_step(
        edition,
        delta <= slope * q * D + (s if offset == 1 else offset * s),
        when=D > 50 * eps_stat,
        where=[D_TEX, r"\delta_t = \lVert \Delta_t \rVert"],
        note=notes[edition],
        exhibits=[_exponents] if edition == "journal" else [],
        **in_edition(
            edition,
            "condition5",
            cite=("eq. (5), p. 10, and B.2, pp. 27–29", "eq. (5), p. 13, and B.2, pp. 33–35"),
            uses=["lemma4", "lemma12.eq35", "lemma5"],
            errata=(
                "The ensemble is not isotropic, so Δ_t tends to E_t − diag(E_t) as n grows, "
                "while the bound tends to zero. The order is wrong, not only a constant.",
                None,
            ),
        ),
    )


conditions = [_condition(edition) for edition in EDITIONS]
