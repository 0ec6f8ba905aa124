"""The abstract: the error in the Frobenius norm, and the steps that reach it

Both editions define Õ as hiding only logarithms, so a factor of κ is not hidden by it.
"""

import math
from collections.abc import Iterator
from typing import Any

from numpy.random import Generator

import theorycheck as tc
from theorycheck.sensing import EDITIONS

from .measurements import errors_after, limit, limit_rays, slow_rays
from .runs import E_TEX, HYP, Case, d, in_edition, k, n, ray, setting, sigma

RATE = k * d * sigma**2 / n
_CITE = ("Abstract, p. 1", "Abstract, p. 1")


def _error(rng: Generator, case: Case, factor: float) -> float:
    """‖E_t‖_F² from `factor` times the abstract's count of steps on."""
    return errors_after(rng, case, factor * math.sqrt(case.n / case.d) / case.sigma).frobenius


def _after_printed_steps(rng: Generator, **parameters: Any) -> float:
    return _error(rng, Case(**parameters), 1)


def _after_enough_steps(rng: Generator, **parameters: Any) -> float:
    return _error(rng, Case(**parameters), parameters["kappa"])


def _from_step(text: str, tex: str) -> tc.Label:
    return tc.Label(
        f"sup ‖E_t‖_F² over t ≥ ({text}/σ)√(n/d)",
        r"\sup_{t \ge t_0} \lVert E_t \rVert_F^2",
        [E_TEX, rf"t_0 = \frac{{{tex}}}{{\sigma}} \sqrt{{n / d}}"],
    )


def _powers_of_kappa(audit: tc.Settings) -> Iterator[tc.Table]:
    kappas = (1, 4, 16)

    def needed(kappa: float, power: float) -> float:
        case = Case(**setting("journal", kappa=kappa, start="tail"))
        error = _error(audit.rng("powers of kappa"), case, kappa**power)
        return error / (case.k * case.d * case.sigma**2 / case.n)

    powers = {"1, as printed": 0, "√κ": 0.5, "κ^0.9": 0.9, "κ, the repair": 1}
    yield tc.Table(
        title="The constant that each count of steps needs",
        columns=["Factor", *(f"κ = {kappa}" for kappa in kappas)],
        rows=[[name, *(needed(kappa, p) for kappa in kappas)] for name, p in powers.items()],
        caption="‖E_t‖_F² over kdσ²/n, after factor × (σ_r/σ)√(n/d) steps. It must stay bounded.",
    )


def _frobenius(edition: str) -> tc.Rate:
    return tc.Rate(
        measure=limit,
        read=lambda errors: errors.frobenius,
        order=RATE,
        logs=1,
        quantity=tc.Label("lim ‖E_t‖_F²", r"\lim_{t \to \infty} \lVert E_t \rVert_F^2", [E_TEX]),
        rays=list(limit_rays(edition).values()),
        given=HYP,
        note="The theorem gives this only with a factor κ², but the limit does not need one.",
        **in_edition(edition, "abstract.frobenius", cite=_CITE, uses=["theorem1b"]),
    )


def _iterations(edition: str) -> tc.Rate:
    return tc.Rate(
        measure=_after_printed_steps,
        order=RATE,
        logs=1,
        quantity=_from_step("σ_r", r"\sigma_r"),
        rays=[ray for name, ray in slow_rays(edition).items() if name != "kappa"],
        given=HYP,
        note="Here κ is fixed. The count of steps is given neither a constant nor a logarithm.",
        **in_edition(edition, "abstract.iterations", cite=_CITE, uses=["theorem1b"]),
    )


frobenius = [_frobenius(edition) for edition in EDITIONS]
iterations = [_iterations(edition) for edition in EDITIONS]

conditioning = tc.Rate(
    "abstract.iterations.kappa.journal",
    _after_printed_steps,
    RATE,
    logs=2,
    quantity=_from_step("σ_r", r"\sigma_r"),
    rays=ray("journal", "kappa", [2, 8, 32], start="tail"),
    given=HYP,
    cite={"journal": "Abstract, p. 1"},
    uses=["theorem1b.journal"],
    erratum=(
        "The order in κ is wrong: after this many steps the spectral error is about 50κσ√(d/n), so "
        "the squared error has a factor κ² that the abstract omits. The theorem itself keeps it."
    ),
    note=(
        "This reads the abstract as uniform in κ, with the theorem's step size. If κ is taken for "
        "a constant, the claim is abstract.iterations.journal. The preprint has the same wording."
    ),
)

conditioning_repaired = tc.Rate(
    "abstract.iterations.kappa.journal.repaired",
    _after_enough_steps,
    RATE,
    notation="Theta",
    quantity=_from_step("σ₁", r"\sigma_1"),
    rays=[
        ray("journal", "kappa", [1, 4, 16], start="tail"),
        ray("journal", "n", [2e8, 2e9, 2e10], kappa=2, start="tail"),
        ray("journal", "sigma", [1, 0.2, 0.04], kappa=2, start="corner"),
        ray("journal", "d", [4, 8, 16], kappa=2, start="corner"),
    ],
    given=HYP,
    repairs=conditioning,
    note=(
        "σ₁ replaces σ_r in the count of steps. It is stated with Θ, from the slowest starts, to "
        "show that no power of κ is to spare."
    ),
    exhibits=[_powers_of_kappa],
)

minimax = tc.NotChecked(
    "The statistical error is minimax optimal up to logarithms (preprint p. 7). The journal "
    "says only that it is almost tight, with a caveat on the sample size (pp. 8–9).",
    "The lower bound is quoted from Candès and Plan (2011). It ranges over all estimators, so no "
    "run of FGD can test it.",
)
