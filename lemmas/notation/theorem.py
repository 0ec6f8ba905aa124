"""The notation and the hypotheses of Theorem 1, and of every claim about whole runs.

Scaling X* and σ together scales the whole run, so σ_r = 1 throughout and σ₁ = κ.
"""

import theorycheck as tc

from .editions import JOURNAL, PREPRINT
from .scales import C_1, scales

d, r, k, n = (tc.integer(name, 1) for name in "drkn")
kappa, sigma, t = tc.scalar("kappa", 1), tc.scalar("sigma", 0), tc.integer("t", 0)
sigma_r = tc.named("sigma_r", 1)
sigma_1 = tc.named("sigma_1", kappa * sigma_r)
eta = tc.named("eta", 1 / (100 * sigma_1))
q, s, eps_stat = scales(d, k, n, kappa, sigma)

_noiseless = tc.sqrt(k * kappa**2 * d * tc.log(d) / n) * sigma_r
eps_comp = {
    PREPRINT: tc.named("epsilon_comp", _noiseless),
    JOURNAL: tc.named("epsilon_comp", _noiseless + eps_stat),
}

D = tc.scalar("D_t", 0)

# The errors are small differences between entries of size σ₁.
ROUNDING = 4e-15 * kappa

E_TEX = r"E_t = F_t F_t^\top - X^\ast"
M_TEX = r"M_t = \max(\lVert S_t S_t^\top - D_S \rVert, \lVert S_t T_t^\top \rVert)"
D_TEX = (
    r"D_t = \max(\lVert S_t S_t^\top - D_S \rVert, \lVert S_t T_t^\top \rVert, "
    r"\lVert T_t T_t^\top \rVert)"
)


AT_THE_PRINTED_STEP = tc.Label(
    "M_t at t = ⌈2 log(σ_r/ε_comp)⌉ + 1",
    "M_t",
    [M_TEX, r"t = \lceil 2 \log(\sigma_r / \epsilon_{\mathrm{comp}}) \rceil + 1"],
)
AFTER_ENOUGH_STEPS = tc.Label(
    "sup M_t over t > ⌈100κ log(σ_r/ε_comp)⌉",
    r"\sup_{t \gt t_0} M_t",
    [M_TEX, r"t_0 = \lceil 100 \kappa \log(\sigma_r / \epsilon_{\mathrm{comp}}) \rceil"],
)
IN_THE_LIMIT = tc.Label("lim M_t", r"\lim_{t \to \infty} M_t", [M_TEX])


def frobenius_error_from(text: str, tex: str) -> tc.Label:
    """The label of the abstract's error, after a count of steps that is led by this letter."""
    return tc.Label(
        f"sup ‖E_t‖_F² over t ≥ ({text}/σ)√(n/d)",
        r"\sup_{t \ge t_0} \lVert E_t \rVert_F^2",
        [E_TEX, rf"t_0 = \frac{{{tex}}}{{\sigma}} \sqrt{{n / d}}"],
    )


def _hypotheses(name: str, rank: tc.Expr) -> tc.Region:
    noise = tc.max(1, sigma**2 / sigma_r**2)
    return tc.Region(
        name,
        [r < k, k <= d, n > C_1 * rank * kappa**2 * d * tc.log(d) ** 3 * noise],
        note=(
            "Runs take the step 1/(100σ₁) from the edge of Assumption 1, with Gaussian entries and "
            "noise, a target in a random basis, and C₁ = 1000² as in the proof. D_T is 0, unless a "
            "setting gives a residual: the size of its eigenvalues, in units of σ√(d log d/n)."
        ),
    )


THEOREM_1 = _hypotheses("Runs under Theorem 1", k)
THEOREM_4B = _hypotheses("Runs under the journal's Theorem 4(b)", k**2)
