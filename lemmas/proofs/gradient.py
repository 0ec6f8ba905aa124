"""The sample gradient, and its deviation from the population gradient

The loss, its gradient and Δ are each an average of one term per measurement. So the claims here
are stated for a single measurement y = ⟨A, X*⟩ + ε.
"""

import theorycheck as tc
from theorycheck.sensing import measurement_gradient

from ..errata import NOISE_SIGN
from ..notation.setting import d, k

tc.defaults(role="step")

F, X = tc.matrix("F", d, k), tc.symmetric("X*", d)
A, epsilon = tc.symmetric("A", d), tc.scalar("epsilon")

y = tc.named("y", tc.inner(A, X) + epsilon)
Z = tc.named("Z", F @ F.T - X)
L = tc.named("L", (y - tc.inner(A, F @ F.T)) ** 2 / 4, tex=r"\mathcal{L}")
G = tc.named("G", Z @ F)
G_n = tc.named("G_n", tc.grad(L, F), tex="G^{n}")
Delta = tc.named("Delta", (tc.inner(A, Z) + epsilon) * A - Z)

_summand = measurement_gradient(A, tc.inner(A, F @ F.T) - y, F)
_printed_summand = (tc.inner(A, Z) + epsilon) * A @ F

_ONE_MEASUREMENT = (
    "Both sides are averages over the measurements of what is shown. Averaging this identity gives "
    "the printed one for every n, and a counterexample with one measurement is the case n = 1."
)

gradient = tc.Identity(
    "eq3",
    tc.grad(L, F),
    _summand,
    cite={"preprint": "eqs. (2)-(3), pp. 1-2", "journal": "eqs. (2)-(3), p. 2"},
    note=_ONE_MEASUREMENT,
)

deviation = tc.Identity(
    "delta.deviation",
    _summand - G,
    _printed_summand - G,
    cite={"preprint": "Section 3.2, p. 10", "journal": "Section 3.2, p. 13"},
    uses=[gradient],
    erratum=NOISE_SIGN,
    note=_ONE_MEASUREMENT,
)

restated = tc.Identity(
    "delta.gradient",
    G_n,
    _printed_summand,
    cite={"preprint": "Appendix B, p. 19", "journal": "Appendix B, p. 24"},
    uses=[gradient],
    erratum=NOISE_SIGN,
    note=_ONE_MEASUREMENT,
)

definition = tc.Identity(
    "delta.definition",
    G_n - G,
    Delta @ F,
    cite={"preprint": "Section 3.2, pp. 10 and 20", "journal": "Section 3.2, pp. 13 and 25"},
    uses=[deviation, restated],
    erratum=NOISE_SIGN.here("Δ agrees with Gⁿ as Appendix B restates it, but not with eq. (3)."),
    note=_ONE_MEASUREMENT,
)

symmetry = tc.Identity(
    "delta.symmetric",
    Delta,
    Delta.T,
    cite={"preprint": "Appendix B, p. 20", "journal": "Appendix B, p. 25"},
    note=_ONE_MEASUREMENT,
)
