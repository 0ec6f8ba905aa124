"""The remarks after Theorem 1: which errors fall geometrically, and which do not

The remarks are qualitative, so each is given a reading that a run can break. A curve is taken to
be sub-geometric if doubling t never divides it by more than 4. Any geometric curve fails that in
the end, and 1/t passes.
"""

import theorycheck as tc

from .errata import ANISOTROPY
from .experiments.curves import doubled_errors, with_and_without_data
from .experiments.runs import setting
from .notation.editions import EDITIONS
from .notation.theorem import E_TEX, M_TEX, THEOREM_1, eps_stat, eta, kappa, sigma_r, t

e, e_doubled, tail = (tc.scalar(name, 0) for name in ("e_t", "e_2t", "tau_t"))
M, M_doubled, M_population = (tc.scalar(name, 0) for name in ("M_t", "M_2t", "M*_t"))

POPULATION_TEX = r"M^{\ast}_t = M_t \text{ when each step follows } \mathbb{E}[G^n_t]"


slow_error = {
    edition: tc.Trajectory(
        **edition.prints("remark1.error", preprint="Remark (1), p. 7", journal="Remark (1), p. 8"),
        conclusion=[e <= 4 * e_doubled, e <= 2 * tail],
        when=[t >= 1000 * kappa, e_doubled > 50 * eps_stat],
        simulate=doubled_errors,
        over=[
            setting(edition, n=[1e11, 1e18]),
            setting(edition, n=1e18, kappa=3),
            setting(edition, n=1e18, d=6, k=6),
        ],
        runs=5,
        given=THEOREM_1,
        where=[E_TEX, r"e_t = \lVert E_t \rVert", r"\tau_t = \lVert T_t T_t^\top - D_T \rVert"],
        uses=edition.ids("theorem1b"),
        note=(
            "The start is generic: one whose spare columns are zero converges geometrically. "
            "We read ≈ as within a factor of 2 (τ_t ≤ e_t always), once the linear phase is over. "
            "We read Ω(ε_stat) as where the slow phase is followed to, and not as a lower bound "
            "on the limit, which is smaller by a factor of κ."
        ),
    )
    for edition in EDITIONS
}

discrepancy = {
    edition: tc.Trajectory(
        **edition.prints("remark2", preprint="Remark (2), p. 7", journal="Remark (2), p. 8"),
        conclusion=[M_population <= (1 - 0.1 * eta * sigma_r) ** t * sigma_r, M <= 4 * M_doubled],
        when=t >= 3000 * kappa,
        simulate=with_and_without_data,
        over=[
            setting(edition, sigma=0, start=["generic", "corner"]),
            setting(edition, sigma=0, kappa=2),
        ],
        runs=5,
        given=THEOREM_1,
        where=[M_TEX, POPULATION_TEX],
        uses=edition.ids("isotropy"),
        erratum=edition.pick(
            preprint=ANISOTROPY.here(
                "Even the mean gradient ties M_t to ‖TTᵀ‖, so M_t falls as 1/t.",
                reading="the population gradient is the mean of the sample gradient",
            ),
            journal=None,
        ),
        note=(
            "We ask for only a tenth of the rate in Lemma 2, and only after the linear phase. The "
            "population gradient is read as the mean of the sample gradient. The paper writes it "
            "as (FFᵀ − X*)F, which is that mean only for the journal's ensemble."
        ),
    )
    for edition in EDITIONS
}
