"""The abstract: the error in the Frobenius norm, and the steps that reach it

Both editions define Õ as hiding only logarithms, so a factor of κ is not hidden by it.
"""

import theorycheck as tc

from .errata import ABSTRACT_KAPPA
from .experiments.measurements import after_the_abstracts_steps, limit
from .experiments.rays import SLOW_TRIALS, limit_rays, slow_rays
from .experiments.runs import ray
from .notation.editions import EDITIONS, JOURNAL
from .notation.theorem import E_TEX, THEOREM_1, d, frobenius_error_from, k, n, sigma

rate = k * d * sigma**2 / n

frobenius = {
    edition: tc.Rate(
        **edition.prints("abstract.frobenius", preprint="Abstract, p. 1", journal="Abstract, p. 1"),
        quantity=tc.Label("lim ‖E_t‖_F²", r"\lim_{t \to \infty} \lVert E_t \rVert_F^2", [E_TEX]),
        order=rate,
        logs=1,
        given=THEOREM_1,
        measure=limit,
        read=lambda errors: errors.frobenius,
        rays=list(limit_rays(edition).values()),
        uses=edition.ids("theorem1b"),
        note="The theorem gives this only with a factor κ², but the limit does not need one.",
    )
    for edition in EDITIONS
}

iterations = {
    edition: tc.Rate(
        **edition.prints(
            "abstract.iterations", preprint="Abstract, p. 1", journal="Abstract, p. 1"
        ),
        quantity=frobenius_error_from("σ_r", r"\sigma_r"),
        order=rate,
        logs=1,
        given=THEOREM_1,
        measure=after_the_abstracts_steps,
        rays=[ray for name, ray in slow_rays(edition).items() if name != "kappa"],
        trials=SLOW_TRIALS,
        uses=edition.ids("theorem1b"),
        note="Here κ is fixed. The count of steps is given neither a constant nor a logarithm.",
    )
    for edition in EDITIONS
}

conditioning = tc.Rate(
    "abstract.iterations.kappa.journal",
    after_the_abstracts_steps,
    rate,
    logs=2,
    quantity=frobenius_error_from("σ_r", r"\sigma_r"),
    rays=ray(JOURNAL, "kappa", [2, 8, 32], start="tail"),
    given=THEOREM_1,
    cite={"journal": "Abstract, p. 1"},
    uses=["theorem1b.journal"],
    erratum=ABSTRACT_KAPPA,
    note=(
        "This reads the abstract as uniform in κ, with the theorem's step size. If κ is taken for "
        "a constant, the claim is abstract.iterations.journal. The preprint has the same wording."
    ),
)


minimax = tc.NotChecked(
    "The statistical error is minimax optimal up to logarithms (preprint p. 7). The journal "
    "says only that it is almost tight, with a caveat on the sample size (pp. 8–9).",
    "The lower bound is quoted from Candès and Plan (2011). It ranges over all estimators, so no "
    "run of FGD can test it.",
)
