"""General optimisers, each of which restarts until its objective stops it."""

from collections.abc import Callable
from itertools import count
from typing import Protocol

import cma
import numpy as np
from hypothesis import HealthCheck, given, seed, settings, target
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.random import Generator
from scipy.optimize import differential_evolution

from theorycheck.numeric import Floats
from theorycheck.numeric.machine.lanes import LANES

# Past these, a full covariance or SciPy's usual population would leave time for only a few steps.
_WIDEST_COVARIANCE, _LARGEST_POPULATION = 100, 100
# The evaluator takes points in lots of LANES. Where one costs less than this, Adam takes several.
_STEP_WORK = 30_000


class Objective(Protocol):
    """A function of `width` coordinates, which takes about `cost` operations at each point."""

    width: int
    cost: int

    def values(self, points: Floats) -> Floats: ...
    def slopes(self, points: Floats) -> Floats: ...


Peer = Callable[[Objective, Generator], None]


def pycma(objective: Objective, rng: Generator) -> None:
    """CMA-ES, whose population doubles at each restart."""
    width = max(objective.width, 2)
    for restart in count():
        options = {
            "popsize": (4 + int(3 * np.log(width))) * 2**restart,
            "CMA_diagonal": width > _WIDEST_COVARIANCE,
            "seed": int(rng.integers(1, 2**31)),
            "verbose": -9,
            "verb_log": 0,
        }
        strategy = cma.CMAEvolutionStrategy(rng.standard_normal(width), 1, options)
        while not strategy.stop():
            points = strategy.ask()
            strategy.tell(points, objective.values(np.array(points)[:, : objective.width]).tolist())


def evolution(objective: Objective, rng: Generator) -> None:
    """SciPy's differential evolution in a cube, a generation at a time."""
    population = min(15 * objective.width, _LARGEST_POPULATION)
    while True:
        differential_evolution(
            lambda points: objective.values(points.T),
            [(-3, 3)] * objective.width,
            init=rng.uniform(-3, 3, (population, objective.width)),
            rng=rng,
            tol=1e-8,
            polish=False,
            vectorized=True,
            updating="deferred",
        )


def hypothesis(objective: Objective, rng: Generator) -> None:
    """Hypothesis, with the loss as its target."""

    @settings(
        max_examples=500, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(arrays(float, objective.width, elements=st.floats(-10, 10)))
    def climb(point: Floats) -> None:
        target(-float(objective.values(point[None])[0]))

    while True:
        seed(int(rng.integers(2**31)))(climb)()


def adam(objective: Objective, rng: Generator) -> None:
    """Adam from a batch of starts, each at a rate of its own. Each restart is longer."""
    starts = LANES * int(np.clip(_STEP_WORK // objective.cost, 1, 4))
    for restart in count():
        points = rng.standard_normal((starts, objective.width))
        rates = 10 ** rng.uniform(-1.5, -0.3, (starts, 1))
        steps, first, second = int(300 * 1.5**restart), 0 * points, 0 * points
        for step in range(1, steps + 1):
            gradients = objective.slopes(points)
            first += 0.1 * (gradients - first)
            second += 0.01 * (gradients**2 - second)
            direction = first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.99**step)) + 1e-12)
            points = points - rates * (1 - step / steps) ** 2 * direction


PEERS: dict[str, Peer] = {
    "pycma": pycma,
    "Differential evolution": evolution,
    "Hypothesis": hypothesis,
    "Adam": adam,
}
