"""Proof of Theorem 1: the deterministic steps of Appendix B.2"""

import theorycheck as tc

from ..errata import STEP_COUNT
from ..notation.finite_sample import ABOVE_THE_FLOOR, D
from ..notation.setting import BASIN, D_T, C, E, R, Z, kappa

tc.defaults(role="step")

iterations = tc.Inequality(
    "b2.log",
    1 / tc.log(1 / (1 - 0.005 / kappa)) <= 1.1,
    given=BASIN,
    cite={"preprint": "B.2, p. 27", "journal": "B.2, p. 33"},
    erratum=STEP_COUNT.here("The left side is about 200κ.", printed="", read=""),
)

whole_error = tc.Inequality(
    "b2.4D",
    tc.chain(
        tc.norm(Z), "<=", tc.norm(E) + tc.norm(R) + 2 * tc.norm(C), "<=", 4 * D + tc.norm(D_T)
    ),
    given=BASIN,
    cite={"preprint": "B.2, p. 28", "journal": "B.2, p. 34"},
)

sketch = tc.Inequality(
    "sketch.error.journal",
    tc.norm(Z) <= D,
    given=ABOVE_THE_FLOOR,
    cite={"journal": "§3.3, p. 14"},
    erratum=tc.Erratum(
        "D_t bounds each block of the error and not the whole. Appendix B.2 has it right.",
        title="The whole error can exceed D_t",
        severity="minor",
        printed=tc.Math("D_t"),
        read=tc.Math("5 D_t"),
    ),
)

radius = tc.Inequality(
    "b2.5D",
    4 * D + tc.norm(D_T) < 5 * D,
    given=ABOVE_THE_FLOOR,
    cite={"preprint": "B.2, p. 28", "journal": "B.2, p. 34"},
    uses=[whole_error],
)
