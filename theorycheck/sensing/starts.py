"""First iterates. Columns that start at zero stay at zero, so the random starts have none."""

import numpy as np
from numpy.typing import ArrayLike

from .coordinates import Array
from .targets import Target
from .validation import finite_array, nonnegative, real_array, require_finite, whole

BASIN_RADIUS = 0.07


def spectral_start(A: ArrayLike, y: ArrayLike, k: int) -> Array:
    """The leading factor of (1/n) Σ y_i A_i. It needs no knowledge of the target."""
    A = real_array("A", A, ("n", "d", "d"))
    mean = np.einsum("i,ijk->jk", finite_array("y", y, (len(A),)), A) / len(A)
    require_finite("the mean of y·A", mean)
    return leading_factor(mean, k)


def leading_factor(M: Array, k: int) -> Array:
    """The d×k factor F for which FFᵀ is nearest to `M`."""
    values, vectors = np.linalg.eigh((M + M.T) / 2)
    root: Array = (vectors * np.sqrt(np.maximum(values, 0)))[:, ::-1]
    return root @ np.eye(len(M), whole("k", k))


def random_start(rng: np.random.Generator, d: int, k: int, scale: float = 1e-3) -> Array:
    """Independent normal entries of deviation `scale`: a small start, far outside the basin."""
    return nonnegative("scale", scale) * rng.standard_normal((whole("d", d), whole("k", k)))


def block_noise(
    rng: np.random.Generator, target: Target, k: int, signal: float, tail: float
) -> Array:
    """A factor whose blocks S and T have normal entries of deviations `signal` and `tail`.

    Use it as a start, or add it to `target.factor(k)` for a start near the optimum.
    """
    noise = random_start(rng, target.d, k, 1.0)
    return target.join(signal * noise[: target.r], tail * noise[target.r :])


def basin_start(
    rng: np.random.Generator, target: Target, k: int, radius: float = BASIN_RADIUS
) -> Array:
    """A start with ‖FFᵀ − X‖ = radius·σ_r, whose error is shared by all the blocks."""
    # The spare columns enter the error squared, so they must be larger to count as much.
    size = nonnegative("radius", radius) * target.sigma_r
    deviations = np.where(np.arange(k) < target.r, size / np.sqrt(target.sigma_1), np.sqrt(size))
    return start_along(target, random_start(rng, target.d, k, 1.0) * deviations, radius)


def start_along(target: Target, direction: ArrayLike, radius: float = BASIN_RADIUS) -> Array:
    """Leave the optimum along the d×k `direction` until ‖FFᵀ − X‖ = radius·σ_r.

    Use it for adversarial starts. Rounding falls inside: `target.distance(F) <= radius` holds.
    """
    from scipy.optimize import brentq

    direction = finite_array("direction", direction, (target.d, "k"))
    optimum = target.factor(direction.shape[1])
    if target.distance(optimum) >= nonnegative("radius", radius):
        raise ValueError(
            f"radius = {radius:g} leaves no room: the signal's own factor is already "
            f"{target.distance(optimum):.3g}·σ_r from the target; raise it or shrink the tail"
        )
    if not direction.any():
        raise ValueError("direction is zero; pass one that leads away from the optimum")
    direction /= np.abs(direction).max()

    def excess(length: float) -> float:
        return target.distance(optimum + length * direction) - radius

    inside, outside = 0.0, min(radius, 1.0) * np.sqrt(target.sigma_r / target.kappa) / 8
    while excess(outside) <= 0:
        inside, outside = outside, 2 * outside
    step = float(np.spacing(outside))
    length: float = brentq(excess, inside, outside, xtol=step, disp=False)
    while excess(length) > 0:
        length, step = max(length - step, inside), 2 * step
    return optimum + length * direction
