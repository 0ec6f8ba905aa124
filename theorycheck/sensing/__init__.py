"""Matrix sensing and factorized gradient descent (FGD).

`fgd` runs on measurements that you have, and `Problem` on simulated ones, at any sample size.
Hypothesis strategies are in `theorycheck.sensing.strategies`. Numba and SciPy load with the first
run, not with this package.
"""

from .coordinates import pack, unpack
from .ensembles import EDITIONS, ENTRIES, JOURNAL, PREPRINT, Ensemble
from .measurements import fgd
from .norms import spectral_norms, symmetric_norms
from .problems import Curves, Problem
from .runs import DivergenceError, Run
from .samplers import Statistics, sample_deviation, sample_noise, sample_statistics
from .starts import (
    BASIN_RADIUS,
    basin_start,
    block_noise,
    random_start,
    spectral_start,
    start_along,
)
from .steps import block_step, descend, measurement_gradient, population_gradient, population_step
from .targets import Target

__all__ = [
    "BASIN_RADIUS",
    "EDITIONS",
    "ENTRIES",
    "JOURNAL",
    "PREPRINT",
    "Curves",
    "DivergenceError",
    "Ensemble",
    "Problem",
    "Run",
    "Statistics",
    "Target",
    "basin_start",
    "block_noise",
    "block_step",
    "descend",
    "fgd",
    "measurement_gradient",
    "pack",
    "population_gradient",
    "population_step",
    "random_start",
    "sample_deviation",
    "sample_noise",
    "sample_statistics",
    "spectral_norms",
    "spectral_start",
    "start_along",
    "symmetric_norms",
    "unpack",
]
