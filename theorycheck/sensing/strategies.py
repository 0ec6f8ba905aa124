"""Hypothesis strategies for sensing problems and starts, for use in any `@given` test.

Examples shrink towards small, well-conditioned, axis-aligned problems. Importing this module
loads Hypothesis.
"""

import math

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from .coordinates import Array
from .ensembles import JOURNAL, PREPRINT, Ensemble
from .problems import Problem
from .starts import BASIN_RADIUS, start_along
from .targets import Target
from .validation import whole

__all__ = ["problems", "starts", "targets"]

_generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)


def _log_uniform(low: float, high: float) -> st.SearchStrategy[float]:
    if not 0 < low <= high < math.inf:
        raise ValueError(f"a range must be positive, finite and in order, not {low} to {high}")
    return st.floats(0, 1).map(lambda share: min(high, low * math.pow(high / low, share)))


@st.composite
def targets(
    draw: st.DrawFn,
    *,
    min_d: int = 2,
    max_d: int = 6,
    max_kappa: float = 1000.0,
    max_tail: float = 0.0,
    max_scale: float = 1000.0,
) -> Target:
    """Targets of rank r < d, on the axes or in a random basis.

    σ_r lies within a factor `max_scale` of 1. The tail has either sign and ‖D_T‖ ≤ max_tail·σ_r.
    """
    d = draw(st.integers(whole("min_d", min_d, 2), whole("max_d", max_d, min_d)))
    r = draw(st.integers(1, d - 1))
    sigma_r = draw(_log_uniform(1, max_scale)) ** draw(st.sampled_from([1, -1]))
    ratios = draw(st.lists(_log_uniform(1, max_kappa), min_size=r - 1, max_size=r - 1))
    signal = sigma_r * np.array([*ratios, 1.0])
    tail = sigma_r * max_tail * draw(arrays(np.float64, d - r, elements=st.floats(-1, 1)))
    if draw(st.booleans()):
        return Target.random(draw(_generators), d, signal, tail)
    return Target.aligned(d, signal, tail)


@st.composite
def problems(
    draw: st.DrawFn,
    targets: st.SearchStrategy[Target] = targets(),  # noqa: B008
    *,
    ensembles: tuple[Ensemble, ...] = (JOURNAL, PREPRINT),
    min_n: float = 1e4,
    max_n: float = 1e12,
    max_noise: float = 1.0,
) -> Problem:
    """Sampled problems with σ ≤ max_noise·σ_r. Lower `max_n` for entries that are not Gaussian."""
    target, ensemble = draw(targets), draw(st.sampled_from(ensembles))
    n = round(draw(_log_uniform(min_n, max_n)))
    sigma = target.sigma_r * draw(st.floats(0, max_noise))
    return Problem.sample(draw(_generators), target, ensemble, n=n, sigma=sigma)


@st.composite
def starts(
    draw: st.DrawFn,
    target: Target,
    where: str = "in",
    *,
    k: int | None = None,
    radius: float = BASIN_RADIUS,
) -> Array:
    """Starts "in", "on" the boundary of, or "outside" the basin ‖FFᵀ − X‖ ≤ radius·σ_r.

    Those inside reach to within a millionth of the radius of the optimum, and those outside to a
    hundred radii. `k` is drawn from r to d unless given. Single entries of S and T, and blocks of
    very different sizes, come up as well as dense errors.
    """
    shares = {
        "in": st.floats(0.5, 1) | _log_uniform(1e-6, 1),
        "on": st.just(1.0),
        "outside": _log_uniform(1.001, 100),
    }
    if where not in shares:
        raise ValueError(f"where must be one of {tuple(shares)}, not {where!r}")
    columns = draw(st.integers(target.r, target.d)) if k is None else k
    floor = target.distance(target.factor(columns))
    distance = radius + (draw(shares[where]) - 1) * max(radius - floor, 0.0)

    shape = (target.d, columns)
    blocks = draw(arrays(np.float64, shape, elements=st.floats(-1, 1, width=16)))
    if draw(st.booleans()):
        blocks = draw(_generators).standard_normal(shape)
    blocks[: target.r] /= draw(_log_uniform(1, 1e4))
    blocks[target.r :] /= draw(_log_uniform(1, 1e4))
    # The spare columns enter the error squared, so they must be larger to count as much.
    blocks[target.r :, target.r :] *= draw(_log_uniform(1, 1e4))
    if not blocks.any():
        blocks[0, 0] = -1.0
    return start_along(target, target.basis @ blocks, distance)
