"""Proof of Lemma 4: the variance of one noise term, and Bernstein's bound"""

import theorycheck as tc

from ..notation.concentration import C_1, d, n, sigma
from ..notation.editions import PREPRINT
from ..notation.moments import A, side

tc.defaults(role="step")

g = tc.scalar("g")
epsilon = tc.named("varepsilon", sigma * g)

second_moment = tc.Moment(
    "lemma10.second_moment",
    lambda E: [
        tc.Eq(E(A**2), side * tc.eye(side)),
        tc.Eq(E((epsilon * A) ** 2), sigma**2 * side * tc.eye(side)),
    ],
    laws={A: PREPRINT.law(), g: tc.Law("gaussian")},
    given=PREPRINT.sensing,
    cite={"preprint": "proof of Lemma 10, p. 32", "journal": "proof of Lemma 15, p. 38"},
)

delta = tc.scalar("delta", 0, 1)
RARE = [delta > 0, delta < tc.exp(-1), sigma > 0]


def bernstein(multiple: tc.Expr) -> tc.Expr:
    """The bound on the chance that the averaged noise passes this multiple of σ√(d/n)."""
    t = tc.named("t", multiple * tc.sqrt(d * sigma**2 / n))
    return d * tc.exp(-3 * t**2 * n / (6 * d * sigma**2 + 2 * C_1 * sigma * tc.sqrt(d) * t))


substitution = tc.Inequality(
    "lemma10.bernstein",
    bernstein(tc.log(1 / delta)) <= delta,
    given=RARE,
    cite={"preprint": "proof of Lemma 10, p. 32", "journal": "proof of Lemma 15, p. 39"},
    erratum=tc.Erratum(
        "With this t the exponent does not depend on d, so nothing absorbs the factor d in front. "
        "Bernstein's bound gives the lemma only with another √log d; a net argument needs none.",
        title="Bernstein's factor d is dropped",
        severity="minor",
        printed=tc.Math(r"\log(1/\delta)"),
        read=tc.Math(r"\sqrt{2 \log(d/\delta)} + 2 C_1 \log(d/\delta) / (3 \sqrt{n})"),
    ),
    note="We take C₁ = 10. No value helps: the left side grows with d, and the right does not.",
)

_level = tc.named("ell", tc.log(d / delta))

with_the_factor = tc.Inequality(
    "lemma10.bernstein.repaired",
    bernstein(tc.sqrt(2 * _level) + 2 * C_1 * _level / (3 * tc.sqrt(n))) <= delta,
    given=RARE,
    repairs=substitution,
    note="The threshold pays for the factor d.",
)
