"""A calculus of norms and eigenvalues, for all sizes, that feeds polynomial arithmetic."""

from .prover import prove

__all__ = ["prove"]
