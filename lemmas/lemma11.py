"""Lemma 11: one term ⟨A, U⟩A − U has norm of order d‖U‖_F

The journal's Lemma 16 still describes the preprint's matrices, but serves results about its own,
so both ensembles are checked.
"""

from typing import Any

import numpy as np

import theorycheck as tc
from theorycheck.sensing import sample_deviation, symmetric_norms

from .editions import JOURNAL, PREPRINT, A, Array, Edition, U, d, direction, size_of_U

t = tc.scalar("t", 0)
C_1, C_2 = tc.scalar("C_1", 0), tc.constant("C_2", 3)

PROOF = {"preprint": "proof of Lemma 11, p. 33", "journal": "proof of Lemma 16, p. 39"}
LEMMA = {"preprint": "Lemma 11, p. 32", "journal": "Lemma 16, p. 39"}


def proxy(edition: Edition, erratum: str | None = None) -> tc.Moment:
    return tc.Moment(
        edition.id("lemma11.proxy"),
        lambda E: E(tc.inner(A, U) ** 2) <= tc.norm(U, "fro") ** 2,
        laws={A: edition.law()},
        given=edition.sensing,
        role="step",
        cite=edition.cite(PROOF),
        revises=edition.revised("lemma11.proxy"),
        erratum=erratum,
        note="The paper says that ⟨A, U⟩ is sub-Gaussian with proxy ‖U‖_F². For a linear form in "
        "independent entries whose proxy is their variance, that is this bound on its variance.",
    )


proxies = [
    proxy(PREPRINT, "Only a constant: entries off the diagonal count twice, so up to 2‖U‖_F²."),
    proxy(JOURNAL),
]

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
    role="step",
    uses=["lemma11.proxy"],
    cite=PROOF,
    erratum="Only constants: the tail of a proxy 2‖U‖_F² is 2exp(−t²/4).",
    note="With Gaussian entries and d = 2. The corner U is e₁e₁ᵀ; the swap has zero diagonal.",
)


def one_term(edition: Edition, uses: list[str]) -> tc.TailOrder:
    def sample(rng: np.random.Generator, size: int, d: int, U: str, entries: str) -> Array:
        ensemble = edition.ensemble(entries)
        return symmetric_norms(sample_deviation(rng, ensemble, direction(U, d), n=1, trials=size))

    term = tc.Label("‖⟨A, U⟩A - U‖", r"\lVert \langle A, U \rangle A - U \rVert")
    cases = [("flat", "gaussian"), ("generic", "rademacher")]
    return tc.TailOrder(
        edition.id("lemma11"),
        tc.Statistic(term, sample) >= C_1 * d * size_of_U,
        tc.exp(-d / C_2),
        for_some=C_1,
        rays=[tc.Ray("d", [4, 6, 9, 13, 18], U=U, entries=entries) for U, entries in cases],
        trials=3_000,
        given=edition.sensing,
        uses=uses,
        cite=edition.cite(LEMMA),
        revises=edition.revised("lemma11"),
        note="Neither constant is given. We fix C₂ and fit C₁, which still creeps up at these "
        "sizes: the normal quantile for a chance exp(−x) nears √(2x) only slowly.",
    )


preprint = one_term(PREPRINT, ["lemma11.proxy", "lemma11.scalar_tail"])
journal = one_term(JOURNAL, ["lemma11.proxy.journal"])
