"""The repaired tail bounds, at settings that did not choose their factors

Each factor a was fitted on the grid of its own claim. Here the same statement is tried at other
settings, and only at those where the draws can resolve its probability. For d^(−10) that means
d = 2, and d = 3 where draws are cheap. At greater d only a gross failure of it could be seen.
"""

import math
from typing import Any

import theorycheck as tc

from ..experiments.deviations import fewest
from . import lemma4, lemma5, lemma12


def elsewhere(repair: tc.TailBound, over: list[dict[str, Any]], trials: Any) -> tc.TailBound:
    """The same statement at other settings."""
    threshold, probability = repair.formulas
    return tc.TailBound(
        f"{repair.id}.elsewhere",
        repair.statistic >= threshold if repair.sign == ">=" else repair.statistic > threshold,
        probability,
        over=over,
        trials=trials,
        given=repair.regions,
        role="aside",
        note=f"{repair.id}, at settings that had no part in the choice of a.",
    )


def _polynomial(d: int) -> int:
    return {2: 16_000, 3: 250_000}[d]


_NOISE = {"sigma": 3, "C": [1.005, 1.05, 1.4, 2.2, 3.5]}
noise = [
    elsewhere(
        repair,
        [
            _NOISE | {"entries": "gaussian", "d": [3, 5, 16], "n": [2, 30, 10**6]},
            _NOISE | {"entries": ["rademacher", "uniform"], "d": [3, 12], "n": [2, 30]},
            _NOISE | {"entries": "gaussian", "d": 96, "n": 10**6},
        ],
        lambda d: 300 if d > 16 else 1_000,
    )
    for repair in lemma4.wider.values()
]

fixed = [
    elsewhere(
        repair,
        [
            {"entries": "gaussian", "U": ["corner", "swap", "flat"], "d": 2, "n": [8, 12, 40]},
            {"entries": ["rademacher", "uniform"], "U": ["swap", "generic"], "d": 2, "n": [7, 9]},
            {"entries": "gaussian", "U": ["corner", "flat"], "d": 3, "n": fewest(3) + 1},
        ],
        _polynomial,
    )
    for repair in lemma12.first_part.values()
]

uniform = [
    elsewhere(repair, [{"d": 2, "k": [1, 2], "n": [8, 20]}], 8_000)
    for repair in lemma5.first_part.values()
]

_NEAR_THE_LIMIT = [
    {"d": d, "k": k, "kappa": kappa, "n": fewest(d, k, kappa, power=0.5)}
    for d, k, kappa in [(2, 1, 1.1), (2, 1, 1.5), (2, 2, 1.5), (2, 1, 3), (3, 1, 1), (3, 2, 1)]
]
_FIXED = {"entries": "gaussian", "U": ["flat", "generic", "identity"]}
large_samples = [
    elsewhere(lemma12.second_part, [point | _FIXED for point in _NEAR_THE_LIMIT], 4_000),
    elsewhere(lemma5.second_part, _NEAR_THE_LIMIT, lambda n: math.ceil(5 * math.exp(n**0.2)) + 200),
]
