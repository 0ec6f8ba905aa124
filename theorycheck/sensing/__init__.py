"""Matrix sensing and factorized gradient descent (FGD)."""

from .steps import block_step, descend, measurement_gradient, population_gradient, population_step

__all__ = [
    "block_step",
    "descend",
    "measurement_gradient",
    "population_gradient",
    "population_step",
]
