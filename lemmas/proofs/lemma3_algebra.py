"""Proof of Lemma 3: the algebra of one finite-sample step

Each block of the next iterate is its population update plus terms in N = G − Gⁿ. These identities
are stated in any orthonormal basis [U V], and for any sample gradient.
"""

import theorycheck as tc
from theorycheck.sensing import descend

from ..notation.finite_sample import Delta
from ..notation.setting import D_S, M_S, M_T, S, T, U, V, d, eta, k
from .population import F, G

tc.defaults(role="step")

G_n = tc.matrix("G_n", d, k)
N = tc.named("N", G - G_n)
F_next = tc.named("F+", descend(F, G_n, eta), tex="F_{+}")
S_next = tc.named("S+", U.T @ F_next, tex="S_{+}")
T_next = tc.named("T+", V.T @ F_next, tex="T_{+}")

signal = tc.Identity(
    "eq15",
    S_next @ S_next.T,
    M_S @ M_S.T + eta**2 * U.T @ N @ N.T @ U + eta * M_S @ N.T @ U + eta * U.T @ N @ M_S.T,
    cite={"preprint": "eq. (15), p. 19", "journal": "eq. (17), p. 24"},
    uses=["population.split"],
)

cross = tc.Identity(
    "eq16",
    S_next @ T_next.T,
    M_S @ M_T.T + eta**2 * U.T @ N @ N.T @ V + eta * M_S @ N.T @ V + eta * U.T @ N @ M_T.T,
    cite={"preprint": "eq. (16), p. 19", "journal": "eq. (18), p. 24"},
    uses=["population.split"],
)

tail = tc.Identity(
    "eq17",
    T_next @ T_next.T,
    M_T @ M_T.T + eta**2 * V.T @ N @ N.T @ V + eta * M_T @ N.T @ V + eta * V.T @ N @ M_T.T,
    cite={"preprint": "eq. (17), p. 19", "journal": "eq. (19), p. 24"},
    uses=["population.split"],
)

# From here on the sample gradient is G + ΔF.
N = tc.named("N", G - tc.named("G_n", G + Delta @ F, tex="G^{n}"))


def _expansion(id: str, equations: list[tc.Relation], preprint: int, journal: int) -> tc.Identity:
    return tc.Identity(
        id,
        equations,
        cite={"preprint": f"B.1, p. {preprint}", "journal": f"B.1, p. {journal}"},
        uses=["delta.definition", "delta.symmetric"],
        erratum="A sign: G − Gⁿ is −ΔF, not ΔF. Harmless, since only the terms' norms are used.",
    )


signal_terms = _expansion(
    "b1.S.expansion",
    [
        tc.Eq(
            eta * M_S @ N.T @ U,
            (eta * M_S @ S.T @ U.T @ Delta @ U - eta * D_S @ U.T @ Delta @ U)
            + eta * M_S @ T.T @ V.T @ Delta @ U
            + eta * D_S @ U.T @ Delta @ U,
        ),
        tc.Eq(
            eta * U.T @ N @ M_S.T,
            (eta * U.T @ Delta @ U @ S @ M_S.T - eta * U.T @ Delta @ U @ D_S)
            + eta * U.T @ Delta @ V @ T @ M_S.T
            + eta * U.T @ Delta @ U @ D_S,
        ),
    ],
    preprint=21,
    journal=26,
)

cross_terms = _expansion(
    "b1.ST.expansion",
    [
        tc.Eq(
            eta * M_S @ N.T @ V,
            (eta * M_S @ S.T @ U.T @ Delta @ V - eta * D_S @ U.T @ Delta @ V)
            + eta * M_S @ T.T @ V.T @ Delta @ V
            + eta * D_S @ U.T @ Delta @ V,
        ),
        tc.Eq(
            eta * U.T @ N @ M_T.T,
            eta * U.T @ Delta @ U @ S @ M_T.T + eta * U.T @ Delta @ V @ T @ M_T.T,
        ),
    ],
    preprint=22,
    journal=28,
)

tail_terms = _expansion(
    "b1.TT.expansion",
    [
        tc.Eq(
            eta * M_T @ N.T @ V,
            eta * M_T @ S.T @ U.T @ Delta @ V + eta * M_T @ T.T @ V.T @ Delta @ V,
        ),
        tc.Eq(
            eta * V.T @ N @ M_T.T,
            eta * V.T @ Delta @ U @ S @ M_T.T + eta * V.T @ Delta @ V @ T @ M_T.T,
        ),
    ],
    preprint=24,
    journal=30,
)
