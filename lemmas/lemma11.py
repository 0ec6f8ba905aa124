"""Lemma 11: one term ⟨A, U⟩A − U has norm of order d‖U‖_F

The journal's Lemma 16 still describes the preprint's matrices, but serves results about its own,
so both ensembles are checked.
"""

import theorycheck as tc

from .experiments.deviations import one_term
from .notation.concentration import d, size_of_U
from .notation.editions import EDITIONS

C_1, C_2 = tc.constant("C_1", 3), tc.constant("C_2", 3)


bound = {
    edition: tc.TailBound(
        **edition.prints(
            "lemma11",
            preprint="Lemma 11, p. 32",
            journal="Lemma 16, p. 39",
            reprint="Lemma 16, p. 39",
        ),
        event=one_term(edition) >= C_1 * d * size_of_U,
        probability=tc.exp(-d / C_2),
        given=edition.sensing,
        over=[
            {"U": U, "entries": entries, "d": [2, 4, 6, 9, 13, 18, 32]}
            for U, entries in [("flat", "gaussian"), ("generic", "rademacher")]
        ],
        trials=3_000,
        uses=edition.pick(
            preprint=["lemma11.proxy", "lemma11.scalar_tail"], journal=["lemma11.proxy.journal"]
        ),
        note="The paper asks only for some C₁ and C₂. We test the stronger statement that 3 will "
        "do for both, which does not test the order in d. Fitting C₁ would be inconclusive: the "
        "least value still rises wherever sampling resolves exp(−d/C₂), as the normal quantile for "
        "a chance exp(−x) nears √(2x) only slowly. That approximation puts its limit at 4/√3 or "
        "less.",
    )
    for edition in EDITIONS
}
