"""What Lemmas 5 and 12 share: the deviation Z(U), its claimed size, and the sample sizes."""

import math

import theorycheck as tc

from .editions import d, n

k, kappa = tc.integer("k", 1), tc.scalar("kappa", 1)
C_1, C_2 = tc.constant("C_1", 10), tc.constant("C_2", 10)
z_1 = tc.constant("z_1", 0.5)

rate = tc.sqrt(d * tc.log(d) / n)
polynomially_rare = tc.exp(-C_2 * tc.log(d))
small = 1 / (kappa * tc.log(d) * tc.sqrt(k * C_2))

LARGE_N = [10**9, 10**12, 10**15]
ENOUGH = n > C_1 * d * tc.log(d) ** 3


def plenty(power: tc.Expr) -> tc.Relation:
    """The hypothesis that n to this power is past the sample size of the main theorem."""
    return tc.exp(power * tc.log(n)) > C_2 * d * tc.log(d) ** 3 * k * kappa**2


def exponentially_rare(power: float) -> tc.Expr:
    """exp(−n^z₂)."""
    return tc.exp(-tc.exp(tc.constant("z_2", power) * tc.log(n)))


def fewest(d: int, k: int = 1, kappa: float = 1, power: float = 1) -> int:
    """The least n that meets those hypotheses with the constants at 10."""
    return int((10 * d * math.log(d) ** 3 * k * kappa**2) ** (1 / power)) + 1


def deviation(text: str, tex: str, *, centred: bool) -> tc.Label:
    """A label for a function of Z; if `centred`, of Z₀, which has mean 0 in the preprint."""
    where = [r"Z(U) = \frac{1}{n} \sum_i \langle A_i, U \rangle A_i - U"]
    if not centred:
        return tc.Label(text, tex, where)
    where.append(r"Z_0(U) = Z(U) - \left(U - \mathrm{diag}(U)\right)")
    return tc.Label(text.replace("Z", "Z₀"), tex.replace("Z", "Z_0"), where)


BIASED = "The order is wrong: Z(U) tends to U − diag(U), not to 0, since isotropy fails."
COMPLEMENT = "The paper bounds the chance of success from below; this is the same for failure."
ANY_Z2 = (
    "The paper asks for some z₂ in (0, 1). The value 0 gives the bound 1/e, which every such z₂ "
    "implies, so a failure here refutes them all."
)
