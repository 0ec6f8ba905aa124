"""Lemma 9: one noise term εA has norm of order σ√d

Both editions state it for the preprint's sensing matrices. They write ε ~ N(0, σ), and use σ as
the standard deviation.
"""

import theorycheck as tc
from theorycheck.sensing import ENTRIES

from .experiments.deviations import affordable
from .experiments.noise import noise_term
from .notation.concentration import d, sigma
from .notation.editions import PREPRINT

C_1, C_2 = tc.scalar("C_1", 0), tc.constant("C_2", 3)


product = tc.TailOrder(
    "lemma9",
    noise_term > C_1 * sigma * tc.sqrt(d),
    tc.exp(-C_2),
    for_some=C_1,
    rays=[
        *(tc.Ray("d", [16, 32, 64], sigma=1, entries=entries) for entries in ENTRIES),
        *(
            tc.Ray("sigma", [1, 100, 10_000], d=size, entries=entries)
            for size in (2, 4, 8)
            for entries in ENTRIES
        ),
    ],
    trials=affordable,
    given=PREPRINT.sensing,
    uses=["lemma9.tail"],
    cite={"preprint": "Lemma 9, p. 31", "journal": "Lemma 14, p. 38"},
    note="Neither constant is given. We fix C₂ and fit C₁. It rises with d as ‖A‖ nears 2√d, "
    "so growth in d is judged from 16 to 64, and C₁ is fitted at smaller d on the rays in σ.",
)
