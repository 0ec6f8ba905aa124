"""The matrix to recover, and the split of a factor along its eigenspaces."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .coordinates import Array
from .validation import finite_array, whole


@dataclass(frozen=True, eq=False)
class Target:
    """X = U D_S Uᵀ + V D_T Vᵀ, with the signal D_S of rank r and a tail D_T.

    Build one with `Target.random` or `Target.aligned`. `basis` is the orthogonal matrix [U V],
    and `spectrum` holds the diagonals of D_S and then D_T.
    """

    basis: Array
    spectrum: Array
    r: int

    @classmethod
    def aligned(cls, d: int, signal: ArrayLike, tail: ArrayLike = 0.0) -> "Target":
        """A diagonal target. `tail` is one eigenvalue for all of D_T, or d − r of them."""
        d, signal = whole("d", d), finite_array("signal", signal, ("r",))
        r = len(signal)
        if r > d or signal.min() <= 0:
            raise ValueError(f"signal must hold at most d = {d} positive eigenvalues, not {signal}")
        if np.shape(tail) not in {(), (d - r,)}:
            raise ValueError(f"tail must be one number or d − r = {d - r} of them, not {tail!r}")
        spectrum = np.concatenate([np.sort(signal)[::-1], np.broadcast_to(tail, d - r)])
        return cls(np.eye(d), finite_array("the spectrum", spectrum, (d,)), r)

    @classmethod
    def random(
        cls, rng: np.random.Generator, d: int, signal: ArrayLike, tail: ArrayLike = 0.0
    ) -> "Target":
        """The same in a uniformly random basis: the axes are special to the preprint ensemble."""
        aligned = cls.aligned(d, signal, tail)
        Q, R = np.linalg.qr(rng.standard_normal(aligned.basis.shape))
        return cls(Q * np.sign(np.diag(R)), aligned.spectrum, aligned.r)

    @cached_property
    def X(self) -> Array:
        """The target itself, symmetric to the last bit."""
        X = (self.basis * self.spectrum) @ self.basis.T
        return (X + X.T) / 2

    @property
    def d(self) -> int:
        return len(self.spectrum)

    @property
    def U(self) -> Array:
        return self.basis[:, : self.r]

    @property
    def V(self) -> Array:
        return self.basis[:, self.r :]

    @property
    def D_S(self) -> Array:
        return np.diag(self.spectrum[: self.r])

    @property
    def D_T(self) -> Array:
        return np.diag(self.spectrum[self.r :])

    @property
    def sigma_1(self) -> float:
        return float(self.spectrum[: self.r].max())

    @property
    def sigma_r(self) -> float:
        return float(self.spectrum[: self.r].min())

    @property
    def kappa(self) -> float:
        return self.sigma_1 / self.sigma_r

    def split(self, F: Array) -> tuple[Array, Array]:
        """The blocks S = UᵀF and T = VᵀF of a factor, or of a stack of factors."""
        return self.U.T @ F, self.V.T @ F

    def join(self, S: Array, T: Array) -> Array:
        """The factor US + VT."""
        return self.U @ S + self.V @ T

    def factor(self, k: int) -> Array:
        """The d×k factor of the signal, with S = [√D_S 0] and T = 0."""
        return self.U @ np.sqrt(self.D_S) @ np.eye(self.r, whole("k", k, least=self.r))

    def distance(self, F: Array) -> float:
        """‖FFᵀ − X‖ in units of σ_r: the radius of the smallest basin that holds `F`."""
        return float(np.abs(np.linalg.eigvalsh(F @ F.T - self.X)).max()) / self.sigma_r
