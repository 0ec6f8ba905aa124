"""The simulator against plain NumPy, in CPU time on one thread."""

import tracemalloc

import numpy as np
from threadpoolctl import threadpool_limits

from theorycheck import sensing
from theorycheck.sensing.coordinates import Array

from .timing import Row, paired, seconds

STEPS = 1000
COLUMNS = 4
PEER = "Two matrix-vector products on the flattened array"
SIZES = [(20, 200), (20, 20_000), (50, 5_000), (100, 8_000), (500, 20)]


def measure() -> list[Row]:
    _warm_up()  # Before the limit is set, so that it covers SciPy's BLAS too.
    with threadpool_limits(1):
        rows = [row for size in SIZES for row in _against_flattened(*size)]
        return [*rows, _sample_size_cost(), _trial_against_drawing()]


def _warm_up() -> None:
    sensing.fgd(np.ones((9, 1, 1)), np.ones(9), [[1.0]], step=0.1, iterations=9)


def _flattened(A: Array, y: Array, F: Array, step: float) -> Array:
    n, d, _ = A.shape
    flat = A.reshape(n, d * d)
    for _ in range(STEPS):
        residual = flat @ (F @ F.T).ravel() - y
        F = F - (step / n) * ((residual @ flat).reshape(d, d) @ F)
    return F


def _against_flattened(d: int, n: int) -> list[Row]:
    rng = np.random.default_rng(0)
    target = sensing.Target.random(rng, d, [1, 0.9, 0.8])
    A, y = sensing.JOURNAL.measure(rng, target.X, n, sigma=0.01)
    F0, step = sensing.basin_start(rng, target, COLUMNS), 0.1 * min(1, n / (10 * d))
    answers = {}

    def peer() -> None:
        answers["peer"] = _flattened(A, y, F0, step)

    def ours() -> None:
        answers["ours"] = sensing.fgd(A, y, F0, step=step, iterations=STEPS).factor

    repeat = 5 if A.size < 10**6 else 3 if A.size < 2 * 10**7 else 1
    own, other = paired(ours, peer, rounds=repeat)
    np.testing.assert_allclose(answers["ours"], answers["peer"], rtol=0, atol=1e-11)
    tracemalloc.start()
    ours()
    memory = 1 + tracemalloc.get_traced_memory()[1] / A.nbytes
    tracemalloc.stop()
    size = f"d = {d}, n = {n:,}"
    return [
        (f"{STEPS:,} FGD steps with set-up, {size}", PEER, other / own),
        (f"Peak memory of FGD with its input, {size}", "The input", memory),
    ]


def _sample_size_cost() -> Row:
    rng = np.random.default_rng(0)
    target = sensing.Target.random(rng, 20, [1, 0.9, 0.8])
    F0 = sensing.basin_start(rng, target, COLUMNS)

    def cost(n: float) -> float:
        def run() -> None:
            problem = sensing.Problem.sample(rng, target, sensing.JOURNAL, n=n, sigma=1)
            problem.run(F0, step=0.01, iterations=20 * STEPS)

        return seconds(run, 7)

    work = "Cost of sampling and 20,000 steps at n = 1e12, d = 20"
    return work, "The same at n = 1e4", cost(1e12) / cost(1e4)


def _trial_against_drawing(d: int = 20, n: int = 100_000, trials: int = 1000) -> Row:
    rng, U = np.random.default_rng(0), np.ones((d, d))

    def drawn() -> Array:
        A, y = sensing.PREPRINT.measure(rng, U, n)
        return np.tensordot(y, A, 1) / n - U

    def exact() -> Array:
        return sensing.sample_deviation(rng, sensing.PREPRINT, U, n=n, trials=trials)

    ratio = seconds(drawn, 3) / (seconds(exact, 3) / trials)
    work = f"One trial of Z(U) at n = {n:,}, d = {d}, in a batch of {trials:,}"
    return work, "Drawing the matrices", ratio
