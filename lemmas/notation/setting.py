"""The notation and the standing hypotheses of the paper's deterministic analysis.

Everything is written in the eigenbasis [U V] of the target X*, in which F = [S; T]. The spectral
norm is the same in every orthonormal basis, so nothing is lost.
"""

import theorycheck as tc
from theorycheck.sensing import block_step

d, r, k = tc.dim("d", 2, 20), tc.dim("r", 1, 19), tc.dim("k", 2, 20)
S, T = tc.matrix("S", r, k), tc.matrix("T", d - r, k)
D_S, D_T = tc.diagonal("D_S", r), tc.diagonal("D_T", d - r)
U, V = tc.basis(U=r, V=d - r)

rho = tc.constant("rho", 0.07)
tail = tc.constant("tau", 0.01)
sigma_1 = tc.named("sigma_1", tc.eigmax(D_S))
sigma_r = tc.named("sigma_r", tc.eigmin(D_S))
kappa = tc.named("kappa", sigma_1 / sigma_r)
eta = tc.named("eta", 1 / (100 * sigma_1))

F = tc.named("F", tc.block([[S], [T]]))
X = tc.named("X*", tc.block([[D_S, 0], [0, D_T]]))
Z = tc.named("Z", F @ F.T - X)

P, Q, C = tc.named("P", S @ S.T), tc.named("Q", T @ T.T), tc.named("C", S @ T.T)
W = tc.named("W", C.T @ C)
E, H, R = tc.named("E", D_S - P), tc.named("H", D_T - Q), tc.named("R", Q - D_T)

_updated_S, _updated_T = block_step(S, T, D_S, D_T, eta)
M_S = tc.named("M_S", _updated_S, tex=r"\mathcal{M}_S")
M_T = tc.named("M_T", _updated_T, tex=r"\mathcal{M}_T")


def basin(name: str, radius: tc.Expr, condition: float | None = None) -> tc.Region:
    """The points with ‖FFᵀ − X*‖ ≤ radius·σ_r, at any scale and with κ up to 1,024.

    Without the parametrisation, the search stops short of the constants that are sharp at large κ.
    A `condition` holds κ between that value and 2% more, with r ≥ 2.
    """
    shape, band = _ANY_SHAPE, []
    if condition is not None:
        shape = _shape(1.01 * condition)
        band = [r >= 2, condition <= kappa, kappa <= 1.02 * condition]
    root = tc.exp(tc.scalar("scale", -20, 20)) * shape
    return tc.Region(
        name,
        [
            r < k,
            k <= d,
            sigma_r > 0,
            tc.norm(D_T) <= tail * sigma_r,
            tc.norm(Z) <= radius * sigma_r,
            *band,
        ],
        parametrisation={D_S: root @ root, D_T: tail * sigma_r * _tail, **_start(root, radius)},
        where=[tc.loewner(0, _levels), tc.loewner(_levels, tc.eye(r)), tc.norm(_tail) <= 1],
        note=(
            "The paper asks only that D_T be small. We read that as ‖D_T‖ ≤ τσ_r with τ = 0.01, "
            "and allow its entries either sign. We take ρ = 0.07, the largest that Assumption 1 "
            "allows, and apply it to the point from which a step starts. "
            "The search covers κ from 1 to 1,024."
        ),
    )


# The square root of D_S is an overall scale times a shape, with entries from 1 up to at most 32.
_levels, _tail = tc.diagonal("levels", r), tc.diagonal("tail", d - r)
_spread = 32 ** tc.scalar("spread", 0, 1) - 1
_ANY_SHAPE = tc.eye(r) + _spread * _levels


def _shape(condition: float) -> tc.Expr:
    """A diagonal matrix whose entries run from exactly 1 to exactly √condition."""
    heights = _levels - tc.eigmin(_levels) * tc.eye(r)
    return tc.eye(r) + (tc.sqrt(condition) - 1) * heights / tc.max(tc.norm(heights), 1e-100)


def _start(root: tc.Expr, radius: tc.Expr) -> dict[tc.Expr, tc.Expr]:
    """S and T on a path from the optimum, along which FFᵀ − X* moves almost in a straight line.

    Up to a rotation of its columns, which leaves FFᵀ alone, every F in the basin is on such a path.
    """
    signal, cross = tc.symmetric("signal", r), tc.matrix("cross", d - r, r)
    extra = tc.matrix("extra", d - r, k - r)

    def at(t: tc.Expr) -> tuple[tc.Expr, tc.Expr]:
        return (
            tc.block([[root + t * signal @ tc.inv(root), tc.zeros(r, k - r)]]),
            tc.block([[t * cross @ tc.inv(root), tc.sqrt(t) * extra]]),
        )

    speed = tc.norm(tc.block([[2 * signal, cross.T], [cross, extra @ extra.T]]))
    beyond_the_edge = (radius + tail) * (1 + 2 * radius) * sigma_r
    t = tc.scalar("distance", 0, 1) * beyond_the_edge / tc.max(speed, 1e-100)
    # A point past the edge is turned back to a little inside it; the others stay as they are.
    trial = tc.block([[block] for block in at(t)])
    inside = radius * sigma_r / tc.max(tc.norm(trial @ trial.T - X), radius * sigma_r)
    return dict(zip((S, T), at(t * inside * (4 + inside) / 5), strict=True))


BASIN = basin("Assumption 1", rho)
