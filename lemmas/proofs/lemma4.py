"""Proof of Lemma 4: the variance of one noise term"""

import theorycheck as tc

from ..notation.concentration import sigma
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
