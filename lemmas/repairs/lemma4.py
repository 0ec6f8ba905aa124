"""Lemma 4, repaired

It holds for every C > 1 once the threshold allows for the typical size of the noise.
"""

import theorycheck as tc

from ..experiments.deviations import affordable
from ..experiments.noise import EVERY_C, averaged_noise
from ..lemma4 import TYPICAL, C, for_every_C, rate
from ..notation.editions import JOURNAL, PREPRINT

wider = {
    edition: tc.TailBound(
        f"{for_every_C[edition].id}.repaired",
        averaged_noise(edition) >= tc.constant("a", factor) * C * rate,
        tc.exp(-C),
        given=[edition.sensing, C > 1],
        over=EVERY_C,
        trials=affordable,
        repairs=for_every_C[edition],
        note=f"The threshold gains the factor a, which cannot be less than {TYPICAL[edition]}.",
    )
    for edition, factor in [(PREPRINT, 2.1), (JOURNAL, 1.5)]
}
