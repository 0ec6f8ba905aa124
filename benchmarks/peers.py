"""Other searchers, each of which minimises a batched objective until it is stopped."""

from collections.abc import Callable

import cma
import numpy as np
from hypothesis import HealthCheck, given, seed, settings, target
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.random import Generator
from scipy.optimize import differential_evolution

from theorycheck.numeric import Floats

Objective = Callable[[Floats], Floats]


def random_sampling(objective: Objective, width: int, rng: Generator) -> None:
    objective(rng.standard_normal((2000, width)))


def hypothesis_target(objective: Objective, width: int, rng: Generator) -> None:
    @seed(int(rng.integers(2**31)))
    @settings(
        max_examples=500, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(arrays(float, width, elements=st.floats(-10, 10)))
    def climb(point: Floats) -> None:
        target(-float(objective(point[None])[0]))

    climb()


def scipy_evolution(objective: Objective, width: int, rng: Generator) -> None:
    differential_evolution(
        lambda points: objective(points.T),
        [(-3, 3)] * width,
        rng=rng,
        tol=1e-8,
        polish=False,
        vectorized=True,
        updating="deferred",
    )


def pycma(objective: Objective, width: int, rng: Generator) -> None:
    options = {"verbose": -9, "verb_log": 0, "seed": int(rng.integers(1, 2**31))}
    strategy = cma.CMAEvolutionStrategy(rng.standard_normal(max(width, 2)), 1, options)
    while not strategy.stop():
        points = strategy.ask()
        strategy.tell(points, objective(np.array(points)[:, :width]).tolist())


PEERS: dict[str, Callable[[Objective, int, Generator], None]] = {
    "Random sampling": random_sampling,
    "Hypothesis with target": hypothesis_target,
    "SciPy's differential evolution": scipy_evolution,
    "pycma": pycma,
}
