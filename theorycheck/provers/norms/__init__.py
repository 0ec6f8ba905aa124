"""A calculus of norms and eigenvalues, for all sizes, that feeds polynomial arithmetic.

A `Problem` puts each matrix in a `Pool`, where the way that it is written gives `laws` between
quantities. `Bounds` chains those by their values at sample points, `rewriting` finds other ways to
write a matrix, and a `Deriver` proves only the chains that an `Attempt` finds to be enough.
"""

from .prover import prove

__all__ = ["prove"]
