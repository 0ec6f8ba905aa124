"""Remark (2), repaired

The population run converges geometrically once the ensemble is isotropic.
"""

import theorycheck as tc

from ..experiments.curves import without_data
from ..experiments.runs import STARTS, setting
from ..notation.editions import JOURNAL
from ..notation.theorem import M_TEX, ROUNDING, THEOREM_1, eta, sigma_r, t
from ..remarks import POPULATION_TEX, M_population

discrepancy = tc.Trajectory(
    "remark2.repaired",
    without_data,
    M_population <= 0.08 * (1 - eta * sigma_r) ** t * sigma_r,
    over=[setting(JOURNAL, kappa=kappa, start=STARTS) for kappa in (1, 5)],
    runs=5,
    rounding=100 * ROUNDING,
    given=THEOREM_1,
    where=[M_TEX, POPULATION_TEX],
    repairs="remark2",
    note=(
        "With the journal's ensemble M_t does fall geometrically. The margin from the cross start "
        "stays small over the whole run, so the rate 1 − ησ_r cannot be improved."
    ),
)
