"""The update of factorized gradient descent, written once for arrays and for symbols.

These functions use only `@`, `+`, `-`, `*` and `.T`, so a lemma can call them on symbolic
matrices and be a statement about the very update that the simulator takes.
"""

from typing import Any, Protocol, TypeVar


class Algebra(Protocol):
    """Anything with matrix arithmetic: a NumPy array or a symbolic expression."""

    @property
    def T(self) -> Any: ...
    def __matmul__(self, other: Any, /) -> Any: ...
    def __add__(self, other: Any, /) -> Any: ...
    def __sub__(self, other: Any, /) -> Any: ...
    def __rmul__(self, other: Any, /) -> Any: ...


Matrix = TypeVar("Matrix", bound=Algebra)


def descend(F: Matrix, gradient: Matrix, step: Matrix | float) -> Matrix:
    """One step from `F` against `gradient`."""
    scaled: Any = step
    moved: Matrix = F - scaled * gradient
    return moved


def measurement_gradient(A: Matrix, residual: Matrix | float, F: Matrix) -> Matrix:
    """One summand of the sample gradient, for a symmetric `A` and residual ⟨A, FFᵀ⟩ − y."""
    weight: Any = residual
    gradient: Matrix = weight * (A @ F)
    return gradient


def population_gradient(F: Matrix, X: Matrix) -> Matrix:
    """The gradient (FFᵀ − X)F of the population loss ¼‖FFᵀ − X‖²_F."""
    gradient: Matrix = (F @ F.T - X) @ F
    return gradient


def population_step(F: Matrix, X: Matrix, step: Matrix | float) -> Matrix:
    """One step with infinitely many isotropic measurements of `X`."""
    return descend(F, population_gradient(F, X), step)


def block_step(
    S: Matrix, T: Matrix, D_S: Matrix, D_T: Matrix, step: Matrix | float
) -> tuple[Matrix, Matrix]:
    """The population step in the target's eigenbasis, as the pair (M_S, M_T).

    Here F = US + VT and X = U D_S Uᵀ + V D_T Vᵀ, with [U V] orthogonal.
    """
    return (
        descend(S, S @ S.T @ S + S @ T.T @ T - D_S @ S, step),
        descend(T, T @ T.T @ T + T @ S.T @ S - D_T @ T, step),
    )
