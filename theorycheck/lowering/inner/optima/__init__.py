"""Closed forms for the least value of a linear, quadratic or concave function over a simple set.

- Linear: over a ball or sphere of a p-norm or Schatten norm, also of semidefinite or low-rank
  matrices, and over orthonormal matrices or projections.
- Quadratic: over an affine space, or a real or whole number between limits. A form also over a
  Euclidean sphere or ball in a subspace, and in a trace over orthonormal matrices.
- Concave: over a simplex, a box, or an ℓ₁ or ℓ∞ ball.
- A Schatten distance: over matrices of low rank, or products of two factors.
"""

from .optimum import Optimum
from .polytopes import at_vertices
from .quadratic import on_a_space, on_a_sphere, on_an_interval
from .spectral import linear, of_low_rank

CLOSED_FORMS = (at_vertices, linear, on_a_space, on_a_sphere, on_an_interval, of_low_rank)

__all__ = ["CLOSED_FORMS", "Optimum"]
