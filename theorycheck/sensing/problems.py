"""Simulated problems, whose target is known, and the error curves of runs on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .coordinates import Array, triangle
from .ensembles import JOURNAL, Ensemble
from .loss import Form, Loss
from .norms import outer, spectral_norms, symmetric_norms
from .runs import Run, iterate, thinned_times
from .samplers import Statistics, sample_statistics
from .starts import leading_factor
from .targets import Target
from .validation import finite_array, nonnegative, whole

CHUNK_ENTRIES = 2**17
PROJECTIONS = 2000


@dataclass(frozen=True, eq=False)
class Problem:
    """A target and what was measured of it. Build one with `sample` or `population`."""

    target: Target
    ensemble: Ensemble
    n: float
    sigma: float
    statistics: Statistics | None

    @classmethod
    def sample(
        cls,
        rng: np.random.Generator,
        target: Target,
        ensemble: Ensemble,
        *,
        n: float,
        sigma: float = 0.0,
    ) -> "Problem":
        """`n` measurements with noise of deviation `sigma`. A step costs the same for any n."""
        statistics = sample_statistics(rng, ensemble, d=target.d, n=n, sigma=sigma)
        return cls(target, ensemble, n, sigma, statistics)

    @classmethod
    def population(cls, target: Target, ensemble: Ensemble = JOURNAL) -> "Problem":
        """Follow the expected gradient. With the isotropic default this is `population_step`."""
        return cls(target, ensemble, np.inf, 0.0, None)

    def perturbation(self, E: Array) -> Array:
        """The Δ = Z(E) − b for which the gradient is (E + Δ)F, given E = FFᵀ − X or a stack."""
        if self.statistics is None:
            return self.ensemble.mean(E) - E
        return self.statistics.deviation(E) - self.statistics.b

    def gradient(self, F: Array) -> Array:
        """The gradient of the loss at `F`."""
        E = F @ F.T - self.target.X
        return (E + self.perturbation(E)) @ F

    def spectral_start(self, k: int) -> Array:
        """The leading factor of (1/n) Σ y_i A_i."""
        return leading_factor(self.target.X - self.perturbation(-self.target.X), k)

    def minimiser(self, k: int) -> "Curves":
        """The factor of least loss, as a run of one iterate: where FGD ends up as t → ∞.

        FGD needs about √n steps to get there when k > r. Projected gradient descent on FFᵀ has
        the same loss and needs a few dozen, provided that n is well above d².
        """
        X, F = self.target.X, self.target.factor(k)
        step = 1 / self.ensemble.variances(self.target.d).max()
        for _ in range(PROJECTIONS):
            E = F @ F.T - X
            F = leading_factor(X + E - step * (E + self.perturbation(E)), k)
            if np.abs(F @ F.T - X - E).max() <= 1e-4 * np.abs(E).max() + 1e-14 * np.abs(X).max():
                return Curves(np.zeros(1, dtype=np.int64), F[None], self)
        raise ArithmeticError(f"no minimiser was found at n = {self.n:g}; raise n, or use run")

    def run(self, F0: ArrayLike, *, step: float, iterations: int, points: int = 400) -> "Curves":
        """Run FGD and keep at most `points` iterates, the first and the last among them."""
        times = thinned_times(iterations, points)
        return Curves(times, iterate(self._loss, self._start(F0), step, times), self)

    def trace(
        self, F0: ArrayLike, *, step: float, iterations: int, chunk: int | None = None
    ) -> Iterator["Curves"]:
        """Run FGD and yield every iterate, `chunk` steps at a time, in bounded memory.

        Each chunk begins with the last iterate of the one before, so every pair of consecutive
        iterates lies within exactly one chunk. Steps are taken only as chunks are asked for.
        """
        start, step = self._start(F0), nonnegative("step", step)
        last = whole("iterations", iterations, 0)
        entries = len(start) * max(start.shape)
        length = max(1, CHUNK_ENTRIES // entries) if chunk is None else whole("chunk", chunk)

        def chunks(F: Array) -> Iterator[Curves]:
            for now in range(0, max(last, 1), length):
                times = np.arange(now, min(now + length, last) + 1, dtype=np.int64)
                factors = iterate(self._loss, F, step, times)
                F = factors[-1].copy()
                yield Curves(times, factors, self)

        return chunks(start)

    def _start(self, F0: ArrayLike) -> Array:
        return finite_array("F0", F0, (self.target.d, "k"))

    @cached_property
    def _loss(self) -> Loss:
        anchor = self.target.X[triangle(self.target.d)]
        if self.statistics is None:
            variances = self.ensemble.variances(self.target.d)
            return Loss(Form.DIAGONAL, variances[None], anchor, np.zeros_like(anchor))
        return Loss(Form.GRAM, self.statistics.gram, anchor, self.statistics.noise)


@dataclass(frozen=True, eq=False)
class Curves(Run):
    """Iterates of a run and their errors, one entry per time. Each is computed when first read.

    Norms are spectral unless the name says otherwise.
    """

    problem: Problem

    @property
    def S(self) -> Array:
        """The blocks UᵀF."""
        return self._blocks[:, : self.problem.target.r]

    @property
    def T(self) -> Array:
        """The blocks VᵀF."""
        return self._blocks[:, self.problem.target.r :]

    @cached_property
    def E(self) -> Array:
        """The matrices FFᵀ − X."""
        E = outer(self._factors, self._factors)
        E -= self.problem.target.X
        return E

    @cached_property
    def Delta(self) -> Array:
        """The matrices Δ for which the gradient is (E + Δ)F."""
        return self.problem.perturbation(self.E)

    @cached_property
    def error(self) -> Array:
        """‖FFᵀ − X‖."""
        return symmetric_norms(self.E)

    @cached_property
    def frobenius_error(self) -> Array:
        """‖FFᵀ − X‖_F."""
        norms: Array = np.linalg.norm(self.E, axis=(1, 2))
        return norms

    @cached_property
    def signal_error(self) -> Array:
        """‖SSᵀ − D_S‖."""
        return symmetric_norms(outer(self.S, self.S) - self.problem.target.D_S)

    @cached_property
    def cross_error(self) -> Array:
        """‖STᵀ‖."""
        return spectral_norms(outer(self.S, self.T))

    @cached_property
    def tail_error(self) -> Array:
        """‖TTᵀ − D_T‖."""
        D_T = self.problem.target.D_T
        return symmetric_norms(outer(self.T, self.T) - D_T) if D_T.any() else self.tail_size

    @cached_property
    def tail_size(self) -> Array:
        """‖TTᵀ‖."""
        return spectral_norms(self.T) ** 2

    @cached_property
    def M(self) -> Array:
        """max(‖SSᵀ − D_S‖, ‖STᵀ‖)."""
        return np.maximum(self.signal_error, self.cross_error)

    @cached_property
    def D(self) -> Array:
        """max(‖SSᵀ − D_S‖, ‖STᵀ‖, ‖TTᵀ‖)."""
        return np.maximum(self.M, self.tail_size)

    @cached_property
    def delta_norm(self) -> Array:
        """‖Δ‖."""
        return symmetric_norms(self.Delta)

    @cached_property
    def _factors(self) -> Array:
        return np.asfortranarray(self.factors)

    @cached_property
    def _blocks(self) -> Array:
        return (self.problem.target.basis.T @ self._factors.T).T
