"""The notation of the concentration bounds: the deviation Z(U), and its claimed size and odds."""

import theorycheck as tc

from ..errata import ANISOTROPY

d, n, k = tc.integer("d", 2), tc.integer("n", 1), tc.integer("k", 1)
sigma, kappa = tc.scalar("sigma", 0), tc.scalar("kappa", 1)
C_1, C_2 = tc.constant("C_1", 10), tc.constant("C_2", 10)
z_1 = tc.constant("z_1", 0.5)


# Both sides of each bound scale with U, so one size of it is enough.
size_of_U = tc.named("U_F", 1, tex=r"\lVert U \rVert_F")
R = tc.named("R", 1)

rate = tc.sqrt(d * tc.log(d) / n)
polynomially_rare = d**-C_2
small = 1 / (kappa * tc.log(d) * tc.sqrt(k * C_2))


ENOUGH = n > C_1 * d * tc.log(d) ** 3


def plenty(power: tc.Expr) -> tc.Relation:
    """The hypothesis that n to this power is past the sample size of the main theorem."""
    return n**power > C_2 * d * tc.log(d) ** 3 * k * kappa**2


def exponentially_rare(power: float) -> tc.Expr:
    """exp(−n^z₂)."""
    return tc.exp(-(n ** tc.constant("z_2", power)))


def deviation(text: str, tex: str, *, centred: bool) -> tc.Label:
    """A label for a function of Z; if `centred`, of Z₀, which has mean 0 in the preprint."""
    where = [r"Z(U) = \frac{1}{n} \sum_i \langle A_i, U \rangle A_i - U"]
    if not centred:
        return tc.Label(text, tex, where)
    where.append(r"Z_0(U) = Z(U) - \left(U - \mathrm{diag}(U)\right)")
    return tc.Label(text.replace("Z", "Z₀"), tex.replace("Z", "Z_0"), where)


BIASED = ANISOTROPY.here("Z(U) tends to U − diag(U), not to 0.")
COMPLEMENT = "The paper bounds the chance of success from below; this is the same for failure."
ANY_Z2 = (
    "The paper asks for some z₂ in (0, 1). The value 0 gives the bound 1/e, which every such z₂ "
    "implies, so a failure here refutes them all."
)
