"""Proof of Lemma 11: one measurement ⟨A, U⟩ is sub-Gaussian"""

from typing import Any

import numpy as np

import theorycheck as tc

from ..errata import VARIANCE_PROXY
from ..experiments import Array
from ..experiments.deviations import direction
from ..notation.concentration import size_of_U
from ..notation.editions import EDITIONS, PREPRINT
from ..notation.moments import A, U

tc.defaults(role="step")

t = tc.scalar("t", 0)

PROOF = {"preprint": "proof of Lemma 11, p. 33", "journal": "proof of Lemma 16, p. 39"}

proxy = {
    edition: tc.Moment(
        **edition.prints("lemma11.proxy", **PROOF, reprint=PROOF["journal"]),
        conclusion=lambda E: E(tc.inner(A, U) ** 2) <= tc.norm(U, "fro") ** 2,
        laws={A: edition.law()},
        given=edition.sensing,
        erratum=edition.pick(preprint=VARIANCE_PROXY, journal=None),
        note="The paper says that ⟨A, U⟩ is sub-Gaussian with proxy ‖U‖_F². For a linear form in "
        "independent entries whose proxy is their variance, that is this bound on its variance.",
    )
    for edition in EDITIONS
}

proxy_repaired = tc.Moment(
    "lemma11.proxy.repaired",
    lambda E: E(tc.inner(A, U) ** 2) <= 2 * tc.norm(U, "fro") ** 2,
    laws={A: PREPRINT.law()},
    given=PREPRINT.sensing,
    repairs="lemma11.proxy",
    note="Equality holds when the diagonal of U is zero.",
)


def measurements(rng: np.random.Generator, size: int, U: str) -> Array:
    sizes: Array = np.abs(np.tensordot(PREPRINT.ensemble().draw(rng, 2, size), direction(U, 2)))
    return sizes


def normal_tail(f: Any, x: Any, U: str) -> Any:
    variance = {"corner": 1, "swap": 2}[U]
    return f.erfc(x / f.sqrt(2 * variance))


measurement = tc.Statistic(
    tc.Label("|⟨A, U⟩|", r"\lvert \langle A, U \rangle \rvert"), measurements, tail=normal_tail
)

scalar_tail = tc.TailBound(
    "lemma11.scalar_tail",
    measurement > t * size_of_U,
    tc.exp(-(t**2)),
    over={"U": ["corner", "swap"], "t": [0.25, 0.5, 1, 1.5, 2, 2.5, 3]},
    given=PREPRINT.sensing,
    uses=["lemma11.proxy"],
    cite=PROOF,
    erratum=VARIANCE_PROXY.here("Its tail is then 2exp(−t²/4)."),
    note="With Gaussian entries and d = 2. The corner U is e₁e₁ᵀ; the swap has zero diagonal.",
)
