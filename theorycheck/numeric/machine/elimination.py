"""Determinants and solutions of linear systems.

The operands of ELIMINATE are [A B], with m rows and n columns, of which B is constant. Its results
are det A, and then A⁻¹B row by row.
"""

from ...compiling import subroutine
from . import library
from .entrywise import finite, scale
from .instructions import Instruction
from .lanes import Bank, Lanes, Places, anywhere, filled, where
from .products import Matrix, product, transposed

# The determinant has a derivative at a singular matrix too, which a pivot this small keeps.
_LEAST_PIVOT = 2.0**-100


@subroutine()
def solve(R: Bank, W: Bank, step: Instruction) -> None:
    """Run ELIMINATE."""
    m, n, poison = step.m, step.n, filled(0.0)
    for i in range(m * n):
        W[i] = R[step.operands[i]]
        poison += 0.0 * W[i]
    R[step.first] = _reduce(W, m, n, filled(0.0)) + poison
    for i in range(m):
        for j in range(m, n):
            R[step.first + 1 + i * (n - m) + j - m] = W[i * n + j]


@subroutine()
def pull_back(R: Bank, G: Bank, W: Bank, counting: Places, step: Instruction) -> None:
    """Add A⁻ᵀ (det A · d det − dX Xᵀ) to the adjoint of A, where X = A⁻¹B."""
    m, n, operands = step.m, step.n, step.operands
    for i in range(m):
        for j in range(m):
            W[2 * i * m + j] = R[operands[j * n + i]]
            W[2 * i * m + m + j] = 1.0 if i == j else 0.0
    least = _LEAST_PIVOT * scale(R, operands, m * n)
    weight = finite(_reduce(W, m, 2 * m, least) * G[step.first])
    solution, inner = counting[step.first + 1 :], Matrix(W, counting[2 * m * m :], m, 1)
    X = transposed(Matrix(R, solution, n - m, 1))
    product(inner, Matrix(G, solution, n - m, 1), X, m, n - m, m, False)
    for i in range(m):
        for j in range(m):
            W[(2 * m + i) * m + j] = (weight if i == j else filled(0.0)) - W[(2 * m + i) * m + j]
            W[2 * i * m + m + j] = finite(W[2 * i * m + m + j])
    product(Matrix(G, operands, n, 1), Matrix(W, counting[m:], 2 * m, 1), inner, m, m, m, True)


@subroutine()
def _reduce(W: Bank, m: int, n: int, least: Lanes) -> Lanes:
    """Turn [A B] into [· A⁻¹B], and return det A. `least` replaces a pivot of 0."""
    if m >= library.SOLVING:
        W[m * n] = least
        library.reduce(W, m, n)
        return W[m * n]
    determinant = filled(1.0)
    for k in range(m):
        upper = W[k * n :]
        for i in range(k + 1, m):
            lower = W[i * n :]
            larger = abs(lower[k]) > abs(upper[k])
            if anywhere(larger):
                for j in range(k, n):
                    # Negating one of two swapped rows keeps the determinant.
                    x, y = upper[j], lower[j]
                    upper[j], lower[j] = where(larger, y, x), where(larger, -x, y)
        pivot = where(upper[k] == 0, least, upper[k])
        upper[k] = pivot
        determinant *= pivot
        for i in range(0 if n > m else k + 1, m):
            if i != k:
                row = W[i * n :]
                factor = where(pivot == 0, 0.0, row[k] / pivot)
                for j in range(k + 1, n):
                    row[j] -= factor * upper[j]
    for i in range(m):
        pivot = W[i * n + i]
        for j in range(m, n):
            W[i * n + j] = W[i * n + j] / pivot + 0.0 * pivot
    return determinant
